package dev.bitloom.ir.internal.intrinsic;

import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.VectorType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One type in a signature. Each word that begins with {@code any} opens the next overload slot. */
final class TypePattern {
  /** Before, an intrinsic could return an identified struct with the right fields. */
  private static final ReleaseRange ONLY_LITERAL_STRUCTS = ReleaseRange.since(15);

  private static final List<String> RESIZINGS =
      List.of("bits", "wide", "narrow", "halves", "quarters");

  private enum Form {
    /** {@code void}, {@code md}, {@code token}, {@code double}, {@code ptr} (to i8), and so on. */
    NAMED,
    /** {@code i32}. */
    INTEGER,
    /** {@code T*}, or {@code T*3} in an address space. */
    POINTER,
    /** {@code 4.T}, or the scalable {@code vs4.T}. */
    VECTOR,
    /**
     * The type in slot 0 with integer lanes: {@code bits0} of the same width, {@code wide0} and
     * {@code narrow0} of double and half that; or each cut into {@code halves0} or {@code
     * quarters0}, which keeps floats.
     */
    RESIZED,
    /** <code>{T+U}</code>. */
    STRUCT,
    /** {@code any}, {@code anyint}, {@code anyfloat}, {@code anyvec}, {@code anyptr}. */
    OVERLOAD,
    /** {@code anyptrs0}: an overload, a pointer to the element for each lane of slot 0. */
    LANE_POINTERS,
    /** {@code #0}: the type in slot 0. */
    SAME,
    /** {@code #0/2}: the vector in slot 0 with half the lanes. */
    FRACTION,
    /** {@code elem0}: the element of the vector in slot 0. */
    ELEMENT,
    /** {@code i1x0}: i1, or a vector of it, as slot 0 is shaped. */
    SHAPED
  }

  private final Form form;
  private final String text;
  private final int slot;
  private final int number;
  private final TypePattern[] parts;

  private TypePattern(Form form, String text, int slot, int number, TypePattern... parts) {
    this.form = form;
    this.text = text;
    this.slot = slot;
    this.number = number;
    this.parts = parts;
  }

  /** Parses one pattern, and adds those in it that open a slot to {@code slots}. */
  static TypePattern parse(String text, List<TypePattern> slots) {
    int end = text.length();
    int digit = text.charAt(end - 1) - '0';
    int star = text.lastIndexOf('*');
    int dot = text.indexOf('.');
    if (star >= 0 && !text.endsWith("}")) {
      int space = star == end - 1 ? 0 : Integer.parseInt(text, star + 1, end, 10);
      return new TypePattern(Form.POINTER, text, 0, space, parse(text.substring(0, star), slots));
    } else if (text.startsWith("{")) {
      List<String> fields = Row.split(text.substring(1, end - 1), '+');
      TypePattern[] parts = new TypePattern[fields.size()];
      for (int i = 0; i < parts.length; i++) {
        parts[i] = parse(fields.get(i), slots);
      }
      return new TypePattern(Form.STRUCT, text, 0, 0, parts);
    } else if (dot >= 0) {
      int lanes = Integer.parseInt(text, text.startsWith("vs") ? 2 : 0, dot, 10);
      return new TypePattern(Form.VECTOR, text, 0, lanes, parse(text.substring(dot + 1), slots));
    } else if (RESIZINGS.contains(text.substring(0, end - 1))) {
      return new TypePattern(Form.RESIZED, text, digit, 0);
    } else if (text.charAt(end - 2) == 'x') {
      return new TypePattern(Form.SHAPED, text, digit, 0, parse(text.substring(0, end - 2), slots));
    } else if (text.startsWith("any")) {
      Form form = text.startsWith("anyptrs") ? Form.LANE_POINTERS : Form.OVERLOAD;
      TypePattern pattern = new TypePattern(form, text, slots.size(), digit);
      slots.add(pattern);
      return pattern;
    } else if (text.startsWith("#")) {
      return new TypePattern(
          end == 2 ? Form.SAME : Form.FRACTION, text, text.charAt(1) - '0', digit);
    } else if (text.startsWith("elem")) {
      return new TypePattern(Form.ELEMENT, text, digit, 0);
    } else if (text.startsWith("i")) {
      return new TypePattern(Form.INTEGER, text, 0, Integer.parseInt(text, 1, end, 10));
    }
    return new TypePattern(Form.NAMED, text, 0, 0);
  }

  /** Fills the slots that this pattern opens; false if {@code type} has no part for one. */
  boolean bind(Type type, Type[] overloads) {
    switch (form) {
      case OVERLOAD, LANE_POINTERS -> overloads[slot] = type;
      case SHAPED -> {
        return parts[0].bind(type.scalarType(), overloads);
      }
      case STRUCT -> {
        if (!(type instanceof StructType) || type.partCount() != parts.length) {
          return false;
        }
        for (int i = 0; i < parts.length; i++) {
          if (!parts[i].bind(type.part(i), overloads)) {
            return false;
          }
        }
      }
      default -> {}
    }
    return true;
  }

  /** Whether a type that was bound is this pattern's, now that every slot is filled. */
  boolean matches(Type type, Type[] overloads) {
    IrContext context = type.context();
    if (form == Form.STRUCT && !ONLY_LITERAL_STRUCTS.contains(context.release())) {
      for (int i = 0; i < parts.length; i++) {
        if (!parts[i].matches(type.part(i), overloads)) {
          return false;
        }
      }
      return true;
    }
    Type expected = instantiate(context, overloads);
    // LLVM 13 mixes both forms of pointer, and lets an opaque one stand for any.
    return type == expected
        || (expected instanceof PointerType wanted
            && type instanceof PointerType given
            && given.isOpaque()
            && given.addressSpace() == wanted.addressSpace());
  }

  /** This pattern's type, or null if the overloads do not suit it. */
  @Nullable Type instantiate(IrContext context, Type[] overloads) {
    return switch (form) {
      case NAMED -> named(context);
      case INTEGER -> context.intType(number);
      case POINTER -> {
        Type pointee = parts[0].instantiate(context, overloads);
        yield pointee == null ? null : context.pointerTo(pointee, number);
      }
      case VECTOR ->
          VectorType.of(
              requireNonNull(parts[0].instantiate(context, overloads)),
              number,
              text.startsWith("vs"));
      case RESIZED -> resized(overloads[slot]);
      case STRUCT -> struct(context, overloads);
      case OVERLOAD -> admits(overloads[slot]) ? overloads[slot] : null;
      case LANE_POINTERS ->
          pointsToLanes(overloads[slot], overloads[number]) ? overloads[slot] : null;
      case SAME -> overloads[slot];
      case FRACTION ->
          overloads[slot] instanceof VectorType whole && whole.lanes() % number == 0
              ? VectorType.of(whole.elementType(), whole.lanes() / number, whole.isScalable())
              : null;
      case ELEMENT -> overloads[slot].isVector() ? overloads[slot].scalarType() : null;
      case SHAPED -> {
        Type scalar = parts[0].instantiate(context, overloads);
        yield scalar == null ? null : overloads[slot].withScalarType(scalar);
      }
    };
  }

  private Type named(IrContext context) {
    return switch (text) {
      case "void" -> context.voidType();
      case "md" -> context.metadataType();
      case "token" -> context.tokenType();
      case "half", "bfloat", "float", "double", "fp128", "ppc_fp128" ->
          context.floatType(FloatFormat.valueOf(text.toUpperCase(Locale.ROOT)));
      case "mmx" -> context.simpleType(TypeKind.X86_MMX);
      case "amx" -> context.simpleType(TypeKind.X86_AMX);
      case "svcount" -> TargetType.of(context, "aarch64.svcount", new Type[0], new int[0]);
      case "ptr" -> context.pointerTo(context.intType(8), 0);
      default -> throw new IllegalStateException("unknown type in the intrinsic table: " + text);
    };
  }

  private @Nullable Type resized(Type type) {
    int cuts = text.startsWith("halves") ? 2 : text.startsWith("quarters") ? 4 : 1;
    int bits =
        type.scalarBits()
            * (text.startsWith("wide") ? 2 : 1)
            / (text.startsWith("narrow") ? 2 : cuts);
    if (bits == 0 || (cuts > 1 && !type.isVector())) {
      return null;
    }
    Type lane = type.context().intType(bits);
    if (type.isFloatOrFloatVector() && !text.startsWith("bits") && !text.startsWith("wide")) {
      if (bits != Short.SIZE && bits != Float.SIZE) {
        return null;
      }
      lane = type.context().floatType(bits == Float.SIZE ? FloatFormat.FLOAT : FloatFormat.HALF);
    }
    return type instanceof VectorType vector
        ? VectorType.of(lane, vector.lanes() * cuts, vector.isScalable())
        : lane;
  }

  private @Nullable Type struct(IrContext context, Type[] overloads) {
    Type[] fields = new Type[parts.length];
    for (int i = 0; i < fields.length; i++) {
      Type field = parts[i].instantiate(context, overloads);
      if (field == null) {
        return null;
      }
      fields[i] = field;
    }
    return StructType.literal(context, false, fields);
  }

  private boolean admits(Type type) {
    return switch (text) {
      case "anyint" -> type.isIntOrIntVector();
      case "anyfloat" -> type.isFloatOrFloatVector();
      case "anyvec" -> type.isVector();
      case "anyptr" -> type.isPointer();
      default -> true;
    };
  }

  private static boolean pointsToLanes(Type pointers, Type vector) {
    return vector.isVector()
        && pointers.hasShapeOf(vector)
        && pointers.scalarType() instanceof PointerType pointer
        && pointer.mayPointTo(vector.scalarType());
  }

  @Override
  public String toString() {
    return text;
  }
}
