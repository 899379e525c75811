package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.OperandBundle;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.UnusedGlobals;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Objective-C's category sections, and the runtime calls that became intrinsics. */
final class ObjectiveCUpgrade {
  private static final String MARKER = "clang.arc.retainAutoreleasedReturnValueMarker";
  private static final ReleaseRange INTRINSICS = ReleaseRange.since(9);

  private static final ReleaseRange ATTACHED_CALL_NAMES_FUNCTION = ReleaseRange.since(14);

  private ObjectiveCUpgrade() {}

  /** The linker compares these section names, which were once written with spaces. */
  static void trimSections(IrModule module) {
    for (GlobalVariable variable : module.variables()) {
      if (variable.section().startsWith("__DATA, __objc_catlist")) {
        String[] parts = variable.section().split(",", -1);
        Arrays.setAll(parts, i -> parts[i].strip());
        variable.setSection(String.join(",", parts));
      }
    }
  }

  /** Code that has the marker as named metadata is from before the runtime's intrinsics. */
  static void upgradeRuntimeCalls(IrModule module) {
    if (!INTRINSICS.contains(module.release())) {
      return;
    }
    boolean isOld = moveMarker(module);
    Map<IrFunction, Intrinsic> runtime = new LinkedHashMap<>();
    for (IrFunction function : module.functions()) {
      String name = function.name();
      if (name.equals("clang.arc.use")) {
        runtime.put(function, Intrinsic.OBJC_CLANG_ARC_USE);
      } else if (isOld && name.startsWith("objc_")) {
        Intrinsic intrinsic = Intrinsic.byName(Intrinsic.PREFIX + name.replace('_', '.'));
        if (intrinsic.existsIn(module.release())) {
          runtime.put(function, intrinsic);
        }
      }
    }
    if (!runtime.isEmpty()) {
      replaceCalls(module, runtime);
    }
  }

  /** The bundle that names no function was only a marker, and is now refused. */
  static void dropEmptyAttachedCalls(IrModule module) {
    if (!ATTACHED_CALL_NAMES_FUNCTION.contains(module.release())) {
      return;
    }
    for (Instruction instruction : AllInstructions.of(module)) {
      if (instruction instanceof Call call && call.hasBundles()) {
        List<OperandBundle> bundles = new ArrayList<>(call.bundles());
        if (bundles.removeIf(
            bundle -> bundle.tag().equals("clang.arc.attachedcall") && bundle.inputs().isEmpty())) {
          Calls.replaceBundles(call, bundles);
        }
      }
    }
  }

  private static boolean moveMarker(IrModule module) {
    List<MdNode> named = module.namedMetadata().getOrDefault(MARKER, List.of());
    String assembly =
        named.isEmpty() || named.get(0).operandCount() == 0 ? null : named.get(0).string(0);
    if (assembly == null) {
      return false;
    }
    boolean oneComment = assembly.indexOf('#') == assembly.lastIndexOf('#');
    String marker = oneComment ? assembly.replace('#', ';') : assembly;
    ModuleFlags.add(module, ModuleFlags.ERROR, MARKER, MdString.of(module.context(), marker));
    module.removeNamedMetadata(MARKER);
    return true;
  }

  private static void replaceCalls(IrModule module, Map<IrFunction, Intrinsic> runtime) {
    List<Intrinsic> order = new ArrayList<>(runtime.values());
    Collections.sort(order);
    for (Intrinsic intrinsic : order) {
      IntrinsicDeclarations.declare(module, intrinsic);
    }
    for (Instruction instruction : AllInstructions.of(module)) {
      if (instruction instanceof Call call && call.opcode() == Opcode.CALL) {
        Intrinsic intrinsic = runtime.get(call.calledFunction());
        if (intrinsic != null) {
          replace(call, IntrinsicDeclarations.declare(module, intrinsic));
        }
      }
    }
    module.removeAll(UnusedGlobals.among(module, runtime.keySet()));
  }

  /** Leaves a call alone if no bitcasts can fit it to the intrinsic. */
  private static void replace(Call call, IrFunction intrinsic) {
    FunctionType type = intrinsic.functionType();
    Value[] arguments = call.arguments();
    int fixed = type.parameterCount();
    boolean fits =
        canCast(type.returnType(), call.type())
            && (type.isVarArg() ? arguments.length >= fixed : arguments.length == fixed);
    for (int i = 0; fits && i < fixed; i++) {
      fits = canCast(arguments[i].type(), type.parameter(i));
    }
    if (!fits) {
      return;
    }
    for (int i = 0; i < fixed; i++) {
      if (arguments[i].type() != type.parameter(i)) {
        arguments[i] = bitcast(arguments[i], type.parameter(i), call);
      }
    }
    Call twin = Calls.insert(Instructions.call(intrinsic, arguments), call);
    twin.setTailKind(call.tailKind());
    Calls.finish(call, twin.type() == call.type() ? twin : bitcast(twin, call.type(), call));
  }

  private static boolean canCast(Type from, Type to) {
    return from == to || Opcode.BITCAST.canCast(from, to);
  }

  private static Instruction bitcast(Value value, Type type, Call before) {
    return Calls.insert(Instructions.cast(Opcode.BITCAST, value, type), before);
  }
}
