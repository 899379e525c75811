package dev.bitloom.ir;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A run of instructions that ends in a terminator. Its uses are the edges into it. Iteration allows
 * the current instruction to be removed.
 */
public final class BasicBlock extends LocalValue implements Iterable<Instruction> {
  private static final long POSITION_GAP = 1L << 32;

  @Nullable IrFunction function;
  @Nullable BasicBlock previous;
  @Nullable BasicBlock next;
  private @Nullable Instruction first;
  private @Nullable Instruction last;

  /** Records that wait for the next instruction to be appended. */
  private @Nullable DebugRecordList trailingRecords;

  /** One of the opening phis, the last that was found, so that many need not be passed again. */
  private @Nullable Instruction knownPhi;

  private boolean addressTaken;

  /** An empty block that is not yet in a function. */
  public BasicBlock(IrContext context) {
    super(context.labelType());
  }

  @Override
  @Nullable IrFunction owner() {
    return function;
  }

  /** The block before this one in the function's text, else null. */
  public @Nullable BasicBlock previous() {
    return previous;
  }

  /** The block after this one in the function's text, else null. */
  public @Nullable BasicBlock next() {
    return next;
  }

  /** The first instruction; null if the block is empty. */
  public @Nullable Instruction first() {
    return first;
  }

  /** The last instruction; null if the block is empty. */
  public @Nullable Instruction last() {
    return last;
  }

  /** Whether the last instruction is a terminator, as it is in valid IR. */
  public boolean isTerminated() {
    return last != null && last.opcode().isTerminator();
  }

  /** The last instruction of a finished block. */
  public Instruction terminator() {
    return Objects.requireNonNull(last, "the block is empty");
  }

  /** The first instruction of a finished block that is no phi. */
  public Instruction firstNonPhi() {
    Instruction instruction = knownPhi != null ? knownPhi : first;
    while (instruction instanceof Phi) {
      knownPhi = instruction;
      instruction = instruction.next;
    }
    return Objects.requireNonNull(instruction, "the block has no terminator");
  }

  /** The first instruction before which code can go; null in the block of a catchswitch. */
  public @Nullable Instruction firstInsertionPoint() {
    Instruction instruction = firstNonPhi();
    return instruction.opcode().isExceptionPad() ? instruction.next : instruction;
  }

  /** A snapshot of the phis. */
  public List<Phi> phis() {
    List<Phi> phis = new ArrayList<>();
    for (Instruction instruction = first; instruction instanceof Phi phi; instruction = phi.next) {
      phis.add(phi);
    }
    return phis;
  }

  /** A snapshot of the blocks that lead here, with one entry for each edge. */
  public List<BasicBlock> predecessors() {
    List<BasicBlock> predecessors = new ArrayList<>(useCount());
    for (Use use = firstUse(); use != null; use = use.next) {
      if (use.user().opcode().isTerminator()) {
        predecessors.add(use.user().block());
      }
    }
    return predecessors;
  }

  /** A snapshot of the blocks that a finished block leads to, with one entry for each edge. */
  public List<BasicBlock> successors() {
    Instruction end = terminator();
    List<BasicBlock> successors = new ArrayList<>(end.successorCount());
    for (int i = 0; i < end.successorCount(); i++) {
      successors.add(end.successor(i));
    }
    return successors;
  }

  /** The block at the other end of the only edge into this one, else null. */
  public @Nullable BasicBlock singlePredecessor() {
    Use use = firstUse();
    return use != null && use.next == null && use.user().opcode().isTerminator()
        ? use.user().block()
        : null;
  }

  /** Whether a {@link BlockAddress} was ever made for this block, which must then stay. */
  public boolean isAddressTaken() {
    return addressTaken;
  }

  void markAddressTaken() {
    addressTaken = true;
  }

  /** Adds an instruction at the end, and returns it. */
  public <I extends Instruction> I append(I instruction) {
    Ownership.require(context(), instruction);
    Instruction before = last;
    if (before == null || instruction.block != null) {
      insert(instruction, before, null);
    } else {
      // What insert would do, spelled out because readers do this for nearly every instruction.
      instruction.block = this;
      instruction.previous = before;
      instruction.position = before.position + POSITION_GAP;
      before.next = instruction;
      last = instruction;
      if (function != null) {
        function.adopt(instruction);
      }
    }
    if (trailingRecords != null) {
      instruction.prependDebugRecords(trailingRecords);
      trailingRecords = null;
    }
    return instruction;
  }

  /** Adds a record at the end of an unfinished block, where the next instruction takes it over. */
  void appendDebugRecord(DebugRecord record) {
    if (trailingRecords == null) {
      trailingRecords = new DebugRecordList(null);
    }
    trailingRecords.add(record, trailingRecords.last);
  }

  /** Adds an instruction at the start, ahead of any debug records, and returns it. */
  public <I extends Instruction> I prepend(I instruction) {
    insert(instruction, null, first);
    return instruction;
  }

  /**
   * Moves an instruction and all after it, with their debug records, from their block to the end of
   * this one, and tells the phis of the successors. The old block is left without a terminator.
   */
  public void appendTail(Instruction start) {
    BasicBlock source = start.block();
    start.trackUses();
    for (Instruction moved = start, following; moved != null; moved = following) {
      following = moved.next;
      source.unlink(moved);
      append(moved);
    }
    Instruction end = terminator();
    for (int i = 0; i < end.successorCount(); i++) {
      end.successor(i).replacePredecessor(source, this);
    }
  }

  /**
   * Moves one of this block's instructions, and all after it, to a new block that follows this one,
   * and branches there. Returns the new block.
   *
   * @throws IllegalArgumentException if the instruction is elsewhere, or must open its block
   */
  public BasicBlock splitBefore(Instruction start, String name) {
    if (start.block != this || start instanceof Phi || start.opcode().isExceptionPad()) {
      throw new IllegalArgumentException("the block cannot be split before " + start);
    }
    BasicBlock tail = new BasicBlock(context());
    tail.setName(name);
    function().insertBlock(tail, this);
    tail.appendTail(start);
    append(Instructions.branch(tail)).setDebugLocation(start.debugLocation());
    return tail;
  }

  /** Tells this block's phis that one edge into it now comes from elsewhere. */
  public void replacePredecessor(BasicBlock old, BasicBlock replacement) {
    for (Instruction at = first; at instanceof Phi phi; at = phi.next) {
      phi.setIncomingBlock(phi.indexOf(old), replacement);
    }
  }

  /** Tells this block's phis that one edge into it is gone. */
  public void removePredecessor(BasicBlock old) {
    for (Instruction at = first; at instanceof Phi phi; at = phi.next) {
      phi.removeIncoming(phi.indexOf(old));
    }
  }

  /**
   * Deletes this block. Its instructions become poison wherever they are still used. Edges into it,
   * and its entries in its successors' phis, are the caller's to remove.
   */
  public void erase() {
    trackUses();
    for (Instruction instruction = last; instruction != null; instruction = last) {
      if (instruction.hasUses()) {
        instruction.replaceAllUsesWith(
            instruction.type().kind() == TypeKind.TOKEN
                ? instruction.type().zero()
                : instruction.type().poison());
      }
      instruction.erase();
    }
    while (trailingRecords != null && trailingRecords.first != null) {
      trailingRecords.first.erase();
    }
    function().removeBlock(this);
  }

  void insert(Instruction instruction, @Nullable Instruction after, @Nullable Instruction before) {
    if (instruction.block != null) {
      throw new IllegalStateException(instruction + " is in a block already");
    }
    Ownership.require(context(), instruction);
    if (before instanceof Phi && !(instruction instanceof Phi)) {
      knownPhi = null;
    }
    instruction.block = this;
    connect(after, instruction);
    connect(instruction, before);
    assignPosition(instruction);
    if (function != null) {
      function.adopt(instruction);
    }
  }

  /** Takes an instruction out, and leaves its debug records where they are. */
  void remove(Instruction instruction) {
    Instruction following = instruction.next;
    if (following != null) {
      following.prependDebugRecords(instruction.takeDebugRecords());
    } else {
      trailingRecords = DebugRecordList.join(instruction.takeDebugRecords(), trailingRecords, null);
    }
    unlink(instruction);
  }

  private void unlink(Instruction instruction) {
    if (instruction == knownPhi) {
      knownPhi = instruction.previous;
    }
    if (function != null) {
      function.release(instruction);
    }
    connect(instruction.previous, instruction.next);
    instruction.block = null;
    instruction.previous = null;
    instruction.next = null;
  }

  private void connect(@Nullable Instruction earlier, @Nullable Instruction later) {
    if (earlier == null) {
      first = later;
    } else {
      earlier.next = later;
    }
    if (later == null) {
      last = earlier;
    } else {
      later.previous = earlier;
    }
  }

  /**
   * Finds the shortest run from the new instruction on whose n members have more than n squared
   * positions to share, and spreads them evenly. That takes amortized logarithmic time.
   */
  private static void assignPosition(Instruction added) {
    Instruction end = added.next;
    if (added.previous == null) {
      added.position = end == null ? 0 : end.position - POSITION_GAP;
      return;
    }
    long position = added.previous.position;
    long shares = 2;
    for (; end != null && end.position - position < shares * shares; end = end.next) {
      shares++;
    }
    long step = end == null ? POSITION_GAP : (end.position - position) / shares;
    for (Instruction moved = added; moved != null && moved != end; moved = moved.next) {
      position += step;
      moved.position = position;
    }
  }

  @Override
  public Iterator<Instruction> iterator() {
    return new Iterator<>() {
      private @Nullable Instruction upcoming = first;

      @Override
      public boolean hasNext() {
        return upcoming != null;
      }

      @Override
      public Instruction next() {
        Instruction current = upcoming;
        if (current == null) {
          throw new NoSuchElementException();
        }
        upcoming = current.next;
        return current;
      }
    };
  }
}
