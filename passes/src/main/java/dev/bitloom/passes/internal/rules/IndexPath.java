package dev.bitloom.passes.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.value.GepSteps;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The indices of a getelementptr that a rule would build. A proof takes each of them to move the
 * address as it did in the pattern, which is so if it steps through the same type.
 */
final class IndexPath {
  private final Type base;

  /** Null stands for a single index, which may have yet to be built. */
  private final List<@Nullable Value> indices = new ArrayList<>();

  private @Nullable Type source;
  private @Nullable Type reached;
  private Type shape;
  private boolean fits = true;

  IndexPath(Type base) {
    this.base = base;
    shape = base;
  }

  /** What the index at a position counts, if that lies as in an array; else null. */
  static @Nullable Type elementAt(Value gep, int position) {
    if (position == 1) {
      return gep.sourceElementType();
    }
    return GepSteps.outerType(gep, position) instanceof ArrayType array ? array.part(0) : null;
  }

  /** Appends the operands of a getelementptr from one position to just before another. */
  IndexPath run(Value gep, int from, int to) {
    if (from < to) {
      fits &= reached == (from == 1 ? null : GepSteps.outerType(gep, from));
      source = from == 1 ? gep.sourceElementType() : source;
      reached = GepSteps.outerType(gep, to);
    }
    for (int i = from; i < to; i++) {
      indices.add(gep.operand(i));
      widen(gep.operand(i).type());
    }
    return this;
  }

  /** Appends an index that counts these elements, and has as many lanes as a value. */
  IndexPath single(Type element, Value lanes) {
    fits &= reached == null || (reached instanceof ArrayType array && array.part(0) == element);
    source = reached == null ? element : source;
    reached = element;
    indices.add(null);
    widen(lanes.type());
    return this;
  }

  private void widen(Type index) {
    if (index.isVector()) {
      fits &= !shape.isVector() || shape.hasShapeOf(index);
      shape = index;
    }
  }

  /** Whether the indices follow on from each other, and lead to a pointer of this type. */
  boolean gives(Type result) {
    IrContext context = result.context();
    return fits
        && source != null
        && reached != null
        && shape.hasShapeOf(result)
        && base.scalarType() == context.pointerTo(source, base.addressSpace())
        && result.scalarType() == context.pointerTo(reached, base.addressSpace());
  }

  Type sourceElementType() {
    return requireNonNull(source);
  }

  /** All the operands, given the base and then the single indices. */
  Value[] operands(Value... given) {
    Value[] operands = new Value[1 + indices.size()];
    int next = 0;
    for (int i = 0; i < operands.length; i++) {
      Value known = i == 0 ? null : indices.get(i - 1);
      operands[i] = known != null ? known : given[next++];
    }
    return operands;
  }
}
