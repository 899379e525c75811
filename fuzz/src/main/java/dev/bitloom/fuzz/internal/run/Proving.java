package dev.bitloom.fuzz.internal.run;

import static java.util.Objects.requireNonNull;

import dev.bitloom.fuzz.Verdict;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.prove.FunctionProver;
import dev.bitloom.prove.Proof;
import dev.bitloom.prove.Witness;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Proves pairs of functions, and runs what the solver finds in the interpreter. For one thread at a
 * time.
 */
public final class Proving implements AutoCloseable {
  /** The solver does not give all of an input, nor the second function's choices. */
  private static final int REPLAYS = 24;

  private static final int ALIGNMENT = 64;

  /** What a proof comes to. */
  public enum Outcome {
    PROVED,
    BOUNDED,
    DIFFERS,
    UNDECIDED
  }

  /** The detail is the bound, the input or the reason. */
  public record Result(String function, Outcome outcome, String detail) {
    @Override
    public String toString() {
      return function
          + switch (outcome) {
            case PROVED -> detail.isEmpty() ? " is proved" : " is proved: ";
            case BOUNDED -> " is proved up to ";
            case DIFFERS -> " differs ";
            case UNDECIDED -> " is undecided: ";
          }
          + detail;
    }
  }

  private final FunctionProver prover;

  public Proving(Duration limit) {
    prover = new FunctionProver(limit);
  }

  public Result prove(Comparison comparison, Comparison.Pair pair) {
    IrFunction second = pair.second();
    if (second == null) {
      return resultOf(comparison.verdict(pair));
    }
    if (comparison.isUnchanged(pair)) {
      return new Result(pair.name(), Outcome.PROVED, "it is unchanged");
    }
    @Nullable Verdict[] replayed = {null};
    Proof proof =
        prover.prove(
            pair.first(),
            second,
            witness -> {
              replayed[0] = comparison.replay(pair, new Replay(comparison).of(witness), REPLAYS);
              return replayed[0] != null;
            });
    return switch (proof.outcome()) {
      case PROVED -> new Result(pair.name(), Outcome.PROVED, "");
      case BOUNDED ->
          orSampled(new Result(pair.name(), Outcome.BOUNDED, proof.detail()), comparison, pair);
      case SUSPECT -> resultOf(requireNonNull(replayed[0]));
      case UNDECIDED ->
          orSampled(new Result(pair.name(), Outcome.UNDECIDED, proof.detail()), comparison, pair);
    };
  }

  /** Where the proof has a gap, sampling may still find a difference. */
  private static Result orSampled(Result result, Comparison comparison, Comparison.Pair pair) {
    Verdict sampled = comparison.verdict(pair);
    return sampled.outcome() == Verdict.Outcome.DIFFERS ? resultOf(sampled) : result;
  }

  private static Result resultOf(Verdict verdict) {
    return new Result(
        verdict.function(),
        verdict.outcome() == Verdict.Outcome.DIFFERS ? Outcome.DIFFERS : Outcome.UNDECIDED,
        verdict.detail());
  }

  @Override
  public void close() {
    prover.close();
  }

  /** Moves the solver's objects to the interpreter's, with their distances and low bits. */
  private static final class Replay {
    private final Comparison comparison;
    private final Map<Integer, Long> shifts = new HashMap<>();

    Replay(Comparison comparison) {
      this.comparison = comparison;
    }

    Overrides of(Witness witness) {
      Overrides overrides = new Overrides();
      for (List<Witness.Scalar> argument : witness.arguments()) {
        overrides.arguments.put(overrides.arguments.size(), lanes(argument));
      }
      overrides.arguments.values().removeIf(lanes -> lanes.length == 0);
      for (List<Witness.Scalar> result : witness.results()) {
        overrides.results.put((long) overrides.results.size(), lanes(result));
      }
      witness
          .memory()
          .forEach(
              cell -> overrides.bytes.put(address(cell.place()), Lane.of(Byte.SIZE, cell.value())));
      return overrides;
    }

    private Lane[] lanes(List<Witness.Scalar> scalars) {
      return scalars.stream()
          .map(
              scalar ->
                  scalar.isPoison()
                      ? Lane.poison(scalar.bits().width())
                      : scalar.place() == null
                          ? Lane.of(scalar.bits())
                          : Lane.of(scalar.bits().width(), address(scalar.place())))
          .toArray(Lane[]::new);
    }

    private long address(Witness.Place place) {
      long global = place.global().isEmpty() ? 0 : comparison.addressOf(place.global());
      if (global != 0) {
        return global + place.offset();
      }
      long home = World.placeIn(shifts.size() % World.SHARED_BUFFERS);
      return place.address()
          + shifts.computeIfAbsent(place.object(), unused -> home - (place.address() & -ALIGNMENT));
    }
  }
}
