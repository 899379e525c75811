package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IntType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Remapper;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the constant expressions that the release no longer has into instructions. */
final class ConstantExpansion {
  private final Release release;

  /** For each constant seen, an expression in it that the release lacks, or null. */
  private final IdentityHashMap<Constant, @Nullable Constant> retired = new IdentityHashMap<>();

  private boolean expanded;
  private int lostLocations;

  private ConstantExpansion(Release release) {
    this.release = release;
  }

  static void run(IrModule module, Release origin, Consumer<String> notes) {
    boolean needed =
        Feature.SCALABLE_CONSTANT_GEP.isIn(origin)
            && !Feature.SCALABLE_CONSTANT_GEP.isIn(module.release());
    for (Opcode opcode : Opcode.values()) {
      needed |= opcode.isConstantIn(origin) && !opcode.isConstantIn(module.release());
    }
    if (!needed) {
      return;
    }
    ConstantExpansion expansion = new ConstantExpansion(module.release());
    for (IrFunction function : module.functions()) {
      expansion.expandIn(function);
    }
    expansion.refuseLeftovers(module);
    if (expansion.lostLocations > 0) {
      notes.accept(
          "dropped " + expansion.lostLocations + " debug values that were constant expressions");
    }
  }

  private @Nullable Constant retiredIn(Value value) {
    if (!(value instanceof Constant constant) || constant.operandCount() == 0) {
      return null;
    }
    if (!retired.containsKey(constant)) {
      Constant found = releasesOf(constant).contains(release) ? null : constant;
      for (int i = 0; found == null && i < constant.operandCount(); i++) {
        found = retiredIn(constant.operand(i));
      }
      retired.put(constant, found);
    }
    return retired.get(constant);
  }

  private static ReleaseRange releasesOf(Constant constant) {
    if (constant.opcode() == Opcode.GETELEMENTPTR && constant.sourceElementType().isScalable()) {
      return Feature.SCALABLE_CONSTANT_GEP.releases();
    }
    return Objects.requireNonNullElse(constant.opcode().constantReleases(), ReleaseRange.ALL);
  }

  private void expandIn(IrFunction function) {
    expanded = false;
    for (BasicBlock block : function) {
      Map<BasicBlock, BasicBlock> edges = new LinkedHashMap<>();
      for (Instruction instruction : block) {
        if (instruction instanceof Phi phi) {
          expandIncoming(phi, edges);
        } else {
          expandOperands(instruction);
        }
      }
      if (!edges.isEmpty()) {
        reroute(block, edges);
      }
    }
    if (expanded) {
      function.makeNamesUnique();
    }
  }

  private void expandOperands(Instruction instruction) {
    for (DebugRecord record = instruction.firstDebugRecord();
        record != null;
        record = record.next()) {
      record.mapValues(this::debugValue);
    }
    int count = instruction.operandCount();
    for (int step = 0; step < count; step++) {
      int i = inRecordOrder(instruction, step);
      Value operand = instruction.operand(i);
      if (operand instanceof MetadataValue metadata) {
        instruction.setOperand(i, metadata.mapValues(this::debugValue));
      } else if (retiredIn(operand) != null && !instruction.opcode().isExceptionPad()) {
        instruction.setOperand(i, expand(operand, instruction, new IdentityHashMap<>()));
      }
    }
  }

  /** LLVM expands operands as it reads them, and bitcode puts some in another order. */
  private static int inRecordOrder(Instruction instruction, int step) {
    int count = instruction.operandCount();
    return switch (instruction.opcode()) {
      case STORE, SELECT -> (step + 1) % count;
      case CALL -> (step + count - 1) % count;
      default -> step;
    };
  }

  /** Code must not be added for debug info's sake, so the variable loses its value instead. */
  private Value debugValue(Value value) {
    if (retiredIn(value) == null) {
      return value;
    }
    lostLocations++;
    return value.type().poison();
  }

  /** An expression may trap, so it is computed in a block of its own on its edge. */
  private void expandIncoming(Phi phi, Map<BasicBlock, BasicBlock> edges) {
    Map<BasicBlock, Value> done = new HashMap<>();
    for (int i = 0; i < phi.operandCount(); i++) {
      if (retiredIn(phi.operand(i)) == null) {
        continue;
      }
      BasicBlock from = phi.incomingBlock(i);
      Value value = done.get(from);
      if (value == null) {
        BasicBlock edge = edges.computeIfAbsent(from, key -> edgeBlock(key, phi.block()));
        value = expand(phi.operand(i), edge.terminator(), new IdentityHashMap<>());
        done.put(from, value);
      }
      phi.setOperand(i, value);
    }
  }

  /** The edges of an indirectbr, and those into a pad, cannot be split. */
  private static BasicBlock edgeBlock(BasicBlock from, BasicBlock to) {
    if (from.terminator().opcode() == Opcode.INDIRECTBR
        || to.firstNonPhi().opcode().isExceptionPad()) {
      return from;
    }
    BasicBlock edge = new BasicBlock(to.context());
    edge.setName("phi.constexpr");
    to.function().insertBlock(edge, to.previous());
    edge.append(Instructions.branch(to));
    return edge;
  }

  private static void reroute(BasicBlock to, Map<BasicBlock, BasicBlock> edges) {
    edges.entrySet().removeIf(edge -> edge.getKey() == edge.getValue());
    edges.forEach(
        (from, edge) -> {
          Instruction terminator = from.terminator();
          for (int i = 0; i < terminator.successorCount(); i++) {
            if (terminator.successor(i) == to) {
              terminator.setSuccessor(i, edge);
            }
          }
        });
    for (Phi phi : to.phis()) {
      // Several edges from one block become a single one from the new block.
      Set<BasicBlock> seen = new HashSet<>();
      int i = 0;
      while (i < phi.operandCount()) {
        BasicBlock edge = edges.get(phi.incomingBlock(i));
        if (edge == null) {
          i++;
        } else if (seen.add(edge)) {
          phi.setIncomingBlock(i++, edge);
        } else {
          phi.removeIncoming(i);
        }
      }
    }
  }

  private Value expand(Value constant, Instruction user, Map<Value, Value> done) {
    if (retiredIn(constant) == null) {
      return constant;
    }
    Value known = done.get(constant);
    if (known != null) {
      return known;
    }
    expanded = true;
    Value[] operands = constant.operands();
    for (int i = 0; i < operands.length; i++) {
      operands[i] = expand(operands[i], user, done);
    }
    Value result;
    if (constant instanceof ConstantExpr expression) {
      Instruction instruction = expression.toInstruction();
      for (int i = 0; i < operands.length; i++) {
        instruction.setOperand(i, operands[i]);
      }
      result = insert(instruction, "constexpr", user);
    } else if (constant instanceof AggregateConstant) {
      result = assemble(constant.type(), operands, user);
    } else {
      throw refusal(constant);
    }
    done.put(constant, result);
    return result;
  }

  private static Value assemble(Type type, Value[] elements, Instruction user) {
    IntType indexType = type.context().intType(32);
    Value whole = type.poison();
    for (int i = 0; i < elements.length; i++) {
      Instruction step =
          type.isVector()
              ? Instructions.insertElement(whole, elements[i], IntConstant.of(indexType, i))
              : Instructions.insertValue(whole, elements[i], i);
      whole = insert(step, "constexpr.ins", user);
    }
    return whole;
  }

  private static Instruction insert(Instruction instruction, String name, Instruction user) {
    instruction.setName(name);
    instruction.insertBefore(user);
    return instruction;
  }

  /** What is left is where no instruction can go: in a global, a pad or a metadata node. */
  private void refuseLeftovers(IrModule module) {
    Remapper search =
        new Remapper() {
          @Override
          protected Constant rebuild(ConstantExpr expression, Constant[] operands) {
            if (retiredIn(expression) != null) {
              throw refusal(expression);
            }
            return expression;
          }
        };
    for (GlobalValue global : module.globals()) {
      try {
        search.mapContent(global, global);
        if (global instanceof IrFunction function) {
          search.remapBody(function);
        }
      } catch (UnsupportedIrException e) {
        throw e.at("@" + ByteStrings.identifier(global.name()));
      }
    }
    search.remapNamedMetadata(module);
  }

  private UnsupportedIrException refusal(Value holder) {
    Constant old = Objects.requireNonNull(retiredIn(holder));
    String construct =
        "this constant " + old.opcode().keyword() + ", which cannot become an instruction,";
    return new UnsupportedIrException(releasesOf(old).whyNot(construct, release));
  }
}
