package dev.bitloom.analysis.internal.control;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A natural loop: a header, and the blocks that reach it again without leaving what it dominates.
 */
public final class Loop {
  private final Loops forest;
  private final BasicBlock header;
  @Nullable Loop parent;
  final List<Loop> children = new ArrayList<>();

  /** Its blocks are those from {@code start} up to {@code start + size} in the forest's layout. */
  int start;

  int size;

  Loop(Loops forest, BasicBlock header) {
    this.forest = forest;
    this.header = header;
  }

  public BasicBlock header() {
    return header;
  }

  public @Nullable Loop parent() {
    return parent;
  }

  public List<Loop> children() {
    return Collections.unmodifiableList(children);
  }

  /** Its blocks and those of its inner loops, each after all that dominate it. */
  public List<BasicBlock> blocks() {
    return forest.layout().subList(start, start + size);
  }

  /** A block that was made after the loops were found is in none of them. */
  public boolean contains(BasicBlock block) {
    int place = forest.placeOf(block);
    return place >= start && place < start + size;
  }

  public boolean isInvariant(Value value) {
    return !(value instanceof Instruction instruction) || !contains(instruction.block());
  }

  public boolean hasInvariantOperands(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (!isInvariant(instruction.operand(i))) {
        return false;
      }
    }
    return true;
  }

  /** The only block outside that leads to the header, if it leads nowhere else. */
  public @Nullable BasicBlock preheader() {
    BasicBlock only = predecessor();
    return only != null && Blocks.isJump(only.terminator()) ? only : null;
  }

  /** The block at the start of the only edge into the loop. */
  public @Nullable BasicBlock predecessor() {
    return onlyEdgeFrom(false);
  }

  /** The block at the start of the only edge back to the header. */
  public @Nullable BasicBlock latch() {
    return onlyEdgeFrom(true);
  }

  private @Nullable BasicBlock onlyEdgeFrom(boolean inside) {
    BasicBlock only = null;
    for (Use edge = header.firstUse(); edge != null; edge = edge.next()) {
      BasicBlock from = edge.user().block();
      if (contains(from) == inside) {
        if (only != null) {
          return null;
        }
        only = from;
      }
    }
    return only;
  }

  /** Whether control can leave the loop from one of its blocks. */
  public boolean isExiting(BasicBlock block) {
    Instruction terminator = block.terminator();
    for (int i = 0; i < terminator.successorCount(); i++) {
      if (!contains(terminator.successor(i))) {
        return true;
      }
    }
    return false;
  }

  public List<BasicBlock> exitingBlocks() {
    List<BasicBlock> exiting = new ArrayList<>();
    for (BasicBlock block : blocks()) {
      if (isExiting(block)) {
        exiting.add(block);
      }
    }
    return exiting;
  }

  /** The blocks outside that its blocks lead to, each once. */
  public List<BasicBlock> exits() {
    Set<BasicBlock> exits = new LinkedHashSet<>();
    for (BasicBlock block : blocks()) {
      Instruction terminator = block.terminator();
      for (int i = 0; i < terminator.successorCount(); i++) {
        if (!contains(terminator.successor(i))) {
          exits.add(terminator.successor(i));
        }
      }
    }
    return new ArrayList<>(exits);
  }

  /** Whether an exit is entered from this loop alone. */
  public boolean isDedicated(BasicBlock exit) {
    for (Use edge = exit.firstUse(); edge != null; edge = edge.next()) {
      if (!contains(edge.user().block())) {
        return false;
      }
    }
    return true;
  }

  /** The property of its {@code !llvm.loop} that has this name, else null. */
  public @Nullable MdNode hint(String name) {
    BasicBlock latch = latch();
    MdNode id = latch == null ? null : latch.terminator().attachments().get(MetadataKinds.LOOP);
    for (int i = 1; id != null && i < id.operandCount(); i++) {
      MdNode hint = id.node(i);
      if (hint != null
          && hint.kind() == NodeKind.TUPLE
          && hint.operandCount() > 0
          && name.equals(hint.string(0))) {
        return hint;
      }
    }
    return null;
  }

  /** Whether running for ever without an effect would be undefined behaviour. */
  public boolean mustProgress() {
    IrFunction function = header.function();
    return function.hasAttribute(AttributeKind.MUST_PROGRESS)
        || function.hasAttribute(AttributeKind.WILL_RETURN)
        || hint("llvm.loop.mustprogress") != null;
  }

  /** Whether it can be left only along its edges: nothing in it throws, or fails to return. */
  public boolean alwaysContinues() {
    for (BasicBlock block : blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (!Effects.alwaysContinues(at)) {
          return false;
        }
      }
    }
    return true;
  }
}
