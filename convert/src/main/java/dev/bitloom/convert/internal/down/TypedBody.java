package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one function's body with typed pointers. */
final class TypedBody {
  private record Pair(Instruction opaque, Instruction typed) {}

  private record Incoming(Phi phi, Value value, BasicBlock from) {}

  private final TypedPointers globals;
  private final TypedTypes types;
  private final IrFunction opaque;
  private final IrFunction typed;
  private final TypedValues values;

  /** The instructions that may mention later values: phis, and those with debug records. */
  private final List<Pair> unfinished = new ArrayList<>();

  TypedBody(TypedPointers globals, IrFunction opaque, IrFunction typed) {
    this.globals = globals;
    this.types = globals.types;
    this.opaque = opaque;
    this.typed = typed;
    this.values = new TypedValues(globals, opaque, typed);
  }

  void build() {
    for (int i = 0; i < opaque.argumentCount(); i++) {
      typed.argument(i).setName(opaque.argument(i).name());
      values.define(opaque.argument(i), typed.argument(i));
    }
    for (BasicBlock block : opaque) {
      globals.block(block).setName(block.name());
      typed.appendBlock(globals.block(block));
    }
    // In this order every operand but a phi's is built before its user.
    ControlFlowGraph graph = ControlFlowGraph.of(opaque);
    graph.reversePostOrder().forEach(this::build);
    for (BasicBlock block : opaque) {
      if (!graph.isReachable(block)) {
        build(block);
      }
    }
    finish();
    opaque.deleteBody();
  }

  private void build(BasicBlock block) {
    for (Instruction instruction : block) {
      Instruction copy = instruction instanceof Phi ? emptyPhi(instruction) : copy(instruction);
      MdNode location = instruction.debugLocation();
      copy.setDebugLocation(location == null ? null : globals.node(location));
      copy.setAttachments(globals.attachments(instruction.attachments()));
      values.define(instruction, globals.block(block).append(copy));
      if (instruction instanceof Phi || instruction.firstDebugRecord() != null) {
        unfinished.add(new Pair(instruction, copy));
      }
    }
  }

  private void finish() {
    // Casting a value may split an edge, so the blocks are looked up only after all the values.
    List<Incoming> entries = new ArrayList<>();
    for (Pair pair : unfinished) {
      for (int i = 0; pair.opaque instanceof Phi phi && i < phi.operandCount(); i++) {
        Value value = values.get(phi.operand(i), pair.typed.type());
        entries.add(new Incoming((Phi) pair.typed, value, globals.block(phi.incomingBlock(i))));
      }
      for (DebugRecord record = pair.opaque.firstDebugRecord();
          record != null;
          record = record.next()) {
        Metadata[] operands = record.operands();
        Arrays.setAll(operands, i -> values.get(operands[i]));
        pair.typed.addDebugRecord(
            new DebugRecord(record.kind(), globals.node(record.debugLocation()), operands));
      }
    }
    for (Incoming entry : entries) {
      entry.phi.addIncoming(entry.value, values.origin(entry.from, entry.phi.block()));
    }
  }

  private Instruction emptyPhi(Instruction phi) {
    Phi copy = Instructions.phi(inferred(phi));
    copy.setName(phi.name());
    copy.setFlags(phi.flags());
    return copy;
  }

  private Type inferred(Value value) {
    return types.spell(value.type(), globals.inference.of(value));
  }

  private Instruction copy(Instruction instruction) {
    if (instruction instanceof Call call) {
      return copyCall(call);
    } else if (instruction instanceof MemoryAccess access && access.opcode() != Opcode.FENCE) {
      return copyAccess(access);
    } else if (instruction.opcode() == Opcode.GETELEMENTPTR) {
      return copyGep(instruction);
    }
    Value[] operands = new Value[instruction.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      Type needed = neededType(instruction, i, operands);
      Value operand = instruction.operand(i);
      operands[i] = needed == null ? values.get(operand) : values.get(operand, needed);
    }
    return instruction.copy(type -> inferred(instruction), operands);
  }

  /** The spelling that an operand must have, given those before it; null if any will do. */
  private @Nullable Type neededType(Instruction instruction, int index, Value[] earlier) {
    Value operand = instruction.operand(index);
    return switch (instruction.opcode()) {
      case RET -> typed.functionType().returnType();
      case SELECT -> index == 0 ? null : inferred(instruction);
      case ICMP -> {
        Value leader = instruction.operand(instruction.operand(0) instanceof Constant ? 1 : 0);
        yield values.get(leader).type();
      }
      case SHUFFLEVECTOR -> index == 1 ? earlier[0].type() : null;
      case INSERTELEMENT ->
          index == 0 ? inferred(instruction) : index == 1 ? earlier[0].type().part(0) : null;
      case INSERTVALUE -> {
        Type member = index == 0 ? null : earlier[0].type();
        for (int i = 0; member != null && i < instruction.indices().length; i++) {
          member = member.elementType(instruction.indices()[i]);
        }
        yield member;
      }
      case LANDINGPAD, INDIRECTBR, VA_ARG -> types.spell(operand.type());
      default -> null;
    };
  }

  private Instruction copyGep(Instruction gep) {
    Value base = values.get(gep.operand(0));
    List<Constant> indices = Members.atOffset(gep, base.type(), globals.module.dataLayout());
    if (indices != null) {
      Instruction member = Instructions.gep(base.type().part(0), Members.operands(base, indices));
      member.setFlags(gep.flags());
      member.setName(gep.name());
      return member;
    }
    Type source = gep.sourceElementType();
    Pointee result = globals.inference.of(gep);
    Type fallback =
        types.spell(source, result == null || gep.operandCount() > 2 ? null : result.inner(0));
    Value[] operands = new Value[gep.operandCount()];
    Arrays.setAll(
        operands,
        i ->
            i == 0
                ? values.pointerTo(gep.operand(0), source, fallback)
                : values.get(gep.operand(i)));
    return gep.copy(type -> operands[0].type().scalarType().part(0), operands);
  }

  private Instruction copyAccess(MemoryAccess access) {
    Type accessed = access.accessType();
    if (access.opcode() == Opcode.ALLOCA) {
      Type allocated = types.spell(globals.inference.of(access));
      return access.copy(
          type -> type == accessed ? allocated : type, values.get(access.operand(0)));
    }
    int address = access.pointerIndex();
    Type fallback =
        access.opcode() == Opcode.LOAD
            ? inferred(access)
            : values.get(access.operand(1 - address)).type();
    Value pointer = values.pointerTo(access.pointer(), accessed, fallback);
    Type content = pointer.type().part(0);
    Value[] operands = new Value[access.operandCount()];
    Arrays.setAll(operands, i -> i == address ? pointer : values.get(access.operand(i), content));
    return access.copy(type -> content, operands);
  }

  private Instruction copyCall(Call call) {
    Value callee = callee(call);
    FunctionType signature = (FunctionType) callee.type().part(0);
    Value[] operands = new Value[call.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      Value operand = call.operand(i);
      if (i == call.calleeIndex()) {
        operands[i] = callee;
      } else if (i < signature.parameterCount()) {
        operands[i] = values.get(operand, signature.parameter(i));
      } else {
        // An intrinsic may pass its further arguments on, to a function that it knows only by type.
        boolean plain = Intrinsic.isReserved(call.callee()) && i < call.argumentCount();
        Type own = plain ? types.spell(operand.type()) : values.get(operand).type();
        operands[i] =
            values.get(operand, globals.withStatedPointee(own, call.attributes().parameter(i)));
      }
    }
    Call copy = (Call) call.copy(type -> signature, operands);
    copy.setAttributes(call.attributes().mapTypes(types::spell));
    return copy;
  }

  /** The callee as it is if its signature suits the call, else cast to one that does. */
  private Value callee(Call call) {
    FunctionType old = call.functionType();
    if (Intrinsic.isReserved(call.callee())) {
      return globals.intrinsics.declare((IrFunction) call.callee(), call.attributes());
    }
    Value callee = values.get(call.callee());
    if (!(callee instanceof InlineAsm)
        && callee.type().part(0) instanceof FunctionType own
        && types.spells(own, old)
        && globals.withStatedPointees(own, call.attributes()) == own) {
      return callee;
    }
    FunctionType natural =
        TypedTypes.spellFunction(
            old, i -> i == 0 ? inferred(call) : values.get(call.argument(i - 1)).type());
    FunctionType signature = globals.withStatedPointees(natural, call.attributes());
    return callee instanceof InlineAsm asm
        ? InlineAsm.of(signature, asm.text(), asm.constraints(), asm.options())
        : values.get(call.callee(), ((PointerType) callee.type()).withPointee(signature));
  }
}
