package dev.bitloom.ir;

/** A function's signature. Its parts are the result and then the parameters. */
public final class FunctionType extends Type {
  private final boolean varArg;

  FunctionType(IrContext context, Type[] parts, boolean varArg) {
    super(context, TypeKind.FUNCTION, parts);
    this.varArg = varArg;
  }

  public static FunctionType of(Type result, Type... parameters) {
    return of(result, parameters, false);
  }

  public static FunctionType of(Type result, Type[] parameters, boolean varArg) {
    switch (result.kind()) {
      case FUNCTION, LABEL, METADATA ->
          throw new InvalidIrException("a function cannot return " + result);
      default -> {}
    }
    Type[] parts = new Type[parameters.length + 1];
    parts[0] = result;
    for (int i = 0; i < parameters.length; i++) {
      if (!parameters[i].isFirstClass()) {
        throw new InvalidIrException("a parameter cannot have type " + parameters[i]);
      }
      parts[i + 1] = parameters[i];
    }
    return (FunctionType) result.context().types.intern(TypeKind.FUNCTION, parts, varArg ? 1 : 0);
  }

  /** The type of a function that takes any more arguments after these, as printf does. */
  public static FunctionType variadic(Type returnType, Type... parameters) {
    return of(returnType, parameters, true);
  }

  public Type returnType() {
    return parts[0];
  }

  public int parameterCount() {
    return parts.length - 1;
  }

  public Type parameter(int index) {
    return parts[index + 1];
  }

  public boolean isVarArg() {
    return varArg;
  }
}
