/** The rewrite-rule language: parser, Java generator and prover. */
module dev.bitloom.rules {
  requires static org.jspecify;
  requires transitive dev.bitloom.ir;
}
