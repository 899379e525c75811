package dev.bitloom.ir.internal.text.print;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.Comdat;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Keyword;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.TargetFamilies;
import org.jspecify.annotations.Nullable;

/** Prints the definition or declaration of a global, without its final newline. */
final class GlobalPrinter {
  private static final GlobalVariable.SanitizerMark[] MARKS = GlobalVariable.SanitizerMark.values();

  private final IrModule module;
  private final TextSink out;
  private final TypePrinter types;
  private final ValuePrinter values;
  private final AttributePrinter attributes;
  private final BodyPrinter bodies;

  GlobalPrinter(
      IrModule module,
      TextSink out,
      TypePrinter types,
      ValuePrinter values,
      AttributePrinter attributes,
      BodyPrinter bodies) {
    this.module = module;
    this.out = out;
    this.types = types;
    this.values = values;
    this.attributes = attributes;
    this.bodies = bodies;
  }

  void print(GlobalValue global) {
    if (global instanceof IrFunction function) {
      function(function);
      return;
    }
    values.bare(global).put(" =");
    out.putIf(global.isDeclaration() && global.linkage() == Linkage.EXTERNAL, " external");
    linkage(global);
    if (global.threadLocalMode() != GlobalValue.ThreadLocalMode.NONE) {
      String model = global.threadLocalMode().keyword();
      out.put(model.isEmpty() ? " thread_local" : " thread_local(" + model + ")");
    }
    keyword(global.unnamedAddress());
    if (global instanceof GlobalVariable variable) {
      variable(variable);
    } else if (global instanceof GlobalIFunc ifunc) {
      indirect(ifunc, " ifunc ", ifunc.resolver());
      values.metadata.attachments(", ", ifunc.attachments());
    } else {
      indirect(global, " alias ", ((GlobalAlias) global).aliasee());
    }
  }

  private void keyword(Keyword keyword) {
    String word = keyword.keyword();
    out.putIf(!word.isEmpty(), " ").put(word);
  }

  private void string(String label, String value) {
    if (!value.isEmpty()) {
      out.put(label).quoted(value);
    }
  }

  private void linkage(GlobalValue global) {
    if (global.linkage() != Linkage.EXTERNAL) {
      keyword(global.linkage());
    }
    out.putIf(global.isDsoLocal() && !global.isImplicitlyDsoLocal(), " dso_local");
    keyword(global.visibility());
    keyword(global.dllStorage());
  }

  private void variable(GlobalVariable variable) {
    types.addressSpace(variable.type().addressSpace(), 0);
    out.putIf(variable.isExternallyInitialized(), " externally_initialized");
    out.put(variable.isConstant() ? " constant " : " global ");
    Constant initializer = variable.initializer();
    if (initializer != null) {
      values.typed(initializer);
    } else {
      types.type(variable.valueType());
    }
    string(", section ", variable.section());
    string(", partition ", variable.partition());
    string(", code_model ", variable.codeModel().keyword());
    for (GlobalVariable.SanitizerMark mark : MARKS) {
      if (variable.hasMark(mark)) {
        out.put(", ").put(mark.keyword());
      }
    }
    comdatAndAlignment(", ", variable);
    values.metadata.attachments(", ", variable.attachments());
    attributes.groupReference(variable.attributes().function());
  }

  private void comdatAndAlignment(String separator, GlobalObject object) {
    Comdat comdat = object.comdat();
    if (comdat != null) {
      out.put(separator).put("comdat");
      if (!comdat.name().equals(object.name())) {
        out.put("($").name(comdat.name()).put(')');
      }
    }
    Align alignment = object.alignment();
    if (alignment != null) {
      out.put(separator).put("align ").unsigned(alignment.bytes());
    }
  }

  private void indirect(GlobalValue global, String keyword, Constant target) {
    out.put(keyword);
    types.type(global.valueType()).put(", ");
    if (target instanceof ConstantExpr) {
      values.bare(target);
    } else {
      values.typed(target);
    }
    string(", partition ", global.partition());
  }

  private void function(IrFunction function) {
    attributes.comment(function.attributes().function());
    if (SyntaxVariant.UNKNOWN_INTRINSIC_COMMENT.isIn(module.release())
        && isUnknownIntrinsic(function)) {
      out.put("; Unknown intrinsic\n");
    }
    if (function.isDeclaration()) {
      out.put("declare");
      values.metadata.attachments(" ", function.attachments());
    } else {
      out.put("define");
    }
    linkage(function);
    signature(function);
    properties(function);
    if (!function.isDeclaration()) {
      values.metadata.attachments(" ", function.attachments());
      bodies.print(function);
    }
  }

  /** The targets' own intrinsics are not in our table, so any name in their families counts. */
  private static boolean isUnknownIntrinsic(IrFunction function) {
    String name = function.name();
    return Intrinsic.declaredBy(function) == Intrinsic.NONE
        && name.startsWith(Intrinsic.PREFIX)
        && !TargetFamilies.include(name);
  }

  private void signature(IrFunction function) {
    FunctionType type = function.functionType();
    attributes.callingConvention(function.callingConvention());
    attributes.inPlace(function.attributes().result());
    out.put(' ');
    types.type(type.returnType()).put(' ');
    values.bare(function).put('(');
    boolean numbered = SyntaxVariant.NUMBERED_PARAMETERS.isIn(module.release());
    for (int i = 0; i < type.parameterCount(); i++) {
      out.comma(i);
      types.type(type.parameter(i));
      attributes.inPlace(function.attributes().parameter(i));
      if (!function.isDeclaration() && (numbered || !function.argument(i).name().isEmpty())) {
        out.put(' ');
        values.bare(function.argument(i));
      }
    }
    if (type.isVarArg()) {
      out.comma(type.parameterCount()).put("...");
    }
    out.put(')');
  }

  private void properties(IrFunction function) {
    keyword(function.unnamedAddress());
    types.addressSpace(function.type().addressSpace(), CallPrinter.impliedAddressSpace(module));
    attributes.groupReference(function.attributes().function());
    string(" section ", function.section());
    string(" partition ", function.partition());
    comdatAndAlignment(" ", function);
    if (!function.garbageCollector().isEmpty()) {
      out.put(" gc ").barelyQuoted(function.garbageCollector());
    }
    constant(" prefix ", function.prefixData());
    constant(" prologue ", function.prologueData());
    constant(" personality ", function.personality());
  }

  private void constant(String label, @Nullable Constant constant) {
    if (constant != null) {
      out.put(label);
      values.typed(constant);
    }
  }
}
