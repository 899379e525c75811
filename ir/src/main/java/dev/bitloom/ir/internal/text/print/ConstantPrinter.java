package dev.bitloom.ir.internal.text.print;

import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.DataConstant;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.FloatType;
import dev.bitloom.ir.InRange;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.SymbolConstant;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.ir.internal.Limits;
import org.jspecify.annotations.Nullable;

/** Prints the constants that are not globals, without their own type. */
final class ConstantPrinter {
  private final TextSink out;
  private final TypePrinter types;
  private final ValuePrinter values;
  private final FloatPrinter floats;
  private final boolean printsSplats;
  private final String undefinedLane;

  ConstantPrinter(Release release, TextSink out, TypePrinter types, ValuePrinter values) {
    this.out = out;
    this.types = types;
    this.values = values;
    this.floats = new FloatPrinter(out);
    this.printsSplats = Feature.SPLAT_PRINTED.isIn(release);
    this.undefinedLane = Feature.SHUFFLE_MASK_POISON.isIn(release) ? "poison" : "undef";
  }

  void print(Constant constant) {
    if (constant instanceof IntConstant integer) {
      if (integer.type().isInteger(1)) {
        out.put(integer.isZero() ? "false" : "true");
      } else {
        out.signed(integer.value());
      }
    } else if (constant instanceof NullConstant) {
      TypeKind kind = constant.type().kind();
      out.put(
          kind == TypeKind.POINTER ? "null" : kind == TypeKind.TOKEN ? "none" : "zeroinitializer");
    } else if (constant instanceof UndefConstant) {
      out.put(constant.isPoison() ? "poison" : "undef");
    } else if (constant instanceof FloatConstant real) {
      floats.print(real.format(), real.bits());
    } else {
      compound(constant);
    }
  }

  private void compound(Constant constant) {
    if (Internals.ir().treeSize(constant) > Limits.PRINTED_CONSTANTS) {
      throw new UnsupportedIrException(
          "the text of a constant would have more than " + Limits.PRINTED_CONSTANTS + " parts");
    }
    Constant lane = printsSplats ? splatNumber(constant) : null;
    if (lane != null) {
      out.put("splat (");
      values.typed(lane).put(')');
    } else if (constant instanceof DataConstant data) {
      data(data);
    } else if (constant instanceof ConstantExpr expression) {
      expression(expression);
    } else if (constant instanceof BlockAddress address) {
      out.put("blockaddress(");
      values.bare(address.function()).put(", ");
      values.addressedBlock(address);
      out.put(')');
    } else if (constant instanceof SymbolConstant symbol) {
      symbol(symbol);
    } else if (constant instanceof InlineAsm asm) {
      inlineAsm(asm);
    } else {
      aggregate(constant);
    }
  }

  /** The number that {@code splat (...)} would give this constant from, else null. */
  private static @Nullable Constant splatNumber(Constant constant) {
    Constant lane = constant.type().isVector() ? constant.splatValue() : null;
    if (!(lane instanceof IntConstant || lane instanceof FloatConstant)) {
      return null;
    }
    boolean isPlain =
        !(constant instanceof ConstantExpr)
            || (constant.operand(1) instanceof UndefConstant
                && constant.operand(0).operand(0) instanceof UndefConstant);
    return isPlain ? lane : null;
  }

  private void aggregate(Constant constant) {
    Type type = constant.type();
    boolean packed = type instanceof StructType struct && struct.isPacked();
    out.put(type.isVector() ? "<" : type instanceof ArrayType ? "[" : packed ? "<{ " : "{ ");
    values.typedOperands(constant, 0, constant.operandCount());
    out.put(type.isVector() ? ">" : type instanceof ArrayType ? "]" : packed ? " }>" : " }");
  }

  private void data(DataConstant data) {
    if (data.isString()) {
      out.put('c').quoted(data.byteString());
      return;
    }
    Type element = data.type().elementType(0);
    int spareBits = Long.SIZE - element.scalarBits();
    out.put(data.type().isVector() ? '<' : '[');
    for (int i = 0, length = data.length(); i < length; i++) {
      out.comma(i);
      types.type(element).put(' ');
      if (element instanceof FloatType real) {
        floats.printNarrow(real.format(), data.bitsAt(i));
      } else {
        out.signed(data.bitsAt(i) << spareBits >> spareBits);
      }
    }
    out.put(data.type().isVector() ? '>' : ']');
  }

  private void expression(ConstantExpr expression) {
    values.operation(expression);
    if (expression.inRange() instanceof InRange.Offsets range) {
      out.put(" inrange(").signed(range.start()).put(", ").signed(range.end()).put(')');
    }
    out.put(" (");
    if (expression.opcode() == Opcode.GETELEMENTPTR) {
      int marked = expression.inRange() instanceof InRange.Index index ? index.position() + 1 : -1;
      types.type(expression.sourceElementType());
      for (int i = 0; i < expression.operandCount(); i++) {
        out.put(i == marked ? ", inrange " : ", ");
        values.typed(expression.operand(i));
      }
    } else if (expression.opcode() == Opcode.SHUFFLEVECTOR) {
      values.shuffleOperands(expression);
    } else {
      values.typedOperands(expression, 0, expression.operandCount());
    }
    if (expression.opcode().isCast()) {
      out.put(" to ");
      types.type(expression.type());
    }
    out.put(')');
  }

  /** LLVM holds a mask as plain numbers, so it is never a splat, and has one undefined lane. */
  void shuffleMask(Constant mask) {
    types.type(mask.type()).put(' ');
    if (mask.isZero() || isUndefinedThroughout(mask)) {
      out.put(mask.isZero() ? "zeroinitializer" : undefinedLane);
      return;
    }
    out.put('<');
    for (int i = 0; i < mask.type().elementCount(); i++) {
      out.comma(i).put("i32 ");
      if (mask.element(i) instanceof IntConstant lane) {
        out.signed(lane.value());
      } else {
        out.put(undefinedLane);
      }
    }
    out.put('>');
  }

  private static boolean isUndefinedThroughout(Constant mask) {
    for (int i = 0; i < mask.operandCount(); i++) {
      if (!(mask.operand(i) instanceof UndefConstant)) {
        return false;
      }
    }
    return !(mask instanceof DataConstant);
  }

  private void symbol(SymbolConstant symbol) {
    out.word(symbol.kind());
    if (symbol.kind() != SymbolConstant.Kind.PTRAUTH) {
      values.bare(symbol.operand(0));
      return;
    }
    int count = symbol.operandCount();
    while (count > 2 && symbol.constantOperand(count - 1).isZero()) {
      count--;
    }
    out.put('(');
    values.typedOperands(symbol, 0, count).put(')');
  }

  private void inlineAsm(InlineAsm asm) {
    out.put("asm ")
        .putIf(asm.hasOption(InlineAsm.SIDE_EFFECT), "sideeffect ")
        .putIf(asm.hasOption(InlineAsm.ALIGN_STACK), "alignstack ")
        .putIf(asm.hasOption(InlineAsm.INTEL_DIALECT), "inteldialect ")
        .putIf(asm.hasOption(InlineAsm.UNWIND), "unwind ");
    out.quoted(asm.text()).put(", ").quoted(asm.constraints());
  }
}
