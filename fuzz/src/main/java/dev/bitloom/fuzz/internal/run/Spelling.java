package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.FloatType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.number.SoftFloat;
import java.util.ArrayList;
import java.util.List;

/** Shows values in a counterexample. */
final class Spelling {
  private Spelling() {}

  static String values(List<Type> types, List<Lane[]> values) {
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      texts.add(types.get(i) + " " + value(types.get(i), values.get(i)));
    }
    return String.join(", ", texts);
  }

  static String value(Type type, Lane[] lanes) {
    List<String> texts = new ArrayList<>();
    for (Lane lane : lanes) {
      texts.add(lane(type.scalarType(), lane));
    }
    String list = String.join(", ", texts);
    return type.isVector() ? "<" + list + ">" : type.isAggregate() ? "{" + list + "}" : list;
  }

  private static String lane(Type type, Lane lane) {
    Allocation object = lane.object();
    if (object != null) {
      long offset = lane.bits().longValue() - object.address();
      return object.name() + (offset > 0 ? "+" : "") + (offset == 0 ? "" : offset);
    }
    if (!lane.isExact() || type.isPointer()) {
      return lane.isExact() && lane.bits().isZero() ? "null" : bits(lane);
    }
    if (type instanceof FloatType real) {
      return SoftFloat.ofBits(real.format(), lane.bits()).toDouble() + " (" + bits(lane) + ")";
    }
    return lane.width() == 1 ? String.valueOf(lane.bits().isOne()) : lane.bits().toString();
  }

  /** A lane in hexadecimal, with a question mark for each digit that is not wholly known. */
  static String bits(Lane lane) {
    if (lane.unknown().isAllOnes()) {
      return lane.isPoison() ? "poison" : lane.state() == Lane.State.UNDEF ? "undef" : "any value";
    }
    StringBuilder text = new StringBuilder("0x");
    for (int shift = (lane.width() - 1) / 4 * 4; shift >= 0; shift -= 4) {
      boolean known = (lane.unknown().lshr(shift).longValue() & 15) == 0;
      text.append(
          known ? Character.forDigit((int) lane.bits().lshr(shift).longValue() & 15, 16) : '?');
    }
    return text.toString();
  }
}
