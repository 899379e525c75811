package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AtomicOperation;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The instructions that use memory. There is one thread, so orderings change nothing. */
final class Accesses {
  private static final Lane[] NOTHING = {};

  private final Run run;

  Accesses(Run run) {
    this.run = run;
  }

  Lane[] apply(MemoryAccess access, Lane[][] operands, Frame frame) {
    if (access.opcode() == Opcode.FENCE) {
      return NOTHING;
    }
    if (access.opcode() == Opcode.ALLOCA) {
      return new Lane[] {alloca(access, operands[0][0])};
    }
    Lane pointer = operands[access.pointerIndex()][0];
    Runnable record = () -> {};
    if (!access.attachments().isEmpty()) {
      int size = Memory.length(run.shapes.storeSize(access.accessType()));
      Allocation object =
          run.memory.check(pointer, access.pointer().type(), size, access.alignment());
      record = run.memory.aliasing.access(access, frame, object, object.offsetOf(pointer), size);
    }
    Lane[] result =
        switch (access.opcode()) {
          case LOAD -> load(access, pointer);
          case STORE -> store(access, pointer, operands[0]);
          case CMPXCHG -> compareAndExchange(access, pointer, operands[1], operands[2]);
          default -> update(access, pointer, operands[1]);
        };
    record.run();
    if (access.isVolatile()) {
      List<Type> types =
          Arrays.stream(access.operands())
              .map(Value::type)
              .collect(Collectors.toCollection(ArrayList::new));
      List<Lane[]> seen = new ArrayList<>(List.of(operands));
      Type first = types.get(0);
      // A device sees the same bits whether they are stored as a vector or as an integer.
      if (first.kind() == TypeKind.FIXED_VECTOR
          && first.scalarBits() > 0
          && first.primitiveBits() <= Long.SIZE) {
        types.set(0, access.context().intType((int) first.primitiveBits()));
        seen.set(0, run.operations.bitcast(types.get(0), operands[0]));
      }
      run.observe(
          new Event(
              "does a volatile " + access.opcode().keyword(),
              types,
              seen,
              List.of(),
              new TreeMap<>(),
              false));
    }
    return result;
  }

  private Lane alloca(MemoryAccess alloca, Lane count) {
    int elements =
        Choices.decisive(count, "the count of an alloca").limitedValue(Integer.MAX_VALUE);
    long size =
        Math.min(run.shapes.allocSize(alloca.accessType()) & Long.MAX_VALUE, 1L << 31) * elements;
    Align alignment =
        alloca.statedAlignment() != null
            ? alloca.alignment()
            : run.shapes.layout().preferredAlignment(alloca.accessType());
    return run.memory.allocate(
        run.shapes.width(alloca.type()), size, alignment, Memory.UNINITIALIZED);
  }

  private Lane[] load(MemoryAccess access, Lane pointer) {
    Type type = access.accessType();
    Allocation object = pointer.object();
    if (type.isPointer() && object != null && run.choices.isAbstract()) {
      object.expectPointer(object.offsetOf(pointer));
    }
    return run.encoding.decode(
        type,
        run.memory.read(
            pointer, access.pointer().type(), run.shapes.storeSize(type), access.alignment()));
  }

  private Lane[] store(MemoryAccess access, Lane pointer, Lane[] value) {
    run.memory.write(
        pointer,
        access.pointer().type(),
        run.encoding.encode(access.accessType(), value),
        access.alignment());
    return NOTHING;
  }

  private Lane[] compareAndExchange(
      MemoryAccess access, Lane pointer, Lane[] expected, Lane[] replacement) {
    Lane old = load(access, pointer)[0];
    Lane equal =
        run.operations.integers.compare(
            Predicate.EQ, Flags.NONE, old.asInteger(), expected[0].asInteger());
    if (!equal.isExact()) {
      throw Stop.unknown("cmpxchg compares values that are not known");
    }
    store(access, pointer, equal.bits().isOne() ? replacement : new Lane[] {old});
    return new Lane[] {old, equal};
  }

  private Lane[] update(MemoryAccess access, Lane pointer, Lane[] operand) {
    Lane[] old = load(access, pointer);
    store(
        access,
        pointer,
        Operations.laneByLane(
            old.length, new Lane[][] {old, operand}, in -> updated(access, in[0], in[1])));
    return old;
  }

  private Lane updated(MemoryAccess access, Lane old, Lane operand) {
    AtomicOperation operation = access.operation();
    if (operation == AtomicOperation.XCHG) {
      return operand;
    }
    if (!operation.isFloat()) {
      return run.choices.lift(
          old.width(), false, v -> Lane.of(updated(operation, v[0], v[1])), old, operand);
    }
    FloatFormat format = FloatOps.format(access.type());
    FloatOps floats = run.operations.floats;
    return switch (operation) {
      case FADD -> floats.binary(Opcode.FADD, Flags.NONE, format, old, operand);
      case FSUB -> floats.binary(Opcode.FSUB, Flags.NONE, format, old, operand);
      default -> throw Stop.unknown("atomicrmw " + operation.keyword() + " is not interpreted");
    };
  }

  private static ApInt updated(AtomicOperation operation, ApInt old, ApInt value) {
    return switch (operation) {
      case ADD -> old.add(value);
      case SUB -> old.sub(value);
      case AND -> old.and(value);
      case NAND -> old.and(value).not();
      case OR -> old.or(value);
      case XOR -> old.xor(value);
      case MAX -> old.smax(value);
      case MIN -> old.smin(value);
      case UMAX -> old.umax(value);
      case UMIN -> old.umin(value);
      case UINC_WRAP -> old.uge(value) ? ApInt.zero(old.width()) : old.add(1);
      case UDEC_WRAP -> old.isZero() || old.ugt(value) ? value : old.add(-1);
      case USUB_COND -> old.uge(value) ? old.sub(value) : old;
      case USUB_SAT -> old.usubSat(value);
      default -> throw new IllegalArgumentException(operation + " is not integer arithmetic");
    };
  }
}
