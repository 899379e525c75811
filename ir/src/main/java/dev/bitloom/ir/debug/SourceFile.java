package dev.bitloom.ir.debug;

import static com.google.common.base.Preconditions.checkArgument;

import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.NodeBuilder;
import dev.bitloom.ir.NodeKind;
import java.nio.file.Path;

/**
 * A file of source code. It belongs to no module.
 *
 * @param name the path, which is not empty
 * @param directory where a relative path starts; may be empty
 */
public record SourceFile(String name, String directory) {
  /** Refuses an empty name. */
  public SourceFile {
    checkArgument(!name.isEmpty(), "a source file needs a name");
  }

  /** The file at a path, which starts from the working directory if it is relative. */
  public static SourceFile of(Path path) {
    String directory = path.getFileSystem().getPath("").toAbsolutePath().toString();
    return new SourceFile(ByteStrings.fromText(path.toString()), ByteStrings.fromText(directory));
  }

  /** A line of this file. */
  public SourceLine line(int number) {
    return new SourceLine(this, number);
  }

  MdNode node(IrContext context) {
    return new NodeBuilder(context, NodeKind.FILE)
        .setString("filename", name)
        .setString("directory", directory)
        .uniqued();
  }
}
