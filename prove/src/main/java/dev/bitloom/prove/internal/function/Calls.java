package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

import dev.bitloom.ir.AtomicOrdering;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.OperandBundle;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Calls of code that is not there to read. One that may write is an event: the outside sees it, and
 * what it does depends only on how many came before. One that may not is a function of what it
 * sees.
 */
final class Calls {
  private static final int COUNT_BITS = 10;

  /** Something that the outside sees, as the {@code number}th such thing, if it happens. */
  record Event(
      String what,
      Set<Claims.Claim> claims,
      String when,
      String number,
      List<Lane> values,
      List<Type> types,
      Sight sight,
      List<Lane> result,
      Type resultType) {}

  private final Execution run;
  private final Universe universe;
  private final Terms terms;
  final List<Event> events = new ArrayList<>();

  /** How many events have happened. */
  String count = literal(0, COUNT_BITS);

  /** The same where control is, which within a block is a plain sum. */
  String countHere = count;

  /** Whether the last invoke threw. */
  String threw = FALSE;

  Calls(Execution run) {
    this.run = run;
    this.universe = run.universe;
    this.terms = run.terms;
  }

  List<Lane> call(Call call, List<List<Lane>> arguments, @Nullable Lane target) {
    IrFunction callee = call.calledFunction();
    String name =
        callee != null
            ? "@" + Allocations.key(callee)
            : call.callee() instanceof InlineAsm asm
                ? asm.text() + asm.constraints() + asm.options()
                : "a pointer";
    if (callee != null && (callee.isIntrinsic() || !callee.isDeclaration())) {
      universe.doubt("what " + IrPrinter.isolated(callee.module()).name(callee) + " does");
    }
    run.trap(
        callee != null && callee.callingConvention() != call.callingConvention() ? TRUE : FALSE);
    name += manner(call);
    List<Lane> values = new ArrayList<>();
    List<Type> types = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      values.addAll(arguments.get(i));
      types.addAll(universe.shapes.leaves(call.argument(i).type()));
    }
    for (OperandBundle bundle : call.bundles()) {
      for (Value input : bundle.inputs()) {
        values.addAll(run.use(input));
        types.addAll(universe.shapes.leaves(input.type()));
      }
    }
    if (target != null) {
      run.trap(
          or(
              target.poison(),
              target.leeway().anyValue(),
              universe.objects.mayUseNull(call.callee().type())
                  ? FALSE
                  : run.promises.isNull(target, call.callee().type())));
      values.add(target);
      types.add(call.callee().type());
    }
    MemoryEffects effects = call.memoryEffects();
    // What the callee may write it may also leave, so that shows as much as what it reads.
    Sight sight =
        run.memory.sight(
            object ->
                or(
                    touches(call, arguments, object, false),
                    touches(call, arguments, object, true)));
    if (call.tailKind() == Call.TailKind.TAIL || call.tailKind() == Call.TailKind.MUSTTAIL) {
      forbidLocals(call, arguments);
    }
    boolean returns =
        call.hasFunctionAttribute(AttributeKind.WILL_RETURN)
            || (callee != null && callee.isIntrinsic() && !effects.mayWrite());
    boolean mayThrow = !call.hasFunctionAttribute(AttributeKind.NO_UNWIND);
    threw = FALSE;
    List<Lane> result;
    if (effects.mayWrite() || !returns || mayThrow) {
      String number = countHere;
      result =
          event(
              name,
              Claims.of(call),
              values,
              types,
              sight,
              universe.returned("result", call.type(), number),
              call.type());
      clobber(number, object -> touches(call, arguments, object, true));
      end(call, number, returns, mayThrow);
    } else {
      result = pure(call, name, values, types, sight);
    }
    for (int i = 0; i < arguments.size(); i++) {
      if (call.hasParameterAttribute(i, AttributeKind.RETURNED)
          && universe.shapes.leaves(call.type()).size() == arguments.get(i).size()
          && universe.shapes.width(call.type()) == universe.shapes.width(call.argument(i).type())) {
        return arguments.get(i);
      }
    }
    return result;
  }

  /** All that a callee can tell of a call, but for its values. */
  private static String manner(Call call) {
    IrModule module = call.function().module();
    Set<String> passing = Surroundings.passing(call.attributes(), module);
    passing.addAll(Surroundings.passing(call.calleeAttributes(), module));
    return List.of(
            call.calledFunction() == null ? call.callingConvention() : 0,
            passing,
            call.bundles().stream()
                .map(bundle -> bundle.tag() + " " + bundle.inputs().size())
                .toList(),
            Arrays.stream(call.arguments())
                .map(
                    argument ->
                        argument instanceof MetadataValue wrapped
                            ? IrPrinter.isolated(module).metadata(wrapped.metadata())
                            : "")
                .toList())
        .toString();
  }

  /** A tail call may be given a local, but not access it. */
  private void forbidLocals(Call call, List<List<Lane>> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      if (call.argument(i).type().isPointer()
          && !call.hasParameterAttribute(i, AttributeKind.BY_VAL)
          && call.memoryEffects().access(MemoryEffects.Location.ARGUMENT)
              != MemoryEffects.Access.NONE) {
        run.trap(
            and(
                not(Allocations.isForeign(arguments.get(i).get(0).object())),
                terms.apply("accesses " + i, Terms.BOOL, count)));
      }
    }
  }

  private String touches(Call call, List<List<Lane>> arguments, String object, boolean writes) {
    MemoryEffects.Access elsewhere = call.memoryEffects().access(MemoryEffects.Location.OTHER);
    MemoryEffects.Access through = call.memoryEffects().access(MemoryEffects.Location.ARGUMENT);
    List<String> ways =
        new ArrayList<>(
            List.of(
                (writes ? elsewhere.mayWrite() : elsewhere.mayRead())
                    ? Allocations.isReachable(object)
                    : FALSE));
    MemoryEffects.Access errno = call.memoryEffects().access(MemoryEffects.Location.ERRNO);
    if (ways.get(0).equals(FALSE) && (writes ? errno.mayWrite() : errno.mayRead())) {
      ways.add(
          and(
              Allocations.isForeign(object),
              terms.same(object, terms.apply("errno", sort(Allocations.BITS)))));
    }
    for (int i = 0; i < arguments.size(); i++) {
      boolean isSpared =
          call.hasParameterAttribute(i, AttributeKind.BY_VAL)
              ? writes
              : !(writes ? through.mayWrite() : through.mayRead())
                  || call.hasParameterAttribute(i, AttributeKind.READ_NONE)
                  || call.hasParameterAttribute(
                      i, writes ? AttributeKind.READ_ONLY : AttributeKind.WRITE_ONLY);
      if (call.argument(i).type().isPointerOrPointerVector() && !isSpared) {
        arguments.get(i).forEach(pointer -> ways.add(terms.same(object, pointer.object())));
      }
    }
    return or(ways);
  }

  private List<Lane> event(
      String what, List<Lane> values, List<Type> types, Sight sight, Type resultType) {
    return event(
        what,
        Set.of(),
        values,
        types,
        sight,
        universe.result("result", resultType, countHere),
        resultType);
  }

  private List<Lane> event(
      String what,
      Set<Claims.Claim> claims,
      List<Lane> values,
      List<Type> types,
      Sight sight,
      List<Lane> result,
      Type resultType) {
    events.add(
        new Event(
            what, claims, run.reached(), countHere, values, types, sight, result, resultType));
    countHere = terms.plus(countHere, 1, COUNT_BITS);
    count = terms.share(ite(run.reached(), of("bvadd", count, bits(1, COUNT_BITS)), count));
    if (events.size() >> COUNT_BITS != 0) {
      throw new Undecidable("it makes too many calls");
    }
    return result;
  }

  private void clobber(String number, UnaryOperator<String> writes) {
    String when = run.reached();
    run.memory.add(
        new Memory.Write(
            (object, at) ->
                and(when, writes.apply(object), not(universe.objects.isConstant(object))),
            (object, at) -> Octet.of(terms.apply("written", sort(Byte.SIZE), number, object, at))));
  }

  private void end(Call call, String number, boolean returns, boolean mayThrow) {
    String halts = terms.apply("halts", Terms.BOOL, number);
    String unwinds = terms.share(and(not(halts), terms.apply("unwinds", Terms.BOOL, number)));
    run.trap(
        or(
            returns || run.promises(AttributeKind.WILL_RETURN) ? halts : FALSE,
            mayThrow ? FALSE : unwinds));
    run.trap(call.hasFunctionAttribute(AttributeKind.NO_RETURN) ? not(or(halts, unwinds)) : FALSE);
    run.stop(halts);
    if (call.opcode() == Opcode.INVOKE) {
      threw = unwinds;
    } else {
      run.leave(unwinds);
    }
  }

  private List<Lane> pure(
      Call call, String name, List<Lane> values, List<Type> types, Sight sight) {
    List<Lane> result = universe.returned("pure " + universe.pureCalls.size(), call.type());
    Set<Claims.Claim> claims = Claims.of(call);
    // It may still be undefined, on arguments that the first function never gives it.
    String fails =
        call.hasFunctionAttribute(AttributeKind.SPECULATABLE)
            ? FALSE
            : terms.formula.unknown(Terms.BOOL);

    // Memory that a callee keeps to itself may change with each event.
    String key =
        name
            + call.functionType()
            + (call.memoryEffects().access(MemoryEffects.Location.INACCESSIBLE).mayRead()
                ? count
                : "");
    for (Universe.PureCall other : universe.pureCalls) {
      if (other.callee().equals(key) && widths(other.types()).equals(widths(types))) {
        // Only the first function may be taken to choose, for its poison, what the other call was
        // given.
        String isMutual =
            run.operations.choices.areSeconds()
                ? and(
                    universe.refines(other.arguments(), values, types),
                    universe.refines(other.sight(), sight))
                : TRUE;
        String isAlike =
            terms.share(
                and(
                    other.when(),
                    isMutual,
                    universe.refines(values, other.arguments(), types),
                    universe.refines(sight, other.sight())));
        fails =
            claims.containsAll(other.claims())
                ? terms.share(ite(isAlike, other.fails(), fails))
                : fails;
        List<Lane> fresh = result;
        result =
            IntStream.range(0, fresh.size())
                .mapToObj(
                    i -> terms.share(Lane.choose(isAlike, other.result().get(i), fresh.get(i))))
                .toList();
      }
    }
    universe.pureCalls.add(
        new Universe.PureCall(key, run.reached(), values, types, sight, result, claims, fails));
    run.trap(fails);
    return result;
  }

  /** A volatile or ordered access, or a fence. */
  List<Lane> ordered(MemoryAccess access, List<List<Lane>> operands) {
    universe.doubt("the order of volatile and atomic accesses");
    String what =
        access.opcode()
            + " "
            + access.ordering()
            + " "
            + access.isVolatile()
            + access.syncScope()
            + (access.opcode() == Opcode.ATOMICRMW ? access.operation() : "")
            + (access.opcode() == Opcode.CMPXCHG
                ? access.failureOrdering() + " " + access.hasOption(MemoryAccess.WEAK)
                : "")
            + (access.opcode() == Opcode.LOAD ? widths(universe.shapes.leaves(access.type())) : "");
    List<Type> types =
        Arrays.stream(access.operands())
            .flatMap(operand -> universe.shapes.leaves(operand.type()).stream())
            .toList();
    boolean synchronizes =
        access.isAtomic() && access.ordering().compareTo(AtomicOrdering.MONOTONIC) > 0;
    String own =
        access.opcode() == Opcode.FENCE
            ? Allocations.NONE
            : operands.get(access.pointerIndex()).get(0).object();
    UnaryOperator<String> involved =
        object -> synchronizes ? Allocations.isReachable(object) : terms.same(object, own);
    String number = countHere;
    List<Lane> result =
        event(
            what,
            operands.stream().flatMap(List::stream).toList(),
            types,
            run.memory.sight(involved),
            access.type());
    if (synchronizes || access.opcode() != Opcode.LOAD) {
      clobber(number, involved);
    }
    return result;
  }

  /** The unwinder reads a landing pad's clauses, and answers with the exception. */
  List<Lane> land(Instruction pad) {
    IrPrinter printer = IrPrinter.isolated(pad.function().module());
    return event(
        "landingpad "
            + pad.isCleanup()
            + Arrays.stream(pad.operands()).map(printer::operand).toList(),
        List.of(),
        List.of(),
        run.memory.sight(object -> FALSE),
        pad.type());
  }

  /** Lets an exception go on to the caller. */
  void resume(List<Lane> exception, Type type) {
    run.trap(run.promises(AttributeKind.NO_UNWIND) ? TRUE : FALSE);
    event(
        "resume",
        exception,
        universe.shapes.leaves(type),
        run.memory.sight(Allocations::isForeign),
        type.context().voidType());
  }

  /** Whether the other function's events may stand for these. */
  String areRefinedBy(Calls second) {
    List<String> demands = new ArrayList<>(List.of(terms.same(count, second.count)));
    for (Event ours : events) {
      for (Event theirs : second.events) {
        String meet = and(ours.when, theirs.when, terms.same(ours.number, theirs.number));
        if (!meet.equals(FALSE)) {
          boolean isAlike =
              ours.what.equals(theirs.what)
                  && ours.claims.containsAll(theirs.claims)
                  && widths(ours.types).equals(widths(theirs.types));
          demands.add(
              or(
                  not(meet),
                  isAlike
                      ? and(
                          universe.refines(ours.values, theirs.values, ours.types),
                          universe.refines(ours.sight, theirs.sight))
                      : FALSE));
        }
      }
    }
    return and(demands);
  }

  private List<Integer> widths(List<Type> types) {
    return types.stream().map(universe.shapes::width).toList();
  }
}
