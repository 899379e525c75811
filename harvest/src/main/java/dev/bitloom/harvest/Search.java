package dev.bitloom.harvest;

import dev.bitloom.harvest.Expression.Literal;
import dev.bitloom.harvest.Expression.Node;
import dev.bitloom.harvest.Fitting.Column;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a cheaper equal of one expression, of up to two instructions. Candidates must pass a
 * few samples, then all, then the provers; an input that refutes one joins the samples.
 */
final class Search {
  private static final int FEW = 24;
  private static final int MOST_PROOFS = 6;

  private final Node source;
  private final Judge judge;
  private final Parts parts;
  private final Set<Expression> refused = new HashSet<>();
  private Samples samples;

  Search(Node source, Judge judge) {
    this.source = source;
    this.judge = judge;
    parts = new Parts(source);
    samples = Samples.draw(source);
  }

  Optional<Expression> cheaperEqual() {
    while (refused.size() < MOST_PROOFS && samples.results().length >= FEW) {
      Expression candidate = nextCandidate();
      if (candidate == null) {
        break;
      }
      if (judge.proves(source, candidate, input -> samples = samples.with(input))) {
        return Optional.of(candidate);
      }
      refused.add(candidate);
    }
    return Optional.empty();
  }

  private @Nullable Expression nextCandidate() {
    List<Expression> values = new ArrayList<>(parts.free);
    values.add(0, new Literal(source.width(), samples.results()[0]));
    Expression candidate = firstPlausible(values);
    if (candidate == null && source.cost() > 1) {
      candidate = oneInstructionOver(parts.free);
    }
    if (candidate == null && source.cost() > 2) {
      candidate = oneInstructionOver(parts.instructions());
    }
    return candidate;
  }

  private @Nullable Expression oneInstructionOver(List<? extends Expression> operands) {
    Samples few = samples.first(FEW);
    Fitting rough = new Fitting(parts, few, source.width());
    Fitting exact = new Fitting(parts, samples, source.width());
    Map<Integer, Set<LongBuffer>> useless = new HashMap<>();
    for (Expression operand : operands) {
      long[] values = few.values(operand);
      Set<LongBuffer> known = useless.computeIfAbsent(operand.width(), unused -> new HashSet<>());
      if (known.contains(LongBuffer.wrap(values))) {
        continue;
      }
      if (rough.over(new Column(operand, values)).isEmpty()) {
        known.add(LongBuffer.wrap(values));
        continue;
      }
      Expression candidate =
          firstPlausible(exact.over(new Column(operand, samples.values(operand))));
      if (candidate != null) {
        return candidate;
      }
    }
    return null;
  }

  private @Nullable Expression firstPlausible(List<? extends Expression> candidates) {
    for (Expression candidate : candidates) {
      if (candidate.width() == source.width()
          && !refused.contains(candidate)
          && samples.accept(candidate)) {
        return candidate;
      }
    }
    return null;
  }
}
