package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One execution of a function on one input, and the parts of the interpreter that share it. */
final class Run {
  static final int MOST_STEPS = 20_000;
  private static final int MOST_EVENTS = 256;

  final World world;
  final Choices choices;
  final Shapes shapes;
  final GlobalPlaces places;
  final Memory memory;
  final Encoding encoding;
  final Operations operations;
  final ConstantValues constants;
  final Promises promises;
  final Accesses accesses;
  final Calls calls;

  /** Null unless the run is followed to find better inputs. */
  @Nullable Steering steering;

  /** Then, the origins of the last call's arguments and of its result. */
  @Nullable Origin @Nullable [] passed;

  @Nullable Origin returned;

  /** The last call that was an event. */
  @Nullable Call lastCall;

  final Setting setting;

  private final IrFunction function;
  private final List<Event> events = new ArrayList<>();
  private int steps;

  Run(IrFunction function, World world, Setting setting, Choices choices) {
    this.function = function;
    this.world = world;
    this.setting = setting;
    this.choices = choices;
    this.shapes = setting.shapes();
    this.places = setting.places();
    this.memory = new Memory(choices, world, function, places.end());
    this.encoding = new Encoding(choices, shapes, memory);
    this.operations = new Operations(choices, shapes, memory);
    this.constants = new ConstantValues(this, setting.plainConstants());
    this.promises = new Promises(this);
    this.accesses = new Accesses(this);
    this.calls = new Calls(this);
  }

  Trace execute() {
    try {
      Type type = function.functionType().returnType();
      Lane[] result = new Frame(this, function).execute(arguments());
      if (steering != null) {
        steering.seen();
      }
      events.add(
          new Event(
              "returns",
              List.of(type),
              type.isVoid() ? List.of() : Collections.singletonList(result),
              List.of(),
              memory.snapshot(true),
              true));
      return new Trace(events, Trace.Ending.RETURNED, "", choices.doubt(), steps);
    } catch (Unwinding exception) {
      if (world.hasArgument(AttributeKind.DEAD_ON_UNWIND)) {
        choices.doubt("dead_on_unwind is not modelled");
      }
      events.add(
          new Event("unwinds", List.of(), List.of(), List.of(), memory.snapshot(true), true));
      return new Trace(events, Trace.Ending.RETURNED, "", choices.doubt(), steps);
    } catch (Stop stop) {
      return new Trace(events, stop.ending(), stop.reason(), choices.doubt(), steps);
    }
  }

  Lane[][] arguments() {
    Lane[][] arguments = new Lane[function.argumentCount()][];
    Arrays.setAll(
        arguments, i -> received(function.functionType().parameter(i), world.arguments().get(i)));
    return arguments;
  }

  /** A value from outside, whose pointers get the objects that are at their addresses. */
  Lane[] received(Type type, Lane[] value) {
    List<Type> leaves = shapes.leaves(type);
    Lane[] lanes = new Lane[value.length];
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = leaves.get(i).isPointer() ? memory.pointerAt(value[i]) : value[i];
    }
    return lanes;
  }

  /** Whether the last event is one at which the program may end, and this call made it. */
  boolean endedWith(Call call) {
    return call == lastCall && events.get(events.size() - 1).mayBeLast();
  }

  void spend(int work) {
    steps += work;
    if (steps > MOST_STEPS) {
      throw Stop.unknown("it runs for more than " + MOST_STEPS + " steps");
    }
  }

  /** Records an event, and returns how many came before it. */
  int observe(Event event) {
    if (events.size() == MOST_EVENTS) {
      throw Stop.unknown("it makes more than " + MOST_EVENTS + " calls to the outside");
    }
    events.add(event);
    if (steering != null && event.mayBeLast()) {
      steering.seen();
    }
    return events.size() - 1;
  }
}
