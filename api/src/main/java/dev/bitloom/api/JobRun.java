package dev.bitloom.api;

import dev.bitloom.api.internal.BuildFiles;
import dev.bitloom.api.internal.Loaded;
import dev.bitloom.api.internal.SplitUnit;
import dev.bitloom.api.internal.Verdict;
import dev.bitloom.bitcode.BitcodeWriter;
import dev.bitloom.bitcode.internal.container.ContainerRewriter;
import dev.bitloom.bitcode.internal.container.Containers;
import dev.bitloom.bitcode.internal.container.Piece;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import dev.bitloom.link.internal.summary.SummaryNames;
import dev.bitloom.link.internal.summary.SummaryText;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@link Job} at work on one input: a module, or a container of them that share one report. */
final class JobRun implements Consumer<String> {
  /** The verifier's findings, which may be many, on their way to the report. */
  static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final Status status;
    final transient List<Problem> problems;

    Refusal(Status status, List<Problem> problems) {
      this.status = status;
      this.problems = problems;
    }
  }

  private final Job job;
  private final Report report;

  /** The archive member at hand, else empty. */
  private String member = "";

  private boolean replacesInput;
  private @Nullable SplitUnit unit;

  /** For each note on an archive's members, the members that had it. */
  private final Map<String, List<String>> memberNotes = new LinkedHashMap<>();

  JobRun(Job job, Report report) {
    this.job = job;
    this.report = report;
  }

  /** Takes a note for the report. */
  @Override
  public void accept(String note) {
    if (member.isEmpty()) {
      report.notes.add(note);
    } else {
      memberNotes.computeIfAbsent(note, unused -> new ArrayList<>()).add(member);
    }
  }

  private void sumUpMemberNotes() {
    for (Map.Entry<String, List<String>> note : memberNotes.entrySet()) {
      List<String> members = note.getValue();
      String others = members.size() == 1 ? "" : " and " + (members.size() - 1) + " more";
      report.notes.add(Containers.place(members.get(0), "") + others + ": " + note.getKey());
    }
  }

  void run(Input input, Format format, @Nullable Output output) throws IOException {
    // No frame holds the file's bytes while its module is worked on, so that they can be freed.
    replacesInput =
        input instanceof FileInput file && Files.exists(file.file()) && file.isReplacedBy(output);
    Loaded loaded = null;
    if (input instanceof BufferInput source && !job.keepsUseListOrder) {
      report.inputBytes = source.size();
      loaded = source.open(job.release);
    }
    loaded = loaded != null ? loaded : openOrRunMembers(input.read(), format, output);
    if (loaded == null) {
      sumUpMemberNotes();
      return;
    }
    IrModule module = process(loaded);
    if (output != null && format == Format.BITCODE) {
      write(encode(loaded, module), output);
    } else if (output != null) {
      print(module, output);
    }
  }

  /** Opens a file's one module; or does all the work on a container, and returns null. */
  private @Nullable Loaded openOrRunMembers(byte[] bytes, Format format, @Nullable Output output)
      throws IOException {
    report.inputBytes = bytes.length;
    boolean container = Containers.isContainer(bytes);
    if (container && output == null) {
      for (Piece piece : Containers.requireModules(bytes)) {
        try {
          process(open(piece, false));
        } catch (IrException e) {
          throw Containers.inMember(piece.member(), e);
        }
      }
    } else if (container
        && output != null
        && format == Format.BITCODE
        && (!Containers.isObject(bytes) || keepsObject(output))) {
      write(ContainerRewriter.rewrite(bytes, new EachModule()), output);
    } else if (container && replacesInput) {
      throw new UnsupportedIrException(
          "text would replace the file that holds the bitcode; write it to another");
    } else {
      return open(bytes, format == Format.BITCODE && output != null);
    }
    return null;
  }

  private boolean keepsObject(Output output) {
    return job.keepsObjects
        || replacesInput
        || (output instanceof FileOutput target
            && BuildFiles.isNamedAsOne(target.file().toString()));
  }

  private Loaded open(Piece piece, boolean toBitcode) {
    member = piece.member();
    return open(piece.bitcode(), toBitcode);
  }

  private Loaded open(byte[] bytes, boolean toBitcode) {
    boolean keepsOrder = job.keepsUseListOrder && toBitcode && job.transform == null;
    return Loaded.open(bytes, job.release, keepsOrder, this);
  }

  private IrModule process(Loaded loaded) {
    IrModule module = loaded.module();
    report.release = module.release();
    loaded.finish(job.threads, this);
    noteDropped(loaded.droppedBlocks());
    for (IrFunction function : module.functions()) {
      report.functions += function.isDeclaration() ? 0 : 1;
    }
    long instructions = instructionCount(module);
    report.instructionsBefore += instructions;
    report.instructionsAfter += instructions;

    Verdict before = verify(module);
    refuseIfAny(Status.INVALID, before.errors(), "");
    for (Problem fault : before.debugFaults()) {
      accept("broken debug info, which LLVM would drop: " + fault);
    }
    String dropped = Verdict.whyDebugInfoIsDropped(module);
    if (dropped != null) {
      accept(dropped);
    }
    Transform transform = job.transform;
    if (transform == null) {
      return summarized(module);
    }
    IrModule result =
        unit == null
            ? transform.apply(module, job.threads, this)
            : unit.whileKept(module, kept -> transform.apply(kept, job.threads, this));
    report.instructionsAfter += instructionCount(result) - instructions;
    Verdict after = verify(result);
    List<Problem> damage = new ArrayList<>(after.errors());
    if (before.debugFaults().isEmpty()) {
      damage.addAll(after.debugFaults());
    }
    refuseIfAny(Status.INTERNAL_ERROR, damage, "internal error: the result is not valid: ");
    return summarized(result);
  }

  private IrModule summarized(IrModule module) {
    if (job.writesSummary != null) {
      if (module.hasSummary() && !job.writesSummary) {
        noteDropped(List.of("summary"));
      }
      module.setHasSummary(job.writesSummary);
    }
    SummaryNames.complete(module, ByteStrings.fromText(report.file()));
    return module;
  }

  private void noteDropped(List<String> blocks) {
    Set<String> all = new LinkedHashSet<>(report.dropped);
    all.addAll(blocks);
    report.dropped = List.copyOf(all);
  }

  private Verdict verify(IrModule module) {
    return job.verifies ? Verdict.of(module, job.threads) : Verdict.CLEAN;
  }

  private void refuseIfAny(Status status, List<Problem> problems, String preface) {
    if (problems.isEmpty()) {
      return;
    }
    List<Problem> placed = new ArrayList<>();
    for (Problem problem : problems) {
      placed.add(
          new Problem(Containers.place(member, problem.location()), preface + problem.reason()));
    }
    throw new Refusal(status, placed);
  }

  private static long instructionCount(IrModule module) {
    long count = 0;
    for (IrFunction function : module.functions()) {
      count += function.instructionCount();
    }
    return count;
  }

  private byte[] encode(Loaded source, IrModule module) {
    return job.transform == null
        ? source.toBitcode(job.threads)
        : BitcodeWriter.write(module, job.threads);
  }

  private void write(byte[] bytes, Output output) throws IOException {
    output.write(
        new Output.Contents() {
          @Override
          public void writeTo(OutputStream stream) throws IOException {
            stream.write(bytes);
          }
        });
    report.outputBytes = bytes.length;
  }

  private void print(IrModule module, Output output) throws IOException {
    long[] written = {0};
    output.write(
        new Output.Contents() {
          @Override
          public void writeTo(OutputStream stream) throws IOException {
            CountingStream counter = new CountingStream(stream);
            IrPrinter.print(module, ByteStrings.fromText(report.file()), counter);
            counter.write(ByteStrings.bytes(SummaryText.of(module)));
            written[0] = counter.count;
          }
        });
    report.outputBytes = written[0];
  }

  private final class EachModule implements ContainerRewriter.Step {
    @Override
    public void begin(List<byte[]> modules) {
      unit = modules.size() > 1 ? new SplitUnit(modules, job.release) : null;
    }

    @Override
    public ContainerRewriter.Rewritten apply(Piece piece) {
      Loaded loaded = open(piece, true);
      IrModule module = process(loaded);
      member = "";
      return new ContainerRewriter.Rewritten(module, encode(loaded, module));
    }

    @Override
    public void note(String remark) {
      accept(remark);
    }
  }

  private static final class CountingStream extends FilterOutputStream {
    private long count;

    CountingStream(OutputStream stream) {
      super(stream);
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      count++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      count += length;
    }
  }
}
