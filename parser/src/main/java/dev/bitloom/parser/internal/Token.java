package dev.bitloom.parser.internal;

/** The kinds of token, each with the words that an error message uses for it. */
enum Token {
  END("the end of the file"),
  EQUAL("'='"),
  COMMA("','"),
  STAR("'*'"),
  BAR("'|'"),
  COLON("':'"),
  EXCLAIM("'!'"),
  ELLIPSIS("'...'"),
  OPEN_PAREN("'('"),
  CLOSE_PAREN("')'"),
  OPEN_SQUARE("'['"),
  CLOSE_SQUARE("']'"),
  OPEN_BRACE("'{'"),
  CLOSE_BRACE("'}'"),
  LESS("'<'"),
  GREATER("'>'"),
  WORD("a keyword"),
  INT_TYPE("an integer type"),
  LABEL("a label"),
  LABEL_ID("a numbered label"),
  GLOBAL_NAME("a global name (@name)"),
  GLOBAL_ID("a global number (@0)"),
  LOCAL_NAME("a local name (%name)"),
  LOCAL_ID("a local number (%0)"),
  COMDAT_NAME("a comdat name ($name)"),
  METADATA_NAME("a metadata name (!name)"),
  METADATA_ID("a metadata number (!0)"),
  GROUP_ID("an attribute group (#0)"),
  RECORD_NAME("a debug record (#dbg_value)"),
  SUMMARY_ID("a summary entry (^0)"),
  STRING("a quoted string"),
  /** A decimal integer of any length. */
  INTEGER("an integer"),
  /** {@code u0x1F} or {@code s0x1F}. */
  HEX_INTEGER("a hexadecimal integer"),
  FLOAT("a floating-point number"),
  /** {@code 0x3FF0000000000000}, perhaps with a format letter after the {@code x}. */
  HEX_FLOAT("a hexadecimal floating-point number");

  final String description;

  Token(String description) {
    this.description = description;
  }
}
