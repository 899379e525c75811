package dev.bitloom.ir;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells apart the local values of one function that share a name. */
final class UniqueNames {
  private final Set<String> taken = new HashSet<>();
  private final List<LocalValue> clashing = new ArrayList<>();

  private UniqueNames() {}

  static void assign(IrFunction function) {
    UniqueNames names = new UniqueNames();
    for (int i = 0; i < function.argumentCount(); i++) {
      names.claim(function.argument(i));
    }
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next) {
      names.claim(block);
      for (Instruction instruction = block.first();
          instruction != null;
          instruction = instruction.next) {
        names.claim(instruction);
      }
    }
    names.renameClashing();
  }

  private void claim(LocalValue value) {
    if (!value.name().isEmpty() && !taken.add(value.name())) {
      clashing.add(value);
    }
  }

  private void renameClashing() {
    int suffix = 0;
    for (LocalValue value : clashing) {
      String name;
      do {
        name = value.name() + ++suffix;
      } while (!taken.add(name));
      value.setName(name);
    }
  }
}
