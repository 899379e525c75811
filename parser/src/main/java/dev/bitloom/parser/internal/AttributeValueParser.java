package dev.bitloom.parser.internal;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeKind.Shape;
import dev.bitloom.ir.IntType;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.MemoryEffects.Access;
import dev.bitloom.ir.MemoryEffects.Location;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.internal.number.FloatClass;
import dev.bitloom.ir.internal.text.AttributeMasks;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** One attribute keyword with the value that follows it. */
final class AttributeValueParser {
  private static final long SYNCHRONOUS_TABLE = 1;
  private static final long ASYNCHRONOUS_TABLE = 2;

  private final Tokens in;
  private final TypeParser types;

  AttributeValueParser(Tokens in, TypeParser types) {
    this.in = in;
    this.types = types;
  }

  Attribute attribute(AttributeKind kind, boolean inGroup) {
    int at = in.start;
    in.next();
    if (kind.shape() == Shape.FLAG) {
      return Attribute.of(kind);
    }
    boolean isAlignment = kind == AttributeKind.ALIGN || kind == AttributeKind.ALIGN_STACK;
    if (isAlignment && inGroup) {
      in.expect(Token.EQUAL);
      return Attribute.of(kind, in.expectAlignment());
    }
    if (in.token != Token.OPEN_PAREN) {
      return withoutParentheses(kind, at);
    }
    if (!kind.payloadReleases().contains(in.release)) {
      in.require(kind.payloadReleases(), "'" + kind.text() + "(...)'", at);
    }
    in.next();
    Attribute attribute =
        switch (kind) {
          case MEMORY -> Attribute.memory(memoryEffects());
          case RANGE -> range();
          case INITIALIZES -> initializes();
          default ->
              kind.shape() == Shape.TYPE
                  ? Attribute.of(kind, types.type())
                  : Attribute.of(kind, number(kind));
        };
    in.expect(Token.CLOSE_PAREN);
    return attribute;
  }

  private Attribute withoutParentheses(AttributeKind kind, int at) {
    if (kind.shape(in.release) == Shape.FLAG) {
      return Attribute.of(kind);
    } else if (kind == AttributeKind.ALIGN) {
      return Attribute.of(kind, in.expectAlignment());
    } else if (kind == AttributeKind.UW_TABLE) {
      return Attribute.of(kind, ASYNCHRONOUS_TABLE);
    }
    if (kind.shape() == Shape.TYPE && kind.shape(Release.OLDEST) == Shape.FLAG) {
      // The type could be left out until sret gained its own, and inalloca's was never optional.
      AttributeKind pace = kind == AttributeKind.BY_VAL ? AttributeKind.SRET : kind;
      int last = pace.payloadReleases().first().number() - 1;
      in.require(ReleaseRange.until(last), "'" + kind.text() + "' without a type", at);
      return Attribute.of(kind);
    }
    throw in.expected("'('");
  }

  private long number(AttributeKind kind) {
    return switch (kind) {
      case ALIGN, ALIGN_STACK -> in.expectAlignment();
      case ALLOC_KIND -> allocationKind();
      case ALLOC_SIZE -> allocationSize();
      case CAPTURES -> captures();
      case NO_FP_CLASS -> floatClasses();
      case UW_TABLE -> unwindTable();
      case VSCALE_RANGE -> {
        long minimum = in.expectUnsigned(Tokens.MAX_UNSIGNED_32);
        boolean hasMaximum = in.accept(Token.COMMA);
        yield minimum << 32 | (hasMaximum ? in.expectUnsigned(Tokens.MAX_UNSIGNED_32) : minimum);
      }
      default -> {
        if (in.isSmallInteger() && in.number == 0) {
          throw in.error("'" + kind.text() + "' needs at least one byte");
        }
        yield in.expectUnsigned(-1);
      }
    };
  }

  private long unwindTable() {
    long table =
        switch (in.word()) {
          case "sync" -> SYNCHRONOUS_TABLE;
          case "async" -> ASYNCHRONOUS_TABLE;
          default -> throw in.expected("'sync' or 'async'");
        };
    in.next();
    return table;
  }

  private long allocationKind() {
    int at = in.start;
    long bits = 0;
    for (String word : in.expectString().split(",", -1)) {
      int bit = AttributeMasks.ALLOCATION_KINDS.indexOf(word);
      if (bit < 0) {
        throw in.source.invalid(at, "expected kinds from " + AttributeMasks.ALLOCATION_KINDS);
      }
      bits |= 1L << bit;
    }
    return bits;
  }

  private long allocationSize() {
    long size = in.expectUnsigned(Tokens.MAX_UNSIGNED_32);
    if (!in.accept(Token.COMMA)) {
      return size << 32 | Tokens.MAX_UNSIGNED_32;
    }
    if (in.isSmallInteger() && in.number == size) {
      throw in.error("'allocsize' names one parameter twice");
    }
    return size << 32 | in.expectUnsigned(Tokens.MAX_UNSIGNED_32 - 1);
  }

  /** Components for any way of capturing, then perhaps {@code ret:} and those for the result. */
  private long captures() {
    long other = 0;
    if (!startsResultCaptures()) {
      other = captureComponents();
      if (!startsResultCaptures()) {
        return other << 4 | other;
      }
    }
    in.next();
    in.accept(Token.COLON);
    int result = captureComponents();
    return other << 4 | result;
  }

  private boolean startsResultCaptures() {
    return (in.token == Token.LABEL || in.token == Token.WORD) && in.symbol.text.equals("ret");
  }

  private int captureComponents() {
    int components = 0;
    boolean first = true;
    do {
      int component = AttributeMasks.bits(AttributeMasks.CAPTURES, in.word());
      if (component == 0 && in.keyword != Word.NONE) {
        throw in.expected("'none' or a component such as 'address'");
      }
      if (!first && (component == 0 || components == 0)) {
        throw in.error("'none' cannot stand with another component");
      }
      components |= component;
      first = false;
      in.next();
    } while (in.accept(Token.COMMA) && !startsResultCaptures());
    return components;
  }

  private long floatClasses() {
    if (in.isInteger()) {
      if (in.isSmallInteger() && in.number == 0) {
        throw in.error("'nofpclass' needs at least one class");
      }
      return in.expectUnsigned(FloatClass.ALL);
    }
    int mask = 0;
    do {
      int classes = AttributeMasks.bits(AttributeMasks.FLOAT_CLASSES, in.word());
      if (classes == 0) {
        throw in.expected("a floating-point class");
      }
      mask |= classes;
      in.next();
    } while (in.token != Token.CLOSE_PAREN);
    return mask;
  }

  /** Perhaps a default access, then {@code location: access} pairs. */
  private MemoryEffects memoryEffects() {
    MemoryEffects effects = MemoryEffects.NONE;
    boolean sawLocation = false;
    do {
      if (in.token == Token.LABEL || in.peek() == ':') {
        Location location = location();
        effects = effects.with(location, access());
        sawLocation = true;
      } else if (sawLocation) {
        throw in.expected("a location, since the default access comes first");
      } else {
        effects = MemoryEffects.everywhere(access());
      }
    } while (in.accept(Token.COMMA));
    return effects;
  }

  private Location location() {
    boolean isLabel = in.token == Token.LABEL;
    for (Location location : Location.values()) {
      if (location != Location.OTHER
          && location.text().equals(isLabel ? in.symbol.text : in.word())) {
        in.requireToken(location.releases());
        in.next();
        if (!isLabel) {
          in.expect(Token.COLON);
        }
        return location;
      }
    }
    throw in.expected("a memory location such as 'argmem'");
  }

  private Access access() {
    for (Access access : Access.values()) {
      if (access.text().equals(in.word())) {
        in.next();
        return access;
      }
    }
    throw in.expected("'none', 'read', 'write' or 'readwrite'");
  }

  private Attribute range() {
    int at = in.start;
    if (!(types.type() instanceof IntType type)) {
      throw in.source.invalid(at, "a range needs an integer type");
    }
    ApInt lower = bound(type.width());
    in.expect(Token.COMMA);
    ApInt upper = bound(type.width());
    if (lower.equals(upper) && !lower.isZero()) {
      throw in.source.invalid(at, "a range with equal bounds is written with zeros");
    }
    return Attribute.range(lower, upper);
  }

  private ApInt bound(int width) {
    BigInteger value = in.isInteger() ? in.bigInteger() : BigInteger.ZERO;
    if (value.bitLength() + (value.signum() < 0 ? 1 : 0) > width) {
      throw in.error("this bound does not fit i" + width);
    }
    return in.expectBits(width);
  }

  private Attribute initializes() {
    List<ApInt> bounds = new ArrayList<>();
    do {
      int at = in.start;
      in.expect(Token.OPEN_PAREN);
      ApInt lower = bound(Long.SIZE);
      in.expect(Token.COMMA);
      ApInt upper = bound(Long.SIZE);
      in.expect(Token.CLOSE_PAREN);
      if (lower.sge(upper) || (!bounds.isEmpty() && lower.sle(bounds.get(bounds.size() - 1)))) {
        throw in.source.invalid(at, "ranges must be in order, apart and not empty");
      }
      bounds.add(lower);
      bounds.add(upper);
    } while (in.accept(Token.COMMA));
    return Attribute.initializes(bounds);
  }
}
