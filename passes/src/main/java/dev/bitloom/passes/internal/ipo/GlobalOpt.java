package dev.bitloom.passes.internal.ipo;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.bitloom.analysis.internal.global.Mentions;
import dev.bitloom.analysis.internal.global.References;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.analysis.internal.value.Poison;
import dev.bitloom.analysis.internal.value.TargetLibrary;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.fold.ConstantFold;
import dev.bitloom.passes.internal.global.GlobalDce;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Simplifies the local globals whose every use is in view. */
public final class GlobalOpt implements ModulePass {
  private static final int MOST_ROUNDS = 4;
  private static final int MOST_PARTS = 64;
  private static final int MOST_LOCALIZED_ACCESSES = 256;
  private static final int FAST_CONVENTION = 8;

  @Override
  public boolean run(ModuleContext module) {
    boolean changed = resolveAliases(module.module());
    changed |= Constructors.evaluate(module);
    for (int round = 0; round < MOST_ROUNDS; round++) {
      changed |=
          GlobalDce.removeUnused(
              module.module(),
              module.module().globals().stream()
                  .filter(global -> global.linkage().isDiscardable())
                  .collect(Collectors.toSet()));
      module.invalidate();
      boolean improved = false;
      for (GlobalVariable variable : List.copyOf(module.module().variables())) {
        improved |= new Variable(variable, module).improve();
      }
      changed |= improved;
      if (!improved) {
        break;
      }
    }
    module.invalidate();
    for (IrFunction function : module.module().functions()) {
      changed |= improve(function, module.references());
    }
    return changed;
  }

  /** Code may name what an alias stands for, if neither can be replaced. */
  private static boolean resolveAliases(IrModule module) {
    Map<Value, Constant> targets = new HashMap<>();
    for (GlobalAlias alias : module.aliases()) {
      if (alias.hasExactDefinition()
          && alias.isDsoLocal()
          && Pointers.stripCasts(alias.aliasee()) instanceof GlobalObject target
          && target.hasExactDefinition()
          && target.isDsoLocal()
          && target.comdat() == null) {
        targets.put(alias, alias.aliasee());
      }
    }
    boolean changed = false;
    for (IrFunction function : targets.isEmpty() ? List.<IrFunction>of() : module.functions()) {
      for (Instruction instruction :
          ModuleContext.isOptimizable(function)
              ? function.instructions()
              : List.<Instruction>of()) {
        for (int i = 0; i < instruction.operandCount(); i++) {
          Constant target = targets.get(instruction.operand(i));
          if (target != null) {
            instruction.setOperand(i, target);
            changed = true;
          }
        }
      }
    }
    return changed;
  }

  /** Nothing can tell the address of a function that is only called, or how it is called. */
  private static boolean improve(IrFunction function, References references) {
    List<Call> calls =
        function.unnamedAddress() == GlobalValue.UnnamedAddress.UNNAMED_ADDR
                && function.callingConvention() != 0
            ? null
            : Signatures.callsIfFree(function, references);
    if (calls == null) {
      return false;
    }
    function.setUnnamedAddress(GlobalValue.UnnamedAddress.UNNAMED_ADDR);
    if (function.callingConvention() == 0
        && new TargetLibrary(function.module()).hasFastCalls()
        && calls.stream().allMatch(call -> call.callingConvention() == 0)) {
      function.setCallingConvention(FAST_CONVENTION);
      calls.forEach(call -> call.setCallingConvention(FAST_CONVENTION));
    }
    return true;
  }

  /** The work on one variable. */
  private record Variable(GlobalVariable variable, ModuleContext module) {
    boolean improve() {
      Constant initializer = variable.definitiveInitializer();
      if (initializer == null) {
        return false;
      }
      if (variable.isConstant()) {
        return foldLoads();
      }
      GlobalUses uses =
          variable.linkage().isLocal() && variable.section().isEmpty() && variable.comdat() == null
              ? GlobalUses.of(variable, module.references())
              : null;
      if (uses == null) {
        return false;
      }
      boolean dropsLoads =
          uses.loads.removeIf(load -> !load.isAttached() || DeadCode.eraseIfUnused(load));
      if (uses.loads.isEmpty() && !uses.isCopied) {
        return dropWrites(uses) || dropsLoads;
      } else if (dropsLoads) {
        return true;
      }
      if (initializer instanceof UndefConstant
          && !initializer.isPoison()
          && Constructors.mayBeInitialized(variable)
          && uses.fills.isEmpty()
          && !uses.stores.isEmpty()
          && uses.stores.get(0).pointer() == variable
          && uses.stores.get(0).operand(0) instanceof Constant first
          && layout().sizeInBits(first.type()) == layout().sizeInBits(initializer.type())
          && new Mentions().in(first).isEmpty()
          && Poison.isDefinedConstant(first, true)) {
        Constant same = new ConstantFold(layout()).reinterpret(first, 0, initializer.type());
        variable.setInitializer(same != null ? same : initializer);
      }
      if (uses.fills.isEmpty() && uses.stores.stream().allMatch(this::storesWhatIsThere)) {
        uses.stores.stream().distinct().forEach(Instruction::erase);
        variable.setConstant(true);
        variable.setUnnamedAddress(
            uses.isCompared || uses.isCopied
                ? variable.unnamedAddress()
                : GlobalValue.UnnamedAddress.UNNAMED_ADDR);
        foldLoads();
        return true;
      }
      return (uses.fills.isEmpty()
              && !uses.isCopied
              && !uses.isCompared
              && variable.attachments().isEmpty()
              && (localize(uses) || split(uses)))
          || variable.initializer() != initializer
          || StoredOnce.forward(variable, uses);
    }

    private DataLayout layout() {
      return variable.module().dataLayout();
    }

    private boolean foldLoads() {
      boolean changed = false;
      ConstantFold folder = new ConstantFold(layout());
      for (References.Site site : module.references().sitesOf(variable)) {
        Instruction user = site.user();
        if (!user.isAttached() || !ModuleContext.isOptimizable(user.function())) {
          continue;
        }
        changed |= foldLoad(user, user.operand(0), folder);
        if (Intrinsic.of(user) == Intrinsic.THREADLOCAL_ADDRESS && user.operand(0) == variable) {
          for (Instruction further : user.users()) {
            changed |= further.isAttached() && foldLoad(further, variable, folder);
          }
          changed |= DeadCode.eraseIfUnused(user);
        } else if (user.isAttached() && user.opcode() == Opcode.GETELEMENTPTR) {
          for (Instruction further : user.users()) {
            changed |= further.isAttached() && foldLoad(further, user, folder);
          }
          changed |= DeadCode.eraseIfUnused(user);
        }
      }
      return changed;
    }

    private static boolean foldLoad(Instruction user, Value pointer, ConstantFold folder) {
      Constant value =
          user instanceof MemoryAccess load && load.opcode() == Opcode.LOAD && load.isUnordered()
              ? folder.load(load.type(), pointer)
              : null;
      if (value != null) {
        user.replaceAllUsesWith(value);
        user.erase();
      }
      return value != null;
    }

    /**
     * A pointer that is only stored keeps its object reachable, which is what a leak checker wants
     * to see.
     */
    private boolean dropWrites(GlobalUses uses) {
      boolean changed = false;
      for (Instruction write : Iterables.<Instruction>concat(uses.stores, uses.fills)) {
        Value pointer = write.operand(write instanceof Call ? 0 : 1);
        Value stored = write.operand(0);
        boolean isOnlyUseOfAllocation =
            write instanceof MemoryAccess
                && stored.opcode() == Opcode.CALL
                && stored.hasOneUse()
                && (LibraryFunction.of(stored) == LibraryFunction.MALLOC
                    || LibraryFunction.of(stored) == LibraryFunction.CALLOC);
        if (write.isAttached()
            && Pointers.underlyingObject(pointer) == variable
            && (write instanceof Call
                || write.operand(0) instanceof Constant
                || stored.opcode() == Opcode.ALLOCA
                || isOnlyUseOfAllocation
                || !stored.type().isPointer())) {
          write.erase();
          if (isOnlyUseOfAllocation) {
            ((Instruction) stored).erase();
          }
          Arrays.stream(write.operands()).forEach(DeadCode::eraseIfUnused);
          changed = true;
        }
      }
      return changed;
    }

    private boolean storesWhatIsThere(MemoryAccess store) {
      Constant initializer = requireNonNull(variable.initializer());
      Value value = store.operand(0);
      if (Pointers.underlyingObject(store.pointer()) != variable) {
        return false;
      }
      Pointers.Address address = Pointers.decompose(store.pointer(), layout());
      return (initializer.isZero() && Constants.isZero(value))
          || (value.opcode() == Opcode.LOAD && value.operand(0) == store.pointer())
          || (address.base() == variable
              && address.offset() >= 0
              && address.offset()
                  <= layout().allocSize(initializer.type())
                      - Location.sizeOf(value.type(), layout())
              && value instanceof Constant
              && new ConstantFold(layout()).reinterpret(initializer, address.offset(), value.type())
                  == value);
    }

    /**
     * A scalar that one function always writes before it reads, and that no other activation could
     * touch, is its local.
     */
    private boolean localize(GlobalUses uses) {
      IrFunction function = uses.loads.get(0).function();
      // Another thread may be in the function too, and a barrier would show its store.
      if (!function.hasAttribute(AttributeKind.NO_RECURSE)
          || !function.hasAttribute(AttributeKind.NO_SYNC)
          || variable.type().addressSpace() != layout().allocaAddressSpace()
          || uses.accesses().size() > MOST_LOCALIZED_ACCESSES
          || module.references().sitesOf(variable).size() != uses.accesses().size()
          || !uses.accesses().stream()
              .allMatch(
                  access ->
                      access.function() == function
                          && access.pointer() == variable
                          && access.isSimple()
                          && access.accessType() == variable.valueType())
          || function.instructions().stream()
              .anyMatch(
                  instruction ->
                      instruction instanceof Call call
                          && call.hasFunctionAttribute(AttributeKind.RETURNS_TWICE))) {
        return false;
      }
      DominatorTree tree = DominatorTree.of(function);
      if (!uses.loads.stream()
          .allMatch(load -> uses.stores.stream().anyMatch(store -> tree.dominates(store, load)))) {
        return false;
      }
      Align alignment =
          uses.accesses().stream().map(MemoryAccess::alignment).reduce(Align.ONE, Align::max);
      Value slot =
          function
              .entryBlock()
              .prepend(
                  Instructions.alloca(
                      variable.valueType(),
                      Constants.integer(variable.context().intType(Integer.SIZE), 1),
                      layout().allocaAddressSpace(),
                      alignment));
      uses.accesses().forEach(access -> access.setOperand(access.pointerIndex(), slot));
      return true;
    }

    /**
     * An aggregate that is only accessed at fixed places, always in the same way, is so many
     * variables.
     */
    private boolean split(GlobalUses uses) {
      TreeMap<Long, List<MemoryAccess>> parts = new TreeMap<>();
      for (MemoryAccess access :
          variable.valueType().isAggregate() ? uses.accesses() : List.<MemoryAccess>of()) {
        Pointers.Address address = Pointers.decompose(access.pointer(), layout());
        List<MemoryAccess> part =
            parts.computeIfAbsent(address.offset(), unused -> new ArrayList<>());
        part.add(access);
        if (address.base() != variable
            || access.accessType() != part.get(0).accessType()
            || access.accessType().isAggregate()
            || access.accessType().isScalable()
            || parts.size() > MOST_PARTS) {
          return false;
        }
      }
      long end = 0;
      Map<Long, Constant> values = new HashMap<>();
      for (Map.Entry<Long, List<MemoryAccess>> part : parts.entrySet()) {
        Type type = part.getValue().get(0).accessType();
        boolean fits =
            part.getKey() >= end
                && (end = part.getKey() + layout().storeSize(type))
                    <= layout().allocSize(variable.valueType());
        Constant value =
            fits
                ? new ConstantFold(layout())
                    .reinterpret(requireNonNull(variable.initializer()), part.getKey(), type)
                : null;
        if (value == null) {
          return false;
        }
        values.put(part.getKey(), value);
      }
      parts.forEach(
          (offset, accesses) -> replace(accesses, offset, requireNonNull(values.get(offset))));
      return !parts.isEmpty();
    }

    private void replace(List<MemoryAccess> accesses, long offset, Constant value) {
      String name = variable.name() + "." + offset;
      while (variable.module().global(name) != null) {
        name += ".";
      }
      GlobalVariable part =
          new GlobalVariable(variable.module(), name, value.type(), variable.type().addressSpace());
      part.copyPropertiesFrom(variable);
      part.setInitializer(value);
      part.setAlignment(
          accesses.stream().map(MemoryAccess::alignment).reduce(Align.ONE, Align::max));
      variable.module().add(part);
      for (MemoryAccess access : accesses) {
        Value old = access.pointer();
        access.setOperand(access.pointerIndex(), part);
        DeadCode.eraseIfUnused(old);
      }
    }
  }
}
