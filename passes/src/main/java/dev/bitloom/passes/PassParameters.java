package dev.bitloom.passes;

import dev.bitloom.passes.internal.manager.Parameters;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What stands in the angle brackets of {@code my-pass<fast;limit=8>}. A pass asks once for each
 * parameter that it knows, and any that is left is the user's error. Of repeats, the last counts.
 */
public final class PassParameters {
  private final String pass;
  private final Parameters given;
  private final Set<String> known = new LinkedHashSet<>();

  PassParameters(String pass, String text) {
    this.pass = pass;
    this.given = new Parameters(pass, text);
  }

  /** True for {@code name}, false for {@code no-name}, and {@code otherwise} for neither. */
  public boolean flag(String name, boolean otherwise) {
    known.add(name);
    return given.flag(name, otherwise);
  }

  /**
   * The number in {@code name=8}.
   *
   * @throws IllegalArgumentException if it is no {@code int}, or is negative
   */
  public int number(String name, int otherwise) {
    known.add(name + "=N");
    return given.number(name, otherwise);
  }

  /**
   * The text in {@code name=text}, which ends at a semicolon or the closing bracket. {@link
   * dev.bitloom.ir.ByteStrings#fromText} makes a name in the IR of it.
   */
  public String text(String name, String otherwise) {
    known.add(name + "=TEXT");
    return given.text(name, otherwise);
  }

  void requireAllRead() {
    List<String> unread = given.unread();
    if (!unread.isEmpty()) {
      throw new IllegalArgumentException(
          "the custom pass "
              + pass
              + (known.isEmpty()
                  ? " takes no parameters"
                  : " has no parameter '"
                      + unread.get(0)
                      + "'; it has "
                      + String.join(", ", known)));
    }
  }
}
