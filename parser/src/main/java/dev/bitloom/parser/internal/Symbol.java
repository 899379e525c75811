package dev.bitloom.parser.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Comdat;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One spelling, with whatever it currently means after each sigil. Keeping the meanings here makes
 * the lexer's lookup the only one.
 */
final class Symbol {
  private static final Map<String, Opcode> OPCODES = new HashMap<>(128);

  static {
    for (Opcode opcode : Opcode.values()) {
      OPCODES.put(opcode.keyword(), opcode);
    }
  }

  /** The name; empty if the symbol is a number. */
  final String text;

  /** The hash of the spelling, or the number. */
  final int hash;

  private final byte @Nullable [] bytes;
  private final int offset;
  private final int length;

  // As a bare word, once it is classified.
  private @Nullable Word keyword;
  Opcode opcode = Opcode.NONE;
  @Nullable AttributeKind attribute;
  int flag;

  @Nullable Type type;
  @Nullable GlobalValue global;
  @Nullable Comdat comdat;

  /** The value in the current function: its definition, or what stands in for that. */
  @Nullable LocalValue local;

  /** Where the current function first used the local, while it is undefined; else -1. */
  int awaitedSince = -1;

  /** What a run of attributes with this spelling means. */
  @Nullable AttributeSet attributes;

  Symbol(byte[] bytes, int from, int to, int hash) {
    this.text = new String(bytes, from, to - from, ISO_8859_1);
    this.hash = hash;
    this.bytes = bytes;
    this.offset = from;
    this.length = to - from;
  }

  Symbol(long number) {
    this.text = "";
    this.hash = (int) number;
    this.bytes = null;
    this.offset = 0;
    this.length = 0;
  }

  boolean isNumber() {
    return bytes == null;
  }

  long number() {
    return Integer.toUnsignedLong(hash);
  }

  boolean isSpelled(byte[] other, int from, int to) {
    byte[] own = bytes;
    if (own == null || to - from != length) {
      return false;
    }
    for (int i = from, j = offset; i < to; i++, j++) {
      if (other[i] != own[j]) {
        return false;
      }
    }
    return true;
  }

  Word classify() {
    return keyword != null ? keyword : lookUp();
  }

  private Word lookUp() {
    keyword = Word.of(text);
    opcode = OPCODES.getOrDefault(text, Opcode.NONE);
    attribute = AttributeKind.byText(text);
    flag = Flags.byKeyword(text);
    return keyword;
  }

  /** The name as text spells it after a sigil, safe to show. */
  @Override
  public String toString() {
    return isNumber() ? Long.toString(number()) : ByteStrings.identifier(text);
  }
}
