package dev.bitloom.passes.internal.ipo;

import dev.bitloom.analysis.internal.global.References;
import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Captures;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Fills;
import dev.bitloom.passes.internal.manager.ModuleContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that is done with a local variable whose address goes nowhere. */
final class GlobalUses {
  final List<MemoryAccess> loads = new ArrayList<>();
  final List<MemoryAccess> stores = new ArrayList<>();

  /** Fills and copies into it. */
  final List<Call> fills = new ArrayList<>();

  /** Whether something other than a load reads it. */
  boolean isCopied;

  boolean isCompared;

  private GlobalUses() {}

  /** Null if the address escapes, or an access is not a plain one. */
  static @Nullable GlobalUses of(GlobalVariable variable, References references) {
    GlobalUses uses = new GlobalUses();
    if (references.isHeldByData(variable)) {
      return null;
    }
    for (References.Site site : references.sitesOf(variable)) {
      Instruction user = site.user();
      if (!user.isAttached()) {
        continue;
      }
      Captures.Kind kind =
          Intrinsic.of(user) == Intrinsic.THREADLOCAL_ADDRESS
              ? Captures.Kind.DERIVES
              : Captures.kindOf(user, site.index());
      if (!site.operand().type().isPointer()
          || Pointers.stripSteps(site.operand()) != variable
          || !uses.add(user, site.index(), kind)
          || (kind == Captures.Kind.DERIVES
              && !Captures.forEachUse(
                  user, (use, next) -> uses.add(use.user(), use.index(), next)))) {
        return null;
      }
    }
    return uses;
  }

  private boolean add(Instruction user, int index, Captures.Kind kind) {
    if (kind != Captures.Kind.NONE || !ModuleContext.isOptimizable(user.function())) {
      isCompared |= kind == Captures.Kind.COMPARES;
      return ModuleContext.isOptimizable(user.function())
          && kind != Captures.Kind.ESCAPES
          && (!(user instanceof Call) || Intrinsic.of(user) == Intrinsic.THREADLOCAL_ADDRESS);
    }
    if (user instanceof MemoryAccess access) {
      return access.isUnordered()
          && (access.opcode() == Opcode.LOAD
              ? loads.add(access)
              : access.opcode() == Opcode.STORE && stores.add(access));
    }
    if (!(user instanceof Call call) || index >= call.argumentCount()) {
      return false;
    }
    if (index == 0
        && (Fills.is(call, Intrinsic.MEMSET)
            || Fills.is(call, Intrinsic.MEMCPY)
            || Fills.is(call, Intrinsic.MEMMOVE))) {
      return fills.add(call);
    }
    isCopied = true;
    return AliasAnalysis.argumentAccess(
            call,
            index,
            AliasAnalysis.bits(call.memoryEffects().access(MemoryEffects.Location.ARGUMENT)))
        <= AliasAnalysis.READS;
  }

  List<MemoryAccess> accesses() {
    return Stream.concat(loads.stream(), stores.stream()).toList();
  }
}
