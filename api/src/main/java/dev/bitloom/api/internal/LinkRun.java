package dev.bitloom.api.internal;

import dev.bitloom.api.Input;
import dev.bitloom.api.Problem;
import dev.bitloom.convert.internal.up.Upgrader;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Parallel;
import dev.bitloom.link.LinkException;
import dev.bitloom.link.Linker;
import dev.bitloom.passes.Conversion;
import dev.bitloom.verify.internal.Verifier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** A link of files: they are opened side by side, and brought to one release first. */
public final class LinkRun {
  /** An input, or a member of one, that cannot be used. */
  public static final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public final String name;
    public final Exception trouble;

    BadInput(String name, Exception trouble) {
      super(name + ": " + trouble.getMessage(), trouble);
      this.name = name;
      this.trouble = trouble;
    }
  }

  /** Files of any kind, each with its name, that take part as one. */
  public record Source(
      String name, List<Map.Entry<String, Input>> files, Set<Linker.Option> options) {}

  private record Part(String name, IrModule module) {}

  private final int threads;
  private final Consumer<String> notes;

  public LinkRun(int threads, Consumer<String> notes) {
    this.threads = threads;
    this.notes = notes;
  }

  /** The result is valid, and of the newest input's release. */
  public IrModule link(List<Source> sources) {
    List<Opening> openings =
        sources.stream()
            .flatMap(
                source ->
                    source.files.stream()
                        .map(
                            file ->
                                new Opening(
                                    source, file.getKey(), file.getValue(), new ArrayList<>())))
            .toList();
    Parallel.forEach(openings, threads, LinkRun::open);
    unify(openings.stream().flatMap(opening -> opening.parts.stream()).toList());
    // Verifying the result covers the inputs, so those are verified only to find which is to blame.
    try {
      IrModule result = link(sources, openings);
      List<Problem> problems = Verdict.of(result, threads).errors();
      if (!problems.isEmpty()) {
        throw new InvalidIrException("the modules do not fit together: " + problems.get(0));
      }
      return result;
    } catch (RuntimeException failure) {
      for (Opening opening : failure instanceof LinkException ? List.<Opening>of() : openings) {
        opening.parts.forEach(LinkRun::requireValid);
      }
      throw failure;
    }
  }

  private static void requireValid(Part part) {
    try {
      Verifier.requireValid(part.module);
    } catch (IrException e) {
      throw new BadInput(part.name, e);
    }
  }

  private IrModule link(List<Source> sources, List<Opening> openings) {
    IdentityHashMap<Source, List<Part>> parts = new IdentityHashMap<>();
    openings.forEach(
        opening ->
            parts
                .computeIfAbsent(opening.source, unused -> new ArrayList<>())
                .addAll(opening.parts));
    Linker linker = new Linker().threads(threads);
    boolean isSelective = sources.stream().anyMatch(source -> !source.options.isEmpty());
    for (Source source : sources) {
      List<Part> members = parts.getOrDefault(source, List.of());
      if (members.size() > 1 && isSelective) {
        // The members of an archive need each other in any order, so they go in as one.
        Linker inner = new Linker().threads(threads);
        members.forEach(member -> inner.add(member.name, member.module));
        members = List.of(new Part(source.name, inner.link(notes)));
      }
      members.forEach(
          member ->
              linker.add(member.name, member.module, source.options.toArray(new Linker.Option[0])));
    }
    return linker.link(notes);
  }

  private record Opening(Source source, String name, Input input, List<Part> parts) {}

  private static void open(Opening file) {
    String name = file.name;
    try {
      for (BuildFiles.Member member : BuildFiles.members(file.input.read())) {
        name = file.name + member.suffix();
        IrModule module = Loaded.open(member.contents(), null, note -> {}).module();

        file.parts.add(new Part(name, module));
      }
    } catch (IOException | IrException e) {
      throw new BadInput(name, e);
    }
  }

  private void unify(List<Part> parts) {
    Release newest =
        parts.stream()
            .map(part -> part.module.release())
            .max(Comparator.naturalOrder())
            .orElseThrow();
    boolean isOpaque =
        Feature.OPAQUE_POINTERS_BY_DEFAULT.isIn(newest)
            && parts.stream()
                .anyMatch(
                    part ->
                        part.module.release() != newest
                            || !part.module.context().hasTypedPointers());
    Parallel.forEach(
        parts,
        threads,
        part -> {
          try {
            if (part.module.release() != newest
                || part.module.context().hasTypedPointers() == isOpaque) {
              Verifier.requireValid(part.module);
              if (isOpaque) {
                Upgrader.raise(part.module, newest, note -> {});
              } else {
                Conversion.to(newest).run(part.module, note -> {});
              }
            }
          } catch (IrException e) {
            throw new BadInput(part.name, e);
          }
        });
  }
}
