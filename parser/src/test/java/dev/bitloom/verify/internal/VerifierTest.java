package dev.bitloom.verify.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.parser.internal.IrParser;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A case's title is words from the fault that it has, or begins with "valid:" or "warning:". */
final class VerifierTest {
  static List<Case> cases() {
    return Fixtures.cases(VerifierTest.class, "cases").stream()
        .flatMap(file -> file.parts().stream())
        .toList();
  }

  private static String title(Case part) {
    return part.name().substring(part.name().indexOf(": ") + 2);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void findsTheFault(Case part) {
    List<Fault> faults = Verifier.verify(IrParser.parse(part.text()));
    String title = title(part);
    if (title.startsWith("valid:")) {
      assertThat(faults).isEmpty();
    } else {
      assertThat(faults.toString()).contains(title.replace("warning: ", ""));
      assertThat(faults.stream().anyMatch(Fault::isError)).isEqualTo(!title.startsWith("warning:"));
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void llvmAgrees(Case part) {
    Llvm.Result result = Llvm.require(part.release()).run("llvm-as", part.bytes(), "-o", "-");
    String verdict = !result.ok() ? "error" : result.errors().isEmpty() ? "valid" : "warning";
    String title = title(part);
    assertWithMessage(result.errors())
        .that(verdict)
        .isEqualTo(
            title.matches("(valid|warning): .*")
                ? title.substring(0, title.indexOf(':'))
                : "error");
  }

  @Test
  void fixturesAreSound() {
    for (Case module : Fixtures.modules()) {
      assertWithMessage(module.name())
          .that(Verifier.verify(IrParser.parse(module.text())))
          .isEmpty();
    }
  }

  @Test
  void reportsEveryFaultWithItsPlace() {
    IrModule module =
        IrParser.parse(
            """
        @g = common global i8 1
        define i8 @f() {
          %x = add i8 %x, 1
          ret i8 %x
        }
        """);
    Verifier verifier = new Verifier(module);
    List<Fault> faults = new ArrayList<>(verifier.checkGlobals());
    faults.addAll(verifier.fork().checkBody(module.function("f")));
    assertThat(faults).isEqualTo(Verifier.verify(module));
    assertThat(faults.stream().map(Fault::location).toList())
        .containsExactly("global @g", "function @f, `%x = add i8 %x, 1`")
        .inOrder();
  }

  @Test
  void namesTheFirstReleaseWithAConstruct() {
    IrModule module =
        IrParser.parse(
            """
        define noundef i8 @f(i8 %x) {
          %y = or disjoint i8 %x, poison
          %z = freeze i8 %y
          ret i8 %z
        }
        """);
    Internals.ir().setRelease(module.context(), Release.LLVM_9);
    assertThat(Verifier.verify(module).stream().map(Fault::reason).toList())
        .containsExactly(
            "the attribute noundef on a result needs LLVM 11 or later, not LLVM 9",
            "the type ptr needs LLVM 13 or later, not LLVM 9",
            "poison needs LLVM 12 or later, not LLVM 9",
            "or disjoint needs LLVM 18 or later, not LLVM 9",
            "freeze needs LLVM 10 or later, not LLVM 9");
  }

  @Test
  void anOldReleaseCannotAlignAnAtomicUpdate() {
    IrModule module =
        IrParser.parse(
            """
        define void @f(i8* %p) {
          %old = atomicrmw add i8* %p, i8 1 monotonic, align 4
          %pair = cmpxchg i8* %p, i8 0, i8 1 monotonic monotonic, align 4
          ret void
        }
        """,
            Release.LLVM_13);
    assertThat(Verifier.verify(module)).isEmpty();
    Internals.ir().setRelease(module.context(), Release.LLVM_12);
    String reason = "align on atomicrmw and cmpxchg needs LLVM 13 or later, not LLVM 12";
    assertThat(Verifier.verify(module).stream().map(Fault::reason).toList())
        .containsExactly(reason, reason);
  }

  @Test
  void findsWhatOnlyAnEditCanBreak() {
    IrModule module =
        IrParser.parse(
            """
        define i8 @f(i8 %x) {
          %y = add i8 %x, 1
          ret i8 %y
        }
        define void @g() {
          ret void
        }
        """);
    module.function("f").entryBlock().first().remove();
    module.function("g").appendBlock("open");
    assertThat(Verifier.verify(module).stream().map(Fault::reason).toList())
        .containsExactly("an operand is not in this function", "a block must end in a terminator");
  }
}
