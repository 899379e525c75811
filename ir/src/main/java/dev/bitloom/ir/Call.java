package dev.bitloom.ir;

import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A call, invoke or callbr. Its operands are the arguments, the inputs of each bundle, the callee
 * and then the successors.
 */
public final class Call extends Instruction {
  /** What a call says of reusing its caller's frame. */
  public enum TailKind implements Keyword {
    NONE,
    TAIL,
    MUSTTAIL,
    NOTAIL;

    private final String word = name().toLowerCase(Locale.ROOT);

    @Override
    public String keyword() {
      return this == NONE ? "" : word;
    }
  }

  /** A bundle's tag and the number of its inputs. */
  record BundleShape(String tag, int size) {}

  private static final List<BundleShape> NO_BUNDLES = List.of();

  private final int argumentCount;
  private final int successorCount;
  private final List<BundleShape> bundleShapes;
  private AttributeList attributes = AttributeList.EMPTY;
  private int callingConvention;
  private TailKind tailKind = TailKind.NONE;

  Call(
      Opcode opcode,
      FunctionType type,
      Value[] operands,
      int argumentCount,
      List<BundleShape> bundleShapes,
      int successorCount) {
    super(type.returnType(), opcode, operands, type);
    this.argumentCount = argumentCount;
    this.bundleShapes =
        bundleShapes == NO_BUNDLES || bundleShapes.isEmpty() ? NO_BUNDLES : bundleShapes;
    this.successorCount = successorCount;
  }

  /** Refuses a callee or arguments that do not fit the signature. */
  Call checked() {
    FunctionType type = functionType();
    if (!(callee().type() instanceof PointerType pointer) || !pointer.mayPointTo(type)) {
      throw ResultTypes.wrongType("the callee", callee(), "point to " + type);
    }
    int fixed = type.parameterCount();
    if (argumentCount < fixed || (argumentCount > fixed && !type.isVarArg())) {
      throw new InvalidIrException(
          "a call of " + type + " cannot have " + argumentCount + " arguments");
    }
    for (int i = 0; i < fixed; i++) {
      ResultTypes.require("an argument", operands[i], type.parameter(i));
    }
    return this;
  }

  /** The signature by which the callee is called, which need not be its own. */
  public FunctionType functionType() {
    return (FunctionType) Objects.requireNonNull(detail);
  }

  /** The number of arguments, variadic ones included. */
  public int argumentCount() {
    return argumentCount;
  }

  /** An argument, which is also the operand at that position. */
  public Value argument(int index) {
    return operands[Objects.checkIndex(index, argumentCount)];
  }

  /** A copy of the arguments. */
  public Value[] arguments() {
    return copyOfOperands(argumentCount);
  }

  /** The callee's position among the operands. */
  public int calleeIndex() {
    return operandCount - successorCount - 1;
  }

  /** What is called: a function, inline assembly or any pointer. */
  public Value callee() {
    return operands[calleeIndex()];
  }

  /** The callee, if it is a function with this call's signature. */
  public @Nullable IrFunction calledFunction() {
    return callee() instanceof IrFunction function && function.functionType() == detail
        ? function
        : null;
  }

  /** The intrinsic that is called, else {@link Intrinsic#NONE}. */
  Intrinsic intrinsic() {
    IrFunction function = calledFunction();
    return function == null ? Intrinsic.NONE : function.intrinsic();
  }

  @Override
  public int successorCount() {
    return successorCount;
  }

  /** Whether there is an operand bundle. */
  public boolean hasBundles() {
    return bundleShapes != NO_BUNDLES;
  }

  /** A snapshot of the operand bundles. */
  public List<OperandBundle> bundles() {
    if (bundleShapes.isEmpty()) {
      return List.of();
    }
    List<OperandBundle> bundles = new ArrayList<>();
    int start = argumentCount;
    for (BundleShape shape : bundleShapes) {
      bundles.add(
          new OperandBundle(shape.tag, Arrays.asList(operands).subList(start, start + shape.size)));
      start += shape.size;
    }
    return bundles;
  }

  /** The attributes written on this call, without the callee's. */
  public AttributeList attributes() {
    return attributes;
  }

  /** Replaces the attributes written on this call. */
  public void setAttributes(AttributeList newAttributes) {
    Ownership.require(context(), newAttributes);
    attributes = newAttributes;
  }

  /** Whether this call or its callee has the function attribute. */
  public boolean hasFunctionAttribute(AttributeKind kind) {
    return attributes.function().has(kind) || calleeAttributes().function().has(kind);
  }

  /** Whether this call or its callee has the attribute on the result. */
  public boolean hasResultAttribute(AttributeKind kind) {
    return attributes.result().has(kind) || calleeAttributes().result().has(kind);
  }

  /** Whether this call or its callee has the attribute on an argument. */
  public boolean hasParameterAttribute(int index, AttributeKind kind) {
    return attributes.parameter(index).has(kind) || calleeAttributes().parameter(index).has(kind);
  }

  /** The called function's attributes; none if the call is indirect. */
  public AttributeList calleeAttributes() {
    IrFunction function = calledFunction();
    return function == null ? AttributeList.EMPTY : function.attributes();
  }

  /** What the call may do to memory. A bundle may add to whatever the callee does. */
  public MemoryEffects memoryEffects() {
    MemoryEffects stated = MemoryEffects.of(attributes.function());
    return hasBundles() && intrinsic() != Intrinsic.ASSUME
        ? stated
        : stated.intersect(MemoryEffects.of(calleeAttributes().function()));
  }

  /** LLVM's number for the convention, which {@link CallingConvention} has names for. */
  public int callingConvention() {
    return callingConvention;
  }

  /** Sets the convention, which should be the callee's. */
  public void setCallingConvention(int convention) {
    callingConvention = convention;
  }

  /** The call's {@code tail}, {@code musttail} or {@code notail} marker. */
  public TailKind tailKind() {
    return tailKind;
  }

  /** Sets the marker, which only a plain call may have. */
  public void setTailKind(TailKind kind) {
    tailKind = kind;
  }

  Call retyped(FunctionType type, Value[] newOperands) {
    return new Call(opcode(), type, newOperands, argumentCount, bundleShapes, successorCount);
  }

  @Override
  Instruction twin(Type newType, Value[] newOperands, @Nullable Object newDetail) {
    Call twin = retyped((FunctionType) Objects.requireNonNull(newDetail), newOperands);
    twin.attributes = attributes;
    twin.callingConvention = callingConvention;
    twin.tailKind = tailKind;
    return twin;
  }

  @Override
  public boolean isSameOperationAs(Instruction other) {
    return super.isSameOperationAs(other)
        && other instanceof Call call
        && callingConvention == call.callingConvention
        && tailKind == call.tailKind
        && attributes.equals(call.attributes)
        && bundleShapes.equals(call.bundleShapes);
  }
}
