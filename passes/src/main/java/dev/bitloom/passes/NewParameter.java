package dev.bitloom.passes;

import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A parameter of the signature that {@link Edits#changeSignature} makes. */
public final class NewParameter {
  final @Nullable Argument original;
  final String name;
  final Type type;
  final Function<Call, ? extends Value> argument;

  private NewParameter(
      @Nullable Argument original,
      String name,
      Type type,
      Function<Call, ? extends Value> argument) {
    this.original = original;
    this.name = name;
    this.type = type;
    this.argument = argument;
  }

  /** One that the function has, with its name, attributes, uses and arguments. */
  public static NewParameter kept(Argument original) {
    return new NewParameter(
        original, original.name(), original.type(), call -> call.argument(original.index()));
  }

  /**
   * One that it does not have yet.
   *
   * @param argument gives what an old call is to pass, and may build that before the call. What it
   *     has built stays if the change is then refused.
   */
  public static NewParameter added(
      String name, Type type, Function<Call, ? extends Value> argument) {
    return new NewParameter(null, name, type, argument);
  }
}
