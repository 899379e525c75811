package dev.bitloom.passes.internal.sroa;

import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.debug.DebugExpressions;
import dev.bitloom.ir.internal.debug.Dwarf;
import dev.bitloom.ir.internal.debug.Fragments;
import dev.bitloom.passes.internal.edit.Merging;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps track of the source variables that are declared to live in an alloca. */
final class DebugVariables {
  /**
   * A declaration that is understood: its variable, or a fragment of it, lies {@code start} bits
   * into the alloca. With {@code steps}, which come after a dereference, a pointer to it lies
   * there.
   */
  private record Home(
      DebugRecord record,
      MdNode variable,
      MdNode expression,
      long start,
      long @Nullable [] steps) {}

  private DebugVariables() {}

  private static List<Home> homesIn(MemoryAccess alloca) {
    List<DebugRecord> users = alloca.debugUsers();
    if (users.isEmpty()) {
      return List.of();
    }
    List<Home> homes = new ArrayList<>();
    for (DebugRecord record : users) {
      if (record.kind() == DebugRecord.Kind.DECLARE
          && record.operand(DebugRecord.LOCATION) instanceof ValueMetadata
          && record.operand(DebugRecord.VARIABLE) instanceof MdNode variable
          && record.operand(DebugRecord.EXPRESSION) instanceof MdNode expression) {
        int end = Fragments.position(expression);
        int at = end >= 2 && expression.number(0) == Dwarf.OP_PLUS_UCONST ? 2 : 0;
        long start = at == 0 ? 0 : expression.number(1) * Byte.SIZE;
        if (at == end) {
          homes.add(new Home(record, variable, expression, start, null));
        } else if (expression.number(at) == Dwarf.OP_DEREF
            && DebugExpressions.find(expression, Dwarf.OP_STACK_VALUE) < 0) {
          homes.add(
              new Home(
                  record,
                  variable,
                  expression,
                  start,
                  Arrays.copyOfRange(expression.numbers(), at + 1, end)));
        }
      }
    }
    return homes;
  }

  /** For an alloca that is being promoted: says what its variables are after each write and phi. */
  static void describeValues(
      MemoryAccess alloca, List<Instruction> accesses, List<Phi> phis, DataLayout layout) {
    for (Home home : homesIn(alloca)) {
      MdNode expression = valueExpression(home, alloca.accessType(), layout);
      if (expression == null) {
        continue;
      }
      // Line 0, since the declaration's line is not where the value is given.
      MdNode location = Objects.requireNonNull(Merging.location(home.record.debugLocation(), null));
      for (Instruction access : accesses) {
        if (access.opcode() == Opcode.STORE) {
          access.addDebugRecord(valueRecord(home, access.operand(0), expression, location));
        }
      }
      for (Phi phi : phis) {
        Instruction place = phi.block().firstInsertionPoint();
        if (place != null) {
          place.prependDebugRecord(valueRecord(home, phi, expression, location));
        }
      }
      home.record.erase();
    }
  }

  private static DebugRecord valueRecord(
      Home home, Value value, MdNode expression, MdNode location) {
    return new DebugRecord(
        DebugRecord.Kind.VALUE, location, ValueMetadata.of(value), home.variable, expression);
  }

  /** The expression that gives the variable from the alloca's content, or null if none does. */
  private static @Nullable MdNode valueExpression(Home home, Type content, DataLayout layout) {
    if (home.start != 0) {
      return null;
    }
    MdNode expression = home.expression;
    if (home.steps != null) {
      // The dereference moves from the front of the operations to their end.
      long[] numbers = expression.numbers();
      int end = Fragments.position(expression);
      int first = end - home.steps.length - 1;
      System.arraycopy(home.steps, 0, numbers, first, home.steps.length);
      numbers[end - 1] = Dwarf.OP_DEREF;
      return MdNode.expression(expression.context(), numbers);
    }
    long wanted = Fragments.size(expression, home.variable);
    long held = layout.allocSize(content) * Byte.SIZE;
    if (wanted == 0
        || held == wanted
        || content.isScalable()
        || (held > wanted && !layout.isBigEndian())) {
      return expression;
    }
    return held > wanted || held == 0
        ? null
        : expression(home, 0, Fragments.offset(expression), held);
  }

  /** For an alloca that is being split: declares each variable's pieces in the new allocas. */
  static void describeParts(MemoryAccess alloca, long size, List<Part> parts) {
    for (Home home : homesIn(alloca)) {
      long length = home.steps != null ? 1 : Fragments.size(home.expression, home.variable);
      long end = length == 0 ? size * Byte.SIZE : home.start + length;
      DebugRecord last = home.record;
      for (Part part : parts) {
        long from = Math.max(home.start, part.begin() * Byte.SIZE);
        long to = Math.min(end, part.end() * Byte.SIZE);
        long inner = from / Byte.SIZE - part.begin();
        if (from >= to || (home.steps != null && home.start != 0)) {
          continue;
        }
        DebugRecord piece = home.record.copy();
        piece.setOperand(DebugRecord.LOCATION, ValueMetadata.of(part.alloca()));
        if (home.steps == null) {
          boolean whole = length == 0 && from == home.start && to == end;
          piece.setOperand(
              DebugRecord.EXPRESSION,
              expression(
                  home,
                  inner,
                  Fragments.offset(home.expression) + from - home.start,
                  whole ? 0 : to - from));
        }
        piece.insertAfter(last);
        last = piece;
      }
      if (last != home.record) {
        home.record.erase();
      }
    }
  }

  /** Steps over some bytes to some bits of the variable; a size of 0 stands for all of it. */
  private static MdNode expression(Home home, long bytes, long offset, long size) {
    long[] all = {Dwarf.OP_PLUS_UCONST, bytes, Dwarf.OP_LLVM_FRAGMENT, offset, size};
    boolean whole = size == 0 || size == Fragments.sizeOf(home.variable);
    return MdNode.expression(
        home.expression.context(),
        Arrays.copyOfRange(all, bytes == 0 ? 2 : 0, whole ? 2 : all.length));
  }
}
