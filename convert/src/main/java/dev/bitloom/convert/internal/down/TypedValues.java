package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of one function with typed pointers, and their casts. A cast stands right after its
 * operand's definition, so that one serves every use.
 */
final class TypedValues {
  private record Cast(Value value, Type type) {}

  private final TypedPointers globals;
  private final IrFunction function;
  private final @Nullable Value[] typedById;
  private final Map<Cast, Value> casts = new HashMap<>();

  /** For each block, the last of the phis, pad or allocas that open it. No cast goes among them. */
  private final Map<BasicBlock, Instruction> headers = new HashMap<>();

  private final BitSet inHeader = new BitSet();

  /** For each invoke or callbr whose result is cast, the block on its normal edge that does so. */
  private final Map<Instruction, BasicBlock> edges = new HashMap<>();

  TypedValues(TypedPointers globals, IrFunction opaque, IrFunction typed) {
    this.globals = globals;
    this.function = typed;
    this.typedById = new Value[opaque.valueIdLimit()];
  }

  void define(LocalValue opaque, LocalValue typed) {
    typedById[opaque.id()] = typed;
    if (typed instanceof Instruction instruction && opensBlock(instruction)) {
      headers.put(instruction.block(), instruction);
      inHeader.set(instruction.id());
    }
  }

  private boolean opensBlock(Instruction instruction) {
    if (instruction.opcode() == Opcode.ALLOCA) {
      return instruction.block() == function.entryBlock()
          && instruction.previous() == headers.get(instruction.block());
    }
    return instruction instanceof Phi || instruction.opcode().isExceptionPad();
  }

  /** An opaque value's counterpart, with whatever pointee it has. */
  Value get(Value opaque) {
    if (opaque instanceof Constant constant) {
      return globals.constant(constant);
    } else if (opaque instanceof BasicBlock block) {
      return globals.block(block);
    } else if (opaque instanceof MetadataValue argument) {
      return MetadataValue.of(opaque.context(), get(argument.metadata()));
    }
    Value typed = typedById[opaque.id()];
    // Only code that never runs can use a value before its definition.
    return typed != null ? typed : globals.types.spell(opaque.type()).undef();
  }

  Metadata get(Metadata opaque) {
    return opaque instanceof MdNode node ? globals.node(node) : opaque.mapValues(this::get);
  }

  /** An opaque value's counterpart as a given spelling of its type. */
  Value get(Value opaque, Type type) {
    if (opaque instanceof Constant constant) {
      return globals.constant(constant, type);
    }
    Value typed = get(opaque);
    return typed.type() == type
        ? typed
        : typed instanceof UndefConstant ? type.undef() : cast(typed, type);
  }

  /** An address as a pointer to some spelling of a type: one that it has, else the fallback. */
  Value pointerTo(Value opaque, Type pointee, Type fallback) {
    if (opaque instanceof Constant constant) {
      return globals.pointerTo(constant, pointee, fallback);
    }
    Type type = get(opaque).type();
    PointerType pointer = (PointerType) type.scalarType();
    Type member = pointer.part(0);
    if (!globals.types.spells(member, pointee)) {
      List<Constant> indices = Members.first(member, first -> globals.types.spells(first, pointee));
      for (int i = 1; indices != null && i < indices.size(); i++) {
        member = member.part(0);
      }
      member = indices == null ? fallback : member;
    }
    return get(opaque, type.withScalarType(pointer.withPointee(member)));
  }

  /** The block from which control comes when a terminator takes its edge to a successor. */
  BasicBlock origin(BasicBlock predecessor, BasicBlock successor) {
    BasicBlock edge = edges.get(predecessor.terminator());
    return edge != null && edge.terminator().successor(0) == successor ? edge : predecessor;
  }

  private Value cast(Value value, Type type) {
    Cast key = new Cast(value, type);
    Value known = casts.get(key);
    if (known == null) {
      List<Instruction> steps = new ArrayList<>();
      known = convert(value, type, steps);
      place(value, steps);
      casts.put(key, known);
    }
    return known;
  }

  private static Value convert(Value value, Type type, List<Instruction> steps) {
    if (value.type() == type) {
      return value;
    }
    if (type.isAggregate()) {
      Value converted = type.undef();
      for (int i = 0; i < type.elementCount(); i++) {
        Value member =
            convert(add(Instructions.extractValue(value, i), steps), type.elementType(i), steps);
        converted = add(Instructions.insertValue(converted, member, i), steps);
      }
      return converted;
    }
    Type pointee = value.type().scalarType().part(0);
    List<Constant> indices =
        type.isPointer() ? Members.first(pointee, first -> first == type.part(0)) : null;
    if (indices == null) {
      return add(Instructions.cast(Opcode.BITCAST, value, type), steps);
    }
    Instruction member = Instructions.gep(pointee, Members.operands(value, indices));
    member.setFlags(Members.isInObject(value) ? Flags.INBOUNDS : Flags.NONE);
    return add(member, steps);
  }

  private static Instruction add(Instruction step, List<Instruction> steps) {
    steps.add(step);
    return step;
  }

  private void place(Value value, List<Instruction> steps) {
    BasicBlock block = function.entryBlock();
    Instruction previous = headers.get(block);
    MdNode location = null;
    if (value instanceof Instruction definition) {
      location = definition.debugLocation();
      block = definition.block();
      previous = inHeader.get(definition.id()) ? headers.get(block) : definition;
      if (previous != null && previous.opcode() == Opcode.CATCHSWITCH) {
        throw new UnsupportedIrException(
            "a phi before a catchswitch would need a cast to have typed pointers");
      } else if (definition.opcode().isTerminator()) {
        block = edges.computeIfAbsent(definition, call -> Blocks.insertOnEdge(call, 0));
        previous = null;
      }
    }
    for (Instruction step : steps) {
      step.setDebugLocation(location);
      if (previous == null) {
        block.prepend(step);
      } else {
        step.insertAfter(previous);
      }
      previous = step;
    }
  }
}
