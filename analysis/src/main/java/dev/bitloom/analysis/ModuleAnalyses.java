package dev.bitloom.analysis;

import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.ImmutableGraph;
import dev.bitloom.analysis.internal.global.Mentions;
import dev.bitloom.analysis.internal.global.References;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The analyses of a whole valid module, for one thread. Each reads every body on first need, and is
 * kept. They do not follow edits; after one, call {@link #invalidate} and ask again.
 */
public final class ModuleAnalyses {
  private record Calls(ImmutableGraph<IrFunction> graph, List<Call> indirect) {}

  private final IrModule module;
  private @Nullable Calls calls;
  private @Nullable References references;
  private @Nullable ImmutableSetMultimap<GlobalValue, GlobalValue> holders;

  private ModuleAnalyses(IrModule module) {
    this.module = module;
  }

  /** New analyses, of which none is computed yet. */
  public static ModuleAnalyses of(IrModule module) {
    return new ModuleAnalyses(module);
  }

  /**
   * The call graph. Its nodes are all the functions in order, declarations too. An edge leads from
   * each to those that it calls by name, also through a cast or an alias that the linker cannot
   * replace. It lacks the {@link #indirectCalls}, and whatever other modules call.
   */
  public ImmutableGraph<IrFunction> callGraph() {
    return calls().graph;
  }

  /** The calls that may reach a function but have no edge in the graph, in the module's order. */
  public List<Call> indirectCalls() {
    return calls().indirect;
  }

  /**
   * The instructions that have a global as an operand, or inside a constant operand; each once, in
   * the module's order. Metadata does not count.
   */
  public List<Instruction> usersOf(GlobalValue global) {
    requireOwn(global);
    if (references == null) {
      references = new References(module);
    }
    return references.sitesOf(global).stream().map(References.Site::user).distinct().toList();
  }

  /**
   * The globals that use one outside any code: in an initializer, as an alias's target or an
   * ifunc's resolver, or as a function's personality, prefix or prologue.
   */
  public List<GlobalValue> holdersOf(GlobalValue global) {
    requireOwn(global);
    if (holders == null) {
      ImmutableSetMultimap.Builder<GlobalValue, GlobalValue> found = ImmutableSetMultimap.builder();
      Mentions mentions = new Mentions();
      for (GlobalValue holder : module.globals()) {
        contentsOf(holder)
            .flatMap(Stream::ofNullable)
            .flatMap(constant -> mentions.in(constant).stream())
            .forEach(held -> found.put(held, holder));
      }
      holders = found.build();
    }
    return holders.get(global).asList();
  }

  /** Forgets what was computed. */
  public void invalidate() {
    calls = null;
    references = null;
    holders = null;
  }

  private Calls calls() {
    if (calls == null) {
      ImmutableGraph.Builder<IrFunction> graph =
          GraphBuilder.directed().allowsSelfLoops(true).immutable();
      module.functions().forEach(graph::addNode);
      List<Call> indirect = new ArrayList<>();
      for (IrFunction caller : module.functions()) {
        for (Instruction instruction : caller.instructions()) {
          if (instruction instanceof Call call && !(call.callee() instanceof InlineAsm)) {
            if (targetOf(call) instanceof IrFunction callee) {
              graph.putEdge(caller, callee);
            } else {
              indirect.add(call);
            }
          }
        }
      }
      calls = new Calls(graph.build(), List.copyOf(indirect));
    }
    return calls;
  }

  private static Value targetOf(Call call) {
    Value target = Pointers.stripCasts(call.callee());
    Set<GlobalAlias> seen = new HashSet<>();
    while (target instanceof GlobalAlias alias && !alias.isInterposable() && seen.add(alias)) {
      target = Pointers.stripCasts(alias.aliasee());
    }
    return target;
  }

  private static Stream<@Nullable Constant> contentsOf(GlobalValue global) {
    if (global instanceof IrFunction function) {
      return Stream.of(function.personality(), function.prefixData(), function.prologueData());
    }
    if (global instanceof GlobalVariable variable) {
      return Stream.ofNullable(variable.initializer());
    }
    return Stream.of(
        global instanceof GlobalAlias alias ? alias.aliasee() : ((GlobalIFunc) global).resolver());
  }

  private void requireOwn(GlobalValue global) {
    if (global.module() != module) {
      throw new IllegalArgumentException(global + " belongs to another module");
    }
  }
}
