package dev.bitloom.passes.internal.manager;

import dev.bitloom.passes.remark.Remark;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What {@link dev.bitloom.passes.PipelineOptions} chose, as passes read it. */
public record Settings(
    int threads,
    boolean verifiesEach,
    boolean traces,
    Set<String> printAfter,
    Set<String> disabledRules,
    long rewriteLimit,
    @Nullable Consumer<String> sink,
    @Nullable Counters statistics,
    @Nullable Consumer<Remark> remarks,
    Set<String> publicNames,
    List<String> forcedAttributes) {
  /** One thread, and nothing else. */
  public static final Settings PLAIN =
      new Settings(
          1,
          false,
          false,
          Set.of(),
          Set.of(),
          Long.MAX_VALUE,
          null,
          null,
          null,
          Set.of(),
          List.of());

  boolean printsAfter(String pass) {
    return printAfter.contains(pass);
  }

  /** Whether the module is verified or printed after this pass. */
  boolean inspects(String pass) {
    return verifiesEach || printsAfter(pass);
  }

  /** Whether rewrites are numbered, which needs the functions to be taken in order. */
  public boolean isSequential() {
    return traces || rewriteLimit != Long.MAX_VALUE;
  }

  /** Passes a text to the log, if there is one. */
  public void log(String text) {
    if (sink != null) {
      sink.accept(text);
    }
  }
}
