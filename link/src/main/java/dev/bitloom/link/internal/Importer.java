package dev.bitloom.link.internal;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataConstant;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.FloatType;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.SymbolConstant;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.ir.internal.Placeholders;
import dev.bitloom.ir.internal.debug.RawNodes;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies the contents of one module's globals into another module of the same release. Importers
 * for different sources may run side by side.
 */
public final class Importer {
  private final IrModule source;

  private final IrContext context;
  private final TypeMerger merger;
  private final Function<GlobalValue, @Nullable GlobalValue> globals;
  private final UnaryOperator<Type> typeMapping = this::type;

  // By id in the source.
  private @Nullable Type[] types = {};
  private @Nullable Constant[] constants = {};
  private @Nullable Metadata[] metadata = {};

  private final IdentityHashMap<AttributeList, AttributeList> attributeLists =
      new IdentityHashMap<>();
  private final Map<BasicBlock, BasicBlock> addressedBlocks = new HashMap<>();
  private final ArrayDeque<MdNode> unfilled = new ArrayDeque<>();
  private final int[] kinds;

  // By id in the function at hand.
  private @Nullable Value[] locals = {};
  private @Nullable BasicBlock[] blocks = {};

  private final IdentityHashMap<Instruction, Value> placeholders = new IdentityHashMap<>();

  /**
   * Must be made in order with the others, since it numbers kinds of metadata.
   *
   * @param globals the counterpart of each global; null for one that only metadata may mention
   */
  public Importer(
      IrModule source,
      IrModule target,
      TypeMerger merger,
      Function<GlobalValue, @Nullable GlobalValue> globals) {
    this.source = source;

    this.context = target.context();
    this.merger = merger;
    this.globals = globals;
    this.kinds =
        IntStream.range(0, source.metadataKinds().size())
            .map(kind -> target.metadataKinds().kind(source.metadataKinds().name(kind)))
            .toArray();
  }

  /**
   * A global of the target that is like one of the source, but has no contents and is not added
   * yet.
   */
  public static GlobalValue outline(
      GlobalValue model, String name, IrModule target, TypeMerger merger) {
    Type type = merger.map(model.valueType());
    int space = model.type().addressSpace();
    GlobalValue twin =
        model instanceof IrFunction
            ? new IrFunction(target, name, (FunctionType) type, space)
            : model instanceof GlobalVariable
                ? new GlobalVariable(target, name, type, space)
                : model instanceof GlobalAlias
                    ? new GlobalAlias(target, name, type, space)
                    : new GlobalIFunc(target, name, type, space);
    twin.copyPropertiesFrom(model);
    if (model instanceof GlobalObject object) {
      ((GlobalObject) twin).setAttributes(object.attributes().mapTypes(merger::map));
    }
    return twin;
  }

  private Type type(Type type) {
    if (type.id() >= types.length) {
      types = Arrays.copyOf(types, Internals.ir().typeIdLimit(source.context()));
    }
    Type mapped = types[type.id()];
    return mapped != null ? mapped : (types[type.id()] = merger.map(type));
  }

  /** Gives a global's counterpart its attachments and its definition. */
  public void copyContents(GlobalValue from, GlobalValue to) {
    if (from instanceof GlobalObject object) {
      ((GlobalObject) to).setAttachments(attachments(object.attachments()));
    }
    if (from instanceof GlobalVariable variable) {
      ((GlobalVariable) to).setInitializer(optional(variable.initializer()));
    } else if (from instanceof GlobalAlias alias) {
      ((GlobalAlias) to).setAliasee(constant(alias.aliasee()));
    } else if (from instanceof GlobalIFunc ifunc) {
      ((GlobalIFunc) to).setResolver(constant(ifunc.resolver()));
    } else if (from instanceof IrFunction function && to instanceof IrFunction twin) {
      twin.setPersonality(optional(function.personality()));
      twin.setPrefixData(optional(function.prefixData()));
      twin.setPrologueData(optional(function.prologueData()));
      copyBody(function, twin);
    }
  }

  private @Nullable Constant optional(@Nullable Constant constant) {
    return constant == null ? null : constant(constant);
  }

  public Constant constant(Constant constant) {
    if (constant.id() >= constants.length) {
      constants = Arrays.copyOf(constants, Internals.ir().constantIdLimit(source.context()));
    }
    Constant mapped = constants[constant.id()];
    if (mapped == null) {
      mapped = rebuild(constant, this::constant);
      constants[constant.id()] = mapped;
    }
    return mapped;
  }

  /** A constant in which some globals stand for others than they do elsewhere. */
  public Constant constant(Constant constant, Map<GlobalValue, GlobalValue> exceptions) {
    GlobalValue exception = exceptions.get(constant);
    return exception != null
        ? exception
        : constant.operandCount() == 0
            ? constant(constant)
            : rebuild(constant, operand -> constant(operand, exceptions));
  }

  private Constant rebuild(Constant constant, UnaryOperator<Constant> operandMapping) {
    Type type = type(constant.type());
    if (constant instanceof GlobalValue global) {
      GlobalValue twin = globals.apply(global);
      return twin == null
          ? type.poison()
          : twin.type() == type
              ? twin
              : ConstantExpr.cast(
                  twin.type().addressSpace() == type.addressSpace()
                      ? Opcode.BITCAST
                      : Opcode.ADDRSPACECAST,
                  twin,
                  type);
    } else if (constant instanceof IntConstant number) {
      return IntConstant.of(context, number.value());
    } else if (constant instanceof FloatConstant number) {
      return FloatConstant.of((FloatType) type, number.bits());
    } else if (constant instanceof DataConstant data) {
      return data.isString()
          ? DataConstant.of(type, ByteStrings.bytes(data.byteString()))
          : DataConstant.of(
              type,
              IntStream.range(0, data.length()).mapToLong(data::bitsAt).toArray(),
              0,
              data.length());
    } else if (constant instanceof NullConstant || constant instanceof UndefConstant) {
      return constant instanceof NullConstant
          ? type.zero()
          : UndefConstant.of(type, constant.isPoison());
    } else if (constant instanceof InlineAsm asm) {
      return InlineAsm.of(
          (FunctionType) type(asm.functionType()), asm.text(), asm.constraints(), asm.options());
    } else if (constant instanceof BlockAddress label) {
      return globals.apply(label.function()) instanceof IrFunction function
          ? BlockAddress.of(function, addressed(label.block()))
          : type.poison();
    }
    Constant[] operands = new Constant[constant.operandCount()];
    Arrays.setAll(operands, i -> operandMapping.apply(constant.constantOperand(i)));
    return constant instanceof ConstantExpr expression
        ? expression.with(typeMapping, operands)
        : constant instanceof SymbolConstant symbol
            ? SymbolConstant.of(symbol.kind(), operands)
            : Constants.aggregate(type, operands);
  }

  private BasicBlock addressed(BasicBlock block) {
    return addressedBlocks.computeIfAbsent(block, unused -> new BasicBlock(context));
  }

  private void copyBody(IrFunction from, IrFunction to) {
    if (from.firstBlock() == null) {
      return;
    }
    locals = new Value[from.valueIdLimit()];
    blocks = new BasicBlock[from.blockIdLimit()];
    for (int i = 0; i < from.argumentCount(); i++) {
      to.argument(i).setName(from.argument(i).name());
      locals[i] = to.argument(i);
    }
    for (BasicBlock block = from.firstBlock(); block != null; block = block.next()) {
      BasicBlock copy = block.isAddressTaken() ? addressed(block) : new BasicBlock(context);
      copy.setName(block.name());
      blocks[block.id()] = copy;
      to.appendBlock(copy);
    }
    for (BasicBlock block = from.firstBlock(); block != null; block = block.next()) {
      BasicBlock copy = requireNonNull(blocks[block.id()]);
      for (Instruction at = block.first(); at != null; at = at.next()) {
        locals[at.id()] = copy(at, copy);
      }
    }
    if (!placeholders.isEmpty()) {
      placeholders.forEach(
          (original, placeholder) ->
              Placeholders.resolve(placeholder, requireNonNull(locals[original.id()])));
      Placeholders.replaceAll(to);
      placeholders.clear();
    }
  }

  private Instruction copy(Instruction original, BasicBlock block) {
    Value[] operands = original.operands();
    for (int i = 0; i < operands.length; i++) {
      operands[i] = value(operands[i]);
    }
    Instruction copy;
    if (original instanceof Phi phi) {
      Phi twin = Instructions.phi(type(phi.type()));
      for (int i = 0; i < operands.length; i++) {
        twin.addIncoming(operands[i], (BasicBlock) value(phi.incomingBlock(i)));
      }
      twin.setName(phi.name());
      twin.setFlags(phi.flags());
      copy = twin;
    } else {
      copy = Internals.ir().bareCopy(original, typeMapping, operands);
    }
    if (copy instanceof Call call && !call.attributes().isEmpty()) {
      call.setAttributes(
          attributeLists.computeIfAbsent(call.attributes(), list -> list.mapTypes(typeMapping)));
    }
    MdNode location = original.debugLocation();
    copy.setDebugLocation(location == null ? null : node(location));
    copy.setAttachments(attachments(original.attachments()));
    block.append(copy);
    for (DebugRecord record = original.firstDebugRecord(); record != null; record = record.next()) {
      Metadata[] parts = record.operands();
      Arrays.setAll(parts, i -> present(parts[i]));
      copy.addDebugRecord(new DebugRecord(record.kind(), node(record.debugLocation()), parts));
    }
    return copy;
  }

  private Value value(Value value) {
    if (value instanceof Constant constant) {
      return constant(constant);
    } else if (value instanceof BasicBlock) {
      return requireNonNull(blocks[value.id()]);
    } else if (value instanceof MetadataValue wrapped) {
      return MetadataValue.of(context, present(wrapped.metadata()));
    }
    Value known = locals[value.id()];
    return known != null
        ? known
        : placeholders.computeIfAbsent(
            (Instruction) value, later -> Placeholders.of(type(later.type())));
  }

  private Attachments attachments(Attachments attachments) {
    Attachments mapped = Attachments.EMPTY;
    for (int i = 0; i < attachments.size(); i++) {
      mapped = mapped.plus(kinds[attachments.kindAt(i)], node(attachments.nodeAt(i)));
    }
    return mapped;
  }

  /** For a place that cannot be empty: a global that was left behind becomes poison. */
  private Metadata present(Metadata original) {
    return original instanceof MdNode node
        ? node(node)
        : original instanceof MdString string
            ? MdString.of(context, string.string())
            : original.mapValues(this::value);
  }

  /**
   * Maps a node to a distinct one that another importer may share. The one that {@code fills} it
   * gives it its operands.
   */
  public void share(MdNode original, MdNode shared, boolean fills) {
    remember(original, shared);
    if (fills) {
      unfilled.add(original);
    }
  }

  public boolean hasCopied(MdNode original) {
    return original.id() < metadata.length && metadata[original.id()] != null;
  }

  public MdNode node(MdNode root) {
    MdNode result = known(root) instanceof MdNode done ? done : uniqued(root);
    finish();
    return result;
  }

  /** Gives the distinct nodes that have been reached their operands. */
  public void finish() {
    for (MdNode original; (original = unfilled.poll()) != null; ) {
      for (int i = 0; i < original.operandCount(); i++) {
        if (original.operand(i) instanceof MdNode inner && known(inner) == null) {
          uniqued(inner);
        }
      }
      RawNodes.define(
          (MdNode) requireNonNull(known(original)),
          original.kind(),
          true,
          operandsOf(original),
          original.numbers());
    }
  }

  /** A distinct node is known from the moment that it is reached. */
  private @Nullable Metadata known(Metadata original) {
    Metadata mapped = original.id() < metadata.length ? metadata[original.id()] : null;
    if (mapped == null && original instanceof MdNode node && node.isDistinct()) {
      unfilled.add(node);
      return remember(node, RawNodes.forward(context));
    }
    return mapped;
  }

  private <M extends Metadata> M remember(Metadata original, M mapped) {
    if (original.id() >= metadata.length) {
      metadata =
          Arrays.copyOf(
              metadata,
              Math.max(2 * metadata.length, Internals.ir().metadataIdLimit(source.context())));
    }
    metadata[original.id()] = mapped;
    return mapped;
  }

  /** Copies the uniqued nodes below one, operands first and without recursion. */
  private MdNode uniqued(MdNode root) {
    ArrayDeque<MdNode> path = new ArrayDeque<>();
    Map<MdNode, int[]> positions = null;
    for (MdNode node = root; ; node = path.pop()) {
      int[] position = positions == null ? null : positions.get(node);
      int next = position == null ? 0 : position[0];
      while (next < node.operandCount()
          && !(node.operand(next) instanceof MdNode inner && known(inner) == null)) {
        next++;
      }
      if (next < node.operandCount()) {
        positions = positions == null ? new IdentityHashMap<>() : positions;
        positions.put(node, new int[] {next + 1});
        path.push(node);
        MdNode inner = requireNonNull(node.node(next));
        if (positions.containsKey(inner)) {
          // A cycle needs the node before it is done.
          remember(inner, RawNodes.forward(context));
        } else {
          path.push(inner);
        }
        continue;
      }
      MdNode copy =
          remember(
              node,
              known(node) instanceof MdNode early
                  ? RawNodes.define(early, node.kind(), false, operandsOf(node), node.numbers())
                  : RawNodes.uniqued(context, node.kind(), operandsOf(node), node.numbers()));
      if (path.isEmpty()) {
        return copy;
      }
    }
  }

  private @Nullable Metadata[] operandsOf(MdNode node) {
    @Nullable Metadata[] operands = node.operands();
    for (int i = 0; i < operands.length; i++) {
      Metadata operand = operands[i];
      Metadata mapped = operand == null ? null : known(operand);
      boolean isLeftBehind =
          operand instanceof ValueMetadata wrapped
              && Pointers.stripSteps(wrapped.value()) instanceof GlobalValue global
              && globals.apply(global) == null;
      operands[i] =
          operand == null || isLeftBehind
              ? null
              : mapped != null ? mapped : remember(operand, present(operand));
    }
    return operands;
  }
}
