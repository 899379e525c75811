package dev.bitloom.passes.internal.edit;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import org.jspecify.annotations.Nullable;

/** Builds the intrinsics that fill and copy memory. */
public final class Fills {
  private Fills() {}

  /** The {@code i8} that each byte of a value holds; null if they differ, or some are padding. */
  public static @Nullable Value byteOf(Value value, DataLayout layout) {
    Type type = value.type();
    Type octet = type.context().intType(Byte.SIZE);
    if (type == octet) {
      return value;
    }
    if (!(value instanceof Constant constant)
        || type.isScalable()
        || type.kind() == TypeKind.TARGET
        || (type.isPointerOrPointerVector() && layout.isNonIntegral(type))
        || layout.sizeInBits(type) != layout.storeSize(type) * Byte.SIZE) {
      return null;
    }
    ApInt bits = Constants.intValue(constant);
    return constant.isZero()
        ? octet.zero()
        : bits != null
                && bits.width() % Byte.SIZE == 0
                && bits.rotateLeft(Byte.SIZE % bits.width()).equals(bits)
            ? Constants.integer(octet, bits.trunc(Byte.SIZE))
            : null;
  }

  public static Call set(
      FoldingBuilder build, Value to, Align alignment, Value fill, Value length) {
    Value bytes = build.pointerTo(fill.type(), to);
    Call call =
        (Call)
            build.intrinsic(
                Intrinsic.MEMSET,
                new Type[] {bytes.type(), length.type()},
                Flags.NONE,
                bytes,
                fill,
                length,
                to.context().boolType().zero());
    align(call, 0, alignment);
    return call;
  }

  /** A {@code memcpy} or a {@code memmove}. */
  public static Call copy(
      FoldingBuilder build,
      Intrinsic kind,
      Value to,
      Align toAlignment,
      Value from,
      Align fromAlignment,
      Value length) {
    Type octet = to.context().intType(Byte.SIZE);
    Value target = build.pointerTo(octet, to);
    Value source = build.pointerTo(octet, from);
    Call call =
        (Call)
            build.intrinsic(
                kind,
                new Type[] {target.type(), source.type(), length.type()},
                Flags.NONE,
                target,
                source,
                length,
                to.context().boolType().zero());
    align(call, 0, toAlignment);
    align(call, 1, fromAlignment);
    return call;
  }

  public static void align(Call call, int index, Align alignment) {
    call.setAttributes(
        call.attributes()
            .withParameter(index, Attribute.of(AttributeKind.ALIGN, alignment.bytes())));
  }

  /** The alignment that a call states for a pointer argument. */
  public static Align alignmentOf(Call call, int index) {
    return Align.of(Math.max(1, call.attributes().parameter(index).number(AttributeKind.ALIGN)));
  }

  /** Whether a value is a call of this intrinsic that is not volatile. */
  public static boolean is(Value value, Intrinsic kind) {
    return Intrinsic.of(value) == kind
        && value.opcode() == Opcode.CALL
        && Constants.isZero(value.operand(3));
  }

  /** The constant length of a fill or copy, or -1. */
  public static long lengthOf(Value call) {
    return call.operand(2) instanceof IntConstant length
            && length.value().activeBits() < Long.SIZE - 2
        ? length.longValue()
        : -1;
  }
}
