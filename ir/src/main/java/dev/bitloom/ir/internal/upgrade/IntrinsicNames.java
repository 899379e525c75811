package dev.bitloom.ir.internal.upgrade;

import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.Mangling;
import java.util.Set;

/** The intrinsics that were renamed, and the names of those that belong to a target. */
final class IntrinsicNames {
  /** Pairs of an old stem and its successor. A stem that ends in a dot stands for a family. */
  private static final String[][] RENAMED = {
    {"experimental.vector.reduce.v2.", "vector.reduce."},
    {"experimental.vector.reduce.fadd", "experimental.vector.reduce.fadd"},
    {"experimental.vector.reduce.fmul", "experimental.vector.reduce.fmul"},
    {"experimental.vector.splice", "vector.splice"},
    {"experimental.vector.", "vector."},
    {"experimental.stepvector", "stepvector"},
    {"vector.splice", "vector.splice.left"},
    {"flt.rounds", "get.rounding"},
    {"invariant.group.barrier", "launder.invariant.group"},
    {"dbg.addr", "dbg.value"},
    {"x86.seh.recoverfp", "eh.recoverfp"},
    {"aarch64.thread.pointer", "thread.pointer"},
    {"arm.thread.pointer", "thread.pointer"},
    {"aarch64.rbit", "bitreverse"},
    {"arm.rbit", "bitreverse"},
  };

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

  private IntrinsicNames() {}

  /** The intrinsic of the release that a name, perhaps an older release's, stands for. */
  static Intrinsic successor(String name, Release release) {
    Intrinsic intrinsic = Intrinsic.byName(name, release);
    String current = name;
    for (int i = 0; intrinsic == Intrinsic.NONE && i < RENAMED.length; i++) {
      String old = Intrinsic.PREFIX + RENAMED[i][0];
      String renamed = Intrinsic.PREFIX + RENAMED[i][1];
      if (!current.startsWith(old)) {
        continue;
      } else if (renamed.equals(old)) {
        // The first reductions of floats ignored their start value at times, and have no successor.
        return Intrinsic.NONE;
      }
      String rest = current.substring(old.length());
      if (old.endsWith(".") || rest.isEmpty() || rest.startsWith(".")) {
        current = renamed + rest;
        intrinsic = Intrinsic.byName(current, release);
      }
    }

    return intrinsic;
  }

  static boolean isTargetSpecific(String name) {
    int dot = name.indexOf('.', Intrinsic.PREFIX.length());
    return name.startsWith(Intrinsic.PREFIX)
        && dot > 0
        && TARGETS.contains(name.substring(Intrinsic.PREFIX.length(), dot));
  }

  /** The name with each suffix for a typed pointer, such as {@code p1i8}, made opaque. */
  static String withOpaqueSuffixes(IrFunction function) {
    String[] parts = function.name().split("\\.", -1);
    FunctionType type = function.functionType();
    for (int i = 0; i < type.partCount(); i++) {
      if (type.part(i).scalarType() instanceof PointerType pointer && pointer.isOpaque()) {
        String opaque = Mangling.name("", type.part(i)).substring(1);
        for (int j = 2; j < parts.length; j++) {
          parts[j] = isPointeeAfter(opaque, parts[j]) ? opaque : parts[j];
        }
      }
    }
    return String.join(".", parts);
  }

  private static boolean isPointeeAfter(String opaque, String suffix) {
    int at = opaque.length();
    return suffix.startsWith(opaque)
        && suffix.length() > at + 1
        && "ifvap".indexOf(suffix.charAt(at)) >= 0
        && Character.isDigit(suffix.charAt(at + 1))
        && suffix.indexOf('_') < 0;
  }
}
