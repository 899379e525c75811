/** Reads, verifies, optimizes, converts and writes LLVM bitcode and text. */
module dev.bitloom.api {
  requires static org.jspecify;
  requires dev.bitloom.bitcode;
  requires transitive dev.bitloom.ir;
  requires transitive dev.bitloom.passes;
}
