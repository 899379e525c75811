package dev.bitloom.passes.internal.combine.algebra;

import dev.bitloom.analysis.internal.value.Logic;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.edit.Conditions;
import dev.bitloom.passes.internal.edit.DebugSalvage;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Inverts a tree of conditions whose users can all swap their outcomes, where that removes a not.
 */
public final class ConditionInversion {
  private static final int MAX_DEPTH = 3;
  private static final int MAX_USERS = 8;

  private final Combiner combiner;

  /** The compares to invert in place, each with the part of the tree that uses it. */
  private final Map<Instruction, Instruction> compares = new LinkedHashMap<>();

  /** What is under the tree's nots, and must keep its meaning. */
  private final List<Value> bare = new ArrayList<>();

  private int notsRemoved;

  private ConditionInversion(Combiner combiner) {
    this.combiner = combiner;
  }

  public static @Nullable Value ofLogic(Combiner combiner, Instruction logic) {
    ConditionInversion inversion = new ConditionInversion(combiner);
    if (!Logic.isAndOrOr(logic)
        || !inversion.usersAdapt(logic, null)
        || !inversion.planOperands(logic, 0)
        || inversion.notsRemoved == 0
        || inversion.bare.stream().anyMatch(inversion.compares::containsKey)) {
      return null;
    }
    inversion.compares.forEach(inversion::invertInPlace);
    Value inverted = inversion.inverse(logic);
    inversion.adaptUsers(logic, inverted, null);
    return inverted;
  }

  /** A compare whose users are nots, selects and branches is inverted. */
  public static @Nullable Value ofSharedCompare(Combiner combiner, Instruction xor) {
    ConditionInversion inversion = new ConditionInversion(combiner);
    if (!(Logic.notOperand(xor) instanceof Instruction compare)
        || !compare.opcode().isCompare()
        || !inversion.usersAdapt(compare, xor)) {
      return null;
    }
    inversion.invertInPlace(compare, xor);
    return compare;
  }

  private boolean usersAdapt(Instruction condition, @Nullable Instruction except) {
    int count = 0;
    for (Use use = condition.firstUse(); use != null; use = use.next()) {
      Instruction user = use.user();
      boolean isNot = Logic.notOperand(user) == condition;
      boolean swaps =
          use.index() == 0
              && (user.opcode() == Opcode.BR
                  || (user.opcode() == Opcode.SELECT && !Logic.isAndOrOr(user)));
      if (++count > MAX_USERS || !(user == except || isNot || swaps)) {
        return false;
      }
      notsRemoved += isNot ? 1 : 0;
    }
    return true;
  }

  private boolean planOperands(Instruction logic, int depth) {
    return logic.operand(0) != Logic.second(logic)
        && plan(logic.operand(0), logic, depth)
        && plan(Logic.second(logic), logic, depth);
  }

  private boolean plan(Value operand, Instruction user, int depth) {
    Value under = Logic.notOperand(operand);
    if (under != null) {
      notsRemoved += operand.hasOneUse() ? 1 : 0;
      return bare.add(under);
    }
    if (!(operand instanceof Instruction condition) || operand.type() != user.type()) {
      return false;
    }
    if (condition.opcode().isCompare()) {
      compares.put(condition, user);
      return usersAdapt(condition, user);
    }
    return depth < MAX_DEPTH
        && condition.hasOneUse()
        && Logic.isAndOrOr(condition)
        && planOperands(condition, depth + 1);
  }

  private void invertInPlace(Instruction compare, Instruction except) {
    compare.setPredicate(compare.predicate().inverse());
    combiner.revisit(compare);
    adaptUsers(compare, compare, except);
  }

  /** Readies the users of a condition for its inverse to take its place. */
  private void adaptUsers(Instruction condition, Value inverse, @Nullable Instruction except) {
    DebugSalvage.abandon(condition);
    for (Instruction user : condition.users()) {
      if (user == except) {
        continue;
      }
      if (user.opcode() == Opcode.XOR) {
        combiner.replace(user, inverse);
      } else {
        Conditions.swapOutcomes(user);
        combiner.revisit(user);
      }
    }
  }

  /** The inverse of a part of the tree, once its compares are inverted. */
  private Value inverse(Value part) {
    Value under = Logic.notOperand(part);
    if (under != null || part.opcode().isCompare()) {
      return under != null ? under : part;
    }
    boolean isOr = Logic.isOr(part);
    Value first = inverse(part.operand(0));
    Value second = inverse(Logic.second(part));
    FoldingBuilder build = combiner.build();
    if (part.opcode() != Opcode.SELECT) {
      return build.binary(isOr ? Opcode.AND : Opcode.OR, first, second);
    }
    Constant decided = Constants.bool(part.type(), !isOr);
    return isOr ? build.select(first, second, decided) : build.select(first, decided, second);
  }
}
