/** Module generator, mutator, reducer, interpreter and refinement check. */
module dev.bitloom.fuzz {
  requires static org.jspecify;
}
