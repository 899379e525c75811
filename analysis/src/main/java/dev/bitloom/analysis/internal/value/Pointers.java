package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks through casts and address arithmetic, in instructions and constants alike. */
public final class Pointers {
  /** How many steps are looked through. Unreachable code may even hold a cycle. */
  private static final int MAX_STEPS = 32;

  /**
   * A pointer as a base in the same address space and a distance in bytes.
   *
   * @param offset signed, and wrapped to the index width
   * @param flags the getelementptr flags that every step had; all of them if there was no step
   */
  public record Address(Value base, long offset, int flags) {
    public boolean isInBounds() {
      return (flags & Flags.INBOUNDS) != 0;
    }
  }

  private Pointers() {}

  /** Looks through bitcasts and zero getelementptrs, which keep the address and its space. */
  public static Value stripCasts(Value pointer) {
    Value current = pointer;
    for (int i = 0; i < MAX_STEPS && (isPointerCast(current) || isZeroStep(current)); i++) {
      current = current.operand(0);
    }
    return current;
  }

  /** Looks through bitcasts and getelementptrs with constant indices, of a scalar pointer. */
  public static Address decompose(Value pointer, DataLayout layout) {
    Value base = pointer;
    long total = 0;
    int flags = Flags.INBOUNDS | Flags.NUSW | Flags.NUW;
    for (int i = 0; i < MAX_STEPS && base.type().isPointer(); i++) {
      if (base.opcode() == Opcode.GETELEMENTPTR) {
        ApInt step = constantOffset(base, layout);
        if (step == null || step.width() > Long.SIZE) {
          break;
        }
        total = step.add(total).signedLongValue();
        flags &= base.flags();
      } else if (!isPointerCast(base)) {
        break;
      }
      base = base.operand(0);
    }
    return new Address(base, total, flags);
  }

  /** What a getelementptr adds to every lane of its base, at the index width; null if unknown. */
  public static @Nullable ApInt constantOffset(Value gep, DataLayout layout) {
    int width = layout.indexBits(gep.type().addressSpace());
    ApInt offset = ApInt.zero(width);
    Type type = gep.sourceElementType();
    for (int i = 1; i < gep.operandCount(); i++) {
      ApInt index = Constants.intValue(gep.operand(i));
      if (index == null) {
        return null;
      }
      Type outer = type;
      type = i == 1 ? type : outer.elementType(index.longValue());
      if (index.isZero()) {
        continue;
      }
      if (type.isScalable() || !outer.isSized()) {
        return null;
      }
      if (i > 1 && outer instanceof StructType struct) {
        offset = offset.add(layout.fieldOffset(struct, (int) index.longValue()));
      } else {
        long stride = i == 1 ? layout.allocSize(type) : layout.elementStride(outer);
        offset = offset.add(index.sext(width).mul(ApInt.ofUnsigned(width, stride)));
      }
    }
    return offset;
  }

  /** The value from which a pointer is derived by casts and by getelementptrs of any kind. */
  public static Value underlyingObject(Value pointer) {
    Value current = pointer;
    for (int i = 0; i < MAX_STEPS; i++) {
      Value source = derivedFrom(current);
      if (source == null || !source.type().isPointer()) {
        break;
      }
      current = source;
    }
    return current;
  }

  /** The pointer behind every cast between pointers and every getelementptr. */
  public static Value stripSteps(Value pointer) {
    Value current = pointer;
    for (int i = 0;
        i < MAX_STEPS && (current.opcode() == Opcode.GETELEMENTPTR || isPointerCast(current));
        i++) {
      current = current.operand(0);
    }
    return current;
  }

  private static @Nullable Value derivedFrom(Value pointer) {
    if (pointer instanceof GlobalAlias alias) {
      return alias.isInterposable() ? null : alias.aliasee();
    }
    if (pointer instanceof Call call) {
      return switch (Intrinsic.of(call)) {
        case LAUNDER_INVARIANT_GROUP, STRIP_INVARIANT_GROUP, PTRMASK, THREADLOCAL_ADDRESS ->
            call.argument(0);
        default -> returnedArgument(call);
      };
    }
    return switch (pointer.opcode()) {
      case BITCAST, ADDRSPACECAST, GETELEMENTPTR -> pointer.operand(0);
      default -> null;
    };
  }

  /** The argument, of any type, that a call promises to return; else null. */
  public static @Nullable Value returnedArgument(Call call) {
    int marked =
        Math.max(call.attributes().parameterCount(), call.calleeAttributes().parameterCount());
    for (int i = 0; i < Math.min(marked, call.argumentCount()); i++) {
      if (call.hasParameterAttribute(i, AttributeKind.RETURNED)) {
        return call.argument(i);
      }
    }
    return null;
  }

  /** The size of an alloca, a byval argument or a variable that the linker cannot swap; else -1. */
  public static long objectSize(Value object, DataLayout layout) {
    if (object instanceof GlobalVariable variable) {
      boolean exact = !variable.isDeclaration() && !variable.isInterposable();
      return exact ? fixedSize(variable.valueType(), layout) : -1;
    }
    if (object instanceof Argument argument) {
      Type copied = argument.attributes().type(AttributeKind.BY_VAL);
      return copied == null ? -1 : fixedSize(copied, layout);
    }
    if (object.opcode() == Opcode.ALLOCA && object.operand(0) instanceof IntConstant count) {
      long size = fixedSize(((MemoryAccess) object).accessType(), layout);
      boolean modest = size >= 0 && size >>> 32 == 0 && count.value().activeBits() < 32;
      return count.value().isOne() ? size : modest ? size * count.longValue() : -1;
    }
    return -1;
  }

  /** The alloc size of a type, or -1 if it has none that is known before the program runs. */
  public static long fixedSize(Type type, DataLayout layout) {
    return type.isSized() && !type.isScalable() ? Math.max(layout.allocSize(type), -1) : -1;
  }

  /** Whether an object can lie at address zero. */
  public static boolean isNullValid(IrFunction function, int addressSpace) {
    AttributeSet attributes = function.attributes().function();
    Attribute older = attributes.find("null-pointer-is-valid");
    return addressSpace != 0
        || attributes.has(AttributeKind.NULL_POINTER_IS_VALID)
        || (older != null && older.value().equals("true"));
  }

  /** Whether the value is a global or a label whose address cannot be null. */
  public static boolean isNonNullSymbol(Value value) {
    if (value instanceof GlobalObject global) {
      return global.linkage() != Linkage.EXTERN_WEAK
          && global.type().addressSpace() == 0
          && !(global instanceof GlobalVariable
              && global.attachments().has(MetadataKinds.ABSOLUTE_SYMBOL));
    }
    return value instanceof BlockAddress && value.type().addressSpace() == 0;
  }

  private static boolean isPointerCast(Value value) {
    return value.opcode() == Opcode.BITCAST && value.operand(0).type().isPointer();
  }

  private static boolean isZeroStep(Value value) {
    return value.opcode() == Opcode.GETELEMENTPTR
        && value.type().isPointer()
        && GepSteps.isZero(value);
  }

  /** Whether the value is an object that no other identified one overlaps. */
  public static boolean isIdentified(Value object) {
    return isLocalObject(object)
        || object instanceof GlobalVariable
        || object instanceof IrFunction;
  }

  /** Whether the value is an object that, when it comes to be, only this function can reach. */
  public static boolean isLocalObject(Value object) {
    if (object instanceof Argument argument) {
      return argument.attributes().has(AttributeKind.BY_VAL)
          || argument.attributes().has(AttributeKind.NO_ALIAS);
    }
    return object.opcode() == Opcode.ALLOCA
        || (object instanceof Call call && call.hasResultAttribute(AttributeKind.NO_ALIAS));
  }

  /** Whether the value is an alloca of a constant size in the entry block. */
  public static boolean isInFixedFrame(Value object) {
    return object instanceof MemoryAccess alloca
        && alloca.opcode() == Opcode.ALLOCA
        && alloca.operand(0) instanceof IntConstant
        && !alloca.hasOption(MemoryAccess.INALLOCA)
        && alloca.block() == alloca.function().entryBlock();
  }

  /**
   * Whether a pointer is loaded, made of a number or returned, and so is based on nothing in view.
   */
  public static boolean comesFromOutside(Value pointer) {
    return pointer.opcode() == Opcode.LOAD
        || pointer.opcode() == Opcode.INTTOPTR
        || (pointer instanceof Call call
            && !(call.callee() instanceof IrFunction callee && callee.isIntrinsic())
            && returnedArgument(call) == null);
  }

  /**
   * Whether a pointer stands for a register, so that only plain loads and stores and calls may use
   * it.
   */
  public static boolean isSwiftError(Value pointer) {
    return pointer instanceof Argument argument
        ? argument.attributes().has(AttributeKind.SWIFT_ERROR)
        : pointer.opcode() == Opcode.ALLOCA
            && ((MemoryAccess) pointer).hasOption(MemoryAccess.SWIFTERROR);
  }

  /** Whether a type has, at any depth, pointers that are not mere numbers. */
  public static boolean holdsNonIntegral(Type type, DataLayout layout) {
    return holdsNonIntegral(type, layout, new HashSet<>());
  }

  private static boolean holdsNonIntegral(Type type, DataLayout layout, Set<Type> seen) {
    long members =
        type instanceof StructType ? type.elementCount() : type instanceof ArrayType ? 1 : 0;
    for (int i = 0; i < members; i++) {
      if (seen.add(type.elementType(i)) && holdsNonIntegral(type.elementType(i), layout, seen)) {
        return true;
      }
    }
    return type.isPointerOrPointerVector() && layout.isNonIntegral(type);
  }
}
