package dev.bitloom.ir;

import org.jspecify.annotations.Nullable;

/**
 * What can mention a local value through metadata: a debug record, or a call with a metadata
 * argument. A mention follows its value when that is replaced, but does not count as a use.
 */
abstract sealed class MetadataUser permits DebugRecord, CallMentions {
  /** Whether this is still in a function, and still mentions the value. */
  abstract boolean mentions(Value value);

  abstract void replaceMentions(Value old, Value replacement);

  /** Enrols this with each local value that the metadata wraps. */
  final void follow(@Nullable Metadata metadata) {
    for (int i = 0; metadata != null && i < metadata.valueCount(); i++) {
      if (metadata.value(i) instanceof LocalValue local) {
        local.addMetadataUser(this);
      }
    }
  }
}
