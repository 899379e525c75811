package dev.bitloom.fuzz.internal.campaign;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CrashesTest {
  private static final String BANNER =
      "PLEASE submit a bug report and include the crash backtrace.\nStack dump:\n";

  static List<List<String>> complaints() {
    return List.of(
        List.of(
            "opt: /src/lib/Fold.cpp:71: int f(int): Assertion `x > 0' failed.", "Fold.cpp: x > 0"),
        List.of(
            "no\nUNREACHABLE executed at /src/lib/Types.cpp:12!",
            "UNREACHABLE executed: Types.cpp:12"),
        List.of("thread 'main' panicked at src/lower.rs:40:9:", "panicked: lower.rs:40"),
        List.of(
            "LLVM ERROR: Cannot select: 0x55d0: f16 = X86ISD::FMAX 0x55e0", "Cannot select: FMAX"),
        List.of(
            "LLVM ERROR: no room in %7\n1.\tRunning pass 'Outer' on module\n2.\tRunning pass 'Inner' on function",
            "no room in _ (Inner)"),
        List.of(
            " #0 0x00007f10 llvm::sys::PrintStackTrace(int)\n #1 0x00007f20 raise\n #2 0x00007f30 fold(int)\n #3 0x00007f40 visit(int)\n #4 0x00007f50 main",
            "fold from visit"),
        List.of(
            "0  libLLVM.so 0x00007f10 llvm::sys::RunSignalHandlers() + 80\n1  libLLVM.so 0x00007f30 fold(int) + 7",
            "fold"),
        List.of("error: no such option", ""));
  }

  @ParameterizedTest
  @MethodSource("complaints")
  void aCrashIsKnownByWhatIsParticularToIt(List<String> row) {
    assertThat(Crashes.signature(BANNER + row.get(0))).isEqualTo(row.get(1));
  }
}
