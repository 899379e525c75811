package dev.bitloom.ir.debug;

import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.NodeBuilder;
import dev.bitloom.ir.NodeKind;

/** What a {@link DebugInfoBuilder} says of a compilation as a whole. It is immutable. */
public final class CompileUnit {
  private final SourceLanguage language;
  private final SourceFile file;
  private final String producer;
  private final boolean optimized;
  private final boolean lineTablesOnly;

  private CompileUnit(
      SourceLanguage language,
      SourceFile file,
      String producer,
      boolean optimized,
      boolean lineTablesOnly) {
    this.language = language;
    this.file = file;
    this.producer = producer;
    this.optimized = optimized;
    this.lineTablesOnly = lineTablesOnly;
  }

  /** The compilation of a main file, without optimization and with full debug info. */
  public static CompileUnit of(SourceLanguage language, SourceFile file) {
    return new CompileUnit(language, file, "", false, false);
  }

  /** Names the compiler and its version. */
  public CompileUnit withProducer(String compiler) {
    return new CompileUnit(language, file, compiler, optimized, lineTablesOnly);
  }

  /** Says whether the code will be optimized. */
  public CompileUnit withOptimized(boolean willBe) {
    return new CompileUnit(language, file, producer, willBe, lineTablesOnly);
  }

  /** Asks the back end for only what a backtrace needs, as {@code -gline-tables-only} does. */
  public CompileUnit withLineTablesOnly(boolean only) {
    return new CompileUnit(language, file, producer, optimized, only);
  }

  MdNode newNode(IrContext context) {
    return new NodeBuilder(context, NodeKind.COMPILE_UNIT)
        .setConstant("language", language.dwarfName)
        .set("file", file.node(context))
        .setString("producer", producer)
        .set("isOptimized", optimized)
        .setConstant("emissionKind", lineTablesOnly ? "LineTablesOnly" : "FullDebug")
        .set("splitDebugInlining", false)
        .distinct();
  }
}
