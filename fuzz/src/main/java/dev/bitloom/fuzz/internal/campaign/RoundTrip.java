package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.api.Bitloom;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.IrModule;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A module comes back the same from a trip to some other form. */
public record RoundTrip(String name, UnaryOperator<IrModule> trip) implements Check {
  /** Writing and reading bitcode, which when written again is the same bytes. */
  public static final RoundTrip BITCODE =
      new RoundTrip("write-then-read", RoundTrip::throughBitcode);

  public static final RoundTrip TEXT =
      new RoundTrip(
          "print-then-parse", module -> Bitloom.read(ByteStrings.bytes(Bitloom.toText(module))));

  private static IrModule throughBitcode(IrModule module) {
    byte[] bytes = Bitloom.toBitcode(module);
    IrModule back = Bitloom.read(bytes);
    if (!Arrays.equals(bytes, Bitloom.toBitcode(back))
        && Bitloom.toText(back).equals(Bitloom.toText(module))) {
      throw new IllegalStateException("writing the module again gives other bytes");
    }
    return back;
  }

  @Override
  public @Nullable Failure run(IrModule module) {
    try {
      return Failure.ofTexts(name, Bitloom.toText(module), Bitloom.toText(trip.apply(module)));
    } catch (RuntimeException | StackOverflowError | AssertionError thrown) {
      return Failure.of(name, thrown);
    }
  }
}
