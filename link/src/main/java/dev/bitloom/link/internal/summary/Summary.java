package dev.bitloom.link.internal.summary;

import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrModule;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What a linker learns of a module without loading it: who calls and refers to whom, and what may
 * be imported.
 *
 * @param isThin whether it is for ThinLTO; else for ordinary LTO, which imports nothing
 * @param flags {@link #SPLIT_UNIT} and {@link #UNIFIED}
 * @param entries functions, then variables, then aliases
 * @param addressPoints for each type identifier, the places in virtual tables that have that type
 */
public record Summary(
    boolean isThin,
    int flags,
    List<Entry> entries,
    SortedMap<String, List<Slot>> addressPoints,
    long blockCount) {
  public static final int SPLIT_UNIT = 0x8;
  public static final int UNIFIED = 0x200;

  /** Computes it as the module's release does, after {@link SummaryNames#complete}. */
  public static Summary of(IrModule module) {
    return new SummaryBuilder(module).build();
  }

  /** A global and an offset: in that global, or in the table that holds it. */
  public record Slot(GlobalValue global, long offset) {}

  /** A call through a virtual table; with its arguments after the first, if all are constant. */
  public record VirtualCall(long typeId, long offset, @Nullable List<Long> arguments) {}

  /** In the order of their numbers in bitcode. */
  public enum Hotness {
    UNKNOWN,
    COLD,
    NONE,
    HOT,
    CRITICAL
  }

  /** All of a function's calls of one callee. */
  public static final class Edge {
    /** Null if only a profile knows the callee, by {@link #guid}. */
    public final @Nullable GlobalValue callee;

    public final long guid;
    public Hotness hotness = Hotness.UNKNOWN;
    public boolean hasTailCall;

    Edge(@Nullable GlobalValue callee, long guid) {
      this.callee = callee;
      this.guid = guid;
    }
  }

  /** In the order of their bits. */
  public enum FunctionFlag {
    READ_NONE("readNone", 7),
    READ_ONLY("readOnly", 7),
    NO_RECURSE("noRecurse", 7),
    RETURN_DOES_NOT_ALIAS("returnDoesNotAlias", 7),
    NO_INLINE("noInline", 8),
    ALWAYS_INLINE("alwaysInline", 10),
    NO_UNWIND("noUnwind", 14),
    MAY_THROW("mayThrow", 14),
    HAS_UNKNOWN_CALL("hasUnknownCall", 14),
    MUST_BE_UNREACHABLE("mustBeUnreachable", 14);

    final String word;
    final int since;

    FunctionFlag(String word, int since) {
      this.word = word;
      this.since = since;
    }
  }

  /** What is known of one definition. Parts that its kind or its release lacks stay empty. */
  public static final class Entry {
    public final GlobalValue global;
    public boolean staysInItsModule;
    public boolean isLive;
    public boolean canAutoHide;

    /** Those that are only read come next to last, and those that are only written last. */
    public final Set<GlobalValue> references = new LinkedHashSet<>();

    public int onlyReadCount;
    public int onlyWrittenCount;

    public int instructionCount;
    public int functionFlags;
    public final List<Edge> calls = new ArrayList<>();
    public final Set<Long> typeTests = new LinkedHashSet<>();
    public final Set<VirtualCall> assumedCalls = new LinkedHashSet<>();
    public final Set<VirtualCall> checkedCalls = new LinkedHashSet<>();

    /** From the lowest bit: may be only read, may be only written, constant, and its visibility. */
    public int variableFlags;

    public final List<Slot> virtualFunctions = new ArrayList<>();

    public @Nullable GlobalValue aliasee;

    Entry(GlobalValue global) {
      this.global = global;
    }
  }
}
