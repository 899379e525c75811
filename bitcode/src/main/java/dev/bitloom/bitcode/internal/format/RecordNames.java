package dev.bitloom.bitcode.internal.format;

import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Names for messages and dumps. They are the names of the constants themselves, so that the tables
 * stay plain numbers that a switch can use, and each name is written once.
 */
public final class RecordNames {
  private static final ClassValue<Map<Integer, String>> NAMES =
      new ClassValue<>() {
        @Override
        protected Map<Integer, String> computeValue(Class<?> table) {
          Map<Integer, String> names = new HashMap<>();
          for (Field constant : table.getFields()) {
            try {
              names.put(constant.getInt(null), constant.getName());
            } catch (IllegalAccessException e) {
              throw new LinkageError(e.getMessage(), e);
            }
          }
          return names;
        }
      };

  private RecordNames() {}

  /** The block's name, or its id as {@code #57} if it has none. */
  public static String block(int blockId) {
    return name(BlockId.class, blockId);
  }

  /** The record's name, or its code as {@code #57} if it has none. */
  public static String record(int blockId, int code) {
    return name(codesOf(blockId), code);
  }

  private static String name(@Nullable Class<?> table, int number) {
    String name = table == null ? null : NAMES.get(table).get(number);
    return name == null ? "#" + number : name;
  }

  private static @Nullable Class<?> codesOf(int blockId) {
    return switch (blockId) {
      case BlockId.BLOCK_INFO -> MinorCode.BlockInfo.class;
      case BlockId.MODULE -> ModuleCode.class;
      case BlockId.ATTRIBUTE_LISTS, BlockId.ATTRIBUTE_GROUPS -> MinorCode.Attributes.class;
      case BlockId.CONSTANTS -> ConstantCode.class;
      case BlockId.FUNCTION -> FunctionCode.class;
      case BlockId.IDENTIFICATION -> MinorCode.Identification.class;
      case BlockId.VALUE_NAMES -> MinorCode.ValueNames.class;
      case BlockId.METADATA, BlockId.METADATA_KINDS, BlockId.METADATA_ATTACHMENTS ->
          MetadataCode.class;
      case BlockId.TYPES -> TypeCode.class;
      case BlockId.USE_LIST_ORDER -> MinorCode.UseListOrder.class;
      case BlockId.THIN_LTO_SUMMARY, BlockId.FULL_LTO_SUMMARY -> MinorCode.Summary.class;
      case BlockId.BUNDLE_TAGS, BlockId.SYNC_SCOPES -> MinorCode.Names.class;
      case BlockId.STRING_TABLE, BlockId.SYMBOL_TABLE -> MinorCode.Table.class;
      default -> null;
    };
  }
}
