package dev.bitloom.fuzz.readers;

import dev.bitloom.api.Bitloom;
import dev.bitloom.bitcode.BitcodeReader;
import dev.bitloom.bitcode.internal.container.ContainerRewriter;
import dev.bitloom.bitcode.internal.container.ContainerRewriter.Rewritten;
import dev.bitloom.bitcode.internal.container.Containers;
import dev.bitloom.bitcode.internal.container.Piece;
import dev.bitloom.bitstream.internal.BitstreamException;
import dev.bitloom.bitstream.internal.BitstreamReader;
import dev.bitloom.bitstream.internal.BitstreamReader.Entry;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.parser.internal.IrParser;

/** What Jazzer calls. A reader may refuse its input; anything else that escapes is a finding. */
public final class Targets {
  private Targets() {}

  /** Gives each input to every reader, so that one short run serves for all. */
  public static final class All {
    private All() {}

    public static void fuzzerTestOneInput(byte[] input) {
      Bitstream.fuzzerTestOneInput(input);
      Bitcode.fuzzerTestOneInput(input);
      Container.fuzzerTestOneInput(input);
      Text.fuzzerTestOneInput(input);
    }
  }

  /** Walks every block and record. */
  public static final class Bitstream {
    private Bitstream() {}

    public static void fuzzerTestOneInput(byte[] input) {
      try {
        BitstreamReader reader = BitstreamReader.of(input);
        for (Entry entry; (entry = reader.nextOrAbbreviation()) != Entry.END_STREAM; ) {
          if (entry == Entry.RECORD) {
            reader.blob();
          } else if (entry == Entry.BLOCK && input.length % 4 == 1) {
            // The stray byte that picks this way is one that the reader allows.
            reader.skipBlock();
          } else if (entry == Entry.BLOCK) {
            reader.enterBlock();
          }
        }
      } catch (BitstreamException refusal) {
        // A clean answer.
      }
    }
  }

  /** Reads a module with all its bodies. */
  public static final class Bitcode {
    private Bitcode() {}

    public static void fuzzerTestOneInput(byte[] input) {
      try {
        IrModule module = BitcodeReader.open(input, null).module();
        module.functions().forEach(IrFunction::loadBody);
        use(module);
      } catch (IrException refusal) {
        // A clean answer.
      }
    }
  }

  /** Takes the modules out of a file, and puts them back where that is possible. */
  public static final class Container implements ContainerRewriter.Step {
    private Container() {}

    public static void fuzzerTestOneInput(byte[] input) {
      try {
        if (Containers.isContainer(input)) {
          Containers.requireModules(input);
          if (!Containers.isObject(input)) {
            ContainerRewriter.rewrite(input, new Container());
          }
        }
      } catch (IrException refusal) {
        // A clean answer.
      }
    }

    @Override
    public Rewritten apply(Piece piece) {
      return new Rewritten(BitcodeReader.open(piece.bitcode(), null).module(), piece.bitcode());
    }

    @Override
    public void note(String remark) {}
  }

  /** Parses a module. */
  public static final class Text {
    private Text() {}

    public static void fuzzerTestOneInput(byte[] input) {
      try {
        use(IrParser.parse(input, null, note -> {}));
      } catch (IrException refusal) {
        // A clean answer.
      }
    }
  }

  /** What a reader lets through must not break the steps that follow it. */
  private static void use(IrModule module) {
    boolean isValid = Bitloom.verify(module).isEmpty();
    Bitloom.toText(module);
    if (isValid) {
      Bitloom.toBitcode(module);
    }
  }
}
