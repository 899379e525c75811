package dev.bitloom.parser.internal;

import dev.bitloom.ir.ArgList;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Limits;
import dev.bitloom.ir.internal.Remapper;
import dev.bitloom.ir.internal.debug.RawNodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Metadata as an operand, an attachment or a definition. */
final class MetadataParser {
  private static final Metadata[] NO_OPERANDS = {};
  private static final long[] NO_NUMBERS = {};

  private final Tokens in;
  private final IrModule module;
  private final IrContext context;
  private final TypeParser types;
  private final ConstantParser constants;
  private final ValueParser values;
  private final NodeParser nodes;
  private final Slots<MdNode> numbered = new Slots<>();
  private int awaited;
  private int depth;

  /** Merges the nodes that turned out equal to others only after they had been referred to. */
  private @Nullable Remapper duplicates;

  MetadataParser(
      Tokens in, IrModule module, TypeParser types, ConstantParser constants, ValueParser values) {
    this.in = in;
    this.module = module;
    this.context = module.context();
    this.types = types;
    this.constants = constants;
    this.values = values;
    this.nodes = new NodeParser(in, context, this);
  }

  /** {@code !0 = [distinct] node} */
  void definition() {
    long id = in.number;
    MdNode known = numbered.get(id);
    if (known != null && RawNodes.isDefined(known)) {
      throw in.error(in.quoted() + " is defined twice");
    }
    in.next();
    in.expect(Token.EQUAL);
    boolean distinct = in.accept(Word.DISTINCT);
    NodeContent content = content(distinct);
    MdNode forward = numbered.get(id);
    if (forward == null) {
      numbered.put(id, content.build(context, distinct));
      return;
    }
    awaited--;
    // A node that holds itself cannot be uniqued.
    distinct |= Arrays.asList(content.operands).contains(forward);
    MdNode original =
        RawNodes.define(forward, content.kind, distinct, content.operands, content.numbers);
    if (original != forward) {
      duplicates = duplicates == null ? new Remapper() : duplicates;
      duplicates.merge(forward, original);
    }
  }

  /** {@code !name = !{!0, !1}}. A name that is defined again grows. */
  void namedDefinition() {
    List<MdNode> list = module.declareNamedMetadata(in.symbol.text);
    in.next();
    in.expect(Token.EQUAL);
    in.expect(Token.EXCLAIM);
    in.expect(Token.OPEN_BRACE);
    if (!in.accept(Token.CLOSE_BRACE)) {
      do {
        if (in.token != Token.METADATA_ID && !isNamed(NodeKind.EXPRESSION.textName())) {
          throw in.expected(Token.METADATA_ID.description);
        }
        list.add(node());
      } while (in.listContinues(Token.CLOSE_BRACE));
    }
  }

  /** The {@code !kind} of an attachment, whose {@link #node} follows. */
  int attachmentKind() {
    if (in.token != Token.METADATA_NAME) {
      throw in.expected("an attachment such as '!dbg'");
    }
    int kind = module.metadataKinds().kind(in.symbol.text);
    in.next();
    return kind;
  }

  void attachTo(GlobalObject global) {
    int kind = attachmentKind();
    global.setAttachments(global.attachments().plus(kind, node()));
  }

  MdNode node() {
    if (in.token != Token.METADATA_ID) {
      return content(false).build(context, false);
    }
    MdNode node = numbered.get(in.number);
    if (node == null) {
      node = RawNodes.forward(context);
      numbered.put(in.number, node);
      awaited++;
    }
    in.next();
    return node;
  }

  /** What a node can hold: anything that belongs to no function, or null. */
  @Nullable Metadata operand() {
    if (in.accept(Word.NULL)) {
      return null;
    }
    return startsValue() ? ValueMetadata.of(constants.constant(valueType())) : nodeOrString();
  }

  /** What a call or debug record can hold, which includes local values and lists of them. */
  Metadata argument() {
    if (!isNamed("DIArgList")) {
      return startsValue() ? ValueMetadata.of(values.value(valueType())) : nodeOrString();
    }
    in.require(Feature.ARG_LIST, in.start);
    in.next();
    in.expect(Token.OPEN_PAREN);
    List<Value> list = new ArrayList<>();
    if (!in.accept(Token.CLOSE_PAREN)) {
      do {
        list.add(values.value(valueType()));
      } while (in.listContinues(Token.CLOSE_PAREN));
    }
    return ArgList.of(list.toArray(new Value[list.size()]));
  }

  /** The operand after its type, where that may be {@code metadata}. */
  Value valueOrMetadata(Type type) {
    return type.kind() == TypeKind.METADATA
        ? MetadataValue.of(context, argument())
        : values.value(type);
  }

  /** {@code {operand, ...}} */
  @Nullable Metadata[] operandList() {
    in.expect(Token.OPEN_BRACE);
    if (in.accept(Token.CLOSE_BRACE)) {
      return NO_OPERANDS;
    }
    List<@Nullable Metadata> operands = new ArrayList<>();
    do {
      operands.add(operand());
    } while (in.listContinues(Token.CLOSE_BRACE));
    return operands.toArray(new Metadata[operands.size()]);
  }

  private boolean isNamed(String name) {
    return in.token == Token.METADATA_NAME && in.symbol.text.equals(name);
  }

  private boolean startsValue() {
    return in.token != Token.METADATA_ID
        && in.token != Token.METADATA_NAME
        && in.token != Token.EXCLAIM;
  }

  private Type valueType() {
    if (in.keyword == Word.METADATA) {
      throw in.error("metadata cannot wrap a value of type metadata");
    }
    return types.type();
  }

  private Metadata nodeOrString() {
    if (in.token == Token.EXCLAIM && in.peek() == '"') {
      in.next();
      return MdString.of(context, in.expectString());
    }
    return node();
  }

  private NodeContent content(boolean distinct) {
    if (++depth > Limits.CONSTANT_DEPTH) {
      throw in.source.unsupported(
          in.start, "nodes without numbers nest more than " + Limits.CONSTANT_DEPTH + " deep");
    }
    NodeContent content;
    if (isNamed("DIArgList")) {
      throw in.error("a DIArgList can only be the argument of a call or a debug record");
    } else if (in.token == Token.METADATA_NAME) {
      content = nodes.specialized(distinct);
    } else if (in.accept(Token.EXCLAIM)) {
      content = new NodeContent(NodeKind.TUPLE, operandList(), NO_NUMBERS);
    } else {
      throw in.expected("a metadata node");
    }
    depth--;
    return content;
  }

  /** Checks that every node is defined, and merges the equal ones. */
  void finish() {
    if (awaited > 0) {
      in.seek(0);
      while (in.token != Token.END && !isUndefinedNode()) {
        in.next();
      }
      throw in.error(in.quoted() + " is never defined");
    }
    if (duplicates != null) {
      duplicates.remap(module);
    }
  }

  private boolean isUndefinedNode() {
    MdNode node = in.token == Token.METADATA_ID ? numbered.get(in.number) : null;
    return node != null && !RawNodes.isDefined(node);
  }
}
