/** The meaning of IR as formulas, and proofs of refinement with Z3. */
module dev.bitloom.prove {
  requires static org.jspecify;
  requires transitive dev.bitloom.ir;
  requires dev.bitloom.rules;
  requires com.google.common;
  requires tools.aqua.turnkey.z3;

  exports dev.bitloom.prove;
}
