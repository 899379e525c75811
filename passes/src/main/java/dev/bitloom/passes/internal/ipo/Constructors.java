package dev.bitloom.passes.internal.ipo;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Fills;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.manager.ModuleContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs at compile time the static constructors that only compute constants and store them in
 * globals.
 */
final class Constructors {
  private static final int MOST_STEPS = 2000;
  private static final int MOST_CALL_DEPTH = 8;

  /** Each store builds the variable's constant anew. */
  private static final int MOST_MEMBERS = 256;

  private final DataLayout layout;
  private final ConstantFold folder;
  private final Map<GlobalVariable, Constant> memory = new LinkedHashMap<>();

  /** The variables, in no module, that stand for allocas. */
  private final Set<GlobalValue> slots = new HashSet<>();

  private int steps;

  private Constructors(IrModule module) {
    this.layout = module.dataLayout();
    this.folder = new ConstantFold(layout);
  }

  /**
   * Only a leading run of the list can go, since a constructor that stays may see or change what a
   * later one does.
   */
  static boolean evaluate(ModuleContext context) {
    IrModule module = context.module();
    if (!(module.global("llvm.global_ctors") instanceof GlobalVariable list)
        || !(list.initializer() instanceof AggregateConstant entries)) {
      return false;
    }
    List<Constant> left = new ArrayList<>();
    for (int i = 0; i < entries.operandCount(); i++) {
      left.add(entries.constantOperand(i));
    }
    if (!left.stream().allMatch(entry -> entry.element(0) instanceof IntConstant)) {
      return false;
    }
    left.sort(
        Comparator.comparingLong(
            entry -> ((IntConstant) requireNonNull(entry.element(0))).longValue()));
    int done = 0;
    while (done < left.size() && isRun(left.get(done), module)) {
      done++;
    }
    if (done == 0) {
      return false;
    }
    module.removeAll(List.of(list));
    if (done < left.size()) {
      Constant rest =
          Constants.aggregate(
              ArrayType.of(left.get(0).type(), left.size() - done),
              left.subList(done, left.size()).toArray(new Constant[0]));
      GlobalVariable shorter =
          new GlobalVariable(module, "llvm.global_ctors", rest.type(), list.type().addressSpace());
      shorter.setLinkage(list.linkage());
      shorter.setInitializer(rest);
      module.add(shorter);
    }
    context.invalidate();
    return true;
  }

  private static boolean isRun(Constant entry, IrModule module) {
    Constructors run = new Constructors(module);
    Constant key = entry.type().elementCount() > 2 ? entry.element(2) : null;
    if ((key != null && !key.isZero())
        || !(entry.element(1) instanceof IrFunction function)
        || function.argumentCount() > 0
        || run.call(function, List.of(), 0) == null) {
      return false;
    }
    run.memory.keySet().removeAll(run.slots);
    if (!run.memory.values().stream().allMatch(run::isRelocatable)
        || !run.memory.keySet().stream().allMatch(Constructors::mayBeInitialized)) {
      return false;
    }
    run.memory.forEach(GlobalVariable::setInitializer);
    return true;
  }

  /** Whether a linker can compute a constant. */
  private boolean isRelocatable(Constant constant) {
    if (constant instanceof GlobalValue global) {
      return !slots.contains(global)
          && global.threadLocalMode() == GlobalValue.ThreadLocalMode.NONE
          && global.dllStorage() != GlobalValue.DllStorage.DLLIMPORT;
    }
    return (!(constant instanceof ConstantExpr)
            || (constant.opcode() == Opcode.INTTOPTR && constant.operand(0) instanceof IntConstant)
            || constant.opcode() == Opcode.BITCAST
            || constant.opcode() == Opcode.GETELEMENTPTR)
        && IntStream.range(0, constant.operandCount())
            .allMatch(i -> isRelocatable(constant.constantOperand(i)));
  }

  /** The result, or for a void function any constant; null if the run cannot be followed. */
  private @Nullable Constant call(IrFunction function, List<Constant> arguments, int depth) {
    if (depth > MOST_CALL_DEPTH
        || !ModuleContext.isOptimizable(function)
        || function.isInterposable()
        || function.functionType().isVarArg()
        || function.arguments().stream()
            .anyMatch(argument -> argument.attributes().has(AttributeKind.BY_VAL))) {
      return null;
    }
    Map<Value, Constant> values = new HashMap<>();
    function.arguments().forEach(argument -> values.put(argument, arguments.get(argument.index())));
    Function<Value, Constant> known =
        value -> value instanceof Constant constant ? constant : requireNonNull(values.get(value));
    for (Instruction at = function.entryBlock().firstNonPhi(); ++steps < MOST_STEPS; ) {
      if (at.opcode() == Opcode.RET) {
        return at.operandCount() == 0 ? function : known.apply(at.operand(0));
      }
      if (at.opcode().isTerminator()) {
        BasicBlock from = at.block();
        BasicBlock to =
            Blocks.isJump(at)
                ? at.successor(0)
                : Blocks.isChoice(at) && known.apply(at.operand(0)) instanceof IntConstant decided
                    ? Blocks.targetFor(at, decided)
                    : null;
        if (to == null) {
          return null;
        }
        values.putAll(
            to.phis().stream()
                .collect(
                    Collectors.toMap(phi -> phi, phi -> known.apply(phi.incomingValue(from)))));
        at = to.firstNonPhi();
        continue;
      }
      Constant result =
          Arrays.stream(at.operands()).anyMatch(MetadataValue.class::isInstance)
              ? null
              : step(at, Arrays.stream(at.operands()).map(known).toArray(Constant[]::new), depth);
      if (result == null) {
        return null;
      }
      values.put(at, result);
      at = requireNonNull(at.next());
    }
    return null;
  }

  private @Nullable Constant step(Instruction instruction, Constant[] operands, int depth) {
    if (instruction instanceof Call call) {
      if (Intrinsic.of(call).isIn("lifetime.")
          || Intrinsic.of(call) == Intrinsic.ASSUME
          || Intrinsic.of(call) == Intrinsic.SIDEEFFECT
          || (Intrinsic.of(call) == Intrinsic.INVARIANT_START && !call.hasUses())) {
        return operands[0];
      } else if (Fills.is(call, Intrinsic.MEMSET)) {
        return operands[1].isZero() && operands[2] instanceof IntConstant length
            ? clear(operands[0], length.longValue())
            : null;
      }
      while (operands[call.calleeIndex()] instanceof GlobalAlias alias && !alias.isInterposable()) {
        operands[call.calleeIndex()] = alias.aliasee();
      }
      return call.hasBundles()
              || !(operands[call.calleeIndex()] instanceof IrFunction callee)
              || callee.functionType() != call.functionType()
          ? null
          : callee.isIntrinsic()
              ? folder.fold(call, operands)
              : call(callee, List.of(operands).subList(0, call.argumentCount()), depth + 1);
    }
    if (!(instruction instanceof MemoryAccess access)) {
      return Effects.isPure(instruction.opcode()) ? folder.fold(instruction, operands) : null;
    }
    if (access.opcode() == Opcode.ALLOCA) {
      if (!(operands[0] instanceof IntConstant count)
          || !count.value().isOne()
          || access.accessType().isScalable()) {
        return null;
      }
      GlobalVariable slot =
          new GlobalVariable(
              access.function().module(), "", access.accessType(), access.type().addressSpace());
      slot.setLinkage(Linkage.INTERNAL);
      slot.setInitializer(access.accessType().undef());
      slots.add(slot);
      return slot;
    }
    Pointers.Address address =
        access.isSimple() && !access.accessType().isScalable()
            ? Pointers.decompose(operands[access.pointerIndex()], layout)
            : null;
    if (address == null
        || !(address.base() instanceof GlobalVariable variable)
        || variable.definitiveInitializer() == null
        || variable.threadLocalMode() != GlobalValue.ThreadLocalMode.NONE
        || address.offset() < 0
        || address.offset()
            > layout.allocSize(variable.valueType()) - layout.storeSize(access.accessType())) {
      return null;
    }
    Constant held = memory.getOrDefault(variable, requireNonNull(variable.initializer()));
    if (access.opcode() == Opcode.LOAD) {
      return folder.reinterpret(held, address.offset(), access.type());
    }
    Constant after =
        variable.hasExactDefinition() && !variable.isConstant()
            ? with(held, address.offset(), operands[0])
            : null;
    if (after != null) {
      memory.put(variable, after);
    }
    return after;
  }

  private @Nullable Constant clear(Constant pointer, long length) {
    Pointers.Address address = Pointers.decompose(pointer, layout);
    if (!(address.base() instanceof GlobalVariable variable)
        || variable.definitiveInitializer() == null
        || !variable.hasExactDefinition()
        || variable.isConstant()
        || variable.threadLocalMode() != GlobalValue.ThreadLocalMode.NONE
        || address.offset() < 0
        || length < 0
        || address.offset() > layout.allocSize(variable.valueType()) - length) {
      return null;
    }
    Constant held = memory.getOrDefault(variable, requireNonNull(variable.initializer()));
    Constant after = cleared(held, address.offset(), address.offset() + length);
    if (after != null) {
      memory.put(variable, after);
    }
    return after;
  }

  /** A constant with zeros from one offset up to another; null if they would cut a scalar. */
  private @Nullable Constant cleared(Constant whole, long from, long to) {
    Type type = whole.type();
    long size = layout.storeSize(type);
    if (whole.isZero() || to <= 0 || from >= size) {
      return whole;
    } else if (from <= 0 && to >= size && type.kind() != TypeKind.TARGET) {
      return type.zero();
    } else if (!type.isAggregate() || type.elementCount() > MOST_MEMBERS) {
      return null;
    }
    Constant[] members = new Constant[(int) type.elementCount()];
    for (int i = 0; i < members.length; i++) {
      long offset = layout.elementOffset(type, i);
      Constant member = cleared(requireNonNull(whole.element(i)), from - offset, to - offset);
      if (member == null) {
        return null;
      }
      members[i] = member;
    }
    return Constants.aggregate(type, members);
  }

  /**
   * A constant with one member, at any depth, replaced; null if no member of that type is there.
   */
  private @Nullable Constant with(Constant whole, long offset, Constant member) {
    Type type = whole.type();
    if (offset == 0 && type == member.type()) {
      return member;
    }
    if (offset == 0
        && !type.isAggregate()
        && type.kind() != TypeKind.TARGET
        && layout.sizeInBits(type) == layout.sizeInBits(member.type())) {
      return folder.reinterpret(member, 0, type);
    }
    if (!type.isAggregate()
        || type.elementCount() > MOST_MEMBERS
        || layout.allocSize(type) <= offset) {
      return null;
    }
    int index =
        type instanceof StructType struct
            ? layout.fieldAt(struct, offset)
            : (int) (offset / layout.elementStride(type));
    Constant old = whole.element(index);
    Constant changed =
        old == null ? null : with(old, offset - layout.elementOffset(type, index), member);
    return changed == null ? null : folder.insertValue(whole, changed, index);
  }

  /** A GPU's shared memory starts undefined, and its back end refuses any other initializer. */
  static boolean mayBeInitialized(GlobalVariable variable) {
    return variable.type().addressSpace() == 0
        || !(variable.initializer() instanceof UndefConstant);
  }
}
