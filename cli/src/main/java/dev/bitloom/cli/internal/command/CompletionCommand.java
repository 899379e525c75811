package dev.bitloom.cli.internal.command;

import dev.bitloom.cli.internal.console.Arguments;
import dev.bitloom.cli.internal.console.Console;
import dev.bitloom.cli.internal.console.ExitStatus;
import dev.bitloom.cli.internal.console.UsageException;
import dev.bitloom.ir.Release;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;

/** {@code bitloom completion}: a script made from the tables of commands, passes and releases. */
final class CompletionCommand implements Command {
  /** The line is split here, since bash ends a word at "=" and zsh does not. */
  private static final String SCRIPT =
      """
      # Completes bitloom's commands, options and their values, in bash and zsh.
      _bitloom() {
        local line="${COMP_LINE:0:$COMP_POINT}" current="${COMP_WORDS[COMP_CWORD]}"
        local part="${line##*[ =]}" before options choices choice
        before="${line%%"$part"}"
        before="${before%%[ =]}"
        case "${COMP_WORDS[1]}" in
      %s  esac
        case "$COMP_CWORD ${before##* } $part" in
          '1 '* | '2 help '*) choices='%s' ;;
          *'-passes '* | *'-print-after '*) part="${part##*,}" choices='%s' ;;
          *'-release '* | *'-from '*) choices='%s' ;;
          *'-disable-rule '*) part="${part##*,}" choices="$(bitloom rules | cut -d' ' -f1)" ;;
          *' -O'*) choices='-O0 -O1 -O2 -O3 -Os -Oz' ;;
      %s
          *' '*' -'*) choices="$options" ;;
        esac
        [ "$current" = "=" ] && current=
        COMPREPLY=()
        for choice in $(echo "$choices"); do
          case "$choice" in "$part"*) COMPREPLY+=("${current%%"$part"}$choice") ;; esac
        done
      }
      if [ -n "${ZSH_VERSION-}" ]; then autoload -U +X bashcompinit && bashcompinit; fi
      complete -o default -F _bitloom bitloom""";

  /** A custom pass may have any name, and the shell must not run it. */
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w.-]+");

  @Override
  public String synopsis() {
    return "";
  }

  @Override
  public String examples() {
    return """
        bitloom completion > ~/.local/share/bash-completion/completions/bitloom
        eval "$(bitloom completion)"         # in ~/.bashrc, or after compinit in ~/.zshrc
        """;
  }

  @Override
  public List<Option> options() {
    return List.of();
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    if (!arguments.operands().isEmpty()) {
      throw new UsageException("completion takes no argument; one script serves bash and zsh");
    }
    StringBuilder cases = new StringBuilder();
    Set<String> values = new LinkedHashSet<>();
    for (Commands row : Commands.values()) {
      Stream<String> options =
          Help.allOptions(row.create()).stream().flatMap(CompletionCommand::spellings);
      cases.append("    ").append(row.word()).append(") options='");
      cases.append(words(options)).append("' ;;\n");
      for (Option option : row.create().options()) {
        if (!Arguments.choices(option).isEmpty()) {
          values.add(
              "    *'"
                  + Arguments.name(option)
                  + " '*) choices='"
                  + words(Arguments.choices(option).stream())
                  + "' ;;");
        }
      }
    }
    console.println(
        SCRIPT.formatted(
            cases,
            words(Arrays.stream(Commands.values()).map(Commands::word)),
            words(PassArguments.passes().keySet().stream()),
            words(Arrays.stream(Release.values()).map(release -> "" + release.number())),
            String.join("\n", values)));
    return ExitStatus.OK;
  }

  private static Stream<String> spellings(Option option) {
    String name = Arguments.name(option);
    // The one long option that people write with one dash, as for LLVM's opt.
    return name.equals("--passes") ? Stream.of(name, "-passes") : Stream.of(name);
  }

  private static String words(Stream<String> words) {
    return words.filter(PLAIN_WORD.asMatchPredicate()).collect(Collectors.joining(" "));
  }
}
