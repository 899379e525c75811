package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_13;
import static dev.bitloom.ir.Release.LLVM_17;
import static dev.bitloom.ir.Release.LLVM_20;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.InRange;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.SymbolConstant;
import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Types and constants, each checked once: mostly that the release has them. */
final class ConstantChecks {
  private final Report report;
  private final Marks marks;
  private final ArrayDeque<Type> pendingTypes = new ArrayDeque<>();

  ConstantChecks(Report report, Marks marks) {
    this.report = report;
    this.marks = marks;
  }

  void check(Type type) {
    if (marks.add(type)) {
      checkNew(type);
    }
  }

  private void checkNew(Type root) {
    for (Type type = root; type != null; type = pendingTypes.poll()) {
      if (!type.releases().contains(report.release())) {
        report.require(type.releases(), "the type " + type);
      }
      if (type instanceof PointerType pointer && !pointer.isOpaque()) {
        report.require(
            type.context().hasTypedPointers(),
            "a module of opaque pointers cannot have a typed one");
      } else if (type instanceof TargetType target) {
        checkParameters(target);
      }
      for (int i = 0; i < type.partCount(); i++) {
        if (marks.add(type.part(i))) {
          pendingTypes.add(type.part(i));
        }
      }
    }
  }

  private void checkParameters(TargetType type) {
    switch (type.name()) {
      case "aarch64.svcount" -> requireParameters(type, 0, 0);
      case "riscv.vector.tuple" -> requireParameters(type, 1, 1);
      case "amdgcn.named.barrier" -> requireParameters(type, 0, 1);
      default -> {}
    }
  }

  private void requireParameters(TargetType type, int types, int integers) {
    if (type.partCount() != types || type.integerCount() != integers) {
      report.fail(
          LLVM_20, type + " must have " + types + " type and " + integers + " integer parameters");
    }
  }

  /** Checks a constant that some global or other constant holds. */
  void checkStored(@Nullable Constant constant) {
    if (constant instanceof IrFunction function) {
      report.require(
          Intrinsic.declaredBy(function) == Intrinsic.NONE,
          "the address of an intrinsic cannot be taken");
    }
    if (constant instanceof GlobalValue global) {
      GlobalChecks.checkUse(report, global);
    }
    if (constant != null) {
      report.require(!(constant instanceof InlineAsm), "inline assembly can only be called");
      checkUsed(constant);
    }
  }

  void checkUsed(Constant constant) {
    if (marks.add(constant)) {
      checkNew(constant);
    }
  }

  private void checkNew(Constant constant) {
    check(constant.type());
    if (constant instanceof GlobalValue global) {
      checkReference(global);
    } else if (constant instanceof ConstantExpr expression) {
      checkExpression(expression);
    } else if (constant instanceof SymbolConstant symbol) {
      checkSymbol(symbol);
    } else if (constant instanceof BlockAddress address) {
      checkBlockAddress(address);
    } else if (constant instanceof InlineAsm asm) {
      check(asm.functionType());
      AsmChecks.check(report, asm);
    } else if (constant.isPoison()) {
      report.require(Feature.POISON);
    }
    for (int i = 0; i < constant.operandCount(); i++) {
      checkStored(constant.constantOperand(i));
    }
  }

  private void checkReference(GlobalValue global) {
    if (global.module() != report.module || !global.isAttached()) {
      report.fail(global + " is used, but is not in the module");
    }
  }

  private void checkExpression(ConstantExpr expression) {
    Opcode opcode = expression.opcode();
    ReleaseRange releases = opcode.constantReleases();
    if (releases != null && !releases.contains(report.release())) {
      report.require(releases, "the constant expression " + opcode.keyword());
    }
    InRange inRange = expression.inRange();
    if (inRange != null) {
      report.require(
          inRange instanceof InRange.Index ? Feature.INRANGE_INDEX : Feature.INRANGE_OFFSETS);
    }
    if (opcode == Opcode.SHUFFLEVECTOR && expression.type().isScalable()) {
      report.require(Feature.SCALABLE_SHUFFLE_CONSTANT);
    }
    checkFlags(expression);
    checkAddressing(expression);
  }

  /** This check and the next are for instructions and constant expressions alike. */
  void checkFlags(Value operation) {
    Feature flags = Feature.ofFlags(operation.opcode(), operation.type(), operation.flags());
    if (flags != null) {
      report.require(flags);
    }
  }

  void checkAddressing(Value operation) {
    switch (operation.opcode()) {
      case GETELEMENTPTR -> checkGep(operation);
      case PTRTOADDR ->
          report.require(
              operation.type() == report.layout().indexType(operation.operand(0).type()),
              "ptrtoaddr must give an integer as wide as the address");
      case PTRTOINT -> checkIntegral(operation.operand(0).type());
      case INTTOPTR -> checkIntegral(operation.type());
      default -> {}
    }
  }

  private void checkGep(Value gep) {
    Type source = gep.sourceElementType();
    check(source);
    if (gep.operandCount() > 1 || gep instanceof Instruction) {
      report.require(source.isSized(), "a getelementptr must step over a sized type");
    }
    if (source instanceof StructType && source.isScalable() && gep instanceof Instruction) {
      report.fail(LLVM_17, "a getelementptr cannot step over a struct of scalable vectors");
    }
  }

  private void checkIntegral(Type pointer) {
    if (!report.from(LLVM_13) && report.layout().isNonIntegral(pointer)) {
      report.fail("a non-integral pointer cannot be cast to or from an integer before LLVM 13");
    }
  }

  private void checkSymbol(SymbolConstant symbol) {
    report.require(Feature.of(symbol.kind()));
    if (symbol.kind() == SymbolConstant.Kind.PTRAUTH && !symbol.constantOperand(4).isZero()) {
      report.require(Feature.PTRAUTH_DEACTIVATION_SYMBOL);
      report.require(
          symbol.operand(4) instanceof GlobalValue,
          "the deactivation symbol of a ptrauth must be a global or null");
    } else if (symbol.kind() == SymbolConstant.Kind.DSO_LOCAL_EQUIVALENT) {
      report.require(
          ((GlobalValue) symbol.operand(0)).valueType() instanceof FunctionType,
          "dso_local_equivalent needs a function, or an alias or ifunc of one");
    }
  }

  private void checkBlockAddress(BlockAddress address) {
    BasicBlock block = address.block();
    if (address.function().isBodyLoaded()
        && report.require(
            block.isAttached() && block.function() == address.function(),
            "a blockaddress must name a block of its function")) {
      report.require(block.previous() != null, "the address of an entry block cannot be taken");
    }
  }
}
