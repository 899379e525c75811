package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_16;
import static dev.bitloom.ir.Release.LLVM_17;
import static dev.bitloom.ir.Release.LLVM_20;
import static dev.bitloom.ir.Release.LLVM_21;
import static dev.bitloom.ir.Release.LLVM_22;
import static dev.bitloom.ir.Release.LLVM_8;

import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalValue.DllStorage;
import dev.bitloom.ir.GlobalValue.Visibility;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import org.jspecify.annotations.Nullable;

/** Linkage and attachments of every global, and the content of variables, aliases and ifuncs. */
final class GlobalChecks {
  private static final GlobalVariable.SanitizerMark[] MARKS = GlobalVariable.SanitizerMark.values();

  private final Report report;
  private final ConstantChecks constants;
  private final MetadataWalk metadata;
  private final AliasChecks aliases;

  GlobalChecks(Report report, ConstantChecks constants, MetadataWalk metadata) {
    this.report = report;
    this.constants = constants;
    this.metadata = metadata;
    this.aliases = new AliasChecks(report);
  }

  void check(GlobalValue global) {
    constants.check(global.type());
    constants.check(global.valueType());
    checkLinkage(global);
    if (!global.partition().isEmpty()) {
      report.require(Feature.PARTITIONS);
    }
    if (global instanceof GlobalObject object) {
      checkObject(object);
    }
    if (global instanceof GlobalVariable variable) {
      checkVariable(variable);
    } else if (global instanceof GlobalAlias alias) {
      constants.checkStored(alias.aliasee());
      aliases.check(alias);
    } else if (global instanceof GlobalIFunc ifunc) {
      constants.checkStored(ifunc.resolver());
      aliases.check(ifunc);
    }
  }

  private void checkLinkage(GlobalValue global) {
    Linkage linkage = global.linkage();
    boolean declarable = linkage == Linkage.EXTERNAL || linkage == Linkage.EXTERN_WEAK;
    report.require(
        !global.isDeclaration() || declarable,
        "a declaration must have external or extern_weak linkage");
    report.require(
        linkage != Linkage.APPENDING
            || (global instanceof GlobalVariable && global.valueType() instanceof ArrayType),
        "only an array variable can have appending linkage");
    report.require(
        !linkage.isLocal() || global.visibility() == Visibility.DEFAULT,
        "a global with local linkage must have default visibility");
    if (global.dllStorage() == DllStorage.DLLEXPORT) {
      report.require(
          global.visibility() != Visibility.HIDDEN, LLVM_16, "a dllexport global cannot be hidden");
    } else if (global.dllStorage() == DllStorage.DLLIMPORT) {
      report.require(
          global.visibility() == Visibility.DEFAULT,
          LLVM_16,
          "a dllimport global must have default visibility");
      report.require(!global.isDsoLocal(), "a dllimport global cannot be dso_local");
      report.require(
          (global.isDeclaration() && declarable) || linkage == Linkage.AVAILABLE_EXTERNALLY,
          "a dllimport global must be a declaration or available_externally");
      if (linkage == Linkage.EXTERN_WEAK) {
        report.require(Feature.WEAK_DLL_IMPORT);
      }
    }
  }

  static boolean isDefinedElsewhere(GlobalValue global) {
    return global.isDeclaration() || global.linkage() == Linkage.AVAILABLE_EXTERNALLY;
  }

  private void checkObject(GlobalObject object) {
    Align alignment = object.alignment();
    if (alignment != null) {
      report.requireAlignment(alignment.bytes());
    }
    report.require(
        object.comdat() == null || !isDefinedElsewhere(object),
        "a declaration cannot be in a comdat");
    Attachments attachments = object.attachments();
    for (int i = 0; i < attachments.size(); i++) {
      int kind = attachments.kindAt(i);
      MdNode node = attachments.nodeAt(i);
      metadata.check(node, kind == MetadataKinds.DBG);
      if (kind == MetadataKinds.ASSOCIATED && report.from(LLVM_17)) {
        checkLink(object, node, "!associated");
      } else if (kind == MetadataKinds.IMPLICIT_REF && report.from(LLVM_22)) {
        report.require(!object.isDeclaration(), "a declaration cannot have !implicit.ref");
        checkLink(object, node, "!implicit.ref");
      } else if (kind == MetadataKinds.ABSOLUTE_SYMBOL && report.from(LLVM_17)) {
        RangeChecks.check(report, node, report.layout().intPtrType(object.type()), true);
      } else if (kind == MetadataKinds.DBG && object instanceof GlobalVariable) {
        report.inDebugInfo(true);
        report.require(
            node.kind() == NodeKind.GLOBAL_VARIABLE_EXPRESSION,
            "the !dbg of a variable must be a DIGlobalVariableExpression");
        report.inDebugInfo(false);
      } else if (object instanceof GlobalIFunc) {
        report.require(
            kind != MetadataKinds.DBG && kind != MetadataKinds.PROF,
            "an ifunc cannot have !dbg or !prof");
      }
    }
  }

  private void checkLink(GlobalObject object, MdNode node, String kind) {
    Constant target = node.operandCount() == 1 ? node.constant(0) : null;
    if (target == null || !target.type().isPointer()) {
      report.fail(kind + " must hold one pointer");
    } else if (Shapes.underlying(target, false) == object) {
      report.fail(kind + " cannot name the global that it is on");
    }
  }

  private void checkVariable(GlobalVariable variable) {
    Type type = variable.valueType();
    Constant initializer = variable.initializer();
    constants.checkStored(initializer);
    report.require(
        initializer == null || type.isSized(),
        LLVM_21,
        "a variable with an initializer must have a sized type");
    report.require(!type.isScalable(), "a variable cannot hold scalable vectors");
    if (report.from(LLVM_16)
        && (type instanceof TargetType || (type.isAggregate() && report.from(LLVM_20)))) {
      report.require(TargetTypes.fitInGlobal(type), "a variable cannot hold this target type");
    }
    if (variable.linkage() == Linkage.COMMON && initializer != null) {
      report.require(
          initializer.isZero() && !variable.isConstant() && variable.comdat() == null,
          "a common variable must be zero, not constant, and in no comdat");
    }
    if (variable.codeModel() != GlobalVariable.CodeModel.DEFAULT) {
      report.require(Feature.CODE_MODEL);
    }
    for (GlobalVariable.SanitizerMark mark : MARKS) {
      if (variable.hasMark(mark)) {
        report.require(Feature.SANITIZER_METADATA);
      }
    }
    switch (variable.name()) {
      case "llvm.global_ctors", "llvm.global_dtors" -> checkConstructors(variable);
      case "llvm.used", "llvm.compiler.used" -> checkUsedList(variable);
      default -> {}
    }
  }

  /** The code generator consumes a few lists, which therefore have no address. */
  static void checkUse(Report report, GlobalValue global) {
    report.require(
        global.linkage() != Linkage.APPENDING
            || !Shapes.isOneOf(
                global.name(),
                "llvm.global_ctors",
                "llvm.global_dtors",
                "llvm.used",
                "llvm.compiler.used"),
        LLVM_17,
        "a list for the code generator cannot be used as a value");
  }

  private @Nullable Type listElement(GlobalVariable list) {
    report.require(
        list.isDeclaration() || list.linkage() == Linkage.APPENDING,
        "this list must have appending linkage");
    return list.valueType() instanceof ArrayType array ? array.elementType() : null;
  }

  private void checkConstructors(GlobalVariable list) {
    Type entry = listElement(list);
    if (entry == null) {
      return;
    }
    int fields = entry instanceof StructType ? entry.partCount() : 0;
    IrContext context = list.context();
    Type callee =
        context.pointerTo(
            FunctionType.of(context.voidType()), report.layout().programAddressSpace());
    boolean sound =
        (fields == 2 || (fields == 3 && entry.part(2).isPointer()))
            && entry.part(0).isInteger(32)
            && (entry.part(1) == callee || (!report.from(LLVM_8) && entry.part(1).isPointer()));
    if (report.require(sound, "each entry must be an i32, a pointer to a function and a pointer")
        && fields == 2) {
      report.require(Feature.TWO_FIELD_CONSTRUCTORS);
    }
  }

  private void checkUsedList(GlobalVariable list) {
    Type entry = listElement(list);
    Constant members = list.initializer();
    if (entry == null
        || !report.require(entry.isPointer(), "each entry must be a pointer")
        || members == null) {
      return;
    }
    report.require(members instanceof AggregateConstant, "this list must spell out its members");
    for (int i = 0; i < members.operandCount(); i++) {
      Value member = Shapes.underlying(members.operand(i), false);
      report.require(
          member instanceof GlobalValue
              && !(member instanceof GlobalIFunc)
              && !member.name().isEmpty(),
          "each member must be a named variable, function or alias");
    }
  }
}
