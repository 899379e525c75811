/** Converts a module up and down between releases. */
module dev.bitloom.convert {
  requires static org.jspecify;
  requires com.google.common;
  requires transitive dev.bitloom.ir;
  requires dev.bitloom.verify;

  exports dev.bitloom.convert.internal.up to
      dev.bitloom.api,
      dev.bitloom.bitcode,
      dev.bitloom.parser,
      dev.bitloom.passes;
  exports dev.bitloom.convert.internal.down to
      dev.bitloom.passes;
  exports dev.bitloom.convert.internal.backend to
      dev.bitloom.api,
      dev.bitloom.fuzz;
}
