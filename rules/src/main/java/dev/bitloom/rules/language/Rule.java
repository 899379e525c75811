package dev.bitloom.rules.language;

import dev.bitloom.rules.language.Term.Kind;
import dev.bitloom.rules.language.Term.Sort;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One checked rewrite: a result line of a rule, with its loop variables bound. */
public final class Rule {
  /**
   * The {@code rule} line and the options that followed it.
   *
   * @param ordered whether the pattern matches only as written, with nothing commuted
   * @param late whether it waits until the other rules and the folds have been tried
   * @param growth how many more instructions it may make than die
   * @param proofLimit the widest integer at which the solver can finish
   */
  public record Heading(
      String name, Location location, boolean ordered, boolean late, int growth, int proofLimit) {
    static Heading of(String name, Location location) {
      return new Heading(name, location, false, false, 0, Integer.MAX_VALUE);
    }

    Heading withOrder() {
      return new Heading(name, location, true, late, growth, proofLimit);
    }

    Heading withLateness() {
      return new Heading(name, location, ordered, true, growth, proofLimit);
    }

    Heading withGrowth(int instructions) {
      return new Heading(name, location, ordered, late, instructions, proofLimit);
    }

    Heading withProofLimit(int width) {
      return new Heading(name, location, ordered, late, growth, width);
    }
  }

  private final Heading heading;
  private final Location location;
  private final String text;
  private final Rewrite rewrite;
  private final Set<Term> matched;
  private final Set<Term> terms;
  private final Set<Term> kept;
  private final Set<Term> observed;
  private final List<Term> built;
  private final List<Term> made;
  private final List<Term> dying;
  private final Typing guaranteed;
  private final Typing typing;

  Rule(Heading heading, Location location, String text, Rewrite rewrite) {
    this.heading = heading;
    this.location = location;
    this.text = text;
    this.rewrite = rewrite;
    matched = Term.reach(List.of(pattern()), term -> true);
    List<Term> roots = new ArrayList<>(List.of(pattern(), result()));
    roots.addAll(guards());
    terms = Term.reach(roots, term -> true);
    kept = Term.reach(List.of(result()), term -> term.is(Kind.INSTRUCTION));
    built = kept.stream().filter(t -> t.is(Kind.INSTRUCTION) && !matched.contains(t)).toList();
    made = built.stream().filter(term -> !isConstant(term)).toList();
    dying = matched.stream().filter(t -> t.is(Kind.INSTRUCTION) && !kept.contains(t)).toList();
    observed = findObserved();
    guaranteed = Typing.ofPattern(matched, location);
    typing = Typing.ofRule(rewrite, matched, terms, location);
    terms.forEach(this::checkPlace);
    checkCost();
  }

  private Set<Term> findObserved() {
    List<Term> roots = new ArrayList<>(List.of(result()));
    for (Term term : terms) {
      if (term.is(Kind.CALL) && term.builtin().isAnalysis()) {
        roots.addAll(term.operands());
      }
    }
    roots.removeIf(root -> root.sort() != Sort.VALUE);
    Set<Term> found = new LinkedHashSet<>(Term.reach(roots, term -> term.is(Kind.INSTRUCTION)));
    found.retainAll(matched);
    return found;
  }

  private void checkPlace(Term term) {
    boolean isName =
        term.is(Kind.VARIABLE) || term.is(Kind.SYMBOL) || term.is(Kind.PREDICATE_VARIABLE);
    if (isName && !matched.contains(term)) {
      throw new RuleException(location, "the pattern does not bind '" + term.name() + "'");
    }
    if (term.is(Kind.INSTRUCTION)) {
      boolean resultOnly = term.is(Operation.ZCAST) || term.is(Operation.SCAST);
      boolean patternOnly =
          term.operation().isEitherLogic()
              || term.is(Operation.INTTOPTR)
              // Only the root tells what type a new gep must have.
              || (term.is(Operation.GEP) && term != result());
      if (matched.contains(term) ? resultOnly : patternOnly) {
        throw new RuleException(location, term.operation().keyword() + " cannot be used here");
      }
    } else if (!term.is(Kind.CALL) || !term.builtin().readsTypes()) {
      if (term.operands().stream().anyMatch(t -> t.is(Kind.INSTRUCTION) && !matched.contains(t))) {
        throw new RuleException(location, "a guard can ask only about values of the pattern");
      }
    }
  }

  private void checkCost() {
    if (kept.contains(pattern())) {
      throw new RuleException(location, "the result uses the instruction that it replaces");
    }
    long least =
        made.stream().filter(t -> !t.is(Operation.ZCAST) && !t.is(Operation.SCAST)).count();
    if (least > dying().size() + heading.growth) {
      throw new RuleException(
          location,
          "makes "
              + least
              + " instructions where at most "
              + dying().size()
              + " die; if that is meant, say 'grows N'");
    }
  }

  public Heading heading() {
    return heading;
  }

  public String name() {
    return heading.name;
  }

  /** The line of the result. */
  public Location location() {
    return location;
  }

  /** The rewrite on one line, with loop variables replaced. */
  public String text() {
    return text;
  }

  public Term pattern() {
    return rewrite.pattern();
  }

  public List<Term> guards() {
    return rewrite.guards();
  }

  public Term result() {
    return rewrite.result();
  }

  /** Every term, parts before the terms that use them. */
  public Set<Term> terms() {
    return terms;
  }

  /** The terms of the pattern, in the same order. */
  public Set<Term> matched() {
    return matched;
  }

  /**
   * Whether the result or an analysis sees this part of the pattern as it stands in the code. Then
   * its unmentioned flags and its poison lanes matter, and an equivalent form will not do.
   */
  public boolean isObserved(Term term) {
    return observed.contains(term);
  }

  /** The new instructions of the result, operands first. */
  public List<Term> built() {
    return built;
  }

  /** The new instructions that do not fold to constants. */
  public List<Term> made() {
    return made;
  }

  private boolean isConstant(Term term) {
    return term.isConstantOperand()
        || (built.contains(term) && term.operands().stream().allMatch(this::isConstant));
  }

  /** The instructions of the pattern that die if nothing else uses them, the root last. */
  public List<Term> dying() {
    return dying;
  }

  /** The instructions of the pattern that use a term, once for each use. */
  public List<Term> users(Term used) {
    List<Term> users = new ArrayList<>();
    for (Term user : matched) {
      user.operands().stream()
          .filter(operand -> operand == used)
          .forEach(unused -> users.add(user));
    }
    return users;
  }

  /** Whether anything asks if an instruction of the pattern has the flag. */
  public boolean isTested(Term instruction, Flag flag) {
    return terms.stream()
        .anyMatch(
            t -> t.is(Kind.FLAG_TEST) && t.flag() == flag && t.operands().contains(instruction));
  }

  /** Whether it builds nothing. */
  public boolean isSimplification() {
    return built.isEmpty();
  }

  /** The flags that it may give the root in place; none for a rule that replaces the root. */
  public Set<Flag> addedFlags() {
    return rewrite.addedFlags();
  }

  public Stage stage() {
    if (heading.late || !addedFlags().isEmpty()) {
      return Stage.LATE;
    }
    return isSimplification() ? Stage.SIMPLIFY : Stage.COMBINE;
  }

  /** Whether it sees the lanes of some vector, or the members of some aggregate. */
  public boolean hasParts() {
    return terms.stream().anyMatch(typing::hasParts);
  }

  /** Whether some value is a pointer, and cannot be an integer instead. */
  public boolean hasPointers() {
    return matched.stream().anyMatch(term -> typing.type(term).isPointer());
  }

  /** What any match of the pattern guarantees about types. */
  public Typing guaranteed() {
    return guaranteed;
  }

  public Typing typing() {
    return typing;
  }

  @Override
  public String toString() {
    return location + ": " + name() + ": " + text;
  }
}
