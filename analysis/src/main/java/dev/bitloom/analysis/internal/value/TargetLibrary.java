package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;

/** What a module's target says about C: the sizes of its types, and what its library has. */
public final class TargetLibrary {
  private static final int ARM_APCS = 66;
  private static final int ARM_AAPCS_VFP = 68;

  private final IrModule module;
  private final String triple;

  public TargetLibrary(IrModule module) {
    this.module = module;
    this.triple = module.targetTriple();
  }

  static boolean isCConvention(int convention) {
    return convention == 0 || (convention >= ARM_APCS && convention <= ARM_AAPCS_VFP);
  }

  public Type intType() {
    return module.context().intType(is("avr", "msp430") ? Short.SIZE : Integer.SIZE);
  }

  public Type sizeType() {
    return module.context().intType(module.dataLayout().indexBits(0));
  }

  /** The size of wchar_t in bytes, or 0 if the module does not say. */
  public int wideCharSize() {
    return module.moduleFlag("wchar_size") instanceof ValueMetadata flag
            && flag.value() instanceof IntConstant size
        ? size.value().limitedValue(Long.BYTES)
        : 0;
  }

  /** Whether an int is passed with no attribute that says how it is extended. */
  public boolean passesIntPlainly() {
    return triple.isEmpty()
        || is("x86", "i386", "i686", "aarch64", "arm", "thumb", "wasm", "avr", "msp430");
  }

  /** Whether functions such as sqrtf are symbols; for 32-bit Windows they are only macros. */
  public boolean hasFloatMath() {
    return !(is("i386", "i486", "i586", "i686") && runs("win32", "windows"));
  }

  /** Whether the back end is known to take {@code fastcc}. */
  public boolean hasFastCalls() {
    return triple.isEmpty() || is("x86", "i386", "i686", "aarch64", "arm", "thumb", "riscv");
  }

  /** Whether threads run in step, so that a branch on which they differ is dear. */
  public boolean isGpu() {
    return is("amdgcn", "r600", "nvptx", "spir", "dxil");
  }

  /** Whether the function's name is reserved for it. GPUs and BPF have no library to call. */
  boolean has(LibraryFunction function) {
    if (isGpu() || is("bpf")) {
      return function.isHeap();
    }
    return switch (function) {
      case FLS -> runs("freebsd", "darwin", "macos");
      case EXP10, MEMRCHR, BCMP, FFS, STPCPY -> !runs("win32", "windows");
      default -> true;
    };
  }

  /** Whether a call of a math intrinsic that the program did not make is sure to compile. */
  public boolean compiles(Intrinsic intrinsic) {
    LibraryFunction fallback = LibraryFunction.behind(intrinsic);
    return intrinsic.existsIn(module.release())
        && switch (intrinsic) {
          case POWI -> has(LibraryFunction.POW);
          case SQRT -> true;
          default -> fallback == null || fallback.neverFails() || has(fallback);
        };
  }

  private boolean is(String... architectures) {
    for (String architecture : architectures) {
      if (triple.startsWith(architecture)) {
        return true;
      }
    }
    return false;
  }

  private boolean runs(String... systems) {
    for (String system : systems) {
      if (triple.contains(system)) {
        return true;
      }
    }
    return false;
  }
}
