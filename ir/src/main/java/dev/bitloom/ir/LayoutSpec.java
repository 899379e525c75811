package dev.bitloom.ir;

import dev.bitloom.ir.internal.Limits;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A parsed data layout string. Nothing changes it after the constructor. */
final class LayoutSpec {
  /** Alignments in bytes. */
  record Alignments(int abi, int preferred) {}

  record Pointer(int bits, int indexBits, Alignments alignments) {}

  /** The releases that ignore stray text in a layout and take 0 for "one byte". */
  private static final ReleaseRange LENIENT = ReleaseRange.until(19);

  final NavigableMap<Integer, Alignments> integers = new TreeMap<>();
  final Map<Integer, Alignments> floats = new HashMap<>();
  final Map<Integer, Alignments> vectors = new HashMap<>();
  final Map<Integer, Pointer> pointers = new HashMap<>();
  final Map<String, Integer> namedSpaces = new LinkedHashMap<>();
  final BitSet nativeWidths = new BitSet();
  final BitSet nonIntegralSpaces = new BitSet();

  /** The specifications that not every release accepts, and beside them the releases that do. */
  final List<String> limitedSpecs = new ArrayList<>();

  final List<ReleaseRange> limits = new ArrayList<>();

  Alignments aggregates = new Alignments(1, 8);
  boolean bigEndian;
  int allocaSpace;
  int programSpace;
  int globalsSpace;
  int stackAlignment;
  int functionPointerAlignment;
  boolean functionPointerFollowsFunction;
  char mangling;

  private String current = "";

  LayoutSpec(String text) {
    for (int bits = 8; bits <= 32; bits *= 2) {
      integers.put(bits, new Alignments(bits / 8, bits / 8));
    }
    integers.put(1, new Alignments(1, 1));
    integers.put(64, new Alignments(4, 8));
    pointers.put(0, new Pointer(64, 64, new Alignments(8, 8)));
    if (!text.isEmpty()) {
      for (String spec : text.split("-", -1)) {
        current = spec;
        parse(spec.split(":", -1));
      }
    }
  }

  private void parse(String[] fields) {
    if (fields[0].isEmpty()) {
      throw error("a specification is missing");
    }
    char letter = fields[0].charAt(0);
    String suffix = fields[0].substring(1);
    switch (letter) {
      case 'e', 'E' -> {
        bigEndian = letter == 'E';
        limitIf(current.length() > 1, LENIENT);
      }
      case 'i' -> integers.put(width(suffix), integerAlignments(suffix, fields));
      case 'f' -> floats.put(width(suffix), alignments(fields, 1, 3, false));
      case 'v' -> vectors.put(width(suffix), alignments(fields, 1, 3, false));
      case 'a' -> parseAggregates(suffix, fields);
      case 'p' -> parsePointer(suffix, fields);
      case 'n' -> parseList(suffix, fields);
      case 'm' -> parseMangling();
      case 's' -> {} // Stack object alignment, which no release reads any more.
      default -> {
        parseSingleValue(letter, suffix);
        limitIf(fields.length > 1, LENIENT);
      }
    }
  }

  private void parseSingleValue(char letter, String value) {
    switch (letter) {
      case 'A' -> allocaSpace = number(value);
      case 'P' -> programSpace = number(value);
      case 'G' -> {
        globalsSpace = number(value);
        limitIf(true, ReleaseRange.since(12));
      }
      case 'S' -> {
        int bits = number(value);
        boolean odd = bits % 8 == 0 && Integer.bitCount(bits) > 1;
        stackAlignment = odd ? Integer.lowestOneBit(bits / 8) : alignment(value);
        limitIf(odd, ReleaseRange.until(9));
        limitIf(stackAlignment == 0, LENIENT);
      }
      case 'F' -> {
        functionPointerFollowsFunction = value.startsWith("n");
        if (!functionPointerFollowsFunction && !value.startsWith("i")) {
          throw error("F must be followed by i or n");
        }
        functionPointerAlignment = alignment(value.substring(1));
        limitIf(true, ReleaseRange.since(9));
        limitIf(functionPointerAlignment == 0, LENIENT);
      }
      default -> throw error("no specification starts with this letter");
    }
  }

  private Alignments integerAlignments(String width, String[] fields) {
    Alignments result = alignments(fields, 1, 3, false);
    limitIf(width(width) == 8 && result.abi() != 1, ReleaseRange.until(15));
    return result;
  }

  private void parseAggregates(String suffix, String[] fields) {
    if (!suffix.isEmpty() && number(suffix) != 0) {
      throw error("an aggregate specification has no size");
    }
    aggregates = alignments(fields, 1, 3, true);
  }

  private void parsePointer(String suffix, String[] fields) {
    int start = 0;
    while (suffix.startsWith("u", start) || suffix.startsWith("e", start)) {
      start++;
    }
    int open = suffix.endsWith(")") ? suffix.indexOf('(') : -1;
    String digits = suffix.substring(start, open < 0 ? suffix.length() : open);
    int space = digits.isEmpty() ? 0 : number(digits);
    limitIf(start > 0 || open >= 0, ReleaseRange.since(22));
    if (start > 0) {
      markNonIntegral(space);
    }
    if (open >= 0) {
      nameSpace(suffix.substring(open + 1, suffix.length() - 1), space);
    }
    Alignments alignments = alignments(fields, 2, 5, false);
    int bits = number(fields[1]);
    int indexBits = fields.length > 4 ? number(fields[4]) : bits;
    if (bits == 0 || indexBits == 0) {
      throw error("a pointer and its index need at least one bit");
    }
    limitIf(bits % 8 != 0 || indexBits % 8 != 0, ReleaseRange.since(14));
    limitIf(indexBits > bits, ReleaseRange.until(17));
    pointers.put(space, new Pointer(bits, indexBits, alignments));
  }

  private void nameSpace(String name, int space) {
    if (name.isEmpty() || name.equals("A") || name.equals("G") || name.equals("P")) {
      throw error("an address space needs a name other than A, G and P");
    }
    if (namedSpaces.putIfAbsent(name, space) != null) {
      throw error("another address space has this name");
    }
  }

  private void parseList(String suffix, String[] fields) {
    boolean nonIntegral = suffix.equals("i") && fields.length > 1;
    for (int i = nonIntegral ? 1 : 0; i < fields.length; i++) {
      int value = number(i == 0 ? suffix : fields[i]);
      if (nonIntegral) {
        markNonIntegral(value);
      } else if (value == 0) {
        throw error("a native integer needs at least one bit");
      } else {
        nativeWidths.set(value);
      }
    }
  }

  private void markNonIntegral(int space) {
    if (space == 0) {
      throw error("address space 0 cannot be non-integral");
    }
    nonIntegralSpaces.set(space);
  }

  private void parseMangling() {
    if (current.length() != 3 || current.charAt(1) != ':') {
      throw error("mangling is written as m: and one letter");
    }
    mangling = current.charAt(2);
    if ("elomxwa".indexOf(mangling) < 0) {
      throw error("there is no such mangling");
    }
    limitIf(mangling == 'a', ReleaseRange.since(11));
    limitIf(mangling == 'l', ReleaseRange.since(14));
  }

  private Alignments alignments(String[] fields, int first, int maxFields, boolean mayBeZero) {
    if (fields.length <= first) {
      throw error("the alignment is missing");
    }
    int abi = alignment(fields[first]);
    boolean hasPreferred = fields.length > first + 1;
    int preferred = hasPreferred ? alignment(fields[first + 1]) : abi;
    if (abi == 0 && !mayBeZero) {
      throw error("the alignment is zero");
    }
    limitIf(fields.length > maxFields || (hasPreferred && preferred == 0), LENIENT);
    if (Math.max(preferred, 1) < abi) {
      throw error("the preferred alignment is less than the ABI alignment");
    }
    return new Alignments(Math.max(abi, 1), Math.max(preferred, 1));
  }

  /** Turns an alignment in bits into bytes; zero stays zero. */
  private int alignment(String field) {
    int bits = number(field);
    if (bits % 8 != 0 || Integer.bitCount(bits) > 1 || bits / 8 > 0xFFFF) {
      throw error("an alignment must be a power of two times 8, below 2^19");
    }
    limitIf(bits > 0xFFFF, LENIENT);
    return bits / 8;
  }

  private int width(String field) {
    int bits = field.isEmpty() ? 0 : number(field);
    limitIf(bits == 0, LENIENT);
    return bits;
  }

  private int number(String field) {
    int value = field.isEmpty() ? -1 : 0;
    for (int i = 0; i < field.length() && value >= 0; i++) {
      int digit = field.charAt(i) - '0';
      value = digit < 0 || digit > 9 || value > Limits.ADDRESS_SPACE ? -1 : value * 10 + digit;
    }
    if (value < 0 || value > Limits.ADDRESS_SPACE) {
      throw error("expected a number below 2^24");
    }
    return value;
  }

  private void limitIf(boolean applies, ReleaseRange releases) {
    if (applies) {
      limitedSpecs.add(current);
      limits.add(releases);
    }
  }

  private InvalidIrException error(String reason) {
    return new InvalidIrException(describe(current) + " is malformed: " + reason);
  }

  static String describe(String spec) {
    return "the data layout specification '" + ByteStrings.escape(spec) + "'";
  }
}
