package dev.bitloom.prove.internal.rules;

import dev.bitloom.prove.internal.meaning.Meaning;
import dev.bitloom.prove.internal.meaning.Scalar;
import dev.bitloom.prove.internal.smt.Smt;
import dev.bitloom.prove.internal.smt.Solver;
import dev.bitloom.rules.language.Flag;
import dev.bitloom.rules.language.Operation;
import dev.bitloom.rules.language.Predicates;
import dev.bitloom.rules.language.Term;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Prints a pattern or a result as a function, with the constants that the solver found. */
final class IrPrinter {
  private final Encoding encoding;
  private final Solver solver;
  private final Set<Term> fixed;
  private final Set<Term> disguised = new LinkedHashSet<>();
  private final Map<Term, Term> aliases = new HashMap<>();
  private final Map<Term, String> names = new HashMap<>();
  private final Set<String> declarations = new LinkedHashSet<>();

  private final List<Term> assumed = new ArrayList<>();
  private boolean inventsIndices;

  /** A printer that writes the {@code fixed} variables as constants, and others as parameters. */
  IrPrinter(Encoding encoding, Solver solver, Set<Term> fixed) {
    this.encoding = encoding;
    this.solver = solver;
    this.fixed = new HashSet<>(fixed);
    // IR has no mask but a constant.
    encoding.rule.matched().stream()
        .filter(term -> term.is(Operation.SHUFFLE))
        .forEach(shuffle -> this.fixed.add(shuffle.operand(2)));
  }

  /** Writes a fixed variable as an instruction with a known value, and not as a constant. */
  void disguise(Term variable) {
    disguised.add(variable);
  }

  /** Writes an instruction wherever the variable is used. */
  void alias(Term variable, Term instruction) {
    aliases.put(variable, instruction);
  }

  /** Writes each run of indices as one constant index, so that the text is valid IR. */
  void inventIndices() {
    inventsIndices = true;
  }

  /** Writes an {@code llvm.assume} of what a guard says is given of two variables. */
  void assume(Term given) {
    assumed.add(given);
    declarations.add("declare void @llvm.assume(i1)\n");
  }

  BigInteger valueOf(String term) {
    return solver.valueOf(encoding.formula.close(term));
  }

  boolean isTrue(String term) {
    return valueOf(term).signum() != 0;
  }

  String spell(Term term, Meaning meaning) {
    if (isTrue(meaning.poison())) {
      return "poison";
    }
    if (encoding.parts.has(term)) {
      List<Scalar> layout = encoding.parts.layout(term);
      List<String> parts = new ArrayList<>();
      for (Meaning part : encoding.parts.split(term, meaning)) {
        Scalar type = layout.get(parts.size());
        parts.add(
            type + " " + (isTrue(part.poison()) ? "poison" : type.spell(valueOf(part.bits()))));
      }
      return String.format(isVector(term) ? "<%s>" : "{ %s }", String.join(", ", parts));
    }
    BigInteger bits = valueOf(meaning.bits());
    if (term.is(Term.Kind.INDICES)) {
      return encoding.pointers.spellRun(bits);
    }
    return encoding.types.isPointer(term)
        ? encoding.pointers.spell(bits)
        : encoding.types.of(term).spell(bits);
  }

  List<Term> parameters() {
    return encoding.rule.matched().stream()
        .filter(
            t ->
                t.is(Term.Kind.INDICES)
                    ? !inventsIndices
                    : t.is(Term.Kind.VARIABLE) && !fixed.contains(t))
        .toList();
  }

  String function(String name, Term root) {
    StringBuilder text = new StringBuilder("define " + type(root) + " @" + name + "(");
    text.append(String.join(", ", parameters().stream().map(this::typed).toList())).append(") {\n");
    for (Term variable : disguised) {
      String value = spell(variable, encoding.variable(variable, 0));
      text.append("  " + name(variable) + " = select i1 true, ");
      text.append(String.join(", ", Collections.nCopies(2, type(variable) + " " + value)))
          .append('\n');
    }
    for (int i = 0; i < assumed.size(); i++) {
      Term given = assumed.get(i);
      text.append("  %given." + i + " = icmp " + predicate(given.operand(0), true) + " ");
      text.append(typed(given.operand(1)) + ", " + name(given.operand(2)) + "\n");
      text.append("  call void @llvm.assume(i1 %given." + i + ")\n");
    }
    for (Term term : Term.reach(List.of(root), t -> t.is(Term.Kind.INSTRUCTION))) {
      if (term.is(Term.Kind.INSTRUCTION)) {
        String instruction = instruction(term);
        names.putIfAbsent(term, "%v." + names.size());
        text.append("  ").append(name(term)).append(" = ").append(instruction).append('\n');
      }
    }
    return text.append("  ret ").append(typed(root)).append("\n}\n").toString();
  }

  /** The declarations of the intrinsics that were printed so far. */
  String declarations() {
    return String.join("", declarations);
  }

  private String instruction(Term term) {
    Operation operation = term.operation();
    List<String> operands =
        new ArrayList<>(
            term.operands().stream()
                .filter(t -> !t.is(Term.Kind.MEMBER))
                .map(this::typed)
                .toList());
    if (operation.isIntrinsic()) {
      return call(term, operands);
    }
    if (operation.isEitherLogic() && isTrue(encoding.unknown(term, "logical", "Bool"))) {
      if (isTrue(encoding.unknown(term, "reversed", "Bool"))) {
        operands.add(operands.remove(0));
      }
      boolean isAnd = operation == Operation.ANYAND;
      operands.add(isAnd ? 2 : 1, "i1 " + !isAnd);
      return "select " + String.join(", ", operands);
    }
    String head = operation.irName().toLowerCase(Locale.ROOT) + flags(term) + " ";
    if (operation == Operation.GEP) {
      return head + sourceElementType(term) + ", " + String.join(", ", operands);
    }
    if (operation.isCast()) {
      int change = encoding.types.of(term).bits() - encoding.types.of(term.operand(0)).bits();
      boolean narrows =
          change < 0 && (operation == Operation.ZCAST || operation == Operation.SCAST);
      head = operation.isResize() && change == 0 ? "bitcast " : narrows ? "trunc " : head;
      return head + operands.get(0) + " to " + type(term);
    }
    if (operation.isCompare()) {
      head += predicate(term.predicate(), operation == Operation.ICMP) + " ";
    }
    if (term.movesMembers()) {
      int member = valueOf(encoding.scalar(term.operand(operands.size()))).intValue();
      operands.add(Integer.toString(encoding.parts.firstMember(term) + member));
    } else if (term.operand(0).isPair()) {
      operands.add(operation == Operation.VALUE ? "0" : "1");
    } else if (operands.size() == 2 && !term.movesLanes()) {
      operands.set(1, name(term.operand(1)));
    }
    return head + String.join(", ", operands);
  }

  private String predicate(Term predicate, boolean onIntegers) {
    int code = valueOf(encoding.scalar(predicate)).intValue();
    String name = Predicates.name(code | (onIntegers ? Predicates.INTEGER : 0));
    return name.replace("never", "false").replace("always", "true");
  }

  /** Arrays of bytes, nested so that the first single index steps over its element's size. */
  private String sourceElementType(Term gep) {
    Term element =
        Stream.concat(gep.elements().values().stream(), encoding.rule.matched().stream())
            .filter(term -> term.is(Term.Kind.ELEMENT))
            .findFirst()
            .orElse(null);
    String type =
        "[" + (element == null ? "1" : valueOf(encoding.pointers.stride(element))) + " x i8]";
    return gep.elements().isEmpty() || gep.elements().containsKey(1) ? type : "[8 x " + type + "]";
  }

  private String call(Term term, List<String> operands) {
    Operation operation = term.operation();
    List<String> types = new ArrayList<>(term.operands().stream().map(this::type).toList());
    String callee = "@llvm." + operation.irName().toLowerCase(Locale.ROOT).replace('_', '.') + ".";
    if (operation == Operation.UCMP || operation == Operation.SCMP) {
      callee += type(term) + ".";
    }
    boolean masks = operation == Operation.PTRMASK;
    callee += masks ? "p0." : "";
    Scalar overload = encoding.types.of(term.operand(masks ? 1 : 0));
    callee += isVector(term) ? "v" + encoding.types.lanes(term) : "";
    callee += (overload.isFloat() ? "f" : "i") + overload.bits();
    String flags = flags(term);
    if (operation.hasFlagArgument()) {
      operands.add("i1 " + !flags.isEmpty());
      types.add("i1");
      flags = "";
    }
    declarations.add(
        "declare " + type(term) + " " + callee + "(" + String.join(", ", types) + ")\n");
    return "call"
        + flags
        + " "
        + type(term)
        + " "
        + callee
        + "("
        + String.join(", ", operands)
        + ")";
  }

  private String flags(Term term) {
    StringBuilder text = new StringBuilder();
    for (Flag flag : term.operation().flags()) {
      text.append(isTrue(encoding.flag(term, flag)) ? " " + flag.keyword() : "");
    }
    return text.toString();
  }

  private boolean isVector(Term term) {
    return encoding.rule.typing().isVector(term);
  }

  private String type(Term term) {
    if (encoding.parts.has(term)) {
      List<String> parts = encoding.parts.layout(term).stream().map(Scalar::toString).toList();
      return isVector(term)
          ? "<" + parts.size() + " x " + parts.get(0) + ">"
          : "{ " + String.join(", ", parts) + " }";
    }
    String scalar = encoding.types.isPointer(term) ? "ptr" : encoding.types.of(term).toString();
    return term.isPair() ? "{ " + scalar + ", i1 }" : scalar;
  }

  private String typed(Term term) {
    if (term.is(Term.Kind.INDICES)) {
      return inventsIndices ? "i64 1" : "%" + term.name();
    }
    return type(term) + " " + name(term);
  }

  private String name(Term mentioned) {
    Term term = aliases.getOrDefault(mentioned, mentioned);
    return switch (term.kind()) {
      case INSTRUCTION -> String.valueOf(names.get(term));
      case VARIABLE ->
          fixed.contains(term) && !disguised.contains(term)
              ? spell(term, encoding.variable(term, 0))
              : "%" + term.name();
      case LITERAL -> spell(term, encoding.parts.filled(term));
      case POISON -> "poison";
      case UNDEF -> "undef";
      default -> spell(term, new Meaning(encoding.scalar(term), Smt.FALSE));
    };
  }
}
