/** The bitloom command. */
module dev.bitloom.cli {
  requires static org.jspecify;
  requires dev.bitloom.api;
  requires dev.bitloom.fuzz;
  requires org.apache.commons.cli;
  requires me.tongfei.progressbar;
}
