package dev.bitloom.ir.internal.debug;

import static dev.bitloom.ir.ReleaseRange.ALL;
import static dev.bitloom.ir.ReleaseRange.between;
import static dev.bitloom.ir.ReleaseRange.since;
import static dev.bitloom.ir.ReleaseRange.until;

import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A named value within a node's {@code flags} or {@code spFlags}: it is set when the bits under
 * {@code mask} equal {@code value}.
 */
public record DebugFlag(String name, long value, long mask, ReleaseRange releases) {
  private static final long ACCESS = 3;
  private static final long INHERITANCE = 3 << 16;

  private static final List<DebugFlag> FLAGS =
      List.of(
          new DebugFlag("DIFlagPrivate", 1, ACCESS, ALL),
          new DebugFlag("DIFlagProtected", 2, ACCESS, ALL),
          new DebugFlag("DIFlagPublic", 3, ACCESS, ALL),
          new DebugFlag("DIFlagSingleInheritance", 1 << 16, INHERITANCE, ALL),
          new DebugFlag("DIFlagMultipleInheritance", 2 << 16, INHERITANCE, ALL),
          new DebugFlag("DIFlagVirtualInheritance", 3 << 16, INHERITANCE, ALL),
          new DebugFlag("DIFlagIndirectVirtualBase", 0x24, 0x24, ALL),
          bit("DIFlagFwdDecl", 2, ALL),
          bit("DIFlagAppleBlock", 3, ALL),
          bit("DIFlagBlockByrefStruct", 4, until(9)),
          bit("DIFlagReservedBit4", 4, since(10)),
          bit("DIFlagVirtual", 5, ALL),
          bit("DIFlagArtificial", 6, ALL),
          bit("DIFlagExplicit", 7, ALL),
          bit("DIFlagPrototyped", 8, ALL),
          bit("DIFlagObjcClassComplete", 9, ALL),
          bit("DIFlagObjectPointer", 10, ALL),
          bit("DIFlagVector", 11, ALL),
          bit("DIFlagStaticMember", 12, ALL),
          bit("DIFlagLValueReference", 13, ALL),
          bit("DIFlagRValueReference", 14, ALL),
          bit("DIFlagReserved", 15, until(9)),
          bit("DIFlagExportSymbols", 15, since(10)),
          bit("DIFlagIntroducedVirtual", 18, ALL),
          bit("DIFlagBitField", 19, ALL),
          bit("DIFlagNoReturn", 20, ALL),
          bit("DIFlagMainSubprogram", 21, until(8)),
          bit("DIFlagArgumentNotModified", 21, between(9, 9)),
          bit("DIFlagTypePassByValue", 22, ALL),
          bit("DIFlagTypePassByReference", 23, ALL),
          bit("DIFlagFixedEnum", 24, until(7)),
          bit("DIFlagEnumClass", 24, since(8)),
          bit("DIFlagThunk", 25, ALL),
          bit("DIFlagTrivial", 26, until(8)),
          bit("DIFlagNonTrivial", 26, since(9)),
          bit("DIFlagBigEndian", 27, since(8)),
          bit("DIFlagLittleEndian", 28, since(8)),
          bit("DIFlagAllCallsDescribed", 29, since(8)),
          bit("DIFlagNameIsSimplified", 30, since(22)));

  private static final List<DebugFlag> SUBPROGRAM_FLAGS =
      List.of(
          bit("DISPFlagVirtual", 0, ALL),
          bit("DISPFlagPureVirtual", 1, ALL),
          bit("DISPFlagLocalToUnit", 2, ALL),
          bit("DISPFlagDefinition", 3, ALL),
          bit("DISPFlagOptimized", 4, ALL),
          bit("DISPFlagPure", 5, since(9)),
          bit("DISPFlagElemental", 6, since(9)),
          bit("DISPFlagRecursive", 7, since(9)),
          bit("DISPFlagMainSubprogram", 8, since(9)),
          bit("DISPFlagDeleted", 9, since(10)),
          bit("DISPFlagObjCDirect", 11, since(10)));

  /**
   * The flags of a {@code FLAGS} or {@code SUBPROGRAM_FLAGS} field, in the order that text lists
   * them. Each takes its bits away from those that follow.
   */
  public static List<DebugFlag> of(NodeField.Kind kind) {
    return kind == NodeField.Kind.FLAGS ? FLAGS : SUBPROGRAM_FLAGS;
  }

  /** The flag with this name in any release, or null. The names that end in Zero have no bits. */
  public static @Nullable DebugFlag named(NodeField.Kind kind, String name) {
    for (DebugFlag flag : of(kind)) {
      if (flag.name.equals(name)) {
        return flag;
      }
    }
    String zero = kind == NodeField.Kind.FLAGS ? "DIFlagZero" : "DISPFlagZero";
    return name.equals(zero) ? new DebugFlag(zero, 0, 0, ALL) : null;
  }

  /** The flag with a name that a caller of the library gave. */
  public static DebugFlag require(NodeField.Kind kind, String name) {
    DebugFlag flag = named(kind, name);
    if (flag == null) {
      throw DwarfNames.unknown(name, of(kind).stream().map(DebugFlag::name).toList());
    }
    return flag;
  }

  /** Spells flags as {@code A | B}, with any bits that have no name as a last number. */
  public static String spell(NodeField.Kind kind, long flags, Release release) {
    StringBuilder text = new StringBuilder();
    long rest = flags;
    for (DebugFlag flag : of(kind)) {
      if ((rest & flag.mask) == flag.value && flag.releases.contains(release)) {
        text.append(text.isEmpty() ? "" : " | ").append(flag.name);
        rest &= ~flag.mask;
      }
    }
    if (rest != 0 || text.isEmpty()) {
      text.append(text.isEmpty() ? "" : " | ").append(rest);
    }
    return text.toString();
  }

  private static DebugFlag bit(String name, int bit, ReleaseRange releases) {
    return new DebugFlag(name, 1L << bit, 1L << bit, releases);
  }
}
