/**
 * The rewrite-rule language: parser, Java generator and prover. Used only by the build and tests.
 */
module dev.bitloom.rules {
  requires dev.bitloom.ir;
  requires static org.jspecify;
  requires static tools.aqua.turnkey.z3;
}
