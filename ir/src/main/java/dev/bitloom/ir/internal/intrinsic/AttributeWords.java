package dev.bitloom.ir.internal.intrinsic;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The attributes in a row of the table. A word is a flag's keyword or one of the shorthands below,
 * and {@code word@releases} limits it. Memory effects and captures are written the old way, and
 * translated for the release.
 */
final class AttributeWords {
  private AttributeWords() {}

  private static String expand(String word) {
    return switch (word) {
      case "plain" -> "nounwind willreturn nofree nosync nocallback";
      case "plain12" -> "nounwind willreturn@12- nofree nosync nocallback";
      case "plain16" -> "nounwind willreturn@16- nofree@16- nosync@16- nocallback@16-";
      case "pure" -> "plain readnone";
      case "math" -> "pure speculatable";
      case "total" -> "math nocreateundeforpoison";
      case "strict" -> "plain inaccessiblememonly strictfp";
      // From when intrinsics have these, unless a row says otherwise.
      case "immarg" -> "immarg@9-";
      case "willreturn" -> "willreturn@10-";
      case "nofree" -> "nofree@12-";
      case "nosync" -> "nosync@12-";
      case "nocallback" -> "nocallback@15-";
      case "strictfp" -> "strictfp@17-";
      case "nocreateundeforpoison" -> "nocreateundeforpoison@22-";
      default -> "";
    };
  }

  static AttributeSet parse(String words, Type type, Release release) {
    List<Attribute> attributes = new ArrayList<>();
    for (String word : inForce(words, release)) {
      if (word.equals("signum")) {
        int width = type.scalarBits();
        if (width > 1) {
          attributes.add(Attribute.range(ApInt.allOnes(width), ApInt.of(width, 2)));
        }
        continue;
      }
      AttributeKind kind = Objects.requireNonNull(AttributeKind.byText(word), word);
      boolean respelled = kind == AttributeKind.NO_CAPTURE && !kind.releases().contains(release);
      attributes.add(respelled ? Attribute.of(AttributeKind.CAPTURES, 0) : Attribute.of(kind));
    }
    return AttributeSet.of(attributes);
  }

  /** The plain words that hold in {@code release}. */
  static List<String> inForce(String words, Release release) {
    List<String> result = new ArrayList<>();
    for (String word : Row.split(words, ' ')) {
      String expansion = expand(word);
      int at = word.indexOf('@');
      if (!expansion.isEmpty()) {
        result.addAll(inForce(expansion, release));
      } else if (at < 0) {
        result.add(word);
      } else if (Row.span(word.substring(at + 1)).contains(release)) {
        result.add(word.substring(0, at));
      }
    }
    return result;
  }
}
