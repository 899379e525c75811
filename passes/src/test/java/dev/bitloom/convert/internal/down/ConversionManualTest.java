package dev.bitloom.convert.internal.down;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.internal.Feature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The manual's tables are the code's. Running with {@code -Dbitloom.update=true} rewrites them. */
class ConversionManualTest {
  private static final Path MANUAL = Path.of("../docs/conversion.md");
  private static final String START = "<!-- generated -->\n";
  private static final String END = "<!-- end of generated -->\n";

  @Test
  void tablesAreUpToDate() throws IOException {
    String text = Files.readString(MANUAL);
    String current =
        text.substring(0, text.indexOf(START) + START.length())
            + constructs()
            + attributes()
            + text.substring(text.indexOf(END));
    if (Boolean.getBoolean("bitloom.update")) {
      Files.writeString(MANUAL, current);
    } else {
      assertThat(text).isEqualTo(current);
    }
  }

  private static String constructs() {
    StringBuilder table =
        new StringBuilder("| Construct | Below | Outcome | Becomes |\n|---|---|---|---|\n");
    for (Downgrade row : Downgrade.values()) {
      String below =
          row.releases == null ? "its first" : Integer.toString(row.releases.first().number());
      table.append(
          "| %s | %s | %s | %s |\n".formatted(row.construct, below, row.outcome.word, row.result));
    }
    for (Feature feature : Downgrade.REFUSED) {
      table.append(
          "| %s | %d | refused |  |\n"
              .formatted(feature.description(), feature.releases().first().number()));
    }
    return table.toString();
  }

  private static String attributes() {
    return "\nThe protection attributes are "
        + names(AttributeLowering.PROTECTIONS)
        + ".\n\nThese attributes are refused where the target lacks them: "
        + names(AttributeLowering.ESSENTIAL)
        + ".\n";
  }

  private static String names(Set<AttributeKind> kinds) {
    return kinds.stream().map(kind -> "`" + kind.text() + "`").collect(Collectors.joining(", "));
  }
}
