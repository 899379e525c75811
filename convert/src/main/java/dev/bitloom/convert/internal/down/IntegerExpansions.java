package dev.bitloom.convert.internal.down;

import static dev.bitloom.ir.Opcode.ADD;
import static dev.bitloom.ir.Opcode.AND;
import static dev.bitloom.ir.Opcode.ASHR;
import static dev.bitloom.ir.Opcode.LSHR;
import static dev.bitloom.ir.Opcode.MUL;
import static dev.bitloom.ir.Opcode.SHL;
import static dev.bitloom.ir.Opcode.SUB;
import static dev.bitloom.ir.Opcode.XOR;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import org.jspecify.annotations.Nullable;

/** Intrinsics on integers and addresses, as plain instructions. */
final class IntegerExpansions {
  private IntegerExpansions() {}

  static @Nullable Value expand(Emitter code, Intrinsic intrinsic, Type type, Value[] arguments) {
    if (arguments.length == 0) {
      return null;
    }
    Value a = arguments[0];
    Value b = arguments[arguments.length - 1];
    return switch (intrinsic) {
      case SMAX -> code.pick(Predicate.SGT, a, b);
      case SMIN -> code.pick(Predicate.SLT, a, b);
      case UMAX -> code.pick(Predicate.UGT, a, b);
      case UMIN -> code.pick(Predicate.ULT, a, b);
      case ABS -> code.select(code.isNegative(a), code.binary(SUB, type.zero(), a), a);
      case SCMP -> threeWay(code, Predicate.SGT, a, b, type);
      case UCMP -> threeWay(code, Predicate.UGT, a, b, type);
      case UADD_SAT -> {
        Value sum = code.binary(ADD, a, b);
        yield code.select(code.compare(Predicate.ULT, sum, a), Constants.integer(type, -1), sum);
      }
      case USUB_SAT ->
          code.select(code.compare(Predicate.UGT, a, b), code.binary(SUB, a, b), type.zero());
      case SADD_SAT, SSUB_SAT -> signedSaturating(code, intrinsic == Intrinsic.SADD_SAT, a, b);
      case USHL_SAT, SSHL_SAT -> saturatingShift(code, intrinsic == Intrinsic.SSHL_SAT, a, b);
      case CLMUL -> carrylessProduct(code, a, b);
      case PTRMASK -> type.isPointer() ? maskedPointer(code, a, b) : null;
      default -> null;
    };
  }

  private static Value threeWay(Emitter code, Predicate greater, Value a, Value b, Type type) {
    Value above = code.resize(code.compare(greater, a, b), type, false);
    return code.binary(SUB, above, code.resize(code.compare(greater, b, a), type, false));
  }

  /** It overflows when the result's sign differs from that of both addends. */
  private static Value signedSaturating(Emitter code, boolean adds, Value a, Value b) {
    Value wrapped = code.binary(adds ? ADD : SUB, a, b);
    Value signs =
        code.binary(AND, code.binary(XOR, a, wrapped), code.binary(XOR, b, adds ? wrapped : a));
    return code.select(code.isNegative(signs), limitOnSideOf(code, a), wrapped);
  }

  private static Value saturatingShift(Emitter code, boolean signed, Value a, Value amount) {
    Value shifted = code.binary(SHL, a, amount);
    Value lostBits =
        code.compare(Predicate.NE, code.binary(signed ? ASHR : LSHR, shifted, amount), a);
    return code.select(
        lostBits, signed ? limitOnSideOf(code, a) : Constants.integer(a.type(), -1), shifted);
  }

  /** The least signed number if the value is negative, else the greatest. */
  private static Value limitOnSideOf(Emitter code, Value value) {
    int width = value.type().scalarBits();
    Constant greatest = Constants.integer(value.type(), ApInt.signedMax(width));
    return code.binary(XOR, code.binary(ASHR, value, width - 1L), greatest);
  }

  private static @Nullable Value carrylessProduct(Emitter code, Value a, Value b) {
    int width = a.type().scalarBits();
    if (width > Expansions.LONGEST_UNROLLING) {
      return null;
    }
    Value product = null;
    for (int bit = 0; bit < width; bit++) {
      Value factor = code.binary(AND, b, Constants.integer(a.type(), ApInt.oneBit(width, bit)));
      Value term = code.binary(MUL, a, factor);
      product = product == null ? term : code.binary(XOR, product, term);
    }
    return product;
  }

  /** Steps from the pointer, so that the result is still derived from it. */
  private static Value maskedPointer(Emitter code, Value pointer, Value mask) {
    Type index = code.lowering.module.dataLayout().indexType(pointer.type());
    Value address = code.cast(Opcode.PTRTOINT, pointer, index);
    Value step =
        code.binary(SUB, code.binary(AND, address, code.resize(mask, index, false)), address);
    Type octet = code.context.intType(Byte.SIZE);
    Value masked = code.insert(Instructions.gep(octet, code.pointerTo(octet, pointer), step));
    return code.cast(Opcode.BITCAST, masked, pointer.type());
  }
}
