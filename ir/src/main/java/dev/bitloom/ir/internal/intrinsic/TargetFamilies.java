package dev.bitloom.ir.internal.intrinsic;

import java.util.Set;

/** The targets that have intrinsics of their own, none of which is an {@link Intrinsic}. */
public final class TargetFamilies {
  private static final Set<String> TARGETS =
      Set.of(
          "aarch64",
          "amdgcn",
          "arm",
          "bpf",
          "dx",
          "hexagon",
          "loongarch",
          "mips",
          "nvvm",
          "ppc",
          "r600",
          "riscv",
          "s390",
          "spv",
          "ve",
          "wasm",
          "x86",
          "xcore");

  private TargetFamilies() {}

  /** Whether a function's name is in some target's family, such as {@code llvm.x86.}. */
  public static boolean include(String name) {
    int dot = name.indexOf('.', Intrinsic.PREFIX.length());
    return name.startsWith(Intrinsic.PREFIX)
        && dot > 0
        && TARGETS.contains(name.substring(Intrinsic.PREFIX.length(), dot));
  }
}
