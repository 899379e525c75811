package dev.bitloom.passes.internal.ipo;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.global.CallGraph;
import dev.bitloom.analysis.internal.induction.ScalarEvolution;
import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Captures;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Permissions;
import dev.bitloom.analysis.internal.value.ValueFacts;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.passes.internal.manager.ComponentPass;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.Parameters;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Writes down what a function's body shows of it, for its callers to rely on. */
public final class FunctionAttrs implements ComponentPass {
  /**
   * Round a recursion the guesses worsen step by step. A component that needs longer learns
   * nothing.
   */
  private static final int MOST_ROUNDS = 8;

  public FunctionAttrs(Parameters parameters) {
    parameters.accept("no-skip-non-recursive-function-attrs");
  }

  @Override
  public Walk begin(ModuleContext module, CallGraph graph) {
    Map<IrFunction, AttributeList> inferred = new ConcurrentHashMap<>();
    return new Walk() {
      @Override
      public void finish(List<FunctionContext> component) {
        List<FunctionContext> known =
            component.stream().filter(context -> isOpenToView(context.function())).toList();
        Map<IrFunction, Behaviour> behaviours = solve(known);
        for (FunctionContext context : behaviours.isEmpty() ? List.<FunctionContext>of() : known) {
          inferred.put(
              context.function(),
              annotated(context, requireNonNull(behaviours.get(context.function()))));
        }
      }

      @Override
      public boolean commit(List<IrFunction> wave) {
        boolean changed = false;
        for (IrFunction function : wave) {
          AttributeList attributes = inferred.remove(function);
          if (attributes != null && !attributes.equals(function.attributes())) {
            function.setAttributes(attributes);
            changed = true;
          }
        }
        return changed;
      }
    };
  }

  private static boolean isOpenToView(IrFunction function) {
    return function.hasExactDefinition()
        && !function.hasAttribute(AttributeKind.NAKED)
        && !Permissions.maySuspend(function)
        && function.prologueData() == null;
  }

  private static Map<IrFunction, Behaviour> solve(List<FunctionContext> component) {
    Map<IrFunction, Behaviour> assumed = new HashMap<>();
    component.forEach(
        context -> assumed.put(context.function(), new Behaviour(context.function())));
    for (int round = 0; round < MOST_ROUNDS; round++) {
      boolean isStable = true;
      for (FunctionContext context : component) {
        Behaviour seen = new Behaviour(context.function(), assumed);
        isStable &= seen.isSameAs(requireNonNull(assumed.put(context.function(), seen)));
      }
      if (isStable || (component.size() == 1 && !callsItself(component.get(0).function()))) {
        return assumed;
      }
    }
    return Map.of();
  }

  private static boolean callsItself(IrFunction function) {
    return function.instructions().stream()
        .anyMatch(instruction -> instruction instanceof Call call && call.callee() == function);
  }

  private static AttributeList annotated(FunctionContext context, Behaviour behaviour) {
    IrFunction function = context.function();
    List<Instruction> instructions = function.instructions();
    boolean allReturn =
        instructions.stream()
            .allMatch(
                instruction ->
                    Effects.willReturn(instruction)
                        && !(instruction instanceof Call call && call.callee() == function));
    boolean mustEnd =
        function.hasAttribute(AttributeKind.MUST_PROGRESS) && !behaviour.effects.mayWrite();
    boolean ends = mustEnd || (allReturn && hasOnlyCountedLoops(context));
    Annotator annotator = new Annotator(function);
    // Older optimizers delete a call that writes nothing, whether or not it would end.
    if (ends || Feature.ENDLESS_LOOPS.isIn(context.release())) {
      annotator.memory(behaviour.effects);
    }
    annotator.function(AttributeKind.NO_UNWIND, !behaviour.mayThrow);
    annotator.function(AttributeKind.NO_FREE, !behaviour.mayFree);
    annotator.function(AttributeKind.NO_SYNC, !behaviour.maySynchronize);
    annotator.function(AttributeKind.WILL_RETURN, ends);
    annotator.function(
        AttributeKind.NO_RECURSE,
        !context.module().callGraph().isRecursive(function)
            && instructions.stream()
                .noneMatch(
                    instruction ->
                        instruction instanceof Call call && mayCallBack(call, function)));
    List<Instruction> returns =
        instructions.stream().filter(instruction -> instruction.opcode() == Opcode.RET).toList();
    annotator.function(AttributeKind.NO_RETURN, returns.isEmpty());
    for (Argument argument : function.arguments()) {
      if (argument.type().isPointer()) {
        annotator.parameter(argument.index(), behaviour.parameters[argument.index()]);
      }
    }
    if (function.functionType().returnType().isPointer() && !returns.isEmpty()) {
      ValueFacts facts = context.facts();
      annotator.result(
          AttributeKind.NO_ALIAS, returns.stream().allMatch(exit -> isFresh(exit.operand(0))));
      annotator.result(
          AttributeKind.NON_NULL,
          returns.stream()
              .allMatch(
                  exit ->
                      facts.isNonZero(exit.operand(0), exit)
                          && (Feature.POISON.isIn(context.release())
                              || facts.isNotUndefOrPoison(exit.operand(0), exit))));
    }
    return annotator.attributes;
  }

  private static boolean hasOnlyCountedLoops(FunctionContext context) {
    return context.loops().isReducible()
        && context.loops().innermostFirst().stream()
            .allMatch(
                loop ->
                    loop.preheader() != null
                        && loop.latch() != null
                        && !new ScalarEvolution(loop, context.facts(), context.dominators())
                            .counts()
                            .bounds()
                            .isEmpty());
  }

  private static boolean mayCallBack(Call call, IrFunction caller) {
    IrFunction callee = call.calledFunction();
    return callee == null
        || callee == caller
        || !(callee.hasAttribute(AttributeKind.NO_RECURSE) && !callee.isDeclaration()
            || (callee.isDeclaration()
                && (callee.hasAttribute(AttributeKind.NO_CALLBACK)
                    || (callee.isIntrinsic()
                        && call.memoryEffects().onlyInaccessibleOrArgumentMemory()))));
  }

  /** Whether a pointer is null, or to memory from an allocator that only the return gives away. */
  private static boolean isFresh(Value pointer) {
    return AliasAnalysis.objectsOf(pointer).stream()
        .allMatch(
            object ->
                object instanceof NullConstant
                    || (object instanceof Call call
                        && call.hasResultAttribute(AttributeKind.NO_ALIAS)
                        && Captures.forEachUse(
                            call,
                            (use, kind) ->
                                kind != Captures.Kind.ESCAPES
                                    || use.user().opcode() == Opcode.RET)));
  }
}
