package dev.bitloom.ir;

import dev.bitloom.ir.internal.debug.DebugFlag;
import dev.bitloom.ir.internal.debug.DebugNodes;
import dev.bitloom.ir.internal.debug.DwarfNames;
import dev.bitloom.ir.internal.debug.NodeField;
import dev.bitloom.ir.internal.debug.NodeSchema;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a debug-info node from its fields, which have the names that text gives them. What is not
 * set has its default. A name that the kind lacks, or a value of the wrong sort, raises {@link
 * IllegalArgumentException}, and a field that the module's release lacks {@link
 * InvalidIrException}; the verifier checks the rest. A builder is for one thread, and can make
 * several nodes. For the usual nodes, {@link dev.bitloom.ir.debug.DebugInfoBuilder} is easier.
 *
 * <pre>{@code
 * MdNode location = new NodeBuilder(context, NodeKind.LOCATION)
 *     .set("line", 12).set("scope", subprogram).uniqued();
 * }</pre>
 */
public final class NodeBuilder {
  private final IrContext context;
  private final NodeKind kind;
  private final long[] numbers;
  private @Nullable Metadata[] operands;

  /** Starts with every field at its default. */
  public NodeBuilder(IrContext context, NodeKind kind) {
    Release release = context.release();
    if (!kind.releases().contains(release)) {
      throw new InvalidIrException(kind.releases().whyNot(kind.textName(), release));
    }
    this.context = context;
    this.kind = kind;
    this.numbers = NodeSchema.of(kind).defaultNumbers();
    this.operands = new Metadata[NodeSchema.of(kind).operandCount()];
  }

  /** Starts with the fields of a node, which is left as it is. */
  public NodeBuilder(MdNode model) {
    this.context = model.context();
    this.kind = model.kind();
    this.numbers = model.numbers();
    this.operands = model.operands();
  }

  /** Sets a field that holds metadata, or with null clears it. */
  public NodeBuilder set(String field, @Nullable Metadata operand) {
    int slot = NodeSchema.of(kind).operandSlot(available(field).name());
    if (slot >= operands.length) {
      operands = Arrays.copyOf(operands, slot + 1);
    }
    operands[slot] = operand;
    return this;
  }

  /** Sets a field that holds a string, given as {@link ByteStrings} holds it. */
  public NodeBuilder setString(String field, String bytes) {
    boolean absent = bytes.isEmpty() && !available(field).keepsEmptyString(context.release());
    return set(field, absent ? null : MdString.of(context, bytes));
  }

  /** Sets a number, a size, a bound, flags, or a DWARF constant by its value. */
  public NodeBuilder set(String field, long number) {
    NodeField found = available(field);
    if (found.takesNumber()) {
      return set(field, DebugNodes.numberOperand(context, found, number));
    }
    if (found.isOperand() || !fits(found, number)) {
      throw new IllegalArgumentException("the field '" + field + "' cannot hold " + number);
    }
    numbers[found.slot()] = found.insert(numbers[found.slot()], number);
    return this;
  }

  /** Sets a DWARF constant by the name that text gives it, such as {@code DW_TAG_member}. */
  public NodeBuilder setConstant(String field, String name) {
    DwarfNames names = DwarfNames.of(available(field));
    long value = names.require(name);
    require(names.readableIn(name), name);
    return set(field, value);
  }

  /** Sets a field of flags to those with these names, such as {@code DIFlagArtificial}. */
  public NodeBuilder setFlags(String field, List<String> names) {
    NodeField.Kind sort = available(field).kind();
    if (sort != NodeField.Kind.FLAGS && sort != NodeField.Kind.SUBPROGRAM_FLAGS) {
      throw new IllegalArgumentException("the field '" + field + "' holds no flags");
    }
    long bits = 0;
    for (String name : names) {
      DebugFlag flag = DebugFlag.require(sort, name);
      require(flag.releases(), name);
      bits |= flag.value();
    }
    return set(field, bits);
  }

  /** Sets a truth value. */
  public NodeBuilder set(String field, boolean truth) {
    return set(field, truth ? 1 : 0);
  }

  /** The uniqued node with these fields. */
  public MdNode uniqued() {
    return MdNode.of(context, kind, operands.clone(), numbers.clone());
  }

  /** A new distinct node with these fields. */
  public MdNode distinct() {
    return MdNode.forward(context).define(kind, true, operands.clone(), numbers.clone());
  }

  private NodeField available(String name) {
    NodeField field = NodeSchema.of(kind).field(name);
    require(field.releases(), "the field '" + name + "'");
    return field;
  }

  private void require(ReleaseRange releases, String construct) {
    if (!releases.contains(context.release())) {
      throw new InvalidIrException(releases.whyNot(construct, context.release()));
    }
  }

  private static boolean fits(NodeField field, long number) {
    return field.kind() == NodeField.Kind.SIGNED
        ? number >= ~field.limit() && number <= field.limit()
        : number == field.defaultValue() || Long.compareUnsigned(number, field.limit()) <= 0;
  }
}
