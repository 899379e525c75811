package dev.bitloom.bench;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code bitloom server} of the benchmark's own, which ends when it is closed or on Ctrl-C. */
final class Server implements AutoCloseable {
  private static final Pattern SERVED_CALLS = Pattern.compile("calls: (\\d+) served");

  private final WorkFolder work;
  private final List<Object> bitloom;
  private final Thread stopper = new Thread(this::stopAtExit);

  private Server(WorkFolder work, List<Object> bitloom) {
    this.work = work;
    this.bitloom = bitloom;
  }

  static Server start(WorkFolder work, Launcher launcher) throws IOException {
    Server server = new Server(work, launcher.served());
    // A run that was killed may have left one, and its warmth would not be this run's.
    server.control("stop");
    Runtime.getRuntime().addShutdownHook(server.stopper);
    server.control("start");
    return server;
  }

  /** A call that is not served runs on its own in silence, so the caller must count. */
  long servedCalls() throws IOException {
    String status = control("status");
    Matcher calls = SERVED_CALLS.matcher(status);
    if (!calls.find()) {
      throw new IOException("the server's status has no count of calls: " + status);
    }
    return Long.parseLong(calls.group(1));
  }

  @Override
  public void close() throws IOException {
    control("stop");
    Runtime.getRuntime().removeShutdownHook(stopper);
  }

  private void stopAtExit() {
    try {
      control("stop");
    } catch (IOException e) {
      System.err.println("bench: the server may still run: " + e.getMessage());
    }
  }

  private String control(String action) throws IOException {
    return work.run(work.path(""), bitloom, "server", action);
  }
}
