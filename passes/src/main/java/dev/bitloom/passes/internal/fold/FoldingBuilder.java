package dev.bitloom.passes.internal.fold;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrBuilder;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.manager.FunctionContext;
import org.jspecify.annotations.Nullable;

/**
 * Inserts new instructions at one place, with one debug location. An operation on constants gives
 * its folded value instead, and flags that the module's release lacks are dropped.
 */
public class FoldingBuilder {
  private final FunctionContext context;
  private final ConstantFold folder;
  private final IrBuilder place;

  public FoldingBuilder(FunctionContext context) {
    this.context = context;
    this.place = new IrBuilder(context.function().module());
    this.folder = new ConstantFold(context.function());
  }

  public final ConstantFold folder() {
    return folder;
  }

  /** Builds before an instruction, with its debug location. */
  public final FoldingBuilder before(Instruction instruction) {
    place.before(instruction);
    return this;
  }

  /** Gives what is built from now on another debug location. */
  public final FoldingBuilder locatedAt(@Nullable MdNode debugLocation) {
    place.locatedAt(debugLocation);
    return this;
  }

  /** Hook: told of each instruction once it is in place. */
  protected void inserted(Instruction instruction) {}

  /** Inserts a detached instruction as it is. */
  public final <I extends Instruction> I insert(I instruction) {
    place.insert(instruction);
    inserted(instruction);
    return instruction;
  }

  /** Folds a detached instruction with these flags, or else inserts it. */
  public final Value emit(Instruction instruction, int flags) {
    instruction.setFlags(Flags.restrict(instruction.opcode(), instruction.type(), flags));
    Constant folded = folder.fold(instruction);
    return folded != null ? folded : insert(instruction);
  }

  public final Value binary(Opcode opcode, Value left, Value right) {
    return binary(opcode, left, right, Flags.NONE);
  }

  public final Value binary(Opcode opcode, Value left, Value right, int flags) {
    return emit(Instructions.binary(opcode, left, right), flags);
  }

  /** An integer operation whose right operand is a constant, or its splat. */
  public final Value binary(Opcode opcode, Value left, long right) {
    return binary(opcode, left, Constants.integer(left.type(), right));
  }

  public final Value not(Value value) {
    return binary(Opcode.XOR, value, -1);
  }

  public final Value negate(Value value) {
    return binary(Opcode.SUB, value.type().zero(), value);
  }

  public final Value fneg(Value value, int flags) {
    return emit(Instructions.negateFloat(value), flags);
  }

  /** A cast, or the value itself if it has the type already. */
  public final Value cast(Opcode opcode, Value value, Type type) {
    return cast(opcode, value, type, Flags.NONE);
  }

  public final Value cast(Opcode opcode, Value value, Type type, int flags) {
    return value.type() == type ? value : emit(Instructions.cast(opcode, value, type), flags);
  }

  /** Extends or truncates an integer, as its width needs. */
  public final Value resize(Value value, Type type, boolean signed) {
    boolean narrows = type.scalarBits() < value.type().scalarBits();
    return cast(narrows ? Opcode.TRUNC : signed ? Opcode.SEXT : Opcode.ZEXT, value, type);
  }

  /**
   * The same address as a pointer to another type, which needs a cast only if pointers are typed.
   */
  public final Value pointerTo(Type pointee, Value pointer) {
    PointerType scalar = (PointerType) pointer.type().scalarType();
    return cast(
        Opcode.BITCAST, pointer, pointer.type().withScalarType(scalar.withPointee(pointee)));
  }

  public final Value compare(Predicate predicate, Value left, Value right) {
    return compare(predicate, left, right, Flags.NONE);
  }

  public final Value compare(Predicate predicate, Value left, Value right, int flags) {
    return emit(Instructions.compare(predicate, left, right), flags);
  }

  public final Value select(Value condition, Value ifTrue, Value ifFalse) {
    return select(condition, ifTrue, ifFalse, Flags.NONE);
  }

  public final Value select(Value condition, Value ifTrue, Value ifFalse, int flags) {
    return emit(Instructions.select(condition, ifTrue, ifFalse), flags);
  }

  /** The release must have {@code freeze}. */
  public final Value freeze(Value value) {
    return emit(Instructions.freeze(value), Flags.NONE);
  }

  /** A getelementptr; the operands are the base and then the indices. */
  public final Value gep(Type sourceElementType, int flags, Value... operands) {
    return emit(Instructions.gep(sourceElementType, operands), flags);
  }

  /** The address so many bytes further on: an {@code i8*} if pointers are typed. */
  public final Value offsetBy(Value pointer, Value bytes, int flags) {
    Type byteType = pointer.context().intType(8);
    Value base = pointerTo(byteType, pointer);
    return Constants.isZero(bytes) && !bytes.type().isVector()
        ? base
        : gep(byteType, flags, base, bytes);
  }

  public final Value offsetBy(Value pointer, long bytes, int flags) {
    return offsetBy(
        pointer,
        Constants.integer(context.layout().indexType(pointer.type().scalarType()), bytes),
        flags);
  }

  /** Loads through a pointer to anything. */
  public final MemoryAccess load(Type type, Value pointer, Align alignment) {
    return insert(Instructions.load(type, pointerTo(type, pointer), alignment));
  }

  /** Stores through a pointer to anything. */
  public final MemoryAccess store(Value value, Value pointer, Align alignment) {
    return insert(Instructions.store(value, pointerTo(value.type(), pointer), alignment));
  }

  public final Value extractElement(Value vector, Value index) {
    return emit(Instructions.extractElement(vector, index), Flags.NONE);
  }

  public final Value extractElement(Value vector, long lane) {
    return extractElement(vector, IntConstant.of(vector.context().intType(64), lane));
  }

  public final Value insertElement(Value vector, Value element, Value index) {
    return emit(Instructions.insertElement(vector, element, index), Flags.NONE);
  }

  public final Value insertElement(Value vector, Value element, long lane) {
    return insertElement(vector, element, IntConstant.of(vector.context().intType(64), lane));
  }

  public final Value shuffle(Value first, Value second, Constant mask) {
    return emit(Instructions.shuffle(first, second, mask), Flags.NONE);
  }

  /** A shuffle of fixed vectors. */
  public final Value shuffle(Value first, Value second, int[] lanes) {
    return shuffle(first, second, ShuffleMasks.of(first.context(), lanes));
  }

  /** A vector with the scalar in every lane, or the scalar itself if that is the type. */
  public final Value splat(Type type, Value scalar) {
    if (!type.isVector()) {
      return scalar;
    }
    Constant mask = type.withScalarType(type.context().intType(32)).zero();
    return shuffle(insertElement(type.poison(), scalar, 0), type.poison(), mask);
  }

  public final Value extractValue(Value aggregate, int... indices) {
    return emit(Instructions.extractValue(aggregate, indices), Flags.NONE);
  }

  public final Value insertValue(Value aggregate, Value member, int... indices) {
    return emit(Instructions.insertValue(aggregate, member, indices), Flags.NONE);
  }

  /**
   * Calls an intrinsic that the release has, and that is overloaded on its first argument alone.
   */
  public final Value intrinsic(Intrinsic intrinsic, int flags, Value... arguments) {
    return intrinsic(intrinsic, new Type[] {arguments[0].type()}, flags, arguments);
  }

  /** Calls an intrinsic that the release has. */
  public final Value intrinsic(
      Intrinsic intrinsic, Type[] overloads, int flags, Value... arguments) {
    return emit(Instructions.call(context.intrinsic(intrinsic, overloads), arguments), flags);
  }
}
