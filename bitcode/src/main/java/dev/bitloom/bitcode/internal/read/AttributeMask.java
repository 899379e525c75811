package dev.bitloom.bitcode.internal.read;

import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.UnsupportedIrException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The attributes of LLVM 3.2, which were the bits of one number. */
final class AttributeMask {
  private static final int ALIGN_SHIFT = 16;
  private static final int STACK_ALIGN_SHIFT = 37;

  /** Runs of consecutive bits, around the two alignments. */
  private static final String FROM_BIT_0 =
      "zeroext signext noreturn inreg sret nounwind noalias byval nest readnone readonly noinline"
          + " alwaysinline optsize ssp sspreq";

  private static final String FROM_BIT_32 = "nocapture noredzone noimplicitfloat naked inlinehint";
  private static final String FROM_BIT_40 =
      "returns_twice uwtable nonlazybind sanitize_address minsize noduplicate sspstrong"
          + " sanitize_thread sanitize_memory nobuiltin returned cold";
  private static final int KNOWN_BITS = 52;

  private AttributeMask() {}

  static AttributeSet decode(long mask) {
    if (mask >>> KNOWN_BITS != 0) {
      throw new UnsupportedIrException("an old attribute mask has unknown bits");
    }
    List<Attribute> attributes = new ArrayList<>();
    addFlags(mask, FROM_BIT_0, attributes);
    addFlags(mask >>> 32, FROM_BIT_32, attributes);
    addFlags(mask >>> 40, FROM_BIT_40, attributes);
    long bytes = mask >>> ALIGN_SHIFT & 0xFFFF;
    if (bytes != 0) {
      attributes.add(Attribute.of(AttributeKind.ALIGN, bytes));
    }
    long logPlusOne = mask >>> STACK_ALIGN_SHIFT & 7;
    if (logPlusOne != 0) {
      attributes.add(Attribute.of(AttributeKind.ALIGN_STACK, 1L << (logPlusOne - 1)));
    }
    return AttributeSet.of(attributes);
  }

  private static void addFlags(long bits, String names, List<Attribute> attributes) {
    long rest = bits;
    for (String name : names.split(" ", -1)) {
      if ((rest & 1) != 0) {
        attributes.add(Attribute.of(Objects.requireNonNull(AttributeKind.byText(name))));
      }
      rest >>>= 1;
    }
  }
}
