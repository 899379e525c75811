package dev.bitloom.ir.internal.debug;

import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.internal.Suggestions;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The names that text gives to DWARF's enumerations.
 *
 * <p>Each table is a list of names. {@code name=hex} gives a value, a bare name takes the next one,
 * and {@code name*32} stands for name0 to name31. A name that came in release 16 ends in
 * {@code @16}, and from then on replaces any earlier name of its value. A table is indexed when it
 * is first used.
 */
@SuppressWarnings("ImmutableEnumChecker") // The index is a cache of the constant table.
public enum DwarfNames {
  TAG(
      "DW_TAG_",
      """
      null=0 array_type class_type entry_point enumeration_type formal_parameter
      imported_declaration=8 label=a lexical_block member=d pointer_type=f reference_type
      compile_unit string_type structure_type subroutine_type=15 typedef union_type
      unspecified_parameters variant common_block common_inclusion inheritance
      inlined_subroutine module ptr_to_member_type set_type subrange_type with_stmt
      access_declaration base_type catch_block const_type constant enumerator file_type friend
      namelist namelist_item packed_type subprogram template_type_parameter
      template_value_parameter thrown_type try_block variant_part variable volatile_type
      dwarf_procedure restrict_type interface_type namespace imported_module unspecified_type
      partial_unit imported_unit condition=3f shared_type type_unit rvalue_reference_type
      template_alias coarray_type generic_subrange dynamic_type atomic_type call_site
      call_site_parameter skeleton_unit immutable_type MIPS_loop=4081 format_label=4101
      function_template class_template GNU_BINCL@13 GNU_EINCL@13 GNU_template_template_param
      GNU_template_parameter_pack GNU_formal_parameter_pack GNU_call_site
      GNU_call_site_parameter APPLE_property=4200 SUN_function_template@13
      SUN_class_template@13 SUN_struct_template@13 SUN_union_template@13
      SUN_indirect_inheritance@13 SUN_codeflags@13 SUN_memop_info@13 SUN_omp_child_func@13
      SUN_rtti_descriptor@13 SUN_dtor_info@13 SUN_dtor@13 SUN_f90_interface@13
      SUN_fortran_vax_structure@13 SUN_hi=42ff@13 LLVM_ptrauth_type@16
      ALTIUM_circ_type=5101@13 ALTIUM_mwa_circ_type@13 ALTIUM_rev_carry_type@13
      ALTIUM_rom=5111@13 LLVM_annotation=6000@14 GHS_namespace=8004@13 GHS_using_namespace@13
      GHS_using_declaration@13 GHS_template_templ_param@13 UPC_shared_type=8765@13
      UPC_strict_type@13 UPC_relaxed@13 PGI_kanji_type=a000@13 PGI_interface_block=a020@13
      BORLAND_property=b000 BORLAND_Delphi_string BORLAND_Delphi_dynamic_array
      BORLAND_Delphi_set BORLAND_Delphi_variant
      """),
  OPERATION(
      "DW_OP_",
      """
      addr=3 deref=6 const1u=8 const1s const2u const2s const4u const4s const8u const8s constu
      consts dup drop over pick swap rot xderef abs and div minus mod mul neg not or plus
      plus_uconst shl shr shra xor bra eq ge gt le lt ne skip lit*32 reg*32 breg*32 regx fbreg
      bregx piece deref_size xderef_size nop push_object_address call2 call4 call_ref
      form_tls_address call_frame_cfa bit_piece implicit_value stack_value implicit_pointer
      addrx constx entry_value const_type regval_type deref_type xderef_type convert
      reinterpret GNU_push_tls_address=e0 HP_is_value@13 HP_fltconst4@13 HP_fltconst8@13
      HP_mod_range@13 HP_unmod_range@13 HP_tls@13 INTEL_bit_piece=e8@13 WASM_location=ed@10
      WASM_location_int@11 APPLE_uninit=f0@13 GNU_implicit_pointer=f2@21 GNU_entry_value@9
      PGI_omp_thread_num=f8@13 GNU_addr_index=fb GNU_const_index LLVM_user=e9@17
      LLVM_fragment=1000 LLVM_convert@9 LLVM_tag_offset@9 LLVM_entry_value@10
      LLVM_implicit_pointer@12 LLVM_arg@13 LLVM_extract_bits_sext@19 LLVM_extract_bits_zext@19
      """),
  LANGUAGE(
      "DW_LANG_",
      """
      C89=1 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99
      Ada95 Fortran95 PLI ObjC ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell
      C_plus_plus_03 C_plus_plus_11 OCaml Rust C11 Swift Julia Dylan C_plus_plus_14 Fortran03
      Fortran08 RenderScript BLISS Kotlin@16 Zig@16 Crystal@16 C_plus_plus_17=2a@16
      C_plus_plus_20@16 C17@16 Fortran18@16 Ada2005@16 Ada2012@16 HIP@19 Assembly@19
      C_sharp@19 Mojo@17 GLSL@19 GLSL_ES@19 HLSL@19 OpenCL_CPP@19 CPP_for_OpenCL@19 SYCL@19
      Metal=3d@20 Ruby=40@19 Move@19 Hylo@19 Mips_Assembler=8001 GOOGLE_RenderScript=8e57
      BORLAND_Delphi=b000
      """),
  LANGUAGE_NAME(
      "DW_LNAME_",
      """
      Ada=1 BLISS C C_plus_plus Cobol Crystal D Dylan Fortran Go Haskell Java Julia Kotlin
      Modula2 Modula3 ObjC ObjC_plus_plus OCaml OpenCL_C Pascal PLI Python RenderScript Rust
      Swift UPC Zig Assembly C_sharp Mojo GLSL GLSL_ES HLSL OpenCL_CPP CPP_for_OpenCL SYCL
      Ruby Move Hylo Metal=2c
      """),
  ENCODING(
      "DW_ATE_",
      """
      address=1 boolean complex_float float signed signed_char unsigned unsigned_char
      imaginary_float packed_decimal numeric_string edited signed_fixed unsigned_fixed
      decimal_float UTF UCS ASCII HP_complex_float=81@13 HP_float128@13 HP_complex_float128@13
      HP_floathpintel@13 HP_imaginary_float90@13 HP_imaginary_float128@13
      """),
  CALLING_CONVENTION(
      "DW_CC_",
      """
      normal=1 program nocall pass_by_reference pass_by_value GNU_renesas_sh=40
      GNU_borland_fastcall_i386 BORLAND_safecall=b0 BORLAND_stdcall BORLAND_pascal
      BORLAND_msfastcall BORLAND_msreturn BORLAND_thiscall BORLAND_fastcall LLVM_vectorcall=c0
      LLVM_Win64 LLVM_X86_64SysV LLVM_AAPCS LLVM_AAPCS_VFP LLVM_IntelOclBicc LLVM_SpirFunction
      LLVM_OpenCLKernel LLVM_DeviceKernel=c7@21 LLVM_Swift LLVM_PreserveMost LLVM_PreserveAll
      LLVM_X86RegCall LLVM_M68kRTD@18 LLVM_PreserveNone@19 LLVM_RISCVVectorCall@19
      LLVM_SwiftTail@19 LLVM_RISCVVLSCall@21 GDB_IBM_OpenCL=ff
      """),
  VIRTUALITY("DW_VIRTUALITY_", "none virtual pure_virtual"),
  MACRO_TYPE("DW_MACINFO_", "define=1 undef start_file end_file vendor_ext=ff"),
  ENUM_KIND("DW_APPLE_ENUM_KIND_", "Closed Open"),
  CHECKSUM_KIND("CSK_", "MD5=1 SHA1 SHA256@11"),
  EMISSION_KIND("", "NoDebug FullDebug LineTablesOnly DebugDirectivesOnly@8"),
  NAME_TABLE_KIND("", "Default GNU None@8 Apple@17"),
  FIXED_POINT_KIND("", "Binary Decimal Rational");

  /** What {@link #value} gives for an unknown name. */
  public static final long UNKNOWN = -1;

  private static final String NUMBERED = "*32";

  private final String prefix;
  private final String table;
  private volatile @Nullable Index index;

  DwarfNames(String prefix, String table) {
    this.prefix = prefix;
    this.table = table;
  }

  /** The names for a field that must be an enumeration. */
  public static DwarfNames of(NodeField field) {
    DwarfNames names = of(field.kind());
    if (names == null) {
      throw new IllegalArgumentException("the field '" + field + "' holds no DWARF constant");
    }
    return names;
  }

  /** The names for a kind of field, or null if it is no enumeration. */
  public static @Nullable DwarfNames of(NodeField.Kind kind) {
    return switch (kind) {
      case TAG -> TAG;
      case MACRO_TYPE -> MACRO_TYPE;
      case ENCODING -> ENCODING;
      case VIRTUALITY -> VIRTUALITY;
      case LANGUAGE -> LANGUAGE;
      case LANGUAGE_NAME -> LANGUAGE_NAME;
      case CALLING_CONVENTION -> CALLING_CONVENTION;
      case EMISSION_KIND -> EMISSION_KIND;
      case NAME_TABLE_KIND -> NAME_TABLE_KIND;
      case CHECKSUM_KIND -> CHECKSUM_KIND;
      case ENUM_KIND -> ENUM_KIND;
      case FIXED_POINT_KIND -> FIXED_POINT_KIND;
      default -> null;
    };
  }

  /** The releases that know a whole name of this table. */
  public ReleaseRange releases(String name) {
    return index().releases.getOrDefault(name, ReleaseRange.ALL);
  }

  /**
   * The releases in which a whole name is read. Some fields take any number in every release, and
   * there a later name is only a spelling of its number.
   */
  public ReleaseRange readableIn(String name) {
    return switch (this) {
      case TAG, LANGUAGE, ENCODING, CALLING_CONVENTION -> ReleaseRange.ALL;
      default -> releases(name);
    };
  }

  /** What every name starts with; may be empty. */
  public String prefix() {
    return prefix;
  }

  /** The whole name of a value, such as {@code DW_TAG_member}, or null if it has none. */
  public @Nullable String name(long value) {
    return index().names.get(value);
  }

  /** The same in one release, which may have another name for the value, or none. */
  public @Nullable String name(long value, Release release) {
    String name = name(value);
    while (name != null && !releases(name).contains(release)) {
      name = index().formerNames.get(name);
    }
    return name;
  }

  /** The value of a whole name, or {@link #UNKNOWN}. */
  public long value(String name) {
    return index().values.getOrDefault(name, UNKNOWN);
  }

  /** The value of a whole name that a caller of the library gave. */
  public long require(String name) {
    long value = value(name);
    if (value == UNKNOWN) {
      throw unknown(name, new TreeSet<>(index().values.keySet()));
    }
    return value;
  }

  static IllegalArgumentException unknown(String name, Iterable<String> known) {
    return new IllegalArgumentException(
        "there is no constant '" + name + "' here" + Suggestions.didYouMean(name, known));
  }

  private Index index() {
    Index result = index;
    if (result == null) {
      result = new Index(prefix, table);
      index = result;
    }
    return result;
  }

  private static final class Index {
    final Map<Long, String> names = new HashMap<>();
    final Map<String, Long> values = new HashMap<>();
    final Map<String, ReleaseRange> releases = new HashMap<>();
    final Map<String, String> formerNames = new HashMap<>();
    private long next;

    Index(String prefix, String table) {
      for (String word : table.replace('\n', ' ').trim().split(" ", -1)) {
        int at = word.indexOf('@');
        String entry = at < 0 ? word : word.substring(0, at);
        int equals = entry.indexOf('=');
        if (equals >= 0) {
          next = Long.parseLong(entry.substring(equals + 1), 16);
        }
        String name = prefix + (equals < 0 ? entry : entry.substring(0, equals));
        if (name.endsWith(NUMBERED)) {
          for (int i = 0; i < 32; i++) {
            add(name.substring(0, name.length() - NUMBERED.length()) + i);
          }
        } else {
          if (at >= 0) {
            introduce(name, Integer.parseInt(word.substring(at + 1)));
          }
          add(name);
        }
      }
    }

    private void introduce(String name, int first) {
      releases.put(name, ReleaseRange.since(first));
      String former = names.get(next);
      if (former != null) {
        formerNames.put(name, former);
        releases.put(former, ReleaseRange.until(first - 1));
      }
    }

    private void add(String name) {
      names.put(next, name);
      values.put(name, next++);
    }
  }
}
