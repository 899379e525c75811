package dev.bitloom.convert.internal.backend;

import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.VectorType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the function types in the tables, which use few of the forms that text has. */
public final class Signatures {
  private static final Pattern TOKEN = Pattern.compile("\\w+|\\.\\.\\.|\\S");

  private final IrContext context;
  private final ArrayDeque<String> tokens = new ArrayDeque<>();

  private Signatures(String text, IrContext context) {
    this.context = context;
    TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
  }

  /** With pointers of the context's kind. Null if it has a type that needs no converting. */
  public static @Nullable FunctionType parse(String text, IrContext context) {
    if (text.contains("...")
        || text.contains("metadata")
        || text.contains("token")
        || text.contains("target(")) {
      return null;
    }
    Signatures reader = new Signatures(text, context);
    Type result = reader.type();
    reader.tokens.pop();
    return FunctionType.of(result, reader.list(")"));
  }

  private Type[] list(String end) {
    List<Type> types = new ArrayList<>();
    while (!skip(end)) {
      skip(",");
      types.add(type());
    }
    return types.toArray(new Type[0]);
  }

  private Type type() {
    String word = tokens.pop();
    Type type =
        switch (word) {
          case "{" -> StructType.literal(context, false, list("}"));
          case "<" -> vector();
          case "void" -> context.voidType();
          case "x86_mmx" -> context.simpleType(TypeKind.X86_MMX);
          case "x86_amx" -> context.simpleType(TypeKind.X86_AMX);
          case "ptr" -> context.pointerTo(context.intType(Byte.SIZE), addressSpace());
          case "half", "bfloat", "float", "double", "fp128", "ppc_fp128" ->
              context.floatType(FloatFormat.valueOf(word.toUpperCase(Locale.ROOT)));
          default -> context.intType(Integer.parseInt(word.substring(1)));
        };
    for (int space = addressSpace(); skip("*"); space = addressSpace()) {
      type = context.pointerTo(type, space);
    }
    return type;
  }

  private Type vector() {
    boolean isScalable = skip("vscale") && skip("x");
    int lanes = Integer.parseInt(tokens.pop());
    tokens.pop();
    Type lane = type();
    tokens.pop();
    return VectorType.of(lane, lanes, isScalable);
  }

  private int addressSpace() {
    if (!(skip("addrspace") && skip("("))) {
      return 0;
    }
    int space = Integer.parseInt(tokens.pop());
    tokens.pop();
    return space;
  }

  private boolean skip(String token) {
    boolean isNext = token.equals(tokens.peek());
    if (isNext) {
      tokens.pop();
    }
    return isNext;
  }
}
