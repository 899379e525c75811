package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The real launcher over the classes under test, with a server folder of its own. */
record Installation(Path root) {
  static Installation in(Path root) throws IOException {
    assumeTrue(Files.exists(Path.of("/proc/self/fd")), "the server needs Linux");
    for (String script : List.of("bin/bitloom", "lib/launch.sh", "lib/client.sh")) {
      Path copy = Run.write(root.resolve(script), Files.readAllBytes(Path.of("src/dist", script)));
      assertThat(copy.toFile().setExecutable(true)).isTrue();
    }
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            Splitter.on(File.pathSeparator)
                .splitToStream(System.getProperty("java.class.path"))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(Collectors.joining(" ")));
    new JarOutputStream(Files.newOutputStream(root.resolve("lib/bitloom.jar")), manifest).close();
    Run.write(root.resolve("lib/bitloom.jar.sha256"), "0\n");
    Run.write(root.resolve("samples/valid.ll"), Run.VALID);
    return new Installation(root);
  }

  Path serverFolder() {
    return root.resolve("run/bitloom/server");
  }

  /** Starts a server that compiles little, and ends by itself if a test forgets it. */
  long startServer(String jvmOptions) throws Exception {
    String said =
        sh(
                root,
                "BITLOOM_OPTS='-XX:TieredStopAtLevel=1 "
                    + jvmOptions
                    + "' bitloom server start --warm-up 1ms --idle 5m")
            .succeeded()
            .out();
    return Long.parseLong(said.replaceAll("\\D", ""));
  }

  void stopServer() throws Exception {
    sh(root, "bitloom server stop");
  }

  /** The figure that {@code server status} gives before some words. */
  double status(String words) throws Exception {
    String status = sh(root, "bitloom server status").succeeded().out();
    Matcher figure = Pattern.compile("([0-9.]+) " + words).matcher(status);
    assertWithMessage(status).that(figure.find()).isTrue();
    return Double.parseDouble(figure.group(1));
  }

  Process start(Path folder, String script) throws IOException {
    return shell(folder, script).start();
  }

  Run sh(Path folder, String script) throws Exception {
    Path out = root.resolve("out");
    Path err = root.resolve("err");
    Process shell =
        shell(folder, script).redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    shell.getOutputStream().close();
    return new Run(
        statusOf(shell), Files.readAllBytes(out), new String(Files.readAllBytes(err), UTF_8));
  }

  static int statusOf(Process process) throws InterruptedException {
    if (!process.waitFor(5, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      throw new AssertionError("it hangs");
    }
    return process.exitValue();
  }

  private ProcessBuilder shell(Path folder, String script) {
    ProcessBuilder shell = new ProcessBuilder("sh", "-c", script).directory(folder.toFile());
    Map<String, String> environment = shell.environment();
    environment.clear();
    environment.put("PATH", root.resolve("bin") + ":" + System.getenv("PATH"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("XDG_RUNTIME_DIR", root.resolve("run").toString());
    return shell;
  }
}
