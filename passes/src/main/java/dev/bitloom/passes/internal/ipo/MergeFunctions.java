package dev.bitloom.passes.internal.ipo;

import com.google.common.collect.Lists;
import dev.bitloom.analysis.internal.global.UsedLists;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Comdat;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one of each set of functions with the same code. Another whose address matters becomes a
 * jump to it.
 */
public final class MergeFunctions implements ModulePass {
  /** A jump is no smaller than so few instructions. */
  private static final int SMALLEST_FOR_JUMP = 6;

  private static final int MOST_TRIES = 8;

  @Override
  public boolean run(ModuleContext context) {
    IrModule module = context.module();
    Set<GlobalValue> pinned = UsedLists.members(module);
    Map<List<Object>, List<IrFunction>> kept = new HashMap<>();
    Map<IrFunction, IrFunction> replaced = new LinkedHashMap<>();
    boolean changed = false;
    for (IrFunction function : module.functions()) {
      if (!isCandidate(function)) {
        continue;
      }
      List<IrFunction> alike = kept.computeIfAbsent(outline(function), unused -> new ArrayList<>());
      IrFunction twin =
          Lists.reverse(alike).stream()
              .limit(MOST_TRIES)
              .filter(other -> haveSameCode(other, function))
              .findFirst()
              .orElse(null);
      if (twin == null) {
        // A copy in a comdat may be thrown away with the others of its group, so nothing outside
        // may need it.
        // And the linker may replace an inexact one with a less refined copy.
        if (function.hasExactDefinition()
            && (function.comdat() == null || !function.linkage().isLocal())) {
          alike.add(function);
        }
      } else if (function.linkage().isLocal()
          && function.comdat() == null
          && !pinned.contains(function)
          && (function.unnamedAddress() == GlobalValue.UnnamedAddress.UNNAMED_ADDR
              || context.references().onlyCallsOf(function) != null)) {
        replaced.put(function, twin);
      } else if (function.instructionCount() >= SMALLEST_FOR_JUMP && canForward(function)) {
        forward(function, twin);
        changed = true;
      }
    }
    if (!replaced.isEmpty()) {
      module.replaceAllUses(replaced);
      module.removeAll(replaced.keySet());
    }
    return changed || !replaced.isEmpty();
  }

  private static boolean isCandidate(IrFunction function) {
    return ModuleContext.isOptimizable(function)
        && !function.isInterposable()
        && function.linkage() != Linkage.AVAILABLE_EXTERNALLY
        && function.prefixData() == null
        && function.prologueData() == null
        && function.attachments().with(MetadataKinds.DBG, null).isEmpty()
        && !function.hasAttribute(AttributeKind.NAKED)
        && !function.hasAttribute(AttributeKind.NO_MERGE)
        && (function.callingConvention() == 0 || function.linkage().isLocal())
        && function.blocks().stream().noneMatch(BasicBlock::isAddressTaken);
  }

  /** What two functions must share, down to the order of their opcodes. */
  private static List<Object> outline(IrFunction function) {
    return Arrays.asList(
        function.functionType(),
        function.type(),
        function.attributes(),
        function.callingConvention(),
        function.section(),
        function.partition(),
        function.garbageCollector(),
        function.alignment(),
        function.personality(),
        function.attachments().has(MetadataKinds.DBG),
        function.instructions().stream().map(Instruction::opcode).toList());
  }

  private static boolean haveSameCode(IrFunction first, IrFunction second) {
    List<Instruction> ours = first.instructions();
    List<Instruction> theirs = second.instructions();
    Map<Value, Value> pairs = new HashMap<>();
    first.arguments().forEach(argument -> pairs.put(argument, second.argument(argument.index())));
    for (int i = 0; i < ours.size(); i++) {
      pairs.put(ours.get(i), theirs.get(i));
      pairs.put(ours.get(i).block(), theirs.get(i).block());
    }
    for (int i = 0; i < ours.size(); i++) {
      Instruction a = ours.get(i);
      Instruction b = theirs.get(i);
      boolean isSame =
          a.type() == b.type()
              && a.operandCount() == b.operandCount()
              && (a instanceof Phi || a.isSameOperationAs(b))
              && a.flags() == b.flags()
              && haveSamePromises(a, b);
      for (int j = 0; isSame && j < a.operandCount(); j++) {
        boolean bothRecurse =
            a instanceof Call call
                && j == call.calleeIndex()
                && a.operand(j) == first
                && b.operand(j) == second;
        isSame =
            (bothRecurse || pairs.getOrDefault(a.operand(j), a.operand(j)) == b.operand(j))
                && (!(a instanceof Phi phi)
                    || pairs.get(phi.incomingBlock(j)) == ((Phi) b).incomingBlock(j));
      }
      if (!isSame) {
        return false;
      }
    }
    return true;
  }

  /** Each loop has an identity of its own, so two are compared by their hints. */
  private static boolean haveSamePromises(Instruction a, Instruction b) {
    Attachments ours = a.attachments();
    return ours.size() == b.attachments().size()
        && IntStream.range(0, ours.size())
            .allMatch(
                i ->
                    ours.kindAt(i) == b.attachments().kindAt(i)
                        && (ours.nodeAt(i) == b.attachments().nodeAt(i)
                            || (ours.kindAt(i) == MetadataKinds.LOOP
                                && hints(ours.nodeAt(i))
                                    .equals(hints(b.attachments().nodeAt(i))))));
  }

  private static List<@Nullable Metadata> hints(MdNode loop) {
    return Arrays.stream(loop.operands())
        .skip(1)
        .filter(operand -> !(operand instanceof MdNode node && node.kind() == NodeKind.LOCATION))
        .toList();
  }

  private static boolean canForward(IrFunction function) {
    return !function.functionType().isVarArg()
        && !function.hasAttribute(AttributeKind.RETURNS_TWICE)
        && function.arguments().stream()
            .map(Argument::attributes)
            .noneMatch(
                set ->
                    set.has(AttributeKind.BY_VAL)
                        || set.has(AttributeKind.IN_ALLOCA)
                        || set.has(AttributeKind.PREALLOCATED));
  }

  private static void forward(IrFunction function, IrFunction twin) {
    Linkage linkage = function.linkage();
    Comdat comdat = function.comdat();
    function.deleteBody();
    function.setLinkage(linkage);
    function.setComdat(comdat);
    function.setAttachments(Attachments.EMPTY);
    BasicBlock block = function.appendBlock("");
    Call call = block.append(Instructions.call(twin, function.arguments().toArray(new Value[0])));
    call.setAttributes(twin.attributes().withFunction(AttributeSet.EMPTY));
    call.setCallingConvention(twin.callingConvention());
    call.setTailKind(Call.TailKind.TAIL);
    block.append(
        call.type().isVoid() ? Instructions.retVoid(function.context()) : Instructions.ret(call));
  }
}
