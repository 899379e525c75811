/** Analyses, constant folding, optimization passes and conversion between releases. */
module dev.bitloom.passes {
  requires static org.jspecify;
  requires transitive dev.bitloom.ir;

  exports dev.bitloom.passes;

  uses dev.bitloom.passes.CustomPass;
}
