package dev.bitloom.passes.internal.combine.algebra;

import static dev.bitloom.ir.Opcode.ADD;
import static dev.bitloom.ir.Opcode.AND;
import static dev.bitloom.ir.Opcode.MUL;
import static dev.bitloom.ir.Opcode.OR;
import static dev.bitloom.ir.Opcode.SHL;
import static dev.bitloom.ir.Opcode.SUB;
import static dev.bitloom.ir.Opcode.XOR;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Uses the associative and distributive laws wherever the regrouped parts then simplify. */
public final class Reassociation {
  private static final int MAX_LEAVES = 6;
  private static final int REGROUPABLE = Flags.REASSOC | Flags.NSZ;

  private Reassociation() {}

  /** Two leaves of a tree of one commutative operation meet, if together they simplify. */
  public static @Nullable Value reassociate(Combiner combiner, Instruction root) {
    if (!isSame(root, root) || !(isSame(root.operand(0), root) || isSame(root.operand(1), root))) {
      return null;
    }
    List<Value> leaves = new ArrayList<>(List.of(root.operand(0), root.operand(1)));
    int flags = root.flags();
    boolean mayShare = true;
    for (int i = 0; i < leaves.size() && leaves.size() < MAX_LEAVES; ) {
      Value node = leaves.get(i);
      // One node that stays alive can be opened, since merging two leaves saves one instruction.
      if (isSame(node, root) && (node.hasOneUse() || mayShare)) {
        flags &= node.flags();
        leaves.set(i, node.operand(0));
        leaves.add(i + 1, node.operand(1));
        mayShare &= node.hasOneUse();
        Value result = mergePair(combiner, root, leaves, flags);
        if (result != null || !mayShare) {
          return result;
        }
      } else {
        i++;
      }
    }
    return null;
  }

  private static boolean isSame(Value value, Instruction root) {
    return value instanceof Instruction
        && value.opcode() == root.opcode()
        && Intrinsic.of(value) == Intrinsic.of(root)
        && (!value.opcode().isFloatBinary() || value.hasFlags(REGROUPABLE));
  }

  private static @Nullable Value mergePair(
      Combiner combiner, Instruction root, List<Value> leaves, int commonFlags) {
    int flags =
        root.opcode().isFloatBinary()
            ? commonFlags & ~Flags.NINF
            : root.opcode() == ADD ? commonFlags & Flags.NUW : commonFlags & Flags.DISJOINT;
    for (int j = leaves.size() - 1; j > 0; j--) {
      for (int i = j - 1; i >= 0; i--) {
        Value merged =
            Match.areRelated(leaves.get(i), leaves.get(j))
                ? combiner.simplified(operation(root, leaves.get(i), leaves.get(j), flags), root)
                : null;
        if (merged != null && (!(merged instanceof Constant) || Immediates.isImmediate(merged))) {
          int kept =
              flags
                  | (leaves.size() == 3
                      ? signedFlag(root, leaves.get(i), leaves.get(j), commonFlags)
                      : Flags.NONE);
          leaves.remove(j);
          leaves.remove(i);
          leaves.add(merged);
          Value result = leaves.get(0);
          for (Value leaf : leaves.subList(1, leaves.size())) {
            result = combiner.build().emit(operation(root, result, leaf, kept), kept);
          }
          return result;
        }
      }
    }
    return null;
  }

  /**
   * A sum of three that never overflowed still does not, if the two constants in it add up exactly.
   */
  private static int signedFlag(Instruction root, Value a, Value b, int commonFlags) {
    ApInt first = Constants.intValue(a);
    ApInt second = Constants.intValue(b);
    return root.opcode() == ADD && first != null && second != null && !first.saddOverflows(second)
        ? commonFlags & Flags.NSW
        : Flags.NONE;
  }

  private static Instruction operation(Instruction model, Value left, Value right, int flags) {
    boolean swap = left instanceof Constant;
    Instruction operation =
        model instanceof Call call
            ? Instructions.call(
                (IrFunction) call.callee(), swap ? right : left, swap ? left : right)
            : Instructions.binary(model.opcode(), swap ? right : left, swap ? left : right);
    operation.setFlags(flags);
    return operation;
  }

  /**
   * Whether {@code a inner (b outer c)} is {@code (a inner b) outer (a inner c)}, and so from the
   * right.
   */
  private static boolean distributes(Opcode inner, Opcode outer) {
    return switch (inner) {
      case AND -> outer == OR || outer == XOR;
      case OR -> outer == AND;
      case MUL -> outer == ADD || outer == SUB;
      case SHL -> outer == ADD || outer == SUB || outer.isBitwise();
      case LSHR, ASHR -> outer.isBitwise();
      default -> false;
    };
  }

  public static @Nullable Value factor(Combiner combiner, Instruction root) {
    Value left = root.operand(0);
    Value right = root.operand(1);
    for (int side = 0; side < 2; side++) {
      Opcode inner = root.operand(side).opcode();
      Value result =
          distributes(inner, root.opcode()) && (side == 0 || inner != left.opcode())
              ? factor(combiner, root, inner)
              : null;
      if (result != null) {
        return result;
      }
    }
    boolean hasScale =
        (left.opcode() == SHL || right.opcode() == SHL) && distributes(MUL, root.opcode());
    return hasScale ? factor(combiner, root, MUL) : null;
  }

  private static @Nullable Value factor(Combiner combiner, Instruction root, Opcode inner) {
    Value[] left = factors(combiner, root.operand(0), inner);
    Value[] right = factors(combiner, root.operand(1), inner);
    for (int i = inner.isCommutative() ? 0 : 1; i < left.length; i++) {
      for (int j = inner.isCommutative() ? 0 : 1; j < right.length; j++) {
        if (left[i] != right[j]
            || Immediates.hasUndefinedPart(left[i])
            || left[i] == Match.identity(inner, root.type())) {
          continue;
        }
        Value rest = combiner.simplified(root.opcode(), left[1 - i], right[1 - j], root);
        boolean bothDie =
            root.operand(0).opcode() == inner
                && root.operand(1).opcode() == inner
                && root.operand(0).hasOneUse()
                && root.operand(1).hasOneUse();
        if (rest != null || bothDie) {
          rest =
              rest != null
                  ? rest
                  : combiner.build().binary(root.opcode(), left[1 - i], right[1 - j]);
          return combiner.build().binary(inner, rest, left[i]);
        }
      }
    }
    return null;
  }

  /**
   * The value as the two operands of an operation: its own, a shift's as a product, or with an
   * identity.
   */
  private static Value[] factors(Combiner combiner, Value value, Opcode inner) {
    if (value.opcode() == inner) {
      return value.operands();
    }
    Constant scale =
        inner == MUL && value.opcode() == SHL && value.operand(1) instanceof Constant amount
            ? combiner.folder().binary(SHL, Constants.integer(value.type(), 1), amount)
            : null;
    Constant identity = Match.identity(inner, value.type());
    return scale != null
        ? new Value[] {value.operand(0), scale}
        : identity == null || value instanceof Constant
            ? new Value[0]
            : new Value[] {value, identity};
  }

  /** Expands an operation over its operand, if both halves simplify or one of them vanishes. */
  public static @Nullable Value distribute(Combiner combiner, Instruction root) {
    for (int side = 0; side < 2; side++) {
      Value sum = root.operand(side);
      Value factor = root.operand(1 - side);
      if (!distributes(root.opcode(), sum.opcode())
          || Immediates.hasUndefinedPart(factor)
          || !(Match.areRelated(sum.operand(0), factor)
              || Match.areRelated(sum.operand(1), factor))) {
        continue;
      }
      Value left = combiner.simplified(root.opcode(), sum.operand(0), factor, root);
      Value right = combiner.simplified(root.opcode(), sum.operand(1), factor, root);
      Constant identity = Match.identity(sum.opcode(), root.type());
      if (right == identity || (left == identity && sum.opcode().isCommutative())) {
        return combiner
            .build()
            .binary(root.opcode(), sum.operand(right == identity ? 0 : 1), factor);
      }
      if (left != null && right != null && (left != factor && right != factor || sum.hasOneUse())) {
        return combiner.build().binary(sum.opcode(), left, right);
      }
    }
    return null;
  }
}
