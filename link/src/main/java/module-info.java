/** Moves globals between modules, links modules, and computes ThinLTO summaries. */
module dev.bitloom.link {
  requires static org.jspecify;
  requires com.google.common;
  requires dev.bitloom.analysis;
  requires transitive dev.bitloom.ir;

  exports dev.bitloom.link;
  exports dev.bitloom.link.internal to
      dev.bitloom.api;
  exports dev.bitloom.link.internal.summary to
      dev.bitloom.api,
      dev.bitloom.bitcode;
}
