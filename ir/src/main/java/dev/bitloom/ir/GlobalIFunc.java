package dev.bitloom.ir;

/** A function whose address a resolver gives when the program is loaded. */
public final class GlobalIFunc extends GlobalObject {
  private Constant resolver;

  /** An ifunc whose resolver is undef until {@link #setResolver}, for {@link IrModule#add}. */
  public GlobalIFunc(IrModule module, String name, Type valueType, int addressSpace) {
    super(module, name, valueType, addressSpace);
    this.resolver = type().undef();
  }

  @Override
  public boolean isDeclaration() {
    return false;
  }

  /** The function that returns the address. */
  public Constant resolver() {
    return resolver;
  }

  /** Sets the resolver, which must be a pointer. */
  public void setResolver(Constant function) {
    if (!function.type().isPointer()) {
      throw ResultTypes.wrongType("the resolver", function, "be a pointer");
    }
    Ownership.require(context(), function);
    resolver = function;
  }
}
