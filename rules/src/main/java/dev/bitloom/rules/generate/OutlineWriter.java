package dev.bitloom.rules.generate;

import dev.bitloom.rules.language.Builtin;
import dev.bitloom.rules.language.FoldPattern;
import dev.bitloom.rules.language.JavaFold;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Predicates;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.RuleException;
import dev.bitloom.rules.language.Term;
import dev.bitloom.rules.language.Term.Kind;
import dev.bitloom.rules.language.TypeVariable;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Works out the bits that the outlines of an instruction and of its operands must have if a pattern
 * is to match, and writes what those bits are called. Leaving a bit out only costs time.
 */
final class OutlineWriter {
  /** What an operand's outline says, but for its content. */
  private enum Trait {
    BOOLEAN,
    INTEGER,
    FLOAT,
    POINTER,
    AGGREGATE,
    INSTRUCTION,
    UNDEFINED,
    EQUALITY,
    ORDERING
  }

  /** What the root's outline says. */
  private enum Arrangement {
    CONSTANT_FIRST,
    TWICE,
    PARENT_AND_CHILD,
    SHARED_OPERAND,
    MORE_OPERANDS,
    NO_VARIABLE,
    COMPOUND_CONSTANT,
    GIVES_BOOLEAN,
    GIVES_INTEGER,
    GIVES_VECTOR,
    CALLS_LIBRARY,
    CALLS_MATH,
    CALLS_INTRINSIC,
    CALLS_FUNCTION,
    USED_CALL,
    UNUSED_CALL
  }

  /** The other bits hold a constant's low bits, or the kinds of an instruction's operands. */
  private static final int CONTENT = Trait.values().length;

  private static final int LITERAL_BITS = 4;
  private static final int LITERAL_MASK = (1 << LITERAL_BITS) - 1;
  private static final int CONTENT_BITS = Integer.SIZE - CONTENT;

  // The content of a float constant. Zero is not normal, so the literal 0 needs one bit for any
  // type.
  private static final int NOT_NORMAL = 1 << CONTENT;
  private static final int POWER_OF_TWO = 1 << CONTENT + 1;

  /** In the mask of {@code llvm.is.fpclass}. */
  private static final int NORMAL_CLASSES = 0x108;

  private final ToIntFunction<Term> onlyKind;

  /** Takes what gives the one kind that a term can match, or a negative number. */
  OutlineWriter(ToIntFunction<Term> onlyKind) {
    this.onlyKind = onlyKind;
  }

  static void writeNames(Lines lines) {
    for (Enum<?>[] bits : List.<Enum<?>[]>of(Trait.values(), Arrangement.values())) {
      for (Enum<?> each : bits) {
        lines.add("static final int " + each + " = " + bit(each) + ";");
      }
    }
    lines.add("static final int ANY_CONTENT = -1 << " + CONTENT + ";");
    lines.add("static final int NOT_NORMAL = " + NOT_NORMAL + ";");
    lines.add("static final int POWER_OF_TWO = " + POWER_OF_TWO + ";");
    lines.add("static final int LITERAL_BITS = " + LITERAL_BITS + ";");
    lines.add(
        "static int literal(long value) { return 1 << "
            + CONTENT
            + " + (value & "
            + LITERAL_MASK
            + "); }");
    lines.add(
        "static int inner(int kind) { return 1 << "
            + CONTENT
            + " + kind % "
            + CONTENT_BITS
            + "; }");
  }

  int ofOperand(Rule rule, Term operand) {
    return (operand.isPair() ? 0 : ofType(rule.typing().type(operand)))
        | switch (operand.kind()) {
          case POISON, UNDEF -> bit(Trait.UNDEFINED);
          case LITERAL -> ofLiteral(rule, operand);
          case SYMBOL ->
              rule.guards().stream().anyMatch(guard -> excludesNormals(guard, operand))
                  ? NOT_NORMAL
                  : 0;
          case INSTRUCTION ->
              operand.is(Operation.GEP) ? 0 : ofPredicate(rule, operand) | ofInnerKinds(operand);
          default -> 0;
        };
  }

  static int ofOperand(JavaFold fold, FoldPattern.Operand operand) {
    int bits = 0;
    for (FoldPattern.Quality quality : operand.qualities()) {
      bits |=
          switch (quality) {
            case BOOL -> bit(Trait.BOOLEAN);
            case INT -> bit(Trait.INTEGER);
            case FLOAT -> bit(Trait.FLOAT);
            case PTR -> bit(Trait.POINTER);
            case AGGREGATE -> bit(Trait.AGGREGATE);
            case INSTRUCTION -> bit(Trait.INSTRUCTION);
            case UNDEF -> bit(Trait.UNDEFINED);
            case ZERO -> 1 << CONTENT;
            default -> throw new RuleException(fold.location(), "no operand can be " + quality);
          };
    }
    return bits;
  }

  static int ofRoot(JavaFold fold, FoldPattern pattern) {
    int bits = 0;
    for (FoldPattern.Quality quality : pattern.qualities()) {
      bits |=
          bit(
              switch (quality) {
                case BOOL -> Arrangement.GIVES_BOOLEAN;
                case INT -> Arrangement.GIVES_INTEGER;
                case VECTOR -> Arrangement.GIVES_VECTOR;
                case LIBRARY -> Arrangement.CALLS_LIBRARY;
                case MATH -> Arrangement.CALLS_MATH;
                case INTRINSIC -> Arrangement.CALLS_INTRINSIC;
                case FUNCTION -> Arrangement.CALLS_FUNCTION;
                case USED -> Arrangement.USED_CALL;
                case UNUSED -> Arrangement.UNUSED_CALL;
                case CONSTANTS -> Arrangement.NO_VARIABLE;
                default -> throw new RuleException(fold.location(), "no root can be " + quality);
              });
    }
    return bits;
  }

  /** For a root that is logic in the form of a select, whose operands may lie anywhere. */
  static int ofLogicOperand() {
    return bit(Trait.BOOLEAN);
  }

  private static int ofType(TypeVariable type) {
    if (type.domain() == TypeVariable.Domain.INTEGER) {
      return bit(type.width() == 1 ? Trait.BOOLEAN : Trait.INTEGER);
    }
    return type.isFloat() ? bit(Trait.FLOAT) : type.isPointer() ? bit(Trait.POINTER) : 0;
  }

  private static int ofLiteral(Rule rule, Term literal) {
    if (literal.isZeroLiteral() || !rule.typing().type(literal).isFloat()) {
      return 1 << CONTENT + (literal.operand(0).number() & LITERAL_MASK);
    }
    return Math.abs(literal.operand(0).decimal()) == 1 ? POWER_OF_TWO : 0;
  }

  /** Whether a guard fails if the constant is a normal number, by what {@code isa} expands to. */
  private static boolean excludesNormals(Term guard, Term constant) {
    if (guard.is(Builtin.BOTH)) {
      return guard.operands().stream().anyMatch(part -> excludesNormals(part, constant));
    }
    if (guard.is(Builtin.EITHER)) {
      return guard.operands().stream().allMatch(part -> excludesNormals(part, constant));
    }
    if (!guard.is(Builtin.NOT) || !guard.operand(0).is(Builtin.NUMBER_EQUAL)) {
      return false;
    }
    Term zero = guard.operand(0).operand(0);
    Term masked = guard.operand(0).operand(1);
    return zero.is(Kind.NUMBER)
        && zero.number() == 0
        && masked.is(Builtin.NUMBER_AND)
        && masked.operand(0).is(Builtin.CLASS_OF)
        && masked.operand(0).operand(0) == constant
        && masked.operand(1).is(Kind.NUMBER)
        && (masked.operand(1).number() & NORMAL_CLASSES) == 0;
  }

  /** An ordering against a constant also matches the equality that says the same. */
  private static int ofPredicate(Rule rule, Term compare) {
    if (!compare.is(Operation.ICMP) || !compare.predicate().is(Kind.PREDICATE)) {
      return 0;
    }
    if (!Predicates.isIntegerOrder(rule.typing().predicateCode(compare.predicate()))) {
      return bit(Trait.EQUALITY);
    }
    return compare.operand(1).isConstantOperand() ? 0 : bit(Trait.ORDERING);
  }

  private int ofInnerKinds(Term instruction) {
    int bits = 0;
    for (Term inner : instruction.operands()) {
      int kind = onlyKind.applyAsInt(inner);
      bits |= kind < 0 ? 0 : 1 << CONTENT + kind % CONTENT_BITS;
    }
    return bits;
  }

  static int ofRoot(Rule rule) {
    Term root = rule.pattern();
    int bits =
        rule.heading().ordered() && isConstant(rule, root.operand(0))
            ? bit(Arrangement.CONSTANT_FIRST)
            : 0;
    for (int i = 0; i < root.operands().size(); i++) {
      for (int j = 0; j < i; j++) {
        bits |= kinship(root.operand(i), root.operand(j));
      }
    }
    return bits;
  }

  private static boolean isConstant(Rule rule, Term operand) {
    return operand.isConstantOperand()
        || rule.guards().stream()
            .anyMatch(guard -> guard.is(Builtin.IS_CONSTANT) && guard.operand(0) == operand);
  }

  private static int kinship(Term a, Term b) {
    if (a == b) {
      return bit(Arrangement.TWICE);
    }
    List<Term> left = repeatable(a);
    List<Term> right = repeatable(b);
    return (left.contains(b) || right.contains(a) ? bit(Arrangement.PARENT_AND_CHILD) : 0)
        | (Collections.disjoint(left, right) ? 0 : bit(Arrangement.SHARED_OPERAND));
  }

  /** The operands that are matched as they stand; a compare's constant may be adjusted. */
  private static List<Term> repeatable(Term term) {
    return term.is(Kind.INSTRUCTION)
        ? term.operands().stream()
            .limit(term.is(Operation.GEP) ? 1 : Long.MAX_VALUE)
            .filter(operand -> !operand.isConstantOperand() && !operand.is(Kind.MEMBER))
            .toList()
        : List.of();
  }

  private static int bit(Enum<?> meaning) {
    return 1 << meaning.ordinal();
  }
}
