package dev.bitloom.bitcode.internal.format;

import static dev.bitloom.ir.ReleaseRange.ALL;
import static dev.bitloom.ir.ReleaseRange.between;
import static dev.bitloom.ir.ReleaseRange.since;
import static dev.bitloom.ir.ReleaseRange.until;

import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.UnsupportedIrException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The record of each specialized metadata node, in every layout that it has had, for reading and
 * for writing. {@link NodeLayout} explains the notation.
 */
public final class NodeLayouts {
  /** Marks a layout that is only read, because every release that wrote it is older than 7. */
  private static final @Nullable ReleaseRange OLD = null;

  private static final String COMPOSITE_TAIL =
      " flags elements runtimeLang ^vtableHolder templateParams identifier | discriminator"
          + " dataLocation associated allocated rank annotations num_extra_inhabitants"
          + " specification enumKind bitStride";
  private static final String COMPOSITE = "tag name file line ^scope ^baseType ";
  private static final String DERIVED_TAIL =
      " flags ^extraData | +dwarfAddressSpace annotations *ptrAuthKey";
  private static final String SUBPROGRAM = "^scope name linkageName file line type ";
  private static final String SUBPROGRAM_BITS =
      SUBPROGRAM
          + "isLocal isDefinition scopeLine ^containingType virtuality virtualIndex flags"
          + " isOptimized ";
  private static final String SUBPROGRAM_LISTS = "templateParams declaration retainedNodes";
  private static final String GLOBAL =
      "scope name linkageName file line ^type isLocal isDefinition ";
  private static final String LOCAL = "scope name file line ^type arg flags";
  private static final String MODULE = "scope name configMacros includePath apinotes";
  private static final String BOUNDS = "count lowerBound upperBound stride";

  private static final @Nullable Row[] BY_KIND = new Row[NodeKind.values().length];
  private static final @Nullable Row[] BY_CODE = new Row[MetadataCode.FIXED_POINT_TYPE + 1];

  static {
    row(NodeKind.LOCATION, MetadataCode.LOCATION)
        .add(ALL, 0, "line column =scope inlinedAt | isImplicitCode atomGroup atomRank");
    row(NodeKind.GENERIC, MetadataCode.GENERIC_DEBUG).add(ALL, 0, "tag - header operands");
    row(NodeKind.ASSIGN_ID, MetadataCode.ASSIGN_ID).add(ALL, 0, "");
    row(NodeKind.SUBRANGE, MetadataCode.SUBRANGE)
        .add(since(11), 4, BOUNDS)
        .add(until(10), 2, "count ~lowerBound")
        // Zig writes the operands of the newest layout under this one's version.
        .add(until(10), 2, "count ~lowerBound - -")
        .add(OLD, 0, "#count ~lowerBound");
    row(NodeKind.GENERIC_SUBRANGE, MetadataCode.GENERIC_SUBRANGE).add(ALL, 0, BOUNDS);
    row(NodeKind.ENUMERATOR, MetadataCode.ENUMERATOR)
        .add(since(11), 4, "!isUnsigned <value name >value")
        .add(until(10), 0, "!isUnsigned ~value name");
    row(NodeKind.BASIC_TYPE, MetadataCode.BASIC_TYPE)
        .add(since(21), 2, "tag name size align encoding flags num_extra_inhabitants | dataSize")
        .add(until(20), 0, "tag name #size align encoding | flags num_extra_inhabitants");
    row(NodeKind.FIXED_POINT_TYPE, MetadataCode.FIXED_POINT_TYPE)
        .add(ALL, 2, "tag name size align encoding flags kind factor numerator denominator")
        .add(OLD, 0, "tag name #size align encoding flags kind factor numerator denominator");
    String lengths = "tag name stringLength stringLengthExpression ";
    row(NodeKind.STRING_TYPE, MetadataCode.STRING_TYPE)
        .add(since(21), 2, lengths + "stringLocationExpression size align encoding")
        .add(between(14, 20), 0, lengths + "stringLocationExpression #size align encoding")
        .add(until(13), 0, lengths + "#size align encoding");
    row(NodeKind.DERIVED_TYPE, MetadataCode.DERIVED_TYPE)
        .add(since(21), 2, COMPOSITE + "size align offset" + DERIVED_TAIL)
        .add(until(20), 0, COMPOSITE + "#size align #offset" + DERIVED_TAIL);
    String range = " align flags baseType lowerBound upperBound stride bias";
    row(NodeKind.SUBRANGE_TYPE, MetadataCode.SUBRANGE_TYPE)
        .add(ALL, 2, "name file line scope size" + range)
        .add(OLD, 0, "name file line scope #size" + range);
    row(NodeKind.COMPOSITE_TYPE, MetadataCode.COMPOSITE_TYPE)
        .add(since(21), 6, COMPOSITE + "size align offset" + COMPOSITE_TAIL)
        .add(until(20), 2, COMPOSITE + "#size align #offset" + COMPOSITE_TAIL)
        .add(OLD, 0, COMPOSITE + "#size align #offset" + COMPOSITE_TAIL);
    row(NodeKind.SUBROUTINE_TYPE, MetadataCode.SUBROUTINE_TYPE)
        .add(ALL, 2, "flags types | cc")
        .add(OLD, 0, "flags types | cc");
    row(NodeKind.FILE, MetadataCode.FILE)
        .add(ALL, 0, "filename directory | checksumkind checksum ?source");
    row(NodeKind.COMPILE_UNIT, MetadataCode.COMPILE_UNIT)
        .add(
            ALL,
            0,
            "language file producer isOptimized flags runtimeVersion splitDebugFilename"
                + " emissionKind enums retainedTypes & globals imports | dwoId macros"
                + " splitDebugInlining debugInfoForProfiling nameTableKind@7"
                + " rangesBaseAddress@11 sysroot sdk sourceLanguageVersion");
    row(NodeKind.SUBPROGRAM, MetadataCode.SUBPROGRAM)
        .add(
            since(8),
            6,
            SUBPROGRAM
                + "scopeLine ^containingType spFlags virtualIndex flags unit "
                + SUBPROGRAM_LISTS
                + " thisAdjustment thrownTypes | annotations targetFuncName keyInstructions")
        .add(
            until(7),
            2,
            SUBPROGRAM_BITS + "unit " + SUBPROGRAM_LISTS + " | thisAdjustment thrownTypes")
        .add(OLD, 0, SUBPROGRAM_BITS + "& " + SUBPROGRAM_LISTS)
        .add(OLD, 0, SUBPROGRAM_BITS + SUBPROGRAM_LISTS);
    row(NodeKind.LEXICAL_BLOCK, MetadataCode.LEXICAL_BLOCK).add(ALL, 0, "scope file line column");
    row(NodeKind.LEXICAL_BLOCK_FILE, MetadataCode.LEXICAL_BLOCK_FILE)
        .add(ALL, 0, "scope file discriminator");
    row(NodeKind.NAMESPACE, MetadataCode.NAMESPACE)
        .add(ALL, 0, "!exportSymbols scope name")
        .add(OLD, 0, "!exportSymbols scope - name -");
    row(NodeKind.COMMON_BLOCK, MetadataCode.COMMON_BLOCK)
        .add(ALL, 0, "scope declaration name file line");
    row(NodeKind.MODULE, MetadataCode.MODULE)
        .add(since(11), 0, "file " + MODULE + " line | isDecl")
        .add(until(10), 0, MODULE + "@7");
    row(NodeKind.TEMPLATE_TYPE_PARAMETER, MetadataCode.TEMPLATE_TYPE)
        .add(ALL, 0, "name ^type | defaulted");
    row(NodeKind.TEMPLATE_VALUE_PARAMETER, MetadataCode.TEMPLATE_VALUE)
        .add(since(11), 0, "tag name ^type defaulted value")
        .add(until(10), 0, "tag name ^type value");
    row(NodeKind.GLOBAL_VARIABLE, MetadataCode.GLOBAL_VAR)
        .add(since(8), 4, GLOBAL + "declaration templateParams align | annotations")
        .add(until(7), 2, GLOBAL + "- declaration align")
        .add(OLD, 0, GLOBAL + "& declaration | align");
    row(NodeKind.GLOBAL_VARIABLE_EXPRESSION, MetadataCode.GLOBAL_VAR_EXPR).add(ALL, 0, "var expr");
    row(NodeKind.LOCAL_VARIABLE, MetadataCode.LOCAL_VAR)
        .add(ALL, 2, LOCAL + " align | annotations")
        .add(OLD, 0, LOCAL)
        .add(OLD, 0, "- " + LOCAL + " | -");
    row(NodeKind.LABEL, MetadataCode.LABEL)
        .add(ALL, 0, "!isArtificial scope name file line | column coroSuspendIdx");
    row(NodeKind.OBJC_PROPERTY, MetadataCode.OBJC_PROPERTY)
        .add(since(22), 0, "name file line setter getter attributes ^type")
        .add(until(21), 0, "name file line getter setter attributes ^type");
    row(NodeKind.IMPORTED_ENTITY, MetadataCode.IMPORTED_ENTITY)
        .add(ALL, 0, "tag scope ^entity line name file | elements")
        .add(OLD, 0, "tag scope ^entity - name");
    row(NodeKind.MACRO, MetadataCode.MACRO).add(ALL, 0, "type line name value");
    row(NodeKind.MACRO_FILE, MetadataCode.MACRO_FILE).add(ALL, 0, "type line file nodes");
  }

  /** The version that an expression's record has, above its distinct bit, since release 5. */
  public static final int EXPRESSION_VERSION = 3;

  /** Set in a compile unit's language when it is a {@code sourceLanguageName}. */
  public static final long LANGUAGE_IS_NAME = 1L << 63;

  private NodeLayouts() {}

  private static Row row(NodeKind kind, int code) {
    Row row = new Row(kind, code);
    BY_KIND[kind.ordinal()] = row;
    BY_CODE[code] = row;
    return row;
  }

  /** Whether records with this code are specialized nodes with named fields. */
  public static boolean covers(int code) {
    return code >= 0 && code < BY_CODE.length && BY_CODE[code] != null;
  }

  /**
   * The layout of a record that is {@link #covers covered}, by its first operand and its size. Only
   * where those do not tell does the module's release decide.
   */
  public static NodeLayout toRead(int code, long header, int size, Release release) {
    Row row = Objects.requireNonNull(BY_CODE[code]);
    NodeLayout[] layouts = row.layouts();
    NodeLayout fitting = null;
    for (NodeLayout layout : layouts) {
      if (layout.fits(header, size)) {
        if (layout.isWrittenBy(release)) {
          return layout;
        }
        fitting = layout;
      }
    }
    if (fitting != null) {
      return fitting;
    }
    String record =
        row.kind.textName() + " has no layout of " + size + " operands that starts with " + header;
    throw layouts[0].isOutgrownBy(header, size)
        ? new UnsupportedIrException(record)
        : new InvalidIrException(record);
  }

  /** The layout that a release writes for any kind but a tuple or an expression. */
  public static NodeLayout toWrite(NodeKind kind, Release release) {
    if (kind.releases().contains(release)) {
      for (NodeLayout layout : Objects.requireNonNull(BY_KIND[kind.ordinal()]).layouts()) {
        if (layout.isWrittenBy(release)) {
          return layout;
        }
      }
    }
    throw new InvalidIrException(kind.releases().whyNot(kind.textName(), release));
  }

  private record Notation(@Nullable ReleaseRange releases, int version, String columns) {}

  /** One kind's layouts, newest first. They are parsed when a module first has the kind. */
  private static final class Row {
    private final NodeKind kind;
    private final int code;
    private final List<Notation> notations = new ArrayList<>();
    private volatile NodeLayout @Nullable [] layouts;

    Row(NodeKind kind, int code) {
      this.kind = kind;
      this.code = code;
    }

    Row add(@Nullable ReleaseRange releases, int version, String columns) {
      notations.add(new Notation(releases, version, columns));
      return this;
    }

    NodeLayout[] layouts() {
      NodeLayout[] parsed = layouts;
      if (parsed == null) {
        parsed = new NodeLayout[notations.size()];
        for (int i = 0; i < parsed.length; i++) {
          Notation notation = notations.get(i);
          parsed[i] =
              new NodeLayout(kind, code, notation.releases, notation.version, notation.columns);
        }
        layouts = parsed;
      }
      return parsed;
    }
  }
}
