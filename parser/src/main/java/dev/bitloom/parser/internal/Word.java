package dev.bitloom.parser.internal;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The words that give the grammar its shape, spelled as their names in lower case. Words that name
 * a row of a table (opcodes, attributes, linkages) are looked up in that table instead.
 */
enum Word {
  OTHER,
  ADDRSPACE,
  ALIAS,
  ALIGN,
  ALIGNSTACK,
  ASM,
  ATOMIC,
  ATTRIBUTES,
  BFLOAT,
  BLOCKADDRESS,
  C,
  CALLER,
  CATCH,
  CC,
  CLEANUP,
  CODE_MODEL,
  COMDAT,
  CONSTANT,
  DATALAYOUT,
  DECLARE,
  DEFINE,
  DEPLIBS,
  DISTINCT,
  DOUBLE,
  DSO_LOCAL,
  DSO_LOCAL_EQUIVALENT,
  DSO_PREEMPTABLE,
  EXTERNALLY_INITIALIZED,
  FALSE,
  FILTER,
  FLOAT,
  FP128,
  FROM,
  GC,
  GLOBAL,
  HALF,
  IFUNC,
  INALLOCA,
  INRANGE,
  INTELDIALECT,
  LABEL,
  METADATA,
  MODULE,
  NO_CFI,
  NONE,
  NULL,
  OPAQUE,
  PARTITION,
  PERSONALITY,
  POISON,
  PPC_FP128,
  PREFIX,
  PROLOGUE,
  PTR,
  PTRAUTH,
  SECTION,
  SIDEEFFECT,
  SOURCE_FILENAME,
  SPLAT,
  SWIFTERROR,
  SYNCSCOPE,
  TARGET,
  THREAD_LOCAL,
  TO,
  TOKEN,
  TRIPLE,
  TRUE,
  TYPE,
  UNDEF,
  UNWIND,
  USELISTORDER,
  USELISTORDER_BB,
  VOID,
  VOLATILE,
  VSCALE,
  WEAK,
  WITHIN,
  X,
  X86_AMX,
  X86_FP80,
  X86_MMX,
  ZEROINITIALIZER;

  private static final Map<String, Word> BY_SPELLING = new HashMap<>(256);

  static {
    for (Word keyword : values()) {
      BY_SPELLING.put(keyword.spelling, keyword);
    }
  }

  final String spelling = name().toLowerCase(Locale.ROOT);

  static Word of(String spelling) {
    return BY_SPELLING.getOrDefault(spelling, OTHER);
  }
}
