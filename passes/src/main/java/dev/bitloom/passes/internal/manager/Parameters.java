package dev.bitloom.passes.internal.manager;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;

/**
 * What stands between a pass's angle brackets. A pass asks for those that it knows; any other is an
 * error.
 */
public final class Parameters {
  private final String pass;
  private final List<String> unread = new ArrayList<>();

  public Parameters(String pass, String text) {
    this.pass = pass;
    for (String word : text.split(";", -1)) {
      if (!word.isBlank()) {
        unread.add(word.strip());
      }
    }
  }

  /** Whether {@code name} is given, or else {@code no-name}. */
  public boolean flag(String name, boolean otherwise) {
    int on = unread.lastIndexOf(name);
    int off = unread.lastIndexOf("no-" + name);
    accept(name, "no-" + name);
    return on == off ? otherwise : on > off;
  }

  /** The number in {@code name=N}. */
  public int number(String name, int otherwise) {
    int number = otherwise;
    for (String word : List.copyOf(unread)) {
      if (word.startsWith(name + "=")) {
        Integer given = Ints.tryParse(word.substring(name.length() + 1));
        if (given == null || given < 0) {
          throw new IllegalArgumentException(
              pass
                  + "'s "
                  + name
                  + " takes a number, not '"
                  + word.substring(name.length() + 1)
                  + "'");
        }
        number = given;
        unread.remove(word);
      }
    }
    return number;
  }

  /** The text in {@code name=TEXT}. */
  public String text(String name, String otherwise) {
    String text = otherwise;
    for (String word : unread()) {
      if (word.startsWith(name + "=")) {
        text = word.substring(name.length() + 1);
        unread.remove(word);
      }
    }
    return text;
  }

  /** A copy of those that nobody has asked for. */
  public List<String> unread() {
    return List.copyOf(unread);
  }

  /** Takes parameters that ask for what the pass does anyway. */
  public void accept(String... words) {
    unread.removeAll(List.of(words));
  }

  public void requireAllRead() {
    if (!unread.isEmpty()) {
      throw new IllegalArgumentException(
          "bitloom's " + pass + " has no parameter '" + unread.get(0) + "'");
    }
  }
}
