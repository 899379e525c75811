package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * What some pointers are believed to point to. Pointers that flow into each other come to share
 * one, unless they are known to point to different types; there a cast will be needed.
 *
 * <p>The type is one of the opaque module's. The pointers within it have pointees of their own: the
 * {@link #inner} ones for a pointer, a sequence or a function, and for an identified struct those
 * of its fields, which {@link PointeeInference} keeps.
 */
final class Pointee {
  /** How many levels of pointers are told apart. Deeper ones point to bytes. */
  static final int DEPTH = 8;

  private static final Pointee[] NONE = {};

  private Pointee parent = this;
  private @Nullable Type type;
  private @Nullable Pointee[] inner = NONE;

  /** The pointee with typed pointers, once it has been spelled. */
  @Nullable Type spelled;

  /** Whether it is being spelled, so that reaching it again is a cycle. */
  boolean isOpen;

  /** One that nothing is known of. */
  Pointee() {}

  /**
   * A known one.
   *
   * @param inner for a function type, one for each part; else one. Null stands for bytes
   */
  static Pointee of(Type type, @Nullable Pointee... inner) {
    Pointee pointee = new Pointee();
    pointee.type = type;
    pointee.inner = inner;
    return pointee;
  }

  /** A known one, of whose own pointers nothing is known yet. */
  static Pointee withUnknownPointees(Type type) {
    return of(type, isNeededBy(type) ? new Pointee() : null);
  }

  /** Whether a type is a pointer, or an array or a vector of them, all with one pointee. */
  static boolean isNeededBy(Type type) {
    Type element = type;
    while (element.isVector() || element instanceof ArrayType) {
      element = element.part(0);
    }
    return element.isPointer();
  }

  /** The representative of all that have been merged with this one. */
  Pointee root() {
    Pointee root = this;
    while (root.parent != root) {
      root.parent = root.parent.parent;
      root = root.parent;
    }
    return root;
  }

  @Nullable Type type() {
    return root().type;
  }

  @Nullable Pointee inner(int index) {
    @Nullable Pointee[] known = root().inner;
    return index < known.length ? known[index] : null;
  }

  /** Makes two the same, as far as what is known of each allows. */
  static void merge(@Nullable Pointee first, @Nullable Pointee second) {
    merge(first, second, DEPTH);
  }

  private static void merge(@Nullable Pointee first, @Nullable Pointee second, int depth) {
    if (first == null || second == null) {
      return;
    }
    Pointee a = first.root();
    Pointee b = second.root();
    if (a.type == null) {
      a.parent = b;
    } else if (b.type == null) {
      b.parent = a;
    } else if (a != b && a.type == b.type && depth > 0) {
      // A function has many parts, so going deep through one could take exponential time.
      int remaining = a.type instanceof FunctionType ? 0 : depth - 1;
      for (int i = 0; i < Math.min(a.inner.length, b.inner.length); i++) {
        merge(a.inner[i], b.inner[i], remaining);
      }
    }
  }
}
