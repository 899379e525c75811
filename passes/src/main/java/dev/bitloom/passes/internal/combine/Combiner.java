package dev.bitloom.passes.internal.combine;

import dev.bitloom.analysis.internal.memory.Scopes;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.passes.internal.edit.DebugSalvage;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What rules and folds work with, for one function. Changes made through it schedule the
 * instructions that they may enable. No fold adds or removes a block or an edge.
 */
public final class Combiner {
  private static final int MAX_TRIAL_DEPTH = 2;
  private static final int FREE_SURVEYS = 64;
  private static final int MOVES_BACK = 1000;
  private static final int MOVES_BACK_SHARE = 8;

  private final FunctionContext context;
  private final RewriteLog log;
  private final ValueFacts facts;
  private final FoldingBuilder builder;
  public final Worklist worklist;

  private @Nullable Set<Metadata> usedScopes;

  /** What has been inserted since the driver took up the current instruction. */
  public final List<Instruction> built = new ArrayList<>();

  private final Simplification simplification;

  private final Map<Constant, Constant> foldedConstants = new HashMap<>();
  private final Map<Instruction, Integer> surveys = new HashMap<>();
  private int trialDepth;
  private int movesBackLeft;
  private int @Nullable [] placesInOrder;

  /**
   * Finds an existing value that an instruction equals. Folds ask it about what they might build.
   */
  public interface Simplification {
    @Nullable Value simplify(Instruction instruction);
  }

  public Combiner(FunctionContext context, Simplification simplification) {
    this.simplification = simplification;
    this.context = context;
    this.movesBackLeft = MOVES_BACK + context.function().valueIdLimit() / MOVES_BACK_SHARE;
    this.log = new RewriteLog(context);
    this.facts = new ValueFacts(context.function(), context::dominators);
    this.worklist = new Worklist(context.function().valueIdLimit());
    this.builder =
        new FoldingBuilder(context) {
          @Override
          protected void inserted(Instruction instruction) {
            built.add(instruction);
            worklist.add(instruction);
            facts.forget();
          }
        };
  }

  public FunctionContext context() {
    return context;
  }

  public Release release() {
    return context.release();
  }

  public DataLayout layout() {
    return context.layout();
  }

  public ValueFacts facts() {
    return facts;
  }

  /** The builder, which each fold finds placed before its root. One that moves it must succeed. */
  public FoldingBuilder build() {
    return builder;
  }

  public ConstantFold folder() {
    return builder.folder();
  }

  /** A constant with its expressions folded. Real code repeats a few, so they are remembered. */
  public Constant folded(Constant constant) {
    Constant folded = foldedConstants.get(constant);
    if (folded == null) {
      folded = folder().simplify(constant);
      foldedConstants.put(constant, folded);
    }
    return folded;
  }

  public RewriteLog log() {
    return log;
  }

  /** Asked by a rule once it has matched: whether it may go on to rewrite, which it then must. */
  public boolean fire(RuleInfo rule) {
    boolean allowed = log.allows(rule);
    if (allowed && !isTrial()) {
      log.record(rule);
    }
    return allowed;
  }

  /**
   * The existing value that a detached instruction would equal if it ran just before {@code place};
   * else null. This is how a fold asks all the simplifying rules a what-if question.
   */
  public @Nullable Value simplified(Instruction trial, Instruction place) {
    Constant folded = folder().fold(trial);
    if (folded != null || trialDepth >= MAX_TRIAL_DEPTH) {
      return folded;
    }
    trial.insertBefore(place);
    trialDepth++;
    facts.beginTrial(trial, place);
    Value result = simplification.simplify(trial);
    facts.endTrial();
    trialDepth--;
    trial.erase();
    return result;
  }

  /** The same for an instruction's operation and flags on other operands. */
  public @Nullable Value simplified(Instruction model, Value[] operands, Instruction place) {
    return simplified(model.copy(UnaryOperator.identity(), operands), place);
  }

  /** The same for a binary operation without flags. */
  public @Nullable Value simplified(Opcode opcode, Value left, Value right, Instruction place) {
    return simplified(Instructions.binary(opcode, left, right), place);
  }

  /** Whether a what-if question is being answered, so that nothing is really rewritten. */
  public boolean isTrial() {
    return trialDepth > 0;
  }

  /** Says that control never gets to an instruction, without changing the control flow. */
  public void markUnreachable(Instruction place) {
    Constant value = Constants.bool(place.context().boolType(), true);
    Constant nowhere = place.context().pointerTo(value.type(), 0).poison();
    builder.before(place).store(value, nowhere, Align.ONE);
  }

  /** A new phi, without entries, at the start of a block. */
  public Phi phi(BasicBlock block, Type type) {
    Phi phi = block.prepend(Instructions.phi(type));
    built.add(phi);
    worklist.add(phi);
    return phi;
  }

  /** Whether a value is available just before an instruction. */
  public boolean isAvailable(Value value, Instruction place) {
    return context.dominators().dominates(value, place);
  }

  /** Whether an edge leads onward in reverse post-order, as no edge that closes a loop does. */
  public boolean isForwardEdge(BasicBlock from, BasicBlock to) {
    if (placesInOrder == null) {
      ControlFlowGraph graph = context.dominators().graph();
      placesInOrder = new int[context.function().blockIdLimit()];
      for (int place = 0; place < graph.reachableCount(); place++) {
        placesInOrder[graph.block(graph.reversePostOrder(place)).id()] = place;
      }
    }
    return placesInOrder[from.id()] < placesInOrder[to.id()];
  }

  /** Schedules another look at a value, if it is an instruction. */
  public void revisit(Value value) {
    if (value instanceof Instruction instruction && instruction.isAttached()) {
      worklist.add(instruction);
    }
  }

  public void revisitUsers(LocalValue value) {
    for (Use use = value.firstUse(); use != null; use = use.next()) {
      worklist.push(use.user());
    }
  }

  /** Changes an operand, and returns the user so that a fold can return that. */
  public Instruction setOperand(Instruction user, int index, Value value) {
    Value old = user.operand(index);
    user.setOperand(index, value);
    facts.forget();
    worklist.add(user);
    lostUse(old);
    return user;
  }

  /** Gives all of an instruction's uses to another value, and erases it unless it has effects. */
  public void replace(Instruction instruction, Value replacement) {
    revisitUsers(instruction);
    if (replacement instanceof Instruction made && made.name().isEmpty() && built.contains(made)) {
      made.takeName(instruction);
    }
    instruction.replaceAllUsesWith(replacement);
    facts.forget();
    if (Effects.isTriviallyDead(instruction)) {
      erase(instruction);
    }
  }

  /** Erases an instruction that has no uses, and returns it so that a fold can return that. */
  public Instruction erase(Instruction instruction) {
    DebugSalvage.salvage(instruction, layout());
    instruction.erase();
    facts.forget();
    for (int i = 0; i < instruction.operandCount(); i++) {
      lostUse(instruction.operand(i));
    }
    return instruction;
  }

  /** Replaces an instruction and erases it whatever its effects, and returns it. */
  public Instruction replaceAndErase(Instruction instruction, Value replacement) {
    if (!instruction.type().isVoid()) {
      replace(instruction, replacement);
    }
    return instruction.isAttached() ? erase(instruction) : instruction;
  }

  /** The value may now be dead, or have the single use that many folds ask for. */
  private void lostUse(Value value) {
    if (value instanceof Instruction instruction && instruction.isAttached()) {
      worklist.add(instruction);
      Use use = instruction.firstUse();
      if (use != null && use.next() == null) {
        worklist.add(use.user());
      }
    }
  }

  /**
   * Asks leave to move an operation into a predecessor. In a long chain of phis each operation
   * would otherwise travel past all the earlier ones.
   */
  public boolean mayMoveBack() {
    return movesBackLeft > 0 && --movesBackLeft >= 0;
  }

  /**
   * Asks leave to look at all of an object's uses. A change to any one of them brings the object up
   * again, so leave gets rarer.
   */
  public boolean maySurvey(Instruction object) {
    int count = surveys.merge(object, 1, Integer::sum);
    return count <= FREE_SURVEYS || Integer.bitCount(count) == 1;
  }

  /**
   * Whether a scope is in both an {@code !alias.scope} and a {@code !noalias}. No fold makes that
   * true.
   */
  public boolean isScopeUsed(@Nullable Metadata scope) {
    if (usedScopes == null) {
      usedScopes = Scopes.usedIn(context.function());
    }
    return usedScopes.contains(scope);
  }
}
