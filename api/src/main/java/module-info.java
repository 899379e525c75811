/** Reads, verifies, optimizes, converts and writes LLVM bitcode and text. */
module dev.bitloom.api {
  requires static org.jspecify;
  requires com.google.common;
  requires transitive dev.bitloom.link;
  requires dev.bitloom.convert;
  requires dev.bitloom.parser;
  requires dev.bitloom.verify;
  requires dev.bitloom.bitcode;
  requires dev.bitloom.bitstream;
  requires transitive dev.bitloom.ir;
  requires transitive dev.bitloom.passes;
  requires transitive io.netty.buffer;

  exports dev.bitloom.api;
  exports dev.bitloom.api.internal to
      dev.bitloom.cli,
      dev.bitloom.fuzz;
  exports dev.bitloom.api.internal.inspect to
      dev.bitloom.cli;
  exports dev.bitloom.api.internal.emit to
      dev.bitloom.cli;
}
