package dev.bitloom.passes.internal.combine;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;

/**
 * What one glance at an instruction shows, as bits. A fold says which traits it {@link
 * FoldTable#needs}, so that most folds are never called on most instructions.
 */
public final class Traits {
  // Some operand is such an instruction or constant expression.
  public static final long ON_SELECT = 1;
  public static final long ON_PHI = 1L << 1;
  public static final long ON_GEP = 1L << 2;
  public static final long ON_BITCAST = 1L << 3;
  public static final long ON_OTHER_CAST = 1L << 4;
  public static final long ON_BITWISE = 1L << 5;
  public static final long ON_SHIFT = 1L << 6;

  /** An integer operator that is neither bitwise nor a shift. */
  public static final long ON_ARITHMETIC = 1L << 7;

  public static final long ON_COMPARE = 1L << 8;
  public static final long ON_CALL = 1L << 9;
  public static final long ON_LOAD = 1L << 10;
  public static final long ON_ALLOCA = 1L << 11;

  /** An extractelement, an insertelement or a shufflevector. */
  public static final long ON_LANES = 1L << 12;

  public static final long ON_CAST = ON_BITCAST | ON_OTHER_CAST;
  public static final long ON_INTEGER_OPERATOR = ON_BITWISE | ON_SHIFT | ON_ARITHMETIC;

  // Some operand is such a constant.
  public static final long ON_CONSTANT = 1L << 13;
  public static final long ON_UNDEFINED = 1L << 14;
  public static final long ON_ZERO = 1L << 15;

  /** A constant that has operands. */
  public static final long ON_COMPOUND = 1L << 16;

  // Some operand has such a type, or lanes of it.
  public static final long ON_INTEGER = 1L << 17;
  public static final long ON_POINTER = 1L << 18;
  public static final long ON_FLOAT = 1L << 19;
  public static final long ON_AGGREGATE = 1L << 20;

  public static final long ON_TWO_INSTRUCTIONS = 1L << 21;
  public static final long GIVES_BOOLEAN = 1L << 22;
  public static final long GIVES_INTEGER = 1L << 23;
  public static final long GIVES_VECTOR = 1L << 24;
  public static final long CALLS_LIBRARY = 1L << 25;
  public static final long CALLS_INTRINSIC = 1L << 26;

  /** No operand is an argument or an instruction. */
  public static final long HAS_NO_VARIABLE = 1L << 27;

  /** A load or a store whose address is a constant, or is computed from one. */
  public static final long ACCESSES_CONSTANT = 1L << 28;

  public static final long ON_FNEG = 1L << 29;

  /** The first user is a bitcast. */
  public static final long FEEDS_BITCAST = 1L << 30;

  public static final long ON_FLOAT_OPERATOR = 1L << 31;

  /** Some operand has the instruction's own opcode. */
  public static final long ON_OWN_OPCODE = 1L << 32;

  /** The callee is a function of math.h, or the intrinsic for one. */
  public static final long CALLS_MATH = 1L << 33;

  public static final long CALLS_NO_INTRINSIC = 1L << 34;
  public static final long IS_USED_CALL = 1L << 35;
  public static final long IS_UNUSED_CALL = 1L << 36;

  /** Every instruction has this one. */
  static final long ANY = 1L << 37;

  /**
   * Whether rules and folds that were ruled out are tried all the same, to prove that they fail.
   */
  public static final boolean AUDIT = Boolean.getBoolean("bitloom.audit");

  private static final long[] BY_OPCODE = new long[Opcode.values().length];

  static {
    for (Opcode opcode : Opcode.values()) {
      BY_OPCODE[opcode.ordinal()] = ofOperand(opcode);
    }
  }

  private Traits() {}

  public static long of(Instruction instruction, Intrinsic intrinsic) {
    long traits = ANY | ofResult(instruction.type());
    int instructions = 0;
    boolean hasVariable = false;
    for (int i = instruction.operandCount() - 1; i >= 0; i--) {
      Value operand = instruction.operand(i);
      traits |= BY_OPCODE[operand.opcode().ordinal()] | ofOperand(operand.type());
      traits |= operand.opcode() == instruction.opcode() ? ON_OWN_OPCODE : 0;
      if (operand instanceof Constant constant) {
        traits |= ofOperand(constant);
      } else {
        hasVariable |= operand instanceof LocalValue;
        instructions += operand.opcode() == Opcode.NONE ? 0 : 1;
      }
    }
    if (instruction instanceof Call call) {
      traits |= ofCallee(call, intrinsic) | (call.hasUses() ? IS_USED_CALL : IS_UNUSED_CALL);
    } else if (instruction instanceof MemoryAccess access) {
      traits |= ofAccess(access);
    }
    return traits
        | (instructions > 1 ? ON_TWO_INSTRUCTIONS : 0)
        | (hasVariable ? 0 : HAS_NO_VARIABLE);
  }

  private static long ofResult(Type type) {
    long shape = type.isVector() ? GIVES_VECTOR : 0;
    if (!type.isIntOrIntVector()) {
      return shape;
    }
    return shape | GIVES_INTEGER | (type.scalarBits() == 1 ? GIVES_BOOLEAN : 0);
  }

  private static long ofAccess(MemoryAccess access) {
    if (access.opcode() != Opcode.LOAD && access.opcode() != Opcode.STORE) {
      return 0;
    }
    Use use = access.firstUse();
    return (use != null && use.user().opcode() == Opcode.BITCAST ? FEEDS_BITCAST : 0)
        | (Pointers.underlyingObject(access.pointer()) instanceof Constant ? ACCESSES_CONSTANT : 0);
  }

  private static long ofCallee(Call call, Intrinsic intrinsic) {
    if (intrinsic != Intrinsic.NONE) {
      return CALLS_INTRINSIC | (LibraryFunction.behind(intrinsic) != null ? CALLS_MATH : 0);
    }
    LibraryFunction function = LibraryFunction.of(call);
    return CALLS_NO_INTRINSIC
        | (function == null ? 0 : CALLS_LIBRARY | (function.isMath() ? CALLS_MATH : 0));
  }

  private static long ofOperand(Constant constant) {
    return ON_CONSTANT
        | (constant instanceof UndefConstant ? ON_UNDEFINED : 0)
        | (constant.isZero() ? ON_ZERO : 0)
        | (constant.operandCount() > 0 ? ON_COMPOUND : 0);
  }

  private static long ofOperand(Type type) {
    if (type.isIntOrIntVector()) {
      return ON_INTEGER;
    }
    if (type.isPointerOrPointerVector()) {
      return ON_POINTER;
    }
    return type.isFloatOrFloatVector() ? ON_FLOAT : type.isAggregate() ? ON_AGGREGATE : 0;
  }

  private static long ofOperand(Opcode opcode) {
    return switch (opcode) {
      case SELECT -> ON_SELECT;
      case PHI -> ON_PHI;
      case FNEG -> ON_FNEG;
      case FADD, FSUB, FMUL, FDIV, FREM -> ON_FLOAT_OPERATOR;
      case GETELEMENTPTR -> ON_GEP;
      case BITCAST -> ON_BITCAST;
      case AND, OR, XOR -> ON_BITWISE;
      case SHL, LSHR, ASHR -> ON_SHIFT;
      case ICMP, FCMP -> ON_COMPARE;
      case CALL -> ON_CALL;
      case LOAD -> ON_LOAD;
      case ALLOCA -> ON_ALLOCA;
      case EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR -> ON_LANES;
      default -> opcode.isCast() ? ON_OTHER_CAST : opcode.isIntegerBinary() ? ON_ARITHMETIC : 0;
    };
  }
}
