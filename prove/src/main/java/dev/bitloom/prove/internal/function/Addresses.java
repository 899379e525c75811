package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;
import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.prove.internal.meaning.Integers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** The meaning of getelementptr, one lane at a time. */
final class Addresses {
  private final Universe universe;
  private final Terms terms;

  Addresses(Universe universe) {
    this.universe = universe;
    this.terms = universe.terms;
  }

  Lane step(Value gep, List<Lane> operands) {
    Shapes shapes = universe.shapes;
    Type pointer = gep.type().scalarType();
    int width = shapes.layout.indexBits(pointer.addressSpace());
    boolean staysInside = gep.hasFlags(Flags.INBOUNDS);
    boolean signed = staysInside || gep.hasFlags(Flags.NUSW);
    boolean unsigned = gep.hasFlags(Flags.NUW);
    Lane base = operands.get(0);
    List<String> poisons = new ArrayList<>(operands.stream().map(Lane::poison).toList());
    List<String> outside =
        new ArrayList<>(
            List.of(staysInside ? not(universe.objects.holds(base, pointer, 0)) : FALSE));
    List<String> moves =
        new ArrayList<>(
            List.of(Feature.ZERO_GEP_IS_BASE.isIn(gep.context().release()) ? FALSE : TRUE));
    String address = base.bits();
    String total = Terms.literal(0, width);
    Type at = gep.sourceElementType();
    for (int i = 1; i < operands.size(); i++) {
      String index = operands.get(i).bits();
      int indexWidth = shapes.width(gep.operand(i).type());
      String offset;
      if (i > 1 && at instanceof StructType struct) {
        int field = requireNonNull(Terms.valueOf(index)).intValue();
        offset = Terms.literal(shapes.offsetOf(struct, field), width);
        at = struct.field(field);
      } else {
        at = i == 1 ? at : at.part(0);
        offset = scaled(index, indexWidth, shapes.allocSize(at), width, signed, unsigned, poisons);
      }
      moves.add(not(terms.same(index, Terms.literal(0, indexWidth))));
      if (!BigInteger.ZERO.equals(Terms.valueOf(offset))) {
        poisons.add(
            signed && i > 1 ? Integers.overflows("bvadd", true, total, offset, width) : FALSE);
        total = terms.share(of("bvadd", total, offset));
        address =
            advanced(address, shapes.width(pointer), offset, width, signed, unsigned, poisons);
        outside.add(
            staysInside
                ? not(
                    universe.objects.holds(Lane.pointer(address, FALSE, base.object()), pointer, 0))
                : FALSE);
      }
    }
    poisons.add(and(or(moves), or(outside)));
    return terms.share(Lane.pointer(address, or(poisons), base.object()));
  }

  private String scaled(
      String index,
      int from,
      long size,
      int width,
      boolean signed,
      boolean unsigned,
      List<String> poisons) {
    BigInteger known = Terms.valueOf(index);
    String resized =
        known != null
            ? Terms.literal(ApInt.of(from, known).sext(width))
            : terms.share(resize(index, from, width, true));
    for (boolean isSigned : new boolean[] {true, false}) {
      if (isSigned ? signed : unsigned) {
        poisons.add(from > width ? ne(resize(resized, width, from, isSigned), index) : FALSE);
        poisons.add(size > 1 ? outOfRange(resized, size, width, isSigned) : FALSE);
      }
    }
    if (known != null || size == 0) {
      return Terms.literal(
          size == 0
              ? ApInt.zero(width)
              : ApInt.of(from, requireNonNull(known)).sext(width).mul(ApInt.of(width, size)));
    }
    return size == 1 ? resized : terms.share(of("bvmul", resized, Terms.literal(size, width)));
  }

  /** Whether a product with a constant overflows, which two compares can tell. */
  private static String outOfRange(String index, long size, int width, boolean signed) {
    BigInteger factor = BigInteger.valueOf(size);
    if (!signed) {
      return of("bvugt", index, bits(ApInt.allOnes(width).toUnsigned().divide(factor), width));
    }
    return or(
        of("bvsgt", index, bits(ApInt.signedMax(width).toSigned().divide(factor), width)),
        of(
            "bvslt",
            index,
            Terms.literal(ApInt.of(width, ApInt.signedMin(width).toSigned().divide(factor)))));
  }

  /** Only the bits of the index's width change. */
  private String advanced(
      String address,
      int bits,
      String offset,
      int width,
      boolean signed,
      boolean unsigned,
      List<String> poisons) {
    String low = terms.share(resize(address, bits, width, false));
    BigInteger known = Terms.valueOf(offset);
    String sum =
        known != null
            ? terms.plus(low, known.longValue(), width)
            : terms.share(of("bvadd", low, offset));
    String wentDown = of("bvult", sum, low);
    poisons.add(unsigned ? wentDown : FALSE);
    poisons.add(signed ? ne(wentDown, bit(offset, width - 1)) : FALSE);
    return bits == width ? sum : terms.share(of("concat", extract(address, bits - 1, width), sum));
  }
}
