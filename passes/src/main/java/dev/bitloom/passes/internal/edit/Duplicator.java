package dev.bitloom.passes.internal.edit;

import com.google.common.collect.ImmutableList;
import dev.bitloom.analysis.internal.memory.Scopes;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.fold.ConstantFold;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies code within its function, and remembers what each value became. */
public final class Duplicator {
  private final Map<Value, Value> copies = new HashMap<>();
  private final Map<Metadata, MdNode> scopes = new HashMap<>();

  /** Whether a block may exist twice. */
  public static boolean canCopy(BasicBlock block) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (at.type().kind() == TypeKind.TOKEN
          || at.opcode() == Opcode.INDIRECTBR
          || at.opcode() == Opcode.CALLBR
          || at.opcode() == Opcode.CATCHRET
          || at.opcode() == Opcode.CLEANUPRET
          || (at instanceof Call call && !canCopy(call))) {
        return false;
      }
    }
    return !block.isAddressTaken();
  }

  private static boolean canCopy(Call call) {
    for (int i = 0; i < call.argumentCount(); i++) {
      if (call.argument(i) instanceof MetadataValue wrapped && wrapped.metadata().id() < 0) {
        return false;
      }
    }
    return !call.hasFunctionAttribute(AttributeKind.NO_DUPLICATE)
        && !call.hasFunctionAttribute(AttributeKind.CONVERGENT)
        && !call.hasFunctionAttribute(AttributeKind.RETURNS_TWICE)
        && !Intrinsic.of(call).isIn("coro.");
  }

  public static boolean canCopy(List<BasicBlock> blocks) {
    return blocks.stream().allMatch(Duplicator::canCopy);
  }

  public void put(Value original, Value copy) {
    copies.put(original, copy);
  }

  /** What a value became; itself if it was not copied. */
  public Value get(Value original) {
    return copies.getOrDefault(original, original);
  }

  public BasicBlock get(BasicBlock original) {
    return (BasicBlock) copies.getOrDefault(original, original);
  }

  /**
   * Copies blocks to after {@code place}. Edges among them lead among the copies, and the phis of
   * other successors gain entries. The alias scopes that they start are new ones in the copy.
   */
  public List<BasicBlock> copy(List<BasicBlock> blocks, BasicBlock place) {
    List<BasicBlock> made = new ArrayList<>();
    for (BasicBlock block : blocks) {
      BasicBlock copy =
          Blocks.insertAfter(made.isEmpty() ? place : made.get(made.size() - 1), block.name());
      made.add(copy);
      put(block, copy);
      for (Instruction at = block.first(); at != null; at = at.next()) {
        put(at, append(at, copy));
        renewScopes(at);
      }
    }
    for (BasicBlock copy : made) {
      for (Instruction at = copy.first(); at != null; at = at.next()) {
        remap(at);
      }
    }
    for (BasicBlock block : blocks) {
      for (BasicBlock successor : block.successors()) {
        for (Phi phi : copies.containsKey(successor) ? List.<Phi>of() : successor.phis()) {
          phi.addIncoming(get(phi.incomingValue(block)), get(block));
        }
      }
    }
    return made;
  }

  /**
   * Copies all of a block but its phis to the end of another, as it would run when entered from
   * there, folding what becomes constant. The phis of its successors are the caller's job.
   */
  public void copyOnEdge(BasicBlock block, BasicBlock from, BasicBlock into, ConstantFold folder) {
    for (Phi phi : block.phis()) {
      put(phi, phi.incomingValue(from));
    }
    List<Instruction> folded = new ArrayList<>();
    for (Instruction at = block.firstNonPhi(); at != null; at = at.next()) {
      Instruction copy = append(at, into);
      remapValues(copy);
      Constant constant = Effects.isPure(copy.opcode()) ? folder.fold(copy) : null;
      put(at, constant != null ? constant : copy);
      if (constant != null) {
        folded.add(copy);
      }
    }
    folded.forEach(Instruction::erase);
  }

  /**
   * After {@link #copyOnEdge}, and once all edges are in place: lets the uses of a block's values
   * see whichever version ran. Returns how many blocks that took a look at.
   */
  public int mergeUses(BasicBlock block, BasicBlock copy) {
    int work = 0;
    for (Instruction original : ImmutableList.copyOf(block)) {
      if (copies.containsKey(original) && !original.type().isVoid()) {
        SsaUpdater updater = new SsaUpdater(original.type(), original.name());
        updater.define(block, original);
        updater.define(copy, get(original));
        updater.rewriteUsesOf(original);
        work += updater.work();
      }
    }
    return work;
  }

  private static Instruction append(Instruction original, BasicBlock block) {
    Instruction copy = block.append(original.copy());
    for (DebugRecord record = original.firstDebugRecord(); record != null; record = record.next()) {
      copy.addDebugRecord(record.copy());
    }
    return copy;
  }

  private void renewScopes(Instruction instruction) {
    MdNode list = Scopes.declaredBy(instruction);
    for (int i = 0; list != null && i < list.operandCount(); i++) {
      MdNode scope = list.node(i);
      if (scope != null && scope.operandCount() > 1) {
        MdNode twin = MdNode.distinctTuple(scope.context(), scope.operands());
        twin.setOperand(0, twin);
        scopes.putIfAbsent(scope, twin);
      }
    }
  }

  private void remapValues(Instruction copy) {
    for (int i = 0; i < copy.operandCount(); i++) {
      Value mapped = get(copy.operand(i));
      if (mapped != copy.operand(i)) {
        copy.setOperand(i, mapped);
      }
    }
    for (DebugRecord record = copy.firstDebugRecord(); record != null; record = record.next()) {
      record.mapValues(this::get);
    }
  }

  private void remap(Instruction copy) {
    remapValues(copy);
    for (int i = 0; copy instanceof Phi phi && i < phi.operandCount(); i++) {
      phi.setIncomingBlock(i, get(phi.incomingBlock(i)));
    }
    if (!scopes.isEmpty()) {
      copy.setAttachments(
          copy.attachments()
              .map(
                  (kind, node) ->
                      kind == MetadataKinds.ALIAS_SCOPE || kind == MetadataKinds.NOALIAS
                          ? renewed(node)
                          : node));
      MdNode declared = Scopes.declaredBy(copy);
      if (declared != null) {
        copy.setOperand(0, MetadataValue.of(copy.context(), renewed(declared)));
      }
    }
  }

  private MdNode renewed(MdNode list) {
    @Nullable Metadata[] members = list.operands();
    for (int i = 0; i < members.length; i++) {
      members[i] = scopes.containsKey(members[i]) ? scopes.get(members[i]) : members[i];
    }
    return MdNode.tuple(list.context(), members);
  }
}
