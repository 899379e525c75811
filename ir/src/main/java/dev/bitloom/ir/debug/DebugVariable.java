package dev.bitloom.ir.debug;

import static com.google.common.base.Preconditions.checkArgument;

import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.IrBuilder;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.ValueMetadata;

/**
 * A local variable or a parameter. One that lives in memory is {@linkplain #declare declared} once.
 * One that does not is given a {@linkplain #value value} each time that it changes.
 *
 * <p>Both insert a debug record at a builder's place, or before release 19 a call of a debug
 * intrinsic. That place must be after the block's phis, in the function that the variable's
 * subprogram describes. The builder's debug location is neither used nor changed.
 */
public final class DebugVariable {
  private final MdNode node;
  private final MdNode subprogram;
  private final MdNode location;

  DebugVariable(MdNode node, MdNode subprogram, MdNode location) {
    this.node = node;
    this.subprogram = subprogram;
    this.location = location;
  }

  /** The {@code DILocalVariable}. */
  public MdNode node() {
    return node;
  }

  /** Says that the variable is at this address, most often an alloca, for all its life. */
  public void declare(IrBuilder builder, Value address) {
    declare(builder, address, DebugExpression.EMPTY);
  }

  /** The same, where an expression leads from a pointer to the variable's address. */
  public void declare(IrBuilder builder, Value pointer, DebugExpression expression) {
    checkArgument(
        pointer.type().isPointer(),
        "a variable is declared at a pointer, not at %s; give it a value instead",
        pointer.type());
    insert(builder, DebugRecord.Kind.DECLARE, pointer, expression);
  }

  /** Says that the variable has this value from here on. Poison says that it has none. */
  public void value(IrBuilder builder, Value value) {
    value(builder, value, DebugExpression.EMPTY);
  }

  /** The same, where an expression leads from a value to the variable's, or to a part of it. */
  public void value(IrBuilder builder, Value value, DebugExpression expression) {
    insert(builder, DebugRecord.Kind.VALUE, value, expression);
  }

  private void insert(
      IrBuilder builder, DebugRecord.Kind kind, Value value, DebugExpression expression) {
    IrFunction function = builder.block().function();
    checkArgument(
        function.attachments().get(MetadataKinds.DBG) == subprogram,
        "the builder is in %s, and the variable belongs to another function",
        function);
    builder.insert(
        new DebugRecord(
            kind, location, ValueMetadata.of(value), node, expression.node(node.context())));
  }
}
