package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IntType;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds the instructions that replace one, just before it and with its debug location. */
class Emitter {
  final Lowering lowering;
  final IrContext context;
  private final @Nullable MdNode location;
  private Instruction position;

  Emitter(Lowering lowering, Instruction replaced) {
    this.lowering = lowering;
    this.context = lowering.context;
    this.location = replaced.debugLocation();
    this.position = replaced;
  }

  /** Puts a value in an instruction's place, and gives it the name if it has none. */
  static void replace(Instruction old, @Nullable Value replacement) {
    if (replacement != null && !old.type().isVoid()) {
      if (replacement instanceof Instruction fresh && fresh.name().isEmpty()) {
        fresh.takeName(old);
      }
      // Only unreachable code can be its own operand.
      old.replaceAllUsesWith(replacement == old ? old.type().poison() : replacement);
    }
    old.erase();
  }

  /** Goes on before another instruction. */
  final void moveBefore(Instruction instruction) {
    position = instruction;
  }

  final <I extends Instruction> I insert(I instruction) {
    instruction.setDebugLocation(location);
    instruction.insertBefore(position);
    return instruction;
  }

  /** Inserts an instruction with those of the flags that it can have. */
  final <I extends Instruction> I insert(I instruction, int flags) {
    instruction.setFlags(Flags.restrict(instruction.opcode(), instruction.type(), flags));
    return insert(instruction);
  }

  final Value binary(Opcode opcode, Value left, Value right) {
    return insert(Instructions.binary(opcode, left, right));
  }

  final Value binary(Opcode opcode, Value left, long right) {
    return binary(opcode, left, Constants.integer(left.type(), right));
  }

  final Value compare(Predicate predicate, Value left, Value right) {
    return insert(Instructions.compare(predicate, left, right));
  }

  final Value isNegative(Value integer) {
    return compare(Predicate.SLT, integer, integer.type().zero());
  }

  final Value select(Value condition, Value ifTrue, Value ifFalse) {
    return insert(Instructions.select(condition, ifTrue, ifFalse));
  }

  /** The first value if it stands in this relation to the second, else the second. */
  final Value pick(Predicate predicate, Value first, Value second) {
    return select(compare(predicate, first, second), first, second);
  }

  /** A cast, or the value itself if it has the type. */
  final Value cast(Opcode opcode, Value value, Type type) {
    return value.type() == type ? value : insert(Instructions.cast(opcode, value, type));
  }

  final Value resize(Value integer, Type type, boolean signed) {
    boolean narrows = type.scalarBits() < integer.type().scalarBits();
    return cast(narrows ? Opcode.TRUNC : signed ? Opcode.SEXT : Opcode.ZEXT, integer, type);
  }

  /** The same address as a pointer to a type. */
  final Value pointerTo(Type pointee, Value pointer) {
    return cast(Opcode.BITCAST, pointer, ((PointerType) pointer.type()).withPointee(pointee));
  }

  /** Each lane's bits as an integer. */
  final Value laneBits(Value value) {
    Type type = value.type();
    return type.isPointerOrPointerVector()
        ? cast(Opcode.PTRTOINT, value, lowering.module.dataLayout().intPtrType(type))
        : cast(Opcode.BITCAST, value, type.withScalarType(context.intType(type.scalarBits())));
  }

  /** All of a value's bits as one integer. */
  final Value bits(Value value) {
    return cast(Opcode.BITCAST, laneBits(value), integerFor(value.type()));
  }

  /** The value of a type whose bits an integer holds. */
  final Value fromBits(Value bits, Type type) {
    if (!type.isPointerOrPointerVector()) {
      return cast(Opcode.BITCAST, bits, type);
    }
    Type lanes = lowering.module.dataLayout().intPtrType(type);
    return cast(Opcode.INTTOPTR, cast(Opcode.BITCAST, bits, lanes), type);
  }

  final IntType integerFor(Type type) {
    DataLayout layout = lowering.module.dataLayout();
    if (type.isPointerOrPointerVector() && layout.isNonIntegral(type)) {
      throw new UnsupportedIrException(
          lowering.target + " would need the bits of a non-integral pointer");
    }
    return context.intType((int) Math.min(Integer.MAX_VALUE, layout.sizeInBits(type)));
  }

  /** A call of a function that is no intrinsic. */
  final Call call(IrFunction callee, int flags, Value... arguments) {
    return insert(
        Instructions.call(
            Opcode.CALL, callee.functionType(), callee, arguments, lowering.bundlesAt(position)),
        flags);
  }

  final Value lane(Value vector, int lane) {
    return insert(Instructions.extractElement(vector, IntConstant.of(context.intType(32), lane)));
  }

  /** A call of an intrinsic in the target's form, or else instructions that do the same. */
  final Value intrinsic(Intrinsic intrinsic, Type result, int flags, Value... arguments) {
    Value plain =
        lowering.prefersInstructions
            ? Expansions.toInstructions(this, intrinsic, result, flags, arguments)
            : null;
    if (plain != null) {
      return plain;
    }
    Type[] parameters = new Type[arguments.length];
    Arrays.setAll(parameters, i -> arguments[i].type());
    Type[] overloads =
        IntrinsicLowering.isSelectable(lowering, intrinsic)
            ? intrinsic.overloads(FunctionType.of(result, parameters))
            : null;
    if (overloads != null) {
      IrFunction callee = IntrinsicDeclarations.declare(lowering.module, intrinsic, overloads);
      return insert(Instructions.call(callee, arguments), flags);
    }
    Value expansion = Expansions.expand(this, intrinsic, result, flags, arguments);
    if (expansion == null) {
      throw IntrinsicLowering.refusal(lowering, intrinsic, FunctionType.of(result, parameters));
    }
    return expansion;
  }

  /** The same for an intrinsic whose result has its first argument's type. */
  final Value intrinsic(Intrinsic intrinsic, Value... arguments) {
    return intrinsic(intrinsic, arguments[0].type(), Flags.NONE, arguments);
  }

  /** A new place in the function's frame. */
  final MemoryAccess slot(Type type) {
    return slot(type, lowering.module.dataLayout().preferredAlignment(type));
  }

  final MemoryAccess slot(Type type, Align alignment) {
    return position
        .function()
        .entryBlock()
        .prepend(
            Instructions.alloca(
                type,
                IntConstant.of(context.intType(32), 1),
                lowering.module.dataLayout().allocaAddressSpace(),
                alignment));
  }

  /** A struct of two members. */
  final Value pair(Type type, Value first, Value second) {
    return insert(
        Instructions.insertValue(
            insert(Instructions.insertValue(type.undef(), first, 0)), second, 1));
  }
}
