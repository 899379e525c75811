package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;

/** The intrinsics that were renamed. */
final class IntrinsicNames {
  /** An old stem, its successor, and the first release to rename it. A last dot marks a family. */
  private record Rename(String old, String renamed, ReleaseRange releases) {
    Rename(String old, String renamed, int since) {
      this(Intrinsic.PREFIX + old, Intrinsic.PREFIX + renamed, ReleaseRange.since(since));
    }
  }

  private static final Rename[] RENAMES = {
    new Rename("invariant.group.barrier", "launder.invariant.group", 7),
    new Rename("aarch64.thread.pointer", "thread.pointer", 7),
    new Rename("arm.thread.pointer", "thread.pointer", 7),
    new Rename("aarch64.rbit", "bitreverse", 7),
    new Rename("arm.rbit", "bitreverse", 7),
    new Rename("x86.seh.recoverfp", "eh.recoverfp", 8),
    new Rename("experimental.vector.reduce.v2.", "vector.reduce.", 12),
    new Rename("experimental.vector.", "vector.", 12),
    new Rename("amdgcn.alignbit", "fshr", 14),
    new Rename("flt.rounds", "get.rounding", 16),
    new Rename("dbg.addr", "dbg.value", 17),
    new Rename("amdgcn.ldexp", "ldexp", 18),
    new Rename("experimental.stepvector", "stepvector", 20),
    new Rename("vector.splice", "vector.splice.left", 22),
  };

  private IntrinsicNames() {}

  /** The intrinsic of the release that a name, perhaps an older release's, stands for. */
  static Intrinsic successor(String name, Release release) {
    Intrinsic intrinsic = Intrinsic.byName(name, release);
    // The first reductions of floats ignored their start value at times, and have no successor.
    if (name.startsWith("llvm.experimental.vector.reduce.fadd")
        || name.startsWith("llvm.experimental.vector.reduce.fmul")) {
      return intrinsic;
    }
    String current = name;
    for (int i = 0; intrinsic == Intrinsic.NONE && i < RENAMES.length; i++) {
      Rename row = RENAMES[i];
      if (current.startsWith(row.old) && row.releases.contains(release)) {
        String rest = current.substring(row.old.length());
        if (row.old.endsWith(".") || rest.isEmpty() || rest.startsWith(".")) {
          current = row.renamed + rest;
          intrinsic = Intrinsic.byName(current, release);
        }
      }
    }
    return intrinsic;
  }
}
