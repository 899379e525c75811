package dev.bitloom.passes.internal.sroa;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.Arrays;

/** Splits a load or store of a struct or array into one for each scalar in it. */
final class AggregateAccesses {
  private static final int MOST_MEMBERS = 512;

  private final FoldingBuilder build;
  private final DataLayout layout;
  private final MemoryAccess access;
  private Value aggregate;

  private AggregateAccesses(FoldingBuilder build, DataLayout layout, MemoryAccess access) {
    this.build = build.before(access);
    this.layout = layout;
    this.access = access;
    this.aggregate = access.opcode() == Opcode.STORE ? access.operand(0) : access.type().undef();
  }

  static boolean canSplit(Type type) {
    return type.isAggregate() && membersLeft(type, MOST_MEMBERS) >= 0;
  }

  private static int membersLeft(Type type, int budget) {
    int left = budget - 1;
    for (long i = 0; type.isAggregate() && i < type.elementCount() && left >= 0; i++) {
      left = membersLeft(type.elementType(i), left);
    }
    return left;
  }

  static void split(FoldingBuilder build, DataLayout layout, MemoryAccess access) {
    AggregateAccesses splitter = new AggregateAccesses(build, layout, access);
    splitter.visit(access.accessType(), 0, new int[0]);
    if (access.opcode() == Opcode.LOAD) {
      access.replaceAllUsesWith(splitter.aggregate);
    }
    access.erase();
  }

  private void visit(Type type, long offset, int[] path) {
    if (type.isAggregate()) {
      int[] inner = Arrays.copyOf(path, path.length + 1);
      for (int i = 0; i < type.elementCount(); i++) {
        inner[path.length] = i;
        visit(type.elementType(i), offset + layout.elementOffset(type, i), inner);
      }
      return;
    }
    Value address = Offsets.address(build, layout, access.pointer(), offset, type);
    Align alignment = access.alignment().atOffset(offset);
    if (access.opcode() == Opcode.STORE) {
      build.store(build.extractValue(aggregate, path), address, alignment);
    } else {
      aggregate = build.insertValue(aggregate, build.load(type, address, alignment), path);
    }
  }
}
