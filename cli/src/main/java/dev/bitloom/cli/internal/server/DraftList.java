package dev.bitloom.cli.internal.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import dev.bitloom.api.internal.AtomicFile;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * The files to delete if the server dies, each name ended by a zero byte. Names pass through URIs,
 * which alone keep the bytes that the locale cannot decode.
 */
final class DraftList {
  static final String EXTENSION = "drafts";

  private DraftList() {}

  static void add(Path list, Path draft) throws IOException {
    String name = URLDecoder.decode(draft.toUri().getRawPath().replace("+", "%2B"), ISO_8859_1);
    Files.writeString(
        list, name + "\0", ISO_8859_1, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  /** For the launchers of a dead server that have died too, or still wait for a pipe. */
  static void discardAll(Path serversFolder) throws IOException {
    try (DirectoryStream<Path> lists = Files.newDirectoryStream(serversFolder, "*." + EXTENSION)) {
      for (Path list : lists) {
        Splitter.on('\0')
            .omitEmptyStrings()
            .split(Files.readString(list, ISO_8859_1))
            .forEach(DraftList::discard);
      }
    }
  }

  private static void discard(String name) {
    String escaped = URLEncoder.encode(name, ISO_8859_1).replace("+", "%20").replace("%2F", "/");
    Path draft = Path.of(URI.create("file://" + escaped));
    try {
      // The last name may have been cut short.
      if (AtomicFile.isDraft(draft)) {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      // A folder that is now out of reach must not keep a server from starting.
    }
  }
}
