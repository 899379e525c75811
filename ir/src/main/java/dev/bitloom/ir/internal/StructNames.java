package dev.bitloom.ir.internal;

import dev.bitloom.ir.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Naming a struct checks nothing, but neither text nor bitcode can hold two of one name. */
public final class StructNames {
  private StructNames() {}

  /** Gives a number to each of these structs whose name an earlier one has. */
  public static void makeUnique(List<StructType> structs) {
    Set<String> taken = new HashSet<>();
    List<StructType> clashing = new ArrayList<>();
    for (StructType struct : structs) {
      if (!struct.name().isEmpty() && !taken.add(struct.name())) {
        clashing.add(struct);
      }
    }
    int number = 0;
    for (StructType struct : clashing) {
      while (!taken.add(struct.name() + "." + number)) {
        number++;
      }
      struct.setName(struct.name() + "." + number);
    }
  }
}
