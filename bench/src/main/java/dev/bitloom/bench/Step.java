package dev.bitloom.bench;

import dev.bitloom.api.Bitloom;
import dev.bitloom.api.Format;
import dev.bitloom.bitcode.BitcodeReader;
import dev.bitloom.bitstream.internal.BitstreamReader;
import dev.bitloom.ir.IrModule;
import dev.bitloom.passes.Pipeline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a warm row times. {@link LlvmSteps} has the same steps, but for the scan. */
public enum Step {
  SCAN,
  OPEN,
  READ,
  VERIFY,
  WRITE,
  PRINT,
  PARSE,
  DIS,
  AS,
  INSTCOMBINE,
  PIPELINE;

  String title() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Does all that comes before this step on one module, and gives the step itself. */
  Supplier<Object> prepare(byte[] bitcode) {
    return switch (this) {
      case SCAN -> () -> countOperands(bitcode);
      case OPEN -> () -> BitcodeReader.open(bitcode);
      case READ -> () -> Bitloom.read(bitcode);
      case VERIFY -> on(Bitloom.read(bitcode), Bitloom::verify);
      case WRITE -> on(Bitloom.read(bitcode), Bitloom::toBitcode);
      case PRINT -> on(Bitloom.read(bitcode), Step::print);
      case PARSE -> on(print(Bitloom.read(bitcode)).toByteArray(), Bitloom::read);
      case DIS -> () -> print(Bitloom.read(bitcode));
      case AS -> on(print(Bitloom.read(bitcode)).toByteArray(), Step::assemble);
      case INSTCOMBINE -> on(Bitloom.read(bitcode), Pipeline.parse("instcombine")::run);
      case PIPELINE -> on(Bitloom.read(bitcode), Pipeline.standard()::run);
    };
  }

  private static <T> Supplier<Object> on(T input, Function<T, Object> step) {
    return () -> step.apply(input);
  }

  private static long countOperands(byte[] bitcode) {
    long operands = 0;
    BitstreamReader reader = BitstreamReader.of(bitcode);
    for (BitstreamReader.Entry entry;
        (entry = reader.next()) != BitstreamReader.Entry.END_STREAM; ) {
      if (entry == BitstreamReader.Entry.BLOCK) {
        reader.enterBlock();
      } else if (entry == BitstreamReader.Entry.RECORD) {
        operands += reader.operandCount();
      }
    }
    return operands;
  }

  private static byte[] assemble(byte[] text) {
    IrModule module = Bitloom.read(text);
    Bitloom.verify(module);
    return Bitloom.toBitcode(module);
  }

  /** Into memory, as LLVM does. */
  private static ByteArrayOutputStream print(IrModule module) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try {
      Bitloom.write(module, Format.TEXT, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text;
  }
}
