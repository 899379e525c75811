package dev.bitloom.rules.language;

import static java.util.Objects.requireNonNull;

import dev.bitloom.rules.language.Term.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Decides whether a rule that is tried earlier leaves a later one nothing to do. */
final class Overlap {
  private final Rule earlier;
  private final Rule later;

  /** What each term of the earlier pattern matched in the later one. */
  private final Map<Term, Term> image = new HashMap<>();

  private Overlap(Rule earlier, Rule later) {
    this.earlier = earlier;
    this.later = later;
  }

  /** A quick test that rules out most pairs: each operation under the root must occur. */
  static boolean mayCover(Term general, Term specific) {
    for (Term operand : general.operands()) {
      boolean found = !operand.is(Kind.INSTRUCTION);
      for (Term other : specific.operands()) {
        found = found || other.is(operand.operation());
      }
      if (!found) {
        return false;
      }
    }
    return true;
  }

  /** Whether the earlier rule matches whatever the later does, and gives the same result. */
  static boolean duplicates(Rule earlier, Rule later) {
    Overlap overlap = new Overlap(earlier, later);
    return earlier.heading().growth() >= later.heading().growth()
        && earlier.dying().size() >= later.dying().size()
        && overlap.covers(() -> overlap.same(earlier.result(), later.result()));
  }

  /** Whether the earlier rule matches whatever the later does, and then always fires. */
  static boolean shadows(Rule earlier, Rule later) {
    boolean alwaysFires =
        earlier.made().size() <= 1 + earlier.heading().growth()
            && earlier.addedFlags().isEmpty()
            && earlier.built().stream().noneMatch(Overlap::mayBeRefused);
    return alwaysFires && new Overlap(earlier, later).covers(() -> true);
  }

  private static boolean mayBeRefused(Term built) {
    Operation operation = built.operation();
    return operation.isIntrinsic()
        || operation.isCast()
        || operation == Operation.GEP
        || operation.movesMembers()
        || operation == Operation.FREEZE
        || operation == Operation.FNEG;
  }

  private boolean covers(BooleanSupplier also) {
    return (later.heading().ordered() || !earlier.heading().ordered())
        && earlier.stage().compareTo(later.stage()) <= 0
        && match(
            earlier.pattern(),
            later.pattern(),
            () -> guardsFollow() && typesFollow() && also.getAsBoolean());
  }

  private boolean match(Term general, Term specific, BooleanSupplier then) {
    Term known = image.get(general);
    if (known != null) {
      return known == specific && then.getAsBoolean();
    }
    image.put(general, specific);
    boolean matches =
        switch (general.kind()) {
          case VARIABLE, PREDICATE_VARIABLE, INDICES, ELEMENT, MEMBER -> then.getAsBoolean();
          case SYMBOL -> (specific.is(Kind.SYMBOL) || isNumeric(specific)) && then.getAsBoolean();
          case INSTRUCTION -> matchInstruction(general, specific, then);
          default -> alike(general, specific) && then.getAsBoolean();
        };
    image.remove(general);
    return matches;
  }

  private static boolean isNumeric(Term term) {
    return term.is(Kind.LITERAL) && !term.isZeroLiteral();
  }

  private boolean matchInstruction(Term general, Term specific, BooleanSupplier then) {
    Operation operation = general.operation();
    if (!specific.is(operation)
        || general.operands().size() != specific.operands().size()
        || !general.elements().keySet().equals(specific.elements().keySet())
        || !specific.flags().keySet().containsAll(general.flags().keySet())) {
      return false;
    }
    // A kept compare is matched in fewer forms than one that is only looked through.
    if (operation.isCompare() && earlier.isObserved(general) && !later.isObserved(specific)) {
      return false;
    }
    BooleanSupplier rest =
        operation.isCompare() ? () -> match(general.predicate(), specific.predicate(), then) : then;
    boolean symmetric =
        operation.commutes()
            && !earlier.heading().ordered()
            && (!operation.isCompare() || isEquality(specific.predicate()));
    return matchOperands(general, specific, 0, 0, rest)
        || (symmetric && matchOperands(general, specific, 0, 1, rest));
  }

  private static boolean isEquality(Term predicate) {
    return predicate.is(Kind.PREDICATE) && List.of("eq", "ne").contains(predicate.name());
  }

  private boolean matchOperands(
      Term general, Term specific, int index, int swap, BooleanSupplier then) {
    if (index == general.operands().size()) {
      return then.getAsBoolean();
    }
    Term element = general.elements().get(index);
    BooleanSupplier rest = () -> matchOperands(general, specific, index + 1, swap, then);
    return match(
        general.operand(index),
        specific.operand(index < 2 ? index ^ swap : index),
        element == null
            ? rest
            : () -> match(element, requireNonNull(specific.elements().get(index)), rest));
  }

  private boolean guardsFollow() {
    return earlier.guards().stream()
        .allMatch(guard -> later.guards().stream().anyMatch(other -> same(guard, other)));
  }

  /** Whether the later rule demands all that the earlier demands of types. */
  private boolean typesFollow() {
    Typing ours = earlier.typing();
    Typing theirs = later.typing();
    for (Map.Entry<Term, Term> a : image.entrySet()) {
      TypeVariable general = ours.type(a.getKey());
      TypeVariable specific = theirs.type(a.getValue());
      boolean narrower =
          general.domain().includes(specific.domain())
              && ours.shape(a.getKey()).domain().includes(theirs.shape(a.getValue()).domain())
              && (general != ours.indexType() || specific == theirs.indexType())
              && (general.width() == 0 || general.width() == specific.width());
      if (!narrower) {
        return false;
      }
      for (Map.Entry<Term, Term> b : image.entrySet()) {
        boolean sharedType = general == ours.type(b.getKey()) && general.width() == 0;
        boolean sharedShape = ours.shape(a.getKey()) == ours.shape(b.getKey());
        if ((sharedType && specific != theirs.type(b.getValue()))
            || (sharedShape && theirs.shape(a.getValue()) != theirs.shape(b.getValue()))) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean same(Term ours, Term theirs) {
    Term known = image.get(ours);
    return known != null ? known == theirs : alike(ours, theirs);
  }

  private boolean alike(Term ours, Term theirs) {
    List<Term> ourParts = ours.parts();
    List<Term> theirParts = theirs.parts();
    if (ours.kind() != theirs.kind()
        || !ours.detail().equals(theirs.detail())
        || ourParts.size() != theirParts.size()) {
      return false;
    }
    for (int i = 0; i < ourParts.size(); i++) {
      if (!same(ourParts.get(i), theirParts.get(i))) {
        return false;
      }
    }
    return true;
  }
}
