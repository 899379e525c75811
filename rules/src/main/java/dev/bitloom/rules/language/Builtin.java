package dev.bitloom.rules.language;

import java.util.Arrays;
import java.util.List;

/**
 * The operators and functions of guards and constant expressions, with the Java that computes each.
 * The prover gives their meaning. Rows of one name are tried in order.
 *
 * <p>A signature has a letter for each argument and, after the colon, for the result:
 *
 * <ul>
 *   <li>constants: {@code i} integer, {@code f} float, {@code c} either; {@code j} and {@code g} of
 *       a second type; {@code 1} of i1
 *   <li>values of the pattern: {@code u} integer, {@code w} float, {@code o} integer or pointer,
 *       {@code r} pointer, {@code v} any; {@code y} of a second type; {@code B} of i1
 *   <li>{@code t} and {@code z}: anything that has a type, for the first and second type
 *   <li>{@code n} number, {@code k} number or integer constant, {@code b} truth, {@code p}
 *       predicate, {@code m} path to a member
 * </ul>
 *
 * In Java, {@code $0} is an argument, {@code $w} the result's width and {@code $f} its format.
 */
public enum Builtin {
  TRUE("true", ":b", "true"),
  FALSE("false", ":b", "false"),
  NOT("!", "b:b", "!$0"),
  BOTH("&&", "bb:b", "($0 && $1)"),
  EITHER("||", "bb:b", "($0 || $1)"),
  WHEN_NUMBER("when", "bnn:n", "($0 ? $1 : $2)"),
  WHEN_TRUTH("when", "bbb:b", "($0 ? $1 : $2)"),
  WHEN_PREDICATE("when", "bpp:p", "($0 ? $1 : $2)"),
  WHEN_CONSTANT("when", "bcc:c", "($0 ? $1 : $2)"),

  NUMBER_EQUAL("==", "nn:b", "($0 == $1)"),
  TRUTH_EQUAL("==", "bb:b", "($0 == $1)"),
  PREDICATE_EQUAL("==", "pp:b", "($0 == $1)"),
  IS_NUMBER("==", "cn:b", "is($0, $1)"),
  EQUAL("==", "cc:b", "$0.equals($1)"),
  NUMBER_LESS("<", "nn:b", "($0 < $1)"),
  ULT("<u", "ii:b", "$0.ult($1)"),
  SLT("<s", "ii:b", "$0.slt($1)"),
  UNSIGNED_ORDER("uorder", "in:n", "unsignedOrder($0, $1)"),
  SIGNED_ORDER("sorder", "in:n", "signedOrder($0, $1)"),

  NUMBER_ADD("+", "nn:n", "($0 + $1)"),
  NUMBER_SUB("-", "nn:n", "($0 - $1)"),
  NUMBER_MUL("*", "nn:n", "($0 * $1)"),
  NUMBER_DIV("/", "nn:n", "quotient($0, $1)"),
  NUMBER_REM("%", "nn:n", "remainder($0, $1)"),
  NUMBER_AND("&", "nn:n", "($0 & $1)"),
  NUMBER_OR("|", "nn:n", "($0 | $1)"),
  NUMBER_XOR("^", "nn:n", "($0 ^ $1)"),
  NUMBER_NOT("~", "n:n", "(~$0)"),
  NUMBER_NEGATE("-", "n:n", "(0 - $0)"),

  PREDICATE_AND("&", "pp:p", "both($0, $1)"),
  PREDICATE_OR("|", "pp:p", "either($0, $1)"),
  PREDICATE_XOR("^", "pp:p", "differ($0, $1)"),
  SWAPPED("swapped", "p:p", "swapped($0)"),
  INVERSE("inverse", "p:p", "inverse($0)"),
  OUTCOMES("outcomes", "p:n", "($0 & 15)"),
  WITH_OUTCOMES("withoutcomes", "pn:p", "withOutcomes($0, $1)"),
  HOLDS("holds", "pcc:b", "holds($0, $1, $2)"),

  ADD("+", "cc:c", "add($0, $1)"),
  SUB("-", "cc:c", "sub($0, $1)"),
  MUL("*", "cc:c", "mul($0, $1)"),
  NEGATE("-", "c:c", "$0.negate()"),
  ABS("abs", "c:c", "$0.abs()"),
  FDIV("/", "ff:f", "fdiv($0, $1)"),
  UDIV("/u", "ii:i", "udiv($0, $1)"),
  SDIV("/s", "ii:i", "sdiv($0, $1)"),
  UREM("%u", "ii:i", "urem($0, $1)"),
  SREM("%s", "ii:i", "srem($0, $1)"),
  AND("&", "ii:i", "$0.and($1)"),
  OR("|", "ii:i", "$0.or($1)"),
  XOR("^", "ii:i", "$0.xor($1)"),
  COMPLEMENT("~", "i:i", "$0.not()"),
  SHL("<<", "ik:i", "shl($0, $1)"),
  LSHR(">>u", "ik:i", "lshr($0, $1)"),
  ASHR(">>s", "ik:i", "ashr($0, $1)"),
  BSWAP("bswap", "i:i", "byteSwap($0)"),
  BITREVERSE("bitreverse", "i:i", "$0.reverseBits()"),
  CTPOP("ctpop", "i:n", "$0.popCount()"),
  CTLZ("ctlz", "i:n", "$0.countLeadingZeros()"),
  CTTZ("cttz", "i:n", "$0.countTrailingZeros()"),
  UADD_OVERFLOWS("uaddov", "ii:b", "$0.uaddOverflows($1)"),
  SADD_OVERFLOWS("saddov", "ii:b", "$0.saddOverflows($1)"),
  USUB_OVERFLOWS("usubov", "ii:b", "$0.usubOverflows($1)"),
  SSUB_OVERFLOWS("ssubov", "ii:b", "$0.ssubOverflows($1)"),
  UMUL_OVERFLOWS("umulov", "ii:b", "$0.umulOverflows($1)"),
  SMUL_OVERFLOWS("smulov", "ii:b", "$0.smulOverflows($1)"),
  SMIN("SMIN", ":i", "ApInt.signedMin($w)"),
  SMAX("SMAX", ":i", "ApInt.signedMax($w)"),

  FROM_NUMBER("const", "n:c", "fromNumber($t, $0)"),
  FROM_TRUTH("const", "b:1", "fromTruth($0)"),
  TO_NUMBER("uint", "i:n", "toNumber($0)"),
  ZEXT("zext", "j:i", "zeroResize($0, $w)"),
  TRUNC("trunc", "j:i", "zeroResize($0, $w)"),
  SEXT("sext", "j:i", "signResize($0, $w)"),
  FPCAST("fpcast", "g:f", "convert($0, $f)"),
  UITOFP("uitofp", "j:f", "SoftFloat.ofInteger($f, $0, false)"),
  SITOFP("sitofp", "j:f", "SoftFloat.ofInteger($f, $0, true)"),
  FPTOUI("fptoui", "g:i", "toInteger($0, $w, false)"),
  FPTOSI("fptosi", "g:i", "toInteger($0, $w, true)"),
  ASINT("asint", "g:i", "zeroResize($0.bits(), $w)"),
  ASFLOAT("asfloat", "j:f", "fromBits($f, $0)"),
  FLOOR("floor", "f:f", "floor($0)"),
  CLASS_OF("classof", "f:n", "$0.floatClass()"),
  SIGN_OF("signbit", "f:b", "$0.isNegative()"),
  NO_FRACTION("nofraction", "f:b", "hasNoFraction($0)"),
  WIDTH("width", "t:n", "$0"),
  PRECISION("precision", "t:n", "$0.precision()"),
  MAX_EXPONENT("maxexponent", "t:n", "$0.maxExponent()"),

  APART("apart", "mm:b", "!isSamePath($0, $1)"),
  ZERO_STEP_IS_BASE("zerostepisbase", "r:b", "zeroStepIsBase($0)"),

  // Questions about the shape of the code. The prover takes either answer as possible.
  ONE_USE("oneuse", "v:b", "hasUses($0, 1)"),
  IS_CONSTANT("constant", "v:b", "isImmediate($0)"),
  IS_VECTOR("vector", "v:b", "isVector($0)"),
  CONSTANT_INDICES("constantindices", "r:b", "hasConstantIndices($0)"),
  CHOOSES_OPERAND("choosesoperand", "B:b", "choosesItsOperand($0)"),
  KEEPS_SUBNORMALS("subnormals", "w:b", "r.keepsSubnormals($0)"),
  MAY_ADD_FLOAT_CODE("floatcode", "w:b", "r.mayAddFloatCode($0)"),
  WORTH_RESIZING("desirable", "tz:b", "r.isDesirable($0, $1)"),

  // Analyses. An answer is a fact about every value but poison; "no" says nothing.
  SAME_VALUE("==", "vv:b", "($0 == $1)"),
  ZEROS("zeros", "u:i", "r.zeros($0)"),
  ONES("ones", "u:i", "r.ones($0)"),
  SIGN_BITS("signbits", "u:n", "r.signBits($0)"),
  UNSIGNED_MIN("uminof", "u:i", "r.lowest($0, false)"),
  UNSIGNED_MAX("umaxof", "u:i", "r.highest($0, false)"),
  SIGNED_MIN("sminof", "u:i", "r.lowest($0, true)"),
  SIGNED_MAX("smaxof", "u:i", "r.highest($0, true)"),
  NON_ZERO("nonzero", "o:b", "r.isNonZero($0)"),
  NON_NEGATIVE("nonneg", "u:b", "r.isNonNegative($0)"),
  NEGATIVE("negative", "u:b", "r.isNegative($0)"),
  POWER_OF_TWO("pow2", "u:b", "r.isPowerOfTwo($0, false)"),
  POWER_OF_TWO_OR_ZERO("pow2orzero", "u:b", "r.isPowerOfTwo($0, true)"),
  NO_COMMON_BITS("nocommonbits", "uu:b", "r.haveNoCommonBits($0, $1)"),
  KNOWN("known", "poo:b", "r.isKnown($0, $1, $2)"),
  GIVEN("given", "poo:b", "r.isGiven($0, $1, $2)"),
  ADD_NUW("addnuw", "uu:b", "r.neverWraps(Opcode.ADD, false, $0, $1)"),
  ADD_NSW("addnsw", "uu:b", "r.neverWraps(Opcode.ADD, true, $0, $1)"),
  SUB_NUW("subnuw", "uu:b", "r.neverWraps(Opcode.SUB, false, $0, $1)"),
  SUB_NSW("subnsw", "uu:b", "r.neverWraps(Opcode.SUB, true, $0, $1)"),
  MUL_NUW("mulnuw", "uu:b", "r.neverWraps(Opcode.MUL, false, $0, $1)"),
  MUL_NSW("mulnsw", "uu:b", "r.neverWraps(Opcode.MUL, true, $0, $1)"),
  SHL_NUW("shlnuw", "uu:b", "r.neverWraps(Opcode.SHL, false, $0, $1)"),
  SHL_NSW("shlnsw", "uu:b", "r.neverWraps(Opcode.SHL, true, $0, $1)"),
  IMPLIES("implies", "BbBb:b", "r.implies($0, $1, $2, $3)"),
  CLASSES("classes", "w:n", "r.floatClasses($0)"),
  SIGN_CLEAR("signclear", "w:b", "r.hasClearSign($0)"),
  NO_POISON("nopoison", "v:b", "r.isNeverPoison($0)"),
  NO_UNDEF("noundef", "v:b", "r.isNeverUndefOrPoison($0)"),
  NOT_UNDEF("notundef", "v:b", "r.isNeverUndef($0)"),
  IMPLIES_POISON("impliespoison", "vy:b", "r.impliesPoison($0, $1)");

  private final String spelling;
  private final String signature;
  private final String java;

  Builtin(String spelling, String signature, String java) {
    this.spelling = spelling;
    this.signature = signature;
    this.java = java;
  }

  static List<Builtin> spelled(String spelling) {
    return Arrays.stream(values()).filter(builtin -> builtin.spelling.equals(spelling)).toList();
  }

  public String java() {
    return java;
  }

  int arity() {
    return signature.indexOf(':');
  }

  char argumentLetter(int index) {
    return signature.charAt(index);
  }

  char resultLetter() {
    return signature.charAt(signature.length() - 1);
  }

  /** Whether it looks only at the types of its arguments. */
  public boolean readsTypes() {
    return signature.startsWith("t");
  }

  public boolean isStructural() {
    return compareTo(ONE_USE) >= 0 && !isAnalysis();
  }

  public boolean isAnalysis() {
    return compareTo(SAME_VALUE) >= 0;
  }
}
