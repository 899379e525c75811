package dev.bitloom.passes.internal.ipo;

import dev.bitloom.analysis.internal.global.References;
import dev.bitloom.analysis.internal.value.Permissions;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.passes.internal.edit.Calls;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.global.GlobalDce;
import dev.bitloom.passes.internal.manager.ModuleContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives a function, all of whose calls are known, other parameters or no result. */
public final class Signatures {
  /** A parameter of the new function, and how each call comes by its argument. */
  public record Parameter(Type type, int original, Function<Call, Value> argument) {
    /** What {@code original} is for a parameter that is not an old one. */
    public static final int NEW = -1;

    public static Parameter kept(Argument old) {
      return new Parameter(old.type(), old.index(), call -> call.argument(old.index()));
    }
  }

  private Signatures() {}

  /** The calls of a function whose signature may change; else null. */
  static @Nullable List<Call> callsIfFree(IrFunction function, References references) {
    List<Call> calls = references.onlyCallsOf(function);
    return calls != null
            && ModuleContext.isOptimizable(function)
            && calls.stream()
                .allMatch(call -> call.isAttached() && ModuleContext.isOptimizable(call.function()))
            && obstacle(function, calls) == null
        ? calls
        : null;
  }

  /** What ties a function with these calls to its signature, else null. */
  public static @Nullable String obstacle(IrFunction function, List<Call> calls) {
    if (function.functionType().isVarArg()) {
      return "it is variadic";
    }
    if (function.hasAttribute(AttributeKind.NAKED) || Permissions.maySuspend(function)) {
      return "it is naked, or a coroutine";
    }
    if (function.comdat() != null) {
      return "it is in a comdat";
    }
    if (calls.stream().anyMatch(call -> call.opcode() == Opcode.CALLBR || call.hasBundles())) {
      return "a call of it is a callbr, or has an operand bundle";
    }
    if (function.arguments().stream()
        .anyMatch(
            argument ->
                argument.attributes().has(AttributeKind.IN_ALLOCA)
                    || argument.attributes().has(AttributeKind.PREALLOCATED))) {
      return "a parameter is inalloca or preallocated";
    }
    return calls.stream().anyMatch(Calls::isTiedToReturn)
            || function.instructions().stream().anyMatch(Calls::isTiedToReturn)
        ? "it makes a musttail call, or is called by one"
        : null;
  }

  /**
   * Moves the body and the calls to a new function with the old one's name. The old one is left for
   * {@link #discard}.
   */
  public static IrFunction change(
      IrFunction old, List<Call> calls, List<Parameter> parameters, boolean keepsResult) {
    Type result = keepsResult ? old.functionType().returnType() : old.context().voidType();
    String name = old.name();
    old.setName("");
    IrFunction changed =
        new IrFunction(
            old.module(),
            name,
            FunctionType.of(result, parameters.stream().map(Parameter::type).toArray(Type[]::new)),
            old.type().addressSpace());
    changed.copyPropertiesFrom(old);
    changed.setAttributes(select(old.attributes(), parameters, keepsResult));
    old.setAttachments(Attachments.EMPTY);
    old.module().add(changed);
    List<Call> twins = new ArrayList<>();
    for (Call call : calls) {
      Value[] arguments =
          parameters.stream()
              .map(parameter -> parameter.argument.apply(call))
              .toArray(Value[]::new);
      Call twin =
          Instructions.call(
              call.opcode(),
              changed.functionType(),
              changed,
              arguments,
              List.of(),
              call.opcode() == Opcode.INVOKE
                  ? new BasicBlock[] {call.successor(0), call.successor(1)}
                  : new BasicBlock[0]);
      twin.setAttributes(select(call.attributes(), parameters, keepsResult));
      twin.setCallingConvention(call.callingConvention());
      twin.setTailKind(call.tailKind());
      twin.setDebugLocation(call.debugLocation());
      twin.setAttachments(
          keepsResult ? call.attachments() : call.attachments().only(MetadataKinds.PROF));
      twin.setFlags(Flags.restrict(twin.opcode(), twin.type(), call.flags()));
      twin.insertBefore(call);
      twins.add(twin);
    }
    // Only now, since one call may have been chosen as another's argument.
    for (int i = 0; i < calls.size(); i++) {
      Call call = calls.get(i);
      if (keepsResult && !result.isVoid()) {
        twins.get(i).takeName(call);
        call.replaceAllUsesWith(twins.get(i));
      }
      DeadCode.discard(call);
    }
    for (BasicBlock block : old.blocks()) {
      old.removeBlock(block);
      changed.appendBlock(block);
      if (!keepsResult && block.terminator().opcode() == Opcode.RET) {
        Blocks.replaceTerminator(block.terminator(), Instructions.retVoid(old.context()));
      }
    }
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).original != Parameter.NEW) {
        changed.argument(i).setName(old.argument(parameters.get(i).original).name());
        old.argument(parameters.get(i).original).replaceAllUsesWith(changed.argument(i));
      }
    }
    return changed;
  }

  /** Removes the functions that {@link #change} has emptied. */
  public static void discard(IrModule module, Set<IrFunction> emptied) {
    for (IrFunction function : emptied) {
      function
          .arguments()
          .forEach(argument -> argument.replaceAllUsesWith(argument.type().poison()));
    }
    GlobalDce.removeUnused(module, emptied);
  }

  private static AttributeList select(
      AttributeList old, List<Parameter> parameters, boolean keepsResult) {
    List<AttributeSet> sets = new ArrayList<>();
    for (Parameter parameter : parameters) {
      AttributeSet set =
          parameter.original == Parameter.NEW
              ? AttributeSet.EMPTY
              : old.parameter(parameter.original);
      set = sets.size() > 1 ? set.without(AttributeKind.SRET) : set;
      sets.add(keepsResult ? set : set.without(AttributeKind.RETURNED));
    }
    return AttributeList.of(
        old.function().without(AttributeKind.ALLOC_SIZE),
        keepsResult ? old.result() : AttributeSet.EMPTY,
        sets);
  }
}
