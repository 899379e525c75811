package dev.bitloom.prove.internal.meaning;

import static dev.bitloom.prove.internal.smt.Smt.and;
import static dev.bitloom.prove.internal.smt.Smt.bit;
import static dev.bitloom.prove.internal.smt.Smt.bits;
import static dev.bitloom.prove.internal.smt.Smt.literal;
import static dev.bitloom.prove.internal.smt.Smt.ne;
import static dev.bitloom.prove.internal.smt.Smt.not;
import static dev.bitloom.prove.internal.smt.Smt.of;
import static dev.bitloom.prove.internal.smt.Smt.or;
import static dev.bitloom.prove.internal.smt.Smt.resize;
import static dev.bitloom.prove.internal.smt.Smt.valueOf;

import dev.bitloom.ir.ApInt;
import dev.bitloom.prove.internal.smt.Formula;
import dev.bitloom.rules.language.Flag;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The meaning of getelementptr: where its indices lead, and whether they break a flag's promise.
 */
public final class AddressWalk {
  private final Formula formula;
  private final int width;
  private final String inBounds;
  private final String signed;
  private final String unsigned;
  private final UnaryOperator<String> isInside;
  private final BinaryOperator<String> sum;
  private final List<String> moves = new ArrayList<>();
  private final List<String> outside = new ArrayList<>();
  private final List<String> signedWraps = new ArrayList<>();
  private final List<String> unsignedWraps = new ArrayList<>();
  private String address;
  private String total;

  /**
   * Starts at an address, of the width of an index.
   *
   * @param isInside whether an address is in the base's object, or at its end
   * @param sum spells an address plus an offset
   */
  public AddressWalk(
      Formula formula,
      String address,
      int width,
      Function<Flag, String> flags,
      UnaryOperator<String> isInside,
      BinaryOperator<String> sum) {
    this.sum = sum;
    this.formula = formula;
    this.address = address;
    this.width = width;
    this.isInside = isInside;
    inBounds = flags.apply(Flag.INBOUNDS);
    signed = or(inBounds, flags.apply(Flag.NUSW));
    unsigned = flags.apply(Flag.NUW);
    total = bits(0, width);
    outside.add(not(isInside.apply(address)));
  }

  /** Steps over so many elements of a size. */
  public void byIndex(String index, int indexWidth, String size) {
    String resized = formula.share(resize(index, indexWidth, width, true));
    String offset = formula.share(of("bvmul", resized, size));
    String exact =
        of("bvmul", resize(resized, width, 2 * width, true), resize(size, width, 2 * width, false));
    cut(index, indexWidth, resized);
    byOffset(
        offset,
        ne(index, bits(0, indexWidth)),
        ne(exact, resize(offset, width, 2 * width, true)),
        Integers.overflows("bvmul", false, resized, size, width));
  }

  /** The same for a known size, where compares can tell whether the product wraps. */
  public void byIndex(String index, int indexWidth, long size) {
    String resized = formula.share(resize(index, indexWidth, width, true));
    cut(index, indexWidth, resized);
    BigInteger known = size == 0 ? BigInteger.ZERO : valueOf(index);
    String offset =
        known != null
            ? literal(ApInt.of(indexWidth, known).sext(width).mul(ApInt.of(width, size)))
            : size == 1 ? resized : formula.share(of("bvmul", resized, bits(size, width)));
    BigInteger factor = BigInteger.valueOf(Math.max(1, size));
    Function<BigInteger, String> limit = end -> bits(end.divide(factor), width);
    byOffset(
        offset,
        ne(index, literal(ApInt.zero(indexWidth))),
        or(
            of("bvsgt", resized, limit.apply(ApInt.signedMax(width).toSigned())),
            of("bvslt", resized, limit.apply(ApInt.signedMin(width).toSigned()))),
        of("bvugt", resized, limit.apply(ApInt.allOnes(width).toUnsigned())));
  }

  /** An index that is too wide wraps if it loses anything. */
  private void cut(String index, int indexWidth, String resized) {
    if (indexWidth > width) {
      signedWraps.add(ne(resize(resized, width, indexWidth, true), index));
      unsignedWraps.add(ne(resize(resized, width, indexWidth, false), index));
    }
  }

  /** Steps by bytes, given whether the index was not zero and whether scaling it wrapped. */
  public void byOffset(
      String offset, String isNotZero, String wrappedSigned, String wrappedUnsigned) {
    String next = formula.share(sum.apply(address, offset));
    String wentDown = formula.share(of("bvult", next, address));
    signedWraps.add(
        or(
            wrappedSigned,
            Integers.overflows("bvadd", true, total, offset, width),
            ne(wentDown, bit(offset, width - 1))));
    unsignedWraps.add(or(wrappedUnsigned, wentDown));
    moves.add(isNotZero);
    outside.add(not(isInside.apply(next)));
    total = formula.share(of("bvadd", total, offset));
    address = next;
  }

  public String address() {
    return address;
  }

  /** Whether a promise is broken, given whether zero indices are exempt from {@code inbounds}. */
  public String poison(String zeroStepIsBase) {
    return or(
        and(signed, or(signedWraps)),
        and(unsigned, or(unsignedWraps)),
        and(inBounds, or(not(zeroStepIsBase), or(moves)), or(outside)));
  }
}
