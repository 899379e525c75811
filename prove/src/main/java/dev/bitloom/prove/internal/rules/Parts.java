package dev.bitloom.prove.internal.rules;

import static dev.bitloom.prove.internal.smt.Smt.FALSE;
import static dev.bitloom.prove.internal.smt.Smt.TRUE;
import static dev.bitloom.prove.internal.smt.Smt.bit;
import static dev.bitloom.prove.internal.smt.Smt.bits;
import static dev.bitloom.prove.internal.smt.Smt.eq;
import static dev.bitloom.prove.internal.smt.Smt.extract;
import static dev.bitloom.prove.internal.smt.Smt.ite;
import static dev.bitloom.prove.internal.smt.Smt.not;
import static dev.bitloom.prove.internal.smt.Smt.of;
import static dev.bitloom.prove.internal.smt.Smt.or;
import static dev.bitloom.prove.internal.smt.Smt.toBit;

import dev.bitloom.prove.internal.meaning.Meaning;
import dev.bitloom.prove.internal.meaning.Scalar;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Vectors and aggregates in the proof of a rule that moves their lanes or members. The bits of one
 * are those of its parts, each after a bit that says if it is poison. An aggregate has several
 * members of each type that the rule takes out or puts in, and a path picks among those.
 */
final class Parts {
  static final int PATH_BITS = 2;
  static final int MEMBERS = 1 << PATH_BITS;

  private final Encoding encoding;
  private final Types types;

  Parts(Encoding encoding) {
    this.encoding = encoding;
    types = encoding.types;
  }

  boolean has(Term term) {
    return encoding.rule.typing().hasParts(term);
  }

  /** The type of each part; a term without parts is its only one. */
  List<Scalar> layout(Term term) {
    if (!encoding.rule.typing().isAggregate(term)) {
      return Collections.nCopies(types.lanes(term), types.of(term));
    }
    return encoding.rule.terms().stream()
        .filter(Term::movesMembers)
        .map(operation -> types.of(operation.member()))
        .distinct()
        .flatMap(type -> Collections.nCopies(MEMBERS, type).stream())
        .toList();
  }

  int width(Term term) {
    return layout(term).stream().mapToInt(part -> part.bits() + (has(term) ? 1 : 0)).sum();
  }

  List<Meaning> split(Term term, Meaning whole) {
    if (!has(term)) {
      return List.of(whole);
    }
    List<Meaning> parts = new ArrayList<>();
    int end = width(term);
    for (Scalar type : layout(term)) {
      String poison = or(whole.poison(), bit(whole.bits(), end - 1));
      parts.add(new Meaning(extract(whole.bits(), end - 2, end - 1 - type.bits()), poison));
      end -= type.bits() + 1;
    }
    return parts;
  }

  Meaning join(Term term, List<Meaning> parts) {
    if (!has(term)) {
      return parts.get(0);
    }
    List<String> pieces = parts.stream().map(p -> toBit(p.poison()) + " " + p.bits()).toList();
    return new Meaning(of("concat", String.join(" ", pieces)), FALSE);
  }

  /** The value with these bits, but no poison. */
  Meaning withoutPoison(Term term, String bits) {
    List<Meaning> parts = split(term, new Meaning(bits, FALSE));
    return join(term, parts.stream().map(part -> new Meaning(part.bits(), FALSE)).toList());
  }

  /** The value that has a number in every part. */
  Meaning filled(Term literal) {
    List<Meaning> parts = new ArrayList<>();
    for (Scalar type : layout(literal)) {
      String number = literal.isZeroLiteral() ? bits(0, type.bits()) : encoding.scalar(literal);
      parts.add(new Meaning(number, FALSE));
    }
    return join(literal, parts);
  }

  /** The meaning of an operation on lanes or members. */
  Meaning meaning(Term term, List<Meaning> operands) {
    List<Meaning> parts = new ArrayList<>(split(term.operand(0), operands.get(0)));
    Meaning last = operands.get(operands.size() - 1);
    if (term.is(Operation.SHUFFLE)) {
      parts.addAll(split(term.operand(1), operands.get(1)));
      return shuffle(term, parts, split(term.operand(2), last));
    }
    List<String> hits = hits(term, last.bits(), parts.size());
    String misses = encoding.formula.share(or(last.poison(), not(or(hits))));
    if (operands.size() == 2) {
      return poisonedIf(misses, pick(parts, hits, types.of(term)));
    }
    for (int i = 0; i < parts.size(); i++) {
      parts.set(i, poisonedIf(misses, choose(hits.get(i), operands.get(1), parts.get(i))));
    }
    return join(term, parts);
  }

  /** The first of the members among which an operation's path picks. */
  int firstMember(Term operation) {
    return layout(operation.operand(0)).indexOf(types.of(operation.member()));
  }

  /** For each part, whether the index or the path names it. */
  private List<String> hits(Term term, String index, int count) {
    Term last = term.operand(term.operands().size() - 1);
    int width = term.movesMembers() ? PATH_BITS : types.of(last).bits();
    int first = term.movesMembers() ? firstMember(term) : 0;
    return IntStream.range(-first, count - first)
        .mapToObj(i -> i >= 0 && Scalar.integer(width).holds(i) ? eq(index, bits(i, width)) : FALSE)
        .toList();
  }

  /** A mask's undefined lane gives poison. Where it would give undef, the mask is not matched. */
  private Meaning shuffle(Term term, List<Meaning> inputs, List<Meaning> mask) {
    List<Meaning> lanes = new ArrayList<>();
    for (Meaning lane : mask) {
      List<String> hits = hits(term, lane.bits(), inputs.size());
      encoding.formula.assume(or(hits));
      lanes.add(poisonedIf(lane.poison(), pick(inputs, hits, types.of(term))));
    }
    return join(term, lanes);
  }

  private static Meaning pick(List<Meaning> parts, List<String> hits, Scalar type) {
    Meaning found = new Meaning(bits(0, type.bits()), TRUE);
    for (int i = 0; i < parts.size(); i++) {
      found = choose(hits.get(i), parts.get(i), found);
    }
    return found;
  }

  private static Meaning choose(String condition, Meaning a, Meaning b) {
    return new Meaning(ite(condition, a.bits(), b.bits()), ite(condition, a.poison(), b.poison()));
  }

  private static Meaning poisonedIf(String condition, Meaning value) {
    return new Meaning(value.bits(), or(condition, value.poison()));
  }
}
