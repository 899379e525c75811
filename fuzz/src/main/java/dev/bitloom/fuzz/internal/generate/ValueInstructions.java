package dev.bitloom.fuzz.internal.generate;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.VectorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Adds any of the instructions that compute a value from values. */
final class ValueInstructions {
  private final Body body;
  private final Dice dice;
  private final Types types;
  private final IrContext context;

  ValueInstructions(Parts parts, Body body) {
    this.body = body;
    this.dice = parts.dice();
    this.types = parts.types();
    this.context = parts.context();
  }

  void add(Opcode opcode) {
    Instruction instruction = opcode.isCast() ? cast(opcode) : make(opcode);
    instruction.setFlags(dice.flags(opcode, instruction.type()));
    body.add(instruction);
  }

  private Value integer() {
    return body.value(Type::isIntOrIntVector, () -> types.shaped(types.integer()));
  }

  private Value real() {
    return body.value(Type::isFloatOrFloatVector, () -> types.shaped(types.real()));
  }

  private Value pointer() {
    return body.value(Type::isPointerOrPointerVector, () -> types.shaped(types.pointer()));
  }

  private Value vector() {
    return body.value(Type::isVector, () -> types.vector(types.scalar()));
  }

  private Value any() {
    return body.value(type -> !(type instanceof TargetType), types::value);
  }

  private Instruction make(Opcode opcode) {
    if (opcode.isBinary() || opcode.isCompare()) {
      Value left =
          opcode.isFloatBinary() || opcode == Opcode.FCMP
              ? real()
              : opcode == Opcode.ICMP && dice.oneIn(4) ? pointer() : integer();
      Value right = body.value(left.type());
      return opcode.isBinary()
          ? Instructions.binary(opcode, left, right)
          : Instructions.compare(dice.predicate(opcode), left, right);
    }
    return switch (opcode) {
      case FNEG -> Instructions.fneg(real());
      case FREEZE -> Instructions.freeze(any());
      case SELECT -> select(any());
      case GETELEMENTPTR -> gep();
      case EXTRACTELEMENT -> Instructions.extractElement(vector(), body.value(types.integer()));
      case INSERTELEMENT -> insertElement(vector());
      case SHUFFLEVECTOR -> shuffle(vector());
      case VA_ARG -> Instructions.vaArg(body.value(types.pointer()), types.sized());
      default -> member(opcode);
    };
  }

  private Instruction select(Value ifTrue) {
    Type condition =
        dice.flip() ? context.boolType() : ifTrue.type().withScalarType(context.boolType());
    return Instructions.select(body.value(condition), ifTrue, body.value(ifTrue.type()));
  }

  private Instruction insertElement(Value vector) {
    return Instructions.insertElement(
        vector, body.value(vector.type().scalarType()), body.value(types.integer()));
  }

  private Instruction shuffle(Value first) {
    int[] lanes = new int[dice.between(1, 7)];
    Arrays.setAll(
        lanes,
        i -> dice.between(ShuffleMasks.UNDEFINED, 2 * (int) first.type().elementCount() - 1));
    Constant mask =
        first.type().isScalable()
            ? VectorType.of(context.intType(32), lanes.length, true).zero()
            : ShuffleMasks.of(context, lanes);
    return Instructions.shuffle(first, body.value(first.type()), mask);
  }

  private static boolean hasMembers(Type type) {
    return type.isAggregate() && type.elementCount() > 0;
  }

  private Instruction member(Opcode opcode) {
    Value aggregate =
        body.value(
            ValueInstructions::hasMembers,
            () -> StructType.literal(context, false, types.sized(), types.aggregate()));
    List<Integer> path = new ArrayList<>();
    Type member = aggregate.type();
    while (path.isEmpty() || (hasMembers(member) && dice.flip())) {
      path.add(dice.below((int) member.elementCount()));
      member = member.elementType(path.get(path.size() - 1));
    }
    int[] indices = path.stream().mapToInt(Integer::intValue).toArray();
    return opcode == Opcode.EXTRACTVALUE
        ? Instructions.extractValue(aggregate, indices)
        : Instructions.insertValue(aggregate, body.value(member), indices);
  }

  private Instruction gep() {
    Type source = dice.oneIn(3) ? types.solitary() : types.sized();
    Type shape =
        dice.oneIn(5)
            ? VectorType.fixed(context.boolType(), dice.between(1, 4))
            : context.boolType();
    Type base = context.pointerTo(source, types.addressSpace());
    List<Value> operands = new ArrayList<>();
    operands.add(body.value(dice.flip() ? base : shape.withScalarType(base)));
    if (!dice.oneIn(10)) {
      operands.add(body.value(shape.withScalarType(types.integer())));
    }
    for (Type inner = source; operands.size() > 1 && hasMembers(inner) && dice.flip(); ) {
      int field = dice.below((int) inner.elementCount());
      operands.add(
          inner instanceof StructType
              ? IntConstant.of(context.intType(32), field)
              : body.value(types.integer()));
      inner = inner.elementType(field);
    }
    return Instructions.gep(source, operands.toArray(new Value[0]));
  }

  private Instruction cast(Opcode opcode) {
    return switch (opcode) {
      case TRUNC ->
          resize(
              opcode,
              body.value(
                  type -> type.isIntOrIntVector() && type.scalarBits() > 1,
                  () -> context.intType(64)));
      case ZEXT, SEXT -> resize(opcode, integer());
      case FPTOUI, FPTOSI -> cast(opcode, real(), types.integer());
      case UITOFP, SITOFP -> cast(opcode, integer(), types.real());
      case FPTRUNC ->
          cast(
              opcode,
              body.value(
                  types.shaped(
                      context.floatType(dice.pick(FloatFormat.DOUBLE, FloatFormat.FP128)))),
              context.floatType(FloatFormat.FLOAT));
      case FPEXT ->
          cast(
              opcode,
              body.value(
                  types.shaped(context.floatType(dice.pick(FloatFormat.HALF, FloatFormat.FLOAT)))),
              context.floatType(FloatFormat.DOUBLE));
      case PTRTOINT -> cast(opcode, pointer(), types.integer());
      case INTTOPTR -> cast(opcode, integer(), types.pointer());
      case BITCAST -> bitcast();
      default -> pointerCast(opcode, pointer());
    };
  }

  private static Instruction cast(Opcode opcode, Value operand, Type scalar) {
    return Instructions.cast(opcode, operand, operand.type().withScalarType(scalar));
  }

  private Instruction resize(Opcode opcode, Value operand) {
    int width = operand.type().scalarBits();
    return cast(
        opcode,
        operand,
        context.intType(
            opcode == Opcode.TRUNC ? dice.between(1, width - 1) : width + dice.between(1, 64)));
  }

  private Instruction pointerCast(Opcode opcode, Value pointer) {
    Type scalar = pointer.type().scalarType();
    return cast(
        opcode,
        pointer,
        opcode == Opcode.PTRTOADDR
            ? body.function().module().dataLayout().indexType(scalar)
            : ((PointerType) scalar).inAddressSpace(scalar.addressSpace() ^ 1));
  }

  private Instruction bitcast() {
    TypeKind x86 = dice.pick(TypeKind.X86_MMX, TypeKind.X86_AMX);
    if (dice.oneIn(3) && x86.releases().contains(context.release())) {
      // Little else may touch these types, so the value goes there and straight back.
      Type special = context.simpleType(x86);
      Type plain = VectorType.fixed(context.intType(32), (int) special.primitiveBits() / 32);
      return Instructions.cast(
          Opcode.BITCAST,
          body.addHidden(Instructions.cast(Opcode.BITCAST, plain.zero(), special)),
          plain);
    }
    if (dice.oneIn(3)) {
      Value pointer = pointer();
      return cast(
          Opcode.BITCAST, pointer, context.pointerTo(types.sized(), pointer.type().addressSpace()));
    }
    Value real = real();
    return cast(Opcode.BITCAST, real, context.intType(real.type().scalarBits()));
  }
}
