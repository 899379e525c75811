package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.api.Bitloom;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Another tool, which reads bitcode and writes either form, does what is expected of it. */
public final class Through implements Check {
  private static final String STEP = "the tool";

  /** What the tool must do with a valid module. */
  public enum Expectation {
    SAME,
    REFINEMENT,
    NO_CRASH
  }

  private final Tool tool;
  private final Expectation expectation;
  private final Judge judge;

  public Through(Tool tool, Expectation expectation, Judge judge) {
    this.tool = tool;
    this.expectation = expectation;
    this.judge = judge;
  }

  @Override
  public String name() {
    return "the trip through the tool";
  }

  @Override
  public @Nullable Failure run(Specimen specimen) {
    return run(specimen, false);
  }

  @Override
  public @Nullable Failure runAndCount(Specimen specimen) {
    return run(specimen, true);
  }

  private @Nullable Failure run(Specimen specimen, boolean counts) {
    try (Scratch scratch = Scratch.create()) {
      Path in = Files.write(scratch.folder().resolve("in.bc"), specimen.bitcode());
      Path out = scratch.folder().resolve("out.bc");
      Tool.Result result = tool.run(scratch.folder(), in, out);
      if (result.status() < 0) {
        return new Failure(
            STEP + " does not finish", "it was stopped after " + tool.limit().toSeconds() + " s");
      } else if (result.status() != 0) {
        return Crashes.of(STEP, result);
      } else if (expectation == Expectation.NO_CRASH) {
        return null;
      } else if (!Files.isRegularFile(out)) {
        return new Failure(STEP + " writes no output", result.complaint());
      }
      IrModule after;
      try {
        after = Bitloom.read(Files.readAllBytes(out), specimen.module().release());
      } catch (IrException unreadable) {
        return Failure.of("reading the tool's output", unreadable);
      }
      return expectation == Expectation.SAME
          ? compare(specimen, after, result.complaint())
          : judge.failure(STEP, specimen, after, Set.copyOf(after.functions()), counts);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable Failure compare(Specimen specimen, IrModule after, String complaint) {
    Failure changed = Failure.ofTexts(STEP, specimen.text(), Bitloom.toText(after));
    return changed == null || complaint.isBlank()
        ? changed
        : new Failure(STEP + " says: " + Failure.gist(complaint), complaint + changed.detail());
  }

  /**
   * Nothing tells which of another's rewrites was wrong, but the operations that a small case
   * needs.
   */
  @Override
  public boolean isToldApartByReducing(Failure failure) {
    return failure.cause().equals(Judge.MISCOMPILE);
  }
}
