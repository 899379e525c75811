package dev.bitloom.ir.debug;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Longs;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.internal.debug.Dwarf;
import dev.bitloom.ir.internal.debug.DwarfNames;

/**
 * The steps from a value in the IR to a variable, which a debugger runs on DWARF's stack machine.
 * It is immutable, and belongs to no module. A variable that a closure captured may be at {@code
 * EMPTY.deref().plus(16)}.
 */
public final class DebugExpression {
  /** No steps. */
  public static final DebugExpression EMPTY = new DebugExpression(new long[0]);

  private final long[] elements;

  private DebugExpression(long[] elements) {
    this.elements = elements;
  }

  /** Then loads from the address. */
  public DebugExpression deref() {
    return then("DW_OP_deref");
  }

  /** Then adds a number, which for an address is in bytes. */
  public DebugExpression plus(long addend) {
    return addend >= 0
        ? then("DW_OP_plus_uconst", addend)
        : then("DW_OP_constu", -addend).then("DW_OP_minus");
  }

  /** Says that what was computed is the variable's value, and not its address. */
  public DebugExpression stackValue() {
    return then("DW_OP_stack_value");
  }

  /** Says that only these bits of the variable are described. It must come last. */
  public DebugExpression fragment(long offsetInBits, long bits) {
    return then("DW_OP_LLVM_fragment", offsetInBits, bits);
  }

  /**
   * Then does any operation, such as {@code DW_OP_mul}. The verifier knows which a release allows.
   *
   * @throws IllegalArgumentException for an unknown name, or the wrong number of arguments
   */
  public DebugExpression then(String operation, long... arguments) {
    long code = DwarfNames.OPERATION.require(operation);
    int count = Dwarf.argumentCount(code);
    checkArgument(
        arguments.length == count,
        "%s takes %s arguments, not %s",
        operation,
        count,
        arguments.length);
    return new DebugExpression(Longs.concat(elements, new long[] {code}, arguments));
  }

  /** The {@code DIExpression} in a module. */
  public MdNode node(IrContext context) {
    return MdNode.expression(context, elements);
  }
}
