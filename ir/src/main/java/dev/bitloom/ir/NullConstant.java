package dev.bitloom.ir;

import org.jspecify.annotations.Nullable;

/**
 * {@code null}, {@code none} or {@code zeroinitializer}: {@link Type#zero} of what is no number.
 */
public final class NullConstant extends Constant {
  NullConstant(Type type) {
    super(type);
  }

  @Override
  public boolean isZero() {
    return true;
  }

  @Override
  public @Nullable Constant element(long index) {
    return hasElement(index) ? type().elementType(index).zero() : null;
  }
}
