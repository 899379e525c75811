package dev.bitloom.api.internal;

import java.util.Collection;
import java.util.List;

/** Builds one JSON object on one line. A JSON library would cost more start-up than a small job. */
public final class Json {
  private final StringBuilder text = new StringBuilder("{");

  public Json add(String key, String value) {
    quote(key(key), value);
    return this;
  }

  public Json add(String key, long value) {
    key(key).append(value);
    return this;
  }

  public Json add(String key, boolean value) {
    key(key).append(value);
    return this;
  }

  public Json add(String key, Json value) {
    key(key).append(value);
    return this;
  }

  public Json addStrings(String key, Collection<String> values) {
    key(key).append('[');
    for (String value : values) {
      quote(text, value).append(',');
    }
    return endArray();
  }

  public Json addObjects(String key, List<Json> values) {
    key(key).append('[');
    for (Json value : values) {
      text.append(value).append(',');
    }
    return endArray();
  }

  /** Adds the first {@code count} values, as unsigned numbers. */
  public Json addUnsigned(String key, long[] values, int count) {
    key(key).append('[');
    for (int i = 0; i < count; i++) {
      text.append(Long.toUnsignedString(values[i])).append(',');
    }
    return endArray();
  }

  private Json endArray() {
    if (text.charAt(text.length() - 1) == ',') {
      text.setLength(text.length() - 1);
    }
    text.append(']');
    return this;
  }

  private StringBuilder key(String key) {
    return quote(text.length() > 1 ? text.append(',') : text, key).append(':');
  }

  private static StringBuilder quote(StringBuilder out, String value) {
    out.append('"');
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c == '"' || c == '\\') {
        out.append('\\').append(c);
      } else if (c == '\n') {
        out.append("\\n");
      } else if (Visible.isControl(c)) {
        Visible.appendEscape(out, c);
      } else {
        out.append(c);
      }
    }
    return out.append('"');
  }

  @Override
  public String toString() {
    return text + "}";
  }
}
