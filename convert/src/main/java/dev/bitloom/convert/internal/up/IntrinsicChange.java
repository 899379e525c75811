package dev.bitloom.convert.internal.up;

import dev.bitloom.convert.internal.backend.IntrinsicNames;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.TargetFamilies;
import dev.bitloom.ir.internal.intrinsic.TargetIntrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one old declaration differs from its successor: in name, parameters or result. */
final class IntrinsicChange {
  private static final int NOTHING = -1;
  private static final String GONE = "llvm.stackprotectorcheck";

  final IrFunction old;

  /** The successor; NONE if it is a target's, or if there is none. */
  final Intrinsic intrinsic;

  /** The position of the parameter that went away, or -1. */
  int dropped = NOTHING;

  /** The parameters whose alignment the dropped one gave, by their new positions. */
  int[] aligned = {};

  /** The arguments for the parameters that came. */
  final List<Constant> appended = new ArrayList<>();

  /** The calls of the old declaration. */
  final List<Call> calls = new ArrayList<>();

  private FunctionType type;
  private String name = "";
  private @Nullable IrFunction successor;

  private IntrinsicChange(IrFunction old, Intrinsic intrinsic) {
    this.old = old;
    this.intrinsic = intrinsic;
    this.type = old.functionType();
  }

  /** What must change in a declaration; null if nothing must, or if nothing would make it valid. */
  static @Nullable IntrinsicChange of(IrFunction function) {
    Intrinsic intrinsic = IntrinsicNames.successor(function.name(), function.context().release());
    IntrinsicChange change = new IntrinsicChange(function, intrinsic);
    if (intrinsic == Intrinsic.NONE) {
      if (!TargetFamilies.include(function.name())) {
        return function.name().equals(GONE) && change.type.returnType().isVoid() ? change : null;
      }
      change.name = TargetIntrinsics.currentName(function);
      return change.makeResultLiteral() || !change.name.equals(function.name()) ? change : null;
    }
    Type[] overloads = intrinsic.overloads(change.type);
    if (overloads != null && intrinsic.acceptsName(function.name(), overloads)) {
      return null;
    }
    if (overloads == null) {
      change.reshape();
      overloads = intrinsic.overloads(change.type);
    }
    if (overloads == null) {
      return null;
    }
    change.name = intrinsic.mangledName(overloads);
    if (change.dropsLifetimeSize()) {
      change.leaveSizeDeclaration();
    }
    return change;
  }

  /** Gives a target's intrinsic a literal struct for its result, if only that makes it valid. */
  private boolean makeResultLiteral() {
    Release release = old.context().release();
    Type result = literal(type.returnType());
    TargetIntrinsic known =
        result == type.returnType() ? null : TargetIntrinsic.named(name, release);
    if (known == null || known.nameFor(type, release) != null) {
      return false;
    }
    Type[] parameters = new Type[type.parameterCount()];
    Arrays.setAll(parameters, type::parameter);
    FunctionType plain = FunctionType.of(result, parameters, type.isVarArg());
    String full = known.nameFor(plain, release);
    if (full != null) {
      type = plain;
      name = full;
    }
    return full != null;
  }

  boolean dropsLifetimeSize() {
    return dropped != NOTHING && intrinsic.isIn("lifetime.");
  }

  /**
   * Each marker's call declares the successor for its own alloca. In the old declaration's place
   * LLVM leaves one that takes just the size, which nothing calls; so does this, to give the same
   * module.
   */
  private void leaveSizeDeclaration() {
    Type size = old.functionType().parameter(dropped);
    type = FunctionType.of(type.returnType(), size);
    name = intrinsic.mangledName(size);
  }

  /** Finds the signature that replaced an old one. */
  private void reshape() {
    IrContext context = old.context();
    int count = type.parameterCount();
    Constant no = context.boolType().zero();
    Type result = type.returnType();
    switch (intrinsic) {
      case CTLZ, CTTZ -> appendUpTo(2, 1, no);
      case OBJECTSIZE -> appendUpTo(objectSizeParameters(context), 2, no);
      case PTR_ANNOTATION, VAR_ANNOTATION ->
          appendUpTo(5, 4, count > 1 ? type.parameter(1).zero() : no);
      case CORO_END, CORO_END_ASYNC -> {
        if (intrinsic == Intrinsic.CORO_END) {
          appendUpTo(3, 2, context.tokenType().zero());
        }
        result = intrinsic.type(context).returnType();
      }
      case MEMCPY, MEMMOVE -> dropIf(count == 5, 3, 0, 1);
      case MEMSET -> dropIf(count == 5, 3, 0);
      case MASKED_LOAD, MASKED_GATHER -> dropIf(count == 4, 1, 0);
      case MASKED_STORE, MASKED_SCATTER -> dropIf(count == 4, 2, 1);
      case LIFETIME_START, LIFETIME_END -> dropIf(count == 2, 0);
      case DBG_VALUE -> dropIf(count == 4, 1);
      default -> result = literal(result);
    }
    List<Type> parameters = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      if (i != dropped) {
        parameters.add(type.parameter(i));
      }
    }
    for (Constant argument : appended) {
      parameters.add(argument.type());
    }
    type = FunctionType.of(result, parameters.toArray(new Type[0]), type.isVarArg());
  }

  private static int objectSizeParameters(IrContext context) {
    Type pointer = context.pointerTo(context.intType(8), 0);
    return Intrinsic.OBJECTSIZE.type(context, context.intType(Long.SIZE), pointer).parameterCount();
  }

  /** Intrinsics could once return a named struct in place of the literal one. */
  private static Type literal(Type result) {
    if (!(result instanceof StructType struct) || struct.isOpaque()) {
      return result;
    }
    Type[] fields = new Type[struct.fieldCount()];
    Arrays.setAll(fields, struct::field);
    return StructType.literal(result.context(), false, fields);
  }

  private void appendUpTo(int wanted, int fewest, Constant argument) {
    for (int count = type.parameterCount(); count >= fewest && count < wanted; count++) {
      appended.add(argument);
    }
  }

  private void dropIf(boolean isOld, int position, int... alignedParameters) {
    if (isOld && type.parameter(position).isInteger()) {
      dropped = position;
      aligned = alignedParameters;
    }
  }

  boolean changesSignature() {
    return type != old.functionType();
  }

  /** The successor's declaration, which is added if the module lacks it; null if there is none. */
  @Nullable IrFunction declare() {
    if (successor != null || name.isEmpty()) {
      return successor;
    }
    IrModule module = old.module();
    // Types without names all mangle alike, so a number tells their declarations apart.
    String free = name;
    for (int copy = 0; isTakenByOther(module.global(free)); copy++) {
      free = name + "." + copy;
    }
    successor = module.function(free);
    if (successor == null) {
      successor =
          module.add(new IrFunction(module, free, type, module.dataLayout().programAddressSpace()));
      successor.setCallingConvention(old.callingConvention());
      if (!dropsLifetimeSize()) {
        successor.setAttributes(
            intrinsic == Intrinsic.NONE ? old.attributes() : intrinsic.attributes(type));
      }
    }
    return successor;
  }

  private boolean isTakenByOther(@Nullable GlobalValue holder) {
    return holder != null && !(holder instanceof IrFunction && holder.valueType() == type);
  }
}
