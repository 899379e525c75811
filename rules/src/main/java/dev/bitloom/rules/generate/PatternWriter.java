package dev.bitloom.rules.generate;

import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Predicates;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.Term;
import dev.bitloom.rules.language.Term.Kind;
import dev.bitloom.rules.language.TypeVariable;
import dev.bitloom.rules.language.TypeVariable.Domain;
import dev.bitloom.rules.language.Typing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the code that matches a rule's pattern, in every form that the engine allows. */
final class PatternWriter {
  private final Scope scope;
  private final Rule rule;
  private final Set<Term> expanded = new HashSet<>();

  /** Compares that are matched inverted when a variable is 1. */
  private final Map<Term, String> inversions = new HashMap<>();

  PatternWriter(Scope scope) {
    this.scope = scope;
    rule = scope.rule;
  }

  void write() {
    Term root = rule.pattern();
    scope.bind(root, "root");
    // The dispatcher has seen to the opcode, but several operations share some opcodes, and a
    // call may have bundles.
    if (!root.operation().irName().equals(root.operation().name())
        || root.operation().isIntrinsic()) {
      scope.require(test(root, "root"));
    }
    expand(root);
    requireTypes();
    if (rule.hasPointers()) {
      requireAddressSpace();
    }
    rule.matched().forEach(this::requireIntact);
  }

  private void expand(Term term) {
    if (!term.is(Kind.INSTRUCTION) || !expanded.add(term)) {
      return;
    }
    String value = scope.name(term);
    requireFlags(term, value);
    if (term.is(Operation.SHUFFLE) && term.operand(2).is(Kind.VARIABLE)) {
      scope.require("makesNoUndef(" + value + ")");
    }
    if (term.is(Operation.GEP)) {
      matchGep(term, value);
    } else {
      List<String> operands =
          term.is(Operation.SELECT) ? selectOperands(term, value) : operands(term, value);
      for (int i = 0; i < operands.size(); i++) {
        if (term.operand(i).is(Kind.MEMBER)) {
          matchMember(term.operand(i), value + ".indices()");
        } else {
          matchShallow(term.operand(i), operands.get(i));
        }
      }
    }
    term.operands().forEach(this::expand);
  }

  /** The operands after a run of indices are counted from the end. */
  private void matchGep(Term gep, String value) {
    int size = gep.operands().size();
    int singles = 1 + gep.elements().size();
    String count = value + ".operandCount()";
    scope.require(count + (singles == size ? " == " : " >= ") + singles);
    boolean afterRun = false;
    for (int i = 0; i < size; i++) {
      Term operand = gep.operand(i);
      if (operand.is(Kind.INDICES)) {
        scope.bind(operand, value + ", " + i + ", " + count + " - " + (size - 1 - i));
        afterRun = true;
        continue;
      }
      String position = afterRun ? count + " - " + (size - i) : Integer.toString(i);
      matchShallow(operand, value + ".operand(" + position + ")");
      Term element = gep.elements().get(i);
      if (element != null) {
        matchElement(element, "elementAt(" + value + ", " + position + ")");
      }
    }
  }

  /** A proof takes two paths to be the same or apart. */
  private void matchMember(Term member, String path) {
    String earlier = scope.find(member);
    if (earlier != null) {
      scope.require("isSamePath(" + earlier + ", " + path + ")");
      return;
    }
    String name = scope.declare("int[]", path);
    for (Term other : rule.matched()) {
      if (other.is(Kind.MEMBER) && scope.find(other) != null) {
        scope.require("!areNested(" + scope.name(other) + ", " + name + ")");
      }
    }
    scope.bind(member, name);
  }

  private void matchElement(Term element, String type) {
    String earlier = scope.find(element);
    if (earlier == null) {
      scope.bind(element, scope.declare("Type", type));
    }
    scope.require(earlier == null ? scope.name(element) + " != null" : type + " == " + earlier);
  }

  private void requireFlags(Term term, String value) {
    Set<Flag> flags = term.flags().keySet();
    // Releases that lack these two flags can only ask an analysis, which comes last.
    if (!flags.isEmpty() && !flags.contains(Flag.DISJOINT) && !flags.contains(Flag.NNEG)) {
      scope.require(Expressions.hasFlags(term, value, flags));
    }
  }

  private List<String> selectOperands(Term select, String value) {
    Term condition = select.operand(0);
    String first = value + ".operand(0)";
    if (rule.heading().ordered()
        || !isReplaceable(condition)
        || !condition.operation().isCompare()) {
      return List.of(first, value + ".operand(1)", value + ".operand(2)");
    }
    String way = scope.bothWays();
    inversions.put(condition, way);
    return List.of(first, value + ".operand(1 + " + way + ")", value + ".operand(2 - " + way + ")");
  }

  /** Whether nothing would notice if an equivalent instruction stood in this one's place. */
  private boolean isReplaceable(Term term) {
    return term.is(Kind.INSTRUCTION) && !rule.isObserved(term) && rule.users(term).size() == 1;
  }

  private List<String> operands(Term term, String value) {
    Operation operation = term.operation();
    String way = operation.commutes() && !rule.heading().ordered() ? order(term, value) : "0";
    List<String> operands = new ArrayList<>();
    for (int i = 0; i < operation.arity(); i++) {
      String index = way.equals("0") || i == 2 ? Integer.toString(i) : i == 0 ? way : "1 - " + way;
      operands.add(
          operation.isEitherLogic()
              ? "logicOperand("
                  + value
                  + ", "
                  + index
                  + ", "
                  + operation.irName().equals("AND")
                  + ")"
              : value + ".operand(" + index + ")");
    }
    if (operation.isCompare()) {
      matchPredicate(term, value, way, operands);
    }
    return operands;
  }

  /** The index of the operand that the pattern's first is matched with. */
  private String order(Term term, String value) {
    Term left = term.operand(0);
    Term right = term.operand(1);
    if (left.isConstantOperand() != right.isConstantOperand()
        && !term.operation().isEitherLogic()) {
      return scope.declare(
          "int", (right.isConstantOperand() ? "" : "1 - ") + "varyingSide(" + value + ")");
    }
    boolean interchangeable =
        left == right
            || (isUnconstrained(left) && isUnconstrained(right) && rule.guards().isEmpty());
    return interchangeable && !term.operation().isCompare() ? "0" : scope.bothWays();
  }

  private boolean isUnconstrained(Term term) {
    return term.is(Kind.VARIABLE) && rule.users(term).size() == 1;
  }

  private void matchPredicate(Term compare, String value, String way, List<String> operands) {
    Term predicate = compare.predicate();
    String found =
        "predicate(" + value + ", " + way + ", " + inversions.getOrDefault(compare, "0") + ")";
    if (predicate.is(Kind.PREDICATE_VARIABLE)) {
      scope.bind(predicate, scope.declare("int", found));
      return;
    }
    int wanted = rule.typing().predicateCode(predicate);
    Term limit = compare.operand(1);
    boolean adjustable =
        Predicates.isIntegerOrder(wanted)
            && (limit.is(Kind.SYMBOL) || limit.is(Kind.LITERAL))
            && !rule.heading().ordered()
            && isReplaceable(compare)
            && compare.flags().isEmpty()
            && !rule.isTested(compare, Flag.SAMESIGN);
    if (adjustable) {
      String adjusted =
          scope.declare(
              "Value", "limitFor(" + wanted + ", " + found + ", " + operands.get(1) + ")");
      scope.require(adjusted + " != null");
      operands.set(1, adjusted);
    } else {
      scope.require(found + " == " + wanted);
    }
  }

  private void matchShallow(Term term, String operand) {
    String earlier = scope.find(term);
    if (earlier != null) {
      scope.require(operand + " == " + earlier);
      return;
    }
    String value = operand.contains("(") ? scope.declare("Value", operand) : operand;
    scope.bind(term, value);
    if (!term.is(Kind.VARIABLE)) {
      scope.require(test(term, value));
    }
  }

  private String test(Term term, String value) {
    return switch (term.kind()) {
      case SYMBOL -> (scope.isFloat(term) ? "areFloats(" : "areIntegers(") + value + ")";
      case POISON -> "isPoison(" + value + ")";
      case UNDEF -> "isUndef(" + value + ")";
      case LITERAL -> {
        if (term.isZeroLiteral()) {
          yield "isZero(" + value + ")";
        }
        yield scope.isFloat(term)
            ? "isDecimal(" + value + ", " + Expressions.decimal(term.operand(0).decimal()) + ")"
            : "isNumber(" + value + ", " + term.operand(0).number() + "L)";
      }
      default -> operationTest(term.operation(), value);
    };
  }

  private static String operationTest(Operation operation, String value) {
    return switch (operation) {
      case ANYAND, ANYOR -> "isLogic(" + value + ", " + (operation == Operation.ANYAND) + ")";
      case ASINT, ASFLOAT -> "isLaneBitcast(" + value + ", " + (operation == Operation.ASINT) + ")";
      case GEP -> "isGep(" + value + ")";
      case PTRCAST -> "isPointerCast(" + value + ")";
      case VALUE, OVERFLOW ->
          "isField(" + value + ", " + (operation == Operation.VALUE ? 0 : 1) + ")";
      default ->
          operation.isIntrinsic()
              ? "intrinsic(" + value + ") == Intrinsic." + operation.irName()
              : value + ".opcode() == Opcode." + operation.irName();
    };
  }

  /** Tests whatever the rule needs of types that the pattern's shape does not guarantee. */
  private void requireTypes() {
    Typing given = rule.guaranteed();
    Typing needed = rule.typing();
    Map<TypeVariable, Term> elements = new HashMap<>();
    Map<TypeVariable, Term> shapes = new HashMap<>();
    Set<TypeVariable> done = new HashSet<>();
    for (Term value : scope.values()) {
      String name = scope.name(value);
      if (done.add(given.type(value))) {
        Term first = elements.putIfAbsent(needed.type(value), value);
        int width = needed.type(value).width();
        if (width != given.type(value).width()) {
          scope.require("isInteger(" + name + ", " + width + ")");
        } else if (first != null && width == 0) {
          scope.require("sameElement(" + scope.name(first) + ", " + name + ")");
        } else if (needed.type(value).domain() != given.type(value).domain()
            && !hasNumericConstant(given.type(value))) {
          scope.require(domainTest(needed.type(value).domain()) + "(" + name + ")");
        }
      }
      if (done.add(given.shape(value))) {
        Term first = shapes.putIfAbsent(needed.shape(value), value);
        if (first != null) {
          scope.require("sameShape(" + scope.name(first) + ", " + name + ")");
        } else if (needed.shape(value).domain() != given.shape(value).domain()) {
          scope.require(domainTest(needed.shape(value).domain()) + "(" + name + ")");
        }
      }
    }
  }

  /** A proof has one address space, and takes an address to be as wide as an index. */
  private void requireAddressSpace() {
    String first = scope.pointer();
    for (Term value : scope.values()) {
      String name = scope.name(value);
      if (scope.isIndex(value)) {
        scope.require("width(" + name + ") == " + scope.width(value));
      } else if (rule.typing().type(value).isPointer() && !name.equals(first)) {
        scope.require("sameSpace(" + first + ", " + name + ")");
      }
    }
    if (rule.terms().stream().anyMatch(t -> t.is(Operation.PTRTOINT) || t.is(Operation.INTTOPTR))) {
      scope.require("r.isIntegral(" + first + ")");
    }
    if (rule.terms().stream().anyMatch(this::seesBitsAboveIndex)) {
      scope.require("r.isFlat(" + first + ")");
    }
  }

  private boolean seesBitsAboveIndex(Term term) {
    return (term.is(Operation.PTRTOINT) && !scope.isIndex(term))
        || term.is(Operation.INTTOPTR)
        || (term.is(Operation.ICMP) && rule.typing().type(term.operand(0)).isPointer());
  }

  private boolean hasNumericConstant(TypeVariable given) {
    return scope.values().stream()
        .filter(value -> rule.guaranteed().type(value) == given)
        .anyMatch(
            value -> value.is(Kind.SYMBOL) || (value.is(Kind.LITERAL) && !value.isZeroLiteral()));
  }

  private static String domainTest(Domain domain) {
    return switch (domain) {
      case FLOAT -> "isFloat";
      case INTEGER -> "isInteger";
      case POINTER -> "isPointer";
      case AGGREGATE -> "isAggregate";
      case SCALAR -> "!isVector";
      case VECTOR -> "isVector";
      case ANY, INTEGER_OR_POINTER -> "isComparable";
    };
  }

  /**
   * A match reads an undef or poison lane as some number, and ignores a call's range. That refines
   * the pattern, but not a part of it that lives on, unless its poison was the root's anyway.
   */
  private void requireIntact(Term term) {
    if (!rule.isObserved(term)) {
      return;
    }
    boolean harmless =
        !rule.hasParts()
            && poisonsRoot(term)
            && rule.built().stream().noneMatch(t -> t.operation().isDivision());
    if (term.is(Kind.SYMBOL) || term.is(Kind.LITERAL)) {
      scope.require("hasNoHoles(" + scope.name(term) + ", " + harmless + ")");
    } else if (term.is(Kind.INSTRUCTION) && term.operation().isIntrinsic() && !harmless) {
      scope.require("promisesNothing(" + scope.name(term) + ")");
    } else if (term.is(Kind.UNDEF) && !harmless) {
      scope.require("!isPoison(" + scope.name(term) + ")");
    }
  }

  private boolean poisonsRoot(Term term) {
    return term == rule.pattern()
        || rule.users(term).stream()
            .anyMatch(user -> passesPoison(user, term) && poisonsRoot(user));
  }

  private static boolean passesPoison(Term user, Term operand) {
    return user.is(Operation.SELECT)
        ? user.operand(0) == operand
        : !user.is(Operation.FREEZE) && !user.operation().isEitherLogic();
  }
}
