package dev.bitloom.ir.debug;

/**
 * The languages of DWARF 5, which every release knows. A debugger reads expressions and prints
 * values in the unit's language, so a new language picks the nearest, most often {@link #C99}.
 */
public enum SourceLanguage {
  /** Ada 83. */
  ADA_83("DW_LANG_Ada83"),
  /** Ada 95. */
  ADA_95("DW_LANG_Ada95"),
  /** BLISS. */
  BLISS("DW_LANG_BLISS"),
  /** C, of no particular standard. */
  C("DW_LANG_C"),
  /** C89. */
  C89("DW_LANG_C89"),
  /** C99. */
  C99("DW_LANG_C99"),
  /** C11. */
  C11("DW_LANG_C11"),
  /** COBOL 74. */
  COBOL_74("DW_LANG_Cobol74"),
  /** COBOL 85. */
  COBOL_85("DW_LANG_Cobol85"),
  /** C++98, or C++ of no particular standard. */
  CPP("DW_LANG_C_plus_plus"),
  /** C++03. */
  CPP_03("DW_LANG_C_plus_plus_03"),
  /** C++11. */
  CPP_11("DW_LANG_C_plus_plus_11"),
  /** C++14. */
  CPP_14("DW_LANG_C_plus_plus_14"),
  /** D. */
  D("DW_LANG_D"),
  /** Dylan. */
  DYLAN("DW_LANG_Dylan"),
  /** Fortran 77. */
  FORTRAN_77("DW_LANG_Fortran77"),
  /** Fortran 90. */
  FORTRAN_90("DW_LANG_Fortran90"),
  /** Fortran 95. */
  FORTRAN_95("DW_LANG_Fortran95"),
  /** Fortran 2003. */
  FORTRAN_2003("DW_LANG_Fortran03"),
  /** Fortran 2008. */
  FORTRAN_2008("DW_LANG_Fortran08"),
  /** Go. */
  GO("DW_LANG_Go"),
  /** Haskell. */
  HASKELL("DW_LANG_Haskell"),
  /** Java. */
  JAVA("DW_LANG_Java"),
  /** Julia. */
  JULIA("DW_LANG_Julia"),
  /** Modula-2. */
  MODULA_2("DW_LANG_Modula2"),
  /** Modula-3. */
  MODULA_3("DW_LANG_Modula3"),
  /** Objective-C. */
  OBJECTIVE_C("DW_LANG_ObjC"),
  /** Objective-C++. */
  OBJECTIVE_CPP("DW_LANG_ObjC_plus_plus"),
  /** OCaml. */
  OCAML("DW_LANG_OCaml"),
  /** OpenCL C. */
  OPENCL("DW_LANG_OpenCL"),
  /** ISO Pascal. */
  PASCAL_83("DW_LANG_Pascal83"),
  /** PL/I. */
  PL_I("DW_LANG_PLI"),
  /** Python. */
  PYTHON("DW_LANG_Python"),
  /** RenderScript. */
  RENDERSCRIPT("DW_LANG_RenderScript"),
  /** Rust. */
  RUST("DW_LANG_Rust"),
  /** Swift. */
  SWIFT("DW_LANG_Swift"),
  /** Unified Parallel C. */
  UPC("DW_LANG_UPC");

  final String dwarfName;

  SourceLanguage(String dwarfName) {
    this.dwarfName = dwarfName;
  }
}
