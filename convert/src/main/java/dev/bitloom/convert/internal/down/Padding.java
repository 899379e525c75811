package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.up.AllInstructions;
import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Remapper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Keeps a module's memory as it is while its data layout changes. Where the older layout would move
 * a field, whatever allocates or indexes that type gets a packed twin with its padding spelled out.
 */
final class Padding extends Remapper {
  /**
   * A type for the older layout, and for a struct the position of each of the original's fields.
   */
  private static final class Twin {
    final Type type;
    final int[] positions;

    Twin(Type type, int... positions) {
      this.type = type;
      this.positions = positions;
    }
  }

  private static final int MOST_REPACKED_BYTES = 1 << 14;

  private final IrModule module;
  private final DataLayout newer;
  private final DataLayout older;
  private final Map<Type, Twin> twins = new HashMap<>();
  private boolean resizesScalar;

  Padding(IrModule module, DataLayout newer, DataLayout older) {
    this.module = module;
    this.newer = newer;
    this.older = older;
  }

  /** Whether padding can keep these types, and the module's accesses, as they are. */
  boolean isPossible(Set<Type> laidOut) {
    boolean moves = false;
    for (Type type : laidOut) {
      moves |= moves(type);
    }
    if (resizesScalar || !moves) {
      return !resizesScalar;
    }
    for (Instruction instruction : AllInstructions.of(module)) {
      boolean accesses =
          instruction.opcode() == Opcode.LOAD || instruction.opcode() == Opcode.STORE;
      Type type = accesses ? ((MemoryAccess) instruction).accessType() : null;
      if (type != null && moves(type) && newer.allocSize(type) > MOST_REPACKED_BYTES) {
        return false;
      }
    }
    // The twins would change the types of typed pointers.
    return !module.context().hasTypedPointers();
  }

  /** Rewrites the module, for which this must be {@link #isPossible possible}. */
  void apply(Lowering lowering) {
    for (GlobalVariable variable : module.variables()) {
      Type type = variable.valueType();
      // Code may rely on the alignment that the newer layout gave a variable that states none.
      if (variable.alignment() == null
          && type.isSized()
          && (moves(type) || newer.abiAlignment(type) != older.abiAlignment(type))) {
        variable.setAlignment(newer.abiAlignment(type));
      }
    }
    if (twins.keySet().stream().anyMatch(this::moves)) {
      padVariables();
      lowering.forEachGlobal(
          global -> {
            if (global instanceof IrFunction function) {
              function.setAttributes(padded(function.attributes()));
            }
          });
      lowering.forEachInstruction(instruction -> pad(lowering, instruction));
      remap(module);
    }
  }

  private boolean moves(Type type) {
    return twin(type).type != type;
  }

  private Twin twin(Type type) {
    Twin twin = twins.get(type);
    if (twin == null) {
      twin = new Twin(type);
      if (type.isSized() && type.isAggregate() && !type.isScalable()) {
        twin =
            type instanceof StructType struct
                ? padded(struct)
                : new Twin(ArrayType.of(twin(type.part(0)).type, type.elementCount()));
      } else if (type.isSized()) {
        resizesScalar |= newer.allocSize(type) != older.allocSize(type);
      }
      twins.put(type, twin);
    }
    return twin;
  }

  private Twin padded(StructType struct) {
    boolean same = newer.allocSize(struct) == older.allocSize(struct);
    List<Type> fields = new ArrayList<>();
    int[] positions = new int[struct.fieldCount()];
    // A struct remembers one layout, so the two are not asked by turns.
    long[] olderOffsets = new long[positions.length];
    Arrays.setAll(olderOffsets, i -> older.fieldOffset(struct, i));
    long end = 0;
    for (int i = 0; i < positions.length; i++) {
      long offset = newer.fieldOffset(struct, i);
      same &= !moves(struct.field(i)) && offset == olderOffsets[i];
      addGap(fields, offset - end);
      positions[i] = fields.size();
      fields.add(twin(struct.field(i)).type);
      end = offset + newer.allocSize(struct.field(i));
    }
    if (same) {
      return new Twin(struct);
    }
    addGap(fields, newer.allocSize(struct) - end);
    Type[] body = fields.toArray(new Type[0]);
    if (struct.isLiteral()) {
      return new Twin(StructType.literal(module.context(), true, body), positions);
    }
    StructType twin = StructType.identified(module.context(), struct.name() + ".padded");
    twin.setBody(true, body);
    return new Twin(twin, positions);
  }

  private void addGap(List<Type> fields, long bytes) {
    if (bytes > 0) {
      fields.add(ArrayType.of(module.context().intType(Byte.SIZE), bytes));
    }
  }

  private void padVariables() {
    List<GlobalVariable> variables = List.copyOf(module.variables());
    module.removeAll(variables);
    for (GlobalVariable variable : variables) {
      GlobalVariable kept = variable;
      if (moves(variable.valueType())) {
        Type type = twin(variable.valueType()).type;
        kept = new GlobalVariable(module, variable.name(), type, variable.type().addressSpace());
        kept.copyPropertiesFrom(variable);
        Constant initializer = variable.initializer();
        kept.setInitializer(initializer == null ? null : padded(initializer));
        put(variable, kept);
      }
      module.add(kept);
    }
  }

  private Constant padded(Constant constant) {
    Twin twin = twin(constant.type());
    if (twin.type == constant.type()) {
      return constant;
    } else if (!(constant instanceof AggregateConstant)) {
      return constant.isZero()
          ? twin.type.zero()
          : UndefConstant.of(twin.type, constant.isPoison());
    }
    Constant[] members = new Constant[(int) twin.type.elementCount()];
    Arrays.setAll(members, i -> twin.type.elementType(i).zero());
    for (int i = 0; i < constant.operandCount(); i++) {
      members[twin.type instanceof StructType ? twin.positions[i] : i] =
          padded(constant.constantOperand(i));
    }
    return Constants.aggregate(twin.type, members);
  }

  /** A packed type has no alignment of its own for a copy that a call makes. */
  private AttributeList padded(AttributeList attributes) {
    AttributeList result = attributes.mapTypes(type -> twin(type).type);
    for (int i = 0; i < attributes.parameterCount(); i++) {
      Type copied = attributes.parameter(i).type(AttributeKind.BY_VAL);
      if (copied != null && moves(copied) && !attributes.parameter(i).has(AttributeKind.ALIGN)) {
        result =
            result.withParameter(
                i, Attribute.of(AttributeKind.ALIGN, newer.abiAlignment(copied).bytes()));
      }
    }
    return result;
  }

  private void pad(Lowering lowering, Instruction instruction) {
    Type named = null;
    Value[] operands = instruction.operands();
    if (instruction instanceof Call call) {
      call.setAttributes(padded(call.attributes()));
    } else if (instruction.opcode() == Opcode.LOAD || instruction.opcode() == Opcode.STORE) {
      padAccess(lowering, (MemoryAccess) instruction);
    } else if (instruction.opcode() == Opcode.ALLOCA) {
      named = ((MemoryAccess) instruction).accessType();
    } else if (instruction.opcode() == Opcode.GETELEMENTPTR) {
      named = instruction.sourceElementType();
      renumber(named, operands);
    }
    if (named != null && moves(named)) {
      Instruction copy = instruction.copy(type -> twin(type).type, operands);
      Emitter.replace(instruction, new Emitter(lowering, instruction).insert(copy));
    }
  }

  /** A value keeps its type in registers, and has its twin's in memory. */
  private void padAccess(Lowering lowering, MemoryAccess access) {
    Type type = access.accessType();
    if (!moves(type)) {
      return;
    }
    Emitter code = new Emitter(lowering, access);
    Align alignment =
        access.statedAlignment() != null ? access.alignment() : newer.abiAlignment(type);
    boolean stores = access.opcode() == Opcode.STORE;
    MemoryAccess padded =
        code.insert(
            stores
                ? Instructions.store(
                    repack(code, access.operand(0), type, true), access.pointer(), alignment)
                : Instructions.load(twin(type).type, access.pointer(), alignment));
    padded.setOption(MemoryAccess.VOLATILE, access.isVolatile());
    Emitter.replace(access, stores ? null : repack(code, padded, type, false));
  }

  /** Moves each member from a value of a type to one of its twin, or back. */
  private Value repack(Emitter code, Value value, Type type, boolean toTwin) {
    if (!moves(type)) {
      return value;
    }
    Twin twin = twin(type);
    Value whole = (toTwin ? twin.type : type).undef();
    for (int i = 0; i < type.elementCount(); i++) {
      int position = type instanceof StructType ? twin.positions[i] : i;
      Value member = code.insert(Instructions.extractValue(value, toTwin ? i : position));
      whole =
          code.insert(
              Instructions.insertValue(
                  whole, repack(code, member, type.elementType(i), toTwin), toTwin ? position : i));
    }
    return whole;
  }

  @Override
  protected Constant rebuild(ConstantExpr expression, Constant[] operands) {
    if (expression.opcode() != Opcode.GETELEMENTPTR) {
      return super.rebuild(expression, operands);
    }
    renumber(expression.sourceElementType(), operands);
    return expression.with(type -> twin(type).type, operands);
  }

  /** Makes a getelementptr's operands select the same fields of the twin. */
  private void renumber(Type source, Value[] operands) {
    Type at = source;
    for (int i = 2; i < operands.length && moves(at); i++) {
      int field = 0;
      if (at instanceof StructType) {
        field = (int) Objects.requireNonNull(Constants.intValue(operands[i])).longValue();
        operands[i] = Constants.integer(operands[i].type(), twin(at).positions[field]);
      }
      at = at.part(field);
    }
  }
}
