package dev.bitloom.passes.internal.ipo;

import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Captures;
import dev.bitloom.analysis.internal.memory.Scopes;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one function's body may do, given what is assumed of the functions that it calls. */
final class Behaviour {
  static final int CAPTURES = 4;
  private static final int ANYTHING = AliasAnalysis.READS | AliasAnalysis.WRITES | CAPTURES;

  MemoryEffects effects = MemoryEffects.NONE;
  boolean mayThrow;
  boolean mayFree;
  boolean maySynchronize;

  /** For each parameter: whether it is read or written through, or captured. */
  final int[] parameters;

  private final Map<IrFunction, Behaviour> assumed;

  /** The most hopeful guess. */
  Behaviour(IrFunction function) {
    this.parameters = new int[function.argumentCount()];
    this.assumed = Map.of();
  }

  Behaviour(IrFunction function, Map<IrFunction, Behaviour> assumed) {
    this.parameters = new int[function.argumentCount()];
    this.assumed = assumed;
    for (BasicBlock block : function) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at instanceof Call call) {
          addCall(call);
        } else {
          add(at);
        }
      }
    }
    for (Argument argument : function.arguments()) {
      AttributeSet attributes = argument.attributes();
      if (attributes.has(AttributeKind.IN_ALLOCA) || attributes.has(AttributeKind.PREALLOCATED)) {
        touch(MemoryEffects.Location.ARGUMENT, AliasAnalysis.READS | AliasAnalysis.WRITES);
        parameters[argument.index()] = ANYTHING;
      } else if (!argument.type().isPointer()
          || !Captures.forEachUse(
              argument,
              (use, kind) -> (parameters[argument.index()] |= usage(use, kind)) != ANYTHING)) {
        parameters[argument.index()] = ANYTHING;
      }
    }
  }

  boolean isSameAs(Behaviour other) {
    return effects.equals(other.effects)
        && mayThrow == other.mayThrow
        && mayFree == other.mayFree
        && maySynchronize == other.maySynchronize
        && Arrays.equals(parameters, other.parameters);
  }

  private void add(Instruction instruction) {
    mayThrow |= Effects.mayThrow(instruction);
    int access =
        (Effects.mayRead(instruction) ? AliasAnalysis.READS : 0)
            | (Effects.mayWrite(instruction) ? AliasAnalysis.WRITES : 0);
    if (access == 0) {
      return;
    }
    if (instruction instanceof MemoryAccess plain
        && plain.isUnordered()
        && plain.opcode() != Opcode.FENCE) {
      touchThrough(plain.pointer(), access);
    } else {
      // It may order the accesses of other threads, or be a device's, so it stands for anything.
      maySynchronize = true;
      effects = MemoryEffects.UNKNOWN;
    }
  }

  private @Nullable Behaviour assumedOf(Call call) {
    return call.hasBundles() || call.calledFunction() == null
        ? null
        : assumed.get(call.calledFunction());
  }

  private void addCall(Call call) {
    Behaviour callee = assumedOf(call);
    MemoryEffects own =
        callee != null ? callee.effects.intersect(call.memoryEffects()) : call.memoryEffects();
    boolean isPlainIntrinsic =
        Intrinsic.of(call) != Intrinsic.NONE && own.onlyArgumentMemory() && !isVolatile(call);
    mayThrow |= !catchesAll(call) && Effects.mayThrow(call) && (callee == null || callee.mayThrow);
    mayFree |=
        callee != null
            ? callee.mayFree
            : own.mayWrite()
                && !isPlainIntrinsic
                && !call.hasFunctionAttribute(AttributeKind.NO_FREE);
    maySynchronize |=
        callee != null
            ? callee.maySynchronize
            : !call.hasFunctionAttribute(AttributeKind.NO_SYNC)
                && !isPlainIntrinsic
                && (!own.isNone() || call.hasFunctionAttribute(AttributeKind.CONVERGENT));
    if (Scopes.declaredBy(call) != null) {
      return;
    }
    effects =
        effects.union(
            isVolatile(call)
                ? MemoryEffects.UNKNOWN
                : own.with(MemoryEffects.Location.ARGUMENT, MemoryEffects.Access.NONE));
    // A pointer that the callee finds in memory may be based on one of ours.
    touch(
        MemoryEffects.Location.ARGUMENT,
        AliasAnalysis.bits(own.access(MemoryEffects.Location.OTHER)));
    for (int i = 0; i < call.argumentCount(); i++) {
      if (call.argument(i).type().isPointerOrPointerVector()) {
        touchThrough(
            call.argument(i),
            AliasAnalysis.argumentAccess(
                call, i, AliasAnalysis.bits(own.access(MemoryEffects.Location.ARGUMENT))));
      }
    }
  }

  private static boolean isVolatile(Call call) {
    return Intrinsic.of(call).isIn("mem")
        && call.argumentCount() == 4
        && !Constants.isZero(call.argument(3));
  }

  private void touchThrough(Value pointer, int access) {
    for (Value object : access == 0 ? List.<Value>of() : AliasAnalysis.objectsOf(pointer)) {
      if (object.opcode() == Opcode.ALLOCA
          || (object instanceof GlobalVariable variable && variable.isConstant())) {
        continue;
      }
      if (object instanceof Argument || !Pointers.isIdentified(object)) {
        touch(MemoryEffects.Location.ARGUMENT, access);
      }
      if (!(object instanceof Argument)) {
        touch(MemoryEffects.Location.OTHER, access);
        touch(MemoryEffects.Location.ERRNO, access);
      }
    }
  }

  private void touch(MemoryEffects.Location location, int access) {
    effects =
        effects.union(MemoryEffects.NONE.with(location, MemoryEffects.Access.values()[access]));
  }

  private int usage(Use use, Captures.Kind kind) {
    Instruction user = use.user();
    if (user instanceof Call call && use.index() < call.argumentCount()) {
      Behaviour callee = assumedOf(call);
      if (callee != null
          && use.index() < callee.parameters.length
          && !call.hasParameterAttribute(use.index(), AttributeKind.BY_VAL)) {
        return (callee.parameters[use.index()] & CAPTURES) != 0
            ? ANYTHING
            : callee.parameters[use.index()];
      }
      int access =
          AliasAnalysis.argumentAccess(
              call,
              use.index(),
              AliasAnalysis.bits(call.memoryEffects().access(MemoryEffects.Location.ARGUMENT)));
      return kind == Captures.Kind.ESCAPES
          ? ANYTHING
          : access | (kind == Captures.Kind.COMPARES ? CAPTURES : 0);
    }
    return switch (kind) {
      case ESCAPES -> user.opcode() == Opcode.RET ? CAPTURES : ANYTHING;
      case COMPARES -> CAPTURES;
      case DERIVES -> 0;
      case NONE ->
          user.opcode() == Opcode.LOAD
              ? AliasAnalysis.READS
              : user.opcode() == Opcode.STORE
                  ? AliasAnalysis.WRITES
                  : AliasAnalysis.READS | AliasAnalysis.WRITES;
    };
  }

  /** An exception that no clause takes goes on to the callers, without a {@code resume}. */
  private static boolean catchesAll(Call call) {
    if (call.opcode() != Opcode.INVOKE) {
      return false;
    }
    Instruction pad = call.successor(1).firstNonPhi();
    if (pad.opcode() != Opcode.LANDINGPAD) {
      return pad.opcode() == Opcode.CATCHSWITCH;
    }
    return Arrays.stream(pad.operands())
        .anyMatch(
            clause ->
                clause.type() instanceof ArrayType filter
                    ? filter.elementCount() == 0
                    : Constants.isZero(clause));
  }
}
