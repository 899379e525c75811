/** Examples of the library. As a module of its own, it can reach only what is exported to all. */
module dev.bitloom.examples {
  requires static org.jspecify;
  requires dev.bitloom.analysis;
  requires dev.bitloom.api;
  requires dev.bitloom.ir;
  requires dev.bitloom.passes;

  provides dev.bitloom.passes.CustomPass with
      dev.bitloom.examples.TraceCalls;
}
