package dev.bitloom.cli.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import dev.bitloom.api.internal.IoErrors;
import dev.bitloom.api.internal.Json;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.cli.internal.server.call.Call;
import dev.bitloom.cli.internal.server.call.CommandRunner;
import dev.bitloom.cli.internal.server.call.Effects;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Serves Bazel's persistent-worker protocol, in its JSON form, on the standard streams. */
public final class PersistentWorker {
  /** What Bazel adds to a worker's command line. */
  public static final String FLAG = "--persistent_worker";

  private final CommandRunner runner;
  private final List<String> firstWords;
  private final Console console;
  private final Map<Long, Work> unanswered = new ConcurrentHashMap<>();

  /** {@code firstWords} come before the arguments of each request. */
  public PersistentWorker(CommandRunner runner, List<String> firstWords, Console console) {
    this.runner = runner;
    this.firstWords = firstWords;
    this.console = console;
  }

  /** Returns when the input has ended and every request has its response. */
  public void serve() throws IOException {
    JsonReader json = new JsonReader(new InputStreamReader(console.in(), UTF_8));
    // Only so does it take several values in a row.
    json.setStrictness(Strictness.LENIENT);
    try {
      for (WorkRequest request; (request = WorkRequest.read(json)) != null; ) {
        Work earlier = unanswered.get(request.id());
        if (earlier != null && request.cancels()) {
          earlier.cancel();
        } else if (earlier != null) {
          earlier.await();
        }
        if (!request.cancels()) {
          new Work(request).start();
        }
      }
    } finally {
      unanswered.values().forEach(Work::await);
    }
  }

  private final class Work {
    private final long id;
    private final List<String> words = new ArrayList<>(firstWords);
    private final Path folder;
    private final Effects effects = new Effects(new Effects.Witness() {});
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final CountDownLatch answered = new CountDownLatch(1);
    private @Nullable Process process;
    private volatile boolean isCancelled;

    Work(WorkRequest request) {
      id = request.id();
      words.addAll(request.arguments());
      folder = Path.of(request.sandbox()).toAbsolutePath();
    }

    void start() {
      unanswered.put(id, this);
      Console own = new Console(InputStream.nullInputStream(), output, output, "", Map.of());
      new Call(folder, effects)
          .start(runner, words, own, status -> respond(status.orElseGet(this::runAlone)));
    }

    private int runAlone() {
      output.reset();
      try {
        Process started;
        synchronized (this) {
          if (isCancelled) {
            return ExitStatus.FAILED;
          }
          started =
              new ProcessBuilder(
                      Control.javaCommand(List.of(), System.getProperty("java.class.path"), words))
                  .directory(folder.toFile())
                  .redirectErrorStream(true)
                  .start();
          process = started;
        }
        started.getOutputStream().close();
        started.getInputStream().transferTo(output);
        return started.onExit().join().exitValue();
      } catch (IOException e) {
        output.writeBytes(("bitloom: error: " + IoErrors.describe(e) + "\n").getBytes(UTF_8));
        return ExitStatus.FAILED;
      }
    }

    synchronized void cancel() {
      isCancelled = true;
      effects.stop();
      if (process != null) {
        process.toHandle().destroy();
      }
    }

    void await() {
      Uninterruptibles.awaitUninterruptibly(answered);
    }

    private void respond(int status) {
      Json response = new Json().add("requestId", id);
      if (isCancelled) {
        response.add("wasCancelled", true);
      } else {
        response.add("exitCode", status).add("output", output.toString(UTF_8));
      }
      try {
        synchronized (PersistentWorker.this) {
          console.println(response.toString());
          console.out().flush();
        }
      } catch (IOException e) {
        // Bazel has gone, and the end of the input follows.
      } finally {
        unanswered.remove(id);
        answered.countDown();
      }
    }
  }
}
