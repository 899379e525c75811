package dev.bitloom.ir.internal.text;

import dev.bitloom.ir.internal.number.FloatClass;
import java.util.List;

/** The words for the bits of those attributes whose number is a mask. */
public final class AttributeMasks {
  /** A word and the bits that it stands for. */
  public record Mask(String word, int bits) {}

  /** The words of {@code allockind}, from the lowest bit up. */
  public static final List<String> ALLOCATION_KINDS =
      List.of("alloc", "realloc", "free", "uninitialized", "zeroed", "aligned");

  /** The words of {@code nofpclass} in printing order: each takes its bits from those after it. */
  public static final List<Mask> FLOAT_CLASSES =
      List.of(
          new Mask("all", FloatClass.ALL),
          new Mask("nan", FloatClass.NAN),
          new Mask("snan", FloatClass.SIGNALING_NAN),
          new Mask("qnan", FloatClass.QUIET_NAN),
          new Mask("inf", FloatClass.INF),
          new Mask("ninf", FloatClass.NEG_INF),
          new Mask("pinf", FloatClass.POS_INF),
          new Mask("zero", FloatClass.ZERO),
          new Mask("nzero", FloatClass.NEG_ZERO),
          new Mask("pzero", FloatClass.POS_ZERO),
          new Mask("sub", FloatClass.SUBNORMAL),
          new Mask("nsub", FloatClass.NEG_SUBNORMAL),
          new Mask("psub", FloatClass.POS_SUBNORMAL),
          new Mask("norm", FloatClass.NORMAL),
          new Mask("nnorm", FloatClass.NEG_NORMAL),
          new Mask("pnorm", FloatClass.POS_NORMAL));

  /** The components of {@code captures}, in the same sort of order. */
  public static final List<Mask> CAPTURES =
      List.of(
          new Mask("address", 3),
          new Mask("address_is_null", 1),
          new Mask("provenance", 12),
          new Mask("read_provenance", 4));

  private AttributeMasks() {}

  /** The bits that a word of the table stands for, or 0. */
  public static int bits(List<Mask> table, String word) {
    for (Mask mask : table) {
      if (mask.word.equals(word)) {
        return mask.bits;
      }
    }
    return 0;
  }
}
