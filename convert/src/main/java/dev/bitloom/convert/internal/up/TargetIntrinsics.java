package dev.bitloom.convert.internal.up;

import com.google.common.collect.ImmutableList;
import dev.bitloom.convert.internal.backend.IntrinsicNames;
import dev.bitloom.convert.internal.backend.TargetCalls;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Mangling;
import dev.bitloom.ir.internal.intrinsic.TargetIntrinsic;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Gives targets' intrinsics the names and types that a newer release has for them. */
final class TargetIntrinsics {
  private TargetIntrinsics() {}

  /** The name that the declaration has in its module's release. */
  static String currentName(IrFunction function) {
    String name = withOpaqueSuffixes(function);
    Release release = function.context().release();
    TargetIntrinsic intrinsic = TargetIntrinsic.named(name, release);
    String full = intrinsic == null ? null : intrinsic.nameFor(function.functionType(), release);
    // Suffixes were only ever gained; any other difference is an obsolete name's.
    return full != null && full.startsWith(name) ? full : name;
  }

  /** Rewrites the calls of those that were renamed or retyped since a release. */
  static void run(IrModule module, Release origin, Consumer<String> notes) {
    Map<Value, String> successors = new HashMap<>();
    for (IrFunction function : module.functions()) {
      TargetIntrinsic old = TargetIntrinsic.named(function.name(), origin);
      TargetIntrinsic now = TargetIntrinsic.named(function.name(), module.release());
      if (old != null
          && (now == null || now.nameFor(function.functionType(), module.release()) == null)) {
        String renamed = now == old ? null : IntrinsicNames.presentTargetName(old.baseName());
        successors.put(function, renamed == null ? old.baseName() : renamed);
      }
    }
    if (successors.isEmpty()) {
      return;
    }
    // The old declarations go first, since a successor may need the name of any of them.
    module.removeAll(module.functions().stream().filter(successors::containsKey).toList());
    Set<IrFunction> kept = new LinkedHashSet<>();
    for (Instruction instruction : ImmutableList.copyOf(AllInstructions.of(module))) {
      if (instruction instanceof Call call
          && successors.containsKey(call.callee())
          && !rewrite(call, successors.get(call.callee()))) {
        kept.add((IrFunction) call.callee());
      }
    }
    kept.forEach(module::add);
    if (!kept.isEmpty()) {
      notes.accept(
          "kept "
              + kept.size()
              + " obsolete target-specific intrinsics, which LLVM upgrades on loading if it can");
    }
  }

  private static boolean rewrite(Call call, String successor) {
    IrModule module = call.function().module();
    TargetIntrinsic intrinsic = TargetIntrinsic.named(successor, module.release());
    Value result =
        intrinsic == null || !intrinsic.baseName().equals(successor) || call.opcode() != Opcode.CALL
            ? null
            : new TargetCalls(module, call).call(successor, call.type(), call.arguments());
    if (result != null) {
      if (!call.type().isVoid()) {
        ((Instruction) result).takeName(call);
        call.replaceAllUsesWith(result);
      }
      call.erase();
    }
    return result != null;
  }

  /** The name with each suffix for a typed pointer, such as {@code p1i8}, made opaque. */
  private static String withOpaqueSuffixes(IrFunction function) {
    String[] parts = function.name().split("\\.", -1);
    FunctionType type = function.functionType();
    for (int i = 0; i < type.partCount(); i++) {
      if (type.part(i).scalarType() instanceof PointerType pointer && pointer.isOpaque()) {
        String opaque = Mangling.name("", type.part(i)).substring(1);
        for (int j = 2; j < parts.length; j++) {
          parts[j] = isPointeeAfter(opaque, parts[j]) ? opaque : parts[j];
        }
      }
    }
    return String.join(".", parts);
  }

  private static boolean isPointeeAfter(String opaque, String suffix) {
    int at = opaque.length();
    return suffix.startsWith(opaque)
        && suffix.length() > at + 1
        && "ifvap".indexOf(suffix.charAt(at)) >= 0
        && Character.isDigit(suffix.charAt(at + 1))
        && suffix.indexOf('_') < 0;
  }
}
