package dev.bitloom.bitcode.internal.read;

import dev.bitloom.bitcode.internal.format.BlockId;
import dev.bitloom.bitcode.internal.format.MinorCode;
import dev.bitloom.bitcode.internal.format.ModuleCode;
import dev.bitloom.bitstream.internal.BitstreamException;
import dev.bitloom.bitstream.internal.BitstreamReader;
import dev.bitloom.bitstream.internal.BitstreamReader.Entry;
import dev.bitloom.bitstream.internal.DeferredBlock;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.internal.BodyLoader;
import dev.bitloom.ir.internal.Internals;
import java.util.ArrayList;
import java.util.List;

/** Reads a module block. Function bodies are only noted, and load when they are first needed. */
final class ModuleReader {
  private static final int NEWEST_VERSION = 2;

  private final ModuleTables tables;
  private final IrModule module;
  private final BitstreamReader stream;
  private final RecordCursor record;
  private final GlobalReader globals;
  private final List<DeferredBlock> metadataBlocks = new ArrayList<>();
  private int bodyCount;

  ModuleReader(ModuleTables tables, DeferredBlock block, String stringTable) {
    this.tables = tables;
    this.module = tables.module;
    this.stream = block.open();
    this.record = new RecordCursor(stream, tables.types, null);
    this.globals = new GlobalReader(tables, record, stringTable);
  }

  void read() {
    RecordCursor current = record;
    try {
      for (Entry entry = record.advance(); entry != Entry.END_BLOCK; entry = record.advance()) {
        if (entry == Entry.RECORD) {
          readRecord();
        } else {
          readBlock();
        }
      }
      globals.finish();
      if (bodyCount < globals.definitions().size()) {
        throw new InvalidIrException(globals.definitions().get(bodyCount) + " has no body");
      }
      // Metadata comes last, so that every value that it names exists.
      for (DeferredBlock block : metadataBlocks) {
        current = new RecordCursor(block.open(), tables.types, null);
        tables.metadata.readBlock(current);
      }
      tables.metadata.finish();
    } catch (IrException e) {
      throw current.locate(e);
    } catch (BitstreamException e) {
      throw current.locate(e);
    }
  }

  private void readRecord() {
    switch (record.code()) {
      case ModuleCode.VERSION -> readVersion();
      case ModuleCode.TRIPLE -> module.setTargetTriple(record.restAsString());
      case ModuleCode.DATA_LAYOUT -> module.setDataLayout(DataLayout.parse(record.restAsString()));
      case ModuleCode.ASM -> module.setInlineAsm(record.restAsString());
      case ModuleCode.SOURCE_FILENAME -> module.setSourceFileName(record.restAsString());
      case ModuleCode.HASH -> {
        if (!module.hasSummary()) {
          tables.dropped.add(Dropped.MODULE_HASH);
        }
      }
      case ModuleCode.DEPENDENT_LIBRARY -> tables.dropped.add(Dropped.DEPENDENT_LIBRARIES);
      case ModuleCode.VALUE_NAMES_OFFSET, ModuleCode.METADATA_COUNT_OLD -> {
        // These only help a reader that does not go in order.
      }
      default -> globals.readRecord();
    }
  }

  private void readVersion() {
    tables.version = record.nextInt();
    if (tables.version > NEWEST_VERSION) {
      throw new UnsupportedIrException("module version " + tables.version + " is unknown");
    }
  }

  private void readBlock() {
    switch (stream.blockId()) {
      case BlockId.BLOCK_INFO -> stream.skipBlock();
      case BlockId.TYPES -> new TypeReader(tables.context, tables.types, record.enter()).read();
      case BlockId.ATTRIBUTE_GROUPS -> tables.attributes.readGroups(record.enter());
      case BlockId.ATTRIBUTE_LISTS -> tables.attributes.readLists(record.enter());
      case BlockId.CONSTANTS -> new ConstantReader(tables, tables.values, record.enter()).read();
      case BlockId.METADATA, BlockId.METADATA_KINDS -> metadataBlocks.add(stream.deferBlock());
      case BlockId.BUNDLE_TAGS -> readNames(tables.bundleTags);
      case BlockId.SYNC_SCOPES -> readNames(tables.syncScopes);
      case BlockId.VALUE_NAMES -> readGlobalNames();
      case BlockId.FUNCTION -> deferBody();
      case BlockId.USE_LIST_ORDER -> UseListReader.read(tables, record, null);
      case BlockId.THIN_LTO_SUMMARY, BlockId.FULL_LTO_SUMMARY -> {
        module.setHasSummary(true);
        stream.skipBlock();
      }
      case BlockId.MODULE_PATHS ->
          throw new UnsupportedIrException("this is a ThinLTO index, not a module");
      default -> throw record.unknownBlock();
    }
  }

  private void readNames(List<String> names) {
    names.clear();
    record.enter();
    while (record.nextRecord()) {
      if (record.code() != MinorCode.Names.NAME) {
        throw record.unknownRecord();
      }
      names.add(record.restAsString());
    }
  }

  private void readGlobalNames() {
    if (tables.version == NEWEST_VERSION) {
      // The names are in the string table, which leaves only the bodies' offsets here.
      stream.skipBlock();
      return;
    }
    record.enter();
    while (record.nextRecord()) {
      int code = record.code();
      if (code != MinorCode.ValueNames.VALUE && code != MinorCode.ValueNames.FUNCTION) {
        throw record.unknownRecord();
      }
      if (!(tables.values.value(record.next()) instanceof GlobalValue global)) {
        throw new InvalidIrException("only a global can be named here");
      }
      if (code == MinorCode.ValueNames.FUNCTION) {
        record.skip();
      }
      global.setName(record.restAsString());
    }
  }

  private void deferBody() {
    if (bodyCount == globals.definitions().size()) {
      throw new InvalidIrException("a function body belongs to no definition");
    }
    DeferredBlock body = stream.deferBlock();
    tables.blockAddresses.addBody(body);
    Internals.ir().setLazyBody(globals.definitions().get(bodyCount++), new LazyBody(tables, body));
  }

  private record LazyBody(ModuleTables tables, DeferredBlock body) implements BodyLoader {
    @Override
    public void load(IrFunction function) {
      new FunctionReader(tables, function, body).read();
    }
  }
}
