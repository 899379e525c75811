package dev.bitloom.fuzz.internal.run;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** What a module's own calls tell of a function that nothing else can call. */
final class CallSites {
  private static final int DEEPEST = 6;

  private final Map<IrFunction, List<Call>> calls = new HashMap<>();

  CallSites(IrModule module) {
    for (IrFunction caller : module.functions()) {
      for (Instruction instruction : caller.instructions()) {
        if (instruction instanceof Call call
            && call.calledFunction() != null
            && call.calledFunction().linkage().isLocal()) {
          calls.computeIfAbsent(call.calledFunction(), unused -> new ArrayList<>()).add(call);
        }
      }
    }
  }

  /**
   * Whether an optimizer that sees the whole module may fit the function to its calls, so that it
   * differs on inputs that it never gets, or in a result that nobody takes. Its callers then speak
   * for it.
   */
  boolean constrain(IrFunction function, IrFunction rewritten) {
    if (!calls.containsKey(function)) {
      return false;
    }
    return (!function.functionType().returnType().isVoid() && returnsNothingDefined(rewritten))
        || !function.attributes().result().equals(rewritten.attributes().result())
        || IntStream.range(0, function.argumentCount())
            .anyMatch(
                i ->
                    !isFree(function.argument(i), DEEPEST)
                        && !dependents(function.argument(i))
                            .equals(dependents(rewritten.argument(i))));
  }

  /** What is promised of an argument and computed from it. Fitting a function changes that. */
  private static List<String> dependents(Argument argument) {
    List<String> shape = new ArrayList<>(List.of(argument.attributes().toString()));
    Set<LocalValue> seen = new HashSet<>(List.of(argument));
    Deque<LocalValue> pending = new ArrayDeque<>(seen);
    for (LocalValue value; (value = pending.poll()) != null; ) {
      for (Use use = value.firstUse(); use != null; use = use.next()) {
        Instruction user = use.user();
        shape.add(
            user.opcode()
                + " "
                + user.flags()
                + " "
                + user.operandCount()
                + (user.opcode() == Opcode.ICMP && user.predicate().isSigned())
                + (user instanceof Call call ? call.attributes() : ""));
        if (seen.add(user)) {
          pending.add(user);
        }
      }
    }
    Collections.sort(shape);
    return shape;
  }

  boolean isPassedFreely(Value value) {
    return isPassedFreely(value, DEEPEST);
  }

  /** A result that is always the same may have been moved to the callers. */
  private static boolean returnsNothingDefined(IrFunction function) {
    return function.blocks().stream()
        .map(BasicBlock::terminator)
        .allMatch(last -> last.opcode() != Opcode.RET || last.operand(0) instanceof UndefConstant);
  }

  /** Whether the module leaves it open which value this is. When in doubt, it does not. */
  private boolean isFree(Value value, int depth) {
    if (value.type().isPointer()) {
      // Of an address, optimizers carry only a constant into a callee.
      Value object = Pointers.underlyingObject(value);
      if (object.opcode() == Opcode.ALLOCA) {
        return true;
      } else if (object != value) {
        return isFree(object, depth);
      }
    }
    if (depth == 0) {
      return false;
    }
    if (value instanceof Argument argument) {
      List<Call> callers = calls.get(argument.function());
      return callers == null
          ? !argument.attributes().has(AttributeKind.RANGE)
          : callers.stream()
              .anyMatch(
                  call ->
                      argument.index() < call.argumentCount()
                          && isPassedFreely(call.argument(argument.index()), depth - 1));
    }
    return switch (value.opcode()) {
      case LOAD ->
          !(Pointers.underlyingObject(value.operand(0)) instanceof GlobalVariable variable
                  && (variable.linkage().isLocal() || variable.isConstant()))
              && Pointers.underlyingObject(value.operand(0)).opcode() != Opcode.ALLOCA
              && !((Instruction) value).attachments().has(MetadataKinds.RANGE);
      case CALL, INVOKE -> isUnknownResult((Call) value);
      case PHI, INTTOPTR, TRUNC ->
          Arrays.stream(((Instruction) value).operands()).anyMatch(one -> isFree(one, depth - 1));
      default -> false;
    };
  }

  /** A test on the way to the call may bound a number. */
  private boolean isPassedFreely(Value value, int depth) {
    for (Use use =
            value instanceof LocalValue local && !value.type().isPointer()
                ? local.firstUse()
                : null;
        use != null;
        use = use.next()) {
      if (use.user().opcode() == Opcode.ICMP || use.user().opcode() == Opcode.SWITCH) {
        return false;
      }
    }
    return isFree(value, depth);
  }

  private static boolean isUnknownResult(Call call) {
    IrFunction callee = call.calledFunction();
    return (callee == null || (callee.isDeclaration() && !callee.isIntrinsic()))
        && !call.hasResultAttribute(AttributeKind.RANGE)
        && !call.attachments().has(MetadataKinds.RANGE);
  }
}
