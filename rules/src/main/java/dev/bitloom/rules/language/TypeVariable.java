package dev.bitloom.rules.language;

/** An element type, or a shape (scalar, or so many lanes), that several terms may share. */
public final class TypeVariable {
  /** What is known of an element type, or with the last two of a shape. */
  public enum Domain {
    ANY,
    INTEGER_OR_POINTER,
    INTEGER,
    FLOAT,
    POINTER,
    AGGREGATE,
    SCALAR,
    VECTOR;

    boolean includes(Domain other) {
      return this == other
          || this == ANY
          || (this == INTEGER_OR_POINTER && (other == INTEGER || other == POINTER));
    }
  }

  private TypeVariable parent = this;
  private Domain domain = Domain.ANY;
  private int width;

  TypeVariable() {}

  public Domain domain() {
    return find().domain;
  }

  public boolean isFloat() {
    return domain() == Domain.FLOAT;
  }

  public boolean isPointer() {
    return domain() == Domain.POINTER;
  }

  /** The width that the rule fixes, or 0. */
  public int width() {
    return find().width;
  }

  TypeVariable find() {
    return parent == this ? this : parent.find();
  }

  /** Narrows the type, or returns false if it cannot be both. */
  boolean restrict(Domain newDomain, int newWidth) {
    TypeVariable root = find();
    boolean clash = !root.domain.includes(newDomain) && !newDomain.includes(root.domain);
    if (clash || (root.width != 0 && newWidth != 0 && root.width != newWidth)) {
      return false;
    }
    root.domain = root.domain.includes(newDomain) ? newDomain : root.domain;
    root.width = Math.max(root.width, newWidth);
    return true;
  }

  boolean unify(TypeVariable other) {
    if (!restrict(other.domain(), other.width())) {
      return false;
    }
    other.find().parent = find();
    return true;
  }
}
