package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.ir.IrModule;
import dev.bitloom.passes.CustomPass;
import dev.bitloom.passes.Pipeline;
import dev.bitloom.passes.PipelineOptions;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CustomPassTest {
  private static final byte[] TEXT = "define void @f() {\n  ret void\n}\n".getBytes(UTF_8);
  private static final String RENAME = Rename.class.getName();

  @TempDir Path folder;

  public static class Rename implements CustomPass {
    @Override
    public String name() {
      return "rename";
    }

    @Override
    public boolean run(IrModule module) {
      module.function("f").setName("g");
      return true;
    }
  }

  public static final class Rival extends Rename {}

  public static final class Breaker implements CustomPass {
    @Override
    public String name() {
      return "breaker";
    }

    @Override
    public boolean run(IrModule module) {
      module.function("f").entryBlock().terminator().erase();
      return false;
    }
  }

  @Test
  void runsAmongBuiltInPassesAndIsListed() throws IOException {
    IrModule module = Bitloom.read(TEXT);
    List<String> log = new ArrayList<>();
    PipelineOptions options =
        offering(RENAME, () -> PipelineOptions.DEFAULT.withPrintAfter(Set.of("rename")));
    Pipeline pipeline = offering(RENAME, () -> Pipeline.parse("dce,module(rename),dce"));
    assertThat(pipeline.run(module, options.withLog(log::add), note -> {})).isTrue();
    assertThat(String.join("", log)).contains("define void @g()");
    assertThat(offering(RENAME, Pipeline::passes)).containsKey("rename");
  }

  @Test
  void isBlamedForWhatItBreaks() throws IOException {
    Job job = offering(Breaker.class.getName(), () -> Job.create().withPasses("breaker,sroa"));
    assertThat(job.run("f", Input.of(TEXT)).problems().toString())
        .contains("the custom pass breaker left the module invalid");
  }

  @Test
  void builtInNamesDoNotSearch() throws IOException {
    assertThat(offering("no.such.Pass", () -> Pipeline.parse("dce")).toString()).isEqualTo("dce");
  }

  @Test
  void mistakesAreExplained() {
    assertThat(refusal(RENAME, "renam")).contains("'rename'");
    assertThat(refusal(RENAME, "rename<all>")).contains("takes no parameters");
    assertThat(refusal("no.such.Pass", "rename")).contains("no.such.Pass");
    assertThat(refusal(RENAME + "\n" + Rival.class.getName(), "rename")).contains("both ");
  }

  private String refusal(String providers, String passes) {
    return assertThrows(
            IllegalArgumentException.class, () -> offering(providers, () -> Pipeline.parse(passes)))
        .getMessage();
  }

  /** Does something while the context class loader offers these providers. */
  private <T> T offering(String providers, Supplier<T> work) throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(CustomPass.class.getName()), providers);
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, usual)) {
      Thread.currentThread().setContextClassLoader(loader);
      return work.get();
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }
}
