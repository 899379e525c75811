package dev.bitloom.verify.internal;

import com.google.common.base.Splitter;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.FunctionType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names in a {@code "vector-function-abi-variant"} attribute. */
final class VectorVariants {
  private VectorVariants() {}

  /** Compiled only for a module that has the attribute. */
  private static final class Grammar {
    /** Instruction set, mask, lanes, parameters, scalar name and perhaps the vector's name. */
    static final Pattern NAME =
        Pattern.compile(
            "_ZGV(?:_LLVM_|.)[MN](?:x|0*[1-9]\\d*+)([vulRLUsna\\d]++)_[^(]++(?:\\(.+\\))?");
  }

  static void check(Report report, @Nullable Attribute variants, FunctionType type) {
    if (variants == null) {
      return;
    }
    for (String name : Splitter.on(',').split(variants.value())) {
      Matcher matcher = Grammar.NAME.matcher(name);
      int parameters = -1;
      if (matcher.matches()) {
        parameters = (int) matcher.group(1).chars().filter(c -> "vulRLU".indexOf(c) >= 0).count();
      }
      if (parameters != type.parameterCount()) {
        report.fail(Report.quote(name) + " is not the name of a vector variant of " + type);
      }
    }
  }
}
