package dev.bitloom.analysis;

import dev.bitloom.analysis.internal.induction.Sum;
import dev.bitloom.ir.Value;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How often a loop's header runs, as in LLVM: once more than the loop goes back to it. So where the
 * test is at the top, the body runs once less.
 *
 * <p>It holds for runs that have no undefined behaviour. A call that throws out of the function or
 * never returns may end the loop sooner.
 */
public final class TripCount {
  private final @Nullable Sum backEdges;

  /** Negative if no bound is known. */
  private final long mostBackEdges;

  private final Function<Value, String> names;

  TripCount(@Nullable Sum backEdges, long mostBackEdges, Function<Value, String> names) {
    this.backEdges = backEdges;
    this.mostBackEdges = mostBackEdges;
    this.names = names;
  }

  /** The count, if it is always the same and a {@code long} holds it. */
  public OptionalLong constant() {
    return backEdges != null && backEdges.isConstant() ? maximum() : OptionalLong.empty();
  }

  /** A number that the count never exceeds, if one is known that a {@code long} holds. */
  public OptionalLong maximum() {
    return mostBackEdges < 0 || mostBackEdges == Long.MAX_VALUE
        ? OptionalLong.empty()
        : OptionalLong.of(mostBackEdges + 1);
  }

  /** The count in terms of values from before the loop, if it is known. It may be a constant. */
  public Optional<TripFormula> formula() {
    return Optional.ofNullable(backEdges).map(sum -> new TripFormula(sum, names));
  }
}
