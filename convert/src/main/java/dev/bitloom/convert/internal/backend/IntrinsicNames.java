package dev.bitloom.convert.internal.backend;

import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The intrinsics that were renamed, for both directions. */
public final class IntrinsicNames {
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

  /** The former names of targets' intrinsics whose operands stayed, by their present ones. */
  private static final Map<String, String> FORMER_TARGET_NAMES =
      Map.of(
          "llvm.nvvm.barrier.cta.sync.aligned.all", "llvm.nvvm.bar.sync",
          "llvm.nvvm.barrier.cta.sync.aligned.count", "llvm.nvvm.barrier",
          "llvm.nvvm.barrier.cta.sync.all", "llvm.nvvm.barrier.sync",
          "llvm.nvvm.barrier.cta.sync.count", "llvm.nvvm.barrier.sync.cnt",
          "llvm.wasm.relaxed.laneselect", "llvm.wasm.laneselect",
          "llvm.wasm.memory.atomic.notify", "llvm.wasm.atomic.notify",
          "llvm.wasm.memory.atomic.wait32", "llvm.wasm.atomic.wait.i32",
          "llvm.wasm.memory.atomic.wait64", "llvm.wasm.atomic.wait.i64");

  private IntrinsicNames() {}

  public static @Nullable String formerTargetName(String baseName) {
    return FORMER_TARGET_NAMES.get(baseName);
  }

  /** Null if the name stayed. */
  public static @Nullable String presentTargetName(String baseName) {
    for (Map.Entry<String, String> names : FORMER_TARGET_NAMES.entrySet()) {
      if (names.getValue().equals(baseName)) {
        return names.getKey();
      }
    }
    return null;
  }

  /** What an older release calls an intrinsic; itself if there is no other name. */
  public static Intrinsic predecessor(Intrinsic intrinsic, Release release) {
    String name = intrinsic.baseName();
    for (int i = 0; i < RENAMES.length && !intrinsic.existsIn(release); i++) {
      Rename row = RENAMES[i];
      boolean applies =
          row.old.endsWith(".") ? name.startsWith(row.renamed) : name.equals(row.renamed);
      // Reductions are expanded, and a splice once had its direction in its offset's sign.
      if (applies && !intrinsic.isIn("vector.reduce.") && !intrinsic.isIn("vector.splice.")) {
        Intrinsic older = Intrinsic.byName(row.old + name.substring(row.renamed.length()), release);
        if (older != Intrinsic.NONE) {
          return older;
        }
      }
    }
    return intrinsic;
  }

  /** The intrinsic of the release that a name, perhaps an older release's, stands for. */
  public static Intrinsic successor(String name, Release release) {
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
