package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_13;
import static dev.bitloom.ir.Release.LLVM_17;
import static dev.bitloom.ir.Release.LLVM_20;
import static dev.bitloom.ir.Release.LLVM_21;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.AtomicOperation;
import dev.bitloom.ir.AtomicOrdering;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.internal.Feature;
import java.util.HashSet;
import java.util.Set;

/** Allocas, loads, stores and atomic operations. */
final class MemoryChecks {
  private static final int AMDGPU_PRIVATE_SPACE = 5;

  private final Report report;
  private final ConstantChecks constants;

  /** The aggregates found fit for the stack, which need not be searched again. */
  private final Set<Type> stackTypes = new HashSet<>();

  MemoryChecks(Report report, ConstantChecks constants) {
    this.report = report;
    this.constants = constants;
  }

  void check(MemoryAccess access) {
    Opcode opcode = access.opcode();
    if (opcode == Opcode.FENCE) {
      report.require(
          access.ordering().compareTo(AtomicOrdering.ACQUIRE) >= 0,
          "a fence must acquire or release");
      return;
    }
    Align alignment = access.statedAlignment();
    if (alignment != null) {
      report.requireAlignment(alignment.bytes());
    }
    Type type = access.accessType();
    boolean plain = type.isPointer() || type.isInteger();
    if (!plain
        && (!type.isSized()
            || (type.isAggregate() && type.isScalable() && !mayHoldScalable(type)))) {
      report.fail(opcode.keyword() + " needs a sized type, which " + type + " is not");
      return;
    }
    switch (opcode) {
      case ALLOCA -> checkAlloca(access, type);
      case CMPXCHG -> checkCompareExchange(access, type);
      case ATOMICRMW -> checkUpdate(access, type);
      default -> {
        if (access.isAtomic()) {
          checkAtomicAccess(access, type);
        } else {
          report.require(
              access.syncScope().isEmpty(), "only an atomic access can have a syncscope");
        }
      }
    }
  }

  /**
   * A struct has a size with scalable vectors in it only if they are all that it has, all alike.
   */
  private boolean mayHoldScalable(Type type) {
    while (type instanceof ArrayType array) {
      type = array.elementType();
    }
    if (!(type instanceof StructType struct)) {
      return true;
    }
    for (int i = 0; i < struct.fieldCount(); i++) {
      if (struct.field(i) != struct.field(0) || !struct.field(i).isVector()) {
        return false;
      }
    }
    return report.from(LLVM_17);
  }

  private void checkAlloca(MemoryAccess alloca, Type type) {
    constants.check(type);
    int space = alloca.type().addressSpace();
    if (space != report.layout().allocaAddressSpace() && !report.from(LLVM_13)) {
      report.require(Feature.ALLOCA_ADDRESS_SPACE);
    }
    if (report.from(LLVM_20)
        && (type.isAggregate() || type instanceof TargetType)
        && !stackTypes.contains(type)
        && report.require(
            TargetTypes.fitOnStack(type), "this target type cannot be on the stack")) {
      stackTypes.add(type);
    }
    report.require(
        space == AMDGPU_PRIVATE_SPACE
            || !report.from(LLVM_21)
            || !report.module.targetTriple().startsWith("amdgcn"),
        "an alloca for AMDGPU must be in address space 5");
    if (alloca.hasOption(MemoryAccess.SWIFTERROR)) {
      report.require(
          type.isPointer()
              && alloca.operand(0) instanceof IntConstant count
              && count.value().isOne(),
          "a swifterror alloca must hold one pointer");
      checkSwiftErrorUses(alloca);
    }
  }

  private void checkAtomicAccess(MemoryAccess access, Type type) {
    AtomicOrdering banned =
        access.opcode() == Opcode.LOAD ? AtomicOrdering.RELEASE : AtomicOrdering.ACQUIRE;
    if (access.ordering() == banned || access.ordering() == AtomicOrdering.ACQ_REL) {
      report.fail("a " + access.opcode().keyword() + " cannot be " + access.ordering().keyword());
    }
    report.require(
        access.statedAlignment() != null, "an atomic load or store must state its alignment");
    if (type.isVector()) {
      report.require(Feature.ATOMIC_VECTOR_ACCESS);
    }
    Type scalar = type.scalarType();
    checkAtomicType(
        type,
        scalar.isInteger() || scalar.isPointer() || scalar.isFloat(),
        "an integer, a pointer or a float");
  }

  private void checkCompareExchange(MemoryAccess access, Type type) {
    AtomicOrdering failure = access.failureOrdering();
    report.require(
        access.ordering().covers(AtomicOrdering.MONOTONIC)
            && failure.covers(AtomicOrdering.MONOTONIC),
        "the orderings of a cmpxchg must be monotonic or stronger");
    report.require(
        failure != AtomicOrdering.RELEASE && failure != AtomicOrdering.ACQ_REL,
        "a cmpxchg that fails cannot release");
    if (failure != access.ordering() && failure.covers(access.ordering())) {
      report.require(Feature.STRONGER_FAILURE_ORDERING);
    }
    checkAtomicType(type, type.isInteger() || type.isPointer(), "an integer or a pointer");
    checkStatedAlignment(access);
  }

  private void checkUpdate(MemoryAccess access, Type type) {
    AtomicOperation operation = access.operation();
    report.require(
        access.ordering().covers(AtomicOrdering.MONOTONIC),
        "an atomicrmw must be monotonic or stronger");
    if (!operation.releases().contains(report.release())) {
      report.require(operation.releases(), "atomicrmw " + operation.keyword());
    }
    if (operation == AtomicOperation.XCHG) {
      if (type.isFloat() || type.isPointer()) {
        report.require(
            type.isFloat() ? Feature.ATOMIC_FLOAT_EXCHANGE : Feature.ATOMIC_POINTER_EXCHANGE);
      }
      checkAtomicType(
          type,
          type.isInteger() || type.isFloat() || type.isPointer(),
          "an integer, a pointer or a float");
    } else if (operation.isFloat()) {
      if (type.isVector()) {
        report.require(Feature.ATOMIC_VECTOR_UPDATE);
      }
      checkAtomicType(type, type.isFloatOrFloatVector(), "a float");
    } else {
      checkAtomicType(type, type.isInteger(), "an integer");
    }
    checkStatedAlignment(access);
  }

  /** An older release takes a cmpxchg or atomicrmw to be aligned to its size, and cannot say so. */
  private void checkStatedAlignment(MemoryAccess access) {
    if (access.statedAlignment() != null) {
      report.require(Feature.ATOMIC_ALIGNMENT);
    }
  }

  private void checkAtomicType(Type type, boolean suits, String wanted) {
    if (!suits || type.isScalable()) {
      report.fail("this atomic operation needs " + wanted + ", not " + type);
    } else {
      long bits = report.layout().sizeInBits(type);
      report.require(
          bits >= Byte.SIZE && Long.bitCount(bits) == 1,
          "the size of an atomic access must be a power of two bytes");
    }
  }

  void checkArguments(IrFunction function) {
    AttributeList attributes = function.attributes();
    for (int i = Math.min(attributes.parameterCount(), function.argumentCount()) - 1; i >= 0; i--) {
      if (attributes.parameter(i).has(AttributeKind.SWIFT_ERROR)) {
        checkSwiftErrorUses(function.argument(i));
      }
    }
  }

  private void checkSwiftErrorUses(LocalValue slot) {
    Object subject = report.subject();
    for (Use use = slot.firstUse(); use != null; use = use.next()) {
      Instruction user = use.user();
      report.at(user);
      report.require(
          user.opcode() == Opcode.LOAD
              || (user.opcode() == Opcode.STORE && use.index() == 1)
              || (user instanceof Call call
                  && (use.index() >= call.argumentCount()
                      || call.hasParameterAttribute(use.index(), AttributeKind.SWIFT_ERROR))),
          "a swifterror slot can only be loaded from, stored to, or passed as swifterror");
    }
    report.at(subject);
  }
}
