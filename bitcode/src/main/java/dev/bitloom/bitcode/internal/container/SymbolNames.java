package dev.bitloom.bitcode.internal.container;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.Type;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The symbols that modules define, spelled as the linker will see them in machine code. */
public final class SymbolNames {
  private static final int X86_STDCALL = 64;
  private static final int X86_FASTCALL = 65;
  private static final int X86_VECTORCALL = 80;

  private final List<String> indexed;
  private final Set<String> names = new LinkedHashSet<>();

  /** Only an assembler knows what module-level assembly defines, so the old index says that. */
  SymbolNames(List<String> indexed) {
    this.indexed = indexed;
  }

  List<String> list() {
    return List.copyOf(names);
  }

  void addDefinitions(IrModule module) {
    for (GlobalValue global : module.globals()) {
      if (!global.isDeclaration()
          && !global.linkage().isLocal()
          && global.linkage() != Linkage.AVAILABLE_EXTERNALLY
          && !global.name().isEmpty()
          && !global.name().startsWith("llvm.")
          && global.name().indexOf('\0') < 0) {
        names.add(mangled(global, module.dataLayout()));
      }
    }
    if (!module.inlineAsm().isEmpty()) {
      Set<String> words = new HashSet<>(List.of(module.inlineAsm().split("[\\s,:;=\"()]+", -1)));
      indexed.stream().filter(words::contains).forEach(names::add);
    }
  }

  public static String mangled(GlobalValue global, DataLayout layout) {
    String name = global.name();
    char style = layout.mangling();
    if (name.startsWith("\1")) {
      return name.substring(1);
    }
    if ((style == 'x' || style == 'w') && name.startsWith("?")) {
      return name;
    }
    if (global instanceof IrFunction function) {
      int convention = function.callingConvention();
      if (convention == X86_VECTORCALL) {
        return name + "@" + argumentSuffix(function, layout);
      }
      if (style == 'x' && (convention == X86_STDCALL || convention == X86_FASTCALL)) {
        return (convention == X86_FASTCALL ? "@" : "_") + name + argumentSuffix(function, layout);
      }
    }
    return style == 'o' || style == 'x' ? "_" + name : name;
  }

  /** On Windows, a callee that pops its arguments has their size in its name. */
  private static String argumentSuffix(IrFunction function, DataLayout layout) {
    FunctionType type = function.functionType();
    if (type.isVarArg() && type.parameterCount() > 0) {
      return "";
    }
    long slot = layout.allocSize(function.type());
    long bytes = 0;
    for (int i = 0; i < type.parameterCount(); i++) {
      AttributeSet attributes = function.attributes().parameter(i);
      Type copied = attributes.type(AttributeKind.BY_VAL);
      Type passed = copied == null ? type.parameter(i) : copied;
      if (passed.isSized() && !attributes.has(AttributeKind.SRET)) {
        bytes += (layout.allocSize(passed) + slot - 1) / slot * slot;
      }
    }
    return "@" + bytes;
  }
}
