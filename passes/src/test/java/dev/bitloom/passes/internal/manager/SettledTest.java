package dev.bitloom.passes.internal.manager;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.cfg.Blocks;
import dev.bitloom.parser.internal.IrParser;
import dev.bitloom.passes.internal.inline.Inliner;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which runs of a function pass the manager leaves out. */
class SettledTest {
  private static final String TEXT =
      """
      define void @leaf() alwaysinline {
        ret void
      }
      define void @caller() {
        call void @leaf()
        ret void
      }
      """;

  private final List<String> visits = new ArrayList<>();
  private final Step idle = visiting("idle", Change.NONE);

  private Step visiting(String name, Change change) {
    FunctionPass pass =
        context -> {
          visits.add(name + " " + context.function().name());
          if (change != Change.NONE) {
            context.function().entryBlock().prepend(Instructions.freeze(context.function()));
          }
          return change;
        };
    return new Step(name, pass);
  }

  private void run(Step... steps) {
    Settings plain = Settings.PLAIN;
    PassManager.run(List.of(steps), IrParser.parse(TEXT, Release.NEWEST), plain, note -> {});
  }

  @Test
  void aPassThatFoundNothingWaitsForAChange() {
    run(idle, idle, visiting("busy", Change.INSTRUCTIONS), idle);
    assertThat(visits)
        .containsExactly(
            "idle leaf", "busy leaf", "idle leaf", "idle caller", "busy caller", "idle caller")
        .inOrder();
  }

  @Test
  void aPassThatChangedSomethingRunsAgain() {
    Step busy = visiting("busy", Change.INSTRUCTIONS);
    run(busy, busy);
    assertThat(visits).hasSize(4);
  }

  @Test
  void inliningWakesOnlyTheCaller() {
    run(
        idle,
        new Step(
            "cgscc", new ComponentGroup(List.of(new Step("always-inline", Inliner.forced())), 0)),
        idle);
    assertThat(visits).containsExactly("idle leaf", "idle caller", "idle caller").inOrder();
  }

  @Test
  void anUnknownModulePassWakesEveryFunction() {
    run(idle, new Step("custom", (ModulePass) context -> false), idle);
    assertThat(visits).hasSize(4);
  }

  @Test
  void theAuditCatchesAPassThatHidesAChange() {
    FunctionPass addsCode =
        context -> {
          context.function().entryBlock().prepend(Instructions.freeze(context.function()));
          return Change.NONE;
        };
    FunctionPass addsABlock =
        context -> {
          BasicBlock entry = context.function().entryBlock();
          entry.append(Instructions.branch(Blocks.splitAt(entry.terminator(), "")));
          return Change.INSTRUCTIONS;
        };
    assertThat(assertThrows(IllegalStateException.class, () -> run(new Step("liar", addsCode))))
        .hasMessageThat()
        .contains("liar says that it changed nothing");
    assertThat(assertThrows(IllegalStateException.class, () -> run(new Step("liar", addsABlock))))
        .hasMessageThat()
        .contains("kept the control flow");
  }
}
