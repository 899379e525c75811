package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.up.AllInstructions;
import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Guesses what each opaque pointer points to. A wrong guess only costs a cast.
 *
 * <p>The strongest evidence is taken first, and the first type given to a pointer stays: what
 * globals, allocas and attributes state; then the structs and arrays that getelementptrs step
 * through; then the flow of pointers through memory, phis and calls; then {@link ShapeInference};
 * and last the scalars that are accessed, since any of those may be just the first field of a
 * struct.
 */
final class PointeeInference {
  private record Field(StructType struct, int index) {}

  private final Map<Value, Pointee> values = new HashMap<>();
  private final Map<Field, Pointee> fields = new HashMap<>();

  private final Map<String, StructType> handles = new HashMap<>();
  private final DataLayout layout;

  PointeeInference(IrModule module) {
    layout = module.dataLayout();

    for (GlobalValue global : module.globals()) {
      values.put(global, stated(global));
    }
    for (Instruction instruction : AllInstructions.of(module)) {
      if (instruction.opcode() == Opcode.ALLOCA) {
        MemoryAccess alloca = (MemoryAccess) instruction;
        Type type = alloca.accessType();
        values.put(
            alloca,
            Pointee.of(type, alloca.hasOption(MemoryAccess.SWIFTERROR) ? null : fresh(type)));
      }
    }
    for (Instruction instruction : AllInstructions.of(module)) {
      if (instruction.opcode() == Opcode.GETELEMENTPTR
          && instruction.sourceElementType().isAggregate()) {
        Pointee.merge(of(instruction), step(instruction));
      }
    }
    AllInstructions.of(module).forEach(this::followValues);
    ShapeInference.run(module, this);
    AllInstructions.of(module).forEach(this::followAccesses);
    for (GlobalValue global : module.globals()) {
      followContent(global);
    }
    AllInstructions.of(module).forEach(this::followComparisons);
  }

  /** The pointee of a value that is a pointer or a sequence of them; null for bytes. */
  @Nullable Pointee of(Value value) {
    if (!Pointee.isNeededBy(value.type())) {
      return null;
    }
    Pointee known = values.get(value);
    if (known == null && !(value instanceof Constant)) {
      known = new Pointee();
      values.put(value, known);
    } else if (known == null
        && value instanceof ConstantExpr
        && value.opcode() == Opcode.GETELEMENTPTR) {
      known = step(value);
      values.put(value, known == null ? new Pointee() : known);
    }
    return known;
  }

  /** The pointee of the pointers in a field. Those of a literal struct point to bytes. */
  @Nullable Pointee ofField(StructType struct, int index) {
    return struct.isLiteral() || !Pointee.isNeededBy(struct.field(index))
        ? null
        : fields.computeIfAbsent(new Field(struct, index), key -> new Pointee());
  }

  private static @Nullable Pointee fresh(Type type) {
    return Pointee.isNeededBy(type) ? new Pointee() : null;
  }

  private Pointee stated(GlobalValue global) {
    if (!(global instanceof IrFunction function)) {
      boolean isSpecial = global.name().startsWith(Intrinsic.PREFIX);
      return Pointee.of(global.valueType(), isSpecial ? null : fresh(global.valueType()));
    }
    FunctionType type = function.functionType();
    @Nullable Pointee[] parts = new Pointee[type.partCount()];
    List<@Nullable Pointee> named =
        function.isDeclaration() ? MangledParameters.of(function, handles) : List.of();
    for (int i = 0; i < parts.length; i++) {
      Type attributed =
          i == 0
              ? null
              : TypedPointers.statedPointee(function.attributes().parameter(i - 1), type.context());
      // What is only declared takes bytes, as malloc and free do for their many kinds of caller.
      parts[i] =
          attributed != null
              ? Pointee.of(attributed)
              : !function.isDeclaration()
                  ? fresh(type.part(i))
                  : i > 0 && !named.isEmpty() && type.part(i).isPointer() ? named.get(i - 1) : null;
      Pointee part = parts[i];
      if (i > 0 && part != null && !function.isDeclaration()) {
        values.put(function.argument(i - 1), part);
      }
    }
    return Pointee.of(type, parts);
  }

  /**
   * Notes that an address is used to reach a type, and returns the pointee of the pointers in that.
   * The type may be the first member of what the address points to.
   */
  private @Nullable Pointee reach(Value address, Type type) {
    Pointee pointee = of(address);
    if (pointee == null) {
      return null;
    }
    if (pointee.type() == null) {
      Pointee.merge(pointee, Pointee.withUnknownPointees(type));
    }
    Pointee inner = pointee.inner(0);
    for (Type at = pointee.type(); at != type; at = at.part(0)) {
      if (at == null || !at.isAggregate() || at.partCount() == 0 || !at.isSized()) {
        return null;
      }
      inner = at instanceof StructType struct ? ofField(struct, 0) : inner;
    }
    return inner;
  }

  /** What a getelementptr's result points to; null if it steps over bytes to no member. */
  private @Nullable Pointee step(Value gep) {
    Type type = gep.sourceElementType();
    List<? extends Value> indices =
        IntStream.range(1, gep.operandCount()).mapToObj(gep::operand).toList();
    if (type.isInteger(Byte.SIZE)) {
      Pointee base = gep instanceof Constant ? null : of(gep.operand(0));
      type = base == null ? null : base.type();
      indices = type == null ? null : Members.stepping(gep, type, layout);
      if (type == null || indices == null) {
        return null;
      }
    }
    Pointee inner = reach(gep.operand(0), type);
    for (int i = 1; i < indices.size(); i++) {
      if (type instanceof StructType struct) {
        int index = (int) Objects.requireNonNull(Constants.intValue(indices.get(i))).longValue();
        inner = ofField(struct, index);
        type = struct.field(index);
      } else {
        type = type.part(0);
      }
    }
    return Pointee.of(type, inner);
  }

  /** Notes that a value goes to a place. An array's address goes as that of its first element. */
  private void flow(Value value, @Nullable Pointee place) {
    Pointee source = of(value);
    if (source != null
        && place != null
        && place.type() == null
        && source.type() instanceof ArrayType array) {
      Pointee.merge(place, Pointee.of(array.elementType(), source.inner(0)));
    } else {
      Pointee.merge(place, source);
    }
  }

  private void followValues(Instruction instruction) {
    switch (instruction.opcode()) {
      case PHI,
          SELECT,
          FREEZE,
          ADDRSPACECAST,
          BITCAST,
          EXTRACTELEMENT,
          INSERTELEMENT,
          SHUFFLEVECTOR -> {
        Pointee result = of(instruction);
        for (int i = 0; result != null && i < instruction.operandCount(); i++) {
          flow(instruction.operand(i), result);
        }
      }
      case RET -> {
        if (instruction.operandCount() > 0) {
          flow(instruction.operand(0), Objects.requireNonNull(of(instruction.function())).inner(0));
        }
      }
      // A variable on the stack is the pointer that it holds, for this purpose.
      case LOAD, STORE -> {
        if (((MemoryAccess) instruction).pointer().opcode() == Opcode.ALLOCA) {
          followAccesses(instruction);
        }
      }
      case CALL, INVOKE -> followCall((Call) instruction);
      default -> {}
    }
  }

  private void followCall(Call call) {
    IrFunction callee = call.calledFunction();
    if (callee != null) {
      Pointee signature = Objects.requireNonNull(of(callee));
      Pointee.merge(of(call), signature.inner(0));
      for (int i = 0; i < callee.argumentCount(); i++) {
        flow(call.argument(i), signature.inner(i + 1));
      }
    }
  }

  private void followAccesses(Instruction instruction) {
    switch (instruction.opcode()) {
      case LOAD ->
          Pointee.merge(of(instruction), reach(instruction.operand(0), instruction.type()));
      case STORE, CMPXCHG, ATOMICRMW -> {
        MemoryAccess access = (MemoryAccess) instruction;
        flow(
            access.operand(1 - access.pointerIndex()),
            reach(access.pointer(), access.accessType()));
      }
      case GETELEMENTPTR -> Pointee.merge(of(instruction), step(instruction));
      case CALL, INVOKE -> {
        Call call = (Call) instruction;
        if (!(call.callee() instanceof Constant)) {
          @Nullable Pointee[] parts = new Pointee[call.functionType().partCount()];
          Arrays.setAll(parts, i -> of(i == 0 ? call : call.argument(i - 1)));
          Pointee.merge(of(call.callee()), Pointee.of(call.functionType(), parts));
        }
      }
      default -> {}
    }
  }

  /** Pointers that are only compared follow what is known by now. */
  private void followComparisons(Instruction instruction) {
    if (instruction.opcode() == Opcode.ICMP) {
      Pointee.merge(of(instruction.operand(0)), of(instruction.operand(1)));
    }
  }

  private void followContent(GlobalValue global) {
    Pointee own = Objects.requireNonNull(of(global));
    if (global instanceof GlobalAlias alias) {
      Pointee.merge(own, of(alias.aliasee()));
    } else if (global instanceof GlobalVariable variable) {
      Constant initializer = variable.initializer();
      if (initializer != null) {
        followInitializer(initializer, own.inner(0), new HashSet<>());
      }
    }
  }

  private void followInitializer(Constant constant, @Nullable Pointee place, Set<Constant> seen) {
    if (!(constant instanceof AggregateConstant)) {
      flow(constant, place);
    } else if (seen.add(constant)) {
      for (int i = 0; i < constant.operandCount(); i++) {
        Pointee member = constant.type() instanceof StructType struct ? ofField(struct, i) : place;
        followInitializer(constant.constantOperand(i), member, seen);
      }
    }
  }
}
