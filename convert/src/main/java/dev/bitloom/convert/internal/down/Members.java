package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the indices of a getelementptr that does a cast's work the way that a front end would. */
final class Members {
  private Members() {}

  /** The zero indices that lead from a type to the outermost first member that suits; or null. */
  static @Nullable List<Constant> first(Type type, Predicate<Type> suits) {
    List<Constant> indices = new ArrayList<>();
    Type at = type;
    indices.add(index(type.context(), Integer.SIZE, 0));
    while (at.isAggregate() && at.partCount() > 0 && type.isSized()) {
      indices.add(indices.get(0));
      at = at.part(0);
      if (suits.test(at)) {
        return indices;
      }
    }
    return null;
  }

  /** Whether this is a getelementptr that adds a small constant number of bytes to one pointer. */
  static boolean isByteStep(Value gep) {
    return gep.opcode() == Opcode.GETELEMENTPTR
        && gep.sourceElementType().isInteger(Byte.SIZE)
        && gep.operandCount() == 2
        && gep.operand(1) instanceof IntConstant bytes
        && bytes.value().significantBits() <= Integer.SIZE
        && gep.type().isPointer();
  }

  /** {@link #stepping} from a typed pointer. */
  static @Nullable List<Constant> atOffset(Value gep, Type base, DataLayout layout) {
    return base.isPointer() ? stepping(gep, base.part(0), layout) : null;
  }

  /**
   * The indices of the outermost member of a type, or of the neighbour in an array of it, that a
   * step in bytes leads to; null if it is no such step, or nothing starts there.
   */
  static @Nullable List<Constant> stepping(Value gep, Type pointee, DataLayout layout) {
    if (!isByteStep(gep)
        || !pointee.isSized()
        || pointee.isScalable()
        || layout.allocSize(pointee) <= 1) {
      return null;
    }
    IrContext context = gep.context();
    Type at = pointee;
    long offset = ((IntConstant) gep.operand(1)).signedLongValue();
    if (offset < 0 || offset >= layout.allocSize(at) || !at.isAggregate()) {
      return offset % layout.allocSize(at) == 0 && !(gep instanceof Constant)
          ? List.of(index(context, Long.SIZE, offset / layout.allocSize(at)))
          : null;
    }
    List<Constant> indices = new ArrayList<>(List.of(index(context, Integer.SIZE, 0)));
    while (offset != 0) {
      if (at instanceof StructType struct && offset < layout.allocSize(struct)) {
        int field = layout.fieldAt(struct, offset);
        indices.add(index(context, Integer.SIZE, field));
        offset -= layout.fieldOffset(struct, field);
        at = struct.field(field);
      } else if (at instanceof ArrayType array && offset < layout.allocSize(array)) {
        at = array.elementType();
        indices.add(index(context, Long.SIZE, offset / layout.allocSize(at)));
        offset %= layout.allocSize(at);
      } else {
        return null;
      }
    }
    return indices;
  }

  /** A base and indices, as a getelementptr's operands. */
  static Value[] operands(Value base, List<Constant> indices) {
    List<Value> operands = new ArrayList<>(List.of(base));
    operands.addAll(indices);
    return operands.toArray(new Value[0]);
  }

  /** Whether a pointer is known to be in an object, so that a step of zero is {@code inbounds}. */
  static boolean isInObject(Value pointer) {
    return pointer instanceof GlobalValue
        || pointer.opcode() == Opcode.ALLOCA
        || pointer.hasFlags(Flags.INBOUNDS);
  }

  private static Constant index(IrContext context, int width, long value) {
    return IntConstant.of(context.intType(width), value);
  }
}
