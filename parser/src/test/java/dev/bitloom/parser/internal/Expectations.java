package dev.bitloom.parser.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.fixtures.Case;
import dev.bitloom.fixtures.Fixtures;
import java.util.List;

/**
 * Checks text against a case's {@code ; expect:} lines, in order, and its {@code ; absent:} lines.
 */
public final class Expectations {
  private Expectations() {}

  public static List<Case> parts(Class<?> owner, String folder) {
    return Fixtures.cases(owner, folder).stream().flatMap(file -> file.parts().stream()).toList();
  }

  public static void check(Case example, String text) {
    assertThat(example.directives("expect")).isNotEmpty();
    int from = 0;
    for (String wanted : example.directives("expect")) {
      int at = text.indexOf(wanted, from);
      assertWithMessage("no '%s' after offset %s of:\n%s", wanted, from, text)
          .that(at)
          .isAtLeast(0);
      from = at + wanted.length();
    }
    for (String unwanted : example.directives("absent")) {
      assertThat(text).doesNotContain(unwanted);
    }
  }

  /** Each {@code ; note:} line is part of one note, and there are no others. */
  public static void checkNotes(Case example, List<String> notes) {
    List<String> wanted = example.directives("note");
    assertThat(notes).hasSize(wanted.size());
    for (int i = 0; i < wanted.size(); i++) {
      assertThat(notes.get(i)).contains(wanted.get(i));
    }
  }
}
