package dev.bitloom.api.internal;

import dev.bitloom.api.Problem;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.Parallel;
import dev.bitloom.verify.internal.Fault;
import dev.bitloom.verify.internal.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the verifier found.
 *
 * @param debugFaults faults that lie wholly in debug info, for which LLVM does not refuse a module
 */
public record Verdict(List<Problem> errors, List<Problem> debugFaults) {
  public static final Verdict CLEAN = new Verdict(List.of(), List.of());

  public static Verdict of(IrModule module, int threads) {
    // Which function gets the blame for a shared fault depends on the order, so faults are listed
    // by one thread.
    if (threads > 1 && isClean(module, threads)) {
      return CLEAN;
    }
    List<Problem> errors = new ArrayList<>();
    List<Problem> debugFaults = new ArrayList<>();
    for (Fault fault : Verifier.verify(module)) {
      (fault.isError() ? errors : debugFaults).add(new Problem(fault.location(), fault.reason()));
    }
    return new Verdict(errors, debugFaults);
  }

  private static boolean isClean(IrModule module, int threads) {
    Verifier first = new Verifier(module);
    AtomicBoolean clean = new AtomicBoolean(first.checkGlobals().isEmpty());
    List<IrFunction> functions = module.functions();
    List<Verifier> verifiers = new ArrayList<>(List.of(first));
    while (verifiers.size() < Math.min(threads, functions.size())) {
      verifiers.add(first.fork());
    }
    AtomicInteger next = new AtomicInteger();
    Parallel.forEach(
        verifiers,
        threads,
        new Consumer<Verifier>() {
          @Override
          public void accept(Verifier verifier) {
            for (int i = next.getAndIncrement();
                i < functions.size() && clean.get();
                i = next.getAndIncrement()) {
              if (!verifier.checkBody(functions.get(i)).isEmpty()) {
                clean.set(false);
              }
            }
          }
        });
    return clean.get();
  }

  /** Why LLVM would drop a module's debug info however sound it is; null if it would not. */
  public static @Nullable String whyDebugInfoIsDropped(IrModule module) {
    return module.namedMetadata().containsKey("llvm.dbg.cu")
            && module.moduleFlag("Debug Info Version") == null
        ? "LLVM will drop the debug info, since the module lacks the flag \"Debug Info Version\""
        : null;
  }
}
