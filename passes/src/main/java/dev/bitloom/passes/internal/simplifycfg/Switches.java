package dev.bitloom.passes.internal.simplifycfg;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.edit.SkippedRecords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Shortens switches, and builds them from chains of tests. */
public final class Switches {
  private Switches() {}

  /** Drops the cases that go to the default or to a dead end. */
  static boolean prune(Instruction choice) {
    return removeCases(
        choice,
        i -> choice.caseTarget(i) == choice.successor(0) || Blocks.isDeadEnd(choice.caseTarget(i)));
  }

  /** Drops the cases with some indices, and returns whether there were any. */
  public static boolean removeCases(Instruction choice, IntPredicate isUnwanted) {
    MdNode profile = choice.attachments().get(MetadataKinds.PROF);
    List<@Nullable Metadata> weights =
        profile == null || !"branch_weights".equals(profile.string(0))
            ? null
            : new ArrayList<>(Arrays.asList(profile.operands()));
    int before = choice.caseCount();
    for (int i = before - 1; i >= 0; i--) {
      BasicBlock target = choice.caseTarget(i);
      if (isUnwanted.test(i)) {
        if (weights != null) {
          removeWeight(weights, choice, i);
        }
        target.removePredecessor(choice.block());
        choice.removeCase(i);
      }
    }
    if (weights != null && choice.caseCount() < before) {
      choice.attach(
          MetadataKinds.PROF, MdNode.tuple(choice.context(), weights.toArray(new Metadata[0])));
    }
    return choice.caseCount() < before;
  }

  /** The default gains the case's weight, and the last weight moves as the last case does. */
  private static void removeWeight(
      List<@Nullable Metadata> weights, Instruction choice, int index) {
    int ofDefault = weights.size() - choice.successorCount();
    int ofCase = ofDefault + 1 + index;
    if (ofDefault < 1) {
      return;
    }
    if (weights.get(ofDefault) instanceof ValueMetadata total
        && total.value(0) instanceof IntConstant sum
        && weights.get(ofCase) instanceof ValueMetadata part
        && part.value(0) instanceof IntConstant addend
        && sum.type() == addend.type()) {
      Value grown = Constants.integer(sum.type(), sum.value().uaddSat(addend.value()));
      weights.set(ofDefault, total.mapValues(old -> grown));
    }
    weights.set(ofCase, weights.get(weights.size() - 1));
    weights.remove(weights.size() - 1);
  }

  /** Makes a branch of a switch with one case, or on a select of two constants. */
  static boolean toBranch(Instruction choice) {
    Value value = choice.operand(0);
    if (value.opcode() == Opcode.SELECT
        && value.operand(1) instanceof IntConstant ifTrue
        && value.operand(2) instanceof IntConstant ifFalse
        && ifTrue != ifFalse) {
      BasicBlock first = Blocks.targetFor(choice, ifTrue);
      BasicBlock second = Blocks.targetFor(choice, ifFalse);
      replace(choice, Instructions.branch(value.operand(0), first, second));
      return true;
    }
    boolean hasTwoWays =
        choice.caseCount() == 1
            || (choice.caseCount() == 2
                && Blocks.isDeadEnd(choice.successor(0))
                && !choice.attachments().has(MetadataKinds.PROF));
    if (!hasTwoWays) {
      return false;
    }
    Instruction differs = Instructions.compare(Predicate.NE, value, choice.caseValue(0));
    differs.setDebugLocation(choice.debugLocation());
    differs.insertBefore(choice);
    BasicBlock other = choice.caseCount() == 1 ? choice.successor(0) : choice.caseTarget(1);
    Instruction branch = Instructions.branch(differs, other, choice.caseTarget(0));
    replace(choice, branch);
    branch.setAttachments(choice.attachments());
    return true;
  }

  /** Swaps in a terminator whose successors are among the old one's. */
  private static void replace(Instruction old, Instruction replacement) {
    BasicBlock block = old.block();
    for (int i = 0; i < replacement.successorCount(); i++) {
      Blocks.copyEntries(replacement.successor(i), block, block);
    }
    for (int i = 0; i < old.successorCount(); i++) {
      old.successor(i).removePredecessor(block);
    }
    replacement.setAttachments(old.attachments().only(MetadataKinds.LOOP));
    Blocks.replaceTerminator(old, replacement);
    DeadCode.eraseIfUnused(old.operand(0));
  }

  /** Takes into one switch the chain of blocks that do nothing but test the same value again. */
  static boolean absorbTests(Instruction choice) {
    Value value = testedValue(choice);
    if (value == null || !canAbsorb(choice.block(), otherwise(choice), value)) {
      return false;
    }
    Instruction whole = asSwitch(choice, value);
    Set<Value> taken = new HashSet<>(Arrays.asList(whole.operands()));
    do {
      absorb(whole, asSwitch(whole.successor(0).terminator(), value), taken);
    } while (canAbsorb(whole.block(), whole.successor(0), value));
    if (whole != choice && Feature.POISON.isIn(value.context().release())) {
      // A compare can be defined when some bits of its operand are not, but a switch cannot.
      Instruction frozen = Instructions.freeze(value);
      frozen.insertBefore(whole);
      whole.setOperand(0, frozen);
    }
    return true;
  }

  private static void absorb(Instruction whole, Instruction part, Set<Value> taken) {
    BasicBlock head = whole.block();
    BasicBlock absorbed = part.block();
    for (int i = 0; i < part.caseCount(); i++) {
      if (taken.add(part.caseValue(i))) {
        whole.addCase(part.caseValue(i), part.caseTarget(i));
        Blocks.copyEntries(part.caseTarget(i), absorbed, head);
        SkippedRecords.carry(absorbed, part.caseTarget(i));
      }
    }
    whole.setSuccessor(0, part.successor(0));
    Blocks.copyEntries(part.successor(0), absorbed, head);
    SkippedRecords.carry(absorbed, part.successor(0));
    DeadBlocks.delete(absorbed);
  }

  private static boolean canAbsorb(BasicBlock head, BasicBlock block, Value value) {
    Instruction test = block.terminator();
    if (block == head
        || !block.hasOneUse()
        || block.isAddressTaken()
        || testedValue(test) != value
        || block.first() != (test.opcode() == Opcode.SWITCH ? test : test.operand(0))
        || (test.opcode() == Opcode.BR && test.previous() != block.first())) {
      return false;
    }
    for (int i = 0; i < test.successorCount(); i++) {
      for (Instruction at = test.successor(i).first(); at instanceof Phi phi; at = phi.next()) {
        int existing = phi.indexOf(head);
        if (existing >= 0 && phi.operand(existing) != phi.incomingValue(block)) {
          return false;
        }
      }
    }
    return true;
  }

  /** What a switch, or a branch on equality with a number, tests; null if it carries metadata. */
  private static @Nullable Value testedValue(Instruction terminator) {
    if (!Blocks.isChoice(terminator) || !terminator.attachments().isEmpty()) {
      return null;
    }
    Value condition = terminator.operand(0);
    if (terminator.opcode() == Opcode.SWITCH) {
      return condition;
    }
    return condition.opcode() == Opcode.ICMP
            && condition.hasOneUse()
            && condition.predicate().isEquality()
            && condition.operand(1) instanceof IntConstant
        ? condition.operand(0)
        : null;
  }

  private static BasicBlock otherwise(Instruction test) {
    return test.successor(
        test.opcode() == Opcode.BR && test.operand(0).predicate() == Predicate.EQ ? 1 : 0);
  }

  private static Instruction asSwitch(Instruction test, Value value) {
    if (test.opcode() == Opcode.SWITCH) {
      return test;
    }
    Value compare = test.operand(0);
    Instruction choice = Instructions.switchOn(value, otherwise(test));
    choice.addCase(
        (IntConstant) compare.operand(1),
        test.successor(compare.predicate() == Predicate.EQ ? 0 : 1));
    replace(test, choice);
    return choice;
  }
}
