package dev.bitloom.bitcode.internal.read;

/** What a file may hold beside the module's meaning, and is not carried into the IR. */
enum Dropped {
  MODULE_HASH("module hash"),
  SYMBOL_TABLE("symbol table"),
  USE_LIST_ORDER("use-list order"),
  DEPENDENT_LIBRARIES("dependent libraries"),
  BRANCH_WEIGHTS("branch weights of the wrong count");

  final String description;

  Dropped(String description) {
    this.description = description;
  }
}
