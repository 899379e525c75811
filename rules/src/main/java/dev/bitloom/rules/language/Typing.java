package dev.bitloom.rules.language;

import dev.bitloom.rules.language.Term.Kind;
import dev.bitloom.rules.language.Term.Sort;
import dev.bitloom.rules.language.TypeVariable.Domain;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The element type and shape of each term, found by unification. A rule has two typings: what any
 * match of its pattern guarantees, and what the whole rule needs. The matcher tests the difference.
 */
public final class Typing {
  private final Location location;
  private final Map<Term, TypeVariable> types = new HashMap<>();
  private final Map<Term, TypeVariable> shapes = new HashMap<>();

  private final TypeVariable index = new TypeVariable();

  private final TypeVariable scalar = new TypeVariable();

  private Typing(Location location) {
    scalar.restrict(Domain.SCALAR, 0);
    this.location = location;
    index.restrict(Domain.INTEGER, 0);
  }

  static Typing ofPattern(Collection<Term> pattern, Location location) {
    Typing typing = new Typing(location);
    pattern.stream()
        .filter(term -> term.is(Kind.INSTRUCTION))
        .forEach(typing::constrainInstruction);
    return typing;
  }

  static Typing ofRule(Rewrite rewrite, Set<Term> pattern, Set<Term> all, Location location) {
    Typing typing = new Typing(location);
    all.forEach(typing::constrain);
    rewrite.annotations().forEach(typing::annotate);
    typing.share(rewrite.pattern(), rewrite.result(), "the result");
    all.stream()
        .filter(term -> term.is(Operation.SHUFFLE))
        .forEach(t -> typing.keepMask(t, pattern));
    all.forEach(term -> typing.settleDomain(term, rewrite.pattern()));
    all.forEach(term -> typing.settleType(term, pattern, rewrite.pattern()));
    all.forEach(term -> typing.settleDomain(term, rewrite.pattern()));
    all.forEach(typing::settlePredicates);
    all.stream().filter(term -> term.is(Kind.PREDICATE)).forEach(typing::checkPredicate);
    all.forEach(term -> typing.checkPointers(term, pattern));
    if (all.stream().anyMatch(Term::movesLanes)) {
      // A proof of such a rule knows which values are vectors, so the others must not be.
      all.stream()
          .filter(term -> isOperand(term) && !typing.isVector(term))
          .forEach(term -> typing.scalar.unify(typing.shape(term)));
    }
    all.forEach(typing::checkParts);
    return typing;
  }

  /** The integer type that offsets are computed in. A rule's pointers share one address space. */
  public TypeVariable indexType() {
    return index.find();
  }

  /** The term's element type; for a predicate, only whether it compares floats. */
  public TypeVariable type(Term term) {
    return types.computeIfAbsent(term, unused -> new TypeVariable()).find();
  }

  public TypeVariable shape(Term term) {
    return shapes.computeIfAbsent(term, unused -> new TypeVariable()).find();
  }

  /**
   * Whether the rule sees the term's lanes; any other term may be a vector of which it sees one.
   */
  public boolean isVector(Term term) {
    return shape(term).domain() == Domain.VECTOR;
  }

  public boolean isAggregate(Term term) {
    return type(term).domain() == Domain.AGGREGATE;
  }

  public int predicateCode(Term predicate) {
    return Predicates.code(predicate.name(), !type(predicate).isFloat());
  }

  private void constrain(Term term) {
    switch (term.kind()) {
      case INSTRUCTION -> {
        constrainInstruction(term);
        // Older releases allow other types, so a match does not guarantee these.
        if (term.is(Operation.PTRMASK)) {
          unify(type(term), type(term.operand(0)), "ptrmask");
          unify(index, type(term.operand(1)), "ptrmask");
        }
      }
      case CALL -> constrainCall(term);
      case DECIMAL -> restrict(term, Domain.FLOAT, 0, "a decimal");
      case IMMEDIATE, LITERAL -> unify(type(term), type(term.operand(0)), "a constant");
      default -> {}
    }
  }

  private void constrainInstruction(Term term) {
    Operation operation = term.operation();
    TypeVariable first = new TypeVariable();
    for (int i = 0; i <= operation.arity(); i++) {
      Term part = i < operation.arity() ? term.operand(i) : term;
      char letter = i < operation.arity() ? operation.operandLetter(i) : operation.resultLetter();
      if (part.isPair() != (letter == 'p')) {
        throw new RuleException(location, "only value and overflow take apart an overflow pair");
      }
      if (operation.movesLanes() || operation.movesMembers()) {
        constrainPart(term, part, letter);
        continue;
      }
      boolean truth = letter == 'b' || letter == 's';
      restrict(part, truth ? Domain.INTEGER : domainOf(letter), truth ? 1 : 0, operation.keyword());
      if ("ifoap".indexOf(letter) >= 0) {
        unify(first, type(part), operation.keyword());
      }
      // A scalar may stand for every lane in a select's condition, and anywhere in a gep.
      if (letter != 's' && operation != Operation.GEP) {
        unify(shape(term), shape(part), operation.keyword());
      }
    }
    term.elements().keySet().forEach(i -> restrict(term.operand(i), Domain.INTEGER, 0, "an index"));
    if (operation.isCompare()) {
      Domain domain = operation == Operation.FCMP ? Domain.FLOAT : Domain.INTEGER;
      restrict(term.predicate(), domain, 0, operation.keyword());
    }
    if (term.flags().entrySet().stream()
        .anyMatch(flag -> flag.getKey().isFastMath() && flag.getValue().is(Builtin.TRUE))) {
      restrict(term.operand(operation.arity() - 1), Domain.FLOAT, 0, "a fast-math flag");
    }
  }

  /** An operand or the result of an operation on lanes or members. */
  private void constrainPart(Term term, Term part, char letter) {
    String role = term.operation().keyword();
    Term whole = term.operand(0);
    if ("vewA".indexOf(letter) >= 0) {
      unify(type(whole), type(part), role);
    }
    if (letter == 'n' || letter == 'k') {
      restrict(part, Domain.INTEGER, letter == 'k' ? Integer.SIZE : 0, role);
    } else if (letter == 'A') {
      restrict(part, Domain.AGGREGATE, 0, role);
    }
    switch (letter) {
      case 'e', 'n', 'A' -> unify(scalar, shape(part), role);
      case 'v', 'w', 'k' -> {
        unify(shape(letter == 'v' ? whole : term), shape(part), role);
        if (!shape(part).restrict(Domain.VECTOR, 0)) {
          throw mismatch(role);
        }
      }
      default -> {}
    }
  }

  /** A mask means the same only on operands of the same length. */
  private void keepMask(Term shuffle, Set<Term> pattern) {
    Term mask = shuffle.operand(2);
    List<Term> matched =
        pattern.stream().filter(t -> t.is(Operation.SHUFFLE) && t.operand(2) == mask).toList();
    if (!mask.isZeroLiteral() && (matched.isEmpty() || !mask.is(Kind.VARIABLE))) {
      throw new RuleException(location, "a mask is 0, or a name that the pattern gives to one");
    }
    matched.forEach(t -> unify(shape(t.operand(0)), shape(shuffle.operand(0)), "a mask"));
  }

  /** Refuses what the prover has no meaning for where it sees every lane or member. */
  private void checkParts(Term term) {
    boolean whole = hasParts(term);
    boolean takesWhole = term.operands().stream().anyMatch(this::hasParts);
    boolean nests = term.movesMembers() && hasParts(term.member());
    boolean refused =
        switch (term.kind()) {
          case SYMBOL, IMMEDIATE -> whole;
          case CALL -> takesWhole && term.builtin().isAnalysis();
          case INSTRUCTION ->
              nests
                  || (whole
                      && (term.is(Operation.FREEZE) || term.is(Operation.GEP) || term.isPair()));
          default -> false;
        };
    if (refused || (isVector(term) && type(term).isPointer())) {
      throw new RuleException(
          location,
          "a vector or aggregate that is taken apart cannot also be a member, a named constant,"
              + " of pointers, frozen or analysed");
    }
  }

  public boolean hasParts(Term term) {
    return isVector(term) || isAggregate(term);
  }

  private void constrainCall(Term term) {
    Builtin builtin = term.builtin();
    TypeVariable first = new TypeVariable();
    TypeVariable predicates = new TypeVariable();
    for (int i = 0; i <= builtin.arity(); i++) {
      Term part = i < builtin.arity() ? term.operand(i) : term;
      char letter = i < builtin.arity() ? builtin.argumentLetter(i) : builtin.resultLetter();
      if (letter == 'p') {
        unify(predicates, type(part), "predicates");
      } else if (letter == '1' || letter == 'B') {
        restrict(part, Domain.INTEGER, 1, "a condition");
      } else if ("nkbm".indexOf(letter) < 0) {
        restrict(part, domainOf(letter), 0, "a guard or constant");
        if ("jgyz".indexOf(letter) < 0) {
          unify(first, type(part), "a guard or constant");
        }
      }
      if (part.sort() == Sort.VALUE && builtin.isAnalysis()) {
        shape(term).unify(shape(part));
      }
    }
    if (builtin == Builtin.PRECISION || builtin == Builtin.MAX_EXPONENT) {
      restrict(term.operand(0), Domain.FLOAT, 0, "a float's format");
    }
  }

  private static Domain domainOf(char letter) {
    return switch (letter) {
      case 'i', 'j', 'u', 'p' -> Domain.INTEGER;
      case 'f', 'g', 'w' -> Domain.FLOAT;
      case 'o' -> Domain.INTEGER_OR_POINTER;
      case 'r' -> Domain.POINTER;
      default -> Domain.ANY;
    };
  }

  private void annotate(Rewrite.Annotation annotation) {
    Term like = annotation.like();
    String keyword = annotation.keyword();
    if (like != null) {
      unify(type(annotation.subject()), type(like), ":" + keyword);
    } else if (keyword.equals("index")) {
      unify(index, type(annotation.subject()), ":index");
    } else if (keyword.equals("ptr")) {
      restrict(annotation.subject(), Domain.POINTER, 0, ":ptr");
    } else if (keyword.equals("float")) {
      restrict(annotation.subject(), Domain.FLOAT, 0, ":float");
    } else {
      int width = keyword.equals("int") ? 0 : Integer.parseInt(keyword.substring(1));
      restrict(annotation.subject(), Domain.INTEGER, width, ":" + keyword);
    }
  }

  private void share(Term a, Term b, String role) {
    if (a.isPair() != b.isPair()) {
      throw mismatch(role);
    }
    unify(type(a), type(b), role);
    unify(shape(a), shape(b), role);
  }

  /**
   * What has bits to compute with is an integer unless it is a float. So is a value that is both
   * compared and returned, since pointers that are equal may still point to different objects.
   */
  private void settleDomain(Term term, Term root) {
    boolean numeric =
        term.sort() == Sort.CONSTANT
            || (term.is(Kind.LITERAL) && !term.isZeroLiteral())
            || (term == root && type(term).domain() == Domain.INTEGER_OR_POINTER);
    if (term.is(Kind.CALL) && term.builtin().readsTypes()) {
      term.operands().forEach(operand -> type(operand).restrict(Domain.INTEGER, 0));
    } else if (numeric && !type(term).isFloat()) {
      type(term).restrict(Domain.INTEGER, 0);
    }
  }

  /** A term whose type nothing decides takes the only type of its kind that the pattern has. */
  private void settleType(Term term, Set<Term> pattern, Term root) {
    if (term.sort() != Sort.VALUE && term.sort() != Sort.CONSTANT) {
      return;
    }
    List<Term> values = pattern.stream().filter(Typing::isOperand).toList();
    if (term.sort() == Sort.VALUE && values.stream().noneMatch(v -> shape(v) == shape(term))) {
      shape(root).unify(shape(term));
    }
    Set<TypeVariable> candidates = new LinkedHashSet<>();
    for (Term value : values) {
      if (type(value) == type(term) || type(term).width() != 0 || type(term) == indexType()) {
        return;
      }
      if (type(value).width() != 1
          && type(value).isFloat() == type(term).isFloat()
          && type(value).isPointer() == type(term).isPointer()) {
        candidates.add(type(value));
      }
    }
    if (candidates.size() != 1) {
      throw new RuleException(
          location, "the type of a cast, constant or 'width' is not clear; add ':x' or 'width(x)'");
    }
    unify(candidates.iterator().next(), type(term), "a constant");
  }

  private static boolean isOperand(Term term) {
    return term.sort() == Sort.VALUE || term.is(Kind.SYMBOL);
  }

  private void settlePredicates(Term term) {
    if (term.is(Builtin.HOLDS) || term.is(Builtin.KNOWN) || term.is(Builtin.GIVEN)) {
      Domain domain = type(term.operand(1)).isFloat() ? Domain.FLOAT : Domain.INTEGER;
      restrict(term.operand(0), domain, 0, "a predicate");
    }
  }

  private void checkPointers(Term term, Set<Term> pattern) {
    if (type(term) == indexType()
        && (indexType().width() != 0 || pattern.stream().noneMatch(t -> type(t).isPointer()))) {
      throw new RuleException(
          location, ":index needs a pointer in the pattern, and no fixed width");
    }
    boolean computes =
        term.sort() == Sort.CONSTANT || (term.is(Kind.LITERAL) && !term.isZeroLiteral());
    if (computes && type(term).isPointer()) {
      throw new RuleException(location, "the only constant pointer is 0");
    }
    if (term.is(Kind.CALL)
        && (term.builtin().isAnalysis() || term.builtin().readsTypes())
        && term.operands().stream().anyMatch(operand -> type(operand).isPointer())) {
      throw new RuleException(location, "no analysis or width applies to a pointer");
    }
  }

  private void checkPredicate(Term predicate) {
    if (predicateCode(predicate) < 0) {
      throw mismatch("the predicate " + predicate.name());
    }
  }

  private void restrict(Term term, Domain domain, int width, String role) {
    if (!type(term).restrict(domain, width)) {
      throw mismatch(role);
    }
  }

  private void unify(TypeVariable a, TypeVariable b, String role) {
    if (!a.unify(b)) {
      throw mismatch(role);
    }
  }

  private RuleException mismatch(String role) {
    return new RuleException(location, "the types do not agree at " + role);
  }
}
