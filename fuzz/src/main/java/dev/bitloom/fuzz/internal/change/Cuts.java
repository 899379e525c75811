package dev.bitloom.fuzz.internal.change;

import dev.bitloom.ir.IrModule;
import java.util.List;
import java.util.function.Function;

/**
 * The ways to make a module smaller, from the coarsest to the finest. Each lists its edits for a
 * module, always in the same order, so that any run of them can be tried on a copy.
 */
public enum Cuts {
  BODIES(ModuleCuts::bodies),
  METADATA(ModuleCuts::metadata),
  UNUSED_GLOBALS(ModuleCuts::globals),
  EDGES(module -> CodeCuts.each(module, CodeCuts::edges)),
  INSTRUCTIONS(module -> CodeCuts.each(module, CodeCuts::removal)),
  BLOCKS(module -> CodeCuts.each(module, CodeCuts::merging)),
  BYPASSES(module -> CodeCuts.each(module, CodeCuts::bypasses)),
  OPERANDS(module -> CodeCuts.each(module, CodeCuts::operands)),
  RESULTS(module -> CodeCuts.each(module, SignatureCuts::results)),
  NEW_PARAMETERS(module -> CodeCuts.each(module, SignatureCuts::newParameters)),
  SIGNATURES(SignatureCuts::signatures),
  TYPES(TypeCuts::types),
  PROPERTIES(ModuleCuts::properties),
  DETAILS(module -> CodeCuts.each(module, CodeCuts::details)),
  NODE_OPERANDS(ModuleCuts::nodeOperands);

  @SuppressWarnings("ImmutableEnumChecker") // Each is a method without state.
  private final Function<IrModule, List<Runnable>> lister;

  Cuts(Function<IrModule, List<Runnable>> lister) {
    this.lister = lister;
  }

  /** The edits. They may leave the module invalid. */
  public List<Runnable> edits(IrModule module) {
    return lister.apply(module);
  }
}
