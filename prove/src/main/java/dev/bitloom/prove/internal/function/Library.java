package dev.bitloom.prove.internal.function;

import static dev.bitloom.prove.internal.smt.Smt.*;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Type;
import dev.bitloom.prove.internal.meaning.Integers;
import dev.bitloom.rules.language.Operation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The plainest functions of the C library. Strings are followed for a bounded number of characters.
 */
final class Library {
  static final int LONGEST = 24;

  /** The forms that take the room at their target as one more argument. */
  private static final Pattern CHECKED =
      Pattern.compile("__(memcpy|memmove|mempcpy|memset|memccpy|st[rp]n?cpy)_chk");

  private static final String UNBOUNDED = literal(-1, Long.SIZE);
  private static final String NUL = literal(0, Byte.SIZE);

  /** By name, the result and the parameters: pointers, ints and floats. */
  private static final Map<String, String> SIGNATURES = new HashMap<>();

  static {
    declare("i:p", "strlen");
    declare("i:pi", "strnlen");
    declare("i:pp", "strcmp");
    declare("i:ppi", "strncmp memcmp bcmp");
    declare("p:pi", "strchr strrchr");
    declare("p:pii", "memchr memrchr memset");
    declare("p:pp", "strcpy stpcpy strcat");
    declare("p:ppi", "memcpy memmove mempcpy strncpy stpncpy");
    declare("p:ppii", "memccpy");
    declare("i:i", "abs labs llabs isdigit isascii toascii ffs ffsl ffsll fls flsl flsll");
    declare("f:f", "fabs fabsf floor floorf ceil ceilf trunc truncf round roundf");
    declare("f:f", "roundeven roundevenf rint rintf nearbyint nearbyintf");
    declare("f:ff", "fmin fminf fmax fmaxf copysign copysignf");
  }

  private static void declare(String signature, String names) {
    Arrays.stream(names.split(" ", -1)).forEach(name -> SIGNATURES.put(name, signature));
  }

  private final Execution run;
  private final Terms terms;
  private final Call call;
  private final List<List<Lane>> arguments;

  Library(Execution run, Call call, List<List<Lane>> arguments) {
    this.run = run;
    this.terms = run.terms;
    this.call = call;
    this.arguments = arguments;
  }

  /** Null unless the call is of such a function. */
  @Nullable Lane apply() {
    IrFunction callee = call.calledFunction();
    if (callee == null
        || !callee.isDeclaration()
        || call.hasFunctionAttribute(AttributeKind.NO_BUILTIN)
        || call.function().attributes().function().has("no-builtins")
        || call.function().attributes().function().has("no-builtin-" + callee.name())) {
      return null;
    }
    Matcher checked = CHECKED.matcher(callee.name());
    String name = checked.matches() ? checked.group(1) : callee.name();
    if (!signature().equals(SIGNATURES.get(name) + (checked.matches() ? "i" : ""))
        || (checked.matches() && !hasRoom())) {
      return null;
    }
    if (call.type().isFloat()) {
      return math(name);
    }
    arguments.forEach(
        argument ->
            run.trap(
                call.argumentCount() > 1 || call.argument(0).type().isPointer()
                    ? argument.get(0).poison()
                    : FALSE));
    return terms.share(
        switch (name) {
          case "strlen" -> number(length(0, UNBOUNDED));
          case "strnlen" -> number(length(0, size(1)));
          case "strcmp" -> compare(UNBOUNDED, true, true);
          case "strncmp" -> compare(size(2), true, true);
          case "memcmp", "bcmp" -> compare(size(2), false, name.equals("memcmp"));
          case "strchr", "strrchr" -> search(UNBOUNDED, true, name.equals("strrchr"));
          case "memchr", "memrchr" -> search(size(2), false, name.equals("memrchr"));
          case "memset", "memcpy", "memmove", "mempcpy" -> {
            run.accesses.transfer(call, arguments, !name.equals("memmove"));
            yield name.equals("mempcpy") ? into(size(2)) : lane(0);
          }
          case "strcpy", "stpcpy", "strcat" -> copyString(name);
          case "memccpy" -> copyThroughCharacter();
          case "strncpy", "stpncpy" -> copyPadded(name);
          default -> ofNumber(name);
        });
  }

  /** Whether a checked form's check plainly passes: its room is unlimited, or covers its count. */
  private boolean hasRoom() {
    int last = call.argumentCount() - 1;
    return call.argument(last) instanceof IntConstant room
        && (room.value().isAllOnes()
            || (call.argument(last - 1) instanceof IntConstant count
                && count.value().toUnsigned().compareTo(room.value().toUnsigned()) <= 0));
  }

  private String signature() {
    return letter(call.type())
        + ":"
        + Arrays.stream(call.arguments())
            .map(argument -> letter(argument.type()))
            .collect(Collectors.joining());
  }

  private static String letter(Type type) {
    return type.isPointer()
        ? "p"
        : type.isFloat() ? "f" : type.isInteger() && type.scalarBits() >= Short.SIZE ? "i" : "?";
  }

  private Lane lane(int argument) {
    return arguments.get(argument).get(0);
  }

  private String size(int argument) {
    return run.accesses.widened(lane(argument), call.argument(argument).type());
  }

  private Lane number(String wide) {
    return new Lane(resize(wide, Long.SIZE, call.type().scalarBits(), false), FALSE);
  }

  private Lane into(String offset) {
    return Lane.pointer(
        terms.share(
            of(
                "bvadd",
                lane(0).bits(),
                resize(
                    offset, Long.SIZE, run.universe.shapes.width(call.argument(0).type()), false))),
        FALSE,
        lane(0).object());
  }

  private @Nullable Lane math(String name) {
    Type type = call.type();
    if (Arrays.stream(call.arguments()).anyMatch(argument -> argument.type() != type)) {
      return null;
    }
    String stem = name.replaceFirst("f$", "");
    Operation operation =
        Operation.valueOf(
            Map.of("fmin", "minnum", "fmax", "maxnum", "trunc", "ftrunc")
                .getOrDefault(stem, stem)
                .toUpperCase(Locale.ROOT));
    // C lets fmin and fmax give either zero.
    int flags = call.flags() | (stem.startsWith("fm") ? Flags.NSZ : Flags.NONE);
    return run.operations.arithmetic.apply(
        new Arithmetic.Site(operation, flags, null, type, type), Operations.across(arguments, 0));
  }

  private Lane ofNumber(String name) {
    String x = lane(0).bits();
    int from = call.argument(0).type().scalarBits();
    int to = call.type().scalarBits();
    run.trap(name.endsWith("abs") ? eq(x, signedMin(from)) : FALSE);
    return new Lane(
        switch (name) {
          case "isdigit" ->
              ite(
                  of("bvult", of("bvsub", x, bits('0', from)), bits(10, from)),
                  bits(1, to),
                  bits(0, to));
          case "isascii" -> ite(of("bvult", x, bits(128, from)), bits(1, to), bits(0, to));
          case "toascii" -> resize(extract(x, 6, 0), 7, to, false);
          case "ffs", "ffsl", "ffsll" ->
              ite(
                  eq(x, bits(0, from)),
                  bits(0, to),
                  of("bvadd", Integers.zeroRun(x, from, false, to), bits(1, to)));
          case "fls", "flsl", "flsll" ->
              of("bvsub", bits(from, to), Integers.zeroRun(x, from, true, to));
          default -> resize(Integers.abs(x, from), from, to, false);
        },
        lane(0).poison());
  }

  /** The character at an offset from an argument, which is read on some condition. */
  private String read(int argument, int offset, String when) {
    Type type = call.argument(argument).type();
    Lane place =
        Lane.pointer(
            terms.plus(lane(argument).bits(), offset, run.universe.shapes.width(type)),
            FALSE,
            lane(argument).object());
    Octet octet =
        run.memory.read(
            place.object(), run.accesses.check(place, type, bits(1, Long.SIZE), 1, when));
    run.trap(and(when, or(octet.poison(), octet.undef())));
    return octet.bits();
  }

  /** Visits offsets below a limit. A step says, given that it runs, whether the next one does. */
  private void scan(String limit, BiFunction<Integer, String, String> step) {
    BigInteger known = valueOf(limit);
    String goesOn = TRUE;
    for (int i = 0; !goesOn.equals(FALSE); i++) {
      String isWithin =
          known == null
              ? of("bvugt", limit, bits(i, Long.SIZE))
              : known.compareTo(BigInteger.valueOf(i)) > 0 ? TRUE : FALSE;
      goesOn = terms.share(and(goesOn, isWithin));
      if (i == LONGEST) {
        run.paths.overrun = terms.share(or(run.paths.overrun, and(run.reached(), goesOn)));
        run.stop(goesOn);
        return;
      }
      goesOn = goesOn.equals(FALSE) ? FALSE : and(goesOn, step.apply(i, goesOn));
    }
  }

  private String length(int argument, String limit) {
    String[] length = {limit};
    scan(
        limit,
        (i, when) -> {
          String ends = terms.share(terms.same(read(argument, i, when), NUL));
          length[0] = terms.share(ite(and(when, ends), literal(i, Long.SIZE), length[0]));
          return not(ends);
        });
    return length[0];
  }

  /** C gives only the sign, so the size is a choice. */
  private Lane compare(String limit, boolean endsAtNul, boolean hasSign) {
    int width = call.type().scalarBits();
    String[] difference = {bits(0, width)};
    for (int i = 0; i < 2 && !endsAtNul; i++) {
      run.accesses.check(
          lane(i),
          call.argument(i).type(),
          limit,
          1,
          not(terms.same(limit, literal(0, Long.SIZE))));
    }
    scan(
        limit,
        (i, when) -> {
          String a = read(0, i, when);
          String b = read(1, i, when);
          String agree = terms.share(terms.same(a, b));
          difference[0] =
              terms.share(
                  ite(
                      and(when, not(agree)),
                      of(
                          "bvsub",
                          resize(a, Byte.SIZE, width, false),
                          resize(b, Byte.SIZE, width, false)),
                      difference[0]));
          return and(agree, endsAtNul ? not(terms.same(a, NUL)) : TRUE);
        });
    String any = run.operations.choices.next("order", width, "");
    String fits =
        and(
            ne(any, bits(0, width)),
            ne(difference[0], bits(0, width)),
            hasSign ? eq(bit(any, width - 1), bit(difference[0], width - 1)) : TRUE);
    return new Lane(ite(fits, any, difference[0]), FALSE);
  }

  private Lane search(String limit, boolean endsAtNul, boolean wantsLast) {
    String wanted = terms.share(extract(lane(1).bits(), Byte.SIZE - 1, 0));
    int width = run.universe.shapes.width(call.type());
    Lane[] found = {new Lane(literal(0, width), FALSE)};
    scan(
        limit,
        (i, when) -> {
          String character = read(0, i, when);
          String matches = terms.share(eq(character, wanted));
          found[0] =
              terms.share(
                  Lane.choose(
                      and(when, matches),
                      Lane.pointer(terms.plus(lane(0).bits(), i, width), FALSE, lane(0).object()),
                      found[0]));
          return and(
              wantsLast ? TRUE : not(matches), endsAtNul ? not(terms.same(character, NUL)) : TRUE);
        });
    return found[0];
  }

  private Lane copyString(String name) {
    String length = length(1, UNBOUNDED);
    Lane target = name.equals("strcat") ? into(length(0, UNBOUNDED)) : lane(0);
    run.accesses.transfer(
        call, target, lane(1), terms.share(of("bvadd", length, bits(1, Long.SIZE))), true);
    return name.equals("stpcpy") ? into(length) : lane(0);
  }

  private Lane copyThroughCharacter() {
    String wanted = terms.share(extract(lane(2).bits(), Byte.SIZE - 1, 0));
    String[] length = {size(3)};
    List<String> finds = new ArrayList<>();
    scan(
        size(3),
        (i, when) -> {
          String matches = terms.share(eq(read(1, i, when), wanted));
          finds.add(terms.share(and(when, matches)));
          length[0] = terms.share(ite(finds.get(i), literal(i + 1, Long.SIZE), length[0]));
          return not(matches);
        });
    run.accesses.transfer(call, lane(0), lane(1), length[0], true);
    Lane none = new Lane(literal(0, run.universe.shapes.width(call.type())), FALSE);
    return Lane.choose(terms.share(or(finds)), into(length[0]), none);
  }

  private Lane copyPadded(String name) {
    String length = length(1, size(2));
    String address =
        run.accesses.check(
            lane(0),
            call.argument(0).type(),
            size(2),
            1,
            not(terms.same(size(2), literal(0, Long.SIZE))));
    run.accesses.transfer(call, lane(0), lane(1), length, true);
    run.memory.fill(
        run.reached(),
        lane(0).object(),
        terms.share(of("bvadd", address, length)),
        terms.share(of("bvsub", size(2), length)),
        offset -> Octet.of(NUL));
    return name.equals("stpncpy") ? into(length) : lane(0);
  }
}
