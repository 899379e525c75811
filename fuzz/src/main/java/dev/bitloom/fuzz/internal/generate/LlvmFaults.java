package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.internal.debug.NodeSchema;
import java.util.Map;

/** What a release of LLVM writes but cannot read back, and the generator therefore leaves out. */
public final class LlvmFaults {
  /** A kind of metadata whose name starts with a byte outside ASCII. */
  public static final Object HIGH_BYTE_IN_KIND = new Object();

  private static final Map<Object, ReleaseRange> MISHANDLED =
      Map.of(
          // The printer indexes a table with a negative character.
          HIGH_BYTE_IN_KIND,
          ReleaseRange.until(17),
          // Written, but refused on reading.
          AttributeKind.HYBRID_PATCHABLE,
          ReleaseRange.since(19),
          // Written, but dropped on reading.
          NodeSchema.of(NodeKind.COMPOSITE_TYPE).field("discriminator"),
          ReleaseRange.until(7),
          // In text, but not in bitcode.
          NodeSchema.of(NodeKind.COMPILE_UNIT).field("rangesBaseAddress"),
          ReleaseRange.between(8, 10));

  private LlvmFaults() {}

  /** Whether the release mishandles this row of one of the IR's tables. */
  public static boolean mishandles(Release release, Object construct) {
    ReleaseRange releases = MISHANDLED.get(construct);
    return releases != null && releases.contains(release);
  }
}
