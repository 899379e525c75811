package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.up.DebugNodeUpgrade;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.internal.debug.DebugFlag;
import dev.bitloom.ir.internal.debug.Dwarf;
import dev.bitloom.ir.internal.debug.DwarfNames;
import dev.bitloom.ir.internal.debug.NodeField;
import dev.bitloom.ir.internal.debug.NodeFields;
import dev.bitloom.ir.internal.debug.NodeSchema;
import java.util.List;
import java.util.Map;

/** Clears or respells the fields of debug nodes that the target lacks, as the schema lists them. */
final class DebugFieldLowering {
  /** A value of an enumeration that came late, and the one that stands in for it. */
  private record OlderValue(String name, String older) {}

  private static final List<OlderValue> OLDER_VALUES =
      List.of(
          new OlderValue("DebugDirectivesOnly", "LineTablesOnly"),
          new OlderValue("None", "Default"),
          new OlderValue("Apple", "Default"),
          new OlderValue("DW_LANG_C17", "DW_LANG_C11"),
          new OlderValue("DW_LANG_C_plus_plus_17", "DW_LANG_C_plus_plus_14"),
          new OlderValue("DW_LANG_C_plus_plus_20", "DW_LANG_C_plus_plus_14"),
          new OlderValue("DW_LANG_Fortran18", "DW_LANG_Fortran08"));

  /** The language for each {@code sourceLanguageName} that has no language of the same name. */
  private static final Map<String, String> LANGUAGES =
      Map.of(
          "Ada",
          "Ada95",
          "Cobol",
          "Cobol85",
          "Fortran",
          "Fortran08",
          "OpenCL_C",
          "OpenCL",
          "Pascal",
          "Pascal83");

  private static final ReleaseRange SHA256 = DwarfNames.CHECKSUM_KIND.releases("CSK_SHA256");

  private static final ReleaseRange PARTLY_EMBEDDED_SOURCE = ReleaseRange.since(18);

  private final Lowering lowering;

  DebugFieldLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  void lower(NodeEdit node) {
    boolean isMain = node.kind == NodeKind.SUBPROGRAM && movesMainFlag(node);
    if (node.kind == NodeKind.COMPILE_UNIT) {
      lowerLanguageName(node);
    } else if (node.kind == NodeKind.FILE) {
      lowerFile(node);
    }
    for (NodeField field : NodeSchema.of(node.kind).fields()) {
      if (NodeSchema.of(node.kind).isTooNewFor(field, lowering.target)) {
        drop(node, field);
      } else if (field.isOperand()) {
        lowerOperand(node, field);
      } else if (!field.isView()) {
        lowerNumber(node, field);
      }
    }
    if (node.kind == NodeKind.MODULE
        && lowering.crosses(NodeSchema.of(node.kind).field("apinotes").releases())) {
      drop(node, NodeSchema.of(node.kind).field("apinotes"));
    }
    if (isMain) {
      node.set("flags", node.number("flags") | Dwarf.FLAG_OLD_MAIN_SUBPROGRAM);
    }
  }

  private boolean movesMainFlag(NodeEdit subprogram) {
    long flags = subprogram.number("spFlags");
    if ((flags & Dwarf.SP_FLAG_MAIN_SUBPROGRAM) == 0
        || !lowering.lacks(DebugNodeUpgrade.MAIN_IN_SUBPROGRAM_FLAGS)) {
      return false;
    }
    subprogram.set("spFlags", flags & ~Dwarf.SP_FLAG_MAIN_SUBPROGRAM);
    return true;
  }

  private void lowerLanguageName(NodeEdit unit) {
    NodeField field = NodeFields.COMPILE_UNIT_SOURCE_LANGUAGE_NAME;
    long number = unit.number(field.name());
    if (number == 0 || !lowering.lacks(field.releases())) {
      return;
    }
    String name = DwarfNames.LANGUAGE_NAME.name(number);
    String bare = name == null ? "C" : name.substring(DwarfNames.LANGUAGE_NAME.prefix().length());
    String language = DwarfNames.LANGUAGE.prefix() + LANGUAGES.getOrDefault(bare, bare);
    unit.set("language", DwarfNames.LANGUAGE.value(language)).set(field.name(), 0);
  }

  private void lowerFile(NodeEdit file) {
    if (file.number("checksumkind") == Dwarf.CHECKSUM_SHA256 && lowering.lacks(SHA256)) {
      file.set("checksumkind", 0);
      drop(file, NodeFields.FILE_CHECKSUM);
    }
    // Older releases want the source of all of a unit's files or of none.
    if (lowering.crosses(PARTLY_EMBEDDED_SOURCE)) {
      drop(file, NodeFields.FILE_SOURCE);
    }
  }

  private void lowerOperand(NodeEdit node, NodeField field) {
    Metadata operand = node.operand(field.name());
    if (DebugRecordLowering.isTooNew(lowering, operand) && !field.isRequired()) {
      drop(node, field);
    } else if (operand != null && lowering.lacks(field.nodeReleases())) {
      ApInt number = node.integer(field.name());
      if (number == null) {
        drop(node, field);
      } else {
        boolean signed = field.kind() == NodeField.Kind.SIGNED_OR_NODE;
        node.setInteger(field.name(), signed ? number.signedLongValue() : number.longValue());
      }
    }
  }

  private void lowerNumber(NodeEdit node, NodeField field) {
    long number = node.number(field.name());
    DwarfNames names = DwarfNames.of(field.kind());
    if (names != null) {
      String name = names.name(number);
      for (OlderValue row : OLDER_VALUES) {
        if (row.name.equals(name) && lowering.lacks(names.releases(row.name))) {
          lowering.count(Downgrade.DEBUG_FIELD, row.name);
          node.set(field.name(), names.value(row.older));
        }
      }
    } else if (field.kind() == NodeField.Kind.FLAGS
        || field.kind() == NodeField.Kind.SUBPROGRAM_FLAGS) {
      for (DebugFlag flag : DebugFlag.of(field.kind())) {
        if ((number & flag.mask()) == flag.value() && lowering.crosses(flag.releases())) {
          lowering.count(Downgrade.DEBUG_FIELD, flag.name());
          number &= ~flag.mask();
        }
      }
      node.set(field.name(), number);
    }
  }

  private void drop(NodeEdit node, NodeField field) {
    if (node.clear(field)) {
      lowering.count(Downgrade.DEBUG_FIELD, field.name());
    }
  }
}
