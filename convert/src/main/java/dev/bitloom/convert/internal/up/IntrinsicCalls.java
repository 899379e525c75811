package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.debug.Dwarf;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Rewrites the calls of old intrinsics for their successors. */
final class IntrinsicCalls {
  private final IrModule module;
  private int lostMarkers;
  private int lostDebugValues;

  IntrinsicCalls(IrModule module) {
    this.module = module;
  }

  void report(Consumer<String> notes) {
    if (lostMarkers > 0) {
      notes.accept("dropped " + lostMarkers + " lifetime markers on what is not an alloca");
    }
    if (lostDebugValues > 0) {
      notes.accept("dropped " + lostDebugValues + " debug values that had an offset");
    }
  }

  void upgrade(Call call, IntrinsicChange change) {
    IrFunction caller = call.function();
    try {
      rewrite(call, change);
    } catch (IrException e) {
      throw e.at("function " + caller + ", call of " + change.old);
    }
  }

  private void rewrite(Call call, IntrinsicChange change) {
    IrFunction successor = change.declare();
    if (successor == null) {
      erase(call);
    } else if (change.intrinsic == Intrinsic.VECTOR_SPLICE_LEFT) {
      splice(call, successor);
    } else if (change.old.name().equals(Intrinsic.DBG_ADDR.baseName())) {
      dereference(call, successor);
    } else if (!change.changesSignature() && change.intrinsic != Intrinsic.OBJECTSIZE) {
      Calls.replace(call, successor.functionType(), successor, call.arguments());
    } else if (change.dropsLifetimeSize()) {
      lifetime(call, change.intrinsic);
    } else if (change.intrinsic == Intrinsic.DBG_VALUE && !Constants.isZero(call.argument(1))) {
      lostDebugValues++;
      erase(call);
    } else {
      reshape(call, change, successor);
    }
  }

  private static void erase(Call call) {
    requirePlainCall(call);
    call.erase();
  }

  private static void requirePlainCall(Call call) {
    if (call.opcode() != Opcode.CALL) {
      throw new InvalidIrException("this intrinsic can only be the callee of a plain call");
    }
  }

  private void reshape(Call call, IntrinsicChange change, IrFunction successor) {
    List<Value> arguments = new ArrayList<>();
    for (int i = 0; i < call.argumentCount(); i++) {
      if (i != change.dropped) {
        arguments.add(call.argument(i));
      }
    }
    arguments.addAll(change.appended);
    Call twin =
        Calls.insertTwin(
            call, successor.functionType(), successor, arguments.toArray(new Value[0]));
    // As in LLVM, a call that is built anew starts without the old one's hints.
    AttributeList list = AttributeList.EMPTY;
    if (!change.intrinsic.isIn("masked.")) {
      twin.setTailKind(Call.TailKind.NONE);
    }
    long alignment = change.aligned.length == 0 ? 0 : alignment(call, change);
    for (int i = 0; alignment != 0 && i < change.aligned.length; i++) {
      list = list.withParameter(change.aligned[i], Attribute.of(AttributeKind.ALIGN, alignment));
    }
    twin.setAttributes(list);
    if (twin.type().isVoid() && !call.hasUses()) {
      call.erase();
    } else {
      Calls.finish(call, oldResult(call, twin));
    }
  }

  /** The alignment that was an argument, or 0 for none. */
  private long alignment(Call call, IntrinsicChange change) {
    if (!(call.argument(change.dropped) instanceof IntConstant given)) {
      throw new InvalidIrException("the alignment  must be a constant");
    }
    Type data = call.type().isVoid() ? call.argument(0).type() : call.type();
    boolean perLane =
        change.intrinsic == Intrinsic.MASKED_GATHER || change.intrinsic == Intrinsic.MASKED_SCATTER;
    if (given.isZero() && !perLane && change.intrinsic.isIn("masked.")) {
      throw new InvalidIrException("the alignment  cannot be 0");
    }
    return given.isZero() && perLane
        ? module.dataLayout().abiAlignment(data.scalarType()).bytes()
        : given.longValue();
  }

  /** Computes what the old call gave from what the new one does. */
  private Instruction oldResult(Call call, Call twin) {
    if (twin.type() == call.type()) {
      return twin;
    }
    requirePlainCall(call);
    if (twin.type().isVoid()) {
      // coro.end said whether it was in a resume function, which is the opposite of the ramp.
      IrFunction query = IntrinsicDeclarations.declare(module, Intrinsic.CORO_IS_IN_RAMP);
      Value inRamp = Calls.insert(Instructions.call(query), call);
      Constant yes = Constants.bool(call.type(), true);
      return Calls.insert(Instructions.binary(Opcode.XOR, inRamp, yes), call);
    }
    Instruction whole = twin;
    for (int i = 0; i < call.type().partCount(); i++) {
      Value field = Calls.insert(Instructions.extractValue(twin, i), call);
      Value soFar = i == 0 ? call.type().poison() : whole;
      whole = Calls.insert(Instructions.insertValue(soFar, field, i), call);
    }
    return whole;
  }

  /** A marker now covers a whole alloca, and names it directly. */
  private void lifetime(Call call, Intrinsic marker) {
    Value pointer = call.argument(1);
    Set<Value> seen = new HashSet<>();
    while (isSameAddress(pointer) && seen.add(pointer)) {
      pointer = pointer.operand(0);
    }
    if (pointer.opcode() == Opcode.ALLOCA) {
      IrFunction callee = IntrinsicDeclarations.declare(module, marker, pointer.type());
      Calls.insert(Instructions.call(callee, pointer), call);
    } else {
      lostMarkers++;
    }
    erase(call);
  }

  private static boolean isSameAddress(Value pointer) {
    return pointer.opcode() == Opcode.BITCAST
        || pointer.opcode() == Opcode.ADDRSPACECAST
        || Identities.addsNothing(pointer);
  }

  /** A splice's negative offset became a splice from the right. */
  private void splice(Call call, IrFunction left) {
    if (!(call.argument(2) instanceof IntConstant offset)) {
      throw new InvalidIrException("the offset  must be a constant");
    }
    IrFunction callee =
        offset.value().isNegative()
            ? IntrinsicDeclarations.declare(module, Intrinsic.VECTOR_SPLICE_RIGHT, call.type())
            : left;
    Value distance = IntConstant.of(module.context(), offset.value().abs());
    call.setName("");
    Calls.replace(
        call, callee.functionType(), callee, call.argument(0), call.argument(1), distance);
  }

  /** The variable at an address is the value that the address points to. */
  private void dereference(Call call, IrFunction value) {
    Value[] arguments = call.arguments();
    if (arguments[DebugRecord.EXPRESSION] instanceof MetadataValue argument
        && argument.metadata() instanceof MdNode old
        && old.kind() == NodeKind.EXPRESSION) {
      int end = 0;
      while (end < old.numberCount()
          && old.number(end) != Dwarf.OP_LLVM_FRAGMENT
          && old.number(end) != Dwarf.OP_STACK_VALUE) {
        end += 1 + Dwarf.argumentCount(old.number(end));
      }
      end = Math.min(end, old.numberCount());
      long[] elements = Arrays.copyOf(old.numbers(), old.numberCount() + 1);
      System.arraycopy(elements, end, elements, end + 1, old.numberCount() - end);
      elements[end] = Dwarf.OP_DEREF;
      IrContext context = module.context();
      arguments[DebugRecord.EXPRESSION] =
          MetadataValue.of(context, MdNode.expression(context, elements));
    }
    Calls.replace(call, value.functionType(), value, arguments);
  }
}
