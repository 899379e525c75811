package dev.bitloom.cli.internal.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The process that the current thread runs a command for. That is this one, unless a server has
 * installed a subclass.
 */
public class Caller {
  private static final ThreadLocal<Caller> CURRENT = new InheritableThreadLocal<>();
  private static final Caller OWN_PROCESS = new Caller();

  protected Caller() {}

  public static Caller current() {
    Caller caller = CURRENT.get();
    return caller == null ? OWN_PROCESS : caller;
  }

  /** Makes this the caller of the current thread, and of those that it starts. */
  protected final void install() {
    CURRENT.set(this);
  }

  /** The file that a name means to the caller. */
  public Path path(String name) {
    return Path.of(name);
  }

  /** Returns only if a server could open all of these as the caller would. */
  public void expectFiles(List<String> names) {}

  /** The same for a file that the command line does not name. */
  public void expectFile(Path file) throws IOException {}

  /** Returns only if this process is the caller. */
  public void requireOwnProcess() {}

  /** What {@code stty size} says, since Java has no way of its own to ask. */
  public String terminalSize() throws IOException {
    Process stty = new ProcessBuilder("stty", "size").redirectInput(new File("/dev/tty")).start();
    return new String(stty.getInputStream().readAllBytes(), UTF_8);
  }
}
