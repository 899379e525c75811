package dev.bitloom.ir;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.ir.internal.Interner;
import dev.bitloom.ir.internal.Parallel;
import dev.bitloom.parser.internal.IrParser;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the IR shares between values and threads, and what it keeps count of. */
class StorageTest {
  private static final String TEXT =
      """
      define i32 @f(i32 %0) {
        %2 = add i32 %0, 1
        %3 = add i32 %0, 2
        br label %4
      4:
        ret i32 %2
      }
      """;

  @Test
  void aNameIsNoticedHoweverItArrives() {
    IrFunction function = IrParser.parse(TEXT, Release.NEWEST).function("f");
    Instruction first = function.entryBlock().first();
    first.setName("x");
    function.makeNamesUnique();

    Instruction copy = first.copy();
    copy.insertAfter(first);
    function.makeNamesUnique();
    assertThat(copy.name()).isEqualTo("x1");

    BasicBlock last = function.entryBlock().next();
    function.removeBlock(last);
    last.setName("x");
    function.insertBlock(last, function.entryBlock());
    function.makeNamesUnique();
    assertThat(last.name()).isEqualTo("x2");

    function.argument(0).setName("x");
    function.makeNamesUnique();
    assertThat(first.name()).isEqualTo("x3");
  }

  @Test
  void anAdditionIsRefusedIfItsChainHasChanged() {
    Interner<String> table = new Interner<>();
    Interner.Link<String> stale = table.chain(7);
    assertThat(table.add(7, stale, "first")).isTrue();
    assertThat(table.add(7, stale, "second")).isFalse();
    assertThat(table.chain(7).entry).isEqualTo("first");
  }

  @Test
  void threadsThatRaceGetTheSameObjects() {
    IrContext context = new IrModule(Release.NEWEST).context();
    List<List<MdNode>> results = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Parallel.forEach(
        results,
        results.size(),
        nodes -> {
          for (int i = 1; i < 20_000; i++) {
            Constant number = IntConstant.of(context.intType(32), i);
            Constant zeros = ArrayType.of(number.type(), i).zero();
            nodes.add(
                MdNode.tuple(
                    context,
                    MdString.of(context, "s" + i),
                    ValueMetadata.of(number),
                    ValueMetadata.of(zeros)));
          }
        });
    assertThat(results.get(1)).isEqualTo(results.get(0));
    assertThat(results.get(2)).isEqualTo(results.get(0));
  }

  @Test
  void aNameOrAttachmentStaysWithItsInstruction() {
    IrFunction function = IrParser.parse(TEXT).function("f");
    Instruction first = function.entryBlock().first();
    first.setName("sum");
    first.next().attach(MetadataKinds.ANNOTATION, MdNode.tuple(function.context()));
    assertThat(first.attachments().isEmpty()).isTrue();
    assertThat(first.next().name()).isEmpty();
    assertThat(function.lastBlock().first().name()).isEmpty();
    assertThat(function.lastBlock().first().attachments().isEmpty()).isTrue();
  }

  @Test
  void theCountOfInstructionsFollowsEveryChange() {
    IrFunction function = IrParser.parse(TEXT).function("f");
    BasicBlock last = function.lastBlock();
    assertThat(function.instructionCount()).isEqualTo(4);
    function.entryBlock().first().next().erase();
    assertThat(function.instructionCount()).isEqualTo(3);
    function.removeBlock(last);
    last.prepend(Instructions.freeze(function.argument(0)));
    assertThat(function.instructionCount()).isEqualTo(2);
    function.appendBlock(last);
    assertThat(function.instructionCount()).isEqualTo(4);
    function.deleteBody();
    assertThat(function.instructionCount()).isEqualTo(0);
  }
}
