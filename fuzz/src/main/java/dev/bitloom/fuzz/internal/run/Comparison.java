package dev.bitloom.fuzz.internal.run;

import static java.util.Objects.requireNonNull;

import dev.bitloom.fuzz.Verdict;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares the functions of two modules on sampled inputs. */
public final class Comparison {
  /** A function that the first module defines, and the second's definition of that name if any. */
  public record Pair(String name, IrFunction first, @Nullable IrFunction second) {}

  /** The steps that one function may take for each input that is asked for, on average. */
  private static final int STEPS_PER_INPUT = 2_000;

  /** Agreement takes more than one input in this many. */
  private static final int LEAST_SHARE = 50;

  private static final List<Integer> NUMERIC_PROMISES =
      List.of(
          MetadataKinds.RANGE,
          MetadataKinds.ALIGN,
          MetadataKinds.DEREFERENCEABLE,
          MetadataKinds.DEREFERENCEABLE_OR_NULL,
          MetadataKinds.FPMATH);

  private final IrModule before;
  private final IrModule after;
  private final Map<String, GlobalValue> originals;
  private final Map<String, GlobalValue> rewritten;
  private final GlobalPlaces places;
  private final Baselines baselines;
  private final int placement;
  private final int inputs;
  private final long seed;
  private final ModuleFacts facts;
  private boolean triesPoison = true;
  private boolean steers;

  public Comparison(IrModule before, IrModule after, int inputs, long seed, Baselines baselines) {
    this.before = before;
    this.after = after;
    this.originals = GlobalPlaces.byName(before);
    this.rewritten = GlobalPlaces.byName(after, originals);
    this.places = new GlobalPlaces(List.of(originals, rewritten));
    this.baselines = baselines;
    this.placement = baselines.placement(originals.values().stream().map(places::of).toList());
    this.inputs = inputs;
    this.seed = seed;
    this.facts = new ModuleFacts(before, after);
  }

  /** Has no argument be poison, for a tool that knows none. */
  public void leaveOutPoison() {
    triesPoison = false;
  }

  /** Has half the inputs led into code that none has reached, which large functions need. */
  public void steerInputs() {
    steers = true;
  }

  /** Whether a function soon runs to its end on one of a few inputs. */
  public static boolean canFinish(IrFunction function, int inputs) {
    Samples samples = Samples.of(function);
    Setting setting =
        new Setting(
            function.module(),
            1,
            new GlobalPlaces(),
            new ModuleFacts(function.module(), function.module()));
    for (int i = 0; i < inputs; i++) {
      Trace trace =
          baseline(
                  function,
                  new Input(i, false, true, false, Overrides.NONE),
                  samples,
                  setting,
                  null)
              .trace();
      if (trace.isComplete() || trace.steps() > STEPS_PER_INPUT) {
        return trace.steps() <= STEPS_PER_INPUT;
      }
    }
    return false;
  }

  /** The functions to compare, in the order of the first module. */
  public List<Pair> pairs() {
    List<Pair> pairs = new ArrayList<>();
    originals.forEach(
        (name, global) -> {
          if (global instanceof IrFunction first && !first.isDeclaration()) {
            pairs.add(
                new Pair(
                    name,
                    first,
                    rewritten.get(name) instanceof IrFunction second && !second.isDeclaration()
                        ? second
                        : null));
          }
        });
    return pairs;
  }

  public Verdict verdict(Pair pair) {
    return judge(pair).verdict();
  }

  public Judgement judge(Pair pair) {
    try {
      Verdict plain = withoutRunning(pair);
      if (plain != null) {
        return new Judgement(plain, 0, 0);
      }
      Judgement sampled = sample(pair.name(), pair.first(), requireNonNull(pair.second()));
      return new Judgement(excused(pair, sampled.verdict()), sampled.judged(), sampled.tried());
    } catch (Stop stop) {
      return new Judgement(unjudged(pair.name(), stop.reason()), 0, 0);
    }
  }

  /** The verdict on a function that is gone or has another signature; else null. */
  public @Nullable Verdict withoutRunning(Pair pair) {
    IrFunction second = pair.second();
    if (second == null) {
      return pair.first().linkage().isDiscardable() || pair.first().name().isEmpty()
          ? unjudged(pair.name(), "the second module does not define it")
          : new Verdict(
              pair.name(),
              Verdict.Outcome.DIFFERS,
              "because the second module does not define it, though others may call it");
    }
    return lanes(pair.first()).equals(lanes(second))
        ? null
        : new Verdict(
            pair.name(),
            pair.first().linkage().isLocal() ? Verdict.Outcome.UNJUDGED : Verdict.Outcome.DOUBTFUL,
            "its two signatures differ");
  }

  private Verdict excused(Pair pair, Verdict verdict) {
    return verdict.outcome() == Verdict.Outcome.DIFFERS
            && facts.callSites.get().constrain(pair.first(), requireNonNull(pair.second()))
        ? unjudged(pair.name(), "it may have been fitted to its callers, which speak for it")
        : verdict;
  }

  /** Whether a function is the same in both, with all that its attributes and constants say. */
  boolean isUnchanged(Pair pair) {
    return before.release() == after.release()
        && before.dataLayout().equals(after.dataLayout())
        && essence(pair.first()).equals(essence(requireNonNull(pair.second())));
  }

  private static List<String> essence(IrFunction function) {
    IrPrinter printer = IrPrinter.isolated(function.module());
    List<String> parts =
        new ArrayList<>(List.of(printer.definition(function), function.attributes().toString()));
    Set<Value> seen = new HashSet<>();
    Deque<Type> types = new ArrayDeque<>();
    Deque<Value> pending = new ArrayDeque<>();
    for (Instruction instruction : function.instructions()) {
      parts.add(
          instruction instanceof Call call
              ? call.attributes() + " " + call.calleeAttributes()
              : "");
      for (int kind : NUMERIC_PROMISES) {
        MdNode promise = instruction.attachments().get(kind);
        parts.add(promise == null ? "" : printer.metadata(promise));
      }
      pending.add(instruction);
      Collections.addAll(pending, instruction.operands());
    }
    for (Value value; (value = pending.poll()) != null; ) {
      types.add(value.type());
      types.add(
          value instanceof GlobalVariable variable
              ? variable.valueType()
              : value.opcode() == Opcode.GETELEMENTPTR
                  ? value.sourceElementType()
                  : value.opcode() == Opcode.ALLOCA
                      ? ((MemoryAccess) value).accessType()
                      : value.type());
      if (value instanceof IrFunction callee) {
        parts.add(String.valueOf(callee.callingConvention()));
      } else if (value instanceof Constant && seen.add(value)) {
        parts.add(value instanceof GlobalValue global ? printer.definition(global) : "");
        IntStream.range(0, value.operandCount()).mapToObj(value::operand).forEach(pending::add);
      }
    }
    // The text has only the names of structs.
    Set<Type> known = new HashSet<>();
    for (Type type; (type = types.poll()) != null; ) {
      if (known.add(type)) {
        List<Type> members = IntStream.range(0, type.partCount()).mapToObj(type::part).toList();
        parts.add(type instanceof StructType struct ? struct.isPacked() + " " + members : "");
        types.addAll(members);
      }
    }
    return parts;
  }

  /** Where a global of the first module lies; 0 if there is none of that name. */
  long addressOf(String name) {
    GlobalValue global = before.global(name);
    return global == null ? 0 : places.of(global).address();
  }

  /** Runs both functions on inputs that have these parts; null unless they differ on one. */
  @Nullable Verdict replay(Pair pair, Overrides overrides, int attempts) {
    IrFunction second = requireNonNull(pair.second());
    SplittableRandom seeds = new SplittableRandom(seed);
    try {
      for (int i = 0; i < attempts; i++) {
        Input input = new Input(seeds.nextLong(), i % 2 == 0, false, true, overrides);
        Baselines.Baseline original =
            baseline(pair.first(), input, Samples.of(), settings(before, pair.first())[1], null);
        Trace actual =
            new Run(
                    second,
                    original.run().world,
                    settings(after, pair.first())[1],
                    new Choices(seeds.split()))
                .execute();
        Verdict verdict = difference(pair.name(), pair.first(), original, actual);
        if (verdict != null) {
          return excused(pair, verdict);
        }
      }
      return null;
    } catch (Stop stop) {
      return null;
    }
  }

  private static @Nullable Verdict difference(
      String name, IrFunction first, Baselines.Baseline original, Trace actual) {
    String difference = original.trace().difference(actual);
    if (difference == null) {
      return null;
    }
    String doubt = original.trace().doubt() != null ? original.trace().doubt() : actual.doubt();
    String example = describe(first, original.run()) + difference;
    return doubt == null
        ? new Verdict(name, Verdict.Outcome.DIFFERS, example)
        : new Verdict(name, Verdict.Outcome.DOUBTFUL, doubt + "; " + example);
  }

  private static Verdict unjudged(String name, String reason) {
    return new Verdict(name, Verdict.Outcome.UNJUDGED, reason);
  }

  /** The widths of the lanes of the result and of each parameter; the same for any pointee. */
  private static List<List<Integer>> lanes(IrFunction function) {
    Shapes shapes = new Shapes(function.module().dataLayout(), 1);
    List<List<Integer>> widths = new ArrayList<>();
    for (int i = 0; i < function.functionType().partCount(); i++) {
      widths.add(
          shapes.leaves(function.functionType().part(i)).stream().map(shapes::width).toList());
    }
    return widths;
  }

  private Judgement sample(String name, IrFunction first, IrFunction second) {
    Samples ofFirst = Samples.of(first);
    Samples ofBoth = Samples.of(first, second);
    Setting[] firstSettings = settings(before, first);
    Setting[] secondSettings = settings(after, first);
    SplittableRandom seeds = new SplittableRandom(seed + name.hashCode());
    Verdict doubtful = null;
    String obstacle = "";
    int judged = 0;
    int tried = 0;
    Steering steering = steers ? new Steering(first, seeds.split()) : null;
    for (long budget = (long) inputs * STEPS_PER_INPUT; tried < inputs && budget > 0; tried++) {
      Input steered = steering == null || tried % 4 == 0 ? null : steering.next();
      boolean tame = (tried >= 8 && 4 * judged < tried) || (steers && tried % 8 == 0);
      Input input =
          steered != null
              ? steered
              : new Input(seeds.nextLong(), tame, triesPoison, steers, Overrides.NONE);
      // An input that is steered from another keeps all else of it.
      int variant = (int) (input.seed() & 7);
      Setting setting = firstSettings[variant % 2];
      // Most inputs owe nothing to the second function, so that their first runs can be shared.
      Baselines.Baseline original =
          variant < 6 && steering == null
              ? baselines.get(
                  placement, first, input, () -> baseline(first, input, ofFirst, setting, null))
              : baseline(first, input, variant < 6 ? ofFirst : ofBoth, setting, steering);
      Trace expected = original.trace();
      Trace actual =
          expected.events().isEmpty()
              ? expected
              : new Run(
                      second,
                      original.run().world,
                      secondSettings[variant % 2],
                      new Choices(seeds.split()))
                  .execute();
      budget -= expected.steps() + actual.steps();
      Verdict verdict = difference(name, first, original, actual);
      if (verdict != null && verdict.outcome() == Verdict.Outcome.DIFFERS) {
        return new Judgement(verdict, judged, tried + 1);
      } else if (verdict != null) {
        doubtful = doubtful != null ? doubtful : verdict;
      } else if (expected.isComplete() && actual.isComplete()) {
        judged++;
      } else {
        obstacle = expected.isComplete() ? "in the second, " + actual.reason() : expected.reason();
      }
    }
    String count = judged + " of " + tried + " inputs";
    Verdict verdict =
        judged * LEAST_SHARE > tried
            ? new Verdict(name, Verdict.Outcome.AGREES, "on " + count)
            : unjudged(name, obstacle + (judged == 0 ? "" : "; only " + count + " got through"));
    return new Judgement(doubtful != null ? doubtful : verdict, judged, tried);
  }

  private static Baselines.Baseline baseline(
      IrFunction function,
      Input input,
      Samples samples,
      Setting setting,
      @Nullable Steering steering) {
    Run run =
        new Run(
            function,
            new World(input, samples, setting.shapes(), function),
            setting,
            new Choices(null));
    if (steering != null) {
      steering.begin(input);
      run.steering = steering;
    }
    return new Baselines.Baseline(run, run.execute());
  }

  /** Settings for two values of vscale that the function allows. */
  private Setting[] settings(IrModule module, IrFunction function) {
    long range = function.attributes().function().number(AttributeKind.VSCALE_RANGE);
    int least = (int) Math.max(1, Math.min(range >>> Integer.SIZE, 1 << 16));
    return new Setting[] {
      new Setting(module, least, places, facts),
      new Setting(module, (int) range == least ? least : 2 * least, places, facts)
    };
  }

  private static String describe(IrFunction function, Run run) {
    IrPrinter printer = IrPrinter.isolated(function.module());
    Lane[][] arguments = run.arguments();
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < arguments.length; i++) {
      texts.add(
          printer.operand(function.argument(i))
              + " = "
              + Spelling.value(function.argument(i).type(), arguments[i]));
    }
    return texts.isEmpty() ? "" : "with " + String.join(", ", texts) + ": ";
  }
}
