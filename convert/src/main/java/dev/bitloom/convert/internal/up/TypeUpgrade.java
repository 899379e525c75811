package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.InRange;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.VectorType;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Limits;
import dev.bitloom.ir.internal.Remapper;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Makes pointers opaque, turns {@code x86_mmx} into a vector and drops the old {@code inrange}. A
 * value's type never changes, so this rebuilds every global and every function's body.
 */
final class TypeUpgrade extends Remapper {
  private final IrContext context;
  private final boolean opaquePointers;
  private final Map<Type, Type> types = new HashMap<>();
  private boolean droppedInRange;
  private int depth;

  private TypeUpgrade(IrContext context, boolean opaquePointers) {
    this.context = context;
    this.opaquePointers = opaquePointers;
  }

  static void run(IrModule module, Release origin, boolean opaque, Consumer<String> notes) {
    IrContext context = module.context();
    boolean needed =
        (opaque && context.hasTypedPointers())
            || retires(TypeKind.X86_MMX.releases(), origin, module.release())
            || retires(Feature.INRANGE_INDEX.releases(), origin, module.release());
    if (!needed) {
      return;
    }
    context.setTypedPointers(context.hasTypedPointers() && !opaque);
    TypeUpgrade upgrade = new TypeUpgrade(context, !context.hasTypedPointers());
    upgrade.rebuild(module);
    if (upgrade.droppedInRange) {
      notes.accept("dropped inrange from the indices of constant getelementptrs");
    }
  }

  private static boolean retires(ReleaseRange releases, Release origin, Release target) {
    return releases.contains(origin) && releases.isTooOldFor(target);
  }

  private void rebuild(IrModule module) {
    List<GlobalValue> originals = module.globals();
    module.removeAll(originals);
    for (GlobalValue original : originals) {
      GlobalValue copy = retyped(original);
      copy.copyPropertiesFrom(original);
      put(original, module.add(copy));
    }
    for (GlobalValue original : originals) {
      GlobalValue copy = (GlobalValue) constant(original);
      mapContent(original, copy);
      if (original instanceof IrFunction function && !function.isDeclaration()) {
        copyBody(function, (IrFunction) copy);
      }
    }
    remapNamedMetadata(module);
  }

  private GlobalValue retyped(GlobalValue global) {
    IrModule module = global.module();
    Type type = type(global.valueType());
    int space = global.type().addressSpace();
    if (global instanceof IrFunction) {
      return new IrFunction(module, global.name(), (FunctionType) type, space);
    } else if (global instanceof GlobalVariable) {
      return new GlobalVariable(module, global.name(), type, space);
    }
    return global instanceof GlobalAlias
        ? new GlobalAlias(module, global.name(), type, space)
        : new GlobalIFunc(module, global.name(), type, space);
  }

  @Override
  public Type type(Type type) {
    if (type.partCount() == 0 && type.kind() != TypeKind.X86_MMX) {
      return type;
    }
    Type mapped = types.get(type);
    if (mapped == null) {
      mapped = upgraded(type);
      types.put(type, mapped);
    }
    return mapped;
  }

  /**
   * Pointers are opaque by the time anything else changes, so the recursion never meets a cycle.
   */
  private Type upgraded(Type type) {
    if (type instanceof PointerType) {
      return opaquePointers ? PointerType.opaque(context, type.addressSpace()) : type;
    }
    if (type.kind() == TypeKind.X86_MMX) {
      return type.releases().contains(context.release())
          ? type
          : VectorType.fixed(context.intType(Long.SIZE), 1);
    }
    if (++depth > Limits.TYPE_DEPTH) {
      throw new UnsupportedIrException("a struct holds itself, or types nest too deeply");
    }
    Type[] parts = new Type[type.partCount()];
    boolean same = true;
    for (int i = 0; i < parts.length; i++) {
      parts[i] = type(type.part(i));
      same &= parts[i] == type.part(i);
    }
    depth--;
    return same ? type : withParts(type, parts);
  }

  private Type withParts(Type type, Type[] parts) {
    if (type instanceof StructType struct) {
      if (struct.isLiteral()) {
        return StructType.literal(context, struct.isPacked(), parts);
      }
      StructType successor = StructType.identified(context, struct.name());
      successor.setBody(struct.isPacked(), parts);
      return successor;
    } else if (type instanceof FunctionType function) {
      Type[] parameters = Arrays.copyOfRange(parts, 1, parts.length);
      return FunctionType.of(parts[0], parameters, function.isVarArg());
    } else if (type instanceof TargetType target) {
      int[] integers = new int[target.integerCount()];
      Arrays.setAll(integers, target::integer);
      return TargetType.of(context, target.name(), parts, integers);
    }
    return type.isVector()
        ? type.withScalarType(parts[0])
        : ArrayType.of(parts[0], type.elementCount());
  }

  @Override
  protected Constant rebuild(ConstantExpr expression, Constant[] operands) {
    if (expression.inRange() instanceof InRange.Index
        && !Feature.INRANGE_INDEX.isIn(context.release())) {
      droppedInRange = true;
      Type source = type(expression.sourceElementType());
      return Identities.simplify(ConstantExpr.gep(source, expression.flags(), null, operands));
    }
    return Identities.simplify(expression.with(this::type, operands));
  }
}
