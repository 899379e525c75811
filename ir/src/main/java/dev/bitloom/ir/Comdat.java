package dev.bitloom.ir;

import java.util.Locale;

/**
 * A group of globals that the linker keeps or drops together. {@link IrModule#comdat} makes one.
 */
public final class Comdat {
  /** How the linker chooses among groups of the same name. */
  public enum Selection implements Keyword {
    ANY,
    EXACTMATCH,
    LARGEST,
    NODEDUPLICATE,
    SAMESIZE;

    private final String word = name().toLowerCase(Locale.ROOT);

    @Override
    public String keyword() {
      return word;
    }
  }

  private final String name;
  private Selection selection = Selection.ANY;

  final IrModule module;

  Comdat(IrModule module, String name) {
    this.module = module;
    this.name = ByteStrings.checked(name);
  }

  /** The name, without its {@code $}. */
  public String name() {
    return name;
  }

  /** How the linker chooses; {@code ANY} at first. */
  public Selection selection() {
    return selection;
  }

  /** Sets how the linker chooses. */
  public void setSelection(Selection newSelection) {
    selection = newSelection;
  }
}
