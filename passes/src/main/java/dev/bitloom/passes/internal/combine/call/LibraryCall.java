package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.analysis.internal.value.TargetLibrary;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import org.jspecify.annotations.Nullable;

/** A call of a library function that is being folded: its arguments, and ways to replace it. */
record LibraryCall(Combiner combiner, Call call, LibraryFunction function) {
  /** A family of folds. */
  interface Folder {
    /**
     * Builds code with all of the call's effects and gives its result, or builds nothing and gives
     * null. The call is then erased.
     */
    @Nullable Value fold(LibraryCall call);
  }

  static @Nullable Value fold(Combiner combiner, Call call, Folder folder) {
    LibraryFunction function = LibraryFunction.of(call);
    Value result = function == null ? null : folder.fold(new LibraryCall(combiner, call, function));
    return result == null ? null : combiner.replaceAndErase(call, result);
  }

  FoldingBuilder build() {
    return combiner.build();
  }

  TargetLibrary target() {
    return new TargetLibrary(call.function().module());
  }

  Type type() {
    return call.type();
  }

  Value argument(int index) {
    return call.argument(index);
  }

  /** A constant size, or the largest long if it is even larger; else -1. */
  long size(int index) {
    if (!(argument(index) instanceof IntConstant size)) {
      return -1;
    }
    return size.value().activeBits() < Long.SIZE ? size.longValue() : Long.MAX_VALUE;
  }

  /** A constant int as the unsigned char that it stands for; else -1. */
  int character(int index) {
    return argument(index) instanceof IntConstant code ? (int) (code.longValue() & 0xff) : -1;
  }

  @Nullable ConstantText text(int index) {
    return ConstantText.at(combiner, argument(index), 1);
  }

  @Nullable String string(int index) {
    ConstantText text = argument(index).type().isPointer() ? text(index) : null;
    return text == null ? null : text.string();
  }

  boolean startsWithSamePointer() {
    return Pointers.stripCasts(argument(0)) == Pointers.stripCasts(argument(1));
  }

  /** Whether all that is asked of the result is whether it is zero. */
  boolean isOnlyTestedForZero() {
    for (Use use = call.firstUse(); use != null; use = use.next()) {
      Instruction user = use.user();
      if (user.opcode() != Opcode.ICMP
          || !user.predicate().isEquality()
          || !Constants.isZero(user.operand(1))) {
        return false;
      }
    }
    return true;
  }

  /** Whether the call gives a pointer of its first argument's type, or no pointer at all. */
  boolean keepsPointerType() {
    return !type().isPointer() || (call.argumentCount() > 0 && type() == argument(0).type());
  }

  Constant result(long number) {
    return Constants.integer(type(), number);
  }

  /** The result of a call that has no uses. */
  Constant anything() {
    return type().poison();
  }

  Type byteType() {
    return call.context().intType(Byte.SIZE);
  }

  /** The first argument, so many bytes further on. */
  Value into(long offset) {
    return into(Constants.integer(target().sizeType(), offset));
  }

  Value into(Value offset) {
    Value address = build().offsetBy(argument(0), offset, Flags.INBOUNDS | Flags.NUSW);
    return type().isPointer() ? build().cast(Opcode.BITCAST, address, type()) : address;
  }

  Value firstByte(int index) {
    return build().load(byteType(), argument(index), Align.ONE);
  }

  void storeZero(Value address) {
    build().store(byteType().zero(), address, Align.ONE);
  }

  void copy(Value to, Value from, long count) {
    if (count > 0) {
      transfer(Intrinsic.MEMCPY, to, from, Constants.integer(target().sizeType(), count));
    }
  }

  void transfer(Intrinsic intrinsic, Value to, Value from, Value count) {
    Value target = build().pointerTo(byteType(), to);
    Value source = build().pointerTo(byteType(), from);
    Type[] overloads = {target.type(), source.type(), count.type()};
    build().intrinsic(intrinsic, overloads, Flags.NONE, target, source, count, notVolatile());
  }

  void fill(Value to, Value character, Value count) {
    Value target = build().pointerTo(byteType(), to);
    Value filler = build().resize(character, byteType(), false);
    Type[] overloads = {target.type(), count.type()};
    build()
        .intrinsic(Intrinsic.MEMSET, overloads, Flags.NONE, target, filler, count, notVolatile());
  }

  private Constant notVolatile() {
    return call.context().boolType().zero();
  }

  /** Another function of the same library, or null if it cannot be called from here. */
  @Nullable IrFunction declare(
      LibraryFunction other, String suffix, Type result, Type... parameters) {
    String name = other.stem() + suffix;
    IrFunction declaration =
        call.callingConvention() == 0 && other.isKnownIn(call.function(), name)
            ? combiner.context().externalFunction(name, FunctionType.of(result, parameters))
            : null;
    return declaration == null || declaration.hasAttribute(AttributeKind.NO_BUILTIN)
        ? null
        : declaration;
  }

  /** Calls another function in this one's place. It may touch no more memory than this one. */
  Value callInstead(IrFunction callee, Value... arguments) {
    Call made = Instructions.call(callee, arguments);
    made.setTailKind(call.tailKind());
    if (function.isMath()) {
      made.setAttributes(
          AttributeList.EMPTY.withFunction(
              call.memoryEffects().applyTo(call.attributes().function(), combiner.release())));
    }
    return build().emit(made, call.flags());
  }
}
