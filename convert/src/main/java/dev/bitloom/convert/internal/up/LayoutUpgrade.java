package dev.bitloom.convert.internal.up;

import static dev.bitloom.ir.ReleaseRange.since;

import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.UnsupportedIrException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Adds to a data layout what its target has come to require, as LLVM does on loading. */
public final class LayoutUpgrade {
  private static final List<String> MIXED_POINTERS =
      List.of("p270:32:32", "p271:32:32", "p272:64:64");
  private static final String WIDE_INTEGER = "i128:128";

  private final Release release;
  private final String triple;
  private final List<String> specs = new ArrayList<>();

  private LayoutUpgrade(String text, String triple, Release release) {
    this.release = release;
    this.triple = triple;
    if (!text.isEmpty()) {
      Collections.addAll(specs, text.split("-", -1));
    }
  }

  /** What a release makes of a layout's text for a target. */
  public static String upgraded(String text, String triple, Release release) {
    LayoutUpgrade upgrade = new LayoutUpgrade(text, triple, release);
    upgrade.upgrade();
    return String.join("-", upgrade.specs);
  }

  static void run(IrModule module) {
    String text = upgraded(module.dataLayout().toString(), module.targetTriple(), module.release());
    if (!text.equals(module.dataLayout().toString())) {
      module.setDataLayout(DataLayout.parse(text));
    }
  }

  /** Refuses a layout that the module's new release no longer allows. */
  static void requireReadable(IrModule module) {
    String fault = module.dataLayout().whyNot(module.release());
    if (fault != null) {
      throw new UnsupportedIrException(fault);
    }
  }

  private void upgrade() {
    String arch = triple.split("-", -1)[0];
    if (arch.equals("amdgcn") || arch.equals("r600")) {
      amdGpu(arch.equals("amdgcn"));
    } else if (arch.equals("spir") || isAny(arch, "spir64", "spirv32", "spirv64")) {
      appendUnlessSet(since(19), "G", "G1");
    } else if (isAny(arch, "riscv64", "loongarch64")) {
      replace(arch.startsWith("riscv") ? since(16) : since(19), "n64", "n32:64");
    } else if (isAny(arch, "aarch64", "arm64") && !specs.isEmpty()) {
      appendUnlessSet(since(19), "Fn32", "Fn32");
      mixedPointers(since(20));
    } else if (isAny(arch, "x86_64", "amd64", "i386", "i486", "i586", "i686", "i786")) {
      x86(arch.startsWith("i"));
    } else if (isAny(arch, "sparc", "powerpc64", "ppc64", "wasm")
        || (arch.startsWith("mips") && arch.contains("64") && !specs.contains("m:m"))) {
      if (applies(since(20)) && specs.contains("i64:64") && !specs.contains(WIDE_INTEGER)) {
        specs.add(specs.indexOf("i64:64") + 1, WIDE_INTEGER);
      }
    }
    if (triple.contains("-aix") && applies(since(22)) && !specs.isEmpty() && !has("f64:32:64")) {
      specs.add(specs.contains("S128") ? specs.indexOf("S128") : specs.size(), "f64:32:64");
    }
  }

  private void amdGpu(boolean isGcn) {
    appendUnlessSet(since(12), "G", "G1");
    if (isGcn) {
      appendUnlessSet(since(17), "ni", "ni:7");
      replace(since(17), "ni:7", "ni:7:8");
      replace(since(18), "ni:7:8", "ni:7:8:9");
      appendUnlessSet(since(17), "p7", "p7:160:256:256:32");
      appendUnlessSet(since(17), "p8", "p8:128:128");
      replace(since(21), "p8:128:128", "p8:128:128:128:48");
      appendUnlessSet(since(18), "p9", "p9:192:256:256:32");
    }
    if (applies(since(22)) && !has("m:e")) {
      specs.add(0, "m:e");
    }
  }

  private void x86(boolean is32Bit) {
    int next = pointersEnd();
    boolean wideFollows = next > 0 && next < specs.size() && isAny(specs.get(next), "i64:", "f64:");
    mixedPointers(wideFollows ? since(10) : since(20));
    if (applies(since(18)) && !triple.contains("iamcu") && !specs.contains(WIDE_INTEGER)) {
      wideInteger();
    }
    if (is32Bit
        && triple.contains("-win")
        && !triple.contains("-gnu")
        && !triple.contains("-cygnus")
        && !triple.contains("-itanium")) {
      replace(since(14), "f80:32", "f80:128");
    }
  }

  /** It goes after the mangling, pointers and integers, if those all come first. */
  private void wideInteger() {
    if (specs.isEmpty() || !specs.get(0).equals("e")) {
      return;
    }
    int end = 1;
    while (end < specs.size() && isAny(specs.get(end), "m", "p", "i")) {
      end++;
    }
    for (String later : specs.subList(end, specs.size())) {
      if (isAny(later, "m", "p", "i")) {
        return;
      }
    }
    specs.add(end, WIDE_INTEGER);
  }

  private void mixedPointers(ReleaseRange releases) {
    int at = pointersEnd();
    if (applies(releases) && at > 0 && at < specs.size() && !has("p270")) {
      specs.addAll(at, MIXED_POINTERS);
    }
  }

  /** The position after the byte order, mangling and pointer size; -1 if it starts otherwise. */
  private int pointersEnd() {
    if (specs.size() < 2 || !specs.get(0).equalsIgnoreCase("e") || !specs.get(1).startsWith("m:")) {
      return -1;
    }
    return specs.size() > 2 && specs.get(2).equals("p:32:32") ? 3 : 2;
  }

  private void appendUnlessSet(ReleaseRange releases, String prefix, String spec) {
    if (applies(releases) && !has(prefix)) {
      specs.add(spec);
    }
  }

  private void replace(ReleaseRange releases, String old, String spec) {
    if (applies(releases)) {
      Collections.replaceAll(specs, old, spec);
    }
  }

  private boolean applies(ReleaseRange releases) {
    return releases.contains(release);
  }

  private boolean has(String prefix) {
    for (String spec : specs) {
      if (spec.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAny(String text, String... prefixes) {
    for (String prefix : prefixes) {
      if (text.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
