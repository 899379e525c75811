package dev.bitloom.harvest;

import static dev.bitloom.rules.language.Operation.*;
import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Predicate;
import dev.bitloom.rules.language.Operation;
import java.util.EnumSet;
import java.util.Set;

/**
 * Integer operations on a {@code long} that is extended with zeros. The search spends its time
 * here, so nothing is allocated. A fault here can lose a rule, but the provers decide what is one.
 */
final class Words {
  /** The operations that have a meaning here. */
  static final Set<Operation> OPERATIONS =
      EnumSet.of(
          ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, AND, OR, XOR, ICMP, SELECT, TRUNC,
          ZEXT, SEXT, UMIN, UMAX, SMIN, SMAX, ABS, CTPOP, CTLZ, CTTZ, BSWAP, FSHL, UADD_SAT,
          USUB_SAT);

  private Words() {}

  static long mask(int width) {
    return -1L >>> (64 - width);
  }

  static long signed(long value, int width) {
    return value << (64 - width) >> (64 - width);
  }

  static boolean holds(Predicate predicate, int width, long a, long b) {
    int order =
        predicate.isSigned()
            ? Long.compare(signed(a, width), signed(b, width))
            : Long.compareUnsigned(a, b);
    int outcome = order == 0 ? Predicate.EQUAL : order < 0 ? Predicate.LESS : Predicate.GREATER;
    return (predicate.outcomes() & outcome) != 0;
  }

  /** The result of an operation on two numbers of one width; anything, where it is undefined. */
  static long binary(Operation operation, int width, long a, long b) {
    long mask = mask(width);
    return mask
        & switch (operation) {
          case ADD -> a + b;
          case SUB -> a - b;
          case MUL -> a * b;
          case UDIV -> b == 0 ? 0 : Long.divideUnsigned(a, b);
          case UREM -> b == 0 ? 0 : Long.remainderUnsigned(a, b);
          case SDIV -> b == 0 ? 0 : signed(a, width) / signed(b, width);
          case SREM -> b == 0 ? 0 : signed(a, width) % signed(b, width);
          case SHL -> a << b;
          case LSHR -> a >>> b;
          case ASHR -> signed(a, width) >> b;
          case AND -> a & b;
          case OR -> a | b;
          case XOR -> a ^ b;
          case UMIN -> Long.compareUnsigned(a, b) < 0 ? a : b;
          case UMAX -> Long.compareUnsigned(a, b) < 0 ? b : a;
          case SMIN -> Math.min(signed(a, width), signed(b, width));
          case SMAX -> Math.max(signed(a, width), signed(b, width));
          case UADD_SAT -> Long.compareUnsigned(a, mask - b) > 0 ? mask : a + b;
          case USUB_SAT -> Long.compareUnsigned(a, b) < 0 ? 0 : a - b;
          default -> throw new IllegalArgumentException(operation + " is not binary");
        };
  }

  /** The result of an instruction whose operands have these values. */
  static long apply(Expression.Node node, long a, long b, long c) {
    int width = node.operand(0).width();
    return mask(node.width())
        & switch (node.operation()) {
          case ICMP -> holds(requireNonNull(node.predicate()), width, a, b) ? 1 : 0;
          case SELECT -> a != 0 ? b : c;
          case TRUNC, ZEXT -> a;
          case SEXT -> signed(a, width);
          case ABS -> Math.abs(signed(a, width));
          case CTPOP -> Long.bitCount(a);
          case CTLZ -> Long.numberOfLeadingZeros(a) - (64 - width);
          case CTTZ -> Math.min(width, Long.numberOfTrailingZeros(a));
          case BSWAP -> Long.reverseBytes(a) >>> (64 - width);
          case FSHL -> {
            long amount = Long.remainderUnsigned(c, width);
            yield amount == 0 ? a : a << amount | b >>> (width - amount);
          }
          default -> binary(node.operation(), width, a, b);
        };
  }

  /** Whether an instruction that gave this result neither traps nor makes poison. */
  static boolean isDefined(Expression.Node node, long a, long b, long result) {
    int width = node.operand(0).width();
    boolean inRange =
        switch (node.operation()) {
          case SHL, LSHR, ASHR -> Long.compareUnsigned(b, width) < 0;
          case UDIV, UREM -> b != 0;
          case SDIV, SREM -> b != 0 && !(b == mask(width) && a == 1L << (width - 1));
          default -> true;
        };
    return inRange && (node.flags() == 0 || keepsPromises(node, width, a, b, result));
  }

  private static boolean keepsPromises(
      Expression.Node node, int width, long a, long b, long result) {
    boolean nuw = (node.flags() & Flags.NUW) != 0;
    boolean nsw = (node.flags() & Flags.NSW) != 0;
    long x = signed(a, width);
    long y = signed(b, width);
    long z = signed(result, node.width());
    return switch (node.operation()) {
      case ADD ->
          !(nuw && Long.compareUnsigned(result, a) < 0) && !(nsw && ((x ^ z) & (y ^ z)) < 0);
      case SUB -> !(nuw && Long.compareUnsigned(a, b) < 0) && !(nsw && ((x ^ y) & (x ^ z)) < 0);
      case MUL ->
          a == 0
              || !(nuw && Long.divideUnsigned(result, a) != b)
                  && !(nsw && (x * y != z || Math.multiplyHigh(x, y) != z >> 63));
      case SHL -> !(nuw && result >>> b != a) && !(nsw && z >> b != x);
      case LSHR, ASHR -> binary(SHL, width, result, b) == a;
      case UDIV, SDIV -> binary(MUL, width, result, b) == a;
      case OR -> (a & b) == 0;
      case ZEXT -> x >= 0;
      case TRUNC -> !(nuw && result != a) && !(nsw && z != x);
      case ICMP -> (x ^ y) >= 0;
      default -> true;
    };
  }
}
