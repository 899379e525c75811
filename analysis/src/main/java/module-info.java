/** What can be known about a module without running it. */
module dev.bitloom.analysis {
  requires static org.jspecify;
  requires transitive com.google.common;
  requires transitive dev.bitloom.ir;

  exports dev.bitloom.analysis;
  exports dev.bitloom.analysis.internal.value to
      dev.bitloom.fuzz,
      dev.bitloom.link,
      dev.bitloom.passes;
  exports dev.bitloom.analysis.internal.global to
      dev.bitloom.fuzz,
      dev.bitloom.link,
      dev.bitloom.passes;
  exports dev.bitloom.analysis.internal.memory to
      dev.bitloom.passes;
  exports dev.bitloom.analysis.internal.induction to
      dev.bitloom.passes;
  exports dev.bitloom.analysis.internal.control to
      dev.bitloom.link,
      dev.bitloom.passes;
}
