package dev.bitloom.link;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.link.internal.Linking;
import dev.bitloom.link.internal.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Links valid modules of one release into a new one, by the rules of {@code llvm-link}. The inputs
 * stay as they are, and their bodies are decoded only if they are needed. {@code Bitloom.link} also
 * takes modules of different releases.
 *
 * <pre>{@code
 * IrModule program = new Linker().add("main.bc", main).add("libm.bc", math, Linker.Option.ONLY_NEEDED)
 *     .link(warnings::add);
 * }</pre>
 */
public final class Linker {
  /** How an input takes part. */
  public enum Option {
    /** It gives only what earlier inputs have declared, and what that needs. */
    ONLY_NEEDED,
    /** What it gives becomes local to the result. */
    INTERNALIZE,
    /** Its definitions replace earlier ones, where they would otherwise clash or give way. */
    OVERRIDE
  }

  private final List<Supplier<Unit>> inputs = new ArrayList<>();
  private @Nullable IrContext first;
  private int threads = 1;

  /** A linker with no inputs yet. */
  public Linker() {}

  /**
   * Adds an input, under a name for messages.
   *
   * @throws IllegalArgumentException if its release or its kind of pointer is not that of the first
   */
  public Linker add(String name, IrModule module, Option... options) {
    first = first == null ? module.context() : first;
    Mover.requireAlike(first, module.context());
    List<Option> chosen = List.of(options);
    inputs.add(
        () ->
            new Unit(
                name,
                module,
                chosen.contains(Option.OVERRIDE),
                chosen.contains(Option.ONLY_NEEDED),
                chosen.contains(Option.INTERNALIZE)));
    return this;
  }

  /** Works on this many inputs at once. The result does not depend on it. */
  public Linker threads(int count) {
    checkArgument(count >= 1, "a link needs a thread, not %s", count);
    threads = count;
    return this;
  }

  /**
   * Makes the linked module.
   *
   * @param warnings is told of triples, layouts and module flags that differ
   * @throws LinkException with every clash of definitions, comdats or module flags
   */
  public IrModule link(Consumer<String> warnings) {
    checkState(!inputs.isEmpty(), "there is nothing to link");
    Linking linking = new Linking(inputs.stream().map(Supplier::get).toList(), threads, warnings);
    IrModule result = linking.run();
    if (!linking.clashes().isEmpty()) {
      throw new LinkException(linking.clashes());
    }
    return result;
  }
}
