package dev.bitloom.rules.language;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The flags of instructions. The poison argument of abs is NSW; that of ctlz and cttz is NZ. */
public enum Flag {
  NUW,
  NSW,
  EXACT,
  DISJOINT,
  NNEG,
  SAMESIGN,
  INBOUNDS,
  NUSW,
  NZ,
  NNAN,
  NINF,
  NSZ,
  ARCP,
  CONTRACT,
  AFN,
  REASSOC;

  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isFastMath() {
    return compareTo(NNAN) >= 0;
  }

  /** The flags that a word stands for: one, or a group. Null if the word is not a flag. */
  static @Nullable Set<Flag> named(String word) {
    for (Flag flag : values()) {
      if (flag.keyword().equals(word)) {
        return EnumSet.of(flag);
      }
    }
    return switch (word) {
      case "fast", "fmf" -> EnumSet.range(NNAN, REASSOC);
      case "flags" -> EnumSet.allOf(Flag.class);
      default -> null;
    };
  }
}
