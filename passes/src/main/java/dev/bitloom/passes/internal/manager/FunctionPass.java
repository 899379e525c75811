package dev.bitloom.passes.internal.manager;

/**
 * A pass over one definition. Others may be running on other functions, so it reads no other body,
 * and adds to the module only through its context. It sees debug records, never debug intrinsics.
 */
public non-sealed interface FunctionPass extends Pass {
  Change run(FunctionContext context);

  /** Whether it tries the rules of {@code instsimplify}, among others, on every instruction. */
  default boolean simplifies() {
    return false;
  }
}
