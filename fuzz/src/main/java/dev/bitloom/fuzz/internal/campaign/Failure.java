package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.verify.internal.Fault;
import dev.bitloom.verify.internal.Verifier;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How a module failed a check.
 *
 * @param cause the same for failures that look alike, and kept by reduction
 * @param detail what is particular to this one
 */
public record Failure(String cause, String detail) {
  /** A message without the names, types and numbers that vary from case to case. */
  static String gist(String message) {
    String words =
        message
            .lines()
            .findFirst()
            .orElse("")
            .replaceAll("\"[^\"]*\"|'[^']*'|[<\\[{].*[>\\]}]|\\S*[%@!#\\d]\\S*", "_");
    return words.substring(0, Math.min(words.length(), 80));
  }

  static Failure of(String step, Throwable thrown) {
    if (thrown instanceof IrException refusal) {
      return new Failure(
          step + " refuses: " + gist(refusal.reason()), String.valueOf(refusal.getMessage()));
    }
    List<String> frames = ownFrames(thrown.getStackTrace());
    return new Failure(
        step
            + " throws "
            + thrown.getClass().getSimpleName()
            + (frames.isEmpty() ? "" : " at " + frames.get(0)),
        thrown + "\n" + String.join("\n", frames));
  }

  /** The innermost few frames that are in our code. */
  static List<String> ownFrames(StackTraceElement[] stack) {
    return Arrays.stream(stack)
        .map(String::valueOf)
        .filter(frame -> frame.contains("dev.bitloom."))
        .limit(8)
        .toList();
  }

  /** The first fault of a module that should have none, else null. */
  static @Nullable Failure ofInvalid(String step, IrModule module) {
    List<Fault> faults = Verifier.verify(module);
    return faults.isEmpty()
        ? null
        : new Failure(
            step + " gives invalid IR: " + gist(faults.get(0).reason()), faults.get(0).toString());
  }

  /** The first line on which two texts differ, else null. */
  static @Nullable Failure ofTexts(String step, String expected, String actual) {
    if (expected.equals(actual)) {
      return null;
    }
    List<String> before = (expected + "<end>").lines().toList();
    List<String> after = (actual + "<end>").lines().toList();
    int line = 0;
    while (before.get(line).equals(after.get(line))) {
      line++;
    }
    return new Failure(
        step + " changes " + subject(before.get(line)),
        "- " + before.get(line) + "\n+ " + after.get(line));
  }

  private static String subject(String line) {
    if (line.startsWith("%") || line.startsWith("@")) {
      return line.startsWith("%") ? "a struct" : "a global";
    }
    String statement = line.strip().replaceFirst("^[%!$](\"[^\"]*\"|\\S+) = (distinct )?", "");
    return "'" + statement.replaceFirst("(?s)(?<=.)[^\\w].*", "") + "'";
  }

  /** The operations that a module's code is made of, but for those that any function needs. */
  static String operations(IrModule module) {
    Set<String> names = new TreeSet<>();
    for (IrFunction function : module.functions()) {
      for (Instruction instruction : function.instructions()) {
        Intrinsic intrinsic = Intrinsic.of(instruction);
        names.add(
            intrinsic == Intrinsic.NONE ? instruction.opcode().keyword() : intrinsic.baseName());
      }
    }
    names.removeAll(List.of("ret", "br", "call"));
    return String.join(", ", names);
  }
}
