package dev.bitloom.passes.internal.inline;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Whether code that was compiled for some features of a processor may run among more. */
final class TargetFeatures {
  static final String KEY = "target-features";

  /** Parts of the names of features that change how code is compiled, and not only with what. */
  private static final List<String> MODES = List.of("mode", "soft-float", "sme", "multivalue");

  private TargetFeatures() {}

  static boolean allow(IrFunction caller, IrFunction callee) {
    Set<String> ours = of(caller);
    Set<String> theirs = of(callee);
    if (ours.equals(theirs)) {
      return true;
    }
    // With no list, the features are those that the back end is given.
    if (theirs.isEmpty() || !ours.containsAll(theirs)) {
      return false;
    }
    for (String extra : Sets.difference(ours, theirs)) {
      if (!extra.startsWith("+") || MODES.stream().anyMatch(extra::contains)) {
        return false;
      }
    }
    return callee.instructions().stream().noneMatch(TargetFeatures::hasConventionAtStake);
  }

  private static Set<String> of(IrFunction function) {
    Attribute list = function.attributes().function().find(KEY);
    return list == null
        ? Set.of()
        : Set.copyOf(Splitter.on(',').omitEmptyStrings().splitToList(list.value()));
  }

  /** More features can put floats and vectors in other registers than a callee expects. */
  private static boolean hasConventionAtStake(Instruction instruction) {
    return instruction instanceof Call call
        && !Intrinsic.isReserved(call)
        && (call.callee() instanceof InlineAsm
            || !isPassedAlike(call.type())
            || !Arrays.stream(call.arguments()).allMatch(value -> isPassedAlike(value.type())));
  }

  private static boolean isPassedAlike(Type type) {
    return type instanceof IntType || type.isPointer() || type.kind() == TypeKind.VOID;
  }
}
