package dev.bitloom.bitstream.internal;

import org.jspecify.annotations.Nullable;

/**
 * Writes blocks and records. Operands are passed as a buffer and a count, so that one buffer serves
 * every record. A writer belongs to one thread; {@link #fork} spreads blocks over several.
 */
public final class BitstreamWriter {
  /** The abbreviation id that asks for no abbreviation. */
  public static final int UNABBREVIATED = Format.UNABBREVIATED;

  private static final int NONE = -1;

  private final BitOutput output;
  private BlockInfo blockInfo;
  private Scope scope;
  private int blockInfoTarget = NONE;

  /** The first block written, whose header {@link #append} has to write again. */
  private @Nullable Scope firstBlock;

  /** Starts a stream with its four magic bytes, little-endian, and a guess at its final size. */
  public BitstreamWriter(int magic, int expectedBytes) {
    this(new BlockInfo(), Format.TOP_LEVEL_ID_WIDTH, expectedBytes);
    output.emit(Integer.toUnsignedLong(magic), Integer.SIZE);
  }

  private BitstreamWriter(BlockInfo blockInfo, int idWidth, int expectedBytes) {
    this.output = new BitOutput(expectedBytes);
    this.blockInfo = blockInfo;
    this.scope = Scope.outermost(idWidth, 0);
  }

  /** How many bits have been written. */
  public long position() {
    return output.position();
  }

  /** Opens a block in which abbreviation ids take {@code idWidth} bits. */
  public void enterBlock(int blockId, int idWidth) {
    if (blockId < 0 || idWidth < Format.TOP_LEVEL_ID_WIDTH || idWidth > Format.MAX_ID_WIDTH) {
      throw new IllegalArgumentException("block " + blockId + " with ids of " + idWidth + " bits");
    }
    writeBlockHeader(blockId, idWidth);
    scope = new Scope(scope, blockId, idWidth, blockInfo.inheritedBy(blockId), position());
    output.emit(0, Integer.SIZE);
    if (firstBlock == null) {
      firstBlock = scope;
    }
  }

  /** Closes the innermost block. */
  public void endBlock() {
    Scope outer = requireOpenBlock();
    output.emit(Format.END_BLOCK, scope.idWidth);
    output.alignTo32();
    output.patch32(scope.mark, (int) ((position() - scope.mark) / Integer.SIZE - 1));
    scope = outer;
  }

  /** Defines an abbreviation for the rest of the innermost block, and returns its id. */
  public int define(Abbreviation abbreviation) {
    requireOpenBlock();
    if (scope.blockId == Format.BLOCK_INFO_BLOCK) {
      throw new IllegalStateException("a definition in BLOCKINFO must name its block");
    }
    writeDefinition(abbreviation);
    return scope.abbreviations.add(abbreviation);
  }

  /** Opens the BLOCKINFO block, for {@link #defineFor}. It replaces any earlier one. */
  public void enterBlockInfo() {
    blockInfo = new BlockInfo();
    blockInfoTarget = NONE;
    enterBlock(Format.BLOCK_INFO_BLOCK, Format.TOP_LEVEL_ID_WIDTH);
  }

  /** Defines an abbreviation for every later block of an id, and returns the id it has there. */
  public int defineFor(int blockId, Abbreviation abbreviation) {
    if (scope.blockId != Format.BLOCK_INFO_BLOCK) {
      throw new IllegalStateException("BLOCKINFO is not open");
    }
    if (blockId != blockInfoTarget) {
      blockInfoTarget = blockId;
      record(Format.SET_BLOCK_ID, new long[] {blockId}, 1);
    }
    writeDefinition(abbreviation);
    return blockInfo.define(blockId, abbreviation);
  }

  /** Writes a record with no abbreviation. */
  public void record(int code, long[] operands, int count) {
    requireOpenBlock();
    BitOutput out = output;
    out.emit(Format.UNABBREVIATED, scope.idWidth);
    out.vbr(code, Format.DEFAULT_VBR);
    out.vbr(count, Format.DEFAULT_VBR);
    out.vbrArray(operands, 0, count, Format.DEFAULT_VBR);
  }

  /** Writes a record with an abbreviation if it fits, and with none otherwise. */
  public void record(int abbreviationId, int code, long[] operands, int count) {
    if (abbreviationId == UNABBREVIATED || !tryRecord(abbreviationId, code, operands, count)) {
      record(code, operands, count);
    }
  }

  /** Writes a record if the abbreviation can hold it exactly; otherwise writes nothing. */
  public boolean tryRecord(int abbreviationId, int code, long[] operands, int count) {
    Abbreviation abbreviation = abbreviation(abbreviationId);
    int scalarOperands = abbreviation.scalars - 1;
    boolean array = abbreviation.hasArray();
    if (array ? count < scalarOperands : (count != scalarOperands || abbreviation.hasBlob())) {
      return false;
    }
    long start = position();
    if (output.scalars(abbreviationId, scope.idWidth, abbreviation, code, operands)
        && (!array || writeArray(abbreviation, operands, count))) {
      return true;
    }
    output.rewind(start);
    return false;
  }

  /** Writes a record whose abbreviation ends in a blob. The operands must fit it. */
  public void blobRecord(int abbreviationId, int code, long[] operands, int count, byte[] blob) {
    Abbreviation abbreviation = abbreviation(abbreviationId);
    long start = position();
    if (!abbreviation.hasBlob()
        || count != abbreviation.scalars - 1
        || !output.scalars(abbreviationId, scope.idWidth, abbreviation, code, operands)) {
      output.rewind(start);
      throw new IllegalArgumentException("record " + code + " does not fit " + abbreviation);
    }
    output.vbr(blob.length, Format.DEFAULT_VBR);
    output.alignTo32();
    output.alignedBytes(blob, 0, blob.length);
  }

  /** Overwrites 32 bits written earlier, to fill in an offset that was not known then. */
  public void patch32(long bitPosition, int value) {
    output.patch32(bitPosition, value);
  }

  /** A writer, for another thread, of whole blocks that will be {@link #append}ed to this block. */
  public BitstreamWriter fork(int expectedBytes) {
    return new BitstreamWriter(blockInfo, scope.idWidth, expectedBytes);
  }

  /**
   * Adds a fork's blocks, giving the same bits as if they had been written here.
   *
   * @return what to add to a position inside one of the fork's blocks to get its position here
   */
  public long append(BitstreamWriter fork) {
    fork.requireAllBlocksClosed();
    if (fork.blockInfo != blockInfo || fork.scope.idWidth != scope.idWidth) {
      throw new IllegalArgumentException("the fork was made for another place");
    }
    Scope first = fork.firstBlock;
    if (first == null) {
      return position();
    }
    // Only the first header depends on the alignment here.
    writeBlockHeader(first.blockId, first.idWidth);
    long shift = position() - first.mark;
    output.alignedWords(fork.output, first.mark);
    return shift;
  }

  /** The finished stream. */
  public byte[] toByteArray() {
    requireAllBlocksClosed();
    return output.toByteArray();
  }

  private void writeBlockHeader(int blockId, int idWidth) {
    output.emit(Format.ENTER_BLOCK, scope.idWidth);
    output.vbr(blockId, Format.BLOCK_ID_VBR);
    output.vbr(idWidth, Format.ID_WIDTH_VBR);
    output.alignTo32();
  }

  private void writeDefinition(Abbreviation abbreviation) {
    output.emit(Format.DEFINE_ABBREVIATION, scope.idWidth);
    abbreviation.write(output);
  }

  private boolean writeArray(Abbreviation abbreviation, long[] operands, int count) {
    int from = abbreviation.scalars - 1;
    int encoding = abbreviation.encodings[abbreviation.scalars + 1];
    boolean char6 = encoding == Abbreviation.CHAR6;
    int width = char6 ? Char6.WIDTH : (int) abbreviation.arguments[abbreviation.scalars + 1];
    output.vbr(count - from, Format.DEFAULT_VBR);
    if (encoding == Abbreviation.VBR) {
      output.vbrArray(operands, from, count, width);
      return true;
    }
    if (width <= Integer.SIZE) {
      return output.fixedArray(operands, from, count, width, char6);
    }
    boolean fits = true;
    for (int i = from; fits && i < count; i++) {
      fits = output.scalar(encoding, width, operands[i]);
    }
    return fits;
  }

  private Abbreviation abbreviation(int id) {
    Abbreviation abbreviation = scope.abbreviations.find(id);
    if (abbreviation == null || (long) id >>> scope.idWidth != 0) {
      throw new IllegalArgumentException("block " + scope.blockId + " has no abbreviation " + id);
    }
    return abbreviation;
  }

  private Scope requireOpenBlock() {
    if (scope.outer == null) {
      throw new IllegalStateException("no block is open");
    }
    return scope.outer;
  }

  private void requireAllBlocksClosed() {
    if (scope.outer != null) {
      throw new IllegalStateException("block " + scope.blockId + " is still open");
    }
  }

  /** The words that are complete so far, from a position at which one starts. */
  public byte[] wholeWordsFrom(long bitPosition) {
    return output.wordsFrom((int) (bitPosition / Integer.SIZE));
  }
}
