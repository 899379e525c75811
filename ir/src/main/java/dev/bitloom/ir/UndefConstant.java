package dev.bitloom.ir;

import org.jspecify.annotations.Nullable;

/** {@code undef} or {@code poison}. */
public final class UndefConstant extends Constant {
  private final boolean poison;

  UndefConstant(Type type, boolean poison) {
    super(type);
    this.poison = poison;
  }

  /** Exactly the constant asked for, whereas {@link Type#poison} minds the release. */
  public static UndefConstant of(Type type, boolean poison) {
    return (UndefConstant)
        type.context()
            .constants
            .singleton(
                type, poison ? ConstantTable.Singleton.POISON : ConstantTable.Singleton.UNDEF);
  }

  @Override
  public boolean isPoison() {
    return poison;
  }

  @Override
  public @Nullable Constant element(long index) {
    return hasElement(index) ? of(type().elementType(index), poison) : null;
  }
}
