package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_12;
import static dev.bitloom.ir.Release.LLVM_13;
import static dev.bitloom.ir.Release.LLVM_16;
import static dev.bitloom.ir.Release.LLVM_18;
import static dev.bitloom.ir.Release.LLVM_20;
import static dev.bitloom.ir.Release.LLVM_22;

import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All of a function but its instructions, and what it has in common with other globals. */
final class FunctionChecks {
  private final Report report;
  private final ConstantChecks constants;
  private final AttributeChecks attributes;
  private final Set<MdNode> subprograms = new HashSet<>();
  private @Nullable IrFunction deoptimize;

  FunctionChecks(Report report, ConstantChecks constants, AttributeChecks attributes) {
    this.report = report;
    this.constants = constants;
    this.attributes = attributes;
  }

  void check(IrFunction function) {
    boolean intrinsic = Intrinsic.isReserved(function);
    report.require(function.linkage() != Linkage.COMMON, "a function cannot have common linkage");
    if (function.type().addressSpace() != 0) {
      report.require(Feature.FUNCTION_ADDRESS_SPACE);
    }
    // LLVM replaces the attributes of an intrinsic that it knows as it loads the declaration.
    if (Intrinsic.declaredBy(function) == Intrinsic.NONE) {
      checkAttributes(function, intrinsic);
    }
    checkConvention(function);
    if (!intrinsic) {
      checkOrdinarySignature(report, function.functionType());
    }
    constants.checkStored(function.personality());
    constants.checkStored(function.prefixData());
    constants.checkStored(function.prologueData());
    if (function.isDeclaration()) {
      report.require(function.personality() == null, "a declaration cannot have a personality");
    } else {
      report.require(!intrinsic, "an intrinsic cannot be defined");
    }
    if (Intrinsic.declaredBy(function) == Intrinsic.EXPERIMENTAL_DEOPTIMIZE) {
      deoptimize = deoptimize == null ? function : deoptimize;
      report.require(
          deoptimize.callingConvention() == function.callingConvention(),
          "the declarations of llvm.experimental.deoptimize must share one calling convention");
    }
    checkAttachments(function);
  }

  /** Some types exist only to be passed to and from intrinsics. */
  static void checkOrdinarySignature(Report report, FunctionType type) {
    for (int i = 0; i < type.partCount(); i++) {
      switch (type.part(i).kind()) {
        case METADATA, TOKEN -> report.fail("only an intrinsic can take or return " + type.part(i));
        case X86_AMX -> report.fail(LLVM_13, "only an intrinsic can take or return x86_amx");
        default -> {}
      }
    }
  }

  private void checkAttributes(IrFunction function, boolean intrinsic) {
    AttributeList list = function.attributes();
    FunctionType type = function.functionType();
    attributes.check(
        list, type, intrinsic ? AttributeChecks.Target.INTRINSIC : AttributeChecks.Target.ORDINARY);
    report.require(
        list.parameterCount() <= type.parameterCount(),
        "there are attributes beyond the last parameter");
    report.require(!function.hasAttribute(AttributeKind.BUILTIN), "builtin is only for calls");
    report.require(
        !list.function().has("aarch64_zt0_undef"),
        LLVM_20,
        "\"aarch64_zt0_undef\" is only for calls");
    report.require(
        !function.hasAttribute(AttributeKind.JUMP_TABLE)
            || function.unnamedAddress() == GlobalValue.UnnamedAddress.UNNAMED_ADDR,
        "jumptable needs unnamed_addr");
    for (int i = 0; i < list.parameterCount(); i++) {
      report.require(
          !list.parameter(i).has(AttributeKind.ELEMENT_TYPE), "elementtype is only for calls");
      report.require(
          !list.parameter(i).has(AttributeKind.SRET) || type.returnType().isVoid(),
          "a function with an sret parameter must return void");
    }
  }

  private void checkConvention(IrFunction function) {
    int convention = function.callingConvention();
    FunctionType type = function.functionType();
    AttributeSet first = function.attributes().parameter(0);
    boolean chain = Conventions.isChain(convention) && report.from(LLVM_18);
    boolean wholeWave = convention == Conventions.AMDGPU_WHOLE_WAVE && report.from(LLVM_22);
    report.require(
        !type.isVarArg() || (Conventions.allowsVarArgs(convention) && !chain && !wholeWave),
        "the calling convention does not allow variadic arguments");
    report.require(
        type.returnType().isVoid() || !(chain || Conventions.isKernel(convention)),
        "the calling convention needs a void result");
    if (chain || Conventions.isShaderOrKernel(convention)) {
      checkNothingOnStack(function);
    } else if (convention == Conventions.X86_INTERRUPT) {
      report.require(
          type.parameterCount() == 0 || first.has(AttributeKind.BY_VAL),
          LLVM_12,
          "the first parameter of an interrupt handler must be byval");
    } else if (wholeWave) {
      report.require(
          type.parameterCount() > 0
              && type.parameter(0).isInteger(1)
              && !first.has(AttributeKind.IN_REG),
          "the first parameter of a whole-wave function must be an i1 that is not inreg");
    }
  }

  private void checkNothingOnStack(IrFunction function) {
    FunctionType type = function.functionType();
    for (int i = 0; i < type.parameterCount(); i++) {
      AttributeSet set = function.attributes().parameter(i);
      report.require(!set.has(AttributeKind.SRET), "the calling convention does not allow sret");
      boolean onStack =
          set.has(AttributeKind.BY_VAL)
              || set.has(AttributeKind.PREALLOCATED)
              || set.has(AttributeKind.IN_ALLOCA)
              || (set.has(AttributeKind.BY_REF)
                  && type.parameter(i) instanceof PointerType pointer
                  && pointer.addressSpace() == report.layout().allocaAddressSpace());
      report.require(
          !onStack || function.callingConvention() == Conventions.SPIR_KERNEL,
          LLVM_12,
          "the calling convention does not allow arguments on the stack");
    }
  }

  private void checkAttachments(IrFunction function) {
    Attachments attachments = function.attachments();
    for (int i = 0; i < attachments.size(); i++) {
      int kind = attachments.kindAt(i);
      MdNode node = attachments.nodeAt(i);
      boolean isFirst = i == 0 || attachments.kindAt(i - 1) != kind || function.isDeclaration();
      if (kind == MetadataKinds.DBG) {
        report.inDebugInfo(true);
        report.require(isFirst, "a function can have only one !dbg");
        checkSubprogram(function, node);
        report.inDebugInfo(false);
      } else if (kind == MetadataKinds.PROF) {
        report.require(isFirst, "a function can have only one !prof");
        report.require(!function.isDeclaration(), "a declaration cannot have !prof");
        ProfileChecks.checkEntryCount(report, node);
      } else if (kind == MetadataKinds.KCFI_TYPE && !function.isDeclaration()) {
        report.require(
            isFirst && node.operandCount() == 1 && Shapes.isInteger(node, 0, 32),
            LLVM_16,
            "a function can have one !kcfi_type, of one i32");
      }
    }
  }

  private void checkSubprogram(IrFunction function, MdNode node) {
    if (function.isDeclaration()) {
      report.require(!node.isDistinct(), "the !dbg of a declaration cannot be distinct");
    } else if (report.require(
        node.kind() == NodeKind.SUBPROGRAM, "the !dbg of a function must be a DISubprogram")) {
      report.require(node.isDistinct(), LLVM_12, "the !dbg of a definition must be distinct");
      report.require(subprograms.add(node), "two functions have the same DISubprogram");
    }
  }
}
