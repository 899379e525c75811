package dev.bitloom.link.internal.summary;

import com.google.common.hash.Hashing;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrModule;

/** The 64-bit numbers that stand for names in a summary. */
final class Guids {
  private Guids() {}

  /** The format prescribes MD5, and nothing here is secret. */
  @SuppressWarnings("deprecation")
  static long of(String name) {
    return Hashing.md5().hashBytes(ByteStrings.bytes(name)).asLong();
  }

  static long of(GlobalValue global) {
    String name = global.name().startsWith("\1") ? global.name().substring(1) : global.name();
    IrModule module = global.module();
    String separator = SummaryFeature.SEMICOLON_IN_GUID.isIn(module.release()) ? ";" : ":";
    return of(global.linkage().isLocal() ? module.sourceFileName() + separator + name : name);
  }
}
