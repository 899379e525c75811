package dev.bitloom.ir.internal.debug;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Converts between calls of the debug intrinsics and debug records. */
public final class DebugIntrinsics {
  private DebugIntrinsics() {}

  /** Whether the module declares an intrinsic that a record can stand for. */
  public static boolean areDeclaredIn(IrModule module) {
    for (DebugRecord.Kind kind : DebugRecord.Kind.values()) {
      if (module.function(intrinsic(kind).baseName()) != null) {
        return true;
      }
    }
    return false;
  }

  /** Turns every debug call into a record, and removes the declarations that nothing calls then. */
  public static void toRecords(IrModule module) {
    if (!areDeclaredIn(module)) {
      return;
    }
    Set<IrFunction> unused = new LinkedHashSet<>();
    for (IrFunction function : module.functions()) {
      if (kindOf(function) != null) {
        unused.add(function);
      }
    }
    for (IrFunction function : module.functions()) {
      unused.removeAll(toRecords(function));
    }
    module.removeAll(unused);
  }

  /**
   * Turns a function's debug calls into records.
   *
   * @return the callees of those that are malformed, and stay
   */
  public static List<IrFunction> toRecords(IrFunction function) {
    List<IrFunction> stillCalled = new ArrayList<>();
    for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
      for (Instruction instruction : block) {
        if (instruction instanceof Call call && call.callee() instanceof IrFunction callee) {
          DebugRecord.Kind kind = kindOf(callee);
          if (kind != null && !replace(call, kind)) {
            stillCalled.add(callee);
          }
        }
      }
    }
    return stillCalled;
  }

  private static boolean replace(Call call, DebugRecord.Kind kind) {
    MdNode location = call.debugLocation();
    if (location == null
        || call.opcode() != Opcode.CALL
        || !call.type().isVoid()
        || call.argumentCount() != kind.operandCount()) {
      return false;
    }
    Metadata[] operands = new Metadata[kind.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      if (!(call.argument(i) instanceof MetadataValue argument)) {
        return false;
      }
      operands[i] = argument.metadata();
    }
    call.addDebugRecord(new DebugRecord(kind, location, operands));
    call.erase();
    return true;
  }

  /** Turns every record into a call. The release must have the intrinsics that this takes. */
  public static void toCalls(IrModule module) {
    for (IrFunction function : List.copyOf(module.functions())) {
      for (BasicBlock block = function.firstBlock(); block != null; block = block.next()) {
        for (Instruction instruction = block.first();
            instruction != null;
            instruction = instruction.next()) {
          toCalls(module, instruction);
        }
      }
    }
  }

  private static void toCalls(IrModule module, Instruction following) {
    for (DebugRecord record; (record = following.firstDebugRecord()) != null; ) {
      Call call = callFor(module, record);
      record.erase();
      Instruction previous = following.previous();
      if (previous == null) {
        following.block().prepend(call);
      } else {
        call.insertAfter(previous);
      }
    }
  }

  /** A detached call that says what a record does. Its intrinsic is declared if need be. */
  public static Call callFor(IrModule module, DebugRecord record) {
    Value[] arguments = new Value[record.operandCount()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = MetadataValue.of(module.context(), record.operand(i));
    }
    Call call =
        Instructions.call(
            IntrinsicDeclarations.declare(module, intrinsic(record.kind())), arguments);
    call.setDebugLocation(record.debugLocation());
    return call;
  }

  private static DebugRecord.@Nullable Kind kindOf(IrFunction callee) {
    if (!callee.name().startsWith("llvm.dbg.")) {
      return null;
    }
    return switch (Intrinsic.byName(callee.name())) {
      case DBG_VALUE -> DebugRecord.Kind.VALUE;
      case DBG_DECLARE -> DebugRecord.Kind.DECLARE;
      case DBG_ASSIGN -> DebugRecord.Kind.ASSIGN;
      case DBG_LABEL -> DebugRecord.Kind.LABEL;
      default -> null;
    };
  }

  /** No intrinsic declares a value; the nearest says that the variable has it. */
  private static Intrinsic intrinsic(DebugRecord.Kind kind) {
    return switch (kind) {
      case VALUE, DECLARE_VALUE -> Intrinsic.DBG_VALUE;
      case DECLARE -> Intrinsic.DBG_DECLARE;
      case ASSIGN -> Intrinsic.DBG_ASSIGN;
      case LABEL -> Intrinsic.DBG_LABEL;
    };
  }
}
