package dev.bitloom.bitcode.internal.write;

import com.google.common.hash.Hashing;
import dev.bitloom.bitcode.internal.format.AppleTargets;
import dev.bitloom.bitcode.internal.format.BlockId;
import dev.bitloom.bitcode.internal.format.MinorCode;
import dev.bitloom.bitcode.internal.format.ModuleCode;
import dev.bitloom.bitcode.internal.format.UseListOrders;
import dev.bitloom.bitcode.internal.format.Wire;
import dev.bitloom.bitstream.internal.Abbreviation;
import dev.bitloom.bitstream.internal.BitstreamWriter;
import dev.bitloom.bitstream.internal.WrapperHeader;
import dev.bitloom.enumerator.internal.ValueEnumerator;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.internal.Parallel;
import dev.bitloom.link.internal.summary.Summary;
import dev.bitloom.link.internal.summary.SummaryNames;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a file's blocks, each after all that it refers to. */
public final class ModuleWriter {
  public static final String PRODUCER_SUFFIX = "-bitloom";
  private static final int ID_WIDTH = 3;
  private static final int EPOCH = 0;

  /** Operands are relative, and names are in the string table. */
  private static final int MODULE_VERSION = 2;

  /** {@code singlethread} and the whole system, which every reader knows. */
  private static final int FIXED_SYNC_SCOPES = 2;

  private static final int EXPECTED_BYTES = 1 << 14;

  // Bodies differ in size, so threads share them out in several runs each. A run has its own
  // tables, which only pays if it is long enough.
  private static final int RUNS_PER_THREAD = 4;
  private static final int SHORTEST_RUN = 64;

  private final ValueEnumerator numbers;
  private final BitstreamWriter stream;
  private final RecordWriter record;
  private final GlobalWriter globals;
  private final UseListOrders useListOrders;

  private ModuleWriter(IrModule module, @Nullable UseListOrders orders) {
    useListOrders = orders == null ? new UseListOrders() : orders;
    numbers = new ValueEnumerator(module, orders == null ? null : orders.moduleConstants());
    stream = new BitstreamWriter(Wire.MAGIC, expectedBytes(numbers));
    record = new RecordWriter(stream, numbers);
    globals = new GlobalWriter(record);
  }

  /** A guess from what each part typically takes, since growing the stream means copying it. */
  private static int expectedBytes(ValueEnumerator numbers) {
    long bytes = 2048 + 8L * numbers.types().size() + 64L * numbers.globals().size();
    for (IrFunction function : numbers.definitions()) {
      bytes += 7L * function.instructionCount();
    }
    return (int) Math.min(bytes, 1 << 28);
  }

  /** The bitcode file of a module. */
  public static byte[] write(IrModule module, int threads, @Nullable UseListOrders orders) {
    SummaryNames.complete(module, "");
    ModuleWriter writer = new ModuleWriter(module, orders);
    writer.writeIdentification();
    writer.writeModule(threads);
    writer.globals.writeStringTable();
    byte[] bytes = writer.stream.toByteArray();
    String triple = module.targetTriple();
    return AppleTargets.includes(triple)
        ? WrapperHeader.wrap(bytes, AppleTargets.cpuType(triple))
        : bytes;
  }

  private void writeIdentification() {
    // LLVM's tools tell bitcode by its first eight bytes, which include this width.
    stream.enterBlock(BlockId.IDENTIFICATION, 5);
    record.addString("LLVM" + record.release.number() + ".0.0" + PRODUCER_SUFFIX);
    // llvm-bcanalyzer shows a record as a string only if it is an abbreviated array.
    int producer = MinorCode.Identification.PRODUCER;
    record.write(producer, stream.define(Abbreviation.forCode(producer).arrayOfFixed(7)));
    record.add(EPOCH).write(MinorCode.Identification.EPOCH);
    stream.endBlock();
  }

  private void writeModule(int threads) {
    stream.enterBlock(BlockId.MODULE, ID_WIDTH);
    long start = stream.position();
    record.add(MODULE_VERSION).write(ModuleCode.VERSION);
    Abbreviations abbreviations = new Abbreviations(stream, numbers);
    TypeWriter.writeBlock(record);
    AttributeWriter.writeBlocks(record);
    globals.writeRecords();
    new ConstantWriter(record, abbreviations, null).writeBlock(numbers.constants());
    MetadataWriter metadata = new MetadataWriter(record, abbreviations, null);
    metadata.writeKinds();
    metadata.writeModuleBlock();
    UseListWriter.writeBlock(record, useListOrders.of(null), null);
    writeNames(BlockId.BUNDLE_TAGS, numbers.bundleTags().items(), 0);
    writeNames(BlockId.SYNC_SCOPES, numbers.syncScopes().items(), FIXED_SYNC_SCOPES);
    writeFunctions(abbreviations, threads);
    if (numbers.module().hasSummary()) {
      Summary summary = Summary.of(numbers.module());
      new SummaryWriter(record, globals).writeBlock(summary);
      if (summary.isThin()) {
        writeHash(start);
      }
    }
    stream.endBlock();
  }

  /** ThinLTO's cache knows a module by this hash, and locals that it exports are named after it. */
  @SuppressWarnings("deprecation") // The format prescribes SHA-1.
  private void writeHash(long moduleStart) {
    ByteBuffer hash =
        ByteBuffer.wrap(
            Hashing.sha1()
                .newHasher()
                .putBytes(globals.stringTable())
                .putBytes(stream.wholeWordsFrom(moduleStart))
                .hash()
                .asBytes());
    while (hash.hasRemaining()) {
      record.addUnsigned(hash.getInt());
    }
    record.write(ModuleCode.HASH);
  }

  private void writeFunctions(Abbreviations abbreviations, int threads) {
    int count = numbers.definitions().size();
    int runCount = threads == 1 ? 1 : Math.min(threads * RUNS_PER_THREAD, count / SHORTEST_RUN);
    if (runCount <= 1) {
      new Run(stream, 0, count).write(numbers, abbreviations, useListOrders);
      return;
    }
    List<Run> runs = new ArrayList<>();
    for (long i = 0; i < runCount; i++) {
      int end = (int) ((i + 1) * count / runCount);
      runs.add(new Run(stream.fork(EXPECTED_BYTES), (int) (i * count / runCount), end));
    }
    Parallel.forEach(runs, threads, run -> run.write(numbers, abbreviations, useListOrders));
    for (Run run : runs) {
      stream.append(run.stream);
    }
  }

  /** Consecutive function bodies, and the stream that they go to. */
  private record Run(BitstreamWriter stream, int start, int end) {
    void write(ValueEnumerator numbers, Abbreviations abbreviations, UseListOrders orders) {
      FunctionWriter functions = new FunctionWriter(stream, numbers, abbreviations, orders);
      for (int i = start; i < end; i++) {
        functions.writeBlock(i);
      }
    }
  }

  /** Writes a block of names, unless a reader knows them all already. */
  private void writeNames(int block, List<String> names, int known) {
    if (names.size() > known) {
      stream.enterBlock(block, ID_WIDTH);
      for (String name : names) {
        record.addString(name).write(MinorCode.Names.NAME);
      }
      stream.endBlock();
    }
  }
}
