package dev.bitloom.ir.internal;

import static dev.bitloom.ir.ReleaseRange.ALL;
import static dev.bitloom.ir.ReleaseRange.since;
import static dev.bitloom.ir.ReleaseRange.until;

import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The calling conventions that have a keyword. Every release takes any number up to {@link #MAX};
 * one that it has no keyword for is spelled {@code cc} and the number.
 */
public final class CallingConventions {
  /** A convention's number, and its keyword in the releases that have one. */
  public record Row(int number, String keyword, ReleaseRange releases) {}

  public static final int C = 0;
  public static final int FAST = 8;
  public static final int COLD = 9;
  public static final int MAX = 1023;

  /** The keyword that takes a vector length in parentheses, with a row for each length. */
  public static final String RISCV_VLS = "riscv_vls_cc";

  private static final @Nullable Row[] BY_NUMBER = new Row[128];
  private static final Map<String, Row> BY_KEYWORD = new HashMap<>(128);

  static {
    add(C, ALL, "ccc");
    add(FAST, ALL, "fastcc coldcc ghccc");
    add(12, until(17), "webkit_jscc");
    add(13, ALL, "anyregcc preserve_mostcc preserve_allcc swiftcc cxx_fast_tlscc");
    add(18, since(10), "tailcc cfguard_checkcc");
    add(20, since(13), "swifttailcc");
    add(21, since(19), "preserve_nonecc");
    add(64, ALL, "x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc arm_aapcs_vfpcc");
    add(69, ALL, "msp430_intrcc x86_thiscallcc ptx_kernel ptx_device");
    add(75, ALL, "spir_func spir_kernel intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc");
    add(81, ALL, "hhvmcc hhvm_ccc x86_intrcc avr_intrcc avr_signalcc");
    add(87, ALL, "amdgpu_vs amdgpu_gs amdgpu_ps amdgpu_cs amdgpu_kernel x86_regcallcc amdgpu_hs");
    add(95, ALL, "amdgpu_ls amdgpu_es");
    add(97, since(8), "aarch64_vector_pcs");
    add(98, since(10), "aarch64_sve_vector_pcs");
    add(100, since(12), "amdgpu_gfx");
    add(102, since(16), "aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x2");
    add(104, since(17), "amdgpu_cs_chain amdgpu_cs_chain_preserve");
    add(106, since(18), "m68k_rtdcc graalcc");
    add(110, since(19), "riscv_vector_cc aarch64_sme_preservemost_from_x1");
    for (int step = 0; step < 12; step++) {
      add(112 + step, since(21), RISCV_VLS + "(" + (32 << step) + ")");
    }
    add(124, since(22), "amdgpu_gfx_whole_wave cheriot_compartmentcallcc");
    add(126, since(22), "cheriot_compartmentcalleecc cheriot_librarycallcc");
  }

  private CallingConventions() {}

  /** Adds conventions with consecutive numbers. */
  private static void add(int first, ReleaseRange releases, String keywords) {
    int number = first;
    for (String keyword : keywords.split(" ", -1)) {
      Row row = new Row(number, keyword, releases);
      BY_NUMBER[number++] = row;
      BY_KEYWORD.put(keyword, row);
    }
  }

  public static @Nullable Row byKeyword(String keyword) {
    return BY_KEYWORD.get(keyword);
  }

  public static List<String> keywords() {
    return BY_KEYWORD.keySet().stream().sorted().toList();
  }

  public static @Nullable Row byNumber(int number) {
    return number >= 0 && number < BY_NUMBER.length ? BY_NUMBER[number] : null;
  }

  /** The convention as the release's text spells it. */
  public static String spell(int number, Release release) {
    Row row = byNumber(number);
    return row != null && row.releases.contains(release) ? row.keyword : "cc" + number;
  }
}
