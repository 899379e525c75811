/** Module generator, mutator, reducer, interpreter and refinement check. */
module dev.bitloom.fuzz {
  requires static org.jspecify;
  requires dev.bitloom.verify;
  requires transitive dev.bitloom.api;
  requires transitive dev.bitloom.ir;
  requires dev.bitloom.passes;
  requires dev.bitloom.analysis;
  requires dev.bitloom.convert;
  requires static dev.bitloom.prove;
  requires com.google.common;

  exports dev.bitloom.fuzz;
  exports dev.bitloom.fuzz.internal.campaign to
      dev.bitloom.cli;
  exports dev.bitloom.fuzz.internal.run to
      dev.bitloom.cli;
}
