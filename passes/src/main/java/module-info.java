/** The pass manager, constant folding and the optimization passes. */
module dev.bitloom.passes {
  requires static org.jspecify;
  requires com.google.common;
  requires transitive dev.bitloom.analysis;
  requires dev.bitloom.convert;
  requires dev.bitloom.verify;
  requires transitive dev.bitloom.ir;

  exports dev.bitloom.passes;
  exports dev.bitloom.passes.remark;

  uses dev.bitloom.passes.CustomPass;
}
