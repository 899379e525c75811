/** Modules to bitcode records and back. */
module dev.bitloom.bitcode {
  requires static org.jspecify;
  requires com.google.common;
  requires dev.bitloom.convert;
  requires dev.bitloom.link;
  requires dev.bitloom.verify;
  requires dev.bitloom.bitstream;
  requires dev.bitloom.enumerator;
  requires transitive dev.bitloom.ir;
  requires transitive io.netty.buffer;

  exports dev.bitloom.bitcode;
  exports dev.bitloom.bitcode.internal.container to
      dev.bitloom.api,
      dev.bitloom.cli;
  exports dev.bitloom.bitcode.internal.format to
      dev.bitloom.api;
}
