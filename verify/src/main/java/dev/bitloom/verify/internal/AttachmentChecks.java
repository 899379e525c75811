package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_10;
import static dev.bitloom.ir.Release.LLVM_14;
import static dev.bitloom.ir.Release.LLVM_15;
import static dev.bitloom.ir.Release.LLVM_16;
import static dev.bitloom.ir.Release.LLVM_17;
import static dev.bitloom.ir.Release.LLVM_22;

import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.NodeOperands;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;

/** The metadata attached to instructions: which can have it, and what it must hold. */
final class AttachmentChecks {
  private final Report report;
  private final Marks marks;
  private final MetadataWalk metadata;
  private final TbaaChecks tbaa;

  AttachmentChecks(Report report, Marks marks, MetadataWalk metadata) {
    this.report = report;
    this.marks = marks;
    this.metadata = metadata;
    this.tbaa = new TbaaChecks(report);
  }

  void check(Instruction instruction) {
    Attachments attachments = instruction.attachments();
    for (int i = 0; i < attachments.size(); i++) {
      int kind = attachments.kindAt(i);
      MdNode node = attachments.nodeAt(i);
      boolean known = kind < MetadataKinds.fixedCount(report.release());
      // LLVM drops the debug info in loops and under other names when it drops the rest.
      metadata.check(node, !known || kind == MetadataKinds.LOOP || kind == MetadataKinds.ASSIGN_ID);
      if (known) {
        checkAliasing(instruction, kind, node);
        checkValueFacts(instruction, kind, node);
        checkOthers(instruction, kind, node);
      }
    }
  }

  private static boolean accessesMemory(Instruction instruction) {
    return switch (instruction.opcode()) {
      case LOAD, STORE, CMPXCHG, ATOMICRMW, CALL -> true;
      default -> false;
    };
  }

  private void checkAliasing(Instruction instruction, int kind, MdNode node) {
    Opcode opcode = instruction.opcode();
    if (kind == MetadataKinds.TBAA) {
      report.require(
          accessesMemory(instruction) || opcode == Opcode.VA_ARG,
          "!tbaa is only for instructions that access memory");
      if (marks.add(node, Marks.TBAA_TAG)) {
        tbaa.check(node);
      }
    } else if (kind == MetadataKinds.ALIAS_SCOPE || kind == MetadataKinds.NOALIAS) {
      checkScopeList(node);
    } else if (kind == MetadataKinds.ACCESS_GROUP && marks.add(node, Marks.ACCESS_GROUPS)) {
      boolean sound = true;
      for (int i = 0; i < node.operandCount(); i++) {
        sound &=
            node.operand(i) instanceof MdNode group
                && group.isDistinct()
                && group.operandCount() == 0;
      }
      report.require(sound, LLVM_15, "an access group must be a distinct empty node");
    } else if (kind == MetadataKinds.INVARIANT_GROUP) {
      report.require(
          opcode == Opcode.LOAD || opcode == Opcode.STORE,
          LLVM_14,
          "!invariant.group is only for loads and stores");
    } else if (kind == MetadataKinds.NOALIAS_ADDRSPACE) {
      report.require(
          accessesMemory(instruction),
          "!noalias.addrspace is only for instructions that access memory");
      RangeChecks.check(report, node, instruction.context().intType(32), false);
    }
  }

  void checkScopeList(MdNode list) {
    if (!report.from(LLVM_14) || !marks.add(list, Marks.SCOPE_LIST)) {
      return;
    }
    for (int i = 0; i < list.operandCount(); i++) {
      report.require(
          list.operand(i) instanceof MdNode scope
              && isNamed(scope, 2)
              && scope.operand(1) instanceof MdNode domain
              && isNamed(domain, 1),
          "each scope must be a name, a domain and perhaps a string; each domain a name and perhaps a string");
    }
  }

  /**
   * Whether a node begins with itself or a string, and has at most a string after its fixed part.
   */
  private static boolean isNamed(MdNode node, int fixed) {
    return (node.operandCount() == fixed
            || (node.operandCount() == fixed + 1 && Shapes.isString(node, fixed)))
        && (node.operand(0) == node || Shapes.isString(node, 0));
  }

  private void checkValueFacts(Instruction instruction, int kind, MdNode node) {
    Opcode opcode = instruction.opcode();
    boolean loadsPointer = opcode == Opcode.LOAD && instruction.type().isPointer();
    boolean makesPointer = opcode == Opcode.INTTOPTR && instruction.type().isPointer();
    boolean oneI64 = node.operandCount() == 1 && Shapes.isInteger(node, 0, 64);
    if (kind == MetadataKinds.RANGE) {
      report.require(
          opcode == Opcode.LOAD || opcode == Opcode.CALL || opcode == Opcode.INVOKE,
          "!range is only for loads, calls and invokes");
      RangeChecks.check(
          report,
          node,
          report.from(LLVM_16) ? instruction.type().scalarType() : instruction.type(),
          false);
    } else if (kind == MetadataKinds.NONNULL) {
      report.require(loadsPointer, "!nonnull is only for loads of pointers");
      report.require(node.operandCount() == 0, LLVM_16, "!nonnull must be empty");
    } else if (kind == MetadataKinds.DEREFERENCEABLE
        || kind == MetadataKinds.DEREFERENCEABLE_OR_NULL) {
      report.require(
          loadsPointer || (makesPointer && report.from(LLVM_10)),
          "!dereferenceable is only for loads of pointers and for inttoptr");
      report.require(oneI64, "!dereferenceable must hold one i64");
    } else if (kind == MetadataKinds.ALIGN) {
      report.require(loadsPointer, "!align is only for loads of pointers");
      IntConstant bytes = NodeOperands.integer(node, 0);
      if (report.require(
              oneI64 && bytes != null && bytes.value().isPowerOfTwo(),
              "!align must hold one i64 that is a power of two")
          && bytes != null) {
        report.requireAlignment(bytes.longValue());
      }
    } else if (kind == MetadataKinds.NOFREE) {
      report.require(
          makesPointer && node.operandCount() == 0,
          "!nofree is only for inttoptr, and must be empty");
    } else if (kind == MetadataKinds.FPMATH) {
      checkAccuracy(instruction, node);
    }
  }

  private void checkAccuracy(Instruction instruction, MdNode node) {
    Type type = instruction.type();
    report.require(
        type.isFloatOrFloatVector()
            || (report.from(LLVM_22) && Flags.allowed(Opcode.CALL, type) != Flags.NONE),
        "!fpmath is only for instructions that give floats");
    float accuracy =
        node.operandCount() == 1
                && node.constant(0) instanceof FloatConstant real
                && real.format() == FloatFormat.FLOAT
            ? Float.intBitsToFloat((int) real.bits().longValue())
            : 0;
    report.require(
        accuracy > 0 && Float.isFinite(accuracy), "!fpmath must hold one positive float");
  }

  private void checkOthers(Instruction instruction, int kind, MdNode node) {
    if (kind == MetadataKinds.PROF) {
      ProfileChecks.check(report, instruction, node);
    } else if (kind == MetadataKinds.MEMPROF || kind == MetadataKinds.CALLSITE) {
      ProfileChecks.checkAllocation(report, instruction, kind, node);
    } else if (kind == MetadataKinds.ANNOTATION) {
      boolean sound = node.kind() == NodeKind.TUPLE && node.operandCount() > 0;
      for (int i = 0; i < node.operandCount(); i++) {
        sound &=
            Shapes.isString(node, i)
                || (report.from(LLVM_17)
                    && node.operand(i) instanceof MdNode inner
                    && holdsStrings(inner));
      }
      report.require(sound, "!annotation must hold strings, or tuples of strings");
    } else if (kind == MetadataKinds.MMRA) {
      checkRelaxation(instruction, node);
    } else if (kind == MetadataKinds.CAPTURES) {
      checkCaptures(instruction, node);
    } else if (kind == MetadataKinds.CALLEE_TYPE) {
      checkCalleeTypes(instruction, node);
    } else if (kind == MetadataKinds.ALLOC_TOKEN) {
      report.require(
          instruction instanceof Call
              && node.operandCount() == 2
              && Shapes.isString(node, 0)
              && Shapes.isInteger(node, 1),
          "!alloc_token is only for calls, and must hold a string and an integer");
    } else if (kind == MetadataKinds.ASSIGN_ID) {
      report.inDebugInfo(true);
      Opcode opcode = instruction.opcode();
      report.require(
          node.kind() == NodeKind.ASSIGN_ID
              && (opcode == Opcode.ALLOCA
                  || opcode == Opcode.STORE
                  || (instruction instanceof Call call && Intrinsic.isReserved(call.callee()))),
          "!DIAssignID is only for allocas, stores and intrinsics, and must be a DIAssignID");
      report.inDebugInfo(false);
    }
  }

  private static boolean holdsStrings(MdNode node) {
    for (int i = 0; i < node.operandCount(); i++) {
      if (!Shapes.isString(node, i)) {
        return false;
      }
    }
    return node.kind() == NodeKind.TUPLE;
  }

  private void checkRelaxation(Instruction instruction, MdNode node) {
    report.require(
        instruction instanceof Call call
            ? !call.memoryEffects().isNone()
            : instruction instanceof MemoryAccess && instruction.opcode() != Opcode.ALLOCA,
        "!mmra is only for instructions that access or order memory");
    boolean listsTags = node.kind() == NodeKind.TUPLE;
    for (int i = 0; i < node.operandCount(); i++) {
      listsTags &=
          node.operand(i) instanceof MdNode tag && tag.operandCount() == 2 && holdsStrings(tag);
    }
    report.require(
        listsTags || (node.operandCount() == 2 && holdsStrings(node)),
        "!mmra must be a pair of strings, or a tuple of such pairs");
  }

  private void checkCaptures(Instruction instruction, MdNode node) {
    report.require(
        instruction.opcode() == Opcode.STORE && instruction.operand(0).type().isPointer(),
        "!captures is only for stores of pointers");
    boolean sound = node.operandCount() > 0;
    for (int i = 0; i < node.operandCount(); i++) {
      sound &=
          node.operand(i) instanceof MdString part
              && Shapes.isOneOf(
                  part.string(), "address", "address_is_null", "provenance", "read_provenance");
    }
    report.require(sound, "!captures must list what is captured");
  }

  private void checkCalleeTypes(Instruction instruction, MdNode node) {
    report.require(instruction instanceof Call, "!callee_type is only for calls");
    for (int i = 0; i < node.operandCount(); i++) {
      report.require(
          node.operand(i) instanceof MdNode type
              && type.operandCount() == 2
              && type.constant(0) instanceof IntConstant offset
              && offset.isZero()
              && type.operand(1) instanceof MdString name
              && name.string().endsWith(".generalized"),
          "each entry of !callee_type must be a zero and the name of a generalized type");
    }
  }
}
