package dev.bitloom.rules.language;

import java.util.List;

/**
 * Predicates as sets of outcomes: 1 equal, 2 greater, 4 less. For floats 8 is "unordered"; for
 * integers it is "signed", and {@link #INTEGER} is set.
 */
public final class Predicates {
  public static final int INTEGER = 16;

  private static final List<String> NAMES =
      List.of(
          ("never oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une always"
                  + " never eq ugt uge ult ule ne always - - sgt sge slt sle")
              .split(" ", -1));

  private Predicates() {}

  static boolean isName(String word) {
    return NAMES.contains(word);
  }

  /** The code of a predicate, or -1 if it is not one of that kind. */
  public static int code(String name, boolean integer) {
    int code = integer ? NAMES.lastIndexOf(name) : NAMES.indexOf(name);
    return integer == (code >= INTEGER) ? code : -1;
  }

  public static String name(int code) {
    return NAMES.get(code);
  }

  public static boolean isIntegerOrder(int code) {
    return code >= INTEGER && ((code & 2) == 0) != ((code & 4) == 0);
  }
}
