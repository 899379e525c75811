package dev.bitloom.ir.internal.intrinsic;

import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One parsed row of the table: {@code [releases: ]result (parameters); ... | attributes}, with a
 * signature for each span of releases such as {@code -8}, {@code 9-11} or {@code 12-}. Each type is
 * a {@link TypePattern}, followed by its {@link AttributeWords}.
 */
final class Row {
  private final Signature[] signatures;
  private final String functionWords;
  private final ReleaseRange releases;

  Row(String notation) {
    int bar = notation.indexOf(" | ");
    functionWords = bar < 0 ? "" : notation.substring(bar + 3);
    List<String> forms = split(bar < 0 ? notation : notation.substring(0, bar), ';');
    signatures = new Signature[forms.size()];
    for (int i = 0; i < signatures.length; i++) {
      signatures[i] = new Signature(forms.get(i));
    }
    releases =
        ReleaseRange.between(
            signatures[0].releases().first().number(),
            signatures[signatures.length - 1].releases().last().number());
  }

  /** The trimmed parts between separators; none for empty text. */
  static List<String> split(String text, char separator) {
    List<String> parts = new ArrayList<>();
    for (int start = 0, end; start < text.length(); start = end + 1) {
      end = text.indexOf(separator, start);
      end = end < 0 ? text.length() : end;
      parts.add(text.substring(start, end).trim());
    }
    return parts;
  }

  static ReleaseRange span(String text) {
    int dash = text.indexOf('-');
    int end = text.length();
    return ReleaseRange.between(
        dash == 0 ? Release.OLDEST.number() : Integer.parseInt(text, 0, dash, 10),
        dash == end - 1 ? Release.NEWEST.number() : Integer.parseInt(text, dash + 1, end, 10));
  }

  ReleaseRange releases() {
    return releases;
  }

  @Nullable Signature signature(Release release) {
    for (Signature signature : signatures) {
      if (signature.releases().contains(release)) {
        return signature;
      }
    }
    return null;
  }

  /** Whether the name has type suffixes in the release, or in any if that is null. */
  boolean isOverloaded(@Nullable Release release) {
    for (Signature signature : signatures) {
      if (signature.overloadCount() > 0
          && (release == null || signature.releases().contains(release))) {
        return true;
      }
    }
    return false;
  }

  AttributeList attributes(Signature signature, FunctionType type, Release release) {
    AttributeSet function = AttributeWords.parse(functionWords, type, release);
    List<AttributeSet> parameters = new ArrayList<>();
    for (int i = 0; i < Math.min(signature.parameterCount(), type.parameterCount()); i++) {
      parameters.add(AttributeWords.parse(signature.words(i + 1), type.parameter(i), release));
    }
    return AttributeList.of(
        MemoryEffects.of(function).applyTo(function, release),
        AttributeWords.parse(signature.words(0), type.returnType(), release),
        parameters);
  }
}
