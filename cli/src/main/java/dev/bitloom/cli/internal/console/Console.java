package dev.bitloom.cli.internal.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.api.Input;
import dev.bitloom.api.Problem;
import dev.bitloom.api.Report;
import dev.bitloom.api.internal.Diagnosis;
import dev.bitloom.api.internal.Visible;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The standard streams. Messages are UTF-8 in any locale, and never hold control characters. */
public final class Console {
  private static final String CLEAR_LINE = "\r\033[K";

  private final InputStream in;
  private final StandardOutput out;
  private final PrintStream err;
  private final String terminals;
  private final Map<String, String> environment;
  private boolean stackTraces;
  private String statusLine = "";

  /** {@code terminals} holds the digit of each stream that is one: 0, 1 and 2. */
  public Console(
      InputStream in,
      OutputStream out,
      OutputStream err,
      String terminals,
      Map<String, String> environment) {
    this.in = in;
    this.out = new StandardOutput(out);
    this.err = new PrintStream(err, false, UTF_8);
    this.terminals = terminals;
    this.environment = environment;
  }

  public static Console system() {
    // Java cannot ask about one stream, so the launcher does.
    String terminals = System.getProperty("bitloom.terminals");
    return new Console(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        terminals != null ? terminals : isInteractive() ? "01" : "",
        System.getenv());
  }

  @SuppressWarnings("SystemConsoleNull") // Null is how Java 17 says that there is no terminal.
  private static boolean isInteractive() {
    java.io.Console console = System.console();
    try {
      // From Java 22 there may be a console without a terminal.
      return console != null
          && (boolean) java.io.Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException olderJava) {
      return true;
    }
  }

  /** The input that a word on the command line names. */
  public Input input(String word) {
    if (!word.equals(Arguments.STANDARD_STREAM)) {
      return Input.of(Arguments.path(word));
    }
    return new Input() {
      @Override
      public byte[] read() throws IOException {
        // If it is named twice, one reader gets all of it.
        synchronized (in) {
          return in.readAllBytes();
        }
      }
    };
  }

  /** How messages call the input that a word names. */
  public static String title(String word) {
    return word.equals(Arguments.STANDARD_STREAM) ? "<stdin>" : word;
  }

  public InputStream in() {
    return in;
  }

  /** Standard output, buffered. */
  public OutputStream out() {
    return out;
  }

  /** Writes a result to standard output. */
  public void println(String text) throws IOException {
    out.write((text + "\n").getBytes(UTF_8));
  }

  public void println(String text, Colour colour) throws IOException {
    println(isColoured("1") ? colour.paint(text) : text);
  }

  /** Whether the reader of standard output has gone, as {@code head} does when it has enough. */
  public boolean isPipeClosed() {
    return out.isPipeClosed();
  }

  /** Whether a write to standard output has failed, other than by a closed pipe. */
  public boolean hasOutputFailed() {
    return out.hasFailed();
  }

  boolean isInputTerminal() {
    return terminals.contains("0");
  }

  public boolean isOutputTerminal() {
    return terminals.contains("1");
  }

  public boolean hasStatusLine() {
    return understandsEscapes("2");
  }

  int columns() {
    String columns = environment.getOrDefault("COLUMNS", "");
    columns = columns.isEmpty() ? askTerminalForColumns() : columns;
    return columns.matches("[1-9][0-9]{1,2}") ? Integer.parseInt(columns) : 80;
  }

  /** Shells seldom export the width. */
  private static String askTerminalForColumns() {
    try {
      String size = Caller.current().terminalSize().strip();
      return size.substring(size.indexOf(' ') + 1);
    } catch (IOException noTerminal) {
      return "";
    }
  }

  private boolean understandsEscapes(String stream) {
    return terminals.contains(stream) && !"dumb".equals(environment.get("TERM"));
  }

  private boolean isColoured(String stream) {
    return understandsEscapes(stream) && environment.getOrDefault("NO_COLOR", "").isEmpty();
  }

  public void showStackTraces(boolean show) {
    stackTraces = show;
  }

  /** Writes lines to standard error, above the status line. */
  public void remark(String text) {
    emit(Visible.lines(text));
  }

  public void error(String subject, String message) {
    emit(Visible.line(subject) + ": " + label("error:", Colour.RED) + " " + Visible.lines(message));
  }

  public void note(String subject, String message) {
    emit(Visible.line(subject) + ": " + label("note:", Colour.CYAN) + " " + Visible.lines(message));
  }

  /** Says why the work on the input that a word names was cut short, and gives the exit status. */
  public int failure(String word, Exception cause) throws IOException {
    out.flush();
    stopped(title(word), cause);
    return ExitStatus.FAILED;
  }

  /** Says what an exception means. */
  public synchronized void stopped(String subject, Throwable thrown) {
    Diagnosis diagnosis = Diagnosis.of(thrown);
    problems(subject, List.of(diagnosis.problem()));
    showTrace(diagnosis.cause());
  }

  /** Says what was wrong with an input. */
  public synchronized void problems(String subject, Report report) {
    problems(subject, report.problems());
    showTrace(report.cause());
  }

  private void showTrace(@Nullable Throwable cause) {
    if (stackTraces && cause != null) {
      StringWriter trace = new StringWriter();
      cause.printStackTrace(new PrintWriter(trace));
      remark(trace.toString().stripTrailing());
    }
  }

  public synchronized void problems(String subject, List<Problem> problems) {
    for (Problem problem : problems) {
      String location = problem.location();
      if (!location.isEmpty() && Character.isDigit(location.charAt(0))) {
        // file:line:column, which editors can jump to.
        error(subject + ":" + location, problem.reason());
      } else {
        error(subject, problem.toString());
      }
    }
  }

  /** Replaces the last line of the terminal; an empty text removes it. */
  synchronized void status(String text) {
    statusLine = text;
    err.print(CLEAR_LINE + text);
    err.flush();
  }

  private String label(String word, Colour colour) {
    return isColoured("2") ? colour.paint(word) : word;
  }

  private synchronized void emit(String text) {
    err.print((statusLine.isEmpty() ? "" : CLEAR_LINE) + text + "\n" + statusLine);
    err.flush();
  }
}
