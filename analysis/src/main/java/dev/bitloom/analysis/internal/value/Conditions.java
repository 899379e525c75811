package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds what branches, switches and assumptions establish about a value at some instruction. It
 * follows the value's uses, so it has no table that a rewrite could make stale.
 */
final class Conditions {
  /** How many uses one question may look at. */
  private static final int MAX_USES = 48;

  private static final int MAX_NESTING = 4;

  /** How many operations may lie between the value and a compare. */
  private static final int MAX_DERIVATIONS = 2;

  /** How far ahead of the context an instruction that must run is looked for. */
  private static final int MAX_LOOKAHEAD = 16;

  private static final int MAX_CASES = 32;
  private static final Relation[] NONE = {};

  private final boolean mayAssume;
  private final boolean isUnconditional;
  private final Supplier<DominatorTree> dominators;
  private final FactCache cache;
  private final List<Relation> found = new ArrayList<>();
  private int usesLeft;
  private final BitSet searchedBlocks = new BitSet();
  private final BitSet assumingBlocks = new BitSet();

  Conditions(IrFunction function, Supplier<DominatorTree> dominators, FactCache cache) {
    this.mayAssume = function.module().function(Intrinsic.ASSUME.baseName()) != null;
    this.isUnconditional = !mayAssume && function.firstBlock() == function.lastBlock();
    this.cache = cache;
    this.dominators = dominators;
  }

  /** The relations that hold at the context and mention the value or something made from it. */
  Relation[] about(Value value, @Nullable Instruction context) {
    if (context == null
        || isUnconditional
        || !(value instanceof LocalValue local)
        || value.type().isVector()) {
      return NONE;
    }
    if (cache.get(FactCache.RELATIONS, value, context, 0) instanceof Relation[] relations) {
      return relations;
    }
    int mark = cache.mark();
    usesLeft = MAX_USES;
    collect(local, context, 0);
    Relation[] relations = found.isEmpty() ? NONE : found.toArray(NONE);
    found.clear();
    return cache.put(FactCache.RELATIONS, value, context, 0, mark, relations);
  }

  /** A block is searched once: to miss one that is added later loses a fact, and invents none. */
  boolean hasAssumption(BasicBlock block) {
    if (mayAssume && !searchedBlocks.get(block.id())) {
      searchedBlocks.set(block.id());
      for (Instruction each = block.first(); each != null; each = each.next()) {
        if (Intrinsic.of(each) == Intrinsic.ASSUME) {
          assumingBlocks.set(block.id());
        }
      }
    }
    return mayAssume && assumingBlocks.get(block.id());
  }

  private void collect(LocalValue value, Instruction context, int derivations) {
    if (value.type().isInteger(1)) {
      Boolean truth = truthAt(value, context, 0);
      if (truth != null) {
        found.add(new Relation(Predicate.EQ, value, Constants.bool(value.type(), truth)));
      }
    }
    for (Use use = value.firstUse(); use != null && --usesLeft >= 0; use = use.next()) {
      Instruction user = use.user();
      if (user.opcode().isCompare()) {
        Boolean truth = user.type().isVector() ? null : truthAt(user, context, 0);
        if (truth != null) {
          found.add(Relation.of(user, truth));
        }
      } else if (user.opcode() == Opcode.SWITCH) {
        collectCase(user, context);
      } else if (derivations < MAX_DERIVATIONS && revealsOperand(user)) {
        collect(user, context, derivations + 1);
      }
    }
  }

  private static boolean revealsOperand(Instruction user) {
    return switch (user.opcode()) {
      case AND, OR -> !user.type().isInteger(1);
      case ADD, XOR, SHL, LSHR, ASHR -> user.operand(1) instanceof IntConstant;
      case TRUNC, ZEXT, SEXT, PTRTOINT -> true;
      case CALL -> {
        Intrinsic intrinsic = Intrinsic.of(user);
        yield intrinsic == Intrinsic.CTPOP
            || intrinsic == Intrinsic.FABS
            || intrinsic == Intrinsic.IS_FPCLASS;
      }
      default -> false;
    };
  }

  private void collectCase(Instruction choice, Instruction context) {
    for (int i = 0; choice.caseCount() <= MAX_CASES && i < choice.caseCount(); i++) {
      if (isTaken(choice.block(), choice.caseTarget(i), context)) {
        found.add(new Relation(Predicate.EQ, choice.operand(0), choice.caseValue(i)));
      }
    }
  }

  private @Nullable Boolean truthAt(LocalValue condition, Instruction context, int nesting) {
    for (Use use = condition.firstUse(); use != null && --usesLeft >= 0; use = use.next()) {
      Boolean truth = truthBy(use, context, nesting);
      if (truth != null) {
        return truth;
      }
    }
    return null;
  }

  private @Nullable Boolean truthBy(Use use, Instruction context, int nesting) {
    Instruction user = use.user();
    if (user.opcode() == Opcode.BR) {
      if (isTaken(user.block(), user.successor(0), context)) {
        return true;
      }
      return isTaken(user.block(), user.successor(1), context) ? false : null;
    }
    if (Intrinsic.of(user) == Intrinsic.ASSUME) {
      return use.index() == 0 && isAssumed(user, context) ? true : null;
    }
    boolean and = Logic.isAnd(user);
    boolean not = Logic.notOperand(user) != null;
    if (nesting == MAX_NESTING || user.type().isVector() || !(and || not || Logic.isOr(user))) {
      return null;
    }
    Boolean whole = truthAt(user, context, nesting + 1);
    if (whole == null) {
      return null;
    }
    return not ? Boolean.valueOf(!whole) : whole == and ? whole : null;
  }

  private boolean isTaken(BasicBlock from, BasicBlock to, Instruction context) {
    cache.relyOn(context);
    return from != context.block() && dominators.get().edgeDominates(from, to, context.block());
  }

  /** An assumption that comes later counts too, but must not be used to erase its own condition. */
  boolean isAssumed(Instruction assumption, Instruction context) {
    cache.relyOn(context);
    return precedes(assumption, context)
        || (assumption != context
            && follows(assumption, context)
            && !isComputedFrom(assumption, context, 0));
  }

  /** Whether the instruction has run whenever the context is reached. */
  boolean precedes(Instruction instruction, Instruction context) {
    return instruction.block() == context.block()
        ? instruction.comesBefore(context)
        : dominators.get().dominates(instruction.block(), context.block());
  }

  /** Whether the instruction is the context, or is sure to run soon after it. */
  static boolean follows(Instruction instruction, Instruction context) {
    Instruction current = instruction.block() == context.block() ? context : null;
    for (int i = 0; i < MAX_LOOKAHEAD && current != null && current != instruction; i++) {
      current = Effects.alwaysContinues(current) ? current.next() : null;
    }
    return current == instruction;
  }

  private static boolean isComputedFrom(Instruction result, Instruction source, int depth) {
    if (result == source || depth > MAX_NESTING) {
      return true;
    }
    for (int i = 0; i < result.operandCount(); i++) {
      if (result.operand(i) instanceof Instruction operand
          && operand.block() == source.block()
          && !operand.comesBefore(source)
          && isComputedFrom(operand, source, depth + 1)) {
        return true;
      }
    }
    return false;
  }

  /** The condition under which a phi takes the operand at this position, or null. */
  static @Nullable Relation onEdge(Phi phi, int index) {
    Instruction branch = phi.incomingBlock(index).last();
    if (branch == null
        || !branch.isConditionalBranch()
        || branch.successor(0) == branch.successor(1)) {
      return null;
    }
    return Relation.of(branch.operand(0), branch.successor(0) == phi.block());
  }

  /** The relations that follow from a condition's truth, through and, or and not. */
  static List<Relation> from(Value condition, boolean truth) {
    List<Relation> relations = new ArrayList<>(2);
    split(condition, truth, relations, 0);
    return relations;
  }

  private static void split(Value condition, boolean truth, List<Relation> relations, int nesting) {
    Value negated = Logic.notOperand(condition);
    if (nesting < MAX_NESTING && negated != null) {
      split(negated, !truth, relations, nesting + 1);
    } else if (nesting < MAX_NESTING && (truth ? Logic.isAnd(condition) : Logic.isOr(condition))) {
      split(condition.operand(0), truth, relations, nesting + 1);
      split(Logic.second(condition), truth, relations, nesting + 1);
    } else {
      relations.add(Relation.of(condition, truth));
    }
  }
}
