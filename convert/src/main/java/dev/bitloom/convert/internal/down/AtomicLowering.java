package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.AtomicOperation;
import dev.bitloom.ir.AtomicOrdering;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayDeque;
import java.util.Deque;

/** Rewrites the atomic operations that the target lacks with those on integers that it has. */
final class AtomicLowering {
  private final Lowering lowering;
  private final DataLayout layout;

  private AtomicLowering(Lowering lowering) {
    this.lowering = lowering;
    this.layout = lowering.module.dataLayout();
  }

  static void run(Lowering lowering) {
    AtomicLowering step = new AtomicLowering(lowering);
    lowering.forEachGlobal(
        global -> {
          // Taking the last first, a block's tail is moved only once however often it is split.
          Deque<MemoryAccess> atomics = new ArrayDeque<>();
          Lowering.forEachInstruction(
              global,
              instruction -> {
                if (instruction instanceof MemoryAccess access && access.isAtomic()) {
                  atomics.push(access);
                }
              });
          atomics.forEach(step::lower);
        });
  }

  private void lower(MemoryAccess access) {
    switch (access.opcode()) {
      case LOAD, STORE -> {
        if (access.accessType().isVector() && lowering.lacks(Downgrade.ATOMIC_VECTOR)) {
          lowering.count(Downgrade.ATOMIC_VECTOR);
          accessAsInteger(access);
        }
      }
      case CMPXCHG -> {
        lowerAlignment(access);
        if (lowering.lacks(Downgrade.FAILURE_ORDERING)
            && !access.ordering().covers(access.failureOrdering())) {
          lowering.count(Downgrade.FAILURE_ORDERING);
          boolean needsBoth =
              access.ordering() == AtomicOrdering.RELEASE
                  && access.failureOrdering() == AtomicOrdering.ACQUIRE;
          access.setAtomic(
              needsBoth ? AtomicOrdering.ACQ_REL : access.failureOrdering(), access.syncScope());
        }
      }
      case ATOMICRMW -> lowerUpdate(access);
      default -> {}
    }
  }

  private void lowerUpdate(MemoryAccess update) {
    lowerAlignment(update);
    AtomicOperation operation = update.operation();
    Type type = update.type();
    if (operation == AtomicOperation.XCHG) {
      if ((type.isFloat() && lowering.lacks(Feature.ATOMIC_FLOAT_EXCHANGE))
          || (type.isPointer() && lowering.lacks(Feature.ATOMIC_POINTER_EXCHANGE))) {
        lowering.count(Downgrade.ATOMIC_OPERATION, operation.keyword());
        accessAsInteger(update);
      }
    } else if (lowering.lacks(operation.releases())
        || (type.isVector() && lowering.lacks(Feature.ATOMIC_VECTOR_UPDATE))) {
      lowering.count(Downgrade.ATOMIC_OPERATION, operation.keyword());
      expandToLoop(update);
    }
  }

  /** Older releases take an update to be aligned to its size. */
  private void lowerAlignment(MemoryAccess update) {
    Align stated = update.statedAlignment();
    if (stated == null || !lowering.lacks(Downgrade.ATOMIC_ALIGNMENT)) {
      return;
    }
    long size = layout.storeSize(update.accessType());
    if (stated.bytes() < size) {
      lowering.require(
          Feature.ATOMIC_ALIGNMENT.releases(), "an atomic update aligned below its size");
    } else if (stated.bytes() > size) {
      lowering.count(Downgrade.ATOMIC_ALIGNMENT);
    }
    update.setAlignment(null);
  }

  private void accessAsInteger(MemoryAccess access) {
    Emitter code = new Emitter(lowering, access);
    Type integer = code.integerFor(access.accessType());
    Value pointer = code.pointerTo(integer, access.pointer());
    Align alignment = access.statedAlignment();
    MemoryAccess plain =
        switch (access.opcode()) {
          case LOAD -> Instructions.load(integer, pointer, alignment);
          case STORE -> Instructions.store(code.bits(access.operand(0)), pointer, alignment);
          default ->
              Instructions.atomicRmw(
                  AtomicOperation.XCHG, pointer, code.bits(access.operand(1)), alignment);
        };
    code.insert(orderedLike(access, plain));
    Emitter.replace(access, access.type().isVoid() ? null : code.fromBits(plain, access.type()));
  }

  private static MemoryAccess orderedLike(MemoryAccess model, MemoryAccess access) {
    access.setAtomic(model.ordering(), model.syncScope());
    access.setOption(MemoryAccess.VOLATILE, model.isVolatile());
    return access;
  }

  /** Computes the new value from the last one seen, until the exchange finds that one in place. */
  private void expandToLoop(MemoryAccess update) {
    Emitter code = new Emitter(lowering, update);
    Type integer = code.integerFor(update.type());
    Value pointer = code.pointerTo(integer, update.pointer());
    Align stated = update.statedAlignment();
    Align alignment =
        stated != null ? stated : Align.of(Long.highestOneBit(layout.storeSize(integer)));
    MemoryAccess first = code.insert(Instructions.load(integer, pointer, alignment));
    first.setAtomic(AtomicOrdering.MONOTONIC, update.syncScope());

    BasicBlock before = update.block();
    BasicBlock after = Blocks.splitAt(update, "atomic.done");
    BasicBlock loop = Blocks.insertAfter(before, "atomic.retry");
    before.append(Instructions.branch(loop)).setDebugLocation(update.debugLocation());
    Phi seen = loop.append(Instructions.phi(integer));
    Instruction exit =
        loop.append(
            Instructions.branch(Constants.bool(lowering.context.boolType(), true), after, loop));
    exit.setDebugLocation(update.debugLocation());
    code.moveBefore(exit);
    Value old = code.fromBits(seen, update.type());
    Value wanted = code.bits(compute(code, update.operation(), old, update.operand(1)));
    MemoryAccess exchange =
        code.insert(orderedLike(update, Instructions.cmpxchg(pointer, seen, wanted, stated)));
    exchange.setFailureOrdering(update.ordering().withoutRelease());
    seen.addIncoming(first, before);
    seen.addIncoming(code.insert(Instructions.extractValue(exchange, 0)), loop);
    exit.setOperand(0, code.insert(Instructions.extractValue(exchange, 1)));
    Emitter.replace(update, old);
  }

  private static Value compute(Emitter code, AtomicOperation operation, Value old, Value operand) {
    return switch (operation) {
      case FADD -> code.binary(Opcode.FADD, old, operand);
      case FSUB -> code.binary(Opcode.FSUB, old, operand);
      case FMAX -> code.intrinsic(Intrinsic.MAXNUM, old, operand);
      case FMIN -> code.intrinsic(Intrinsic.MINNUM, old, operand);
      case FMAXIMUM -> code.intrinsic(Intrinsic.MAXIMUM, old, operand);
      case FMINIMUM -> code.intrinsic(Intrinsic.MINIMUM, old, operand);
      case USUB_SAT -> code.intrinsic(Intrinsic.USUB_SAT, old, operand);
      case USUB_COND ->
          code.select(
              code.compare(Predicate.UGE, old, operand),
              code.binary(Opcode.SUB, old, operand),
              old);
      case UINC_WRAP ->
          code.select(
              code.compare(Predicate.UGE, old, operand),
              old.type().zero(),
              code.binary(Opcode.ADD, old, 1));
      case UDEC_WRAP -> {
        // Below zero the decrement is the greatest number, so one comparison covers both wraps.
        Value decrement = code.binary(Opcode.SUB, old, 1);
        yield code.pick(Predicate.ULT, decrement, operand);
      }
      default ->
          throw new IllegalArgumentException("every release has atomicrmw " + operation.keyword());
    };
  }
}
