package dev.bitloom.bitstream.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A pull reader. {@link #next} announces an entry, and the accessors describe it until the next
 * call. Every length is checked against the bits that are left before anything is allocated, and
 * every fault is a {@link BitstreamException}. A reader belongs to one thread.
 */
public final class BitstreamReader {
  /** What {@link #next} found. */
  public enum Entry {
    /** See {@link #code}, {@link #operands} and {@link #blob}. */
    RECORD,
    /** A block's header. Call {@link #enterBlock}, {@link #skipBlock} or {@link #deferBlock}. */
    BLOCK,
    /** The end of the innermost block. */
    END_BLOCK,
    /** See {@link #abbreviation}. Only {@link #nextOrAbbreviation} reports these. */
    ABBREVIATION,
    /** The end of the input, or nothing but padding before it. */
    END_STREAM
  }

  /** Archivers leave stray bytes at the end; this many bits are too few to hold a block. */
  private static final int MAX_STRAY_BITS = 64;

  private static final int MAX_OPERANDS = Integer.MAX_VALUE - 2048;
  private static final int NONE = -1;

  private final BitInput input;
  private final int magic;
  private BlockInfo blockInfo;
  private Scope scope;
  private int blockInfoTarget = NONE;
  private long entryPosition;
  private boolean entersCutBlocks;

  private int announcedId = NONE;
  private int announcedIdWidth;
  private long announcedEnd;

  private int abbreviationId;
  private @Nullable Abbreviation definition;
  private int code;
  private long[] operands = new long[32];
  private int operandCount;
  private long blobPosition;
  private int blobLength = NONE;

  private BitstreamReader(BitInput input) {
    if (input.remaining() < Integer.SIZE) {
      throw new BitstreamException(0, "the input is too short to be a bitstream");
    }
    this.input = input;
    this.magic = (int) input.fixed(Integer.SIZE);
    this.blockInfo = new BlockInfo();
    this.scope = Scope.outermost(Format.TOP_LEVEL_ID_WIDTH, input.limit());
  }

  /** A reader inside a block that fills {@code input}. */
  BitstreamReader(BitInput input, BlockInfo blockInfo, int blockId, int idWidth) {
    this.input = input;
    this.magic = 0;
    this.blockInfo = blockInfo;
    Scope top = Scope.outermost(Format.TOP_LEVEL_ID_WIDTH, input.limit());
    this.scope = new Scope(top, blockId, idWidth, blockInfo.inheritedBy(blockId), input.limit());
  }

  /** Reads a stream, looking through a {@link WrapperHeader} if there is one. */
  public static BitstreamReader of(byte[] bytes) {
    return of(ByteBuffer.wrap(bytes));
  }

  /** Reads the buffer's remaining bytes. They are copied, and its position does not move. */
  public static BitstreamReader of(ByteBuffer bytes) {
    return new BitstreamReader(new BitInput(unwrapped(bytes)));
  }

  private static ByteBuffer unwrapped(ByteBuffer bytes) {
    WrapperHeader wrapper = WrapperHeader.find(bytes);
    return wrapper == null
        ? bytes
        : bytes.slice(bytes.position() + wrapper.offset(), wrapper.size());
  }

  /** How many of a stream's outermost blocks have an id below 128. It reads only their headers. */
  public static int countTopLevelBlocks(ByteBuffer bytes, int blockId) {
    IntBuffer words = unwrapped(bytes).slice().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    int wanted = blockId << Format.TOP_LEVEL_ID_WIDTH | Format.ENTER_BLOCK;
    int mask = (1 << Format.TOP_LEVEL_ID_WIDTH + Byte.SIZE) - 1;
    int count = 0;
    for (long at = 1;
        at + 1 < words.limit();
        at += 2 + Integer.toUnsignedLong(words.get((int) at + 1))) {
      count += (words.get((int) at) & mask) == wanted ? 1 : 0;
    }
    return count;
  }

  /** The stream's first four bytes, little-endian. */
  public int magic() {
    return magic;
  }

  /** Accepts a block that is longer than what is left, so that a cut file reads up to the cut. */
  public void enterCutBlocks() {
    entersCutBlocks = true;
  }

  /** Moves to the next record or block boundary, taking in abbreviations on the way. */
  public Entry next() {
    Entry entry = nextOrAbbreviation();
    while (entry == Entry.ABBREVIATION) {
      entry = nextOrAbbreviation();
    }
    return entry;
  }

  /** Like {@link #next}, but also stops at the definition of each abbreviation. */
  public Entry nextOrAbbreviation() {
    Scope current = scope;
    if (current.outer == null) {
      return nextAtTopLevel();
    }
    entryPosition = input.position();
    long id = input.fixed(current.idWidth);
    if (id < Format.UNABBREVIATED) {
      return structure((int) id, current.outer);
    }
    abbreviationId = (int) id;
    blobLength = NONE;
    if (id == Format.UNABBREVIATED) {
      readUnabbreviated();
    } else {
      readAbbreviated(id, current.abbreviations.find(id));
    }
    if (current.blockId == Format.BLOCK_INFO_BLOCK && code == Format.SET_BLOCK_ID) {
      blockInfoTarget = smallNumber(operandCount == 0 ? NONE : operands[0], "block id");
    }
    return Entry.RECORD;
  }

  /** Goes into the block just announced. */
  public void enterBlock() {
    if (announcedId == Format.BLOCK_INFO_BLOCK) {
      // A new table, since deferred blocks keep the old one.
      blockInfo = new BlockInfo();
      blockInfoTarget = NONE;
    }
    AbbreviationList inherited = blockInfo.inheritedBy(announcedId);
    scope = new Scope(scope, announcedId, announcedIdWidth, inherited, announcedEnd);
    input.limit(announcedEnd);
  }

  /** Jumps over the block just announced. BLOCKINFO is still taken in, as others depend on it. */
  public void skipBlock() {
    if (announcedId != Format.BLOCK_INFO_BLOCK) {
      input.seek(announcedEnd);
      return;
    }
    enterBlock();
    for (Entry entry = next(); entry != Entry.END_BLOCK; entry = next()) {
      if (entry == Entry.BLOCK) {
        input.seek(announcedEnd);
      }
    }
  }

  /** Jumps over the block just announced, and returns the means to read it later. */
  public DeferredBlock deferBlock() {
    DeferredBlock block =
        new DeferredBlock(input, blockInfo, announcedId, announcedIdWidth, announcedEnd);
    skipBlock();
    return block;
  }

  /** The id of the block last announced. */
  public int blockId() {
    return announcedId;
  }

  /** The length in bits of the contents of the block just announced, before it is entered. */
  public long blockLength() {
    return announcedEnd - input.position();
  }

  /** The id of the innermost open block, or -1 at the top level. */
  public int enclosingBlockId() {
    return scope.blockId;
  }

  /** The bit at which the current entry starts. */
  public long entryPosition() {
    return entryPosition;
  }

  /** The bit after the current entry. */
  public long position() {
    return input.position();
  }

  /** How many bits are left in the innermost open block. */
  public long remaining() {
    return input.remaining();
  }

  /** The current record's code. */
  public int code() {
    return code;
  }

  /** How many operands the current record has. */
  public int operandCount() {
    return operandCount;
  }

  /** The reader's own buffer, of which the first {@link #operandCount} entries are valid. */
  public long[] operands() {
    return operands;
  }

  /** A copy of the current record's blob, or null if it has none. */
  public byte @Nullable [] blob() {
    return blobLength == NONE ? null : input.bytesAt(blobPosition, blobLength);
  }

  /** Whether the current record was written with an abbreviation. */
  public boolean isAbbreviated() {
    return abbreviationId != Format.UNABBREVIATED;
  }

  /** The id that the current record was written with, or that the current definition gets. */
  public int abbreviationId() {
    return abbreviationId;
  }

  /** The abbreviation last defined. */
  public Abbreviation abbreviation() {
    if (definition == null) {
      throw new IllegalStateException("no abbreviation has been read");
    }
    return definition;
  }

  private Entry nextAtTopLevel() {
    while (input.remaining() > MAX_STRAY_BITS) {
      entryPosition = input.position();
      int word = (int) input.fixed(Integer.SIZE);
      // Linkers join embedded streams end to end, with zeros between them.
      if (word != 0 && word != magic) {
        input.seek(entryPosition);
        if (input.fixed(Format.TOP_LEVEL_ID_WIDTH) != Format.ENTER_BLOCK) {
          throw fault("only blocks may stand at the top level");
        }
        return announceBlock();
      }
    }
    entryPosition = input.position();
    return Entry.END_STREAM;
  }

  private Entry structure(int id, Scope outer) {
    if (id == Format.ENTER_BLOCK) {
      return announceBlock();
    }
    if (id == Format.DEFINE_ABBREVIATION) {
      return defineAbbreviation();
    }
    input.alignTo32();
    if (input.remaining() != 0) {
      throw fault("block " + scope.blockId + " ends " + input.remaining() + " bits early");
    }
    scope = outer;
    input.limit(outer.mark);
    return Entry.END_BLOCK;
  }

  private Entry announceBlock() {
    announcedId = smallNumber(input.vbr(Format.BLOCK_ID_VBR), "block id");
    long idWidth = input.vbr(Format.ID_WIDTH_VBR);
    if (idWidth < 1 || idWidth > Format.MAX_ID_WIDTH) {
      throw fault("block " + announcedId + " has abbreviation ids of " + idWidth + " bits");
    }
    announcedIdWidth = (int) idWidth;
    input.alignTo32();
    long length = input.fixed(Integer.SIZE) * Integer.SIZE;
    if (length > input.remaining() && !entersCutBlocks) {
      String left = "only " + input.remaining() / Byte.SIZE + " are left";
      throw fault("block " + announcedId + " needs " + length / Byte.SIZE + " bytes, but " + left);
    }
    announcedEnd = input.position() + Math.min(length, input.remaining());
    return Entry.BLOCK;
  }

  private Entry defineAbbreviation() {
    Abbreviation abbreviation = Abbreviation.read(input);
    definition = abbreviation;
    if (scope.blockId != Format.BLOCK_INFO_BLOCK) {
      abbreviationId = scope.abbreviations.add(abbreviation);
    } else if (blockInfoTarget != NONE) {
      abbreviationId = blockInfo.define(blockInfoTarget, abbreviation);
    } else {
      throw fault("BLOCKINFO defines an abbreviation before it names a block");
    }
    return Entry.ABBREVIATION;
  }

  private void readUnabbreviated() {
    code = smallNumber(input.vbr(Format.DEFAULT_VBR), "record code");
    operandCount = readLength(Format.DEFAULT_VBR);
    reserve(operandCount);
    input.vbrArray(Format.DEFAULT_VBR, operands, 0, operandCount);
  }

  private void readAbbreviated(long id, @Nullable Abbreviation abbreviation) {
    if (abbreviation == null) {
      throw fault("abbreviation " + id + " is not defined in this block");
    }
    if (abbreviation.fault != null) {
      throw fault(abbreviation.fault);
    }
    int[] encodings = abbreviation.encodings;
    long[] arguments = abbreviation.arguments;
    int scalars = abbreviation.scalars;
    long first =
        encodings[0] == Abbreviation.LITERAL
            ? arguments[0]
            : input.scalar(encodings[0], arguments[0]);
    code = smallNumber(first, "record code");
    reserve(scalars);
    input.scalars(abbreviation, operands);
    operandCount = scalars - 1;
    if (abbreviation.hasArray()) {
      readArray(encodings[scalars + 1], (int) arguments[scalars + 1]);
    } else if (abbreviation.hasBlob()) {
      readBlob();
    }
  }

  private void readArray(int encoding, int argument) {

    int width = encoding == Abbreviation.CHAR6 ? Char6.WIDTH : argument;
    int from = operandCount;
    int to = from + readLength(width);
    reserve(to);
    operandCount = to;
    if (encoding == Abbreviation.VBR) {
      input.vbrArray(width, operands, from, to);
      return;
    }
    input.fixedArray(width, operands, from, to);
    if (encoding == Abbreviation.CHAR6) {
      for (int i = from; i < to; i++) {
        operands[i] = Char6.decode(operands[i]);
      }
    }
  }

  private void readBlob() {
    blobLength = readLength(Byte.SIZE);
    input.alignTo32();
    blobPosition = input.position();
    input.seek(blobPosition + (long) blobLength * Byte.SIZE);
    input.alignTo32();
  }

  /** Reads a count of elements that each take at least {@code width} bits. */
  private int readLength(int width) {
    long length = input.vbr(Format.DEFAULT_VBR);
    if (length < 0 || length > MAX_OPERANDS || length * width > input.remaining()) {
      throw tooLong(length);
    }
    return (int) length;
  }

  private void reserve(int count) {
    if (count > operands.length) {
      grow(count);
    }
  }

  private void grow(int count) {
    operands = Arrays.copyOf(operands, Math.max(count, operands.length * 2));
  }

  private int smallNumber(long value, String what) {
    if (value >>> 31 != 0) {
      throw outOfRange(value, what);
    }
    return (int) value;
  }

  private BitstreamException outOfRange(long value, String what) {
    return fault(what + " " + Long.toUnsignedString(value) + " is out of range");
  }

  private BitstreamException tooLong(long length) {
    String left = "its block has only " + input.remaining() + " bits left";
    return fault("a record claims " + Long.toUnsignedString(length) + " elements, but " + left);
  }

  private BitstreamException fault(String reason) {
    return new BitstreamException(entryPosition, reason);
  }
}
