package dev.bitloom.analysis.internal.global;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Remapper;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who mentions each global of a module. Globals keep no use-lists, so this is a snapshot. */
public final class References {
  /** An operand that is the global, or a constant made from it. */
  public record Site(Instruction user, int index) {
    public Value operand() {
      return user.operand(index);
    }
  }

  private final Map<GlobalValue, List<Site>> sites = new HashMap<>();
  private final Set<GlobalValue> heldByData = new HashSet<>();

  private final boolean heedsDebugCalls;

  public References(IrModule module) {
    this(module, true);
  }

  /** What a pass would find, since it gets debug intrinsics as records. */
  public static References asPassesSee(IrModule module) {
    return new References(module, false);
  }

  private References(IrModule module, boolean heedsDebugCalls) {
    this.heedsDebugCalls = heedsDebugCalls;
    Remapper data =
        new Remapper() {
          @Override
          protected Constant global(GlobalValue global) {
            heldByData.add(global);
            return global;
          }

          /** Debug info needs nothing; all other metadata does. */
          @Override
          protected Distinct treatment(MdNode distinct) {
            return distinct.kind() == NodeKind.TUPLE ? Distinct.UPDATE : Distinct.KEEP;
          }
        };
    data.remapNamedMetadata(module);
    Mentions mentions = new Mentions();
    for (GlobalValue global : module.globals()) {
      data.mapContent(global, global);
      for (BasicBlock block = global instanceof IrFunction function ? function.firstBlock() : null;
          block != null;
          block = block.next()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          add(at, mentions, data);
        }
      }
    }
  }

  private void add(Instruction user, Mentions mentions, Remapper data) {
    for (int i = 0; i < user.operandCount(); i++) {
      if (user.operand(i) instanceof Constant constant) {
        for (GlobalValue global : mentions.in(constant)) {
          sites.computeIfAbsent(global, unused -> new ArrayList<>()).add(new Site(user, i));
        }
      } else if (user.operand(i) instanceof MetadataValue
          && (heedsDebugCalls || !Intrinsic.of(user).isIn("dbg."))) {
        data.value(user.operand(i));
      }
    }
    data.attachments(user.attachments());
  }

  /** In the order of the module's text. */
  public List<Site> sitesOf(GlobalValue global) {
    return sites.getOrDefault(global, List.of());
  }

  /** Whether an initializer, an alias, a function's header or metadata mentions a global. */
  public boolean isHeldByData(GlobalValue global) {
    return heldByData.contains(global);
  }

  /** All the calls of a function, if nothing else can get at it; else null. */
  public @Nullable List<Call> onlyCallsOf(IrFunction function) {
    return function.linkage().isLocal() ? directCallsOf(function) : null;
  }

  /** The calls of a function, if this module uses it in no other way; else null. */
  public @Nullable List<Call> directCallsOf(IrFunction function) {
    if (isHeldByData(function)) {
      return null;
    }
    List<Call> calls = new ArrayList<>();
    for (Site site : sitesOf(function)) {
      if (!(site.user instanceof Call call)
          || site.index != call.calleeIndex()
          || call.calledFunction() != function) {
        return null;
      }
      calls.add(call);
    }
    return calls;
  }
}
