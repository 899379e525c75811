package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import java.util.ArrayList;
import java.util.List;

/** A module that reaches for every construct of its release, for testing readers and writers. */
public final class CoveringModule {
  private static final List<String> LAYOUTS =
      List.of("e-p:64:64-i64:64-n8:16:32:64", "E-m:e-p:32:32-p1:64:64-n32-S64", "e-p3:32:32-A5");
  private static final int STATEMENTS_IN_A_FUNCTION = 40;

  private CoveringModule() {}

  /** Fills an empty module with about {@code size} instructions, and globals in proportion. */
  public static void fill(IrModule module, Dice dice, int size) {
    Parts parts = Parts.of(module, dice);
    header(parts);
    Globals globals = new Globals(parts);
    Expressions expressions = new Expressions(module, dice, parts.types(), parts.names());
    List<IrFunction> definitions = new ArrayList<>();
    for (int i = 0; i < 1 + size / 12; i++) {
      boolean defined = i <= size / STATEMENTS_IN_A_FUNCTION || dice.oneIn(4);
      IrFunction function = globals.function(defined);
      if (defined) {
        definitions.add(function);
      }
      parts.constants().offer(expressions.symbol(function));
      parts.constants().offer(expressions.any());
      parts
          .constants()
          .offer(
              dice.oneIn(6)
                  ? globals.variable(parts.types().opaque(), false)
                  : globals.variable(parts.types().sized(), !dice.oneIn(4)));
      parts.attributes().declareDemanding(module, parts.types());
    }
    for (IrFunction function : definitions) {
      new CoveringBody(parts, function).build(size / definitions.size());
    }
    parts.callees().forEach(globals::finish);
    finishGlobals(parts, globals, expressions);
    new Annotations(parts).annotate();
    if (dice.flip()) {
      new DebugInfo(parts).describe(1 + size / 6);
    }
  }

  private static void header(Parts parts) {
    IrModule module = parts.module();
    module.setSourceFileName(parts.names().text());
    if (parts.dice().flip()) {
      module.setDataLayout(DataLayout.parse(parts.dice().pick(LAYOUTS)));
    }
    if (module.dataLayout().isBigEndian()) {
      module.setTargetTriple("armebv7-unknown-none-eabi");
    }
    if (parts.dice().oneIn(5) && module.dataLayout().equals(DataLayout.DEFAULT)) {
      module.setInlineAsm("# " + parts.names().text().replace("\n", "\n# "));
    }
  }

  /** Comes after the bodies, so that initializers can hold the addresses of blocks. */
  private static void finishGlobals(Parts parts, Globals globals, Expressions expressions) {
    Dice dice = parts.dice();
    for (GlobalVariable variable : parts.module().variables()) {
      if (!variable.isDeclaration() && variable.linkage() != Linkage.COMMON) {
        variable.setInitializer(parts.constants().of(variable.valueType()));
      }
    }
    for (Constant value :
        List.of(
            parts.constants().offered(),
            expressions.any(),
            Constants.string(parts.context(), parts.names().text() + dice.pick("", "\0")))) {
      GlobalVariable variable =
          value.type().isScalable() ? null : globals.variable(value.type(), true);
      if (variable != null && variable.linkage() != Linkage.COMMON) {
        variable.setInitializer(value);
      }
    }
    globals.alias(dice.pick(parts.module().globals()));
    if (dice.oneIn(4)) {
      globals.ifunc();
    }
  }
}
