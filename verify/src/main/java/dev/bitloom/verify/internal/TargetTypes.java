package dev.bitloom.verify.internal;

import dev.bitloom.ir.TargetType;
import dev.bitloom.ir.Type;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Set;

/** Where the targets allow their extension types to be stored. */
final class TargetTypes {
  private TargetTypes() {}

  static boolean fitInGlobal(Type type) {
    return fit(type, true);
  }

  static boolean fitOnStack(Type type) {
    return fit(type, false);
  }

  private static boolean fit(Type root, boolean global) {
    Set<Type> seen = new HashSet<>();
    ArrayDeque<Type> pending = new ArrayDeque<>();
    for (Type type = root; type != null; type = pending.poll()) {
      if (type instanceof TargetType target && !allows(target.name(), global)) {
        return false;
      }
      for (int i = 0; type.isAggregate() && i < type.partCount(); i++) {
        if (seen.add(type.part(i))) {
          pending.add(type.part(i));
        }
      }
    }
    return true;
  }

  private static boolean allows(String name, boolean global) {
    return switch (name) {
      case "amdgcn.named.barrier", "spirv.Padding" -> global;
      case "aarch64.svcount", "riscv.vector.tuple", "llvm.test.vectorelement" -> !global;
      case "spirv.IntegralConstant", "spirv.Literal" -> false;
      default -> name.startsWith("spirv.") || name.startsWith("dx.");
    };
  }
}
