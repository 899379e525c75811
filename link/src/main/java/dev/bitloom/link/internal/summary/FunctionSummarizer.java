package dev.bitloom.link.internal.summary;

import com.google.common.collect.Comparators;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.NodeOperands;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fills in the summary of one function. */
final class FunctionSummarizer {
  /** A profile's likeliest targets of an indirect call count as its callees. */
  private static final int MOST_TARGETS = 3;

  private final IrFunction function;
  private final Release release;
  private final Summary.Entry entry;
  private final Profile profile;
  private final CallCounts counts;
  private final ReferenceWalk walk;
  private final Map<Object, Summary.Edge> edges = new HashMap<>();
  private final List<Instruction> loads = new ArrayList<>();
  private final List<Instruction> stores = new ArrayList<>();
  boolean hasAssembly;

  FunctionSummarizer(IrFunction function, Summary.Entry entry, Profile profile) {
    this.function = function;
    this.release = function.module().release();
    this.entry = entry;
    this.walk = new ReferenceWalk(function.valueIdLimit());
    this.profile = profile;
    this.counts = new CallCounts(function, profile);
  }

  void run(boolean isThin) {
    walk.add(function.personality(), entry.references);
    walk.add(function.prefixData(), entry.references);
    walk.add(function.prologueData(), entry.references);
    boolean tellsReads = isThin && SummaryFeature.ONLY_READ.isIn(release);
    boolean tellsWrites = isThin && SummaryFeature.ONLY_WRITTEN.isIn(release);
    for (BasicBlock block : function) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at instanceof Call && isOnlyForDebugging(at)) {
          continue;
        }
        entry.instructionCount++;
        boolean isPlain = at instanceof MemoryAccess access && !access.isVolatile();
        if (isPlain && tellsReads && at.opcode() == Opcode.LOAD) {
          walk.close(at);
          loads.add(at);
        } else if (isPlain && tellsWrites && at.opcode() == Opcode.STORE) {
          walk.add(at.operand(0), entry.references);
          stores.add(at);
        } else {
          walk.add(at, entry.references);
          set(Summary.FunctionFlag.MAY_THROW, mayThrow(at));
          if (at instanceof Call call) {
            addCall(call, isThin);
          }
        }
      }
    }
    addAccesses();
    addImportedByProfile();
    setFlagsFromAttributes();
  }

  private static boolean isOnlyForDebugging(Instruction call) {
    return switch (Intrinsic.of(call)) {
      case DBG_ADDR, DBG_ASSIGN, DBG_DECLARE, DBG_LABEL, DBG_VALUE, PSEUDOPROBE -> true;
      default -> false;
    };
  }

  /** What calls throw, the linker works out from their callees. */
  private static boolean mayThrow(Instruction instruction) {
    return switch (instruction.opcode()) {
      case RESUME -> true;
      case CLEANUPRET, CATCHSWITCH -> instruction.unwindDestination() == null;
      default -> false;
    };
  }

  /** The linker may copy or drop a variable that every module only reads, or only writes. */
  private void addAccesses() {
    Set<GlobalValue> read = new LinkedHashSet<>();
    for (Instruction load : loads) {
      walk.addOperands(load, read);
    }
    Set<GlobalValue> written = new LinkedHashSet<>();
    ReferenceWalk afresh = new ReferenceWalk(function.valueIdLimit());
    for (Instruction store : stores) {
      afresh.addOperands(store, written);
    }
    for (GlobalValue global : written) {
      if (read.remove(global)) {
        entry.references.add(global);
      }
    }
    int others = entry.references.size();
    entry.references.addAll(read);
    entry.onlyReadCount = entry.references.size() - others;
    entry.references.addAll(written);
    entry.onlyWrittenCount = entry.references.size() - others - entry.onlyReadCount;
  }

  private void addCall(Call call, boolean isThin) {
    if (isThin
        && (call.attachments().has(MetadataKinds.MEMPROF)
            || call.attachments().has(MetadataKinds.CALLSITE))) {
      throw new UnsupportedIrException(
          "the summary of the memory profile in "
              + function
              + " cannot be rebuilt; --drop-summary leaves the summary out");
    }
    Value callee = SummaryBuilder.withoutCasts(call.callee());
    if (callee instanceof GlobalValue global
        && SummaryBuilder.objectOf(global) instanceof IrFunction target) {
      if (target.isIntrinsic() && call.opcode() == Opcode.CALL) {
        TypeTests.add(call, entry);
      } else {
        Summary.Edge edge = addEdge(global, 0, profile.hotness(counts.of(call)));
        edge.hasTailCall |=
            SummaryFeature.TAIL_CALLS.isIn(release)
                && (call.tailKind() == Call.TailKind.TAIL
                    || call.tailKind() == Call.TailKind.MUSTTAIL);
      }
      return;
    }
    set(Summary.FunctionFlag.HAS_UNKNOWN_CALL, true);
    hasAssembly |= callee instanceof InlineAsm;
    entry.staysInItsModule |= callee instanceof GlobalIFunc ifunc && ifunc.linkage().isLocal();
    if (!(callee instanceof Constant)) {
      addLikelyTargets(call);
    }
  }

  private void addLikelyTargets(Call call) {
    MdNode listed = call.attachments().get(MetadataKinds.CALLEES);
    for (int i = 0; listed != null && i < listed.operandCount(); i++) {
      if (listed.constant(i) instanceof IrFunction target) {
        addEdge(target, 0, Summary.Hotness.UNKNOWN);
      }
    }
    MdNode seen = call.attachments().get(MetadataKinds.PROF);
    if (seen == null
        || seen.operandCount() < 5
        || !"VP".equals(seen.string(0))
        || NodeOperands.number(seen, 1) != 0) {
      return;
    }
    for (int i = 3; i + 1 < Math.min(seen.operandCount(), 3 + 2 * MOST_TARGETS); i += 2) {
      addEdge(
          null, NodeOperands.number(seen, i), profile.hotness(NodeOperands.number(seen, i + 1)));
    }
  }

  /** A sample profile lists what the profiled program had inlined, so that it is imported again. */
  private void addImportedByProfile() {
    MdNode count = function.attachments().get(MetadataKinds.PROF);
    if (CallCounts.isEntryCount(count)) {
      for (int i = 2; count != null && i < count.operandCount(); i++) {
        addEdge(null, NodeOperands.number(count, i), Summary.Hotness.CRITICAL);
      }
    }
  }

  private Summary.Edge addEdge(@Nullable GlobalValue callee, long guid, Summary.Hotness hotness) {
    Object key = callee != null ? callee : Long.valueOf(guid);
    Summary.Edge edge = edges.get(key);
    if (edge == null) {
      edge = new Summary.Edge(callee, guid);
      edges.put(key, edge);
      entry.calls.add(edge);
    }
    edge.hotness = Comparators.max(edge.hotness, hotness);
    return edge;
  }

  private void setFlagsFromAttributes() {
    MemoryEffects effects = MemoryEffects.of(function.attributes().function());
    set(Summary.FunctionFlag.READ_NONE, effects.isNone());
    set(Summary.FunctionFlag.READ_ONLY, !effects.isNone() && !effects.mayWrite());
    set(Summary.FunctionFlag.NO_RECURSE, function.hasAttribute(AttributeKind.NO_RECURSE));
    set(
        Summary.FunctionFlag.RETURN_DOES_NOT_ALIAS,
        function.attributes().result().has(AttributeKind.NO_ALIAS));
    boolean staysACall = function.hasAttribute(AttributeKind.NO_INLINE);
    set(Summary.FunctionFlag.NO_INLINE, staysACall);
    set(Summary.FunctionFlag.ALWAYS_INLINE, function.hasAttribute(AttributeKind.ALWAYS_INLINE));
    set(Summary.FunctionFlag.NO_UNWIND, function.hasAttribute(AttributeKind.NO_UNWIND));
    set(
        Summary.FunctionFlag.MUST_BE_UNREACHABLE,
        function.entryBlock().terminator().opcode() == Opcode.UNREACHABLE);
    // Without a flag of its own, what cannot be inlined is not worth importing.
    entry.staysInItsModule |=
        release.number() < Summary.FunctionFlag.NO_INLINE.since
            && (staysACall || function.functionType().isVarArg());
  }

  private void set(Summary.FunctionFlag flag, boolean holds) {
    if (holds && release.number() >= flag.since) {
      entry.functionFlags |= 1 << flag.ordinal();
    }
  }
}
