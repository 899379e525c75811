package dev.bitloom.rules.language;

import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The instructions and intrinsics that rules match and build.
 *
 * <p>A signature has a letter for each operand and, after the colon, for the result. {@code i},
 * {@code f}, {@code o} and {@code a} are one type: an integer, a float, an integer or pointer, or
 * anything. {@code j} and {@code g} are a second integer or float type. {@code b} is i1, {@code s}
 * a select's condition, {@code p} the pair that an overflow intrinsic gives, and {@code r} a
 * pointer. The indices of {@link #GEP} are not listed, since it takes any number.
 *
 * <p>{@code v} is a vector, {@code e} one of its lanes, {@code n} a lane's number, {@code k} a
 * mask, and {@code w} a vector as long as that. {@code A} is an aggregate, {@code y} a member, and
 * {@code m} the path to it.
 */
public enum Operation {
  ADD("ii:i", "nuw nsw"),
  SUB("ii:i", "nuw nsw"),
  MUL("ii:i", "nuw nsw"),
  UDIV("ii:i", "exact"),
  SDIV("ii:i", "exact"),
  UREM("ii:i", ""),
  SREM("ii:i", ""),
  SHL("ii:i", "nuw nsw"),
  LSHR("ii:i", "exact"),
  ASHR("ii:i", "exact"),
  AND("ii:i", ""),
  OR("ii:i", "disjoint"),
  XOR("ii:i", ""),
  /** In patterns only: {@code and} of booleans, or its form as a select, in either order. */
  ANYAND("bb:b", "", "AND"),
  ANYOR("bb:b", "", "OR"),
  ICMP("oo:b", "samesign"),
  FCMP("ff:b", "fmf"),
  SELECT("saa:a", "fmf"),
  FREEZE("a:a", ""),
  TRUNC("i:j", "nuw nsw"),
  ZEXT("i:j", "nneg"),
  SEXT("i:j", ""),
  /** In results only: zext or trunc, as the widths require. */
  ZCAST("i:j", "", "ZEXT"),
  SCAST("i:j", "", "SEXT"),
  FPTRUNC("f:g", "fmf"),
  FPEXT("f:g", "fmf"),
  FPTOUI("f:j", ""),
  FPTOSI("f:j", ""),
  UITOFP("i:g", "nneg"),
  SITOFP("i:g", ""),
  /** A bitcast of each float lane to an integer. */
  ASINT("f:j", "", "BITCAST"),
  ASFLOAT("i:g", "", "BITCAST"),
  PTRTOINT("r:j", ""),
  /** In patterns only. */
  INTTOPTR("j:r", ""),
  /** A bitcast of each typed pointer to another. */
  PTRCAST("r:r", "", "BITCAST"),
  GEP("r:r", "inbounds nusw nuw", "GETELEMENTPTR"),
  EXTRACTELEMENT("vn:e", ""),
  INSERTELEMENT("ven:v", ""),
  SHUFFLE("vvk:w", "", "SHUFFLEVECTOR"),
  EXTRACTVALUE("Am:y", ""),
  INSERTVALUE("Aym:A", ""),
  FNEG("f:f", "fmf"),
  FADD("ff:f", "fmf"),
  FSUB("ff:f", "fmf"),
  FMUL("ff:f", "fmf"),
  FDIV("ff:f", "fmf"),
  FREM("ff:f", "fmf"),
  VALUE("p:i", "", "EXTRACTVALUE"),
  OVERFLOW("p:b", "", "EXTRACTVALUE"),

  // Intrinsics, from here on.
  UMIN("ii:i", ""),
  UMAX("ii:i", ""),
  SMIN("ii:i", ""),
  SMAX("ii:i", ""),
  ABS("i:i", "nsw"),
  CTPOP("i:i", ""),
  CTLZ("i:i", "nz"),
  CTTZ("i:i", "nz"),
  BSWAP("i:i", ""),
  BITREVERSE("i:i", ""),
  FSHL("iii:i", ""),
  FSHR("iii:i", ""),
  UADD_SAT("ii:i", ""),
  SADD_SAT("ii:i", ""),
  USUB_SAT("ii:i", ""),
  SSUB_SAT("ii:i", ""),
  USHL_SAT("ii:i", ""),
  SSHL_SAT("ii:i", ""),
  UADDO("ii:p", "", "UADD_WITH_OVERFLOW"),
  SADDO("ii:p", "", "SADD_WITH_OVERFLOW"),
  USUBO("ii:p", "", "USUB_WITH_OVERFLOW"),
  SSUBO("ii:p", "", "SSUB_WITH_OVERFLOW"),
  UMULO("ii:p", "", "UMUL_WITH_OVERFLOW"),
  SMULO("ii:p", "", "SMUL_WITH_OVERFLOW"),
  UCMP("ii:j", ""),
  SCMP("ii:j", ""),
  PTRMASK("rj:r", ""),
  FABS("f:f", "fmf"),
  COPYSIGN("ff:f", "fmf"),
  SQRT("f:f", "fmf"),
  FMA("fff:f", "fmf"),
  FMULADD("fff:f", "fmf"),
  MINNUM("ff:f", "fmf"),
  MAXNUM("ff:f", "fmf"),
  MINIMUM("ff:f", "fmf"),
  MAXIMUM("ff:f", "fmf"),
  MINIMUMNUM("ff:f", "fmf"),
  MAXIMUMNUM("ff:f", "fmf"),
  FLOOR("f:f", "fmf"),
  CEIL("f:f", "fmf"),
  FTRUNC("f:f", "fmf", "TRUNC"),
  ROUND("f:f", "fmf"),
  ROUNDEVEN("f:f", "fmf"),
  RINT("f:f", "fmf"),
  NEARBYINT("f:f", "fmf");

  private static final Map<String, Operation> BY_KEYWORD = new HashMap<>();

  static {
    for (Operation operation : values()) {
      BY_KEYWORD.put(operation.keyword(), operation);
    }
  }

  private final String signature;
  private final String traits;
  private final String irName;

  Operation(String signature, String traits) {
    this(signature, traits, "");
  }

  Operation(String signature, String traits, String irName) {
    this.signature = signature;
    this.traits = traits;
    this.irName = irName.isEmpty() ? name() : irName;
  }

  static @Nullable Operation named(String keyword) {
    return BY_KEYWORD.get(keyword);
  }

  public String keyword() {
    return name().toLowerCase(Locale.ROOT).replace('_', '.');
  }

  /** The name of the IR's constant for this opcode or intrinsic. */
  public String irName() {
    return irName;
  }

  /** The {@link Opcode} or {@link Intrinsic}. */
  public Enum<?> opcodeOrIntrinsic() {
    return isIntrinsic() ? Intrinsic.valueOf(irName) : Opcode.valueOf(irName);
  }

  /**
   * The opcode or intrinsic whose arithmetic it stands for in a function's proof. An operation on
   * pointers stands only for itself, since there their meaning rests on the objects in memory.
   */
  public Enum<?> inIr() {
    return signature.indexOf('r') >= 0 ? this : opcodeOrIntrinsic();
  }

  public int arity() {
    return signature.indexOf(':');
  }

  char operandLetter(int index) {
    return signature.charAt(index);
  }

  char resultLetter() {
    return signature.charAt(signature.length() - 1);
  }

  /** Whether the first two operands may change places, with a compare's predicate swapped. */
  public boolean commutes() {
    return isCompare()
        || (opcodeOrIntrinsic() instanceof Intrinsic intrinsic
            ? intrinsic.commutes()
            : ((Opcode) opcodeOrIntrinsic()).isCommutative());
  }

  /** The flags that it can hold. */
  public Set<Flag> flags() {
    Set<Flag> flags = EnumSet.noneOf(Flag.class);
    for (String trait : traits.split(" ", -1)) {
      flags.addAll(Objects.requireNonNullElse(Flag.named(trait), Set.of()));
    }
    return flags;
  }

  public boolean isIntrinsic() {
    return compareTo(UMIN) >= 0;
  }

  public boolean isCast() {
    return compareTo(TRUNC) >= 0 && compareTo(PTRCAST) <= 0;
  }

  /** Whether it is a cast that a result leaves out when both types are the same. */
  public boolean isResize() {
    return compareTo(TRUNC) >= 0 && compareTo(FPEXT) <= 0;
  }

  public boolean movesLanes() {
    return signature.startsWith("v");
  }

  public boolean movesMembers() {
    return signature.startsWith("A");
  }

  public boolean isCompare() {
    return this == ICMP || this == FCMP;
  }

  public boolean isEitherLogic() {
    return this == ANYAND || this == ANYOR;
  }

  public boolean isDivision() {
    return compareTo(UDIV) >= 0 && compareTo(SREM) <= 0;
  }

  public boolean givesPair() {
    return resultLetter() == 'p';
  }

  /** Whether its one flag is really a constant last argument. */
  public boolean hasFlagArgument() {
    return this == ABS || this == CTLZ || this == CTTZ;
  }
}
