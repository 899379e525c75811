package dev.bitloom.ir.internal.text.print;

import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Comdat;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.StructType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Lays out a whole module, and owns the printers of its parts. */
final class ModulePrinter {
  private final IrModule module;
  private final TextSink out;
  private final ModuleNumbering numbering;
  private final AttributePrinter attributes;
  final TypePrinter types;
  final ValuePrinter values;
  final InstructionPrinter instructions;
  final GlobalPrinter globals;

  ModulePrinter(IrModule module, TextSink out, ModuleNumbering numbering) {
    this.module = module;
    this.out = out;
    this.numbering = numbering;
    this.types = new TypePrinter(out, numbering);
    this.values = new ValuePrinter(module, out, types, numbering);
    this.attributes = new AttributePrinter(module.release(), out, types, numbering);
    this.instructions =
        new InstructionPrinter(
            out, types, values, new CallPrinter(module, out, types, values, attributes));
    this.globals =
        new GlobalPrinter(
            module,
            out,
            types,
            values,
            attributes,
            new BodyPrinter(module.release(), out, values, instructions));
  }

  void print(String identifier) {
    header(identifier);
    inlineAsm();
    structs();
    comdats();
    section(module.variables());
    section(module.aliases());
    section(module.ifuncs());
    for (IrFunction function : module.functions()) {
      out.put('\n');
      globals.print(function);
      out.put('\n');
    }
    out.putIf(!numbering.groups().isEmpty(), "\n");
    for (AttributeSet group : numbering.groups()) {
      attributes.group(group);
    }
    metadata();
  }

  private void header(String identifier) {
    out.put("; LLVM release ").unsigned(module.release().number()).put('\n');
    if (!identifier.isEmpty()) {
      out.put("; ModuleID = '");
      for (int i = 0; i < identifier.length(); i++) {
        char c = identifier.charAt(i);
        out.put(c < ' ' || c == 0x7F ? '?' : c);
      }
      out.put("'\n");
    }
    line("source_filename = ", Objects.requireNonNullElse(module.sourceFileName(), ""));
    line("target datalayout = ", module.dataLayout().toString());
    line("target triple = ", module.targetTriple());
  }

  private void line(String label, String value) {
    if (!value.isEmpty()) {
      out.put(label).quoted(value).put('\n');
    }
  }

  private void inlineAsm() {
    String text = module.inlineAsm();
    out.putIf(!text.isEmpty(), "\n");
    for (int start = 0, end; start < text.length(); start = end + 1) {
      end = text.indexOf('\n', start);
      out.put("module asm ").quoted(text.substring(start, end)).put('\n');
    }
  }

  private void structs() {
    out.putIf(!numbering.structs().isEmpty(), "\n");
    for (boolean unnamed : new boolean[] {true, false}) {
      for (StructType struct : numbering.structs()) {
        if (struct.name().isEmpty() == unnamed) {
          types.type(struct).put(" = type ");
          types.body(struct);
          out.put('\n');
        }
      }
    }
  }

  private void comdats() {
    Set<Comdat> printed = new HashSet<>();
    boolean newSpelling = SyntaxVariant.NO_DEDUPLICATE.isIn(module.release());
    for (List<? extends GlobalObject> objects : List.of(module.functions(), module.variables())) {
      for (GlobalObject object : objects) {
        Comdat comdat = object.comdat();
        if (comdat != null && printed.add(comdat)) {
          boolean old = !newSpelling && comdat.selection() == Comdat.Selection.NODEDUPLICATE;
          out.put("\n$").name(comdat.name()).put(" = comdat ");
          out.put(old ? "noduplicates" : comdat.selection().keyword()).put('\n');
        }
      }
    }
  }

  private void section(List<? extends GlobalValue> members) {
    out.putIf(!members.isEmpty(), "\n");
    for (GlobalValue global : members) {
      globals.print(global);
      out.put('\n');
    }
  }

  private void metadata() {
    out.putIf(!module.namedMetadata().isEmpty(), "\n");
    for (Map.Entry<String, List<MdNode>> named : module.namedMetadata().entrySet()) {
      out.metadataName(named.getKey()).put(" = !{");
      for (int i = 0; i < named.getValue().size(); i++) {
        out.comma(i);
        values.metadata.reference(named.getValue().get(i));
      }
      out.put("}\n");
    }
    out.putIf(!numbering.nodes().isEmpty(), "\n");
    for (MdNode node : numbering.nodes()) {
      values.metadata.definition(node);
      out.put('\n');
    }
  }
}
