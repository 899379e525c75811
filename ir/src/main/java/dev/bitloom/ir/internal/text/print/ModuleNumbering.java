package dev.bitloom.ir.internal.text.print;

import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.StructNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the metadata nodes, attribute groups, unnamed structs and unnamed globals. The module is
 * surveyed when a number is first needed; what the survey did not meet is numbered on first sight.
 */
final class ModuleNumbering extends NodeWalk {
  private final IrModule module;
  private final Slots nodeSlots = new Slots();
  private final Slots structSlots = new Slots();
  private final List<MdNode> nodes = new ArrayList<>();
  private final Map<AttributeSet, Integer> groups = new LinkedHashMap<>();
  private @Nullable Slots globalSlots;
  private List<StructType> structs = List.of();
  private boolean surveyPending;

  /** Without a survey, no function's body is ever looked at. */
  ModuleNumbering(IrModule module, boolean survey) {
    this.module = module;
    this.surveyPending = survey;
  }

  int of(MdNode node) {
    survey();
    return nodeSlots.obtain(node.id());
  }

  int of(AttributeSet group) {
    survey();
    return addGroup(group);
  }

  int of(StructType unnamed) {
    survey();
    return structSlots.obtain(unnamed.id());
  }

  int of(GlobalValue unnamed) {
    if (globalSlots == null) {
      globalSlots = new Slots();
      for (List<? extends GlobalValue> globals :
          List.of(module.variables(), module.aliases(), module.ifuncs(), module.functions())) {
        for (GlobalValue global : globals) {
          if (global.name().isEmpty()) {
            globalSlots.add(global.id());
          }
        }
      }
    }
    return globalSlots.obtain(unnamed.id());
  }

  List<MdNode> nodes() {
    survey();
    return nodes;
  }

  Collection<AttributeSet> groups() {
    survey();
    return groups.keySet();
  }

  /** The identified structs, named or not. */
  List<StructType> structs() {
    survey();
    return structs;
  }

  private void survey() {
    if (surveyPending) {
      surveyPending = false;
      surveyGlobals();
      for (IrFunction function : module.functions()) {
        surveyBody(function);
      }
      structs = StructFinder.find(module, nodes);
      StructNames.makeUnique(structs);
      for (StructType struct : structs) {
        if (struct.name().isEmpty()) {
          structSlots.add(struct.id());
        }
      }
    }
  }

  private void surveyGlobals() {
    for (GlobalVariable variable : module.variables()) {
      walk(variable.attachments());
      addGroup(variable.attributes().function());
    }
    for (GlobalIFunc ifunc : module.ifuncs()) {
      walk(ifunc.attachments());
    }
    walkNamedMetadata(module);
    for (IrFunction function : module.functions()) {
      addGroup(function.attributes().function());
    }
  }

  private void surveyBody(IrFunction function) {
    walk(function.attachments());
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        surveyInstruction(at);
      }
    }
  }

  private void surveyInstruction(Instruction instruction) {
    for (DebugRecord record = instruction.firstDebugRecord();
        record != null;
        record = record.next()) {
      for (int i = 0; i < record.operandCount(); i++) {
        walkIfNode(record.operand(i));
      }
      walk(record.debugLocation());
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof MetadataValue argument) {
        walkIfNode(argument.metadata());
      }
    }
    if (instruction instanceof Call call) {
      addGroup(call.attributes().function());
    }
    walkIfNode(instruction.debugLocation());
    walk(instruction.attachments());
  }

  private void walkIfNode(@Nullable Metadata metadata) {
    if (metadata instanceof MdNode node) {
      walk(node);
    }
  }

  private int addGroup(AttributeSet group) {
    if (group.isEmpty()) {
      return Slots.NONE;
    }
    Integer number = groups.get(group);
    if (number == null) {
      number = groups.size();
      groups.put(group, number);
    }
    return number;
  }

  /** Expressions are printed in place, and get no number. */
  @Override
  boolean enter(MdNode node) {
    return node.kind() != NodeKind.EXPRESSION && nodeSlots.add(node.id()) && nodes.add(node);
  }

  @Override
  void constant(Value constant) {}
}
