package dev.bitloom.prove;

import dev.bitloom.ir.ApInt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An input that the solver found.
 *
 * @param arguments the lanes and members of each
 * @param memory those bytes of the first memory that are read
 * @param results what the calls that may write return, in their order
 */
public record Witness(List<List<Scalar>> arguments, List<Cell> memory, List<List<Scalar>> results) {
  /**
   * One lane or member.
   *
   * @param place where it points, if it is a pointer into some object
   */
  public record Scalar(ApInt bits, boolean isPoison, @Nullable Place place) {}

  /**
   * An address in an object.
   *
   * @param object the same number for the same object
   * @param global the object's name, if it is a global; else empty
   * @param offset from the start of that global
   */
  public record Place(int object, String global, long address, long offset) {}

  /** A byte of memory. */
  public record Cell(Place place, int value) {}
}
