package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.up.LayoutUpgrade;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UnsupportedIrException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Gives a module a data layout that the target reads and, where that is safe, that it expects. */
final class LayoutLowering {
  /** The components that only guide what is made later, or state what functions are aligned to. */
  private static final String HINTS = "FG";

  private final Lowering lowering;
  private final List<String> components;

  private LayoutLowering(Lowering lowering, String text) {
    this.lowering = lowering;
    this.components = new ArrayList<>(Arrays.asList(text.split("-", -1)));
  }

  static void run(Lowering lowering, Set<Type> laidOut) {
    String text = lowering.module.dataLayout().toString();
    if (text.isEmpty()) {
      return;
    }
    LayoutLowering step = new LayoutLowering(lowering, text);
    step.components.replaceAll(step::respell);
    step.components.removeIf(step::isUnreadableHint);
    DataLayout readable = DataLayout.parse(String.join("-", step.components));
    String usual =
        lowering.backEnd == null
            ? null
            : lowering.backEnd.layoutFor(text, lowering.source, lowering.target);
    DataLayout expected = usual != null ? DataLayout.parse(usual) : step.withoutLaterAdditions();
    DataLayout chosen = readable;
    if (!readable.equals(expected)) {
      Padding padding = new Padding(lowering.module, readable, expected);
      if (padding.isPossible(laidOut)) {
        padding.apply(lowering);
        chosen = expected;
      }
      lowering.count(chosen.equals(expected) ? Downgrade.TARGET_LAYOUT : Downgrade.KEPT_LAYOUT);
    }
    String fault = chosen.whyNot(lowering.target);
    if (fault != null) {
      throw new UnsupportedIrException(fault);
    }
    lowering.module.setDataLayout(chosen);
  }

  private boolean isUnreadable(String component) {
    return DataLayout.parse(component).whyNot(lowering.target) != null;
  }

  /** Takes away an address space's name, which text alone uses. */
  private String respell(String component) {
    int open = component.indexOf('(');
    if (open < 0 || !isUnreadable(component)) {
      return component;
    }
    lowering.count(Downgrade.LAYOUT_HINT, "address space name");
    return component.substring(0, open) + component.substring(component.indexOf(')') + 1);
  }

  private boolean isUnreadableHint(String component) {
    boolean drops =
        !component.isEmpty() && HINTS.indexOf(component.charAt(0)) >= 0 && isUnreadable(component);
    if (drops) {
      lowering.count(Downgrade.LAYOUT_HINT, ByteStrings.escape(component));
    }
    return drops;
  }

  /** Without what the source would add to the layout on loading, and with what the target would. */
  private DataLayout withoutLaterAdditions() {
    List<String> kept = new ArrayList<>(components);
    for (String component : components) {
      // The three pointers of mixed size come and go together.
      String family = component.startsWith("p27") ? "p27" : component;
      List<String> without = new ArrayList<>(kept);
      without.removeIf(
          other -> other.equals(family) || (other.startsWith("p27") && family.equals("p27")));
      if (upgraded(without, lowering.source).contains(component)
          && !upgraded(without, lowering.target).contains(component)) {
        kept = without;
      }
    }
    boolean changed = kept.size() != components.size();
    return DataLayout.parse(String.join("-", changed ? upgraded(kept, lowering.target) : kept));
  }

  private List<String> upgraded(List<String> layout, Release release) {
    String text =
        LayoutUpgrade.upgraded(String.join("-", layout), lowering.module.targetTriple(), release);
    return Arrays.asList(text.split("-", -1));
  }
}
