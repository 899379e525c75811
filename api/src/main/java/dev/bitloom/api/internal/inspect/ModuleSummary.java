package dev.bitloom.api.internal.inspect;

import dev.bitloom.api.internal.Json;
import dev.bitloom.api.internal.Loaded;
import dev.bitloom.api.internal.Visible;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What can be said of a module without loading a function's body. */
public final class ModuleSummary {
  private static final String ROW = "  %-16s %s\n";
  private static final String SYMBOL_ROW = "    %-8s %-8s %-12s @%s\n";
  private static final List<String> KINDS = List.of("function", "variable", "alias", "ifunc");

  private final Loaded file;
  private final IrModule module;
  private final long bytes;
  private final @Nullable Release oldest;

  /** {@code oldest} is the oldest release that the module converts to, if that was asked. */
  public ModuleSummary(Loaded file, long bytes, @Nullable Release oldest) {
    this.oldest = oldest;
    this.file = file;
    this.module = file.module();
    this.bytes = bytes;
  }

  /** Indented lines, for under the file's name. */
  public String toText(boolean withSymbols) {
    StringBuilder text = new StringBuilder();
    row(text, "format", format() + ", " + bytes + " bytes");
    row(text, "release", module.release() + ", " + pointers() + " pointers");
    row(text, "converts down to", oldest == null ? "" : oldest.toString());
    strings().forEach((key, value) -> row(text, key.replace('_', ' '), value));
    row(text, "debug info", hasDebugInfo() ? "yes" : "no");
    row(text, "derived blocks", String.join(", ", file.droppedBlocks()));
    for (String kind : KINDS) {
      long defined = count(kind, false);
      long declared = count(kind, true);
      row(
          text,
          plural(kind),
          defined + declared == 0 ? "" : defined + " defined, " + declared + " declared");
    }
    if (withSymbols && !module.globals().isEmpty()) {
      text.append("  symbols\n");
      for (GlobalValue global : module.globals()) {
        String state = global.isDeclaration() ? "declared" : "defined";
        String name = global.name().isEmpty() ? "(unnamed)" : ByteStrings.identifier(global.name());
        text.append(SYMBOL_ROW.formatted(kind(global), state, linkage(global), name));
      }
    }
    return text.toString().stripTrailing();
  }

  /** One line. Names are decoded as UTF-8. */
  public String toJson(String name, boolean withSymbols) {
    Json json = new Json().add("file", name).add("format", format()).add("bytes", bytes);
    json.add("release", module.release().number()).add("pointers", pointers());
    if (oldest != null) {
      json.add("oldest_release", oldest.number());
    }
    strings().forEach(json::add);
    json.add("debug_info", hasDebugInfo()).addStrings("derived_blocks", file.droppedBlocks());
    for (String kind : KINDS) {
      json.add(
          plural(kind),
          new Json().add("defined", count(kind, false)).add("declared", count(kind, true)));
    }
    if (withSymbols) {
      json.addObjects("symbols", module.globals().stream().map(ModuleSummary::symbol).toList());
    }
    return json.toString();
  }

  private static Json symbol(GlobalValue global) {
    return new Json()
        .add("name", ByteStrings.toText(global.name()))
        .add("kind", kind(global))
        .add("linkage", linkage(global))
        .add("defined", !global.isDeclaration());
  }

  private Map<String, String> strings() {
    Map<String, String> strings = new LinkedHashMap<>();
    strings.put("producer", file.producer());
    strings.put("source", Objects.requireNonNullElse(module.sourceFileName(), ""));
    strings.put("target", module.targetTriple());
    strings.put("data_layout", module.dataLayout().toString());
    strings.replaceAll((key, value) -> ByteStrings.toText(value));
    return strings;
  }

  private String format() {
    return file.isBitcode() ? "bitcode" : "text";
  }

  private String pointers() {
    return module.context().hasTypedPointers() ? "typed" : "opaque";
  }

  private boolean hasDebugInfo() {
    return module.namedMetadata().containsKey("llvm.dbg.cu");
  }

  private long count(String kind, boolean declarations) {
    return module.globals().stream()
        .filter(global -> kind(global).equals(kind) && global.isDeclaration() == declarations)
        .count();
  }

  private static String kind(GlobalValue global) {
    if (global instanceof IrFunction) {
      return "function";
    }
    return global instanceof GlobalVariable
        ? "variable"
        : global instanceof GlobalAlias ? "alias" : "ifunc";
  }

  private static String plural(String kind) {
    return kind + (kind.endsWith("s") ? "es" : "s");
  }

  private static String linkage(GlobalValue global) {
    return global.linkage().keyword();
  }

  private static void row(StringBuilder text, String label, String value) {
    if (!value.isEmpty()) {
      text.append(ROW.formatted(label, Visible.line(value)));
    }
  }
}
