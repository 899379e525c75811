package dev.bitloom.passes.internal.inline;

import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.passes.internal.manager.FunctionContext;
import dev.bitloom.passes.internal.manager.ModuleContext;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Inlines one call that the user chose, outside any pipeline's walk. */
public final class SingleInlining {
  private SingleInlining() {}

  /** Why the call cannot be inlined, else null. */
  public static @Nullable String obstacle(Call call) {
    IrFunction target = call.calledFunction();
    if (target == null) {
      return "the call is indirect, or has another signature than its callee";
    }
    if (target.isDeclaration()) {
      return "the callee has no body here";
    }
    if (Frame.isPinnedToEntry(call.function())) {
      return "the caller's entry block must stay whole";
    }
    Callee callee = new Callee(target);
    return callee.suits(Callee.padTypeOf(call.function()))
        ? Compatibility.obstacle(call, callee, false)
        : "their exceptions have different types";
  }

  /** The call must have no {@link #obstacle}. */
  public static void inline(Call call) {
    IrFunction caller = call.function();
    ModuleContext module = ModuleContext.outsidePipeline(caller.module());
    FunctionContext context = module.start(caller);
    Set<BasicBlock> seams = new HashSet<>();
    Frame.gatherAllocas(caller);
    new Splice(context, call, new Callee(requireNonNull(call.calledFunction()))).run(seams);
    Splice.close(caller, seams);
    module.finish(context);
  }
}
