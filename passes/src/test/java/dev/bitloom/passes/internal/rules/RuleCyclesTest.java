package dev.bitloom.passes.internal.rules;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.ir.IrException;
import dev.bitloom.ir.Release;
import dev.bitloom.parser.internal.IrParser;
import dev.bitloom.passes.Pipeline;
import dev.bitloom.passes.PipelineOptions;
import dev.bitloom.rules.generate.Generator;
import dev.bitloom.rules.language.Rule;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Finds rules that undo each other: on the example of one of them, instcombine never settles. */
class RuleCyclesTest {
  @Test
  void instcombineSettlesOnEveryExample() {
    List<String> failures = new ArrayList<>();
    for (Rule rule : AllRules.selected()) {
      String example = AllRules.example(rule).orElse("");
      notesOn(example).forEach(note -> failures.add(rule + "\n" + note + "\n" + example));
    }
    assertWithMessage(String.join("\n", failures)).that(failures.size()).isEqualTo(0);
  }

  static List<String> notesOn(String text) {
    List<String> notes = new ArrayList<>();
    for (Release release : List.of(Release.LLVM_22, Release.LLVM_14)) {
      try {
        Pipeline.parse("instcombine")
            .run(IrParser.parse(text, release), PipelineOptions.DEFAULT, notes::add);
      } catch (IrException e) {
        // An example may use a flag or an intrinsic that the older release lacks.
        if (release == Release.LLVM_22) {
          throw e;
        }
      }
    }
    return notes;
  }

  @Test
  void aPairThatUndoesEachOtherIsNamed(@TempDir Path folder) throws Exception {
    Files.writeString(
        folder.resolve("pair.rules"),
        """
        rule there
          sub x, (neg y) => add x, y
        rule back
          grows 1
          add x, y => sub x, (neg y)
        """);
    String example = "define i8 @f(i8 %x, i8 %y) {\n %r = add i8 %x, %y\n ret i8 %r\n}";
    try (URLClassLoader loader = withOnlyTheRulesIn(folder)) {
      Method notesOn =
          loader.loadClass(getClass().getName()).getDeclaredMethod("notesOn", String.class);
      notesOn.setAccessible(true);
      assertThat(notesOn.invoke(null, example).toString())
          .containsMatch("bound on work.*back, there");
    }
  }

  /** A second copy of the product, in which these rules have taken the place of the real ones. */
  private static URLClassLoader withOnlyTheRulesIn(Path folder) throws IOException {
    Generator.main(new String[] {folder.toString(), folder.toString()});
    String classPath = System.getProperty("java.class.path");
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", classPath));
    try (Stream<Path> files = Files.walk(folder)) {
      files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(new String[0])))
        .isEqualTo(0);
    List<URL> urls = new ArrayList<>(List.of(folder.toUri().toURL()));
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
  }
}
