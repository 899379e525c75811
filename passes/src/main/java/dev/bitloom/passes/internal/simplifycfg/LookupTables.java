package dev.bitloom.passes.internal.simplifycfg;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.analysis.internal.value.TargetLibrary;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Turns a switch that only picks constants into arithmetic, or a load from a table. */
final class LookupTables {
  private static final int FEWEST_CASES = 3;
  private static final int LARGEST_TABLE = 4096;

  /** Of every ten entries, so many must be cases. */
  private static final int LEAST_DENSITY = 4;

  private LookupTables() {}

  static boolean build(Instruction choice, FunctionContext context) {
    Attribute banned = context.function().attributes().function().find("no-jump-tables");
    Type type = choice.operand(0).type();
    if (choice.caseCount() < FEWEST_CASES
        || type.scalarBits() > Long.SIZE
        || (banned != null && banned.value().equals("true"))
        || context.layout().largestNativeWidth() == 0
        || new TargetLibrary(context.function().module()).isGpu()) {
      return false;
    }
    ApInt least = choice.caseValue(0).value();
    ApInt most = least;
    BasicBlock join = destination(choice.caseTarget(0));
    for (int i = 0; i < choice.caseCount(); i++) {
      least = least.smin(choice.caseValue(i).value());
      most = most.smax(choice.caseValue(i).value());
      if (!picksConstants(choice, choice.caseTarget(i), join)) {
        return false;
      }
    }
    int size = most.sub(least).limitedValue(LARGEST_TABLE) + 1;
    BasicBlock otherwise = choice.successor(0);
    boolean hasDefaults = picksConstants(choice, otherwise, join);
    if (!(join.first() instanceof Phi)
        || size > LARGEST_TABLE
        || choice.caseCount() * 10L < (long) size * LEAST_DENSITY
        || (size > choice.caseCount() && !hasDefaults && !Blocks.isDeadEnd(otherwise))) {
      return false;
    }
    BasicBlock head = choice.block();
    BasicBlock lookup = Blocks.insertAfter(head, "");
    lookup.append(Instructions.branch(join)).setDebugLocation(choice.debugLocation());
    FoldingBuilder build = new FoldingBuilder(context).before(choice);
    Value index =
        least.isZero()
            ? choice.operand(0)
            : build.binary(Opcode.SUB, choice.operand(0), Constants.integer(type, least));
    Instruction guard =
        Blocks.isDeadEnd(otherwise)
            ? Instructions.branch(lookup)
            : Instructions.branch(
                build.compare(Predicate.ULE, index, Constants.integer(type, size - 1)),
                lookup,
                otherwise);
    for (Phi phi : join.phis()) {
      Constant[] entries = new Constant[size];
      Arrays.fill(
          entries,
          (Constant)
              phi.incomingValue(
                  source(choice, hasDefaults ? otherwise : choice.caseTarget(0), join)));
      for (int i = 0; i < choice.caseCount(); i++) {
        entries[(int) choice.caseValue(i).value().sub(least).longValue()] =
            (Constant) phi.incomingValue(source(choice, choice.caseTarget(i), join));
      }
      phi.addIncoming(pick(entries, index, build.before(lookup.terminator()), context), lookup);
    }
    for (int i = guard.isConditionalBranch() ? 1 : 0; i < choice.successorCount(); i++) {
      choice.successor(i).removePredecessor(head);
    }
    Blocks.replaceTerminator(choice, guard);
    return true;
  }

  private static BasicBlock destination(BasicBlock target) {
    return target.first() == target.last() && Blocks.isJump(target.terminator())
        ? target.terminator().successor(0)
        : target;
  }

  private static BasicBlock source(Instruction choice, BasicBlock target, BasicBlock join) {
    return target == join ? choice.block() : target;
  }

  private static boolean picksConstants(Instruction choice, BasicBlock target, BasicBlock join) {
    return (target == join || destination(target) == join)
        && join.phis().stream()
            .map(phi -> phi.incomingValue(source(choice, target, join)))
            .allMatch(LookupTables::fitsTable);
  }

  private static boolean fitsTable(Value value) {
    return value instanceof IntConstant
        || value instanceof FloatConstant
        || (value.type().isPointer()
            && value instanceof Constant
            && (value instanceof NullConstant
                || (Pointers.stripSteps(value) instanceof GlobalValue global
                    && global.threadLocalMode() == GlobalValue.ThreadLocalMode.NONE
                    && global.dllStorage() != GlobalValue.DllStorage.DLLIMPORT)));
  }

  private static Value pick(
      Constant[] entries, Value index, FoldingBuilder build, FunctionContext context) {
    Type type = entries[0].type();
    if (Arrays.stream(entries).allMatch(entry -> entry == entries[0])) {
      return entries[0];
    }
    if (type.isInteger()) {
      List<ApInt> numbers =
          Arrays.stream(entries).map(entry -> ((IntConstant) entry).value()).toList();
      ApInt step = numbers.get(1).sub(numbers.get(0));
      if (IntStream.range(1, entries.length)
          .allMatch(i -> numbers.get(i).sub(numbers.get(i - 1)).equals(step))) {
        return build.binary(
            Opcode.ADD,
            build.binary(
                Opcode.MUL, build.resize(index, type, false), Constants.integer(type, step)),
            entries[0]);
      }
      int width = context.layout().largestNativeWidth();
      if ((long) entries.length * type.scalarBits() <= width) {
        Type word = type.context().intType(width);
        ApInt packed =
            IntStream.range(0, entries.length)
                .mapToObj(i -> numbers.get(i).zext(width).shl(i * type.scalarBits()))
                .reduce(ApInt.zero(width), ApInt::or);
        return build.resize(
            build.binary(
                Opcode.LSHR,
                Constants.integer(word, packed),
                build.binary(Opcode.MUL, build.resize(index, word, false), type.scalarBits())),
            type,
            false);
      }
    }
    GlobalVariable table =
        context.constant(
            "switch.table", Constants.aggregate(ArrayType.of(type, entries.length), entries));
    Type indexType = context.layout().indexType(table.type());
    return build.load(
        type,
        build.gep(
            table.valueType(),
            Flags.INBOUNDS,
            table,
            indexType.zero(),
            build.resize(index, indexType, false)),
        context.layout().abiAlignment(type));
  }
}
