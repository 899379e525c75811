package dev.bitloom.passes.internal.scalar;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Regroups trees of one associative operation so that what is known earliest is combined first.
 * Then invariant parts can leave loops, equal parts of two trees are the same instruction, and
 * constants meet.
 */
public final class Reassociate implements FunctionPass {
  private static final int MOST_LEAVES = 16;

  /** An operand of a tree, with how often it counts. In a sum that may be negative. */
  private record Leaf(Value value, long weight) {}

  @Override
  public Change run(FunctionContext context) {
    Map<Value, Long> ranks = new HashMap<>();
    context.function().arguments().forEach(argument -> ranks.put(argument, 1L + argument.index()));
    long base = 0;
    boolean changed = false;
    for (BasicBlock block : context.dominators().graph().reversePostOrder()) {
      base += 1L << Integer.SIZE;
      long pinned = base;
      for (Instruction instruction : block) {
        ranks.put(
            instruction,
            Effects.isSpeculatable(instruction)
                ? rankOfOperands(instruction, ranks) + 1
                : (pinned += MOST_LEAVES));
        changed |= isRoot(instruction) && regroup(instruction, ranks, context);
      }
    }
    return Change.instructionsIf(changed);
  }

  private static long rankOfOperands(Instruction instruction, Map<Value, Long> ranks) {
    long rank = 0;
    for (int i = 0; i < instruction.operandCount(); i++) {
      rank = Math.max(rank, ranks.getOrDefault(instruction.operand(i), 0L));
    }
    return rank;
  }

  /** The operation of the tree that an instruction can be part of; else null. */
  private static @Nullable Opcode treeOf(Value value) {
    if (!(value instanceof Instruction) || value.type().isBoolOrBoolVector()) {
      return null;
    }
    return switch (value.opcode()) {
      case ADD, SUB -> Opcode.ADD;
      case MUL, AND, XOR -> value.opcode();
      case OR -> value.hasFlags(Flags.DISJOINT) ? null : Opcode.OR;
      case FADD, FMUL -> value.hasFlags(Flags.REASSOC | Flags.NSZ) ? value.opcode() : null;
      default -> null;
    };
  }

  private static boolean isInner(Value value, Instruction user) {
    return treeOf(value) == treeOf(user)
        && value.hasOneUse()
        && ((Instruction) value).block() == user.block();
  }

  private static boolean isRoot(Instruction instruction) {
    return treeOf(instruction) != null
        && instruction.hasUses()
        && !isInner(instruction, requireNonNull(instruction.firstUse()).user());
  }

  private static boolean regroup(
      Instruction root, Map<Value, Long> ranks, FunctionContext context) {
    Opcode opcode = requireNonNull(treeOf(root));
    List<Leaf> leaves = new ArrayList<>();
    List<Instruction> nodes = new ArrayList<>();
    flatten(root, 1, leaves, nodes);
    if (leaves.size() < 3
        || leaves.stream().anyMatch(leaf -> leaf.value instanceof UndefConstant)) {
      return false;
    }
    List<Leaf> merged = merge(opcode, leaves);
    merged.sort(
        Comparator.comparingLong(
            leaf ->
                leaf.value instanceof Constant
                    ? Long.MAX_VALUE
                    : ranks.getOrDefault(leaf.value, 0L)));
    boolean shrinks =
        merged.size() < leaves.size()
            || leaves.stream().filter(leaf -> leaf.value instanceof Constant).count() > 1;
    if (!shrinks && !freesInvariants(merged, nodes, context.loops().of(root.block()))) {
      return false;
    }
    int flags =
        nodes.stream().mapToInt(Instruction::flags).reduce(-1, (a, b) -> a & b)
            & (root.type().isFloatOrFloatVector()
                ? Flags.FAST & ~(Flags.NNAN | Flags.NINF)
                : Flags.NONE);
    Value result =
        rebuild(opcode, merged, flags, root.type(), new FoldingBuilder(context).before(root));
    ranks.putIfAbsent(result, ranks.get(root));
    root.replaceAllUsesWith(result);
    DeadCode.eraseIfUnused(root);
    return true;
  }

  private static void flatten(
      Instruction node, long sign, List<Leaf> leaves, List<Instruction> nodes) {
    nodes.add(node);
    for (int i = 0; i < 2; i++) {
      long weight = i == 1 && node.opcode() == Opcode.SUB ? -sign : sign;
      if (nodes.size() < MOST_LEAVES && isInner(node.operand(i), node)) {
        flatten((Instruction) node.operand(i), weight, leaves, nodes);
      } else {
        leaves.add(new Leaf(node.operand(i), weight));
      }
    }
  }

  /** Counts equal leaves as one, where the operation has a way to say that. */
  private static List<Leaf> merge(Opcode opcode, List<Leaf> leaves) {
    if (opcode != Opcode.ADD && !opcode.isBitwise()) {
      return new ArrayList<>(leaves);
    }
    Map<Value, Long> weights = new LinkedHashMap<>();
    leaves.forEach(leaf -> weights.merge(leaf.value, leaf.weight, Long::sum));
    List<Leaf> merged = new ArrayList<>();
    weights.forEach(
        (value, weight) ->
            merged.add(
                new Leaf(
                    value, opcode == Opcode.ADD ? weight : opcode == Opcode.XOR ? weight & 1 : 1)));
    merged.removeIf(leaf -> leaf.weight == 0);
    return merged;
  }

  /**
   * Whether fewer of the tree's operations would have to stay in its loop. Nothing else is worth
   * its flags.
   */
  private static boolean freesInvariants(
      List<Leaf> leaves, List<Instruction> nodes, @Nullable Loop loop) {
    if (loop == null) {
      return false;
    }
    Set<Value> invariant = new HashSet<>();
    for (Instruction node : Lists.reverse(nodes)) {
      if (Arrays.stream(node.operands())
          .allMatch(operand -> loop.isInvariant(operand) || invariant.contains(operand))) {
        invariant.add(node);
      }
    }
    return leaves.stream()
                .filter(leaf -> loop.isInvariant(leaf.value) && !(leaf.value instanceof Constant))
                .count()
            - 1
        > invariant.size();
  }

  private static Value rebuild(
      Opcode opcode, List<Leaf> leaves, int flags, Type type, FoldingBuilder build) {
    Value variables = null;
    Value constants = null;
    for (Leaf leaf : leaves) {
      Value term =
          Math.abs(leaf.weight) == 1
              ? leaf.value
              : build.binary(Opcode.MUL, leaf.value, Math.abs(leaf.weight));
      Value sofar = leaf.value instanceof Constant ? constants : variables;
      sofar =
          leaf.weight < 0
              ? build.binary(Opcode.SUB, sofar == null ? type.zero() : sofar, term)
              : sofar == null ? term : build.binary(opcode, sofar, term, flags);
      constants = leaf.value instanceof Constant ? sofar : constants;
      variables = leaf.value instanceof Constant ? variables : sofar;
    }
    return variables == null
        ? Objects.requireNonNullElse(constants, type.zero())
        : constants == null ? variables : build.binary(opcode, variables, constants, flags);
  }
}
