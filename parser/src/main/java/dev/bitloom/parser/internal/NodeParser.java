package dev.bitloom.parser.internal;

import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.internal.debug.NodeField;
import dev.bitloom.ir.internal.debug.NodeFields;
import dev.bitloom.ir.internal.debug.NodeSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Debug-info nodes, read field by field from the schema in {@link NodeKind}. */
final class NodeParser {
  private final Tokens in;
  private final NodeFieldParser values;
  private final Map<String, NodeKind> kinds = new LinkedHashMap<>();

  NodeParser(Tokens in, IrContext context, MetadataParser metadata) {
    this.in = in;
    this.values = new NodeFieldParser(in, context, metadata);
  }

  /** {@code !DIName(field: value, ...)} */
  NodeContent specialized(boolean distinct) {
    int at = in.start;
    NodeKind kind = kind();
    in.expect(Token.OPEN_PAREN);
    if (kind == NodeKind.EXPRESSION) {
      return new NodeContent(kind, new Metadata[0], values.expressionElements());
    }
    NodeContent content =
        new NodeContent(
            kind,
            new Metadata[NodeSchema.of(kind).operandCount()],
            NodeSchema.of(kind).defaultNumbers());
    long given = in.accept(Token.CLOSE_PAREN) ? 0 : fields(content);
    List<NodeField> fields = NodeSchema.of(kind).fields();
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).isRequired() && (given >>> i & 1) == 0) {
        throw in.source.invalid(at, "this node needs the field '" + fields.get(i).name() + "'");
      }
    }
    String fault = fault(content, given, distinct, at);
    if (fault != null) {
      throw in.source.invalid(at, fault);
    }
    return content;
  }

  private NodeKind kind() {
    if (kinds.isEmpty()) {
      for (NodeKind kind : NodeKind.values()) {
        kinds.put(kind.textName(), kind);
      }
    }
    NodeKind kind = kinds.get(in.symbol.text);
    if (kind == null) {
      throw in.expected("a kind of node", kinds.keySet());
    }
    in.requireToken(kind.releases());
    in.next();
    return kind;
  }

  /** Returns a bit for each field that was given, by its position in the schema. */
  private long fields(NodeContent content) {
    List<NodeField> fields = NodeSchema.of(content.kind).fields();
    long given = 0;
    int position = -1;
    long subprogramFlags = -1;
    do {
      position = fieldAfter(position, content.kind);
      if ((given >>> position & 1) != 0) {
        throw in.error("the field " + in.quoted() + " is given twice");
      }
      given |= 1L << position;
      NodeField field = fields.get(position);
      in.requireToken(field.releases());
      in.next();
      values.read(field, content);
      if (field.kind() == NodeField.Kind.SUBPROGRAM_FLAGS) {
        subprogramFlags = content.number(field);
      }
    } while (in.listContinues(Token.CLOSE_PAREN));
    if (subprogramFlags >= 0) {
      // They overrule the older fields that they replaced, in whichever order those came.
      content.set(NodeFields.SUBPROGRAM_SP_FLAGS, subprogramFlags);
    }
    return given;
  }

  /** Fields nearly always come in the schema's order, so the search starts at the last one. */
  private int fieldAfter(int previous, NodeKind kind) {
    List<NodeField> fields = NodeSchema.of(kind).fields();
    int position = previous;
    for (int tried = 0; in.token == Token.LABEL && tried < fields.size(); tried++) {
      position = position + 1 == fields.size() ? 0 : position + 1;
      if (fields.get(position).name().equals(in.symbol.text)) {
        return position;
      }
    }
    List<String> names = new ArrayList<>();
    for (NodeField field : fields) {
      names.add(field.name());
    }
    throw in.expected("a field of " + kind.textName(), names);
  }

  /** The rules that tie a node's fields to each other and to its being distinct. */
  private @Nullable String fault(NodeContent content, long given, boolean distinct, int at) {
    NodeKind kind = content.kind;
    boolean needsDistinct =
        kind == NodeKind.COMPILE_UNIT
            || kind == NodeKind.ASSIGN_ID
            || (kind == NodeKind.SUBPROGRAM
                && content.number(NodeFields.SUBPROGRAM_IS_DEFINITION) != 0);
    if (needsDistinct && !distinct) {
      return "this " + kind.textName() + " must be 'distinct'";
    }
    return switch (kind) {
      case FILE ->
          has(kind, given, "checksumkind") == has(kind, given, "checksum")
              ? null
              : "'checksumkind' and 'checksum' must be given together";
      case COMPILE_UNIT -> languageFault(given);
      case ENUMERATOR -> values.fitEnumerator(content, at);
      default -> null;
    };
  }

  private static @Nullable String languageFault(long given) {
    NodeKind kind = NodeKind.COMPILE_UNIT;
    boolean named = has(kind, given, "sourceLanguageName");
    if (named == has(kind, given, "language")) {
      return "this node needs either the field 'language' or 'sourceLanguageName'";
    }
    return named || !has(kind, given, "sourceLanguageVersion")
        ? null
        : "'sourceLanguageVersion' needs 'sourceLanguageName'";
  }

  private static boolean has(NodeKind kind, long given, String name) {
    return (given >>> NodeSchema.of(kind).fields().indexOf(NodeSchema.of(kind).field(name)) & 1)
        != 0;
  }
}
