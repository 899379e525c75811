package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.VectorType;
import dev.bitloom.ir.internal.intrinsic.Mangling;
import java.util.Set;

/**
 * The suffixes that the intrinsics of targets have lost or gained. Their signatures are unknown.
 */
final class TargetIntrinsics {
  private static final String AMD_GPU = "llvm.amdgcn.";
  private static final Set<String> LANE_MOVES =
      Set.of("readlane", "readfirstlane", "writelane", "permlane16", "permlanex16", "permlane64");
  private static final ReleaseRange LANE_MOVES_OVERLOADED = ReleaseRange.since(19);
  private static final ReleaseRange DESCRIPTORS_OVERLOADED = ReleaseRange.since(20);

  private TargetIntrinsics() {}

  /** The name that the declaration has in its module's release. */
  static String currentName(IrFunction function) {
    String name = withOpaqueSuffixes(function);
    if (!name.startsWith(AMD_GPU)) {
      return name;
    }
    String stem = name.substring(AMD_GPU.length());
    FunctionType type = function.functionType();
    Release release = function.context().release();
    if (LANE_MOVES.contains(stem) && LANE_MOVES_OVERLOADED.contains(release)) {
      return Mangling.name(name, type.returnType());
    }
    if (stem.startsWith("image.") && DESCRIPTORS_OVERLOADED.contains(release)) {
      String suffixes = Mangling.name("", descriptors(type));
      return name.endsWith(suffixes) ? name : name + suffixes;
    }
    return name;
  }

  /** An image's descriptor, which is the last vector of eight words, and any sampler's after it. */
  private static Type[] descriptors(FunctionType type) {
    Type word = type.context().intType(32);
    int count = type.parameterCount();
    for (int i = count - 1; i >= 0; i--) {
      if (type.parameter(i) == VectorType.fixed(word, 8)) {
        boolean samples = i + 1 < count && type.parameter(i + 1) == VectorType.fixed(word, 4);
        return samples
            ? new Type[] {type.parameter(i), type.parameter(i + 1)}
            : new Type[] {type.parameter(i)};
      }
    }
    return new Type[0];
  }

  /** The name with each suffix for a typed pointer, such as {@code p1i8}, made opaque. */
  private static String withOpaqueSuffixes(IrFunction function) {
    String[] parts = function.name().split("\\.", -1);
    FunctionType type = function.functionType();
    for (int i = 0; i < type.partCount(); i++) {
      if (type.part(i).scalarType() instanceof PointerType pointer && pointer.isOpaque()) {
        String opaque = Mangling.name("", type.part(i)).substring(1);
        for (int j = 2; j < parts.length; j++) {
          parts[j] = isPointeeAfter(opaque, parts[j]) ? opaque : parts[j];
        }
      }
    }
    return String.join(".", parts);
  }

  private static boolean isPointeeAfter(String opaque, String suffix) {
    int at = opaque.length();
    return suffix.startsWith(opaque)
        && suffix.length() > at + 1
        && "ifvap".indexOf(suffix.charAt(at)) >= 0
        && Character.isDigit(suffix.charAt(at + 1))
        && suffix.indexOf('_') < 0;
  }
}
