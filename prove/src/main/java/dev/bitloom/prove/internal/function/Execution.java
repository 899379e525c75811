package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;
import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.OperandBundle;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Every run of one function at once: each instruction's effects hold if control gets to it. */
final class Execution {
  private static final int MOST_STEPS = 50_000;

  final Universe universe;
  final Terms terms;
  final Memory memory;
  final Operations operations;
  final Intrinsics intrinsics;
  final Promises promises;
  final Calls calls;
  final Paths paths;
  final Accesses accesses;
  private final IrFunction function;
  private final List<String> traps = new ArrayList<>();
  private final List<String> risks = new ArrayList<>();
  private Map<Value, Held> values = new LinkedHashMap<>();
  private String reached = TRUE;
  private int steps;

  /** Whether the function returns, and what. */
  String returns = FALSE;

  List<Lane> result = List.of();

  /** Whether it ends by an exception of a callee's. */
  String unwinds = FALSE;

  Execution(Universe universe, IrFunction function, Choices choices, int iterations) {
    this.universe = universe;
    this.terms = universe.terms;
    this.function = function;
    this.operations = new Operations(universe, choices);
    this.memory =
        new Memory(
            universe, variable -> operations.bytesOf(requireNonNull(variable.initializer())));
    this.intrinsics = new Intrinsics(universe, operations);
    this.promises = new Promises(this);
    this.calls = new Calls(this);
    this.accesses = new Accesses(this);
    this.paths = new Paths(this, function, iterations);
  }

  void start(List<List<Lane>> arguments) {
    for (Argument argument : function.arguments()) {
      values.put(
          argument,
          Held.fixed(
              promises.keep(
                  arguments.get(argument.index()), argument.type(), argument.attributes())));
    }
    paths.walk();
    traps.add(function.hasAttribute(AttributeKind.NO_RETURN) ? returns : FALSE);
  }

  String reached() {
    return reached;
  }

  /** Whether behaviour is undefined anywhere. */
  String traps() {
    return terms.share(or(traps));
  }

  /** Says that behaviour is undefined here on some condition. */
  void trap(String condition) {
    String when = and(reached, condition);
    if (!when.equals(FALSE)) {
      traps.add(terms.share(when));
    }
  }

  /** Says that behaviour is undefined here unless a lane is neither poison nor undef. */
  void demand(Lane lane) {
    trap(or(lane.poison(), lane.leeway().anyValue()));
    rely(lane, TRUE);
  }

  /** Says that behaviour is undefined here, on some condition, if undef lets a lane's bits vary. */
  void rely(Lane lane, String when) {
    risks.add(terms.share(and(reached, when, lane.fromUndef())));
  }

  /** Whether the run relies on something that was computed from undef. */
  String risks() {
    return terms.share(or(risks));
  }

  /** Whether the function promises something of every run. */
  boolean promises(AttributeKind kind) {
    return function.hasAttribute(kind);
  }

  /** Says that control goes no further on some condition. */
  void stop(String condition) {
    reached = terms.share(and(reached, not(condition)));
  }

  void leave(String throwing) {
    trap(promises(AttributeKind.NO_UNWIND) ? throwing : FALSE);
    unwinds = terms.share(or(unwinds, and(reached, throwing)));
    stop(throwing);
  }

  void resume(String when, Map<Value, Held> known) {
    reached = when;
    calls.countHere = calls.count;
    values = known;
  }

  Held held(Value value, Map<Value, Held> known) {
    if (value instanceof Constant constant && !(value instanceof InlineAsm)) {
      return Held.computed(hasUndef(constant), () -> operations.constant(constant));
    }
    return known.getOrDefault(value, Held.fixed(List.of()));
  }

  private static boolean hasUndef(Constant constant) {
    return constant instanceof UndefConstant
        ? !constant.isPoison()
        : !(constant instanceof GlobalValue)
            && IntStream.range(0, constant.operandCount())
                .anyMatch(i -> constant.operand(i) instanceof Constant part && hasUndef(part));
  }

  List<Lane> use(Value value) {
    return held(value, values).use();
  }

  void execute(BasicBlock block) {
    for (Instruction at = block.firstNonPhi(); at != null; at = at.next()) {
      if (at.opcode().isTerminator()) {
        terminate(at);
      } else {
        values.put(at, evaluate(at));
      }
    }
  }

  private Held evaluate(Instruction instruction) {
    if (instruction instanceof Call call) {
      return Held.fixed(call(call));
    } else if (instruction instanceof MemoryAccess access) {
      return Held.fixed(
          promises.keep(
              accesses.execute(access, Arrays.stream(access.operands()).map(this::use).toList()),
              access));
    } else if (instruction.opcode() == Opcode.LANDINGPAD) {
      return Held.fixed(calls.land(instruction));
    } else if (instruction.opcode().isExceptionPad() || instruction.opcode() == Opcode.VA_ARG) {
      throw new Undecidable(instruction.opcode().keyword() + " is not modelled");
    }
    boolean shuffles = instruction.opcode() == Opcode.SHUFFLEVECTOR;
    List<Held> operands =
        Arrays.stream(instruction.operands())
            .limit(shuffles ? 2 : Long.MAX_VALUE)
            .map(operand -> held(operand, values))
            .toList();
    if (instruction.opcode().isDivision()) {
      List<List<Lane>> seen = operands.stream().map(Held::use).toList();
      for (int i = 0; i < seen.get(0).size(); i++) {
        trap(
            or(
                seen.get(1).get(i).leeway().anyValue(),
                operations.arithmetic.traps(
                    Operations.site(instruction), Operations.across(seen, i))));
      }
      return Held.fixed(operations.apply(instruction, seen));
    }
    boolean varies =
        instruction.opcode() != Opcode.FREEZE && operands.stream().anyMatch(Held::varies);
    return Held.computed(
        varies,
        () -> {
          if (++steps > MOST_STEPS) {
            throw new Undecidable("its formula is too large");
          }
          return operations.apply(instruction, operands.stream().map(Held::use).toList());
        });
  }

  private List<Lane> call(Call call) {
    Intrinsic intrinsic = Intrinsic.of(call);
    List<List<Lane>> arguments = new ArrayList<>();
    for (int i = 0; i < call.argumentCount(); i++) {
      Type type = call.argument(i).type();
      arguments.add(
          promises.keep(
              promises.keep(use(call.argument(i)), type, call.attributes().parameter(i)),
              type,
              call.calleeAttributes().parameter(i)));
    }
    calls.threw = FALSE;
    if (intrinsic == Intrinsic.ASSUME) {
      assume(call, arguments.get(0).get(0));
      return List.of();
    } else if (intrinsic.isIn("dbg.")
        || intrinsic == Intrinsic.DONOTHING
        || intrinsic == Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL) {
      return List.of();
    }
    Lane known = new Library(this, call, arguments).apply();
    List<Lane> lanes = known != null ? List.of(known) : intrinsics.apply(call, arguments);
    lanes = lanes != null ? lanes : Constrained.apply(this, call, arguments);
    lanes = lanes != null ? lanes : Ptx.apply(this, call, arguments);
    lanes = lanes != null ? computedFrom(lanes, arguments) : accesses.call(call, arguments);
    if (lanes == null) {
      boolean isIndirect = call.calledFunction() == null && !(call.callee() instanceof InlineAsm);
      lanes = calls.call(call, arguments, isIndirect ? use(call.callee()).get(0) : null);
      lanes =
          lanes.stream()
              .map(lane -> operations.arithmetic.withFlags(lane, call.flags(), call.type()))
              .toList();
    }
    String before = reached;
    stop(calls.threw);
    lanes =
        promises.keep(
            promises.keep(
                promises.keep(lanes, call.type(), call.calleeAttributes().result()),
                call.type(),
                call.attributes().result()),
            call);
    reached = before;
    return lanes;
  }

  private List<Lane> computedFrom(List<Lane> result, List<List<Lane>> arguments) {
    List<Lane> lanes = new ArrayList<>(result);
    for (List<Lane> argument : arguments) {
      for (int i = 0; i < lanes.size(); i++) {
        lanes.set(
            i,
            terms.share(
                lanes
                    .get(i)
                    .computedFrom(
                        argument.size() == lanes.size() ? argument.subList(i, i + 1) : argument)));
      }
    }
    return lanes;
  }

  private void assume(Call call, Lane condition) {
    demand(condition);
    trap(not(condition.isTrue()));
    for (OperandBundle bundle : call.bundles()) {
      List<Value> inputs = bundle.inputs();
      AttributeKind kind = AttributeKind.byText(bundle.tag());
      boolean hasNumber =
          inputs.size() == 2
              && inputs.get(1) instanceof IntConstant number
              && (kind == AttributeKind.DEREFERENCEABLE
                  || (kind == AttributeKind.ALIGN && number.value().isPowerOfTwo()));
      if (kind != null
          && (hasNumber
              || (inputs.size() == 1
                  && (kind == AttributeKind.NON_NULL || kind == AttributeKind.NO_UNDEF)))) {
        Attribute promise =
            hasNumber
                ? Attribute.of(kind, ((IntConstant) inputs.get(1)).value().limitedValue(1 << 30))
                : Attribute.of(kind);
        promises.keep(
            use(inputs.get(0)),
            inputs.get(0).type(),
            AttributeSet.of(promise, Attribute.of(AttributeKind.NO_UNDEF)));
      } else if (!bundle.tag().equals("ignore")) {
        universe.doubt("the assumption \"" + ByteStrings.escape(bundle.tag()) + '"');
        String[] bits =
            inputs.stream()
                .flatMap(input -> use(input).stream())
                .map(Lane::bits)
                .toArray(String[]::new);
        trap(
            terms.apply(
                "breaks " + bundle.tag() + inputs.stream().map(Value::type).toList(),
                Terms.BOOL,
                bits));
      }
    }
  }

  private void terminate(Instruction last) {
    switch (last.opcode()) {
      case RET -> {
        List<Lane> lanes =
            last.operandCount() == 0
                ? List.of()
                : promises.keep(
                    use(last.operand(0)), last.operand(0).type(), function.attributes().result());
        List<Lane> earlier = result;
        result =
            earlier.isEmpty()
                ? lanes
                : IntStream.range(0, lanes.size())
                    .mapToObj(i -> terms.share(Lane.choose(reached, lanes.get(i), earlier.get(i))))
                    .toList();
        returns = terms.share(or(returns, reached));
      }
      case BR, SWITCH -> branch(last);
      case UNREACHABLE -> trap(TRUE);
      case RESUME -> calls.resume(use(last.operand(0)), last.operand(0).type());
      case INVOKE -> {
        values.put(last, Held.fixed(call((Call) last)));
        jump(last, 0, not(calls.threw));
        jump(last, 1, calls.threw);
      }
      default -> throw new Undecidable(last.opcode().keyword() + " is not modelled");
    }
  }

  private void branch(Instruction last) {
    if (last.successorCount() == 1 && last.opcode() == Opcode.BR) {
      jump(last, 0, TRUE);
      return;
    }
    Lane condition = use(last.operand(0)).get(0);
    demand(condition);
    if (last.opcode() == Opcode.BR) {
      jump(last, 0, condition.isTrue());
      jump(last, 1, not(condition.isTrue()));
      return;
    }
    List<String> cases = new ArrayList<>();
    for (int i = 1; i < last.successorCount(); i++) {
      cases.add(terms.same(condition.bits(), literal(last.caseValue(i - 1).value())));
      jump(last, i, cases.get(i - 1));
    }
    jump(last, 0, not(or(cases)));
  }

  private void jump(Instruction last, int successor, String condition) {
    paths.jump(last.block(), last.successor(successor), and(reached, condition), values);
  }
}
