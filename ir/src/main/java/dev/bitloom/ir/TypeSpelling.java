package dev.bitloom.ir;

/** Spells a type for a message. Shared parts can make the full text exponential, so it is cut. */
final class TypeSpelling {
  private static final int LENGTH = 400;

  private final StringBuilder text = new StringBuilder();

  private TypeSpelling() {}

  static String of(Type type) {
    TypeSpelling spelling = new TypeSpelling();
    spelling.type(type);
    StringBuilder text = spelling.text;
    return text.length() > LENGTH ? text.substring(0, LENGTH) + "..." : text.toString();
  }

  private void type(Type type) {
    if (text.length() > LENGTH) {
      return;
    }
    switch (type.kind()) {
      case INTEGER -> text.append('i').append(type.scalarBits());
      case FLOAT -> text.append(((FloatType) type).format().keyword());
      case POINTER -> pointer((PointerType) type);
      case FIXED_VECTOR -> parts("<" + type.elementCount() + " x ", type, 0, ">");
      case SCALABLE_VECTOR -> parts("<vscale x " + type.elementCount() + " x ", type, 0, ">");
      case ARRAY -> parts("[" + Long.toUnsignedString(type.elementCount()) + " x ", type, 0, "]");
      case STRUCT -> struct((StructType) type);
      case FUNCTION -> function((FunctionType) type);
      case TARGET -> target((TargetType) type);
      default -> text.append(type.kind().keyword());
    }
  }

  private void pointer(PointerType type) {
    String space = type.addressSpace() == 0 ? "" : " addrspace(" + type.addressSpace() + ")";
    parts(type.isOpaque() ? "ptr" : "", type, 0, type.isOpaque() ? space : space + "*");
  }

  private void struct(StructType type) {
    if (!type.isLiteral()) {
      text.append('%')
          .append(type.name().isEmpty() ? "<unnamed>" : ByteStrings.identifier(type.name()));
      return;
    }
    String gap = type.partCount() == 0 ? "" : " ";
    parts((type.isPacked() ? "<{" : "{") + gap, type, 0, gap + (type.isPacked() ? "}>" : "}"));
  }

  private void function(FunctionType type) {
    type(type.returnType());
    parts(" (", type, 1, !type.isVarArg() ? ")" : type.parameterCount() == 0 ? "...)" : ", ...)");
  }

  private void target(TargetType type) {
    String name = "target(\"" + ByteStrings.escape(type.name()) + '"';
    parts(type.partCount() == 0 ? name : name + ", ", type, 0, "");
    for (int i = 0; i < type.integerCount(); i++) {
      text.append(", ").append(Integer.toUnsignedString(type.integer(i)));
    }
    text.append(')');
  }

  private void parts(String open, Type type, int first, String close) {
    text.append(open);
    for (int i = first; i < type.partCount() && text.length() <= LENGTH; i++) {
      text.append(i > first ? ", " : "");
      type(type.part(i));
    }
    text.append(close);
  }
}
