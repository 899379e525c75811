package dev.bitloom.api.internal;

import dev.bitloom.api.Input;
import dev.bitloom.bitcode.BitcodeReader;
import dev.bitloom.bitcode.internal.container.Containers;
import dev.bitloom.bitcode.internal.container.Piece;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.IrException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files of a build that may hold bitcode under a name that does not say so. */
public final class BuildFiles {
  /** The extensions of objects and archives. */
  public static final List<String> EXTENSIONS = List.of(".o", ".obj", ".a", ".lib", ".rlib");

  /**
   * Marks an output folder that lies inside its input, where it cannot be told from a part of it.
   */
  public static final String OUTPUT_MARKER = ".bitloom-output";

  private BuildFiles() {}

  public static boolean isNamedAsOne(String name) {
    return EXTENSIONS.contains(name.substring(Math.max(0, name.lastIndexOf('.'))));
  }

  /** As {@link #lacksBitcode(byte[])}, reading only the start of plain bitcode. */
  public static boolean lacksBitcode(Path file) {
    try (InputStream start = Files.newInputStream(file)) {
      return !BitcodeReader.isBitcode(start.readNBytes(Integer.BYTES))
          && lacksBitcode(Input.of(file).read());
    } catch (IOException | IrException unreadable) {
      // Its job meets the same trouble, and reports it.
      return false;
    }
  }

  /** The first module in a file, with no body decoded; null if there is none that can be read. */
  public static @Nullable Loaded firstModule(Path file) throws IOException {
    try {
      return Loaded.open(
          Containers.requireModules(Input.of(file).read()).get(0).bitcode(), null, note -> {});
    } catch (IrException damaged) {
      return null;
    }
  }

  /**
   * A module's bitcode or text, and how it is told from others in its file: by {@code (a.o)}, or by
   * nothing.
   */
  public record Member(String suffix, byte[] contents) {}

  /** The modules in a file of any kind. */
  public static List<Member> members(byte[] contents) {
    if (!Containers.isContainer(contents)) {
      return List.of(new Member("", contents));
    }
    List<Piece> pieces = Containers.requireModules(contents);
    List<Member> members = new ArrayList<>();
    for (Piece piece : pieces) {
      String name =
          piece.member().isEmpty()
              ? Integer.toString(members.size())
              : ByteStrings.toText(piece.member());
      members.add(
          new Member(
              pieces.size() == 1 && piece.member().isEmpty() ? "" : "(" + name + ")",
              piece.bitcode()));
    }
    return members;
  }

  /** Whether there is nothing to work on in such a file. A damaged one is not passed over. */
  public static boolean lacksBitcode(byte[] contents) {
    try {
      return Containers.modules(contents).isEmpty();
    } catch (IrException damaged) {
      return false;
    }
  }

  /** Whether contents are one module and nothing else. */
  public static boolean isPlainModule(byte[] contents) {
    return !Containers.isContainer(contents);
  }
}
