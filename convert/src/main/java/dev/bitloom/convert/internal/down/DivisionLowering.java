package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.backend.BackEnd;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.util.HashMap;
import java.util.Map;

/** Divides bit by bit where the back end would call a function that no runtime library has. */
final class DivisionLowering {
  private final Lowering lowering;
  private final int widest;
  private final Map<Type, IrFunction> dividers = new HashMap<>();

  private DivisionLowering(Lowering lowering) {
    this.lowering = lowering;
    boolean hasWideWords =
        lowering.module.dataLayout().pointerBits(0) == Long.SIZE
            && lowering.backEnd != BackEnd.NVPTX
            && lowering.backEnd != BackEnd.AMDGCN;
    this.widest = hasWideWords || lowering.backEnd == BackEnd.WASM ? 2 * Long.SIZE : Long.SIZE;
  }

  static void run(Lowering lowering) {
    if (lowering.backEnd != null && lowering.crosses(Downgrade.WIDE_DIVISION)) {
      lowering.forEachInstruction(new DivisionLowering(lowering)::lower);
    }
  }

  private void lower(Instruction division) {
    Type type = division.type();
    if (!division.opcode().isDivision() || type.scalarBits() <= widest || type.isScalable()) {
      return;
    }
    lowering.count(Downgrade.WIDE_DIVISION);
    Emitter code = new Emitter(lowering, division);
    Value a = division.operand(0);
    Value b = division.operand(1);
    Value result = type.isVector() ? type.undef() : divide(code, division.opcode(), a, b);
    for (int i = 0; type.isVector() && i < type.elementCount(); i++) {
      Value lane = divide(code, division.opcode(), code.lane(a, i), code.lane(b, i));
      result =
          code.insert(
              Instructions.insertElement(
                  result, lane, IntConstant.of(code.context.intType(32), i)));
    }
    Emitter.replace(division, result);
  }

  private Value divide(Emitter code, Opcode opcode, Value a, Value b) {
    boolean isSigned = opcode == Opcode.SDIV || opcode == Opcode.SREM;
    Value dividend = isSigned ? negatedIf(code, a, a) : a;
    Value divisor = isSigned ? negatedIf(code, b, b) : b;
    Value quotient =
        code.call(dividers.computeIfAbsent(a.type(), this::define), Flags.NONE, dividend, divisor);
    if (opcode == Opcode.UDIV || opcode == Opcode.SDIV) {
      return isSigned ? negatedIf(code, code.binary(Opcode.XOR, a, b), quotient) : quotient;
    }
    Value rest = code.binary(Opcode.SUB, dividend, code.binary(Opcode.MUL, quotient, divisor));
    return isSigned ? negatedIf(code, a, rest) : rest;
  }

  private static Value negatedIf(Emitter code, Value sign, Value value) {
    return code.select(
        code.isNegative(sign), code.binary(Opcode.SUB, value.type().zero(), value), value);
  }

  /** The dividend's bits move up into the remainder as the quotient's come in below. */
  private IrFunction define(Type type) {
    IrModule module = lowering.module;
    String name = "udiv." + type;
    while (module.global(name) != null) {
      name += "_";
    }
    IrFunction divider =
        module.add(
            new IrFunction(
                module,
                name,
                FunctionType.of(type, type, type),
                module.dataLayout().programAddressSpace()));
    divider.setLinkage(Linkage.INTERNAL);
    BasicBlock entry = divider.appendBlock("entry");
    BasicBlock loop = divider.appendBlock("step");
    BasicBlock exit = divider.appendBlock("done");
    entry.append(Instructions.branch(loop));
    Type word = module.context().intType(Integer.SIZE);
    Phi bits = loop.append(Instructions.phi(type));
    Phi rest = loop.append(Instructions.phi(type));
    Phi left = loop.append(Instructions.phi(word));
    Instruction latch =
        loop.append(Instructions.branch(module.context().boolType().zero(), loop, exit));
    Emitter code = new Emitter(lowering, latch);
    Value divisor = divider.argument(1);
    Value raised =
        code.binary(
            Opcode.OR,
            code.binary(Opcode.SHL, rest, 1),
            code.cast(Opcode.ZEXT, code.isNegative(bits), type));
    Value goesIn =
        code.binary(Opcode.OR, code.isNegative(rest), code.compare(Predicate.UGE, raised, divisor));
    Value quotient =
        code.binary(
            Opcode.OR, code.binary(Opcode.SHL, bits, 1), code.cast(Opcode.ZEXT, goesIn, type));
    Value fewer = code.binary(Opcode.SUB, left, 1);
    bits.addIncoming(divider.argument(0), entry);
    bits.addIncoming(quotient, loop);
    rest.addIncoming(type.zero(), entry);
    rest.addIncoming(code.select(goesIn, code.binary(Opcode.SUB, raised, divisor), raised), loop);
    left.addIncoming(Constants.integer(word, type.scalarBits()), entry);
    left.addIncoming(fewer, loop);
    latch.setOperand(0, code.compare(Predicate.NE, fewer, word.zero()));
    exit.append(Instructions.ret(quotient));
    return divider;
  }
}
