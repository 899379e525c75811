package dev.bitloom.verify.internal;

import dev.bitloom.ir.internal.CallingConventions;

/** The calling conventions that have rules of their own, by number. */
final class Conventions {
  static final int ANY_REG = 13;
  static final int TAIL = 18;
  static final int SWIFT_TAIL = 20;
  static final int PTX_KERNEL = 71;
  static final int PTX_DEVICE = 72;
  static final int SPIR_KERNEL = 76;
  static final int INTEL_OCL = 77;
  static final int X86_INTERRUPT = 83;
  static final int AMDGPU_VS = 87;
  static final int AMDGPU_GS = 88;
  static final int AMDGPU_PS = 89;
  static final int AMDGPU_CS = 90;
  static final int AMDGPU_KERNEL = 91;
  static final int AMDGPU_HS = 93;
  static final int AMDGPU_LS = 95;
  static final int AMDGPU_ES = 96;
  static final int AMDGPU_CHAIN = 104;
  static final int AMDGPU_CHAIN_PRESERVE = 105;
  static final int AMDGPU_WHOLE_WAVE = 124;

  private Conventions() {}

  static boolean isChain(int convention) {
    return convention == AMDGPU_CHAIN || convention == AMDGPU_CHAIN_PRESERVE;
  }

  static boolean isKernel(int convention) {
    return convention == AMDGPU_KERNEL || convention == SPIR_KERNEL;
  }

  /** Whether the hardware passes the arguments, and so not through the caller's stack. */
  static boolean isShaderOrKernel(int convention) {
    return switch (convention) {
      case AMDGPU_VS, AMDGPU_GS, AMDGPU_PS, AMDGPU_CS, AMDGPU_HS -> true;
      default -> isKernel(convention);
    };
  }

  static boolean allowsVarArgs(int convention) {
    return switch (convention) {
      case CallingConventions.FAST, CallingConventions.COLD, INTEL_OCL, PTX_KERNEL, PTX_DEVICE ->
          false;
      default -> !isShaderOrKernel(convention);
    };
  }

  static boolean allowsCalls(int convention) {
    return !isShaderOrKernel(convention)
        && !isChain(convention)
        && convention != AMDGPU_LS
        && convention != AMDGPU_ES;
  }
}
