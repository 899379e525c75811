package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;
import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.Flags;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.prove.internal.meaning.AddressWalk;
import dev.bitloom.rules.language.Flag;
import java.math.BigInteger;
import java.util.List;
import java.util.function.UnaryOperator;

/** Walks one lane of a getelementptr through its types. */
final class Addresses {
  private final Universe universe;
  private final Terms terms;

  Addresses(Universe universe) {
    this.universe = universe;
    this.terms = universe.terms;
  }

  Lane step(Value gep, List<Lane> operands) {
    Shapes shapes = universe.shapes;
    Type pointer = gep.type().scalarType();
    int width = shapes.layout.indexBits(pointer.addressSpace());
    int bits = shapes.width(pointer);
    Lane base = operands.get(0);
    // Only the bits of the index's width change.
    UnaryOperator<String> whole =
        low -> bits == width ? low : of("concat", extract(base.bits(), bits - 1, width), low);
    AddressWalk walk =
        new AddressWalk(
            terms.formula,
            terms.share(resize(base.bits(), bits, width, false)),
            width,
            flag -> gep.hasFlags(bitOf(flag)) ? TRUE : FALSE,
            low ->
                gep.hasFlags(Flags.INBOUNDS)
                    ? universe.objects.holds(
                        Lane.pointer(whole.apply(low), FALSE, base.object()), pointer, 0)
                    : TRUE,
            (low, offset) -> {
              BigInteger known = valueOf(offset);
              return known != null
                  ? terms.plus(low, known.longValue(), width)
                  : of("bvadd", low, offset);
            });
    Type at = gep.sourceElementType();
    for (int i = 1; i < operands.size(); i++) {
      String index = operands.get(i).bits();
      if (i > 1 && at instanceof StructType struct) {
        int field = requireNonNull(valueOf(index)).intValue();
        walk.byOffset(
            literal(shapes.offsetOf(struct, field), width),
            field == 0 ? FALSE : TRUE,
            FALSE,
            FALSE);
        at = struct.field(field);
      } else {
        at = i == 1 ? at : at.part(0);
        walk.byIndex(index, shapes.width(gep.operand(i).type()), shapes.allocSize(at));
      }
    }
    String poison =
        or(
            or(operands.stream().map(Lane::poison).toList()),
            walk.poison(Feature.ZERO_GEP_IS_BASE.isIn(gep.context().release()) ? TRUE : FALSE));
    return terms.share(Lane.pointer(whole.apply(walk.address()), poison, base.object()));
  }

  private static int bitOf(Flag flag) {
    return switch (flag) {
      case INBOUNDS -> Flags.INBOUNDS;
      case NUSW -> Flags.NUSW;
      default -> Flags.NUW;
    };
  }
}
