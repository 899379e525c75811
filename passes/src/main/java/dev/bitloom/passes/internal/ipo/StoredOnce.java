package dev.bitloom.passes.internal.ipo;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.bitloom.analysis.internal.global.Mentions;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.passes.internal.edit.DeadCode;
import java.util.function.Supplier;

/** A local variable that is given one constant, and otherwise holds its initializer. */
final class StoredOnce {
  private final GlobalVariable variable;
  private final GlobalUses uses;
  private final Constant stored;

  private StoredOnce(GlobalVariable variable, GlobalUses uses, Constant stored) {
    this.variable = variable;
    this.uses = uses;
    this.stored = stored;
  }

  /** Uses the constant wherever a load cannot have read the initializer; returns whether it did. */
  static boolean forward(GlobalVariable variable, GlobalUses uses) {
    if (!uses.fills.isEmpty()
        || uses.stores.isEmpty()
        || !(uses.stores.get(0).operand(0) instanceof Constant stored)
        || stored instanceof UndefConstant
        || Effects.mayTrap(stored)
        // Each thread would have stored the address of a variable of its own.
        || new Mentions()
            .in(stored).stream()
                .anyMatch(global -> global.threadLocalMode() != GlobalValue.ThreadLocalMode.NONE)
        || !uses.stores.stream()
            .allMatch(store -> store.pointer() == variable && store.operand(0) == stored)) {
      return false;
    }
    return new StoredOnce(variable, uses, stored).forward();
  }

  private boolean forward() {
    boolean changed = false;
    MemoryAccess store = uses.stores.get(0);
    Supplier<DominatorTree> tree = Suppliers.memoize(() -> DominatorTree.of(store.function()));
    for (MemoryAccess load : uses.loads) {
      if (!load.isAttached() || load.pointer() != variable || load.type() != stored.type()) {
        continue;
      }
      if (load.function() == store.function()
          && variable.threadLocalMode() == GlobalValue.ThreadLocalMode.NONE
          && tree.get().dominates(store, load)) {
        load.replaceAllUsesWith(stored);
      } else if (!replaceWhereNullWouldFault(load)) {
        continue;
      }
      DeadCode.eraseIfUnused(load);
      changed = true;
    }
    return changed;
  }

  private boolean replaceWhereNullWouldFault(MemoryAccess load) {
    if (!load.type().isPointer()
        || !requireNonNull(variable.initializer()).isZero()
        || Pointers.isNullValid(load.function(), load.type().addressSpace())) {
      return false;
    }
    boolean changed = false;
    for (Use use = load.firstUse(), next; use != null; use = next) {
      next = use.next();
      boolean faults =
          use.user() instanceof MemoryAccess access
              ? access.opcode() != Opcode.ALLOCA
                  && use.index() == access.pointerIndex()
                  && !access.isVolatile()
              : use.user() instanceof Call call && use.index() == call.calleeIndex();
      if (faults) {
        use.user().setOperand(use.index(), stored);
        changed = true;
      }
    }
    return changed;
  }
}
