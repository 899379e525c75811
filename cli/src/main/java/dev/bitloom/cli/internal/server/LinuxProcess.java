package dev.bitloom.cli.internal.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A process, as /proc shows it. */
record LinuxProcess(long pid) {
  /** The encoding in which a JVM takes its arguments. */
  static final Charset ENCODING = Charset.forName(System.getProperty("native.encoding"));

  private static final List<String> STATUS_FIELDS =
      List.of("Uid", "Gid", "Groups", "CapEff", "NoNewPrivs", "Seccomp");

  static LinuxProcess own() {
    return new LinuxProcess(ProcessHandle.current().pid());
  }

  /** Strings that each end in a zero byte. */
  static List<String> readStrings(Path file) throws IOException {
    List<String> strings =
        Splitter.on('\0').splitToList(new String(Files.readAllBytes(file), ENCODING));
    return strings.subList(0, strings.size() - 1);
  }

  private Path entry(String name) {
    return Path.of("/proc", Long.toString(pid), name);
  }

  boolean exists() {
    return Files.exists(entry("stat"));
  }

  boolean hasOpen(int descriptor, Path file) throws IOException {
    return Files.isSameFile(entry("fd/" + descriptor), file);
  }

  /** Fails if it has been deleted, or if Java cannot spell its name. */
  Path workingFolder() throws IOException {
    Path folder = Path.of(Files.readSymbolicLink(entry("cwd")).toString());
    if (!Files.isSameFile(folder, entry("cwd"))) {
      throw new IOException("the working folder has no name");
    }
    return folder;
  }

  Map<String, String> environment() throws IOException {
    Map<String, String> variables = new HashMap<>();
    for (String variable : readStrings(entry("environ"))) {
      int end = variable.indexOf('=');
      if (end > 0) {
        variables.put(variable.substring(0, end), variable.substring(end + 1));
      }
    }
    return variables;
  }

  /**
   * What belongs to a whole process and decides what its work comes to, each under the words for a
   * difference in it.
   */
  Map<String, String> traits() throws IOException {
    String status = Files.readString(entry("status"), ISO_8859_1);
    String limits = Files.readString(entry("limits"), ISO_8859_1);
    Map<String, String> traits = new LinkedHashMap<>();
    traits.put("another umask", line(status, "Umask"));
    traits.put(
        "other rights",
        STATUS_FIELDS.stream().map(field -> line(status, field)).collect(Collectors.joining()));
    traits.put("other processors", line(status, "Cpus_allowed_list"));
    traits.put(
        "other limits",
        line(limits, "Max file size")
            + line(limits, "Max cpu time")
            + line(limits, "Max address space"));
    traits.put(
        "other mounts",
        Files.readSymbolicLink(entry("ns/mnt")) + " " + Files.readSymbolicLink(entry("root")));
    return traits;
  }

  private static String line(String text, String start) {
    int begin = text.indexOf("\n" + start);
    return begin < 0 ? "" : text.substring(begin, text.indexOf('\n', begin + 1));
  }
}
