package dev.bitloom.analysis;

import dev.bitloom.analysis.internal.memory.Alias;
import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;

/**
 * Whether accesses of memory in one function overlap, by their addresses, by which objects have
 * escaped, and by {@code noalias}, type tags and scopes. An access is a load, a store, an {@code
 * atomicrmw} or a {@code cmpxchg}.
 *
 * <p>As in LLVM, a value means the same on both sides of a question. In a loop, {@code a[i]} and
 * {@code a[i + 1]} therefore do not alias; {@link #mayOverlapAcrossIterations} asks the other
 * question.
 */
public final class Aliasing {
  private final Dominance dominance;
  private final AliasAnalysis analysis;

  Aliasing(Dominance dominance) {
    this.dominance = dominance;
    this.analysis = new AliasAnalysis(dominance.function, dominance::internal);
  }

  /** How the bytes that two accesses touch lie to each other. */
  public AliasResult alias(MemoryAccess first, MemoryAccess second) {
    return resultOf(analysis.alias(locationOf(first), locationOf(second)));
  }

  /** The same for so many bytes from each of two pointers. */
  public AliasResult alias(Value first, long firstBytes, Value second, long secondBytes) {
    return resultOf(analysis.alias(locationOf(first, firstBytes), locationOf(second, secondBytes)));
  }

  /** Whether two accesses may share a byte in any two iterations of one run of a loop. */
  public boolean mayOverlapAcrossIterations(
      MemoryAccess first, MemoryAccess second, NaturalLoop loop) {
    dominance.requireKnown(loop.header());
    return analysis.alias(locationOf(first), locationOf(second), loop.header()) != Alias.NO;
  }

  /** Whether an instruction, such as a call, may read the bytes that an access touches. */
  public boolean mayRead(Instruction instruction, MemoryAccess access) {
    dominance.requireKnown(instruction);
    return analysis.mayRead(instruction, locationOf(access), null);
  }

  /** Whether it may change them, or order another thread's change to them. */
  public boolean mayWrite(Instruction instruction, MemoryAccess access) {
    dominance.requireKnown(instruction);
    return analysis.mayModify(instruction, locationOf(access), null);
  }

  private Location locationOf(MemoryAccess access) {
    dominance.requireKnown(access);
    if (access.opcode() == Opcode.ALLOCA || access.opcode() == Opcode.FENCE) {
      throw new IllegalArgumentException(access + " accesses no address");
    }
    return analysis.locationOf(access);
  }

  private Location locationOf(Value pointer, long bytes) {
    dominance.requireKnown(pointer);
    PointerOffset.requirePointer(pointer);
    if (bytes < 0) {
      throw new IllegalArgumentException("a size cannot be " + bytes + " bytes");
    }
    return Location.untagged(pointer, bytes);
  }

  private static AliasResult resultOf(Alias alias) {
    return switch (alias) {
      case NO -> AliasResult.NO;
      case MAY -> AliasResult.MAY;
      case MUST -> AliasResult.MUST;
    };
  }
}
