package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.api.internal.Json;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.server.PersistentWorker;
import dev.bitloom.cli.internal.server.call.CommandRunner;
import dev.bitloom.ir.internal.Parallel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PersistentWorkerTest {
  @TempDir Path folder;

  private static Run serve(String requests, String... firstWords) {
    Object[] words =
        Stream.concat(Stream.of(firstWords), Stream.of("--persistent_worker")).toArray();
    return Run.piped(requests.getBytes(UTF_8), words);
  }

  @Test
  void eachRequestRunsInItsSandbox() throws Exception {
    Run.write(folder.resolve("one/a \"b\".ll"), Run.VALID);
    Run.write(folder.resolve("two/bad.ll"), "define");
    Run worker =
        serve(
            """
            {"arguments": ["a \\"b\\u0022.ll", "-o", "a.bc"], "requestId": 1, "sandboxDir": "%1$s/one",
             "inputs": [{"path": "a.ll", "digest": "AA=="}], "verbosity": 0, "cancel": null}{
              "arguments": ["bad.ll"], "request_id": "2", "sandbox_dir": "%1$s/two"}
            """
                .formatted(folder),
            "as");
    List<String> responses = worker.succeeded().out().lines().sorted().toList();
    assertThat(responses).hasSize(2);
    assertThat(responses.get(0)).isEqualTo("{\"requestId\":1,\"exitCode\":0,\"output\":\"\"}");
    assertThat(responses.get(1))
        .startsWith("{\"requestId\":2,\"exitCode\":1,\"output\":\"bad.ll:1:");
    assertThat(Files.readAllBytes(folder.resolve("one/a.bc")))
        .isEqualTo(Run.bitloom("as", folder.resolve("one/a \"b\".ll"), "-o", "-").bytes());
  }

  @Test
  void requestsWithoutANumberAreAnsweredInOrder() throws Exception {
    Path file = Run.write(folder.resolve("a.ll"), Run.VALID);
    Run worker =
        serve(
            """
            {"arguments": ["check", "%1$s", "%1$s"]}
            {"arguments": ["nm", "-j", "%1$s"]}
            """
                .formatted(file));
    Run check = Run.bitloom("check", file, file);
    assertThat(worker.succeeded().out().lines())
        .containsExactly(response(check.status(), check.out() + check.err()), response(0, "f\n"))
        .inOrder();
  }

  private static String response(int status, String output) {
    return new Json().add("requestId", 0).add("exitCode", status).add("output", output).toString();
  }

  @Test
  void aCancelledRequestStopsBetweenFunctions() throws Exception {
    CommandRunner endless =
        (words, console) -> {
          assertThrows(
              CancellationException.class,
              () -> {
                while (true) {
                  Parallel.forEach(List.of(1, 2), 2, item -> {});
                }
              });
          return 0;
        };
    String requests =
        "{\"requestId\": 7} {\"requestId\": 8, \"cancel\": true} {\"requestId\": 7, \"cancel\": true}";
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Console console =
        new Console(new ByteArrayInputStream(requests.getBytes(UTF_8)), out, out, "", Map.of());
    new PersistentWorker(endless, List.of(), console).serve();
    assertThat(out.toString(UTF_8)).isEqualTo("{\"requestId\":7,\"wasCancelled\":true}\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\005\n\003opt", "{\"arguments\": [\"opt\"", "{\"requestId\": x}", "{\"\\q\": 1}"})
  void whatIsNotJsonEndsTheWorker(String requests) {
    assertThat(serve(requests).failed().err())
        .containsMatch("a work request is malformed at \\$.*: ");
  }
}
