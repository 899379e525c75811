package dev.bitloom.passes.internal.ipo;

import com.google.common.collect.Lists;
import dev.bitloom.analysis.internal.memory.Captures;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.memory.MemorySsa;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Passes by value the few scalars that a local function only loads through a pointer parameter. */
public final class ArgPromotion implements ModulePass {
  private static final int MOST_PARTS = 3;
  private static final int SEARCH = 64;

  /** What is loaded at one offset. */
  private record Part(long offset, List<MemoryAccess> loads) {
    Type type() {
      return loads.get(0).type();
    }

    Align alignment() {
      return loads.stream().map(MemoryAccess::alignment).reduce(Align::min).orElseThrow();
    }
  }

  @Override
  public boolean run(ModuleContext module) {
    Set<IrFunction> emptied = new HashSet<>();
    for (IrFunction function : Lists.reverse(module.callGraph().callersFirst())) {
      List<Call> calls = Signatures.callsIfFree(function, module.references());
      if (calls != null
          && !calls.isEmpty()
          && calls.stream().noneMatch(call -> call.function() == function)
          && promote(module.start(function), calls)) {
        emptied.add(function);
      }
    }
    Signatures.discard(module.module(), emptied);
    return !emptied.isEmpty();
  }

  private static boolean promote(FunctionContext context, List<Call> calls) {
    List<Signatures.Parameter> parameters = new ArrayList<>();
    Map<Integer, Part> promoted = new LinkedHashMap<>();
    List<Instruction> steps = new ArrayList<>();
    for (Argument argument : context.function().arguments()) {
      List<Instruction> addresses = new ArrayList<>();
      Collection<Part> parts =
          argument.type().isPointer() && !Pointers.isSwiftError(argument)
              ? partsOf(argument, addresses, context)
              : List.<Part>of();
      // Each part beyond the first makes every call longer.
      if (parts.isEmpty()
          || (parts.size() > 1
              && calls.size() > 1
              && context.function().hasAttribute(AttributeKind.MIN_SIZE))
          || !parts.stream().allMatch(part -> isPassedAlike(part.type(), calls, context.function()))
          || !parts.stream().allMatch(part -> isSafe(part, argument, calls, context))) {
        parameters.add(Signatures.Parameter.kept(argument));
        continue;
      }
      steps.addAll(addresses);
      for (Part part : parts) {
        promoted.put(parameters.size(), part);
        parameters.add(
            new Signatures.Parameter(
                part.type(),
                Signatures.Parameter.NEW,
                call -> {
                  FoldingBuilder build =
                      new FoldingBuilder(context.module().start(call.function())).before(call);
                  return build.load(
                      part.type(),
                      build.pointerTo(
                          part.type(),
                          build.offsetBy(call.argument(argument.index()), part.offset, Flags.NONE)),
                      part.alignment());
                }));
      }
    }
    if (promoted.isEmpty()) {
      return false;
    }
    IrFunction changed = Signatures.change(context.function(), calls, parameters, true);
    promoted.forEach(
        (index, part) ->
            part.loads.forEach(
                load -> {
                  load.replaceAllUsesWith(changed.argument(index));
                  load.erase();
                }));
    Lists.reverse(steps).forEach(Instruction::erase);
    return true;
  }

  /** Empty if the parameter has any other use than to be loaded from, as it is on entry. */
  private static Collection<Part> partsOf(
      Argument argument, List<Instruction> addresses, FunctionContext context) {
    Map<Long, Part> parts = new TreeMap<>();
    boolean isOnlyLoaded =
        Captures.forEachUse(
            argument,
            (use, kind) -> {
              Instruction user = use.user();
              if (user.opcode() == Opcode.BITCAST
                  || (user.opcode() == Opcode.GETELEMENTPTR && kind == Captures.Kind.DERIVES)) {
                return addresses.add(user);
              }
              if (!(user instanceof MemoryAccess load)
                  || load.opcode() != Opcode.LOAD
                  || !load.isSimple()
                  || load.type().isAggregate()
                  || load.type().isVector()) {
                return false;
              }
              Pointers.Address address = Pointers.decompose(load.pointer(), context.layout());
              Part part =
                  parts.computeIfAbsent(
                      address.offset(), offset -> new Part(offset, new ArrayList<>()));
              part.loads.add(load);
              MemorySsa.State state =
                  context.dominators().isReachable(load.block())
                      ? context
                          .memory()
                          .clobber(
                              context.memory().before(load),
                              context.aliases().locationOf(load),
                              SEARCH)
                      : null;
              return address.base() == argument
                  && address.offset() >= 0
                  && part.type() == load.type()
                  && parts.size() <= MOST_PARTS
                  && state != null
                  && state.write() == null
                  && !state.isJoin();
            });
    return isOnlyLoaded ? parts.values() : List.of();
  }

  /** Whether the callee would have loaded it anyway, or every caller can. */
  private static boolean isSafe(
      Part part, Argument argument, List<Call> calls, FunctionContext context) {
    if (argument.attributes().has(AttributeKind.BY_VAL)) {
      // The caller's own bytes need not be as aligned as the copy.
      return part.alignment() == Align.ONE
          && part.offset + Location.sizeOf(part.type(), context.layout())
              <= Pointers.objectSize(argument, context.layout());
    }
    for (Instruction at = context.function().entryBlock().first();
        at != null && Effects.alwaysContinues(at);
        at = at.next()) {
      if (part.loads.contains(at)) {
        return true;
      }
    }
    long end = part.offset + Location.sizeOf(part.type(), context.layout());
    return part.alignment().atOffset(part.offset) == part.alignment()
        && (context.facts().isSafeToLoad(argument, end, part.alignment(), null)
            || calls.stream()
                .allMatch(
                    call ->
                        context
                            .module()
                            .start(call.function())
                            .facts()
                            .isSafeToLoad(
                                call.argument(argument.index()), end, part.alignment(), null)));
  }

  /** Which registers take a float or a vector depends on what each function is compiled for. */
  private static boolean isPassedAlike(Type type, List<Call> calls, IrFunction callee) {
    return type.isInteger()
        || type.isPointer()
        || calls.stream().allMatch(call -> target(call.function()).equals(target(callee)));
  }

  private static List<@Nullable Attribute> target(IrFunction function) {
    AttributeSet attributes = function.attributes().function();
    return Arrays.asList(
        attributes.find("target-cpu"),
        attributes.find("target-features"),
        attributes.find("use-soft-float"));
  }
}
