package dev.bitloom.api.internal;

import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.UnsupportedIrException;

/** Tells a user what a file looks like when it is neither bitcode nor text. */
public final class ForeignFiles {
  /** Each row is the first bytes of a kind of file, one byte per char, and its description. */
  private static final String[][] MAY_HOLD_BITCODE = {
    {"\1\337", "an XCOFF object file"},
    {"\1\367", "an XCOFF object file"},
    {"<bigaf>\n", "an AIX archive"},
    {"\3\360\0", "a GOFF object file"},
    {"\376\355\372", "a big-endian Mach-O file"},
    {"\20\377\20\255", "an offload binary"},
    {"__CLANG_OFFLOAD_BUNDLE__", "a Clang offload bundle"},
    {"CCOB", "a compressed Clang offload bundle"},
    {"\120\355\125\272", "a CUDA fat binary"},
  };

  private static final String[][] OTHERS = {
    {"\037\213", "gzip data; decompress it first"},
    {"\050\265\057\375", "zstd data; decompress it first"},
    {"\3757zXZ\0", "xz data; decompress it first"},
    {"BZh91AY", "bzip2 data; decompress it first"},
    {"PK\3\4", "a zip archive; unpack it first"},
    {"MZ\220\0", "a Windows program"},
    {"\3\2\043\7", "a SPIR-V module"},
    {"ML\357R", "MLIR bytecode"},
    {"DXBC", "a DirectX container"},
    {"\312\376\272\276", "a Java class"},
    {"CPCH", "a Clang precompiled header"},
    {"version https://git-lfs", "a Git LFS pointer; fetch the file itself"},
  };

  private static final int SAMPLE = 256;

  private ForeignFiles() {}

  /** Throws unless bytes that are not bitcode may be IR text. */
  public static void requireText(byte[] bytes) {
    if (bytes.length == 0) {
      throw new InvalidIrException("the file is empty");
    }
    for (String[] kind : MAY_HOLD_BITCODE) {
      if (startsWith(bytes, kind[0])) {
        throw new UnsupportedIrException("this is not LLVM IR: it looks like " + kind[1]);
      }
    }
    for (String[] kind : OTHERS) {
      if (startsWith(bytes, kind[0])) {
        throw new InvalidIrException("this is not LLVM IR: it looks like " + kind[1]);
      }
    }
    if (isBinary(bytes)) {
      throw new InvalidIrException(
          "this is not LLVM IR: it is binary data that does not start with bitcode's magic number");
    }
  }

  /** Text has next to no control characters. Zeros say nothing, since UTF-16 is full of them. */
  private static boolean isBinary(byte[] bytes) {
    if (startsWith(bytes, "\377\376") || startsWith(bytes, "\376\377")) {
      return false;
    }
    int length = Math.min(bytes.length, SAMPLE);
    int controls = 0;
    int zeros = 0;
    for (int i = 0; i < length; i++) {
      zeros += bytes[i] == 0 ? 1 : 0;
      controls += bytes[i] > 0 && bytes[i] < ' ' && !Character.isWhitespace(bytes[i]) ? 1 : 0;
    }
    return zeros == length || (controls > 2 && controls * 20 > length);
  }

  private static boolean startsWith(byte[] bytes, String prefix) {
    for (int i = 0; i < prefix.length(); i++) {
      if (i == bytes.length || bytes[i] != (byte) prefix.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
