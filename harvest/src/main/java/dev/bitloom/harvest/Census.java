package dev.bitloom.harvest;

import static java.util.Objects.requireNonNull;

import dev.bitloom.harvest.Expression.Input;
import dev.bitloom.harvest.Expression.Literal;
import dev.bitloom.harvest.Expression.Node;
import dev.bitloom.ir.*;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.rules.language.Operation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts the small expressions of modules: each instruction with each choice of what feeds it. */
final class Census {
  private static final int MOST_INPUTS = 4;
  private static final Map<Enum<?>, Operation> OPERATIONS = new HashMap<>();

  static {
    Words.OPERATIONS.forEach(operation -> OPERATIONS.put(operation.inIr(), operation));
  }

  private final int mostInstructions;
  private final Map<Node, List<Integer>> sites = new LinkedHashMap<>();
  private int roots;

  Census(int mostInstructions) {
    this.mostInstructions = mostInstructions;
  }

  /** Each expression, with a number for each instruction that is its root. */
  Map<Node, List<Integer>> sites() {
    return sites;
  }

  int roots() {
    return roots;
  }

  void add(IrModule module) {
    module.loadBodies();
    for (IrFunction function : module.functions()) {
      for (Instruction root : function.instructions()) {
        if (operation(root) != null) {
          grow(new ArrayList<>(List.of(root)), feeders(root, List.of(root)), new HashSet<>());
          roots++;
        }
      }
    }
  }

  /**
   * Records each connected set that adds some of the frontier, and nothing passed over, to a cut.
   */
  private void grow(List<Instruction> cut, List<Instruction> frontier, Set<Instruction> passed) {
    if (cut.size() > 1) {
      record(cut);
    }
    if (cut.size() == mostInstructions) {
      return;
    }
    Set<Instruction> seen = new HashSet<>(passed);
    seen.addAll(cut);
    seen.addAll(frontier);
    for (int i = 0; i < frontier.size(); i++) {
      List<Instruction> rest = new ArrayList<>(frontier.subList(i + 1, frontier.size()));
      rest.addAll(feeders(frontier.get(i), seen));
      cut.add(frontier.get(i));
      grow(cut, rest, seen);
      cut.remove(cut.size() - 1);
    }
  }

  private static List<Instruction> feeders(Instruction user, Collection<Instruction> seen) {
    List<Instruction> feeders = new ArrayList<>();
    for (Value operand : user.operands()) {
      if (operand instanceof Instruction feeder
          && operation(feeder) != null
          && !seen.contains(feeder)
          && !feeders.contains(feeder)) {
        feeders.add(feeder);
      }
    }
    return feeders;
  }

  private void record(List<Instruction> cut) {
    List<Value> inputs = new ArrayList<>();
    Node expression = (Node) express(cut.get(0), cut, inputs);
    if (inputs.size() <= MOST_INPUTS) {
      sites.computeIfAbsent(expression, unused -> new ArrayList<>(1)).add(roots);
    }
  }

  private static Expression express(Value value, List<Instruction> cut, List<Value> inputs) {
    int width = value.type().scalarBits();
    ApInt constant = Constants.intValue(value);
    if (constant != null) {
      return new Literal(width, constant.longValue());
    }
    if (!(value instanceof Instruction instruction) || !cut.contains(instruction)) {
      if (!inputs.contains(value)) {
        inputs.add(value);
      }
      return new Input(width, inputs.indexOf(value));
    }
    Operation operation = requireNonNull(operation(instruction));
    List<Expression> operands = new ArrayList<>();
    for (int i = 0; i < operation.arity(); i++) {
      operands.add(express(instruction.operand(i), cut, inputs));
    }
    return new Node(
        width,
        operation,
        operation.isCompare() ? instruction.predicate() : null,
        instruction.flags(),
        !dies(instruction, cut),
        List.copyOf(operands));
  }

  private static boolean dies(Instruction instruction, List<Instruction> cut) {
    return instruction == cut.get(0)
        || instruction.users().stream().allMatch(user -> cut.contains(user) && dies(user, cut));
  }

  /** What an instruction does, if it works on integers, lane by lane, and rules can say it. */
  private static @Nullable Operation operation(Instruction instruction) {
    Operation operation =
        OPERATIONS.get(
            instruction instanceof Call ? Intrinsic.of(instruction) : instruction.opcode());
    if (operation == null || !isWord(instruction.type())) {
      return null;
    }
    for (int i = 0; i < operation.arity(); i++) {
      Value operand = instruction.operand(i);
      // Only unreachable code can use what it has yet to compute.
      boolean ahead =
          operand instanceof Instruction feeder
              && feeder.block() == instruction.block()
              && !feeder.comesBefore(instruction);
      if (ahead || !isWord(operand.type()) || !operand.type().hasShapeOf(instruction.type())) {
        return null;
      }
    }
    return operation;
  }

  private static boolean isWord(Type type) {
    return type.isIntOrIntVector() && type.scalarBits() <= Long.SIZE;
  }
}
