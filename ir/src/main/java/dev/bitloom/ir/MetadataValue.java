package dev.bitloom.ir;

import java.util.function.UnaryOperator;

/** Metadata as the argument of a call. Not interned. */
public final class MetadataValue extends Value {
  private final Metadata metadata;

  private MetadataValue(IrContext context, Metadata metadata) {
    super(context.metadataType());
    this.metadata = metadata;
  }

  /** A new value that wraps the metadata. */
  public static MetadataValue of(IrContext context, Metadata metadata) {
    Ownership.require(context, metadata);
    return new MetadataValue(context, metadata);
  }

  /** The metadata that this wraps. */
  public Metadata metadata() {
    return metadata;
  }

  /** This with each directly wrapped value mapped; itself if none changes. */
  public MetadataValue mapValues(UnaryOperator<Value> mapping) {
    Metadata mapped = metadata.mapValues(mapping);
    return mapped == metadata ? this : of(context(), mapped);
  }
}
