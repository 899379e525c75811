/** What each release of LLVM demands of a module. */
module dev.bitloom.verify {
  requires static org.jspecify;
  requires com.google.common;
  requires transitive dev.bitloom.ir;

  exports dev.bitloom.verify.internal to
      dev.bitloom.api,
      dev.bitloom.bitcode,
      dev.bitloom.cli,
      dev.bitloom.convert,
      dev.bitloom.fuzz,
      dev.bitloom.parser,
      dev.bitloom.passes;
}
