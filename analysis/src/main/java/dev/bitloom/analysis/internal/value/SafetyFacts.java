package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import org.jspecify.annotations.Nullable;

/** Whether a value is neither poison nor undef, and whether memory can be read through it. */
final class SafetyFacts {
  static final int POISON = 1;
  static final int UNDEF = 2;

  private static final int MAX_USES = 20;

  private final ValueFacts facts;

  SafetyFacts(ValueFacts facts) {
    this.facts = facts;
  }

  /** Whether the value is free of {@link #POISON}, of {@link #UNDEF} or of both. */
  boolean isDefined(Value value, int kinds, @Nullable Instruction context, int depth) {
    boolean undefToo = (kinds & UNDEF) != 0;
    if (value instanceof Constant constant) {
      return Poison.isDefinedConstant(constant, undefToo);
    }
    if (value.opcode() == Opcode.FREEZE
        || value.opcode() == Opcode.ALLOCA
        || Promises.has(value, AttributeKind.NO_UNDEF, MetadataKinds.NOUNDEF)
        || Promises.has(value, AttributeKind.DEREFERENCEABLE, MetadataKinds.DEREFERENCEABLE)
        || Promises.has(
            value, AttributeKind.DEREFERENCEABLE_OR_NULL, MetadataKinds.DEREFERENCEABLE_OR_NULL)) {
      return true;
    }
    return (depth < ValueFacts.MAX_DEPTH && hasDefinedOperands(value, kinds, context, depth + 1))
        || (value instanceof LocalValue local && isUsedAsDefined(local, undefToo, context, 0));
  }

  private boolean hasDefinedOperands(
      Value value, int kinds, @Nullable Instruction context, int depth) {
    // Broken flags and excessive shifts have given poison, not undef, in every release.
    boolean onlyPoison = kinds == UNDEF && value.opcode().isIntegerBinary();
    if (value.operandCount() > ValueFacts.MAX_PHI_ENTRIES
        || (!onlyPoison && Poison.canCreate(value, kinds != UNDEF))) {
      return false;
    }
    for (int i = 0; i < value.operandCount(); i++) {
      Value operand = value.operand(i);
      boolean defined =
          value instanceof Phi phi
              ? operand == phi
                  || isDefined(
                      operand, kinds, phi.incomingBlock(i).last(), ValueFacts.depthOfEntries(depth))
              : isDefined(operand, kinds, context, depth);
      if (!defined) {
        return false;
      }
    }
    return true;
  }

  /** Whether an instruction that is sure to run would be undefined if the value were not. */
  private boolean isUsedAsDefined(
      LocalValue value, boolean undefToo, @Nullable Instruction context, int step) {
    Instruction place = context != null ? context : start(value);
    int left = MAX_USES >> (2 * step);
    for (Use use = value.firstUse();
        use != null && place != null && --left >= 0;
        use = use.next()) {
      Instruction user = use.user();
      if (Poison.isFatalIn(user, use.index(), undefToo)) {
        if (Conditions.follows(user, place)
            || (context != null && facts.conditions.precedes(user, context))) {
          return true;
        }
      } else if (!undefToo
          && step < 2
          && Poison.propagates(user, use.index())
          && isUsedAsDefined(user, false, place, step + 1)) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Instruction start(LocalValue value) {
    if (value instanceof Instruction instruction) {
      return instruction.isAttached() ? instruction.next() : null;
    }
    return facts.function.entryBlock().first();
  }

  boolean isDereferenceable(Value pointer, long size, @Nullable Instruction context, int depth) {
    Pointers.Address address = Pointers.decompose(pointer, facts.layout);
    Value base = address.base();
    long end = address.offset() + size;
    if (size < 0 || address.offset() < 0 || end < 0) {
      return false;
    }
    if (base.opcode() == Opcode.SELECT && depth < 2) {
      return facts.isNotPoison(base.operand(0), context)
          && isDereferenceable(base.operand(1), end, context, depth + 1)
          && isDereferenceable(base.operand(2), end, context, depth + 1);
    }
    long bytes = Pointers.objectSize(base, facts.layout);
    if (base instanceof GlobalVariable variable && variable.linkage() != Linkage.EXTERN_WEAK) {
      bytes = Pointers.fixedSize(variable.valueType(), facts.layout);
    }
    bytes =
        Math.max(
            bytes,
            Promises.number(base, AttributeKind.DEREFERENCEABLE, MetadataKinds.DEREFERENCEABLE));
    long unlessNull =
        Promises.number(
            base, AttributeKind.DEREFERENCEABLE_OR_NULL, MetadataKinds.DEREFERENCEABLE_OR_NULL);
    return (bytes > 0 && end <= bytes)
        || (unlessNull > 0 && end <= unlessNull && facts.nonZero.of(base, context, 0));
  }

  /** The divisions and loads that are safe by what is known of their operands. */
  boolean isSpeculatable(Instruction instruction, @Nullable Instruction context) {
    if (instruction.opcode() == Opcode.UDIV || instruction.opcode() == Opcode.UREM) {
      Value divisor = instruction.operand(1);
      return !Effects.mayTrap(instruction.operand(0))
          && !Effects.mayTrap(divisor)
          && facts.isNotUndefOrPoison(divisor, context)
          && facts.isNonZero(divisor, context);
    }
    if (instruction.opcode() != Opcode.LOAD || instruction.type().isScalable()) {
      return false;
    }
    MemoryAccess load = (MemoryAccess) instruction;
    return load.isUnordered()
        && facts.isSafeToLoad(
            load.pointer(), facts.layout.storeSize(load.type()), load.alignment(), context);
  }
}
