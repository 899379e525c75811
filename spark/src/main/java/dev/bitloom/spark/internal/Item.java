package dev.bitloom.spark.internal;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One input of a folder job. It is no record, since Spark's Kryo cannot serialize one. */
final class Item implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Its path below the input folder. */
  final String name;

  /** Its result's path below the output folder. */
  final String target;

  final long size;

  /** Why it cannot be run, if that is known already. */
  final @Nullable String obstacle;

  Item(String name, String target, long size, @Nullable String obstacle) {
    this.name = name;
    this.target = target;
    this.size = size;
    this.obstacle = obstacle;
  }
}
