/** The bitloom command. */
module dev.bitloom.cli {
  requires static org.jspecify;
  requires com.google.common;
  requires com.google.gson;
  requires dev.bitloom.verify;
  requires dev.bitloom.api;
  requires dev.bitloom.fuzz;
  requires dev.bitloom.ir;
  requires dev.bitloom.passes;
  requires dev.bitloom.prove;
  requires java.management;
  requires me.tongfei.progressbar;
  requires org.apache.commons.cli;
}
