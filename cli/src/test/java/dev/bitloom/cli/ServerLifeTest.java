package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Range;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a server starts and ends, and what becomes of the calls that it has then. */
class ServerLifeTest {
  /** Starts a batch, and freezes the server while a file is half written and another is done. */
  private static final String CATCH_WRITING =
      """
      bitloom dis -q -j1 in -o out & call=$!
      is_writing() { set -- out/.bitloom-*.tmp out/*.ll; [ -s "$1" ] && [ -e "$2" ]; }
      while kill -0 $call; do
        is_writing || continue
        kill -STOP $server
        while grep -q '^State:.[^T]' /proc/$server/task/*/status; do :; done
        is_writing && break
        kill -CONT $server
      done 2>/dev/null
      """;

  private static final int BATCH_SIZE = 40;

  @TempDir Path root;
  @TempDir Path work;
  private Installation installed;

  @BeforeEach
  void install() throws Exception {
    installed = Installation.in(root);
    Run.write(work.resolve("a.ll"), Run.VALID);
  }

  @AfterEach
  void stopServer() throws Exception {
    if (installed != null && Files.exists(installed.serverFolder().resolve("current"))) {
      installed.stopServer();
    }
  }

  @Test
  void startsOnceAndStops() throws Exception {
    long pid = installed.startServer("");
    assertThat(installed.startServer("")).isEqualTo(pid);
    assertThat(installed.sh(work, "bitloom server stop").succeeded().out()).contains("has stopped");
    assertThat(Run.filesBelow(installed.serverFolder())).containsExactly("lock", "log");
    assertThat(installed.sh(work, "bitloom server status").failed().out()).contains("no server");
  }

  @Test
  void aFolderThatOthersMayWriteIsRefused() throws Exception {
    installed.startServer("");
    Run call =
        installed.sh(work, "chmod 770 $XDG_RUNTIME_DIR/bitloom/server; bitloom server status");
    assertThat(call.failed().err()).contains("others may write");
    assertThat(installed.sh(work, "bitloom server start").failed().err())
        .contains("others may write");
  }

  @Test
  void aFolderOfAnotherUserIsRefused() throws Exception {
    Files.createDirectories(installed.serverFolder());
    assumeTrue(
        installed.sh(work, "chown 54321 $XDG_RUNTIME_DIR/bitloom/server").status() == 0,
        "only root can give a folder away");
    assertThat(installed.sh(work, "bitloom server start").failed().err()).contains("another user");
  }

  @Test
  void endsWhenIdle() throws Exception {
    installed.sh(work, "bitloom server run --idle 1ms --warm-up 1ms").succeeded();
    assertThat(Run.filesBelow(installed.serverFolder())).containsExactly("lock");
  }

  @Test
  void servesNoCallOnceItsJarHasChanged() throws Exception {
    installed.startServer("");
    Run call =
        installed.sh(
            root, "cp -p lib/bitloom.jar new; mv new lib/bitloom.jar; bitloom server status");
    assertThat(call.failed().out()).contains("no server");
  }

  @Test
  void aCallThatHasWrittenNothingOutlivesTheServer() throws Exception {
    long pid = installed.startServer("");
    Process call = installed.start(work, "exec bitloom as -o a.bc");
    while (call.isAlive() && installed.status("running") == 0) {
      Thread.sleep(10);
    }
    ProcessHandle.of(pid).orElseThrow().destroyForcibly();
    try (OutputStream input = call.getOutputStream()) {
      input.write(Run.VALID.getBytes(UTF_8));
    }
    assertThat(Installation.statusOf(call)).isEqualTo(0);
    assertThat(Files.readAllBytes(work.resolve("a.bc"))).isEqualTo(Run.validBitcode());

    // What the dead server has left is in nobody's way.
    installed.sh(work, "bitloom verify a.bc").succeeded();
    assertThat(installed.startServer("")).isNotEqualTo(pid);
    assertThat(Files.exists(installed.serverFolder().resolve(Long.toString(pid)))).isFalse();
  }

  @Test
  void aCallThatFillsTheHeapRunsOnItsOwn() throws Exception {
    installed.startServer("-Xmx24m");
    Run.write(work.resolve("big.ll"), Run.VALID + "; padding\n".repeat(3_000_000));
    assertThat(installed.sh(work, "cat big.ll | bitloom as").succeeded().bytes())
        .isEqualTo(Run.validBitcode());
    assertThat(Files.readString(installed.serverFolder().resolve("log")))
        .contains("OutOfMemoryError");
  }

  @Test
  void killingItWhileItWritesLeavesOnlyWholeFiles() throws Exception {
    Run call = duringBatch("kill -KILL $server");
    assertThat(call.failed().err()).contains("the server was killed");
    assertOnlyWholeFiles();
  }

  @Test
  void aSignalToTheCallerCancelsItsWork() throws Exception {
    Run call = duringBatch("kill -TERM $call; kill -CONT $server");
    assertThat(call.status()).isEqualTo(143);
    assertThat(call.err()).isEmpty();
    List<String> whenItEnded = assertOnlyWholeFiles();
    awaitNoCall();
    assertThat(Run.filesBelow(work.resolve("out"))).containsExactlyElementsIn(whenItEnded);
  }

  @Test
  void theDeathOfTheCallerCancelsItsWork() throws Exception {
    duringBatch("kill -KILL $call; kill -CONT $server");
    awaitNoCall();
    assertOnlyWholeFiles();
  }

  private void awaitNoCall() throws Exception {
    while (installed.status("running") > 0) {
      Thread.sleep(10);
    }
  }

  private Run duringBatch(String action) throws Exception {
    String text =
        IntStream.range(0, 5000)
            .mapToObj(i -> Run.VALID.replace("@f", "@f" + i))
            .collect(Collectors.joining());
    byte[] module = Run.piped(text.getBytes(UTF_8), "as").succeeded().bytes();
    for (int i = 0; i < BATCH_SIZE; i++) {
      Run.write(work.resolve("in/" + i + ".bc"), module);
    }
    return installed.sh(
        work,
        "server=" + installed.startServer("") + "\n" + CATCH_WRITING + action + "; wait $call");
  }

  private List<String> assertOnlyWholeFiles() throws Exception {
    List<String> files = Run.filesBelow(work.resolve("out"));
    assertThat(files.size()).isIn(Range.open(0, BATCH_SIZE));
    for (String name : files) {
      assertThat(name).endsWith(".ll");
      assertThat(Files.readString(work.resolve("out").resolve(name)))
          .containsMatch("@f4999[^}]*}\n$");
    }
    return files;
  }
}
