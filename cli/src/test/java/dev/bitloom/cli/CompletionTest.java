package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
  private static final String BASH = "/bin/bash";
  private static final String PRESS_TAB =
      """
      COMP_LINE=$0 COMP_POINT=${#0} COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
      _bitloom
      printf %s "${COMPREPLY[*]}"
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bitloom d                        | dis dump diff
          bitloom help con                 | convert
          bitloom convert --s              | --strict --skip-existing --stack-trace
          bitloom opt -pa                  | -passes
          bitloom opt -passes=sroa,inst    | sroa,instcombine sroa,instnamer sroa,instsimplify
          bitloom opt --passes mem2        | mem2reg
          bitloom convert --release=2      | 20 21 22
          bitloom opt -O1 app              | ''
          bitloom fuzz --expect r          | refinement
          bitloom fuzz --mode=c            | covering
          """)
  void bashOffers(String line, String expected) throws Exception {
    assumeTrue(Files.isExecutable(Path.of(BASH)), "bash is not installed");
    String script = Run.bitloom("completion").succeeded().out() + PRESS_TAB;
    List<String> command = new ArrayList<>(List.of(BASH, "-c", script, line));
    command.addAll(List.of(line.replace("=", " = ").split(" ")));
    Process bash = new ProcessBuilder(command).redirectErrorStream(true).start();
    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8)).isEqualTo(expected);
  }
}
