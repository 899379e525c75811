package dev.bitloom.bitcode.internal.format;

/** The ids of blocks. */
public final class BlockId {
  public static final int BLOCK_INFO = 0;
  public static final int MODULE = 8;
  public static final int ATTRIBUTE_LISTS = 9;
  public static final int ATTRIBUTE_GROUPS = 10;
  public static final int CONSTANTS = 11;
  public static final int FUNCTION = 12;
  public static final int IDENTIFICATION = 13;
  public static final int VALUE_NAMES = 14;
  public static final int METADATA = 15;
  public static final int METADATA_ATTACHMENTS = 16;
  public static final int TYPES = 17;
  public static final int USE_LIST_ORDER = 18;
  public static final int MODULE_PATHS = 19;
  public static final int THIN_LTO_SUMMARY = 20;
  public static final int BUNDLE_TAGS = 21;
  public static final int METADATA_KINDS = 22;
  public static final int STRING_TABLE = 23;
  public static final int FULL_LTO_SUMMARY = 24;
  public static final int SYMBOL_TABLE = 25;
  public static final int SYNC_SCOPES = 26;

  private BlockId() {}
}
