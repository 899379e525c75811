package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A call of code that is not there to interpret. One that may write is an event, and does some of
 * what its attributes allow. One that may not is a function of its arguments, or of the first byte
 * that they point to.
 */
final class ExternalCall {
  private static final int BYTES_SEEN = 64;
  private static final int BYTES_WRITTEN = 8;

  private final Run run;
  private final Call call;
  private final AttributeList declared;
  private final Lane[][] arguments;
  private final MemoryEffects effects;
  private final String name;

  ExternalCall(Run run, Call call, @Nullable IrFunction callee, Lane[][] arguments) {
    this.run = run;
    this.call = call;
    this.declared = callee == null ? AttributeList.EMPTY : callee.attributes();
    this.arguments = arguments;
    this.effects =
        MemoryEffects.of(call.attributes().function())
            .intersect(MemoryEffects.of(declared.function()));
    this.name =
        callee != null
            ? run.places.of(callee).name()
            : call.callee() instanceof InlineAsm asm
                ? "asm \"" + ByteStrings.escape(asm.text()) + '"'
                : "a pointer";
    boolean isKnownToOptimizers =
        callee != null
            && (callee.name().startsWith(Intrinsic.PREFIX)
                || LibraryCall.isWellKnown(callee.name())
                || has(AttributeKind.ALLOC_KIND));
    if (callee != null
        && (isKnownToOptimizers
            ? !run.setting.facts().isLeftAlone(callee.name())
            : run.setting.facts().lostItsCopy(callee))) {
      run.choices.doubt(name + " is not interpreted");
    } else if (callee == null
        ? has(AttributeKind.ALLOC_KIND) || describesAllocation(false)
        : describesAllocation(isKnownToOptimizers)) {
      run.choices.doubt("what " + name + " allocates is not modelled");
    }
  }

  /** Whether the call states a size or an alignment that an optimizer could know of the callee. */
  private boolean describesAllocation(boolean isKnownToOptimizers) {
    AttributeSet result = call.attributes().result();
    return (result.has(AttributeKind.DEREFERENCEABLE)
            || result.has(AttributeKind.DEREFERENCEABLE_OR_NULL)
            || result.has(AttributeKind.ALIGN))
        && (isKnownToOptimizers
            || has(AttributeKind.ALLOC_SIZE)
            || IntStream.range(0, arguments.length)
                .anyMatch(i -> has(i, AttributeKind.ALLOC_ALIGN)));
  }

  private boolean has(AttributeKind kind) {
    return call.attributes().function().has(kind) || declared.function().has(kind);
  }

  private boolean has(int argument, AttributeKind kind) {
    return call.attributes().parameter(argument).has(kind)
        || declared.parameter(argument).has(kind);
  }

  Lane[] apply(Lane[] target) {
    boolean observable =
        effects.mayWrite()
            || has(AttributeKind.NO_RETURN)
            || (call.callee() instanceof InlineAsm asm && asm.hasOption(InlineAsm.SIDE_EFFECT));
    Lane[] result = observable ? observed(target) : pure(target);
    for (int i = 0; i < arguments.length; i++) {
      if (has(i, AttributeKind.RETURNED)) {
        return run.operations.bitcast(call.type(), arguments[i]);
      }
    }
    return result;
  }

  private Lane[] pure(Lane[] target) {
    long hash = target[0].bits().longValue();
    Lane.State state = Lane.State.FIXED;
    boolean known = true;
    for (int i = 0; i < arguments.length; i++) {
      boolean reads = mayReadThrough(i) && arguments[i][0].isExact();
      // A pointer that has lost its object, in an open choice or as an integer, may read any byte.
      known &= !reads || arguments[i][0].object() != null || arguments[i][0].bits().isZero();
      for (Lane lane : reads ? pointee(arguments[i][0], 1) : arguments[i]) {
        hash = hash * 1_000_003 + lane.bits().hashCode();
        state = state.or(lane.state());
        known &= lane.asInteger().isExact();
      }
    }
    Lane.State worst = state;
    return known || !run.choices.isAbstract()
        ? result(hash, run.world.random("pure", hash))
        : run.shapes.filled(call.type(), width -> Lane.any(width, worst));
  }

  private Lane[] observed(Lane[] target) {
    boolean returns = has(AttributeKind.WILL_RETURN) && has(AttributeKind.NO_UNWIND);
    if (returns && effects.onlyArgumentMemory()) {
      run.choices.doubt("a call of " + name + " may be dropped if what it writes is never read");
    }
    int event = run.observe(event(target, !returns));
    run.lastCall = call;
    SplittableRandom random = run.world.random(name, event);
    if (has(AttributeKind.NO_RETURN)) {
      throw Stop.halted(name);
    }
    Lane[] result = result(event, random);
    if (random.nextBoolean() && effects.access(MemoryEffects.Location.OTHER).mayWrite()) {
      run.memory.clobber();
    }
    long filler = random.nextLong();
    for (int i = 0; i < arguments.length; i++) {
      boolean writable =
          !has(i, AttributeKind.READ_ONLY)
              && !has(i, AttributeKind.READ_NONE)
              && !has(i, AttributeKind.BY_VAL);
      if (writable
          && call.argument(i).type().isPointer()
          && effects.access(MemoryEffects.Location.ARGUMENT).mayWrite()) {
        scribble(arguments[i][0], filler, run.world.filling(event, i));
      }
    }
    if (run.world.throwsAt(event) && mayThrow()) {
      throw new Unwinding(event);
    }
    return result;
  }

  private boolean mayThrow() {
    return !has(AttributeKind.NO_UNWIND)
        && !(call.callee() instanceof InlineAsm asm && !asm.hasOption(InlineAsm.UNWIND));
  }

  private boolean mayReadThrough(int argument) {
    return call.argument(argument).type().isPointer()
        && effects.access(MemoryEffects.Location.ARGUMENT).mayRead()
        && !has(argument, AttributeKind.WRITE_ONLY)
        && !has(argument, AttributeKind.READ_NONE)
        && !has(argument, AttributeKind.INITIALIZES);
  }

  private Event event(Lane[] target, boolean mayBeLast) {
    List<Type> types = new ArrayList<>();
    List<Lane[]> values = new ArrayList<>();
    List<Lane[]> pointees = new ArrayList<>();
    for (int i = 0; i < arguments.length; i++) {
      Type copied = Calls.byValue(call, declared, i);
      long seen =
          copied != null ? run.shapes.allocSize(copied) : mayReadThrough(i) ? BYTES_SEEN : 0;
      types.add(call.argument(i).type());
      values.add(copied != null ? new Lane[0] : arguments[i]);
      pointees.add(
          call.argument(i).type().isPointer() ? pointee(arguments[i][0], seen) : new Lane[0]);
    }
    if (name.equals("a pointer")) {
      types.add(call.callee().type());
      values.add(target);
    }
    boolean readsAll = effects.access(MemoryEffects.Location.OTHER).mayRead();
    return new Event(
        "calls " + name,
        types,
        values,
        pointees,
        readsAll ? run.memory.snapshot(false) : new TreeMap<>(),
        mayBeLast);
  }

  /** How many bytes, up to a limit, a pointer can access. */
  private static int room(Lane pointer, long limit) {
    Allocation object = pointer.object();
    return object == null || !object.isLive() || !object.holds(pointer.bits(), 0)
        ? 0
        : (int) Math.min(Math.min(limit, BYTES_SEEN), object.size() - object.offsetOf(pointer));
  }

  private Lane[] pointee(Lane argument, long limit) {
    Lane pointer = run.choices.isAbstract() ? argument : run.memory.pointerAt(argument);
    Lane[] bytes = new Lane[room(pointer, limit)];
    Allocation object = pointer.object();
    if (object != null) {
      Arrays.setAll(bytes, i -> object.read(object.offsetOf(pointer) + i));
    }
    return bytes;
  }

  private void scribble(Lane argument, long filler, ForeignBytes filling) {
    if (!argument.isExact()) {
      run.choices.doubt("a pointer that is not known is passed to " + name);
    }
    Lane pointer = run.memory.pointerAt(argument);
    Allocation object = pointer.object();
    Lane[] bytes = new Lane[room(pointer, BYTES_WRITTEN)];
    if (object != null
        && bytes.length > 0
        && run.world.isTame()
        && object.reach() == Allocation.Reach.LOCAL
        && object.offsetOf(pointer) == 0) {
      // Much code has a callee set up its struct.
      object.reset(filling);
    } else if (object != null && bytes.length > 0 && object.reach() != Allocation.Reach.CONSTANT) {
      Arrays.setAll(bytes, i -> Lane.of(Byte.SIZE, filler >>> Byte.SIZE * i));
      object.write(object.offsetOf(pointer), bytes);
    }
  }

  /** The key is the number of an event, or the hash of a pure call. */
  private Lane[] result(long key, SplittableRandom random) {
    Lane[] arbitrary = arbitraryResult(random);
    Lane[] chosen = run.world.overrides().results.get(key);
    boolean fits =
        chosen != null
            && chosen.length == arbitrary.length
            && IntStream.range(0, chosen.length)
                .allMatch(i -> chosen[i].width() == arbitrary[i].width());
    boolean isNew = call.hasResultAttribute(AttributeKind.NO_ALIAS);
    Lane[] result =
        chosen != null && fits && (!isNew || chosen[0].bits().isZero())
            ? run.received(call.type(), chosen)
            : arbitrary;
    run.returned =
        run.steering != null && result.length == 1 ? run.steering.ofResult(key, result[0]) : null;
    return result;
  }

  private Lane[] arbitraryResult(SplittableRandom random) {
    AttributeSet attributes = declared.result().with(call.attributes().result());
    if (attributes.has(AttributeKind.NO_ALIAS)) {
      Lane fill = Lane.of(Byte.SIZE, random.nextInt(3));
      return new Lane[] {
        run.memory.allocate(
            run.shapes.width(call.type()), run.world.bufferSize(), LibraryCall.HEAP_ALIGNMENT, fill)
      };
    }
    return run.received(call.type(), run.world.arbitrary(call.type(), attributes, random));
  }
}
