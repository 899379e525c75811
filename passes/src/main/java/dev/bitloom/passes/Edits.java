package dev.bitloom.passes;

import dev.bitloom.ir.Call;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.passes.internal.inline.SingleInlining;
import java.util.List;
import java.util.Optional;

/**
 * Edits of a valid module that reach beyond one function. They serve outside a pipeline and in a
 * {@link CustomPass}; in a {@link CustomFunctionPass} they raise {@link IllegalStateException}. An
 * edit that cannot be made raises {@link IllegalArgumentException} with the reason, and changes
 * nothing.
 */
public final class Edits {
  private Edits() {}

  /**
   * Replaces a call or an invoke with a copy of its callee's body, whatever that costs and in spite
   * of {@code noinline}. Debug locations, exceptions, {@code byval} and allocas are treated as by
   * the pass {@code inline}. The callee stays, and the caller's other instructions stay valid,
   * though perhaps in other blocks.
   */
  public static void inline(Call call) {
    Optional<String> obstacle = whyNotInline(call);
    if (obstacle.isPresent()) {
      throw new IllegalArgumentException(
          "cannot inline " + call.callee() + " into " + call.function() + ": " + obstacle.get());
    }
    SingleInlining.inline(call);
  }

  /** Why {@link #inline} would refuse a call; empty if it would not. */
  public static Optional<String> whyNotInline(Call call) {
    Internals.ir().requireUnfrozen(call.function().module());
    return Optional.ofNullable(SingleInlining.obstacle(call));
  }

  /**
   * Gives a function other parameters, and rewrites its calls to match. The body, the name and the
   * properties move to a new function at the end of the module, and the old function and its calls
   * are removed. Debug info goes on describing the source's signature. This walks the whole module.
   *
   * <p>It refuses a function that is used other than by direct calls, that is variadic, or for
   * which the linker may choose another copy. Other modules that call or define an external one
   * need the same change.
   *
   * @param parameters the new list; an old parameter that is left out must have no use
   * @return the new function
   */
  public static IrFunction changeSignature(IrFunction function, List<NewParameter> parameters) {
    return new SignatureEdit(function).apply(parameters, true);
  }

  /** As {@link #changeSignature}, but makes a function whose result no call uses return void. */
  public static IrFunction dropResult(IrFunction function) {
    List<NewParameter> all = function.arguments().stream().map(NewParameter::kept).toList();
    return new SignatureEdit(function).apply(all, false);
  }

  /**
   * Has a function of type {@code void ()} run before {@code main}, by adding it to {@code
   * llvm.global_ctors}.
   *
   * @param priority from 0 to 65535, which is the usual one; lower ones run earlier
   */
  public static void addGlobalConstructor(IrFunction function, int priority) {
    StartupLists.append("llvm.global_ctors", function, priority);
  }

  /** The same for {@code llvm.global_dtors}, which run at exit, and lower priorities later. */
  public static void addGlobalDestructor(IrFunction function, int priority) {
    StartupLists.append("llvm.global_dtors", function, priority);
  }
}
