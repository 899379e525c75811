package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;
import dev.bitloom.ir.internal.intrinsic.Mangling;
import dev.bitloom.ir.internal.intrinsic.TargetIntrinsic;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Declares intrinsics with typed pointers, whose pointees are part of their names. */
final class TypedIntrinsics {
  /** An overloaded pointer, or vector of pointers, in a name. */
  private static final Pattern POINTER_SUFFIX = Pattern.compile("\\.((nx)?v\\d+)?p\\d+(?=\\.|$)");

  private static final Set<String> VECTOR_ACCESSES = Set.of("load", "store", "gather", "scatter");

  private final IrModule module;
  private final TypedTypes types;

  /** The overload types of the table's intrinsics, which can be found only while all is opaque. */
  private final Map<IrFunction, Type[]> overloads = new HashMap<>();

  TypedIntrinsics(IrModule module, TypedTypes types) {
    this.module = module;
    this.types = types;
    for (IrFunction function : module.functions()) {
      Type[] found =
          Intrinsic.declaredBy(function) == Intrinsic.NONE
              ? null
              : Intrinsic.declaredBy(function).overloads(function.functionType());
      if (found != null) {
        overloads.put(function, found);
      }
    }
  }

  /** The declaration for a call with these attributes, which may give an {@code elementtype}. */
  IrFunction declare(IrFunction opaque, AttributeList call) {
    Type element = null;
    for (int i = 0; element == null && i < call.parameterCount(); i++) {
      element = call.parameter(i).type(AttributeKind.ELEMENT_TYPE);
    }
    Type[] known = overloads.get(opaque);
    return known != null
        ? declareKnown(Intrinsic.declaredBy(opaque), known, element)
        : declareUnknown(opaque, call, element);
  }

  private IrFunction declareKnown(Intrinsic intrinsic, Type[] opaque, @Nullable Type element) {
    Type[] typed = new Type[opaque.length];
    Arrays.setAll(typed, i -> types.spell(opaque[i]));
    // The address that an intrinsic works on is the last of its overloaded pointers.
    for (int i = typed.length - 1; i >= 0; i--) {
      if (typed[i].scalarType() instanceof PointerType pointer) {
        Type pointee =
            element != null
                ? types.spell(element)
                : i > 0 ? accessed(intrinsic, typed[0], typed[i]) : null;
        typed[i] =
            pointee == null ? typed[i] : typed[i].withScalarType(pointer.withPointee(pointee));
        break;
      }
    }
    return IntrinsicDeclarations.declare(module, intrinsic, typed);
  }

  /** What the address of a masked or predicated access points to; null for other intrinsics. */
  private static @Nullable Type accessed(Intrinsic intrinsic, Type data, Type address) {
    String name = intrinsic.baseName();
    if (!data.isVector() || !VECTOR_ACCESSES.contains(name.substring(name.lastIndexOf('.') + 1))) {
      return null;
    }
    return address.isVector() || name.contains("strided") ? data.scalarType() : data;
  }

  /** A target's intrinsics mostly take bytes, and the others say what they take. */
  private IrFunction declareUnknown(IrFunction opaque, AttributeList call, @Nullable Type element) {
    Type pointee = element == null ? module.context().intType(Byte.SIZE) : types.spell(element);
    String suffix = Mangling.name("", pointee).substring(1);
    // A base name may itself have a part that looks like a pointer, as interp.p1 has.
    TargetIntrinsic known = TargetIntrinsic.named(opaque.name(), Release.NEWEST);
    String base = known == null ? "" : known.baseName();
    String name =
        base
            + POINTER_SUFFIX
                .matcher(opaque.name().substring(base.length()))
                .replaceAll("$0" + Matcher.quoteReplacement(suffix));
    IrFunction declared = module.function(name);
    if (declared == null) {
      FunctionType plain = (FunctionType) types.spell(opaque.functionType());
      FunctionType type =
          TypedTypes.spellFunction(
              plain,
              i ->
                  i > 0
                          && call.parameter(i - 1).has(AttributeKind.ELEMENT_TYPE)
                          && plain.part(i) instanceof PointerType pointer
                      ? pointer.withPointee(pointee)
                      : plain.part(i));
      declared = module.add(new IrFunction(module, name, type, opaque.type().addressSpace()));
      declared.copyPropertiesFrom(opaque);
      declared.setAttributes(opaque.attributes().mapTypes(types::spell));
    }
    return declared;
  }
}
