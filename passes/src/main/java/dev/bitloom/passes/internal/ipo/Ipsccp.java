package dev.bitloom.passes.internal.ipo;

import com.google.common.collect.Lists;
import dev.bitloom.analysis.internal.global.Mentions;
import dev.bitloom.analysis.internal.global.References;
import dev.bitloom.analysis.internal.value.EdgeRanges;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.IntRange;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.edit.Calls;
import dev.bitloom.passes.internal.manager.Change;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.FunctionPass;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;
import dev.bitloom.passes.internal.manager.Parameters;
import dev.bitloom.passes.internal.manager.Step;
import dev.bitloom.passes.internal.scalar.Sccp;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Carries constants and ranges into the functions whose calls are all in view, and out of those
 * whose bodies are.
 */
public final class Ipsccp implements ModulePass {
  private static final int MOST_ROUNDS = 3;
  private static final Step SCCP = new Step("sccp", new Sccp());

  public Ipsccp(Parameters parameters) {
    parameters.accept("no-func-spec");
  }

  @Override
  public boolean namesWhatItChanges() {
    return true;
  }

  @Override
  public boolean run(ModuleContext module) {
    List<IrFunction> order =
        module.callGraph().callersFirst().stream().filter(ModuleContext::isOptimizable).toList();
    Set<IrFunction> stale = new HashSet<>(order);
    boolean changed = false;
    for (int round = 0; round < MOST_ROUNDS && !stale.isEmpty(); round++) {
      References references = module.references();
      for (IrFunction function : order) {
        List<Call> calls =
            function.hasAttribute(AttributeKind.NAKED) ? null : references.onlyCallsOf(function);
        boolean gained =
            calls != null && passDown(function, calls.stream().filter(Call::isAttached).toList());
        if (stale.remove(function) || gained) {
          FunctionContext context = module.start(function);
          changed |= context.perform(SCCP, (FunctionPass) SCCP.pass()) != Change.NONE || gained;
          module.finish(context);
          module.changed(function);
        }
      }
      for (IrFunction function : order) {
        changed |=
            function.hasExactDefinition()
                && !function.hasAttribute(AttributeKind.NAKED)
                && passUp(function, references, stale);
      }
      module.invalidate();
    }
    return changed;
  }

  private static boolean passDown(IrFunction function, List<Call> calls) {
    boolean changed = false;
    for (Argument parameter : calls.isEmpty() ? List.<Argument>of() : function.arguments()) {
      AttributeSet attributes = parameter.attributes();
      int index = parameter.index();
      List<Call> givers = calls.stream().filter(call -> call.argument(index) != parameter).toList();
      if (!parameter.hasUses()
          || attributes.has(AttributeKind.BY_VAL)
          || attributes.has(AttributeKind.IN_ALLOCA)
          || attributes.has(AttributeKind.PREALLOCATED)
          || attributes.has(AttributeKind.SWIFT_ERROR)) {
        continue;
      }
      Constant constant = commonConstant(Lists.transform(givers, call -> call.argument(index)));
      if (constant != null) {
        parameter.replaceAllUsesWith(constant);
        if (parameter.type().isPointerOrPointerVector()) {
          // What it did through the parameter, it now does to a global.
          function.setAttributes(
              withArgumentsAsOthers(function.attributes(), function.context().release()));
          calls.forEach(
              call ->
                  call.setAttributes(
                      withArgumentsAsOthers(call.attributes(), function.context().release())));
        }
        changed = true;
      } else {
        // A speculatable call may be moved out from under the test that bounds its argument.
        Attribute range =
            attributes.has(AttributeKind.RANGE) || function.hasAttribute(AttributeKind.SPECULATABLE)
                ? null
                : rangeOf(givers, index);
        if (range != null) {
          function.setAttributes(function.attributes().withParameter(index, range));
          changed = true;
        }
      }
    }
    return changed;
  }

  private static AttributeList withArgumentsAsOthers(AttributeList attributes, Release release) {
    MemoryEffects effects = MemoryEffects.of(attributes.function());
    MemoryEffects.Access access = effects.access(MemoryEffects.Location.ARGUMENT);
    MemoryEffects wider =
        effects.union(
            MemoryEffects.NONE
                .with(MemoryEffects.Location.OTHER, access)
                .with(MemoryEffects.Location.ERRNO, access));
    return wider.equals(effects)
        ? attributes
        : attributes.withFunction(wider.applyTo(attributes.function(), release));
  }

  /** The one constant among some values, poison aside; else null. */
  private static @Nullable Constant commonConstant(List<Value> values) {
    List<Value> distinct =
        values.stream().filter(value -> !Constants.isPoison(value)).distinct().limit(2).toList();
    return distinct.size() == 1
            && distinct.get(0) instanceof Constant constant
            && !Effects.mayTrap(constant)
            && new Mentions()
                .in(constant).stream()
                    .allMatch(
                        global -> global.threadLocalMode() == GlobalValue.ThreadLocalMode.NONE)
        ? constant
        : null;
  }

  /**
   * The attribute for what an operand is at each of some users, if that says anything and the
   * release has it.
   */
  private static @Nullable Attribute rangeOf(List<? extends Instruction> users, int index) {
    Type type = users.isEmpty() ? null : users.get(0).operand(index).type();
    if (type == null
        || !type.isInteger()
        || !AttributeKind.RANGE.releases().contains(type.context().release())) {
      return null;
    }
    IntRange all = IntRange.empty(type.scalarBits());
    for (int i = 0; i < users.size() && !all.isFull(); i++) {
      all = all.union(new EdgeRanges().in(users.get(i).operand(index), users.get(i).block()));
    }
    return all.isFull() || all.isEmpty() ? null : Attribute.range(all.first(), all.last().add(1));
  }

  private static boolean passUp(IrFunction function, References references, Set<IrFunction> stale) {
    List<Instruction> returns = new ArrayList<>();
    for (BasicBlock block :
        function.functionType().returnType().isVoid() ? List.<BasicBlock>of() : function.blocks()) {
      if (block.terminator().opcode() == Opcode.RET
          && !(block.terminator().operand(0) instanceof Call call
              && call.calledFunction() == function)) {
        returns.add(block.terminator());
      }
    }
    List<Value> results = returns.stream().map(exit -> exit.operand(0)).toList();
    Constant whole = commonConstant(results);
    boolean changed = false;
    for (References.Site site :
        results.isEmpty() ? List.<References.Site>of() : references.sitesOf(function)) {
      if (site.user() instanceof Call call
          && call.isAttached()
          && site.index() == call.calleeIndex()
          && call.calledFunction() == function
          && call.hasUses()
          && !Calls.isTiedToReturn(call)
          && !call.hasBundles()
          && ModuleContext.isOptimizable(call.function())
          && useResult(call, whole, results)) {
        stale.add(call.function());
        changed = true;
      }
    }
    Attribute range =
        whole != null || function.attributes().result().has(AttributeKind.RANGE)
            ? null
            : rangeOf(returns, 0);
    if (range != null) {
      function.setAttributes(function.attributes().withResult(range));
    }
    return changed || range != null;
  }

  private static boolean useResult(Call call, @Nullable Constant whole, List<Value> results) {
    if (whole != null) {
      call.replaceAllUsesWith(whole);
      return true;
    }
    boolean changed = false;
    for (Instruction user :
        call.type() instanceof StructType ? call.users() : List.<Instruction>of()) {
      Constant field =
          user.opcode() == Opcode.EXTRACTVALUE && user.indices().length == 1 && user.hasUses()
              ? commonConstant(
                  results.stream().map(result -> fieldOf(result, user.indices()[0])).toList())
              : null;
      if (field != null) {
        user.replaceAllUsesWith(field);
        changed = true;
      }
    }
    return changed;
  }

  /** A field of a struct that is built in view; else the struct, which is no constant. */
  private static Value fieldOf(Value struct, int field) {
    Value at = struct;
    while (at instanceof Instruction
        && at.opcode() == Opcode.INSERTVALUE
        && at.indices()[0] != field
        && at.operand(0) != at) {
      at = at.operand(0);
    }
    Constant member = at instanceof Constant constant ? constant.element(field) : null;
    return member != null
        ? member
        : at.opcode() == Opcode.INSERTVALUE && at.indices().length == 1 && at.indices()[0] == field
            ? at.operand(1)
            : struct;
  }
}
