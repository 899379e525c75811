package dev.bitloom.bitcode.internal.format;

import java.util.List;

/** The targets whose bitcode files have a wrapper header, and what it says of them. */
public final class AppleTargets {
  private static final List<String> SYSTEMS =
      List.of(
          "darwin", "macos", "ios", "tvos", "watchos", "bridgeos", "driverkit", "xros", "visionos");

  private static final int X86 = 7;
  private static final int ARM = 12;
  private static final int POWER_PC = 18;
  private static final int ABI_64 = 1 << 24;
  private static final int UNKNOWN = -1;

  private AppleTargets() {}

  /** Whether a triple names one of Apple's systems, or the Mach-O format. */
  public static boolean includes(String triple) {
    String[] parts = triple.split("-", -1);
    for (String system : SYSTEMS) {
      if (parts.length > 2 && parts[2].startsWith(system)) {
        return true;
      }
    }
    return parts.length > 3 && triple.endsWith("macho");
  }

  /** The Mach-O CPU type that LLVM states for a triple. It leaves that of arm64 unknown. */
  public static int cpuType(String triple) {
    String architecture = triple.substring(0, triple.indexOf('-'));
    return switch (architecture) {
      case "x86_64", "x86_64h", "amd64" -> X86 | ABI_64;
      case "i386", "i486", "i586", "i686" -> X86;
      case "powerpc", "ppc" -> POWER_PC;
      case "powerpc64", "ppc64" -> POWER_PC | ABI_64;
      default ->
          architecture.startsWith("thumb")
                  || (architecture.startsWith("arm") && !architecture.startsWith("arm64"))
              ? ARM
              : UNKNOWN;
    };
  }
}
