package dev.bitloom.ir.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.parser.internal.IrParser;
import dev.bitloom.verify.internal.Verifier;
import org.junit.jupiter.api.Test;

class RemapperTest {
  @Test
  void replacesAGlobalInConstantsCodeAndCyclesOfMetadata() {
    String text =
        """
        @old = global i8 0
        @new = global i8 1
        @table = global [1 x ptr] [ptr getelementptr (i8, ptr @USED, i64 1)]
        define ptr @f() {
          ret ptr @USED, !note !2
        }
        !named = !{!0}
        !0 = !{!1, !"uniqued cycle"}
        !1 = !{!0, ptr @USED}
        !2 = distinct !{!2, !{ptr @USED}}
        """;
    IrModule module = IrParser.parse(text.replace("USED", "old"));
    Remapper remapper = new Remapper();
    remapper.put(module.global("old"), module.global("new"));
    remapper.remap(module);
    assertThat(IrPrinter.text(module))
        .isEqualTo(IrPrinter.text(IrParser.parse(text.replace("USED", "new"))));
  }

  @Test
  void copiesABodyThatUsesValuesBeforeTheirDefinitions() {
    IrModule module =
        IrParser.parse(
            """
        define i8 @original(i8 %a) {
        entry:
          br label %loop
        exit:
          ret i8 %next
        loop:
          %i = phi i8 [ %a, %entry ], [ %next, %loop ]
          %next = add nsw i8 %i, 1
          %done = icmp eq i8 %next, 0
          br i1 %done, label %exit, label %loop
        }
        declare i8 @copy(i8)
        """);
    new Remapper().copyBody(module.function("original"), module.function("copy"));
    Verifier.requireValid(module);
    IrPrinter printer = IrPrinter.of(module);
    assertThat(printer.definition(module.function("copy")).replace("@copy", "@original"))
        .isEqualTo(printer.definition(module.function("original")));
  }
}
