package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Refuses the types that the target lacks, and gathers those whose layout matters. */
final class TypeCensus {
  private final Lowering lowering;
  private final BitSet seenTypes = new BitSet();
  private final BitSet seenConstants = new BitSet();
  private final Set<Type> laidOut = new LinkedHashSet<>();

  private TypeCensus(Lowering lowering) {
    this.lowering = lowering;
  }

  /** The pointer types, and the types that are in memory or are stepped over. */
  static Set<Type> take(Lowering lowering) {
    TypeCensus census = new TypeCensus(lowering);
    lowering.forEachGlobal(census::visit);
    return census.laidOut;
  }

  private void visit(GlobalValue global) {
    require(global.type());
    requireInMemory(global.valueType());
    if (global instanceof GlobalObject object) {
      visit(object.attributes());
    }
    if (global instanceof GlobalVariable variable) {
      visit(variable.initializer());
    } else if (global instanceof GlobalAlias alias) {
      visit(alias.aliasee());
    }
    Lowering.forEachInstruction(global, this::visitInstruction);
  }

  private void visitInstruction(Instruction instruction) {
    visitOperation(instruction);
    for (DebugRecord record = instruction.firstDebugRecord();
        record != null;
        record = record.next()) {
      Metadata location = record.operand(DebugRecord.LOCATION);
      for (int i = 0; i < location.valueCount(); i++) {
        require(location.value(i).type());
      }
    }
  }

  private void visitOperation(Value operation) {
    require(operation.type());
    if (operation.opcode() == Opcode.GETELEMENTPTR) {
      requireInMemory(operation.sourceElementType());
    } else if (operation instanceof MemoryAccess access) {
      requireInMemory(access.accessType());
    } else if (operation instanceof Call call) {
      visit(call.attributes());
    }
    for (int i = 0; i < operation.operandCount(); i++) {
      if (operation.operand(i) instanceof Constant constant) {
        visit(constant);
      }
    }
  }

  private void visit(@Nullable Constant constant) {
    if (constant != null && !seenConstants.get(constant.id())) {
      seenConstants.set(constant.id());
      visitOperation(constant);
    }
  }

  private void visit(AttributeList attributes) {
    for (int i = 0; i < attributes.parameterCount(); i++) {
      for (Attribute attribute : attributes.parameter(i)) {
        Type type = attribute.type();
        if (type != null) {
          requireInMemory(type);
        }
      }
    }
  }

  private void requireInMemory(Type type) {
    require(type);
    laidOut.add(type);
  }

  private void require(Type root) {
    if (seenTypes.get(root.id())) {
      return;
    }
    Deque<Type> unchecked = new ArrayDeque<>(List.of(root));
    for (Type type; (type = unchecked.poll()) != null; ) {
      if (seenTypes.get(type.id())) {
        continue;
      }
      seenTypes.set(type.id());
      // Opaque pointers get their pointees later, unless typed ones are mixed with them.
      boolean awaitsPointee = type.isPointer() && !lowering.context.hasTypedPointers();
      if (!awaitsPointee && lowering.lacks(type.releases())) {
        lowering.require(type.releases(), "the type " + type);
      }
      if (type.isPointer()) {
        laidOut.add(type);
      }
      for (int i = 0; i < type.partCount(); i++) {
        unchecked.add(type.part(i));
      }
    }
  }
}
