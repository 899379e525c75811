package dev.bitloom.api.internal;

import dev.bitloom.bitcode.BitcodeReader;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Release;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps, in each module of a file of several, what the others need of it. */
public final class SplitUnit {
  private final Set<String> wanted = new HashSet<>();

  /** Notes the names that the modules take from one another. No body is decoded. */
  public SplitUnit(List<byte[]> modules, @Nullable Release release) {
    for (byte[] bitcode : modules) {
      IrModule module = BitcodeReader.open(bitcode, release).module();
      for (GlobalValue global : module.globals()) {
        if (global.isDeclaration() || global.linkage() == Linkage.AVAILABLE_EXTERNALLY) {
          wanted.add(global.name());
        }
      }
      // The jump tables of control-flow integrity name their functions in metadata.
      for (MdNode listed : module.namedMetadata().getOrDefault("cfi.functions", List.of())) {
        if (listed.operandCount() > 0 && listed.operand(0) instanceof MdString name) {
          wanted.add(name.string());
        }
      }
    }
  }

  /** Runs a step during which those definitions cannot be discarded. */
  public IrModule whileKept(IrModule module, UnaryOperator<IrModule> step) {
    Map<String, Linkage> own = new HashMap<>();
    for (GlobalValue global : module.globals()) {
      Linkage linkage = global.linkage();
      if ((linkage == Linkage.LINKONCE || linkage == Linkage.LINKONCE_ODR)
          && wanted.contains(global.name())) {
        own.put(global.name(), linkage);
        global.setLinkage(linkage == Linkage.LINKONCE ? Linkage.WEAK : Linkage.WEAK_ODR);
      }
    }
    IrModule result = step.apply(module);
    own.forEach(
        (name, linkage) -> {
          GlobalValue global = result.global(name);
          if (global != null
              && (global.linkage() == Linkage.WEAK || global.linkage() == Linkage.WEAK_ODR)) {
            global.setLinkage(linkage);
          }
        });
    return result;
  }
}
