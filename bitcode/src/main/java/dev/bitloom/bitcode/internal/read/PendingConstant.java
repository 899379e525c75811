package dev.bitloom.bitcode.internal.read;

import dev.bitloom.bitcode.internal.format.ConstantCode;
import dev.bitloom.bitcode.internal.format.Wire;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.InRange;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.SymbolConstant;
import dev.bitloom.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate or a constant expression, decoded but for its operands, which are still ids. */
final class PendingConstant {
  /** What {@link #collectOperands} returns when none is missing. */
  static final long COMPLETE = -1;

  final long position;
  final int code;
  private final Type type;
  private int[] operandIds = {};
  private Constant[] operands = {};
  private int collected;

  private Opcode opcode = Opcode.NONE;
  private int flags;
  private Predicate predicate = Predicate.EQ;
  private @Nullable Type sourceElementType;
  private @Nullable InRange inRange;

  private PendingConstant(RecordCursor record, Type type) {
    this.position = record.stream().entryPosition();
    this.code = record.code();
    this.type = type;
  }

  /** Decodes the current record, a constant of this type. */
  static PendingConstant read(RecordCursor record, Type type, Budget budget) {
    PendingConstant constant = new PendingConstant(record, type);
    constant.operandIds = constant.decode(record, budget);
    constant.operands = new Constant[constant.operandIds.length];
    return constant;
  }

  /** Takes the operands that exist by now. Returns the id of the first that is still pending. */
  long collectOperands(ValueList values) {
    for (; collected < operands.length; collected++) {
      int id = operandIds[collected];
      if (id < values.size() && values.find(id) == null) {
        return id;
      }
      operands[collected] = values.constant(id);
    }
    return COMPLETE;
  }

  /** Returns the operands' ids. */
  private int[] decode(RecordCursor record, Budget budget) {
    return switch (code) {
      case ConstantCode.AGGREGATE -> ids(record, record.size());
      case ConstantCode.UNARY -> {
        opcode = Wire.UNARY.decode(record.next());
        yield ids(record, 1);
      }
      case ConstantCode.BINARY -> {
        opcode = Wire.binary(type).decode(record.next());
        int[] ids = ids(record, 2);
        flags = Wire.decodeFlags(opcode, record.nextOr(0));
        yield ids;
      }
      case ConstantCode.CAST -> {
        opcode = Wire.CAST.decode(record.next());
        yield new int[] {typedId(record)};
      }
      case ConstantCode.COMPARE -> {
        int[] ids = {typedId(record), record.nextInt()};
        predicate = Wire.PREDICATE.decode(record.next());
        yield ids;
      }
      case ConstantCode.SELECT, ConstantCode.SHUFFLE -> ids(record, 3);
      case ConstantCode.SHUFFLE_RESIZING ->
          new int[] {typedId(record), record.nextInt(), record.nextInt()};
      case ConstantCode.EXTRACT_ELEMENT -> new int[] {typedId(record), laneId(record)};
      case ConstantCode.INSERT_ELEMENT ->
          new int[] {record.nextInt(), record.nextInt(), laneId(record)};
      case ConstantCode.GEP,
          ConstantCode.GEP_INRANGE,
          ConstantCode.GEP_INRANGE_INDEX,
          ConstantCode.GEP_OLD,
          ConstantCode.INBOUNDS_GEP_OLD ->
          decodeGep(record, budget);
      case ConstantCode.DSO_LOCAL_EQUIVALENT, ConstantCode.NO_CFI -> new int[] {typedId(record)};
      case ConstantCode.PTRAUTH -> ids(record, 4);
      case ConstantCode.PTRAUTH2 -> ids(record, 5);
      default -> throw record.unknownRecord();
    };
  }

  private int[] decodeGep(RecordCursor record, Budget budget) {
    boolean hasFlags = code != ConstantCode.GEP_OLD && code != ConstantCode.INBOUNDS_GEP_OLD;
    if (hasFlags || record.size() % 2 == 1) {
      sourceElementType = record.nextType();
    }
    if (code == ConstantCode.GEP_INRANGE_INDEX) {
      int packed = record.nextInt();
      flags = (packed & 1) * Flags.INBOUNDS;
      inRange = new InRange.Index(packed >>> 1);
    } else if (hasFlags) {
      flags = Wire.decodeFlags(Opcode.GETELEMENTPTR, record.next());
    } else if (code == ConstantCode.INBOUNDS_GEP_OLD) {
      flags = Flags.INBOUNDS;
    }
    if (code == ConstantCode.GEP_INRANGE) {
      List<ApInt> bounds = record.nextRange(type.context().intType(record.nextInt()), budget);
      inRange = new InRange.Offsets(bounds.get(0), bounds.get(1));
    }
    int[] ids = new int[Math.max(1, record.remaining() / 2)];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = typedId(record);
    }
    if (inRange instanceof InRange.Index index && index.position() >= ids.length - 1) {
      throw new InvalidIrException("inrange is on an index that the getelementptr lacks");
    }
    return ids;
  }

  private static int[] ids(RecordCursor record, int count) {
    int[] ids = new int[count];
    for (int i = 0; i < count; i++) {
      ids[i] = record.nextInt();
    }
    return ids;
  }

  /** An id after its type, which is needless since operands are built first. */
  private static int typedId(RecordCursor record) {
    record.skip();
    return record.nextInt();
  }

  /** A last operand, which had no type while it could only be an i32. */
  private static int laneId(RecordCursor record) {
    return record.remaining() > 1 ? typedId(record) : record.nextInt();
  }

  /** The constant, once {@link #collectOperands} is complete. */
  Constant build() {
    Constant[] c = operands;
    Constant constant =
        switch (code) {
          case ConstantCode.AGGREGATE -> Constants.aggregate(type, c);
          case ConstantCode.UNARY -> ConstantExpr.fneg(c[0]);
          case ConstantCode.BINARY -> ConstantExpr.binary(opcode, c[0], c[1], flags);
          case ConstantCode.CAST -> cast(c[0]);
          case ConstantCode.COMPARE -> ConstantExpr.compare(predicate, c[0], c[1]);
          case ConstantCode.SELECT -> ConstantExpr.select(c[0], c[1], c[2]);
          case ConstantCode.SHUFFLE, ConstantCode.SHUFFLE_RESIZING ->
              ConstantExpr.shuffle(c[0], c[1], c[2]);
          case ConstantCode.EXTRACT_ELEMENT -> ConstantExpr.extractElement(c[0], c[1]);
          case ConstantCode.INSERT_ELEMENT -> ConstantExpr.insertElement(c[0], c[1], c[2]);
          case ConstantCode.DSO_LOCAL_EQUIVALENT ->
              SymbolConstant.of(SymbolConstant.Kind.DSO_LOCAL_EQUIVALENT, c);
          case ConstantCode.NO_CFI -> SymbolConstant.of(SymbolConstant.Kind.NO_CFI, c);
          case ConstantCode.PTRAUTH, ConstantCode.PTRAUTH2 ->
              SymbolConstant.of(SymbolConstant.Kind.PTRAUTH, c);
          default -> ConstantExpr.gep(steppedType(), flags, inRange, c);
        };
    return ConstantReader.checked(constant, type);
  }

  private Type steppedType() {
    return sourceElementType != null ? sourceElementType : TypeList.pointee(operands[0].type());
  }

  private Constant cast(Constant operand) {
    Type integer = OldCasts.detour(opcode, operand.type(), type);
    return integer == null
        ? ConstantExpr.cast(opcode, operand, type)
        : ConstantExpr.cast(
            Opcode.INTTOPTR, ConstantExpr.cast(Opcode.PTRTOINT, operand, integer), type);
  }
}
