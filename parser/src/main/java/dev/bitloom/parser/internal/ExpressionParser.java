package dev.bitloom.parser.internal;

import dev.bitloom.convert.internal.up.Identities;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.InRange;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Limits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Constant expressions. They are kept as written, unless they are identities or plain numbers. */
final class ExpressionParser {
  private static final Predicate[] FLOAT_PREDICATES = predicates(true);
  private static final Predicate[] INTEGER_PREDICATES = predicates(false);
  static final int GEP_FLAGS = Flags.INBOUNDS | Flags.NUSW | Flags.NUW;

  private final Tokens in;
  private final TypeParser types;
  private final ConstantParser constants;

  ExpressionParser(Tokens in, TypeParser types, ConstantParser constants) {
    this.in = in;
    this.types = types;
    this.constants = constants;
  }

  private static Predicate[] predicates(boolean floats) {
    List<Predicate> chosen = new ArrayList<>();
    for (Predicate predicate : Predicate.values()) {
      if (predicate.isFloat() == floats) {
        chosen.add(predicate);
      }
    }
    return chosen.toArray(new Predicate[0]);
  }

  static Predicate predicate(Tokens in, Opcode opcode) {
    return opcode == Opcode.FCMP
        ? in.expectOneOf(FLOAT_PREDICATES, "a predicate such as 'oeq'")
        : in.expectOneOf(INTEGER_PREDICATES, "a predicate such as 'eq'");
  }

  Constant expression() {
    Opcode opcode = in.symbol.opcode;
    if (opcode == Opcode.EXTRACTVALUE || opcode == Opcode.INSERTVALUE) {
      return aggregateAccess(opcode);
    }
    int at = in.start;
    ReleaseRange releases = opcode.constantReleases();
    if (releases == null) {
      throw in.expected("a value");
    }
    if (!releases.contains(in.release)) {
      in.require(releases, "a constant " + opcode.keyword(), at);
    }
    in.next();
    ConstantExpr expression = expression(opcode);
    Feature feature = Feature.ofFlags(opcode, expression.type(), expression.flags());
    if (feature != null) {
      in.require(feature, at);
    }
    if (opcode.isCast()
        && opcode != Opcode.ADDRSPACECAST
        && expression.constantOperand(0).isZero()
        && hasZero(expression.type())) {
      return expression.type().zero();
    }
    ApInt number = number(expression);
    return number == null
        ? Identities.simplify(expression)
        : Constants.integer(expression.type(), number);
  }

  private static boolean hasZero(Type type) {
    return type.kind() != TypeKind.X86_MMX && type.kind() != TypeKind.X86_AMX;
  }

  /** Simple arithmetic on literals, which may stand where only a literal can, as in a switch. */
  private static @Nullable ApInt number(ConstantExpr expression) {
    if (!(expression.operand(0) instanceof IntConstant first)
        || !(expression.operand(expression.operandCount() - 1) instanceof IntConstant last)) {
      return null;
    }
    ApInt left = first.value();
    return switch (expression.opcode()) {
      case ADD -> left.add(last.value());
      case SUB -> left.sub(last.value());
      case MUL -> left.mul(last.value());
      case AND -> left.and(last.value());
      case OR -> left.or(last.value());
      case XOR -> left.xor(last.value());
      case TRUNC, ZEXT -> left.zext(expression.type().scalarBits());
      case SEXT -> left.sext(expression.type().scalarBits());
      default -> null;
    };
  }

  private ConstantExpr expression(Opcode opcode) {
    if (opcode == Opcode.GETELEMENTPTR) {
      return getElementPtr();
    }
    if (opcode.isCast()) {
      in.expect(Token.OPEN_PAREN);
      Constant operand = constants.typedConstant();
      in.expect(Word.TO);
      Type type = types.type();
      in.expect(Token.CLOSE_PAREN);
      return ConstantExpr.cast(opcode, operand, type);
    }
    if (opcode.isCompare()) {
      Predicate predicate = predicate(in, opcode);
      Constant[] operands = operands(opcode, 2);
      return ConstantExpr.compare(predicate, operands[0], operands[1]);
    }
    if (opcode.isBinary()) {
      int flags = in.acceptFlags(Flags.NUW | Flags.NSW | Flags.EXACT);
      Constant[] operands = operands(opcode, 2);
      return ConstantExpr.binary(opcode, operands[0], operands[1], flags);
    }
    Constant[] c =
        operands(opcode, opcode == Opcode.FNEG ? 1 : opcode == Opcode.EXTRACTELEMENT ? 2 : 3);
    return switch (opcode) {
      case FNEG -> ConstantExpr.fneg(c[0]);
      case EXTRACTELEMENT -> ConstantExpr.extractElement(c[0], c[1]);
      case INSERTELEMENT -> ConstantExpr.insertElement(c[0], c[1], c[2]);
      case SELECT -> ConstantExpr.select(c[0], c[1], c[2]);
      default -> ConstantExpr.shuffle(c[0], c[1], c[2]);
    };
  }

  private Constant[] operands(Opcode opcode, int count) {
    Constant[] operands = constants.operands();
    if (operands.length != count) {
      throw new InvalidIrException(opcode.keyword() + " takes " + count + " operands");
    }
    return operands;
  }

  private ConstantExpr getElementPtr() {
    int flags = in.acceptFlags(GEP_FLAGS);
    long[] offsets = in.accept(Word.INRANGE, Feature.INRANGE_OFFSETS) ? inRangeOffsets() : null;
    in.expect(Token.OPEN_PAREN);
    int at = in.start;
    Type source = types.type();
    if (source.isScalable()) {
      in.require(Feature.SCALABLE_CONSTANT_GEP, at);
    }
    in.expect(Token.COMMA);
    InRange inRange = null;
    List<Constant> operands = new ArrayList<>();
    do {
      if (inRange == null
          && !operands.isEmpty()
          && in.accept(Word.INRANGE, Feature.INRANGE_INDEX)) {
        inRange = new InRange.Index(operands.size() - 1);
      }
      operands.add(constants.typedConstant());
    } while (in.listContinues(Token.CLOSE_PAREN));
    Type base = operands.get(0).type();
    if (offsets != null && base.isPointerOrPointerVector()) {
      int width = types.layout().indexBits(base.addressSpace());
      ApInt start = ApInt.of(width, offsets[0]);
      ApInt end = ApInt.of(width, offsets[1]);
      if (start.sge(end)) {
        throw new InvalidIrException("the end of an inrange must be above its start");
      }
      inRange = new InRange.Offsets(start, end);
    }
    if (operands.size() > 1 && !source.isSized()) {
      throw new InvalidIrException(
          "a getelementptr cannot step over " + source + ", which has no size");
    }
    return ConstantExpr.gep(source, flags, inRange, operands.toArray(ConstantParser.NO_CONSTANTS));
  }

  private long[] inRangeOffsets() {
    in.expect(Token.OPEN_PAREN);
    long start = in.expectBits(Long.SIZE).longValue();
    in.expect(Token.COMMA);
    long end = in.expectBits(Long.SIZE).longValue();
    in.expect(Token.CLOSE_PAREN);
    return new long[] {start, end};
  }

  /** Bitcode has no record for these two, so they exist only where they fold. */
  private Constant aggregateAccess(Opcode opcode) {
    in.require(Feature.AGGREGATE_CONSTANT_ACCESS, in.start);
    in.next();
    in.expect(Token.OPEN_PAREN);
    Constant aggregate = constants.typedConstant();
    Constant inserted = null;
    if (opcode == Opcode.INSERTVALUE) {
      in.expect(Token.COMMA);
      inserted = constants.typedConstant();
    }
    int[] indices = InstructionParser.indices(in);
    in.expect(Token.CLOSE_PAREN);
    Instructions.extractValue(aggregate, indices); // Made only to check the indices.
    if (inserted != null) {
      return insert(aggregate, inserted, indices, 0);
    }
    for (int index : indices) {
      aggregate = member(aggregate, index);
    }
    return aggregate;
  }

  /** The recursion is as deep as the aggregate's type. */
  private static Constant insert(Constant aggregate, Constant inserted, int[] indices, int level) {
    if (level == indices.length) {
      return inserted;
    }
    if (Long.compareUnsigned(aggregate.type().elementCount(), Limits.EXPANDED_ELEMENTS) > 0) {
      throw new UnsupportedIrException("this aggregate is too large for a constant insertvalue");
    }
    Constant[] members = new Constant[(int) aggregate.type().elementCount()];
    for (int i = 0; i < members.length; i++) {
      members[i] = member(aggregate, i);
    }
    members[indices[level]] = insert(members[indices[level]], inserted, indices, level + 1);
    return Constants.aggregate(aggregate.type(), members);
  }

  private static Constant member(Constant aggregate, int index) {
    Constant member = aggregate.element(Integer.toUnsignedLong(index));
    if (member == null) {
      throw new UnsupportedIrException("bitcode cannot hold a member of a constant expression");
    }
    return member;
  }
}
