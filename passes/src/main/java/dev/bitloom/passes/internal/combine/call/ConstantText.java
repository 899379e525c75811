package dev.bitloom.passes.internal.combine.call;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DataConstant;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.ConstantFold;
import org.jspecify.annotations.Nullable;

/** The characters of a constant global, from where a pointer points to the global's end. */
public final class ConstantText {
  static final int UNKNOWN = -1;

  /** How far any scan goes, so that many calls on one huge constant stay cheap. */
  private static final int MAX_SCAN = 1024;

  private final ConstantFold folder;
  private final Constant content;
  private final Type unit;
  private final long start;
  private final long size;

  private ConstantText(ConstantFold folder, Constant content, Type unit, long start, long size) {
    this.folder = folder;
    this.content = content;
    this.unit = unit;
    this.start = start;
    this.size = size;
  }

  /** The text at a pointer, in characters of so many bytes; null if it is not constant. */
  static @Nullable ConstantText at(Combiner combiner, Value pointer, int unitSize) {
    Pointers.Address address = Pointers.decompose(pointer, combiner.layout());
    Constant content =
        address.base() instanceof GlobalVariable variable && variable.isConstant()
            ? variable.definitiveInitializer()
            : null;
    long end = content == null ? -1 : Pointers.fixedSize(content.type(), combiner.layout());
    long start = address.offset();
    if (content == null || start < 0 || start > end) {
      return null;
    }
    Type unit = pointer.context().intType(unitSize * Byte.SIZE);
    return new ConstantText(combiner.folder(), content, unit, start, (end - start) / unitSize);
  }

  /** The length of the C string at a pointer; negative if it is not constant. */
  public static long lengthAt(Combiner combiner, Value pointer) {
    ConstantText text = at(combiner, pointer, 1);
    return text == null ? UNKNOWN : text.length();
  }

  /** The number of characters up to the end of the global. */
  long size() {
    return size;
  }

  /** A character, or {@link #UNKNOWN}. */
  long at(long index) {
    if (index < 0 || index >= Math.min(size, MAX_SCAN)) {
      return UNKNOWN;
    }
    long offset = start + index * (unit.scalarBits() / Byte.SIZE);
    if (content instanceof DataConstant data && data.isString() && unit.isInteger(Byte.SIZE)) {
      return data.bitsAt((int) offset) & 0xff;
    }
    return folder.reinterpret(content, offset, unit) instanceof IntConstant character
        ? character.value().limitedValue(Integer.MAX_VALUE)
        : UNKNOWN;
  }

  /** The first place below the limit that has this character, else the limit; or unknown. */
  long find(long character, long limit) {
    for (long i = 0; i < limit; i++) {
      long found = at(i);
      if (found == character || found == UNKNOWN) {
        return found == UNKNOWN ? UNKNOWN : i;
      }
    }
    return limit;
  }

  /** The number of characters before the first zero, or {@link #UNKNOWN}. */
  long length() {
    return find(0, Long.MAX_VALUE);
  }

  /** The bytes before the first zero; null if they are not all known. */
  @Nullable String string() {
    long length = length();
    StringBuilder bytes = new StringBuilder();
    for (int i = 0; i < length; i++) {
      bytes.append((char) at(i));
    }
    return length == UNKNOWN ? null : bytes.toString();
  }
}
