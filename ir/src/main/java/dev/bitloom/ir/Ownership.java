package dev.bitloom.ir;

import org.jspecify.annotations.Nullable;

/**
 * Refuses what belongs to another module. Types, constants and nodes are known by numbers that mean
 * something else there, so the stranger would silently turn into an unrelated one.
 */
final class Ownership {
  private Ownership() {}

  static void require(IrContext context, Type type) {
    if (type.context() != context) {
      throw foreign("the type " + type);
    }
  }

  static void require(IrContext context, @Nullable Value value) {
    if (value != null && value.context() != context) {
      throw foreign(value instanceof BasicBlock ? "the block" : "a value of type " + value.type());
    }
  }

  static void require(IrContext context, @Nullable Metadata metadata) {
    if (metadata instanceof MdNode node
        ? node.context() != context
        : metadata instanceof MdString string && string.context != context) {
      throw foreign("the metadata");
    }
    for (int i = 0; metadata != null && i < metadata.valueCount(); i++) {
      require(context, metadata.value(i));
    }
  }

  static void require(IrContext context, Attachments attachments) {
    for (int i = 0; i < attachments.size(); i++) {
      require(context, attachments.nodeAt(i));
    }
  }

  static void require(IrContext context, AttributeList attributes) {
    for (Type type : attributes.types) {
      require(context, type);
    }
  }

  static void require(IrContext context, DebugRecord record) {
    require(context, record.debugLocation());
  }

  static IllegalArgumentException foreign(String what) {
    return new IllegalArgumentException(what + " belongs to another module");
  }
}
