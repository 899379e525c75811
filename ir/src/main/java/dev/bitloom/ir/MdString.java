package dev.bitloom.ir;

/** An interned metadata string. */
public final class MdString extends Metadata {
  private final String value;

  final IrContext context;

  MdString(IrContext context, int id, String value) {
    super(id);
    this.context = context;
    this.value = value;
  }

  /** The string with these bytes, as {@link ByteStrings} holds them. */
  public static MdString of(IrContext context, String byteString) {
    return context.metadata.string(context, byteString);
  }

  /** The bytes, as {@link ByteStrings} holds them. */
  public String string() {
    return value;
  }

  @Override
  public String toString() {
    return "!\"" + ByteStrings.escape(value) + '"';
  }
}
