package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.SymbolConstant;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.internal.Remapper;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns a module with opaque pointers into one with typed pointers. Every global and instruction is
 * built anew with the types that {@link PointeeInference} suggests, and an operand that then has
 * another pointee than its user needs is cast. This class maps the globals and the constants.
 */
final class TypedPointers extends Remapper {
  private record Coercion(Constant constant, Type type) {}

  private static final Set<String> CONSTRUCTOR_LISTS =
      Set.of("llvm.global_ctors", "llvm.global_dtors");

  final IrModule module;
  final PointeeInference inference;
  final TypedTypes types;
  final TypedIntrinsics intrinsics;
  private final Map<GlobalValue, GlobalValue> globals = new HashMap<>();
  private final Map<BasicBlock, BasicBlock> blocks = new HashMap<>();
  private final Map<Coercion, Constant> aggregates = new HashMap<>();

  private TypedPointers(IrModule module) {
    this.module = module;
    this.inference = new PointeeInference(module);
    this.types = new TypedTypes(module.context(), inference);
    this.intrinsics = new TypedIntrinsics(module, types);
  }

  static void run(Lowering lowering) {
    lowering.count(Downgrade.OPAQUE_POINTERS);
    IrModule module = lowering.module;
    TypedPointers step = new TypedPointers(module);
    List<GlobalValue> opaque = module.globals();
    module.removeAll(opaque);
    module.context().setTypedPointers(true);
    opaque.removeIf(Intrinsic::isReserved);
    for (GlobalValue global : opaque) {
      step.globals.put(global, module.add(step.declare(global)));
    }
    for (GlobalValue global : opaque) {
      step.define(global, Objects.requireNonNull(step.globals.get(global)));
    }
    step.remapNamedMetadata(module);
  }

  /** The type that a parameter's attributes say that it points to, if they do. */
  static @Nullable Type statedPointee(AttributeSet attributes) {
    for (Attribute attribute : attributes) {
      if (attribute.type() != null) {
        return attribute.type();
      }
    }
    return null;
  }

  /** The same, knowing that a Swift error is passed in a variable that holds a pointer. */
  static @Nullable Type statedPointee(AttributeSet attributes, IrContext context) {
    return attributes.has(AttributeKind.SWIFT_ERROR)
        ? PointerType.opaque(context, 0)
        : statedPointee(attributes);
  }

  private GlobalValue declare(GlobalValue global) {
    Type type = valueType(global);
    String name = global.name();
    int space = global.type().addressSpace();
    GlobalValue typed;
    if (global instanceof IrFunction) {
      typed = new IrFunction(module, name, (FunctionType) type, space);
    } else if (global instanceof GlobalVariable) {
      typed = new GlobalVariable(module, name, type, space);
    } else {
      typed =
          global instanceof GlobalAlias
              ? new GlobalAlias(module, name, type, space)
              : new GlobalIFunc(module, name, type, space);
    }
    typed.copyPropertiesFrom(global);
    return typed;
  }

  private Type valueType(GlobalValue global) {
    IrContext context = module.context();
    Type type = types.spell(inference.of(global));
    if (global instanceof IrFunction function) {
      return withStatedPointees((FunctionType) type, function.attributes());
    }
    if (CONSTRUCTOR_LISTS.contains(global.name()) && type instanceof ArrayType list) {
      Type entry = list.elementType();
      Type constructor =
          PointerType.typed(FunctionType.of(context.voidType()), entry.part(1).addressSpace());
      return ArrayType.of(
          StructType.literal(context, false, entry.part(0), constructor, entry.part(2)),
          list.elementCount());
    }
    return type;
  }

  /** A signature whose parameters point to what their attributes say. */
  FunctionType withStatedPointees(FunctionType type, AttributeList attributes) {
    return TypedTypes.spellFunction(
        type,
        i -> i == 0 ? type.part(0) : withStatedPointee(type.part(i), attributes.parameter(i - 1)));
  }

  Type withStatedPointee(Type typed, AttributeSet attributes) {
    Type stated = statedPointee(attributes, module.context());
    return stated != null && typed instanceof PointerType pointer
        ? pointer.withPointee(types.spell(stated))
        : typed;
  }

  private void define(GlobalValue global, GlobalValue typed) {
    if (global instanceof GlobalObject object) {
      ((GlobalObject) typed).setAttachments(attachments(object.attachments()));
      ((GlobalObject) typed).setAttributes(object.attributes().mapTypes(types::spell));
    }
    if (global instanceof GlobalVariable variable) {
      Constant initializer = variable.initializer();
      ((GlobalVariable) typed)
          .setInitializer(initializer == null ? null : constant(initializer, typed.valueType()));
    } else if (global instanceof GlobalAlias alias) {
      ((GlobalAlias) typed).setAliasee(constant(alias.aliasee(), typed.type()));
    } else if (global instanceof GlobalIFunc ifunc) {
      Type resolver =
          PointerType.typed(FunctionType.of(typed.type()), ifunc.resolver().type().addressSpace());
      ((GlobalIFunc) typed).setResolver(constant(ifunc.resolver(), resolver));
    } else if (global instanceof IrFunction function) {
      IrFunction copy = (IrFunction) typed;
      copy.setPersonality(plain(function.personality()));
      copy.setPrefixData(plain(function.prefixData()));
      copy.setPrologueData(plain(function.prologueData()));
      if (!function.isDeclaration()) {
        new TypedBody(this, function, copy).build();
      }
    }
  }

  private @Nullable Constant plain(@Nullable Constant constant) {
    return constant == null ? null : constant(constant, types.spell(constant.type()));
  }

  /** The block that takes the place of one of the opaque module's. */
  BasicBlock block(BasicBlock opaque) {
    return blocks.computeIfAbsent(opaque, key -> new BasicBlock(module.context()));
  }

  /** An opaque module's constant as one of a given spelling of its type. */
  Constant constant(Constant opaque, Type type) {
    if (opaque.type() == type && opaque.operandCount() == 0) {
      return opaque;
    } else if (opaque instanceof NullConstant) {
      return type.zero();
    } else if (opaque instanceof UndefConstant) {
      return UndefConstant.of(type, opaque.isPoison());
    } else if (opaque instanceof AggregateConstant) {
      return aggregate(opaque, type);
    }
    Constant typed = constant(opaque);
    if (typed.type() == type) {
      return typed;
    }
    Constant member =
        type.isPointer() ? firstMember(typed, candidate -> candidate == type.part(0)) : null;
    return member != null ? member : ConstantExpr.cast(Opcode.BITCAST, typed, type);
  }

  private Constant aggregate(Constant opaque, Type type) {
    Coercion key = new Coercion(opaque, type);
    Constant typed = aggregates.get(key);
    if (typed == null) {
      Constant[] elements = new Constant[opaque.operandCount()];
      Arrays.setAll(elements, i -> constant(opaque.constantOperand(i), type.elementType(i)));
      typed = Constants.aggregate(type, elements);
      aggregates.put(key, typed);
    }
    return typed;
  }

  /**
   * The address of the outermost first member that suits, of what a constant points to; or null.
   */
  @Nullable Constant firstMember(Constant pointer, Predicate<Type> suits) {
    List<Constant> indices = Members.first(pointer.type().part(0), suits);
    return indices == null
        ? null
        : gep(pointer, Members.isInObject(pointer) ? Flags.INBOUNDS : Flags.NONE, indices);
  }

  private static Constant gep(Constant base, int flags, List<Constant> indices) {
    Constant[] operands =
        Arrays.copyOf(Members.operands(base, indices), indices.size() + 1, Constant[].class);
    return indices.size() == 1
        ? base
        : ConstantExpr.gep(base.type().part(0), flags, null, operands);
  }

  /** An opaque module's constant as a pointer, or a vector of them, to some spelling of a type. */
  Constant pointerTo(Constant opaque, Type pointee, Type fallback) {
    Constant typed = constant(opaque);
    PointerType pointer = (PointerType) typed.type().scalarType();
    if (types.spells(pointer.part(0), pointee)) {
      return typed;
    }
    Constant member =
        typed.type().isPointer() ? firstMember(typed, first -> types.spells(first, pointee)) : null;
    return member != null
        ? member
        : constant(opaque, typed.type().withScalarType(pointer.withPointee(fallback)));
  }

  @Override
  protected Constant replacement(Constant constant) {
    if (constant instanceof GlobalValue global) {
      return Intrinsic.isReserved(global)
          ? intrinsics.declare((IrFunction) global, AttributeList.EMPTY)
          : Objects.requireNonNull(globals.get(global));
    } else if (constant instanceof BlockAddress address) {
      return BlockAddress.of((IrFunction) constant(address.function()), block(address.block()));
    } else if (constant instanceof SymbolConstant symbol) {
      return SymbolConstant.of(symbol.kind(), constant(symbol.constantOperand(0)));
    } else if (constant instanceof InlineAsm asm) {
      return InlineAsm.of(
          (FunctionType) types.spell(asm.functionType()),
          asm.text(),
          asm.constraints(),
          asm.options());
    } else if (constant instanceof ConstantExpr expression) {
      return expression.opcode() == Opcode.GETELEMENTPTR ? gep(expression) : expression(expression);
    }
    return constant(constant, types.spell(constant.type()));
  }

  private Constant gep(ConstantExpr gep) {
    Constant base = constant(gep.constantOperand(0));
    List<Constant> indices = Members.atOffset(gep, base.type(), module.dataLayout());
    if (indices != null) {
      return gep(base, gep.flags(), indices);
    }
    Constant[] operands = new Constant[gep.operandCount()];
    Type source = gep.sourceElementType();
    Arrays.setAll(
        operands,
        i ->
            i == 0
                ? pointerTo(gep.constantOperand(0), source, types.spell(source))
                : constant(gep.constantOperand(i)));
    return ConstantExpr.gep(
        operands[0].type().scalarType().part(0), gep.flags(), gep.inRange(), operands);
  }

  /** A cast takes its operand as it is. Other operations need theirs to agree, as bytes do. */
  private Constant expression(ConstantExpr expression) {
    Constant[] operands = new Constant[expression.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      Constant operand = expression.constantOperand(i);
      operands[i] =
          expression.opcode().isCast()
              ? constant(operand)
              : constant(operand, types.spell(operand.type()));
    }
    return expression.with(types::spell, operands);
  }
}
