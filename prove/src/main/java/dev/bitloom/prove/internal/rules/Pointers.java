package dev.bitloom.prove.internal.rules;

import static dev.bitloom.prove.internal.smt.Smt.and;
import static dev.bitloom.prove.internal.smt.Smt.bit;
import static dev.bitloom.prove.internal.smt.Smt.bits;
import static dev.bitloom.prove.internal.smt.Smt.extract;
import static dev.bitloom.prove.internal.smt.Smt.ite;
import static dev.bitloom.prove.internal.smt.Smt.ne;
import static dev.bitloom.prove.internal.smt.Smt.not;
import static dev.bitloom.prove.internal.smt.Smt.of;
import static dev.bitloom.prove.internal.smt.Smt.or;
import static dev.bitloom.prove.internal.smt.Smt.resize;

import dev.bitloom.prove.internal.meaning.AddressWalk;
import dev.bitloom.prove.internal.meaning.Integers;
import dev.bitloom.prove.internal.meaning.Meaning;
import dev.bitloom.prove.internal.meaning.Scalar;
import dev.bitloom.prove.internal.meaning.Step;
import dev.bitloom.prove.internal.smt.Smt;
import dev.bitloom.rules.language.Term;
import java.math.BigInteger;
import java.util.List;
import java.util.StringJoiner;

/**
 * Pointers in a rule's proof. One is the first and last address of its object and then its own
 * address, so two with the same address may yet differ. Null is all zeros.
 */
final class Pointers {
  /** How many addresses a pointer's bits hold. */
  static final int FIELDS = 3;

  /** A run is this many indices, each of which may be zero and so as good as absent. */
  private static final int RUN_LENGTH = 2;

  /** Beside its offset, an index in a run says if it is not zero, and if its scaling wrapped. */
  private static final int MARKS = 3;

  private final Encoding encoding;
  private final int width;

  Pointers(Encoding encoding) {
    this.encoding = encoding;
    width = encoding.types.indexBits();
  }

  int runBits() {
    return RUN_LENGTH * (width + MARKS);
  }

  /** Rules are proved both for the releases where this holds and for those where it does not. */
  String zeroStepIsBase() {
    return encoding.unknown(encoding.rule.pattern(), "zero step", "Bool");
  }

  String stride(Term element) {
    return encoding.unknown(element, "stride", Smt.sort(width));
  }

  /** The size as a guard sees it. */
  String size(Term element) {
    return ite(
        encoding.unknown(element, "fixed", "Bool"),
        resize(stride(element), width, Constants.NUMBER, false),
        bits(-1, Constants.NUMBER));
  }

  /** The meaning of an instruction that takes or gives a pointer, and looks into it. */
  Meaning meaning(Term term, Step step) {
    String first = step.operand(0);
    String poison = step.anyPoison();
    return switch (step.operation()) {
      case GEP -> gep(term, step);
      case PTRCAST -> step.operands().get(0);
      case PTRTOINT -> new Meaning(resize(address(first), width, step.to().bits(), false), poison);
      case PTRMASK ->
          new Meaning(moved(first, of("bvand", address(first), step.operand(1))), poison);
      case INTTOPTR -> {
        String object = encoding.unknown(term, "object", Smt.sort(FIELDS * width));
        yield new Meaning(moved(object, resize(first, step.from().bits(), width, false)), poison);
      }
      default -> Integers.meaning(onAddresses(step));
    };
  }

  private Step onAddresses(Step step) {
    List<Meaning> addresses =
        step.operands().stream().map(p -> new Meaning(address(p.bits()), p.poison())).toList();
    return new Step(
        step.operation(),
        addresses,
        step.predicate(),
        Scalar.integer(width),
        step.to(),
        step.flags(),
        step.choices());
  }

  private Meaning gep(Term gep, Step step) {
    String base = step.operand(0);
    AddressWalk walk =
        new AddressWalk(
            encoding.formula,
            address(base),
            width,
            step.flags(),
            at -> isInside(base, at),
            (at, offset) -> of("bvadd", at, offset));
    for (int i = 1; i < gep.operands().size(); i++) {
      Term element = gep.elements().get(i);
      if (element == null) {
        follow(step.operand(i), walk);
      } else {
        walk.byIndex(step.operand(i), encoding.types.of(gep.operand(i)).bits(), stride(element));
      }
    }
    return new Meaning(
        moved(base, walk.address()), or(step.anyPoison(), walk.poison(zeroStepIsBase())));
  }

  private void follow(String run, AddressWalk walk) {
    for (int low = 0; low < runBits(); low += width + MARKS) {
      String index = encoding.formula.share(extract(run, low + width + MARKS - 1, low));
      walk.byOffset(
          extract(index, width - 1, 0),
          ne(index, bits(0, width + MARKS)),
          bit(index, width),
          bit(index, width + 1));
    }
  }

  /** No object takes up half of the address space. */
  private String isInside(String pointer, String address) {
    String start = field(pointer, 2);
    String end = field(pointer, 1);
    return and(
        of("bvule", start, address),
        of("bvule", address, end),
        not(bit(of("bvsub", end, start), width - 1)));
  }

  private String address(String pointer) {
    return field(pointer, 0);
  }

  private String field(String pointer, int number) {
    return extract(pointer, (number + 1) * width - 1, number * width);
  }

  private String moved(String pointer, String address) {
    return of("concat", extract(pointer, FIELDS * width - 1, width), address);
  }

  String spell(BigInteger pointer) {
    return pointer.signum() == 0
        ? "null"
        : cut(pointer, 0, width)
            + " (of the object at "
            + cut(pointer, 2 * width, width)
            + " to "
            + cut(pointer, width, width)
            + ")";
  }

  String spellRun(BigInteger run) {
    StringJoiner offsets = new StringJoiner(" and ", "steps of ", " bytes");
    for (int low = 0; low < runBits(); low += width + MARKS) {
      offsets.add(Scalar.integer(width).spell(cut(run, low, width)));
    }
    return offsets.toString();
  }

  private static BigInteger cut(BigInteger bits, int low, int count) {
    return bits.shiftRight(low).mod(BigInteger.ONE.shiftLeft(count));
  }
}
