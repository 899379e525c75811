/** Module generator, mutator, reducer, interpreter and refinement check. */
module dev.bitloom.fuzz {
  requires static org.jspecify;
  requires transitive dev.bitloom.ir;

  exports dev.bitloom.fuzz;
}
