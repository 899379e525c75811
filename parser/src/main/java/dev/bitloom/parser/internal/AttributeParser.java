package dev.bitloom.parser.internal;

import dev.bitloom.convert.internal.up.AttributeUpgrade;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeKind.Place;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.ReleaseRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Lists of attributes, and attribute groups. */
final class AttributeParser {
  private final Tokens in;
  private final AttributeValueParser values;
  private final Map<Long, AttributeSet> groups = new HashMap<>();
  private final Map<AttributeList, AttributeList> lists = new HashMap<>();
  private final List<Attribute> pending = new ArrayList<>();

  // The same few spellings recur all through a module, so each is sorted into a set only once.
  private final SymbolTable functionSpellings = new SymbolTable();
  private final SymbolTable valueSpellings = new SymbolTable();

  AttributeParser(Tokens in, TypeParser types) {
    this.in = in;
    this.values = new AttributeValueParser(in, types);
  }

  /** {@code attributes #0 = { ... }}. A group that is defined again grows. */
  void group() {
    in.next();
    long id = in.number;
    in.expect(Token.GROUP_ID);
    in.expect(Token.EQUAL);
    in.expect(Token.OPEN_BRACE);
    pending.clear();
    do {
      if (!startsAttribute()) {
        throw in.expected(pending.isEmpty() ? "an attribute" : "an attribute or '}'", keywords());
      }
      pending.add(attribute(Place.FUNCTION, true));
    } while (!in.accept(Token.CLOSE_BRACE));
    groups.put(id, groups.getOrDefault(id, AttributeSet.EMPTY).with(upgraded(Place.FUNCTION)));
  }

  /** The attributes of a parameter or result. */
  AttributeSet valueAttributes(Place place) {
    if (!startsAttribute()) {
      return AttributeSet.EMPTY;
    }
    int from = in.start;
    pending.clear();
    do {
      pending.add(attribute(place, false));
    } while (startsAttribute());
    Symbol spelling = valueSpellings.intern(in.source.text, from, in.previousEnd);
    if (spelling.attributes == null) {
      spelling.attributes = upgraded(place);
    }
    return spelling.attributes;
  }

  /** The attributes of a function, call or variable. A group that is never defined is empty. */
  AttributeSet functionAttributes() {
    int from = in.start;
    AttributeSet grouped = AttributeSet.EMPTY;
    pending.clear();
    while (true) {
      if (in.token == Token.GROUP_ID) {
        grouped = grouped.with(groups.getOrDefault(in.number, AttributeSet.EMPTY));
        in.next();
      } else if (startsAttribute()) {
        pending.add(attribute(Place.FUNCTION, false));
      } else {
        break;
      }
    }
    if (pending.isEmpty()) {
      return grouped;
    }
    Symbol spelling = functionSpellings.intern(in.source.text, from, in.previousEnd);
    if (spelling.attributes == null) {
      spelling.attributes = upgraded(Place.FUNCTION).with(grouped);
    }
    return spelling.attributes;
  }

  /** One shared object for equal lists, which keeps a module's many calls small. */
  AttributeList list(AttributeSet function, AttributeSet result, List<AttributeSet> parameters) {
    AttributeList list = AttributeList.of(function, result, parameters);
    AttributeList known = lists.putIfAbsent(list, list);
    return known == null ? list : known;
  }

  private AttributeSet upgraded(Place place) {
    return AttributeUpgrade.upgrade(AttributeSet.of(pending), place, in.release);
  }

  private boolean startsAttribute() {
    return in.token == Token.STRING || (in.token == Token.WORD && in.symbol.attribute != null);
  }

  private Attribute attribute(Place place, boolean inGroup) {
    AttributeKind kind = in.token == Token.WORD ? in.symbol.attribute : null;
    if (kind == null) {
      String key = in.expectString();
      return Attribute.string(key, in.accept(Token.EQUAL) ? in.expectString() : "");
    }
    // A function's own alignment may be written among its attributes.
    if (!kind.standsAt(place) && !(kind == AttributeKind.ALIGN && place == Place.FUNCTION)) {
      String where = place.name().toLowerCase(Locale.ROOT);
      throw in.error(in.quoted() + " is not an attribute of a " + where);
    }
    ReleaseRange releases = kind.releasesAt(place);
    if (releases.isTooNewFor(in.release)) {
      in.requireToken(releases);
    }
    return values.attribute(kind, inGroup);
  }

  static List<String> keywords() {
    List<String> keywords = new ArrayList<>();
    for (AttributeKind kind : AttributeKind.values()) {
      keywords.add(kind.text());
    }
    return keywords;
  }
}
