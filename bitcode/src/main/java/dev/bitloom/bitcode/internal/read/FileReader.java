package dev.bitloom.bitcode.internal.read;

import dev.bitloom.bitcode.internal.format.BlockId;
import dev.bitloom.bitcode.internal.format.MinorCode;
import dev.bitloom.bitcode.internal.format.UseListOrders;
import dev.bitloom.bitcode.internal.format.Wire;
import dev.bitloom.bitstream.internal.BitstreamException;
import dev.bitloom.bitstream.internal.BitstreamReader;
import dev.bitloom.bitstream.internal.BitstreamReader.Entry;
import dev.bitloom.bitstream.internal.DeferredBlock;
import dev.bitloom.convert.internal.up.Upgrader;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.internal.Internals;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a bitcode file: its top-level blocks, and then the one module among them. */
public final class FileReader {
  private final long inputBits;
  private final List<String> notes = new ArrayList<>();
  private Producer producer = new Producer("");

  private @Nullable DeferredBlock moduleBlock;
  private String stringTable = "";
  private boolean hasSymbolTable;
  private final boolean isForced;
  private final @Nullable UseListOrders useListOrders;
  private final ModuleTables tables;

  /** Reads all but the function bodies. */
  public FileReader(ByteBuffer bytes, @Nullable Release forced, boolean keepUseListOrder) {
    inputBits = (long) bytes.remaining() * Byte.SIZE;
    isForced = forced != null;
    DeferredBlock block = findModule(bytes);
    // An upgrade changes the uses.
    useListOrders = keepUseListOrder && !producer.needsUpgrade() ? new UseListOrders() : null;
    // String tables came after identification, so a file with only the first is not an old one.
    Release stated =
        producer.name().isEmpty() && !stringTable.isEmpty()
            ? null
            : producer.isTooNew() ? Release.NEWEST : producer.release();
    tables =
        readModule(
            block,
            stated != null
                ? stated
                : ReleasePlacement.lowerBound(readModule(block, Release.NEWEST)));
    if (stated == null) {
      ReleasePlacement.advanceToContent(tables.module);
    }
    if (producer.needsUpgrade()) {
      notes.add(producer.explain(tables.module.release(), stated == null));
      ReleasePlacement.upgrade(tables.module, notes::add);
    }
    Upgrader.mendOnLoading(tables.module);
    if (useListOrders != null) {
      for (int id = 0; id < tables.values.size(); id++) {
        useListOrders.moduleConstants().add(tables.values.constant(id));
      }
      // In order, so that the constants are made in the order of the file.
      tables.module.loadBodies();
    }
    if (forced != null) {
      Internals.ir().setRelease(tables.context, forced);
    }
    if (hasSymbolTable) {
      tables.dropped.add(Dropped.SYMBOL_TABLE);
    }
  }

  public IrModule module() {
    return tables.module;
  }

  /** Null unless they were asked for and could be kept. */
  public @Nullable UseListOrders useListOrders() {
    return useListOrders;
  }

  public String producer() {
    return producer.name();
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** What has been passed over so far, which grows as bodies are loaded. */
  public List<String> dropped() {
    List<String> descriptions = new ArrayList<>();
    for (Dropped part : Dropped.values()) {
      if (tables.dropped.contains(part)) {
        descriptions.add(part.description);
      }
    }
    return descriptions;
  }

  private ModuleTables readModule(DeferredBlock block, Release moduleRelease) {
    ModuleTables read = new ModuleTables(new IrModule(moduleRelease), inputBits, useListOrders);
    new ModuleReader(read, block, stringTable).read();
    return read;
  }

  private DeferredBlock findModule(ByteBuffer bytes) {
    BitstreamReader stream;
    try {
      stream = BitstreamReader.of(bytes);
    } catch (BitstreamException e) {
      throw new InvalidIrException("bit " + e.bitOffset(), e.reason());
    }
    RecordCursor record = new RecordCursor(stream, new TypeList(), null);
    try {
      if (stream.magic() != Wire.MAGIC) {
        throw new InvalidIrException("this is not LLVM bitcode: its magic number is wrong");
      }
      while (record.advance() == Entry.BLOCK) {
        readBlock(record, stream);
      }
      if (moduleBlock == null) {
        throw new InvalidIrException("the file ends without a module");
      }
      // Once the bodies have been loaded, nothing may keep the input's bits in memory.
      DeferredBlock found = moduleBlock;
      moduleBlock = null;
      return found;
    } catch (IrException e) {
      throw record.locate(e);
    } catch (BitstreamException e) {
      throw record.locate(e);
    }
  }

  private void readBlock(RecordCursor record, BitstreamReader stream) {
    switch (stream.blockId()) {
      case BlockId.BLOCK_INFO -> stream.skipBlock();
      case BlockId.IDENTIFICATION -> readIdentification(record.enter());
      case BlockId.STRING_TABLE -> readStringTable(record.enter());
      case BlockId.SYMBOL_TABLE -> {
        hasSymbolTable = true;
        stream.skipBlock();
      }
      case BlockId.MODULE -> {
        if (moduleBlock != null) {
          throw new UnsupportedIrException("the file holds several modules; extract them first");
        }
        moduleBlock = stream.deferBlock();
      }
      default -> throw record.unknownBlock();
    }
  }

  private void readIdentification(RecordCursor record) {
    while (record.nextRecord()) {
      switch (record.code()) {
        case MinorCode.Identification.PRODUCER -> {
          producer = new Producer(record.restAsString());
          if (producer.isTooNew() && !isForced) {
            throw producer.refusal();
          }
        }
        case MinorCode.Identification.EPOCH -> {
          if (record.next() != 0) {
            throw new UnsupportedIrException("the file is of a later epoch of the format");
          }
        }
        default -> throw record.unknownRecord();
      }
    }
  }

  private void readStringTable(RecordCursor record) {
    while (record.nextRecord()) {
      if (record.code() != MinorCode.Table.BLOB) {
        throw record.unknownRecord();
      }
      stringTable = ByteStrings.of(record.blob());
    }
  }
}
