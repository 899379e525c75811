package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The instructions and intrinsics that allocate, read and write. */
final class Accesses {
  private final Execution run;
  private final Terms terms;
  private final Shapes shapes;
  private final Allocations objects;
  private final Memory memory;
  private final Map<String, Integer> sharedLocals = new HashMap<>();

  /** For each local, whether it is outside its lifetime now. */
  private final Map<String, String> dead = new LinkedHashMap<>();

  Accesses(Execution run) {
    this.run = run;
    this.terms = run.terms;
    this.shapes = run.universe.shapes;
    this.objects = run.universe.objects;
    this.memory = run.memory;
  }

  List<Lane> execute(MemoryAccess access, List<List<Lane>> operands) {
    if (access.opcode() == Opcode.ALLOCA) {
      return List.of(allocate(access, operands.get(0).get(0)));
    }
    boolean isPlain = access.opcode() == Opcode.LOAD || access.opcode() == Opcode.STORE;
    if (!isPlain || !access.isUnordered()) {
      if (access.isVolatile()) {
        // It may be meant for a device, at an address that is in no object.
        run.trap(operands.get(access.pointerIndex()).get(0).poison());
      } else if (access.opcode() != Opcode.FENCE) {
        check(
            operands.get(access.pointerIndex()).get(0),
            access.pointer().type(),
            bits(shapes.storeSize(access.accessType()), Long.SIZE),
            access.alignment().bytes(),
            TRUE);
      }
      return run.calls.ordered(access, operands);
    }
    Lane pointer = operands.get(access.pointerIndex()).get(0);
    if (access.opcode() == Opcode.LOAD) {
      return load(
          pointer, access.pointer().type(), access.type(), access.alignment().bytes(), TRUE);
    }
    store(
        pointer,
        access.pointer().type(),
        operands.get(0),
        access.accessType(),
        access.alignment().bytes(),
        TRUE);
    return List.of();
  }

  private Lane allocate(MemoryAccess alloca, Lane count) {
    run.trap(count.poison());
    long each = shapes.allocSize(alloca.accessType());
    BigInteger known = valueOf(count.bits());
    String bytes =
        known != null
            ? bits(known.longValue() * each, Long.SIZE)
            : terms.share(
                of("bvmul", widened(count, alloca.operand(0).type()), bits(each, Long.SIZE)));
    String name =
        Escapes.mayEscape(alloca)
            ? alloca.name() + " " + sharedLocals.merge(alloca.name(), 1, Integer::sum)
            : null;
    Lane local = objects.local(alloca.type(), bytes, alloca.alignment(), name, run);
    dead.put(local.object(), FALSE);
    if (Escapes.startsDead(alloca)) {
      mark(local, alloca.type(), false, TRUE);
    }
    return local;
  }

  /** Starts or ends the lifetime of what a pointer points to. */
  private void mark(Lane pointer, Type type, boolean starts, String when) {
    Octet contents = starts ? Octet.UNDEF : Octet.POISON;
    memory.add(
        new Memory.Write(
            (object, at) -> and(when, terms.same(object, pointer.object())),
            (object, at) -> contents));
    dead.replaceAll(
        (local, was) -> {
          String isMarked = and(when, terms.same(local, pointer.object()));
          return terms.share(
              starts
                  ? and(was, not(isMarked))
                  : or(
                      was,
                      and(
                          isMarked,
                          terms.same(
                              objects.widened(pointer.bits(), type), objects.start(local)))));
        });
  }

  private void checkWrite(Lane pointer, String when) {
    run.trap(and(when, objects.isReadOnly(pointer.object())));
    dead.forEach(
        (local, isDead) -> run.trap(and(when, isDead, terms.same(local, pointer.object()))));
  }

  String widened(Lane number, Type type) {
    BigInteger known = valueOf(number.bits());
    return known != null
        ? literal(known.longValue(), Long.SIZE)
        : terms.share(resize(number.bits(), shapes.width(type), Long.SIZE, false));
  }

  /** Gives the 64-bit address of an access that happens on some condition. */
  String check(Lane pointer, Type type, String bytes, long alignment, String when) {
    String isBad =
        or(
            pointer.poison(),
            pointer.leeway().anyValue(),
            not(objects.holds(pointer, type, bytes)),
            not(Allocations.isAligned(pointer.bits(), shapes.width(type), alignment)));
    run.trap(and(when, isBad));
    run.rely(pointer, when);
    return objects.widened(pointer.bits(), type);
  }

  private List<Lane> load(Lane pointer, Type pointerType, Type type, long alignment, String when) {
    shapes.leaves(type);
    int size = (int) shapes.storeSize(type);
    String address =
        check(pointer, pointerType, bits(size, Long.SIZE), alignment, size == 0 ? FALSE : when);
    List<Octet> bytes =
        IntStream.range(0, size)
            .mapToObj(i -> memory.read(pointer.object(), terms.plus(address, i, Long.SIZE)))
            .toList();
    return run.operations.packing.fromBytes(bytes, type);
  }

  private void store(
      Lane pointer, Type pointerType, List<Lane> value, Type type, long alignment, String when) {
    List<Octet> bytes = run.operations.packing.toBytes(value, type);
    String address =
        check(
            pointer,
            pointerType,
            bits(bytes.size(), Long.SIZE),
            alignment,
            bytes.isEmpty() ? FALSE : when);
    checkWrite(pointer, bytes.isEmpty() ? FALSE : when);
    memory.store(terms.share(and(run.reached(), when)), pointer.object(), address, bytes);
  }

  /** Null for an intrinsic that is not one of these. */
  @Nullable List<Lane> call(Call call, List<List<Lane>> arguments) {
    Intrinsic intrinsic = Intrinsic.of(call);
    switch (intrinsic) {
      case MEMCPY, MEMCPY_INLINE, MEMMOVE, MEMSET, MEMSET_INLINE -> {
        if (!Constants.isZero(call.argument(3))) {
          return null;
        }
        transfer(call, arguments, intrinsic != Intrinsic.MEMMOVE);
      }
      case LIFETIME_START, LIFETIME_END -> {
        Lane pointer = arguments.get(arguments.size() - 1).get(0);
        mark(
            pointer,
            call.argument(arguments.size() - 1).type(),
            intrinsic == Intrinsic.LIFETIME_START,
            and(run.reached(), not(pointer.poison())));
      }
      case MASKED_LOAD, MASKED_GATHER, MASKED_STORE, MASKED_SCATTER -> {
        return masked(call, arguments);
      }
      default -> {
        return null;
      }
    }
    return List.of();
  }

  /** A fill or a copy, with the arguments of {@code memset} or {@code memcpy}. */
  void transfer(Call call, List<List<Lane>> arguments, boolean isDisjoint) {
    run.trap(arguments.get(2).get(0).poison());
    transfer(
        call,
        arguments.get(0).get(0),
        arguments.get(1).get(0),
        widened(arguments.get(2).get(0), call.argument(2).type()),
        isDisjoint);
  }

  void transfer(Call call, Lane to, Lane from, String length, boolean isDisjoint) {
    String happens = terms.share(not(terms.same(length, literal(0, Long.SIZE))));
    String target = check(to, call.argument(0).type(), length, 1, happens);
    checkWrite(to, happens);
    if (!call.argument(1).type().isPointer()) {
      Octet filler =
          new Octet(
              terms.share(
                  resize(from.bits(), shapes.width(call.argument(1).type()), Byte.SIZE, false)),
              from.poison(),
              from.leeway().anyValue(),
              Octet.NUMBER);
      memory.fill(run.reached(), to.object(), target, length, offset -> filler);
      return;
    }
    String source = check(from, call.argument(1).type(), length, 1, happens);
    if (isDisjoint) {
      String overlaps =
          or(
              of("bvult", of("bvsub", target, source), length),
              of("bvult", of("bvsub", source, target), length));
      run.trap(
          and(terms.same(to.object(), from.object()), not(terms.same(target, source)), overlaps));
    }
    Sight before = memory.sight(object -> TRUE);
    memory.fill(
        run.reached(),
        to.object(),
        target,
        length,
        offset -> before.read(from.object(), terms.share(of("bvadd", source, offset))));
  }

  private List<Lane> masked(Call call, List<List<Lane>> arguments) {
    boolean loads = !call.type().isVoid();
    int at = loads ? 0 : 1;
    Type data = loads ? call.type() : call.argument(0).type();
    Type pointerType = call.argument(at).type();
    List<Lane> mask = arguments.get(arguments.size() - (loads ? 2 : 1));
    long alignment =
        Math.max(
            1, call.argumentCount() == 4 ? ((IntConstant) call.argument(at + 1)).longValue() : 1);
    if (shapes.width(data) % Byte.SIZE != 0) {
      throw new Undecidable("a masked access of " + data.scalarType() + " is not modelled");
    }
    List<Lane> result = new ArrayList<>();
    for (int i = 0; i < mask.size(); i++) {
      run.trap(mask.get(i).poison());
      String when = terms.share(mask.get(i).isTrue());
      Lane pointer = arguments.get(at).get(pointerType.isVector() ? i : 0);
      long offset = pointerType.isVector() ? 0 : i * shapes.storeSize(data.scalarType());
      pointer =
          Lane.pointer(
              terms.plus(pointer.bits(), offset, shapes.width(pointerType)),
              pointer.poison(),
              pointer.object());
      long aligned = Long.lowestOneBit(alignment | offset);
      if (loads) {
        Lane loaded = load(pointer, pointerType, data.scalarType(), aligned, when).get(0);
        result.add(
            terms.share(Lane.choose(when, loaded, arguments.get(arguments.size() - 1).get(i))));
      } else {
        store(
            pointer,
            pointerType,
            List.of(arguments.get(0).get(i)),
            data.scalarType(),
            aligned,
            when);
      }
    }
    return result;
  }
}
