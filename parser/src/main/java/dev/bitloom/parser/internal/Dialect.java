package dev.bitloom.parser.internal;

import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.Feature;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a text says about its own release and the form of its pointers. */
final class Dialect {
  private static final String RELEASE_COMMENT = "; LLVM release ";

  private static final int MOST_IDENTS = 8;

  private final Source source;
  private final @Nullable Release stated;

  /** {@link Token#STAR}, {@link Token#WORD} for {@code ptr}, or {@link Token#END}; found lazily. */
  private @Nullable Token firstPointer;

  Dialect(Source source, boolean releaseIsForced) {
    this.source = source;
    this.stated = readReleaseComment(source, releaseIsForced);
  }

  /** The release that the text's comment line names. */
  @Nullable Release statedRelease() {
    return stated;
  }

  /**
   * The release of the newest clang or flang that {@code !llvm.ident} names; null if that is none
   * of ours.
   */
  @Nullable Release compilersRelease() {
    int list = lastLineStarting("!llvm.ident = !{");
    int newest = 0;
    Matcher member =
        Pattern.compile("![0-9]+")
            .matcher(list < 0 ? "" : source.slice(list, source.lineEnd(list)));
    for (int i = 0; i < MOST_IDENTS && member.find(); i++) {
      int node = lastLineStarting(member.group() + " = ");
      String line = node < 0 ? "" : source.slice(node, source.lineEnd(node));
      Matcher version = Pattern.compile("[cf]lang version ([0-9]{1,3})\\.").matcher(line);
      // Apple counts its compilers in its own way.
      if (version.find() && !line.contains("Apple")) {
        newest = Math.max(newest, Integer.parseInt(version.group(1)));
      }
    }
    if (newest < Release.OLDEST.number() || newest > Release.NEWEST.number()) {
      return null;
    }
    Release release = Release.of(newest);
    boolean fitsPointers =
        firstPointer() == Token.STAR
            ? Feature.TYPED_POINTERS_KEPT.isIn(release)
                || !Feature.OPAQUE_POINTERS_BY_DEFAULT.isIn(release)
            : firstPointer() == Token.END || Feature.OPAQUE_POINTERS_BY_DEFAULT.isIn(release);
    return fitsPointers ? release : null;
  }

  private int lastLineStarting(String prefix) {
    byte[] text = source.text;
    for (int at = text.length - prefix.length(); at >= 0; at--) {
      if (text[at] == '!'
          && (at == 0 || text[at - 1] == '\n')
          && Chars.startsWith(text, at, prefix)) {
        return at;
      }
    }
    return -1;
  }

  /** The first release to try for a text that names none. */
  Release likelyRelease() {
    Release release = Release.NEWEST;
    while (firstPointer() == Token.STAR && Feature.OPAQUE_POINTERS_BY_DEFAULT.isIn(release)) {
      release = Release.of(release.number() - 1);
    }
    return release;
  }

  /**
   * An empty module with the pointers that the release's own assembler would give this text. A form
   * that it takes only under a flag is kept if the text was printed from a module of that release.
   */
  IrModule newModule(Release release) {
    IrModule module = new IrModule(release);
    IrContext context = module.context();
    boolean printed = release == stated;
    if (context.hasTypedPointers()) {
      boolean allOpaque = printed && Feature.ONE_POINTER_FORM.isIn(release);
      context.setTypedPointers(!allOpaque || firstPointer() != Token.WORD);
    } else if ((printed ? Feature.TYPED_POINTERS : Feature.TYPED_POINTERS_KEPT).isIn(release)) {
      context.setTypedPointers(firstPointer() == Token.STAR);
    }
    return module;
  }

  private Token firstPointer() {
    if (firstPointer == null) {
      Lexer in = new Lexer(source);
      do {
        in.next();
      } while (in.token != Token.END && in.token != Token.STAR && in.keyword != Word.PTR);
      firstPointer = in.token;
    }
    return firstPointer;
  }

  /** Looks for the comment among the lines that come before the first definition. */
  private static @Nullable Release readReleaseComment(Source source, boolean releaseIsForced) {
    byte[] text = source.text;
    int at = 0;
    while (at < text.length) {
      if (Chars.isSpace(text[at])) {
        at++;
        continue;
      }
      int end = source.lineEnd(at);
      if (Chars.startsWith(text, at, RELEASE_COMMENT)) {
        int digits = at + RELEASE_COMMENT.length();
        int number = parseNumber(source.slice(digits, end).strip());
        if (number >= Release.OLDEST.number() && number <= Release.NEWEST.number()) {
          return Release.of(number);
        } else if (number >= 0 && !releaseIsForced) {
          throw source.unsupported(
              digits, "only " + Release.OLDEST + " to " + Release.NEWEST + " are supported");
        }
      } else if (text[at] != ';'
          && !Chars.startsWith(text, at, "source_filename")
          && !Chars.startsWith(text, at, "target ")) {
        break;
      }
      at = end;
    }
    return null;
  }

  /** The number, or -1 if the comment goes on as prose. */
  private static int parseNumber(String digits) {
    try {
      return Integer.parseInt(digits);
    } catch (NumberFormatException e) {
      return -1;
    }
  }
}
