package dev.bitloom.link.internal;

import dev.bitloom.analysis.internal.global.Mentions;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NodeKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the globals that a global's definition needs. Debug info needs none; all other metadata
 * does.
 */
public final class Needs {
  private final Mentions mentions;
  private final Set<MdNode> seen = new HashSet<>();

  public Needs(Mentions mentions) {
    this.mentions = mentions;
  }

  /** May list a global many times, and leaves out what metadata that was seen before mentions. */
  public List<GlobalValue> of(GlobalValue global) {
    List<GlobalValue> found =
        global instanceof IrFunction function ? mentions.inBody(function) : new ArrayList<>();
    if (global instanceof IrFunction function) {
      add(function.personality(), found);
      add(function.prefixData(), found);
      add(function.prologueData(), found);
      for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          add(at.attachments(), found);
        }
      }
    } else {
      add(
          global instanceof GlobalVariable variable
              ? variable.initializer()
              : global instanceof GlobalAlias alias
                  ? alias.aliasee()
                  : ((GlobalIFunc) global).resolver(),
          found);
    }
    if (global instanceof GlobalObject object) {
      add(object.attachments(), found);
    }
    return found;
  }

  public void add(@Nullable Constant constant, List<GlobalValue> found) {
    if (constant != null) {
      found.addAll(mentions.in(constant));
    }
  }

  private void add(Attachments attachments, List<GlobalValue> found) {
    for (int i = 0; i < attachments.size(); i++) {
      if (attachments.kindAt(i) == MetadataKinds.TBAA || !seen.add(attachments.nodeAt(i))) {
        continue;
      }
      ArrayDeque<MdNode> pending = new ArrayDeque<>(List.of(attachments.nodeAt(i)));
      for (MdNode node = pending.poll(); node != null; node = pending.poll()) {
        for (int j = 0; node.kind() == NodeKind.TUPLE && j < node.operandCount(); j++) {
          add(node.constant(j), found);
          if (node.operand(j) instanceof MdNode inner && seen.add(inner)) {
            pending.add(inner);
          }
        }
      }
    }
  }
}
