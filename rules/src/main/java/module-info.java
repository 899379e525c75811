/** The rewrite-rule language: parser and Java generator. */
module dev.bitloom.rules {
  requires static org.jspecify;
  requires dev.bitloom.ir;

  exports dev.bitloom.rules.language to
      dev.bitloom.prove;
}
