package dev.bitloom.fuzz;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fuzz.internal.change.Copies;
import dev.bitloom.fuzz.internal.change.Cuts;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.verify.internal.Verifier;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Shrinks a valid module for as long as it stays interesting. Every candidate is valid. */
public final class Reducer {
  private final Predicate<IrModule> isInteresting;
  private final Consumer<IrModule> progress;
  private final boolean hadDebugFaults;

  /** Digests of the texts that were tried, so that none is tried twice and the search ends. */
  private final Set<String> tried = new HashSet<>();

  private Copies best;

  private Reducer(IrModule module, Predicate<IrModule> isInteresting, Consumer<IrModule> progress) {
    this.isInteresting = isInteresting;
    this.progress = progress;
    this.hadDebugFaults = !Verifier.verify(module).isEmpty();
    this.best = Copies.of(module);
    tried.add(digest(module));
  }

  /**
   * The smallest interesting module that is found. The given one, which is taken to be interesting,
   * stays as it is.
   *
   * @param isInteresting may change the candidate that it is given
   */
  public static IrModule reduce(IrModule module, Predicate<IrModule> isInteresting) {
    return reduce(module, isInteresting, smaller -> {});
  }

  /** The same, and shows each improvement to {@code progress}. */
  public static IrModule reduce(
      IrModule module, Predicate<IrModule> isInteresting, Consumer<IrModule> progress) {
    Verifier.requireValid(module);
    Reducer reducer = new Reducer(module, isInteresting, progress);
    for (boolean shrank = true; shrank; ) {
      shrank = false;
      for (Cuts cuts : Cuts.values()) {
        shrank |= reducer.apply(cuts);
      }
    }
    return reducer.best.next();
  }

  /** Tries all the edits at once, then halves, quarters and so on, each from the end backwards. */
  private boolean apply(Cuts cuts) {
    boolean shrank = false;
    int count = cuts.edits(best.next()).size();
    for (int run = count; run > 0; run = run == 1 ? 0 : (Math.min(run, count) + 1) / 2) {
      for (int end = count; end > 0; end = Math.min(end - run, count)) {
        if (attempt(cuts, Math.max(0, end - run), end)) {
          shrank = true;
          count = cuts.edits(best.next()).size();
        }
      }
    }
    return shrank;
  }

  private IrModule edited(Cuts cuts, int start, int end) {
    IrModule module = best.next();
    cuts.edits(module).subList(start, end).forEach(Runnable::run);
    return module;
  }

  private boolean attempt(Cuts cuts, int start, int end) {
    IrModule candidate;
    try {
      candidate = edited(cuts, start, end);
    } catch (InvalidIrException refused) {
      return false;
    }
    if (Verifier.verify(candidate).stream().anyMatch(fault -> fault.isError() || !hadDebugFaults)
        || !tried.add(digest(candidate))) {
      return false;
    }
    if (!isInteresting.test(candidate)) {
      return false;
    }
    // The test may have changed the one that it saw.
    IrModule smaller = edited(cuts, start, end);
    best = Copies.of(smaller);
    progress.accept(smaller);
    return true;
  }

  private static String digest(IrModule module) {
    try {
      return ByteStrings.of(
          MessageDigest.getInstance("SHA-256").digest(ByteStrings.bytes(Bitloom.toText(module))));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
  }
}
