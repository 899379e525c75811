package dev.bitloom.rules.language;

/** An element type, or a shape (scalar, or so many lanes), that several terms may share. */
public final class TypeVariable {
  /** What is known of an element type. */
  public enum Domain {
    ANY,
    INTEGER_OR_POINTER,
    INTEGER,
    FLOAT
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
    boolean clash =
        root.domain != Domain.ANY
            && newDomain != Domain.ANY
            && (root.domain == Domain.FLOAT) != (newDomain == Domain.FLOAT);
    if (clash || (root.width != 0 && newWidth != 0 && root.width != newWidth)) {
      return false;
    }
    root.domain = root.domain.compareTo(newDomain) > 0 ? root.domain : newDomain;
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
