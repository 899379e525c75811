package dev.bitloom.analysis.internal.value;

import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.IrFunction;

/** What a function's attributes let the optimizer add to its code. */
public final class Permissions {
  private Permissions() {}

  /**
   * Whether work on a float's bits may become float operations. Those may raise exceptions, use
   * registers that the function must leave alone, or call the soft-float runtime that it is part
   * of.
   */
  public static boolean mayAddFloatCode(IrFunction function) {
    return !function.hasAttribute(AttributeKind.STRICT_FP) && mayAddClassTests(function);
  }

  /** Whether such work may become {@code llvm.is.fpclass}, which raises no exception. */
  public static boolean mayAddClassTests(IrFunction function) {
    AttributeSet attributes = function.attributes().function();
    Attribute softFloat = attributes.find("use-soft-float");
    return !attributes.has(AttributeKind.NO_IMPLICIT_FLOAT)
        && !attributes.has("no-builtins")
        && (softFloat == null || !softFloat.value().equals("true"));
  }

  /** Whether memory may be read that the program would not have read; a sanitizer reports that. */
  public static boolean mayAddLoads(IrFunction function) {
    return !function.hasAttribute(AttributeKind.SANITIZE_ADDRESS)
        && !function.hasAttribute(AttributeKind.SANITIZE_HW_ADDRESS)
        && !function.hasAttribute(AttributeKind.SANITIZE_MEM_TAG)
        && !function.hasAttribute(AttributeKind.SANITIZE_THREAD);
  }

  /**
   * Whether the function is a coroutine that is still whole, so that its thread may change at a
   * suspension.
   */
  public static boolean maySuspend(IrFunction function) {
    return function.hasAttribute(AttributeKind.PRESPLIT_COROUTINE)
        || function.attributes().function().has("coroutine.presplit");
  }
}
