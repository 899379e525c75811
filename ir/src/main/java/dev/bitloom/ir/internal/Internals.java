package dev.bitloom.ir.internal;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What bitloom's own packages may do to the IR, and its users may not. There is one subclass, so
 * the JIT compilers inline these calls.
 */
public abstract class Internals {
  @SuppressWarnings("NullAway.Init") // Set when IrContext initializes, before there is any IR.
  private static Internals instance;

  protected Internals() {}

  protected static void install(Internals access) {
    instance = access;
  }

  public static Internals ir() {
    return instance;
  }

  /** Relabels the IR without converting it: for readers and for conversion's own steps. */
  public abstract void setRelease(IrContext context, Release release);

  /** The size of an array that can be indexed by the id of any type made so far. */
  public abstract int typeIdLimit(IrContext context);

  /** The same for constants, globals included. */
  public abstract int constantIdLimit(IrContext context);

  /** The same for metadata. */
  public abstract int metadataIdLimit(IrContext context);

  /** Every constant through which metadata may mention a global, and perhaps more, in no order. */
  public abstract List<Constant> heldByMetadata(IrContext context);

  /** Makes a function a definition whose body is loaded when it is first needed. */
  public abstract void setLazyBody(IrFunction function, BodyLoader loader);

  /** Frees a function's use-lists, which are built again when they are next needed. */
  public abstract void releaseUses(IrFunction function);

  /** Makes a module refuse to add, remove, rename or replace a global, or allows that again. */
  public abstract void setFrozen(IrModule module, boolean isFrozen);

  public abstract void requireUnfrozen(IrModule module);

  /** The function that an instruction is in, else null. */
  public abstract @Nullable IrFunction owner(Instruction instruction);

  public abstract @Nullable IrFunction owner(BasicBlock block);

  /** False only for an instruction without a name, attachments or debug records. */
  public abstract boolean hasExtras(Instruction instruction);

  /** A getelementptr that takes over the array, whose class must be {@code Value[]}. */
  public abstract Instruction gep(Type sourceElementType, Value[] operands);

  /** The same for a call without bundles, whose arguments are followed by the callee. */
  public abstract Call call(FunctionType type, Value[] operands);

  // Called through Intrinsic.

  public abstract Intrinsic intrinsic(IrFunction function);

  public abstract Intrinsic intrinsic(Call call);

  // Called through RawNodes.

  public abstract MdNode uniquedNode(
      IrContext context, NodeKind kind, @Nullable Metadata[] operands, long[] numbers);

  public abstract MdNode forwardNode(IrContext context);

  public abstract MdNode define(
      MdNode node, NodeKind kind, boolean distinct, @Nullable Metadata[] operands, long[] numbers);

  public abstract boolean isDefined(MdNode node);

  public abstract void setContent(
      MdNode node, NodeKind kind, @Nullable Metadata[] operands, long[] numbers);

  // Called through Placeholders.

  public abstract LocalValue placeholder(Type type);

  public abstract boolean isPlaceholder(Value value);

  public abstract void resolve(Value placeholder, Value definition);

  public abstract void replacePlaceholders(Instruction instruction);

  /** How deeply a type nests. */
  public abstract int depth(Type type);

  /** How many constants its text spells out, those that it shares counted each time; saturating. */
  public abstract int treeSize(Constant constant);

  /** Every identified struct that was made in a context, oldest first. */
  public abstract List<StructType> identifiedStructs(IrContext context);

  /**
   * A copy on other operands, perhaps of another module, with no metadata. A call's attributes and
   * a phi's blocks are still the original's.
   */
  public abstract Instruction bareCopy(
      Instruction instruction, UnaryOperator<Type> types, Value[] operands);
}
