package dev.bitloom.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.api.Bitloom;
import dev.bitloom.api.Format;
import dev.bitloom.ir.IrModule;
import dev.bitloom.passes.CustomPass;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles and runs each Java snippet of the manual, in a folder that holds {@code app.bc}. */
class ManualTest {
  private static final Pattern SNIPPET = Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL);
  private static final String IMPORTS =
      """
      import com.google.common.graph.*;
      import dev.bitloom.analysis.*;
      import dev.bitloom.api.*;
      import dev.bitloom.ir.*;
      import dev.bitloom.ir.debug.*;
      import dev.bitloom.passes.*;
      import io.netty.buffer.*;
      import java.math.*;
      import java.nio.file.*;
      import java.util.*;
      """;
  private static final String STATEMENTS =
      "public class Snippet { public static void run(Path folder) throws Exception {%n%s}}";

  private static final String ANALYSES = "../docs/analyses.md";

  @TempDir Path folder;

  static List<Arguments> snippets() throws IOException {
    List<Arguments> snippets = new ArrayList<>();
    for (String page : List.of("../README.md", "../docs/library.md", ANALYSES)) {
      List<String> found =
          SNIPPET.matcher(Files.readString(Path.of(page))).results().map(m -> m.group(1)).toList();
      assertThat(found).isNotEmpty();
      String sample =
          page.equals(ANALYSES) ? "src/test/resources/loops.ll" : "../samples/pixels.ll";
      found.forEach(snippet -> snippets.add(Arguments.of(snippet, Path.of(sample))));
    }
    return snippets;
  }

  @ParameterizedTest(name = "snippet {index}")
  @MethodSource("snippets")
  void compilesAndRuns(String snippet, Path input) throws Exception {
    IrModule sample = Bitloom.read(input);
    Bitloom.write(sample, Format.BITCODE, folder.resolve("app.bc"));
    Matcher declared = Pattern.compile("^public final class (\\w+)").matcher(snippet);
    boolean isPass = declared.find();
    String name = isPass ? declared.group(1) : "Snippet";
    compile(
        name,
        isPass ? snippet : STATEMENTS.formatted(snippet.replace("Path.of(", "folder.resolve(")));

    URL[] classes = {folder.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(classes, getClass().getClassLoader())) {
      Class<?> type = loader.loadClass(name);
      if (isPass) {
        assertThat(((CustomPass) type.getConstructor().newInstance()).run(sample)).isTrue();
        assertThat(Bitloom.verify(sample)).isEmpty();
      } else {
        type.getMethod("run", Path.class).invoke(null, folder);
      }
    }
    for (MatchResult file :
        Pattern.compile("[\\w.]+\\.(bc|ll)\\b").matcher(snippet).results().toList()) {
      IrModule module = Bitloom.read(folder.resolve(file.group()));
      assertThat(Bitloom.verify(module)).isEmpty();
      assertThat(Bitloom.verifyDebugInfo(module)).isEmpty();
    }
  }

  private void compile(String name, String code) throws IOException {
    Path source = Files.writeString(folder.resolve(name + ".java"), IMPORTS + code);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    String classPath = System.getProperty("java.class.path");
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, "-proc:none", "-cp", classPath, source.toString());
    assertWithMessage(errors.toString(UTF_8)).that(status).isEqualTo(0);
  }
}
