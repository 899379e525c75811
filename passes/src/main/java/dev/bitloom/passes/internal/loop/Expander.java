package dev.bitloom.passes.internal.loop;

import dev.bitloom.analysis.internal.induction.Sum;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds the instructions that compute a {@link Sum}. They carry no flags, so they add no poison.
 */
final class Expander {
  private final FoldingBuilder build;
  private final FunctionContext context;
  private final Map<Sum.Atom, Value> built = new HashMap<>();

  Expander(FunctionContext context, Instruction place) {
    this.context = context;
    this.build = new FoldingBuilder(context).before(place);
  }

  FoldingBuilder build() {
    return build;
  }

  /** The pointer that a sum is an offset from, if it has exactly one, counted once. */
  static @Nullable Value baseOf(Sum sum) {
    Value base = null;
    for (Map.Entry<Sum.Atom, ApInt> term : sum.terms().entrySet()) {
      if (term.getKey() instanceof Sum.Opaque opaque && opaque.value().type().isPointer()) {
        if (base != null || !term.getValue().isOne()) {
          return null;
        }
        base = opaque.value();
      }
    }
    return base;
  }

  /** An address, as an offset from a pointer that is based on the right object. */
  Value address(Sum sum, Value base, Sum baseAddress, Type type) {
    return build.cast(
        Opcode.BITCAST, build.offsetBy(base, integer(sum.minus(baseAddress)), Flags.NONE), type);
  }

  Value integer(Sum sum) {
    Type type = context.function().context().intType(sum.width());
    Value total = null;
    List<Value> subtracted = new ArrayList<>();
    for (Map.Entry<Sum.Atom, ApInt> term : sum.terms().entrySet()) {
      Value value = atom(term.getKey(), type);
      ApInt factor = term.getValue();
      ApInt size = factor.isNegative() ? factor.negate() : factor;
      value = size.isOne() ? value : build.binary(Opcode.MUL, value, Constants.integer(type, size));
      if (factor.isNegative()) {
        subtracted.add(value);
      } else {
        total = total == null ? value : build.binary(Opcode.ADD, total, value);
      }
    }
    Constant constant = Constants.integer(type, sum.constant());
    boolean addsConstant = total != null && !constant.isZero();
    total = total == null ? constant : total;
    for (Value value : subtracted) {
      total = build.binary(Opcode.SUB, total, value);
    }
    return addsConstant ? build.binary(Opcode.ADD, total, constant) : total;
  }

  private Value atom(Sum.Atom atom, Type type) {
    Value value = built.get(atom);
    if (value == null) {
      if (atom instanceof Sum.Opaque opaque) {
        value =
            opaque.value().type().isPointer()
                ? build.cast(Opcode.PTRTOINT, opaque.value(), type)
                : opaque.value();
      } else {
        value =
            atom instanceof Sum.Cast cast
                ? build.cast(cast.opcode(), integer(cast.operand()), type)
                : binary((Sum.Binary) atom);
      }
      built.put(atom, value);
    }
    return value;
  }

  private Value binary(Sum.Binary binary) {
    Value left = integer(binary.left());
    Value right = integer(binary.right());
    return switch (binary.operator()) {
      case MUL -> build.binary(Opcode.MUL, left, right);
      case UDIV -> build.binary(Opcode.UDIV, left, right);
      case UMIN -> pick(Intrinsic.UMIN, Predicate.ULT, left, right);
      case UMAX -> pick(Intrinsic.UMAX, Predicate.UGT, left, right);
      case SMAX -> pick(Intrinsic.SMAX, Predicate.SGT, left, right);
    };
  }

  private Value pick(Intrinsic intrinsic, Predicate predicate, Value left, Value right) {
    return intrinsic.existsIn(context.release())
        ? build.intrinsic(intrinsic, Flags.NONE, left, right)
        : build.select(build.compare(predicate, left, right), left, right);
  }
}
