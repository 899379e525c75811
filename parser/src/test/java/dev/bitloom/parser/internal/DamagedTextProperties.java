package dev.bitloom.parser.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.IrException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DamagedTextProperties {
  private static final List<String[]> MODULES =
      Fixtures.modules().stream().map(module -> module.text().split("\\b", -1)).toList();

  @Property(tries = 1500, seed = "1")
  void damageGivesAModuleOrAnErrorWithItsPlace(@ForAll long seed) {
    Random random = new Random(seed);
    String[] pieces = MODULES.get(random.nextInt(MODULES.size())).clone();
    int at = random.nextInt(pieces.length);
    switch (random.nextInt(4)) {
      case 0 -> pieces = Arrays.copyOf(pieces, at);
      case 1 -> pieces[at] = String.valueOf((char) random.nextInt(256));
      default -> pieces[at] = pieces[random.nextInt(pieces.length)];
    }
    try {
      IrParser.parse(ByteStrings.bytes(String.join("", pieces)), null, note -> {});
    } catch (IrException refusal) {
      assertThat(refusal.location()).isNotEmpty();
    }
  }
}
