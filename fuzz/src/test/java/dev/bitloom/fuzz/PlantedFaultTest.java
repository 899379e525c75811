package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fuzz.internal.campaign.Campaign;
import dev.bitloom.fuzz.internal.campaign.Check;
import dev.bitloom.fuzz.internal.campaign.Finding;
import dev.bitloom.fuzz.internal.campaign.Judge;
import dev.bitloom.fuzz.internal.campaign.Rewriting;
import dev.bitloom.fuzz.internal.campaign.RoundTrip;
import dev.bitloom.fuzz.internal.campaign.Specimen;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.parser.internal.IrParser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Wraps sound components in faulty ones, and expects a campaign to find and reduce each fault. */
class PlantedFaultTest {
  private static final int MOST_SEEDS = 200;
  private static final int SIZE = 15;

  @Test
  void anEnumeratorThatForgetsTheSourceTypeOfAGetelementptr() {
    Check faulty =
        new RoundTrip(
            "write-then-read",
            specimen -> {
              IrModule written = specimen.copy();
              for (Instruction gep : instructions(written, Opcode.GETELEMENTPTR)) {
                if (isNamedOnlyByGeps(written, gep.sourceElementType())) {
                  throw new InvalidIrException("the type is not in the type table");
                }
              }
              return written;
            });
    assertThat(reducedFinding(ModuleGenerator.COVERING, faulty)).contains("= getelementptr ");
  }

  private static boolean isNamedOnlyByGeps(IrModule module, Type type) {
    String name = IrPrinter.of(module).type(type);
    return type instanceof StructType struct
        && !struct.isLiteral()
        && Bitloom.toText(module)
            .lines()
            .filter(line -> line.contains(name))
            .allMatch(line -> line.startsWith(name) || line.contains("= getelementptr "));
  }

  @Test
  void aWriterThatDropsInbounds() {
    Check faulty =
        new RoundTrip(
            "write-then-read",
            specimen -> {
              IrModule written = specimen.copy();
              instructions(written, Opcode.GETELEMENTPTR)
                  .forEach(gep -> gep.setFlags(gep.flags() & ~Flags.INBOUNDS));
              return written;
            });
    assertThat(reducedFinding(ModuleGenerator.COVERING, faulty)).contains("getelementptr inbounds");
  }

  @Test
  void aFoldThatAddsNsw() {
    Check faulty =
        new Rewriting(
            module ->
                instructions(module, Opcode.ADD)
                    .forEach(add -> add.setFlags(add.flags() | Flags.NSW)),
            new Judge());
    assertThat(reducedFinding(ModuleGenerator.RUNNABLE, faulty)).contains("= add ");
  }

  @Test
  void aPassThatRemovesAnExportedFunction() {
    IrModule module = IrParser.parse("define void @f() { ret void }");
    assertThat(
            new Rewriting(copy -> copy.removeAll(List.copyOf(copy.functions())), new Judge())
                .run(new Specimen(module))
                .cause())
        .contains("is removed");
  }

  @Test
  void aPassThatChangesOnlyWhatAnUnchangedFunctionReads() {
    IrModule module =
        IrParser.parse("@c = constant i8 1\ndefine i8 @f() { %v = load i8, ptr @c\n ret i8 %v }");
    Check faulty =
        new Rewriting(
            copy -> copy.variables().get(0).setInitializer(copy.context().intType(8).zero()),
            new Judge());
    assertThat(faulty.run(new Specimen(module)).cause()).isEqualTo("miscompile");
  }

  private static List<Instruction> instructions(IrModule module, Opcode opcode) {
    List<Instruction> all = new ArrayList<>();
    module.functions().forEach(function -> function.forEach(block -> block.forEach(all::add)));
    all.removeIf(instruction -> instruction.opcode() != opcode);
    return all;
  }

  private static String reducedFinding(ModuleGenerator generator, Check check) {
    List<Finding> findings = new ArrayList<>();
    Campaign campaign =
        new Campaign(
            seed -> generator.generate(Release.NEWEST, seed, SIZE),
            List.of(check),
            Duration.ofMinutes(1),
            new Campaign.Listener() {
              @Override
              public void caseDone(long seed) {}

              @Override
              public Consumer<Finding> found(Finding finding) {
                findings.add(finding);
                int index = findings.size() - 1;
                return smaller -> findings.set(index, smaller);
              }
            });
    for (int seed = 0; seed < MOST_SEEDS && findings.isEmpty(); seed++) {
      campaign.run(seed, 1, Duration.ofMinutes(1), 1);
    }
    assertThat(findings).hasSize(1);
    IrModule reduced = findings.get(0).module();
    assertThat(check.run(new Specimen(reduced))).isNotNull();
    String text = Bitloom.toText(reduced);
    assertWithMessage("%s", text).that(text.lines().count()).isLessThan(20);
    return text;
  }
}
