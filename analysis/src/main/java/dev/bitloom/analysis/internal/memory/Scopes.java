package dev.bitloom.analysis.internal.memory;

import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@code !alias.scope} and {@code !noalias} say about two accesses. */
public final class Scopes {
  private Scopes() {}

  /** The list of scopes that an instruction starts anew, else null. */
  public static @Nullable MdNode declaredBy(Instruction instruction) {
    return Intrinsic.of(instruction) == Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL
            && instruction.operand(0) instanceof MetadataValue argument
            && argument.metadata() instanceof MdNode list
        ? list
        : null;
  }

  /** Whether, in some domain, each scope of one access is usable and is avoided by the other. */
  static boolean keepApart(
      Attachments first, Attachments second, java.util.function.Predicate<MdNode> isUsable) {
    return covers(first.get(MetadataKinds.NOALIAS), second.get(MetadataKinds.ALIAS_SCOPE), isUsable)
        || covers(
            second.get(MetadataKinds.NOALIAS), first.get(MetadataKinds.ALIAS_SCOPE), isUsable);
  }

  private static boolean covers(
      @Nullable MdNode avoided,
      @Nullable MdNode scopes,
      java.util.function.Predicate<MdNode> isUsable) {
    if (avoided == null || scopes == null) {
      return false;
    }
    for (int i = 0; i < scopes.operandCount(); i++) {
      Metadata domain = domainOf(scopes.node(i));
      boolean covered = domain != null;
      for (int j = 0; covered && j < scopes.operandCount(); j++) {
        MdNode scope = scopes.node(j);
        covered =
            scope == null
                || domainOf(scope) != domain
                || (holds(avoided, scope) && isUsable.test(scope));
      }
      if (covered) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Metadata domainOf(@Nullable MdNode scope) {
    return scope == null || scope.operandCount() < 2 ? null : scope.operand(1);
  }

  private static boolean holds(MdNode list, MdNode scope) {
    for (int i = 0; i < list.operandCount(); i++) {
      if (list.operand(i) == scope) {
        return true;
      }
    }
    return false;
  }

  /** The scopes that some access is in, and some access is apart from. */
  public static Set<Metadata> usedIn(IrFunction function) {
    Set<Metadata> inside = new HashSet<>();
    Set<Metadata> apart = new HashSet<>();
    for (BasicBlock block : function) {
      for (Instruction instruction : block) {
        addAll(inside, instruction.attachments().get(MetadataKinds.ALIAS_SCOPE));
        addAll(apart, instruction.attachments().get(MetadataKinds.NOALIAS));
      }
    }
    inside.retainAll(apart);
    return inside;
  }

  private static void addAll(Set<Metadata> scopes, @Nullable MdNode list) {
    for (int i = 0; list != null && i < list.operandCount(); i++) {
      Metadata scope = list.operand(i);
      if (scope != null) {
        scopes.add(scope);
      }
    }
  }
}
