package dev.bitloom.ir;

import dev.bitloom.ir.internal.BodyLoader;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lends this package's hidden members to bitloom's other packages. */
final class PackageAccess extends Internals {
  private PackageAccess() {}

  static void install() {
    install(new PackageAccess());
  }

  @Override
  public void setRelease(IrContext context, Release release) {
    context.setRelease(release);
  }

  @Override
  public int typeIdLimit(IrContext context) {
    return context.types.idLimit();
  }

  @Override
  public int constantIdLimit(IrContext context) {
    return context.constants.idLimit();
  }

  @Override
  public int metadataIdLimit(IrContext context) {
    return context.metadata.idLimit();
  }

  @Override
  public List<Constant> heldByMetadata(IrContext context) {
    return context.metadata.held();
  }

  @Override
  public void setLazyBody(IrFunction function, BodyLoader loader) {
    function.setLazyBody(loader);
  }

  @Override
  public void releaseUses(IrFunction function) {
    function.releaseUses();
  }

  @Override
  public void setFrozen(IrModule module, boolean isFrozen) {
    module.isFrozen = isFrozen;
  }

  @Override
  public void requireUnfrozen(IrModule module) {
    module.requireUnfrozen();
  }

  @Override
  public @Nullable IrFunction owner(Instruction instruction) {
    return instruction.owner();
  }

  @Override
  public @Nullable IrFunction owner(BasicBlock block) {
    return block.function;
  }

  @Override
  public boolean hasExtras(Instruction instruction) {
    return instruction.extras != Extras.NONE;
  }

  @Override
  public Instruction gep(Type sourceElementType, Value[] operands) {
    return Instructions.gepOwning(sourceElementType, operands);
  }

  @Override
  public Call call(FunctionType type, Value[] operands) {
    return new Call(Opcode.CALL, type, operands, operands.length - 1, List.of(), 0).checked();
  }

  @Override
  public Intrinsic intrinsic(IrFunction function) {
    return function.intrinsic();
  }

  @Override
  public Intrinsic intrinsic(Call call) {
    return call.intrinsic();
  }

  @Override
  public MdNode uniquedNode(
      IrContext context, NodeKind kind, @Nullable Metadata[] operands, long[] numbers) {
    return MdNode.of(context, kind, operands, numbers);
  }

  @Override
  public MdNode forwardNode(IrContext context) {
    return MdNode.forward(context);
  }

  @Override
  public MdNode define(
      MdNode node, NodeKind kind, boolean distinct, @Nullable Metadata[] operands, long[] numbers) {
    return node.define(kind, distinct, operands, numbers);
  }

  @Override
  public boolean isDefined(MdNode node) {
    return node.isDefined();
  }

  @Override
  public void setContent(
      MdNode node, NodeKind kind, @Nullable Metadata[] operands, long[] numbers) {
    node.setContent(kind, operands, numbers);
  }

  @Override
  public LocalValue placeholder(Type type) {
    return new Placeholder(type);
  }

  @Override
  public boolean isPlaceholder(Value value) {
    return value instanceof Placeholder;
  }

  @Override
  public void resolve(Value placeholder, Value definition) {
    ((Placeholder) placeholder).resolve(definition);
  }

  @Override
  public void replacePlaceholders(Instruction instruction) {
    Placeholder.replaceAll(instruction);
  }

  @Override
  public int depth(Type type) {
    return type.depth;
  }

  @Override
  public int treeSize(Constant constant) {
    return constant.treeSize;
  }

  @Override
  public List<StructType> identifiedStructs(IrContext context) {
    return List.copyOf(context.types.identified);
  }

  @Override
  public Instruction bareCopy(
      Instruction instruction, UnaryOperator<Type> types, Value[] operands) {
    return instruction.bareCopy(types, operands);
  }
}
