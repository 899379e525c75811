package dev.bitloom.passes.internal.scalar;

import dev.bitloom.analysis.internal.value.EdgeRanges;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.analysis.internal.value.Overflow;
import dev.bitloom.analysis.internal.value.RangeArithmetic;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Calls;
import dev.bitloom.passes.internal.edit.DeadBlocks;
import dev.bitloom.passes.internal.edit.Leftovers;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import dev.bitloom.passes.internal.simplifycfg.Switches;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Simplifies instructions by the ranges that the branches before them leave to their operands. */
public final class CorrelatedPropagation implements FunctionPass {
  @Override
  public Change run(FunctionContext context) {
    return new Run(context).all();
  }

  /** The work on one function. */
  private static final class Run {
    private final FunctionContext context;
    private final EdgeRanges edges = new EdgeRanges();
    private final ValueFacts facts;
    private final FoldingBuilder build;
    private final List<Runnable> edgeRemovals = new ArrayList<>();
    private final Leftovers leftovers = new Leftovers();
    private boolean changed;

    Run(FunctionContext context) {
      this.context = context;
      this.facts = context.facts();
      this.build = new FoldingBuilder(context);
    }

    Change all() {
      for (BasicBlock block : context.dominators().graph().reversePostOrder()) {
        for (Instruction instruction : block) {
          facts.focusOn(instruction);
          takeKnownArms(instruction);
          Value simpler = visit(instruction);
          if (simpler != null) {
            instruction.replaceAllUsesWith(simpler);
            instruction.erase();
            leftovers.addOperandsOf(instruction);
            noteChange();
          }
        }
      }
      leftovers.sweep();
      edgeRemovals.forEach(Runnable::run);
      return edgeRemovals.isEmpty() ? Change.instructionsIf(changed) : Change.CONTROL_FLOW;
    }

    private void noteChange() {
      changed = true;
      facts.forget();
    }

    /** What a value can be whenever an instruction's result matters. */
    private IntRange range(Value value, Instruction place) {
      boolean isScalar = EdgeRanges.canFollow(value.type());
      IntRange range =
          isScalar ? edges.in(value, place.block()) : IntRange.full(value.type().scalarBits());
      if (value.type().isIntOrIntVector() && range.single() == null) {
        range = range.intersection(facts.range(value, false, place));
        range = range.isFull() ? facts.range(value, true, place) : range;
      }
      if (value.type().isInteger() && range.single() == null && place.hasOneUse()) {
        range = range.intersection(atOnlyUse(value, place));
      }
      return range.isEmpty() ? IntRange.full(range.width()) : range;
    }

    /** A result that only a phi's edge or a select's arm takes matters only there. */
    private IntRange atOnlyUse(Value value, Instruction place) {
      Use use = Objects.requireNonNull(place.firstUse());
      Instruction user = use.user();
      if ((user instanceof Phi || user.opcode() == Opcode.SELECT)
          && value instanceof LocalValue
          && place.debugUsers().isEmpty()
          && Effects.isSpeculatable(place)) {
        if (user instanceof Phi phi) {
          return edges.onEdge(value, phi.incomingBlock(use.index()), phi.block());
        } else if (use.index() > 0
            && user.operand(0).type().isInteger()
            && facts.isNotUndef(value, place)
            && facts.isNotUndef(user.operand(0), user)) {
          return edges.given(value, user.operand(0), use.index() == 1, user.block());
        }
      }
      return IntRange.full(value.type().scalarBits());
    }

    /**
     * An operand that is a select from an earlier block may be known to be one of its arms here.
     */
    private void takeKnownArms(Instruction user) {
      for (int i = 0; !(user instanceof Phi) && i < user.operandCount(); i++) {
        ApInt side =
            user.operand(i) instanceof Instruction select
                    && select.opcode() == Opcode.SELECT
                    && select.block() != user.block()
                    && select.operand(0).type().isInteger()
                ? truthIn(select.operand(0), user.block())
                : null;
        if (side != null) {
          leftovers.add(user.operand(i));
          user.setOperand(i, user.operand(i).operand(side.isOne() ? 1 : 2));
          noteChange();
        }
      }
    }

    private @Nullable ApInt truthIn(Value condition, BasicBlock block) {
      Boolean byOperands =
          condition instanceof Instruction compare && compare.opcode() == Opcode.ICMP
              ? EdgeRanges.compare(compare, operand -> edges.in(operand, block))
              : null;
      return byOperands != null
          ? ApInt.of(1, byOperands ? 1 : 0)
          : edges.in(condition, block).single();
    }

    private @Nullable Value visit(Instruction instruction) {
      if (instruction instanceof Phi phi) {
        return EdgeRanges.canFollow(phi.type()) ? visitPhi(phi) : null;
      }
      if (instruction.operandCount() == 0
          || !(instruction.operand(0).type().isPointer()
              || instruction.operand(0).type().isIntOrIntVector())) {
        return null;
      }
      return switch (instruction.opcode()) {
        case ICMP -> visitCompare(instruction);
        case SELECT -> {
          ApInt known = range(instruction.operand(0), instruction).single();
          yield known == null ? null : instruction.operand(known.isOne() ? 1 : 2);
        }
        case SWITCH -> visitSwitch(instruction);
        case BR, RET -> {
          ApInt known =
              instruction.operand(0) instanceof LocalValue value
                      && value.type().isInteger()
                      && !Calls.isTiedToReturn(value)
                  ? range(value, instruction).single()
                  : null;
          if (known != null) {
            leftovers.add(instruction.operand(0));
            instruction.setOperand(0, Constants.integer(instruction.operand(0).type(), known));
            noteChange();
          }
          yield null;
        }
        case SEXT ->
            range(instruction.operand(0), instruction).isNonNegative()
                ? build
                    .before(instruction)
                    .cast(Opcode.ZEXT, instruction.operand(0), instruction.type(), Flags.NNEG)
                : null;
        case CALL ->
            instruction.operand(0).type().isIntOrIntVector()
                ? visitIntrinsic((Call) instruction)
                : null;
        default -> instruction.opcode().isIntegerBinary() ? visitArithmetic(instruction) : null;
      };
    }

    private @Nullable Value visitPhi(Phi phi) {
      Value common = null;
      for (int i = 0; i < phi.operandCount(); i++) {
        Value value = phi.operand(i);
        ApInt side =
            value.opcode() == Opcode.SELECT
                    && value instanceof Instruction
                    && value.operand(0).type().isInteger()
                ? edges.onEdge(value.operand(0), phi.incomingBlock(i), phi.block()).single()
                : null;
        if (side != null
            && phi.indexOf(phi.incomingBlock(i)) == i
            && Collections.frequency(phi.incomingBlock(i).successors(), phi.block()) == 1) {
          phi.setOperand(i, value.operand(side.isOne() ? 1 : 2));
          leftovers.add(value);
          noteChange();
        }
        common = phi.operand(i) instanceof Constant ? common : phi.operand(i);
      }
      if (common == null) {
        return Blocks.onlyIncoming(phi);
      }
      // The constants may all be what the one variable is on their edges.
      if (common == phi || !context.dominators().dominates(common, phi)) {
        return null;
      }
      for (int i = 0; i < phi.operandCount(); i++) {
        Value value = phi.operand(i);
        ApInt stated =
            value instanceof IntConstant number
                ? number.value()
                : value instanceof NullConstant ? ApInt.zero(1) : null;
        if (value != common
            && (stated == null
                || !Objects.equals(
                    stated, edges.onEdge(common, phi.incomingBlock(i), phi.block()).single()))) {
          return null;
        }
      }
      // Only a branch shows that such a pointer is null, and poison would not have got past that.
      return (phi.type().isPointer()
                  && !(common instanceof Phi)
                  && common.opcode() != Opcode.SELECT)
              || phi.operandCount() == 1
              || facts.isNotUndefOrPoison(common, phi.block().terminator())
          ? common
          : null;
    }

    private @Nullable Value visitCompare(Instruction compare) {
      Boolean outcome = EdgeRanges.compare(compare, operand -> range(operand, compare));
      outcome = outcome != null || compare.type().isVector() ? outcome : onEveryEdge(compare);
      outcome =
          outcome != null
              ? outcome
              : facts.compare(compare.predicate(), compare.operand(0), compare.operand(1), compare);
      if (outcome == null
          && compare.predicate().isSigned()
          && compare.operand(0).type().isInteger()
          && areNonNegative(compare)) {
        compare.setPredicate(compare.predicate().withSignedness(false));
        compare.setFlags(Flags.restrict(Opcode.ICMP, compare.type(), Flags.SAMESIGN));
        noteChange();
      }
      return outcome == null ? null : Constants.bool(compare.type(), outcome);
    }

    /** The union of ranges has no holes, so each edge may know what all together do not. */
    private @Nullable Boolean onEveryEdge(Instruction compare) {
      BasicBlock block = compare.block();
      IntRange all = IntRange.empty(1);
      for (BasicBlock from :
          block.useCount() < 2 || block.useCount() > 8
              ? List.<BasicBlock>of()
              : block.predecessors()) {
        all = all.isFull() ? all : all.union(edges.enteredFrom(compare, from, block));
      }
      ApInt only = all.single();
      return only == null ? null : only.isOne();
    }

    private boolean areNonNegative(Instruction operation) {
      return range(operation.operand(1), operation).isNonNegative()
          && range(operation.operand(0), operation).isNonNegative();
    }

    private @Nullable Value visitSwitch(Instruction choice) {
      IntRange range = range(choice.operand(0), choice);
      ApInt only = range.single();
      if (only != null) {
        edgeRemovals.add(
            () ->
                DeadBlocks.jump(
                    choice, Blocks.targetFor(choice, IntConstant.of(choice.context(), only))));
        return null;
      }
      long possible =
          IntStream.range(0, choice.caseCount())
              .filter(i -> range.contains(choice.caseValue(i).value()))
              .count();
      if (possible < choice.caseCount()) {
        edgeRemovals.add(
            () -> Switches.removeCases(choice, i -> !range.contains(choice.caseValue(i).value())));
      }
      if (possible > 1
          && range.span().limitedValue(Integer.MAX_VALUE) == possible - 1
          && !Blocks.isDeadEnd(choice.successor(0))) {
        edgeRemovals.add(() -> DeadBlocks.cutAt(Blocks.splitEdge(choice, 0).terminator()));
      }
      return null;
    }

    private @Nullable Value visitIntrinsic(Call call) {
      Intrinsic intrinsic = Intrinsic.of(call);
      Predicate picksFirst =
          switch (intrinsic) {
            case SMIN -> Predicate.SLE;
            case SMAX -> Predicate.SGE;
            case UMIN -> Predicate.ULE;
            case UMAX -> Predicate.UGE;
            default -> null;
          };
      for (int side = 0; picksFirst != null && side < 2; side++) {
        if (Boolean.TRUE.equals(
            range(call.argument(side), call)
                .compare(picksFirst, range(call.argument(1 - side), call)))) {
          return call.argument(side);
        }
      }
      if (intrinsic == Intrinsic.SCMP || intrinsic == Intrinsic.UCMP) {
        return visitThreeWay(call, intrinsic == Intrinsic.SCMP);
      }
      if (intrinsic == Intrinsic.ABS) {
        return range(call.argument(0), call).isNonNegative() ? call.argument(0) : null;
      }
      Opcode opcode =
          switch (intrinsic) {
            case SADD_WITH_OVERFLOW, UADD_WITH_OVERFLOW, SADD_SAT, UADD_SAT -> Opcode.ADD;
            case SSUB_WITH_OVERFLOW, USUB_WITH_OVERFLOW, SSUB_SAT, USUB_SAT -> Opcode.SUB;
            case SMUL_WITH_OVERFLOW, UMUL_WITH_OVERFLOW -> Opcode.MUL;
            default -> null;
          };
      boolean signed = intrinsic.isIn("s");
      if (opcode == null
          || RangeArithmetic.overflow(
                  opcode, signed, range(call.argument(0), call), range(call.argument(1), call))
              != Overflow.NEVER) {
        return null;
      }
      Value result =
          build
              .before(call)
              .binary(opcode, call.argument(0), call.argument(1), signed ? Flags.NSW : Flags.NUW);
      return call.type().isIntOrIntVector() ? result : withoutOverflow(call, result);
    }

    /** The fields get their values at once, so that what follows sees their ranges. */
    private Value withoutOverflow(Call call, Value result) {
      for (Instruction user : call.users()) {
        if (user.opcode() == Opcode.EXTRACTVALUE) {
          user.replaceAllUsesWith(user.indices()[0] == 0 ? result : user.type().zero());
          leftovers.add(user);
        }
      }
      return build.insertValue(call.type().zero(), result, 0);
    }

    private @Nullable Value visitThreeWay(Call call, boolean signed) {
      IntRange left = range(call.argument(0), call);
      IntRange right = range(call.argument(1), call);
      List<Predicate> orders =
          List.of(
              Predicate.ULT.withSignedness(signed),
              Predicate.EQ,
              Predicate.UGT.withSignedness(signed));
      for (int i = 0; i < orders.size(); i++) {
        if (Objects.equals(left.compare(orders.get(i), right), true)) {
          return Constants.integer(call.type(), i - 1);
        }
      }
      return null;
    }

    private @Nullable Value visitArithmetic(Instruction operation) {
      Value left = operation.operand(0);
      Value right = operation.operand(1);
      Opcode opcode = operation.opcode();
      if (opcode.isDivision() || opcode == Opcode.ASHR || opcode == Opcode.LSHR) {
        IntRange dividend = range(left, operation);
        ApInt only =
            RangeArithmetic.binary(opcode, Flags.NONE, dividend, range(right, operation)).single();
        if (only != null) {
          return Constants.integer(operation.type(), only);
        } else if (opcode == Opcode.SREM
            && RangeArithmetic.abs(dividend)
                .unsignedMax()
                .ult(RangeArithmetic.abs(range(right, operation)).unsignedMin())) {
          return left;
        } else if (opcode == Opcode.ASHR
            && dividend.signedMin().isAllOnes()
            && dividend.signedMax().isZero()) {
          return left;
        }
      }
      switch (opcode) {
        case SDIV, SREM, ASHR -> {
          boolean isUnsigned =
              opcode == Opcode.ASHR
                  ? range(left, operation).isNonNegative()
                  : areNonNegative(operation);
          return isUnsigned
              ? build
                  .before(operation)
                  .binary(
                      opcode == Opcode.SDIV
                          ? Opcode.UDIV
                          : opcode == Opcode.SREM ? Opcode.UREM : Opcode.LSHR,
                      left,
                      right,
                      operation.flags())
              : null;
        }
        case UDIV, UREM -> {
          return visitUnsignedDivision(operation, range(left, operation), range(right, operation));
        }
        case AND -> {
          ApInt mask = Constants.intValue(right);
          return mask != null
                  && mask.isMask()
                  && range(left, operation).unsignedMax().ule(mask)
                  && (facts.isNotUndef(left, operation)
                      || isBoundedByBranches(left, mask, operation))
              ? left
              : null;
        }
        case ADD, SUB, MUL -> {
          for (int flag : new int[] {Flags.NSW, Flags.NUW}) {
            if (!operation.hasFlags(flag)
                && operation.type().isInteger()
                && RangeArithmetic.overflow(
                        opcode,
                        flag == Flags.NSW,
                        edges.in(left, operation.block()),
                        edges.in(right, operation.block()))
                    == Overflow.NEVER) {
              operation.setFlags(operation.flags() | flag);
              noteChange();
            }
          }
          return null;
        }
        default -> {
          return null;
        }
      }
    }

    /**
     * The ranges on edges take undef for any value, so they hold for each value that it may take.
     */
    private boolean isBoundedByBranches(Value value, ApInt bound, Instruction place) {
      IntRange range = value.type().isInteger() ? edges.in(value, place.block()) : null;
      return range != null && !range.isEmpty() && range.unsignedMax().ule(bound);
    }

    /** Narrow division is quicker on every processor. */
    private @Nullable Value visitUnsignedDivision(Instruction division, IntRange a, IntRange b) {
      if (a.unsignedMax().ult(b.unsignedMin())) {
        return division.opcode() == Opcode.UREM ? division.operand(0) : division.type().zero();
      }
      int bits = Math.max(a.unsignedMax().activeBits(), b.unsignedMax().activeBits());
      int width = Math.max(Integer.SIZE, Integer.highestOneBit(2 * bits - 1));
      if (width >= division.type().scalarBits() || bits == 0 || division.type().isVector()) {
        return null;
      }
      Type narrow = division.context().intType(width);
      build.before(division);
      return build.resize(
          build.binary(
              division.opcode(),
              build.resize(division.operand(0), narrow, false),
              build.resize(division.operand(1), narrow, false),
              division.flags()),
          division.type(),
          false);
    }
  }
}
