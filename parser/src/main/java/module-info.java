/** Reads LLVM's text form. */
module dev.bitloom.parser {
  requires static org.jspecify;
  requires com.google.common;
  requires dev.bitloom.convert;
  requires dev.bitloom.verify;
  requires transitive dev.bitloom.ir;

  exports dev.bitloom.parser.internal to
      dev.bitloom.api;
}
