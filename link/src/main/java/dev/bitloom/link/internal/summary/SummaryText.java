package dev.bitloom.link.internal.summary;

import com.google.common.base.Ascii;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spells a summary as the entries that follow a module's text. */
public final class SummaryText {
  private final Release release;
  private final StringBuilder text = new StringBuilder();

  /** The entries' numbers, by GUID. */
  private final SortedMap<Long, Integer> numbers = new TreeMap<>(Long::compareUnsigned);

  private final Map<GlobalValue, Long> guids = new HashMap<>();

  private SummaryText(Release release) {
    this.release = release;
  }

  /** Empty for a module that has no summary. */
  public static String of(IrModule module) {
    SummaryText printer = new SummaryText(module.release());
    if (module.hasSummary()) {
      printer.print(module, Summary.of(module));
    }
    return printer.text.toString();
  }

  private void print(IrModule module, Summary summary) {
    Map<Long, GlobalValue> globals = new HashMap<>();
    Map<Long, Summary.Entry> entries = new HashMap<>();
    for (GlobalValue global : module.globals()) {
      guids.put(global, Guids.of(global));
      globals.put(guid(global), global);
      numbers.put(guid(global), 0);
    }
    for (Summary.Entry entry : summary.entries()) {
      entries.put(guid(entry.global), entry);
      for (Summary.Edge call : entry.calls) {
        numbers.put(guid(call), 0);
      }
    }
    int next = 1;
    for (Map.Entry<Long, Integer> number : numbers.entrySet()) {
      number.setValue(next++);
    }
    // Text has no bitcode to take a hash of.
    text.append("\n^0 = module: (path: \"\", hash: (0, 0, 0, 0, 0))\n");
    for (long guid : numbers.keySet()) {
      printGlobal(guid, globals.get(guid), entries.get(guid));
    }
    for (Map.Entry<String, List<Summary.Slot>> type : summary.addressPoints().entrySet()) {
      text.append('^').append(next++).append(" = typeidCompatibleVTable: (name: \"");
      text.append(ByteStrings.escape(type.getKey())).append('"');
      list(
          "summary",
          type.getValue(),
          slot -> "(offset: " + slot.offset() + ", " + link(slot.global()) + ")");
      text.append(")\n");
    }
    if (SummaryFeature.FLAGS_IN_TEXT.isIn(release)) {
      if (summary.flags() != 0) {
        text.append('^').append(next++).append(" = flags: ").append(summary.flags()).append('\n');
      }
      long blocks = SummaryFeature.BLOCK_COUNT.isIn(release) ? summary.blockCount() : 0;
      text.append('^').append(next).append(" = blockcount: ").append(blocks).append('\n');
    }
  }

  private void printGlobal(long guid, @Nullable GlobalValue global, Summary.@Nullable Entry entry) {
    text.append('^').append(numbers.get(guid)).append(" = gv: (");
    if (global == null || global.name().isEmpty()) {
      text.append("guid: ").append(Long.toUnsignedString(guid)).append(")\n");
      return;
    }
    text.append("name: \"").append(ByteStrings.escape(global.name())).append('"');
    if (entry != null) {
      String kind =
          global instanceof IrFunction ? "function" : entry.aliasee != null ? "alias" : "variable";
      text.append(", summaries: (").append(kind).append(": (module: ^0");
      printFlags(entry);
      if (entry.aliasee != null) {
        text.append(", aliasee: ").append(link(entry.aliasee));
      } else if (global instanceof IrFunction) {
        printFunction(entry);
      } else {
        printVariable(entry);
      }
      printReferences(entry);
      text.append("))");
    }
    text.append(") ; guid = ").append(Long.toUnsignedString(guid)).append('\n');
  }

  private void printFlags(Summary.Entry entry) {
    GlobalValue global = entry.global;
    text.append(", flags: (linkage: ").append(global.linkage().keyword());
    if (SummaryFeature.VISIBILITY.isIn(release)) {
      text.append(", visibility: ").append(global.visibility().keyword());
    }
    bit("notEligibleToImport", entry.staysInItsModule);
    bit("live", entry.isLive);
    bit("dsoLocal", global.isDsoLocal() || global.isImplicitlyDsoLocal());
    if (SummaryFeature.AUTO_HIDE.isIn(release)) {
      bit("canAutoHide", entry.canAutoHide);
    }
    text.append(SummaryFeature.IMPORT_TYPE.isIn(release) ? ", importType: definition)" : ")");
  }

  private void printFunction(Summary.Entry entry) {
    text.append(", insts: ").append(entry.instructionCount);
    if (entry.functionFlags != 0) {
      list(
          "funcFlags",
          Arrays.stream(Summary.FunctionFlag.values())
              .filter(flag -> flag.since <= release.number())
              .toList(),
          flag -> flag.word + ": " + (entry.functionFlags >> flag.ordinal() & 1));
    }
    list("calls", entry.calls, this::spell);
    int start = text.length();
    list("typeTests", entry.typeTests, Long::toUnsignedString);
    printVirtualCalls(entry, false, "VCalls");
    printVirtualCalls(entry, true, "ConstVCalls");
    if (text.length() > start) {
      text.replace(start, start + ", ".length(), ", typeIdInfo: (").append(')');
    }
  }

  private String spell(Summary.Edge call) {
    return "(callee: ^"
        + numbers.get(guid(call))
        + (call.hotness == Summary.Hotness.UNKNOWN
            ? ""
            : ", hotness: " + Ascii.toLowerCase(call.hotness.name()))
        + (call.hasTailCall ? ", tail: 1)" : ")");
  }

  private void printVirtualCalls(Summary.Entry entry, boolean constant, String suffix) {
    java.util.function.Predicate<Summary.VirtualCall> wanted =
        call -> (call.arguments() != null) == constant;
    list(
        "typeTestAssume" + suffix,
        entry.assumedCalls.stream().filter(wanted).toList(),
        this::spell);
    list(
        "typeCheckedLoad" + suffix,
        entry.checkedCalls.stream().filter(wanted).toList(),
        this::spell);
  }

  private String spell(Summary.VirtualCall call) {
    String slot =
        "vFuncId: (guid: "
            + Long.toUnsignedString(call.typeId())
            + ", offset: "
            + Long.toUnsignedString(call.offset())
            + ")";
    List<Long> arguments = call.arguments();
    if (arguments == null) {
      return slot;
    }
    String whole =
        arguments.isEmpty()
            ? slot
            : arguments.stream()
                .map(Long::toUnsignedString)
                .collect(Collectors.joining(", ", slot + ", args: (", ")"));
    return release == Release.OLDEST ? whole : "(" + whole + ")";
  }

  private void printVariable(Summary.Entry entry) {
    if (SummaryFeature.ONLY_READ.isIn(release)) {
      text.append(", varFlags: (readonly: ").append(entry.variableFlags & 1);
      if (SummaryFeature.ONLY_WRITTEN.isIn(release)) {
        bit("writeonly", (entry.variableFlags & 2) != 0);
      }
      if (SummaryFeature.CONSTANT_FLAG.isIn(release)) {
        bit("constant", (entry.variableFlags & 4) != 0);
        if (!entry.virtualFunctions.isEmpty()) {
          text.append(", vcall_visibility: ").append(entry.variableFlags >> 3);
        }
      }
      text.append(')');
    }
    list(
        "vTableFuncs",
        entry.virtualFunctions,
        slot -> "(virtFunc: " + link(slot.global()) + ", offset: " + slot.offset() + ")");
  }

  private void printReferences(Summary.Entry entry) {
    List<String> links = new ArrayList<>();
    int firstWritten = entry.references.size() - entry.onlyWrittenCount;
    int firstRead = firstWritten - entry.onlyReadCount;
    for (GlobalValue global : entry.references) {
      String access =
          links.size() >= firstWritten
              ? "writeonly "
              : links.size() >= firstRead ? "readonly " : "";
      links.add(access + link(global));
    }
    list("refs", links, link -> link);
  }

  private <T> void list(String label, Collection<T> items, Function<T, String> spelling) {
    if (!items.isEmpty()) {
      text.append(", ").append(label).append(": (");
      for (T item : items) {
        text.append(spelling.apply(item)).append(", ");
      }
      text.replace(text.length() - ", ".length(), text.length(), ")");
    }
  }

  private void bit(String label, boolean value) {
    text.append(", ").append(label).append(value ? ": 1" : ": 0");
  }

  private String link(GlobalValue global) {
    return "^" + numbers.get(guid(global));
  }

  private long guid(GlobalValue global) {
    return Objects.requireNonNull(guids.get(global));
  }

  private long guid(Summary.Edge call) {
    return call.callee == null ? call.guid : guid(call.callee);
  }
}
