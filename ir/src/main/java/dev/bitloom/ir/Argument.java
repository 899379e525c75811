package dev.bitloom.ir;

/** A function's parameter. */
public final class Argument extends LocalValue {
  private final IrFunction function;

  Argument(IrFunction function, int index) {
    super(function.functionType().parameter(index));
    this.function = function;
    this.id = index;
  }

  public int index() {
    return id;
  }

  public AttributeSet attributes() {
    return function.attributes().parameter(id);
  }

  @Override
  IrFunction owner() {
    return function;
  }
}
