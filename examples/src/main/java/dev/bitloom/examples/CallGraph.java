package dev.bitloom.examples;

import dev.bitloom.api.Bitloom;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Lists what each function of a module calls: {@code CallGraph app.bc}. */
public final class CallGraph {
  private CallGraph() {}

  public static void main(String[] arguments) throws IOException {
    edges(Bitloom.read(Path.of(arguments[0]))).forEach(System.out::println);
  }

  /** A line for each caller and callee, in the module's order. */
  static List<String> edges(IrModule module) {
    List<String> edges = new ArrayList<>();
    for (IrFunction caller : module.functions()) {
      Set<String> callees = new LinkedHashSet<>();
      for (Instruction instruction : caller.instructions()) {
        if (instruction instanceof Call call) {
          IrFunction callee = call.calledFunction();
          callees.add(callee == null ? "(indirect)" : label(callee));
        }
      }
      callees.forEach(callee -> edges.add(label(caller) + " -> " + callee));
    }
    return edges;
  }

  /** A name may hold any byte, so it is quoted and escaped where the text form would. */
  private static String label(IrFunction function) {
    return "@" + ByteStrings.identifier(function.name());
  }
}
