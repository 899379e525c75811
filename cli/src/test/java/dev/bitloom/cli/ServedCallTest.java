package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.bitloom.api.Bitloom;
import dev.bitloom.api.Format;
import dev.bitloom.fuzz.ModuleGenerator;
import dev.bitloom.ir.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A served call cannot be told from one that runs on its own. */
class ServedCallTest {
  /** Shows all that a script has left behind. */
  private static final String LIST_FILES =
      "\necho status $?; find . -printf '%p %y %m\\n' | sort; find . -type f -exec cksum {} + | sort";

  @TempDir static Path root;
  private static Installation installed;

  @BeforeAll
  static void startServer() throws Exception {
    installed = Installation.in(root);
    installed.startServer("");
  }

  @AfterAll
  static void stopServer() throws Exception {
    if (installed != null) {
      installed.stopServer();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bitloom opt -O1 in -o new/out -j1 -q --report r; s=$?; sed -i 's/\"micro[^,}]*//' r; (exit $s)",
        "cd in/sub && bitloom dis ../a.ll ../none.bc -j1 -q; cd ../..",
        "echo 'in/a.ll -o \"a b.bc\"' >words; bitloom link @words",
        "n=$(printf 'a \\303\\251\\n$(x)%%s\\\\'); cp in/a.ll \"$n.ll\"; bitloom as \"$n.ll\"",
        "bitloom as \"$(printf 'a\\377.ll')\" ''",
        "echo old >a.bc; chmod 640 a.bc; ln -s a.bc link.bc; bitloom as in/a.ll -o link.bc",
        "bitloom as in/a.ll -o in/a.ll/x.bc",
        "{ echo before; bitloom opt -O1 -S --trace in/a.ll; echo after; } >log 2>&1",
        "echo before >log; bitloom as <in/a.ll >>log",
        "{ echo skipped; cat in/a.ll; } >text; { read -r line; bitloom dis; cat; } <text",
        "echo unread | { bitloom verify in/a.ll; cat; }",
        "cat big.ll | bitloom dis | cksum",
        "{ bitloom dis big.ll -o -; echo $? >status; } | head -n 1",
        "bitloom dis in/a.ll -o - >/dev/full",
        "bitloom verify <in",
        "{ sleep 1; cat in/a.ll; } | bitloom link - - - -j3 -o o.bc",
        "bitloom opt in/a.ll -o /dev/null --no-such-option",
      })
  void isServedAlike(String script) throws Exception {
    assertSame(script, "served");
  }

  @Test
  void aFullDiskIsReportedOnce() throws Exception {
    for (String input : List.of("in/a.ll", "big.ll")) {
      Run call = installed.sh(freshFolder(), "bitloom dis " + input + " -o - >/dev/full");
      assertThat(call.failed().err().lines().toList()).hasSize(1);
    }
  }

  @Test
  void seesTheCallersTerminalAndEnvironment() throws Exception {
    assumeTrue(
        installed.sh(root, "script -qec true /dev/null").status() == 0, "script is not installed");
    assertThat(assertSame("script -qec 'bitloom verify in/sub/bad.ll' /dev/null", "served"))
        .contains("\033[31merror");
    assertThat(assertSame("NO_COLOR=1 script -qec 'bitloom opt in/a.ll' /dev/null", "served"))
        .contains("would garble");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "umask 073; bitloom as in/a.ll -o new/a.bc",
        "BITLOOM_OPTS=-Xmx99m bitloom as in/a.ll",
        "ln -s /dev/stdout out.ll; bitloom dis in/a.ll -o out.ll",
        "bitloom dis /dev/fd/8 -o - 8<in/a.ll",
        "mkfifo pipe; cat in/a.ll >pipe & bitloom dis pipe -o -",
        "bitloom check in/a.ll in/a.ll",
        "ln -s /dev/stdin in/z.ll; bitloom as in -o out -j1 -q <big.ll",
        "mkdir out; mkfifo out/a.bc; cksum <out/a.bc & bitloom as big.ll in/a.ll -o out -j1 -q; wait",
        "mkfifo rows; wc -l <rows & bitloom as in -o in/out -j1 -q --report rows; wait",
      })
  void runsOnItsOwn(String script) throws Exception {
    assertSame(script, "run on their own");
  }

  /** Gives the standard output. */
  private static String assertSame(String script, String counter) throws Exception {
    Run alone = installed.sh(freshFolder(), "unset XDG_RUNTIME_DIR\n" + script + LIST_FILES);
    double before = installed.status(counter);
    Run served = installed.sh(freshFolder(), script + LIST_FILES);
    assertThat(served.err()).isEqualTo(alone.err());
    assertThat(served.out()).isEqualTo(alone.out());
    assertThat(installed.status(counter)).isEqualTo(before + 1);
    return served.out();
  }

  private static Path freshFolder() throws IOException {
    Path folder = root.resolve("work");
    if (Files.exists(folder)) {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    Run.write(folder.resolve("in/a.ll"), Run.VALID);
    Run.write(folder.resolve("in/sub/bad.ll"), "define void @f(\n");
    Run.write(
        folder.resolve("big.ll"),
        "@text = global [1500000 x i8] c\"" + "x".repeat(1_500_000) + "\"\n");
    return folder;
  }

  @Test
  void twoThousandCallsGiveTheSameBytesAndLeaveNothingInTheHeap(@TempDir Path folder)
      throws Exception {
    int lanes = 8;
    for (int lane = 0; lane < lanes; lane++) {
      Path input = folder.resolve(lane + "/in.bc");
      Files.createDirectories(input.getParent());
      Bitloom.write(
          ModuleGenerator.RUNNABLE.generate(Release.NEWEST, lane, 8), Format.BITCODE, input);
    }
    String calls =
        """
        for lane in */; do (
          cd "$lane"
          for i in $(seq %d); do
            case $i in
              *0) bitloom opt -O1 <in.bc >"$i.out" ;;
              *) bitloom opt -O1 in.bc -o "$i.out" ;;
            esac || echo "status $?" >&2
          done
        ) & done
        wait
        """;
    assertThat(installed.sh(folder, calls.formatted(10)).err()).isEmpty();
    double served = installed.status("served");
    double mebibytes = installed.status("of");

    assertThat(installed.sh(folder, "rm */*.out\n" + calls.formatted(250)).err()).isEmpty();

    assertThat(installed.status("served")).isEqualTo(served + 2000);
    assertThat(installed.status("of")).isLessThan(mebibytes + 1);
    for (int lane = 0; lane < lanes; lane++) {
      byte[] expected =
          Run.bitloom("opt", "-O1", folder.resolve(lane + "/in.bc")).succeeded().bytes();
      for (int i = 1; i <= 250; i++) {
        assertThat(Files.readAllBytes(folder.resolve(lane + "/" + i + ".out"))).isEqualTo(expected);
      }
    }
  }
}
