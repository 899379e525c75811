package dev.bitloom.ir.internal.text.print;

import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.CallingConventions;
import dev.bitloom.ir.internal.text.AttributeMasks;
import java.util.ArrayList;
import java.util.List;

/** Prints attributes: in place, in numbered groups, and in the comment above a function. */
final class AttributePrinter {
  private static final long UWTABLE_SYNC = 1;

  private final Release release;
  private final TextSink out;
  private final TypePrinter types;
  private final ModuleNumbering numbering;

  AttributePrinter(Release release, TextSink out, TypePrinter types, ModuleNumbering numbering) {
    this.release = release;
    this.out = out;
    this.types = types;
    this.numbering = numbering;
  }

  /** Prints a calling convention other than C's, after a space. */
  void callingConvention(int convention) {
    if (convention != CallingConventions.C) {
      String word = CallingConventions.spell(convention, release);
      // LLVM's own spelling of the AVR conventions ends in a space.
      out.put(' ').put(word).putIf(word.startsWith("avr_"), " ");
    }
  }

  /** Prints each attribute after a space. */
  void inPlace(AttributeSet set) {
    for (int i = 0; i < set.size(); i++) {
      out.put(' ');
      attribute(set.get(i), false);
    }
  }

  /** Prints {@code #N} after a space, unless the set is empty. */
  void groupReference(AttributeSet set) {
    if (!set.isEmpty()) {
      out.put(" #").unsigned(numbering.of(set));
    }
  }

  void group(AttributeSet set) {
    out.put("attributes");
    groupReference(set);
    out.put(" = {");
    for (int i = 0; i < set.size(); i++) {
      out.put(' ');
      attribute(set.get(i), true);
    }
    out.put(" }\n");
  }

  void comment(AttributeSet set) {
    int count = 0;
    for (; count < set.size() && set.get(count).kind() != AttributeKind.STRING; count++) {
      out.put(count == 0 ? "; Function Attrs: " : " ");
      attribute(set.get(count), false);
    }
    out.putIf(count > 0, "\n");
  }

  private void attribute(Attribute attribute, boolean inGroup) {
    out.put(attribute.kind().text());
    List<ApInt> bounds = attribute.bounds();
    switch (attribute.shape()) {
      case FLAG -> {}
      case NUMBER -> number(attribute, inGroup);
      case TYPE -> {
        out.put('(');
        types.type(requireNonNull(attribute.type())).put(')');
      }
      case RANGE -> {
        out.put("(i").unsigned(bounds.get(0).width()).put(' ');
        out.signed(bounds.get(0)).put(", ").signed(bounds.get(1)).put(')');
      }
      case RANGE_LIST -> {
        out.put('(');
        for (int i = 0; i < bounds.size(); i += 2) {
          out.comma(i).put('(').signed(bounds.get(i)).put(", ").signed(bounds.get(i + 1)).put(')');
        }
        out.put(')');
      }
      case STRING -> {
        out.barelyQuoted(attribute.key());
        if (!attribute.value().isEmpty()) {
          out.put('=').quoted(attribute.value());
        }
      }
    }
  }

  private void number(Attribute attribute, boolean inGroup) {
    AttributeKind kind = attribute.kind();
    long number = attribute.number();
    if (inGroup && (kind == AttributeKind.ALIGN || kind == AttributeKind.ALIGN_STACK)) {
      out.put('=').unsigned(number);
    } else if (kind == AttributeKind.ALIGN) {
      out.put(' ').unsigned(number);
    } else if (kind == AttributeKind.UW_TABLE) {
      out.putIf(number == UWTABLE_SYNC, "(sync)");
    } else {
      out.put('(');
      arguments(attribute, number);
      out.put(')');
    }
  }

  private void arguments(Attribute attribute, long number) {
    int high = (int) (number >>> Integer.SIZE);
    int low = (int) number;
    switch (attribute.kind()) {
      case MEMORY -> memory(attribute.memoryEffects());
      case CAPTURES -> captures(low >> 4 & 15, low & 15);
      case NO_FP_CLASS -> mask(AttributeMasks.FLOAT_CLASSES, low, " ");
      case ALLOC_KIND -> allocationKind(low);
      case VSCALE_RANGE -> out.unsigned(high).put(',').unsigned(low);
      case ALLOC_SIZE -> {
        out.unsigned(high);
        if (low != -1) {
          out.put(',').unsigned(low);
        }
      }
      default -> out.unsigned(number);
    }
  }

  private void memory(MemoryEffects effects) {
    MemoryEffects.Access other = effects.access(MemoryEffects.Location.OTHER);
    int printed = 0;
    if (other != MemoryEffects.Access.NONE || effects.isNone()) {
      out.comma(printed++).put(other.text());
    }
    for (MemoryEffects.Location location : MemoryEffects.Location.values()) {
      if (effects.access(location) != other) {
        out.comma(printed++).put(location.text()).put(": ").put(effects.access(location).text());
      }
    }
  }

  private void captures(int anyWay, int byResult) {
    if (anyWay != 0 || byResult == 0) {
      mask(AttributeMasks.CAPTURES, anyWay, ", ");
    }
    if (byResult != anyWay) {
      out.put(anyWay != 0 ? ", ret: " : "ret: ");
      mask(AttributeMasks.CAPTURES, byResult, ", ");
    }
  }

  private void mask(List<AttributeMasks.Mask> words, int bits, String separator) {
    int rest = bits;
    for (int i = 0; rest != 0 && i < words.size(); i++) {
      AttributeMasks.Mask mask = words.get(i);
      if ((rest & mask.bits()) == mask.bits()) {
        out.putIf(rest != bits, separator).put(mask.word());
        rest &= ~mask.bits();
      }
    }
    out.putIf(bits == 0, "none");
  }

  private void allocationKind(int bits) {
    List<String> words = new ArrayList<>();
    for (int bit = 0; bit < AttributeMasks.ALLOCATION_KINDS.size(); bit++) {
      if ((bits >> bit & 1) != 0) {
        words.add(AttributeMasks.ALLOCATION_KINDS.get(bit));
      }
    }
    out.quoted(String.join(",", words));
  }
}
