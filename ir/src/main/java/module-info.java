/** LLVM IR: types, constants, instructions, attributes, metadata, and their printer. */
module dev.bitloom.ir {
  requires static org.jspecify;
  requires com.google.common;

  exports dev.bitloom.ir;
  exports dev.bitloom.ir.debug;
  exports dev.bitloom.ir.internal to
      dev.bitloom.analysis,
      dev.bitloom.api,
      dev.bitloom.bitcode,
      dev.bitloom.cli,
      dev.bitloom.convert,
      dev.bitloom.enumerator,
      dev.bitloom.fuzz,
      dev.bitloom.link,
      dev.bitloom.parser,
      dev.bitloom.passes,
      dev.bitloom.prove,
      dev.bitloom.verify;
  exports dev.bitloom.ir.internal.cfg to
      dev.bitloom.analysis,
      dev.bitloom.convert,
      dev.bitloom.fuzz,
      dev.bitloom.link,
      dev.bitloom.passes,
      dev.bitloom.prove,
      dev.bitloom.verify;
  exports dev.bitloom.ir.internal.debug to
      dev.bitloom.verify,
      dev.bitloom.convert,
      dev.bitloom.parser,
      dev.bitloom.analysis,
      dev.bitloom.link,
      dev.bitloom.enumerator,
      dev.bitloom.bitcode,
      dev.bitloom.passes,
      dev.bitloom.fuzz;
  exports dev.bitloom.ir.internal.intrinsic to
      dev.bitloom.analysis,
      dev.bitloom.bitcode,
      dev.bitloom.convert,
      dev.bitloom.fuzz,
      dev.bitloom.link,
      dev.bitloom.parser,
      dev.bitloom.passes,
      dev.bitloom.prove,
      dev.bitloom.rules,
      dev.bitloom.verify;
  exports dev.bitloom.ir.internal.number to
      dev.bitloom.verify,
      dev.bitloom.convert,
      dev.bitloom.parser,
      dev.bitloom.analysis,
      dev.bitloom.passes,
      dev.bitloom.fuzz;
  exports dev.bitloom.ir.internal.text to
      dev.bitloom.parser;
  exports dev.bitloom.ir.internal.text.print to
      dev.bitloom.analysis,
      dev.bitloom.api,
      dev.bitloom.convert,
      dev.bitloom.fuzz,
      dev.bitloom.passes,
      dev.bitloom.prove,
      dev.bitloom.verify;
}
