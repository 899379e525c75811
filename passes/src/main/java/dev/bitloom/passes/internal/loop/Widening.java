package dev.bitloom.passes.internal.loop;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.value.TargetLibrary;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Replaces a narrow counter that is extended in each iteration with one that is wide from the
 * start.
 */
final class Widening {
  private static final int MOST_DEPTH = 4;

  private final Phi narrow;
  private final Instruction next;
  private final Loop loop;
  private final FunctionContext context;
  private final Type type;
  private final boolean signed;
  private final FoldingBuilder build;
  private final Instruction entry;
  private final Map<Value, Value> wide = new LinkedHashMap<>();

  private Widening(
      Phi narrow, Instruction next, Loop loop, FunctionContext context, Type type, boolean signed) {
    this.narrow = narrow;
    this.next = next;
    this.loop = loop;
    this.context = context;
    this.type = type;
    this.signed = signed;
    this.build = new FoldingBuilder(context);
    this.entry = requireNonNull(loop.preheader()).terminator();
  }

  static boolean widen(Phi phi, Loop loop, FunctionContext context) {
    int width = context.layout().largestNativeWidth();
    if (!phi.type().isInteger()
        || phi.type().scalarBits() >= width
        || new TargetLibrary(context.function().module()).isGpu()
        || !(phi.incomingValue(requireNonNull(loop.latch())) instanceof Instruction next)
        || (next.opcode() != Opcode.ADD && next.opcode() != Opcode.SUB)
        || next.operand(0) != phi
        || !loop.isInvariant(next.operand(1))) {
      return false;
    }
    for (boolean signed : List.of(true, false)) {
      Widening widening =
          new Widening(phi, next, loop, context, phi.context().intType(width), signed);
      List<Instruction> extensions = new ArrayList<>();
      widening.findExtensions(phi, MOST_DEPTH, extensions);
      if (widening.isExact(next) && !extensions.isEmpty()) {
        widening.rewrite(extensions);
        return true;
      }
    }
    return false;
  }

  /** Whether extending an operation's operands gives its extended result. */
  private boolean isExact(Instruction operation) {
    return switch (operation.opcode()) {
      case ADD, SUB, MUL -> operation.hasFlags(signed ? Flags.NSW : Flags.NUW);
      case SHL ->
          operation.hasFlags(signed ? Flags.NSW : Flags.NUW)
              && operation.operand(1) instanceof IntConstant;
      case OR -> operation.hasFlags(Flags.DISJOINT);
      default -> false;
    };
  }

  private void findExtensions(Instruction value, int depth, List<Instruction> found) {
    for (Instruction user : value.users()) {
      if (!loop.contains(user.block())) {
        continue;
      }
      if (user.opcode() == Opcode.SEXT || user.opcode() == Opcode.ZEXT) {
        boolean agrees =
            (user.opcode() == Opcode.SEXT) == signed
                || user.hasFlags(Flags.NNEG)
                || context.facts().isNonNegative(value, user);
        if (agrees && user.type() == type && !found.contains(user)) {
          found.add(user);
        }
      } else if (depth > 0
          && isExact(user)
          && loop.isInvariant(user.operand(user.operand(0) == value ? 1 : 0))) {
        findExtensions(user, depth - 1, found);
      }
    }
  }

  private void rewrite(List<Instruction> extensions) {
    Phi phi = loop.header().prepend(Instructions.phi(type));
    phi.setName(narrow.name());
    wide.put(narrow, phi);
    phi.addIncoming(widened(narrow.incomingValue(entry.block())), entry.block());
    phi.addIncoming(widened(next), requireNonNull(loop.latch()));
    for (Instruction extension : extensions) {
      extension.replaceAllUsesWith(widened(extension.operand(0)));
      extension.erase();
    }
    List<Instruction> originals =
        wide.keySet().stream()
            .filter(value -> !loop.isInvariant(value))
            .map(Instruction.class::cast)
            .toList();
    for (Instruction original : originals) {
      original.users().forEach(this::widenCompare);
    }
    for (Instruction original : Lists.reverse(originals)) {
      Instruction place =
          original == narrow ? requireNonNull(loop.header().firstInsertionPoint()) : original;
      Value truncated =
          build
              .before(place)
              .cast(
                  Opcode.TRUNC, widened(original), original.type(), signed ? Flags.NSW : Flags.NUW);
      original.replaceAllUsesWith(truncated);
      original.erase();
    }
  }

  private Value widened(Value value) {
    Value result = wide.get(value);
    if (result == null) {
      if (loop.isInvariant(value)) {
        result = build.before(entry).cast(signed ? Opcode.SEXT : Opcode.ZEXT, value, type);
      } else {
        Instruction operation = (Instruction) value;
        Value left = widened(operation.operand(0));
        Value right = widened(operation.operand(1));

        int flags =
            operation.opcode() == Opcode.OR
                ? Flags.DISJOINT
                : signed ? Flags.NSW | (wrapsInNeitherSense(operation) ? Flags.NUW : 0) : Flags.NUW;
        result = build.before(operation).binary(operation.opcode(), left, right, flags);
      }
      wide.put(value, result);
    }
    return result;
  }

  /**
   * A sum that wraps in neither sense has at most one negative operand, and then is negative; so
   * the wide one does not wrap either.
   */
  private static boolean wrapsInNeitherSense(Instruction operation) {
    return operation.opcode() == Opcode.ADD && operation.hasFlags(Flags.NUW);
  }

  private void widenCompare(Instruction compare) {
    if (compare.opcode() != Opcode.ICMP
        || !compare.isAttached()
        || !loop.contains(compare.block())) {
      return;
    }
    Value[] operands = compare.operands();
    for (int i = 0; i < operands.length; i++) {
      // Another value would have to be extended in each iteration; for a loaded one that is free.
      if (!wide.containsKey(operands[i])
          && !loop.isInvariant(operands[i])
          && operands[i].opcode() != Opcode.LOAD) {
        return;
      }
    }
    // Sign extension keeps both orders, and zero extension only its own.
    if (!signed && compare.predicate().isSigned()) {
      return;
    }
    for (int i = 0; i < operands.length; i++) {
      operands[i] =
          wide.containsKey(operands[i]) || loop.isInvariant(operands[i])
              ? widened(operands[i])
              : build.before(compare).cast(signed ? Opcode.SEXT : Opcode.ZEXT, operands[i], type);
    }
    compare.replaceAllUsesWith(
        build.before(compare).compare(compare.predicate(), operands[0], operands[1]));
    compare.erase();
  }
}
