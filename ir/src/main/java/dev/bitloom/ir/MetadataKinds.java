package dev.bitloom.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers the kinds of a module's metadata attachments. The kinds that LLVM fixes come first, with
 * the same numbers in every module; others follow in the order of their first mention.
 */
public final class MetadataKinds {
  private static final List<String> FIXED = new ArrayList<>();

  public static final int DBG = fixed("dbg");
  public static final int TBAA = fixed("tbaa");
  public static final int PROF = fixed("prof");
  public static final int FPMATH = fixed("fpmath");
  public static final int RANGE = fixed("range");
  public static final int TBAA_STRUCT = fixed("tbaa.struct");
  public static final int INVARIANT_LOAD = fixed("invariant.load");
  public static final int ALIAS_SCOPE = fixed("alias.scope");
  public static final int NOALIAS = fixed("noalias");
  public static final int NONTEMPORAL = fixed("nontemporal");
  public static final int MEM_PARALLEL_LOOP_ACCESS = fixed("llvm.mem.parallel_loop_access");
  public static final int NONNULL = fixed("nonnull");
  public static final int DEREFERENCEABLE = fixed("dereferenceable");
  public static final int DEREFERENCEABLE_OR_NULL = fixed("dereferenceable_or_null");
  public static final int MAKE_IMPLICIT = fixed("make.implicit");
  public static final int UNPREDICTABLE = fixed("unpredictable");
  public static final int INVARIANT_GROUP = fixed("invariant.group");
  public static final int ALIGN = fixed("align");
  public static final int LOOP = fixed("llvm.loop");
  public static final int TYPE = fixed("type");
  public static final int SECTION_PREFIX = fixed("section_prefix");
  public static final int ABSOLUTE_SYMBOL = fixed("absolute_symbol");
  public static final int ASSOCIATED = fixed("associated");
  public static final int CALLEES = fixed("callees");
  public static final int IRR_LOOP = fixed("irr_loop");
  public static final int ACCESS_GROUP = fixed("llvm.access.group");
  public static final int CALLBACK = fixed("callback");
  public static final int PRESERVE_ACCESS_INDEX = fixed("llvm.preserve.access.index");
  public static final int VCALL_VISIBILITY = fixed("vcall_visibility");
  public static final int NOUNDEF = fixed("noundef");
  public static final int ANNOTATION = fixed("annotation");
  public static final int NOSANITIZE = fixed("nosanitize");
  public static final int FUNC_SANITIZE = fixed("func_sanitize");
  public static final int EXCLUDE = fixed("exclude");
  public static final int MEMPROF = fixed("memprof");
  public static final int CALLSITE = fixed("callsite");
  public static final int KCFI_TYPE = fixed("kcfi_type");
  public static final int PCSECTIONS = fixed("pcsections");
  public static final int ASSIGN_ID = fixed("DIAssignID");
  public static final int CORO_OUTSIDE_FRAME = fixed("coro.outside.frame");
  public static final int MMRA = fixed("mmra");
  public static final int NOALIAS_ADDRSPACE = fixed("noalias.addrspace");
  public static final int CALLEE_TYPE = fixed("callee_type");
  public static final int NOFREE = fixed("nofree");
  public static final int CAPTURES = fixed("captures");
  public static final int ALLOC_TOKEN = fixed("alloc_token");
  public static final int IMPLICIT_REF = fixed("implicit.ref");

  /** How many kinds each release fixes, from the oldest on. */
  private static final int[] FIXED_COUNTS = {
    25, 26, 28, 30, 30, 31, 31, 31, 36, 39, 39, 40, 41, 42, 42, 47
  };

  private final List<String> names = new ArrayList<>(FIXED);
  private final Map<String, Integer> numbers = new HashMap<>();

  MetadataKinds() {
    for (String name : FIXED) {
      numbers.put(name, numbers.size());
    }
  }

  private static int fixed(String name) {
    FIXED.add(name);
    return FIXED.size() - 1;
  }

  /** How many of the first kinds a release knows. To it the later ones are like any other name. */
  public static int fixedCount(Release release) {
    return FIXED_COUNTS[release.ordinal()];
  }

  /** The number of the kind with this name, which is added if it is new. */
  public synchronized int kind(String name) {
    Integer known = numbers.putIfAbsent(ByteStrings.checked(name), names.size());
    if (known != null) {
      return known;
    }
    names.add(name);
    return names.size() - 1;
  }

  public synchronized String name(int kind) {
    return names.get(kind);
  }

  public synchronized int size() {
    return names.size();
  }
}
