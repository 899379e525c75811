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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a server starts and ends, and what becomes of the calls that it has then. */
class ServerLifeTest {
  /** Starts a batch, and freezes the server while a file is half written and another is done. */
  private static final String CATCH_WRITING =
      """
      bitloom dis -q -j1 in -o out & call=$!
      is_writing() { set -- out/.bitloom-*.tmp out/0.ll; [ -s "$1" ] && [ -s "$2" ]; }
      while kill -0 $call; do
        is_writing || continue
        kill -STOP $server
        while grep -q '^State:.[^T]' /proc/$server/task/*/status; do :; done
        is_writing && break
        kill -CONT $server
      done 2>/dev/null
      """;

  /** Starts a call, and waits until it copies its input, to which descriptor 3 writes. */
  private static final String CATCH_READING =
      """
      mkfifo input; exec 3<>input 4<input
      bitloom as -o a.bc <&4 3>&- & call=$!
      is_copier() { read -r _ name _ parent _ <"$1" && [ "$name $parent" = "(dd) $call" ]; }
      copier=
      while [ -z "$copier" ] && kill -0 $call; do
        for stat in /proc/[0-9]*/stat; do is_copier $stat && copier=$stat; done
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
  void aFolderAboveThatOthersMayWriteIsRefused() throws Exception {
    Run call = installed.sh(work, "mkdir -p -m 777 $XDG_RUNTIME_DIR/bitloom; bitloom server start");
    assertThat(call.failed().err()).contains("bitloom; run chmod 700");
  }

  @Test
  void theCacheThatTheLauncherMakesCanHoldTheFolder() throws Exception {
    String script = "umask 002; XDG_CACHE_HOME=$XDG_RUNTIME_DIR bitloom server stop";
    assertThat(installed.sh(work, script).succeeded().out()).contains("no server");
  }

  @Test
  void saysWhenOptionsAreIgnored() throws Exception {
    installed.startServer("");
    assertThat(installed.sh(work, "bitloom server start --idle 300s").succeeded().err()).isEmpty();
    for (String start :
        List.of("bitloom server start --idle 1h", "BITLOOM_OPTS=-Xmx99m bitloom server start")) {
      assertThat(installed.sh(work, start).succeeded().err()).contains("options are ignored");
    }
  }

  @Test
  void inputOutlivesTheFilesOfADeadServer() throws Exception {
    whileReading("kill -KILL $server; bitloom server stop; cat a.ll >&3; exec 3>&-; wait $call")
        .succeeded();
    assertThat(Run.filesBelow(installed.serverFolder())).containsExactly("lock", "log");
    assertThat(Files.readAllBytes(work.resolve("a.bc"))).isEqualTo(Run.validBitcode());
  }

  @Test
  void aKilledCallerLeavesItsInputToTheNextReader() throws Exception {
    Run next =
        whileReading(
            """
            kill -KILL $call
            for i in $(seq 300); do grep -qs '(dd) [^Z]' $copier && sleep 0.1; done
            echo later >&3; exec 3>&-; sleep 0.1; cat <&4
            """);
    assertThat(next.out()).isEqualTo("later\n");
  }

  @Test
  void aSignalEndsTheCallerOfASuspendedServer() throws Exception {
    Run call =
        whileReading("kill -STOP $server; kill $call; wait $call; echo $?; kill -CONT $server");
    assertThat(call.out()).isEqualTo("143\n");
    awaitNoCall();
    assertThat(Files.exists(work.resolve("a.bc"))).isFalse();
  }

  private Run whileReading(String action) throws Exception {
    return installed.sh(
        work, "server=" + installed.startServer("") + "\n" + CATCH_READING + action);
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

  @ParameterizedTest
  @ValueSource(strings = {"kill -KILL $server", "kill -KILL $call $server; bitloom server stop"})
  void draftsAreDiscardedWhateverTheirFolderIsCalled(String death) throws Exception {
    installed.sh(work, "n=$(printf 'a+ %%41\\377'); mkdir \"$n\"; ln -s \"$n\" out").succeeded();
    // The draft of a file that exists is made under its real path.
    installed.sh(work, "for i in $(seq 0 " + BATCH_SIZE + "); do : >out/$i.ll; done").succeeded();
    assertThat(duringBatch(death).status()).isAnyOf(1, 137);
    assertThat(installed.sh(work, "ls -A out/").succeeded().out()).doesNotContain(".tmp");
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
