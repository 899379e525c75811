package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.IrModule;
import java.util.HashMap;
import java.util.Map;

/**
 * What all the runs on one side of a comparison share, for one value of {@code vscale}.
 *
 * @param plainConstants the values of those constants that are the same in every run
 */
record Setting(
    Shapes shapes, GlobalPlaces places, ModuleFacts facts, Map<Constant, Lane[]> plainConstants) {
  Setting(IrModule module, int vscale, GlobalPlaces places, ModuleFacts facts) {
    this(new Shapes(module.dataLayout(), vscale), places, facts, new HashMap<>());
  }
}
