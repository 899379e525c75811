package dev.bitloom.fuzz.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.bitloom.analysis.internal.global.References;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Opcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What an optimizer that saw the whole first module may have relied on. Each is found on first
 * need.
 */
final class ModuleFacts {
  private final IrModule before;
  private final IrModule after;
  private final Supplier<References> earlier;
  private final Supplier<References> later;
  private final Map<String, Boolean> leftAlone = new HashMap<>();
  private final Map<String, List<Constant>> states = new HashMap<>();
  final Supplier<CallSites> callSites;

  ModuleFacts(IrModule before, IrModule after) {
    this.before = before;
    this.after = after;
    this.earlier = Suppliers.memoize(() -> References.asPassesSee(before));
    this.later = Suppliers.memoize(() -> References.asPassesSee(after));
    this.callSites = Suppliers.memoize(() -> new CallSites(before));
  }

  /** Whether both modules declare a function of the C library alike, and call it as often. */
  boolean isLeftAlone(String name) {
    return leftAlone.computeIfAbsent(
        name,
        unused -> {
          IrFunction first = before.function(name);
          IrFunction second = after.function(name);
          return first != null
              && second != null
              && !first.isIntrinsic()
              // A call of the maths may stay for errno's sake, with its argument or its result
              // folded.
              && !first.functionType().returnType().isFloat()
              && first.arguments().stream().noneMatch(argument -> argument.type().isFloat())
              && first.attributes().function().size() == second.attributes().function().size()
              && MemoryEffects.of(first.attributes().function())
                  .equals(MemoryEffects.of(second.attributes().function()))
              && calls(first, earlier.get()).equals(calls(second, later.get()));
        });
  }

  /** Whether the first module had a copy of a function that the second leaves to another module. */
  boolean lostItsCopy(IrFunction declaration) {
    IrFunction first = declaration.isDeclaration() ? before.function(declaration.name()) : null;
    return first != null && first.linkage() == Linkage.AVAILABLE_EXTERNALLY;
  }

  /** Who calls it, and which of the arguments are constants. */
  private static List<String> calls(IrFunction callee, References references) {
    return references.sitesOf(callee).stream()
        .map(
            site ->
                site.user().function().name()
                    + Arrays.stream(site.user().operands())
                        .map(operand -> operand instanceof Constant)
                        .toList())
        .sorted()
        .toList();
  }

  /**
   * What a variable that only its module knows may hold when a function is called: one of these
   * constants of the first module, or with none anything at all.
   */
  List<Constant> statesOf(String name) {
    return states.computeIfAbsent(name, this::findStates);
  }

  private List<Constant> findStates(String name) {
    GlobalVariable first = (GlobalVariable) requireNonNull(before.global(name));
    List<Constant> values = new ArrayList<>(List.of(requireNonNull(first.initializer())));
    if (!(after.global(name) instanceof GlobalVariable second)
        || second.isConstant()
        || !first.valueType().toString().equals(second.valueType().toString())) {
      return values;
    }
    boolean isOpen = earlier.get().isHeldByData(first);
    for (References.Site site : earlier.get().sitesOf(first)) {
      Instruction user = site.user();
      if (user.opcode() == Opcode.STORE && site.index() == 1) {
        if (site.operand() == first
            && (user.operand(0) instanceof IntConstant || user.operand(0) instanceof NullConstant)
            && user.operand(0).type() == first.valueType()) {
          values.add((Constant) user.operand(0));
        }
        isOpen |= callSites.get().isPassedFreely(user.operand(0));
      } else if (user instanceof Call call) {
        isOpen |=
            call.calledFunction() != null
                && call.calledFunction().isDeclaration()
                && !call.calledFunction().isIntrinsic()
                && call.memoryEffects().mayWrite()
                && !call.hasParameterAttribute(site.index(), AttributeKind.READ_ONLY);
      }
    }
    return isOpen ? List.of() : values;
  }

  /** Whether {@link #statesOf} can speak of a variable. */
  boolean knows(GlobalVariable variable) {
    return before.global(variable.name()) instanceof GlobalVariable first
        && first.initializer() != null
        && !first.isConstant()
        && before != after;
  }
}
