package dev.bitloom.verify.internal;

import static dev.bitloom.ir.AttributeKind.ALIGN;
import static dev.bitloom.ir.AttributeKind.BY_REF;
import static dev.bitloom.ir.AttributeKind.BY_VAL;
import static dev.bitloom.ir.AttributeKind.ELEMENT_TYPE;
import static dev.bitloom.ir.AttributeKind.IMM_ARG;
import static dev.bitloom.ir.AttributeKind.INITIALIZES;
import static dev.bitloom.ir.AttributeKind.IN_ALLOCA;
import static dev.bitloom.ir.AttributeKind.IN_REG;
import static dev.bitloom.ir.AttributeKind.NEST;
import static dev.bitloom.ir.AttributeKind.NO_FP_CLASS;
import static dev.bitloom.ir.AttributeKind.PREALLOCATED;
import static dev.bitloom.ir.AttributeKind.RANGE;
import static dev.bitloom.ir.AttributeKind.READ_NONE;
import static dev.bitloom.ir.AttributeKind.READ_ONLY;
import static dev.bitloom.ir.AttributeKind.RETURNED;
import static dev.bitloom.ir.AttributeKind.SIGN_EXT;
import static dev.bitloom.ir.AttributeKind.SRET;
import static dev.bitloom.ir.AttributeKind.STRING;
import static dev.bitloom.ir.AttributeKind.SWIFT_ASYNC;
import static dev.bitloom.ir.AttributeKind.SWIFT_ERROR;
import static dev.bitloom.ir.AttributeKind.SWIFT_SELF;
import static dev.bitloom.ir.AttributeKind.WRITABLE;
import static dev.bitloom.ir.AttributeKind.WRITE_ONLY;
import static dev.bitloom.ir.AttributeKind.ZERO_EXT;
import static dev.bitloom.ir.Release.LLVM_12;
import static dev.bitloom.ir.Release.LLVM_19;
import static dev.bitloom.ir.Release.LLVM_20;
import static dev.bitloom.ir.Release.LLVM_21;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeKind.Place;
import dev.bitloom.ir.AttributeKind.Shape;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The attributes of a function or a call: where each stands, and with which others. */
final class AttributeChecks {
  /** What the attributes belong to, or are on a call of. */
  enum Target {
    ORDINARY,
    INTRINSIC,
    ASSEMBLY
  }

  private static final AttributeKind[] CLASHING_PAIRS = {
    IN_ALLOCA,
    READ_ONLY,
    SRET,
    RETURNED,
    ZERO_EXT,
    SIGN_EXT,
    READ_NONE,
    READ_ONLY,
    READ_NONE,
    WRITE_ONLY,
    READ_ONLY,
    WRITE_ONLY,
    WRITABLE,
    READ_NONE,
    WRITABLE,
    READ_ONLY
  };
  private static final AttributeKind[] WAYS_OF_PASSING = {
    BY_VAL, IN_ALLOCA, PREALLOCATED, NEST, BY_REF
  };
  private static final AttributeKind[] ONCE_IN_A_LIST = {
    NEST, RETURNED, SRET, SWIFT_SELF, SWIFT_ASYNC, SWIFT_ERROR
  };
  private static final int CACHE_SIZE = 512;
  private static final int ALL_FLOAT_CLASSES = 0x3ff;

  private final Report report;
  private final ConstantChecks constants;
  private final FunctionAttributeChecks functionAttributes;

  // Lists that were sound for an ordinary function type. Most calls repeat an earlier one's.
  private final @Nullable AttributeList[] soundLists = new AttributeList[CACHE_SIZE];
  private final @Nullable FunctionType[] soundTypes = new FunctionType[CACHE_SIZE];
  private final @Nullable Target[] soundTargets = new Target[CACHE_SIZE];
  private final @Nullable AttributeSet[] soundFunctionSets = new AttributeSet[CACHE_SIZE];

  AttributeChecks(Report report, ConstantChecks constants) {
    this.report = report;
    this.constants = constants;
    this.functionAttributes = new FunctionAttributeChecks(report);
  }

  /** Checks all but the attributes of variadic arguments. */
  void check(AttributeList list, FunctionType type, Target target) {
    int slot = (list.hashCode() * 31 + type.id()) & (CACHE_SIZE - 1);
    if (list.isEmpty()
        || (soundTypes[slot] == type
            && soundTargets[slot] == target
            && list.equals(soundLists[slot]))) {
      return;
    }
    int before = report.count();
    checkFunctionSet(list.function());
    functionAttributes.checkAgainstSignature(list, type);
    checkValue(list.result(), type.returnType(), Place.RESULT);
    for (int i = 0; i < Math.min(list.parameterCount(), type.parameterCount()); i++) {
      checkParameter(list.parameter(i), i, type, target);
    }
    if (list.parameterCount() > 1) {
      checkRepeats(list);
    }
    if (report.count() == before) {
      soundLists[slot] = list;
      soundTypes[slot] = type;
      soundTargets[slot] = target;
    }
  }

  private void checkRepeats(AttributeList list) {
    for (AttributeKind kind : ONCE_IN_A_LIST) {
      int count = 0;
      for (int i = 0; i < list.parameterCount(); i++) {
        count += list.parameter(i).has(kind) ? 1 : 0;
      }
      if (count > 1) {
        report.fail("only one parameter can be " + kind.text());
      }
    }
  }

  private void checkFunctionSet(AttributeSet set) {
    int slot = set.hashCode() & (CACHE_SIZE - 1);
    if (!set.equals(soundFunctionSets[slot])) {
      int before = report.count();
      for (int i = 0; i < set.size(); i++) {
        checkPlace(set.get(i), Place.FUNCTION);
      }
      functionAttributes.check(set);
      soundFunctionSets[slot] = report.count() == before ? set : null;
    }
  }

  private void checkParameter(AttributeSet set, int index, FunctionType type, Target target) {
    if (set.isEmpty()) {
      return;
    }
    checkValue(set, type.parameter(index), Place.PARAMETER);
    report.require(
        !set.has(IMM_ARG) || target == Target.INTRINSIC, "immarg is only for intrinsics");
    report.require(
        !set.has(ELEMENT_TYPE)
            || target == Target.INTRINSIC
            || (target == Target.ASSEMBLY && Feature.ASM_ELEMENT_TYPE.isIn(report.release())),
        "elementtype is only for intrinsics, and from LLVM 14 inline assembly");
    report.require(!set.has(SRET) || index < 2, "sret must be on the first or second parameter");
    report.require(
        !set.has(IN_ALLOCA) || index == type.parameterCount() - 1,
        "inalloca must be on the last parameter");
    checkReturned(set, type.parameter(index), type);
  }

  /** The attributes of an argument beyond the fixed parameters. */
  void checkVariadic(Call call, int index) {
    AttributeSet set = call.attributes().parameter(index);
    Type type = call.argument(index).type();
    checkValue(set, type, Place.PARAMETER);
    checkReturned(set, type, call.functionType());
    report.require(
        !set.has(SRET) || Intrinsic.of(call) == Intrinsic.EXPERIMENTAL_GC_STATEPOINT,
        "a variadic argument cannot be sret");
    report.require(
        !set.has(IN_ALLOCA) || index == call.argumentCount() - 1,
        "inalloca must be on the last argument");
  }

  private void checkReturned(AttributeSet set, Type type, FunctionType function) {
    Type result = function.returnType();
    if (set.has(RETURNED) && type != result) {
      boolean lossless =
          type.isPointer()
              ? result.isPointer() && type.addressSpace() == result.addressSpace()
              : isVectorLike(type)
                  && isVectorLike(result)
                  && type.primitiveBits() == result.primitiveBits();
      report.require(lossless, "a returned parameter must have the result's type");
    }
  }

  private static boolean isVectorLike(Type type) {
    return type.isVector() || type.kind() == TypeKind.X86_MMX || type.kind() == TypeKind.X86_AMX;
  }

  private void checkValue(AttributeSet set, Type type, Place place) {
    if (set.isEmpty()) {
      return;
    }
    for (int i = 0; i < set.size(); i++) {
      Attribute attribute = set.get(i);
      if (!checkPlace(attribute, place)) {
        continue;
      }
      if (attribute.kind().suits(type)) {
        checkPayload(attribute, type);
      } else if (attribute.kind() != ALIGN || report.from(LLVM_12)) {
        report.fail("the attribute " + attribute.kind().text() + " does not suit the type " + type);
      }
    }
    if (set.size() > 1) {
      checkCombination(set);
    }
  }

  private void checkCombination(AttributeSet set) {
    checkPairs(report, set, CLASHING_PAIRS);
    int ways = set.has(SRET) || set.has(IN_REG) ? 1 : 0;
    for (AttributeKind kind : WAYS_OF_PASSING) {
      ways += set.has(kind) ? 1 : 0;
    }
    report.require(
        ways <= 1,
        "byval, byref, inalloca, preallocated, nest, and sret or inreg exclude each other");
    report.require(
        !set.has(IMM_ARG) || set.size() == (set.has(RANGE) && report.from(LLVM_21) ? 2 : 1),
        "immarg cannot be combined with other attributes");
  }

  static void checkPairs(Report report, AttributeSet set, AttributeKind[] clashing) {
    for (int i = 0; i < clashing.length; i += 2) {
      if (set.has(clashing[i]) && set.has(clashing[i + 1])) {
        report.fail(
            "the attributes "
                + clashing[i].text()
                + " and "
                + clashing[i + 1].text()
                + " exclude each other");
      }
    }
  }

  private boolean checkPlace(Attribute attribute, Place place) {
    AttributeKind kind = attribute.kind();
    if (kind == STRING) {
      functionAttributes.checkBoolean(attribute);
      return false;
    }
    if (kind.standsAt(place) && kind.releasesAt(place).contains(report.release())) {
      if (attribute.shape() != Shape.FLAG && !kind.payloadReleases().contains(report.release())) {
        report.require(kind.payloadReleases(), kind.text() + " with a value");
      }
      return true;
    }
    String where = " on a " + place.name().toLowerCase(Locale.ROOT);
    if (kind.standsAt(place)) {
      report.require(kind.releasesAt(place), "the attribute " + kind.text() + where);
    } else {
      report.fail("the attribute " + kind.text() + " cannot stand" + where);
    }
    return false;
  }

  private void checkPayload(Attribute attribute, Type type) {
    long number = attribute.number();
    switch (attribute.kind()) {
      case ALIGN -> report.requireAlignment(number);
      case NO_FP_CLASS ->
          report.require(
              number != 0 && (number & ~ALL_FLOAT_CLASSES) == 0,
              "nofpclass needs a mask from 1 to 1023");
      case RANGE ->
          report.require(
              attribute.bounds().get(0).width() == type.scalarBits(),
              "a range must be as wide as its value");
      case INITIALIZES -> checkInitializes(attribute.bounds());
      case SWIFT_ERROR -> {
        Type pointee = ((PointerType) type).pointee();
        report.require(
            pointee == null || pointee.isPointer(), "swifterror needs a pointer to a pointer");
      }
      case BY_VAL, BY_REF, IN_ALLOCA, PREALLOCATED, SRET, ELEMENT_TYPE ->
          checkPointee(attribute, (PointerType) type);
      default -> {}
    }
  }

  private void checkInitializes(List<ApInt> bounds) {
    boolean ascending = !bounds.isEmpty();
    for (int i = 1; i < bounds.size(); i++) {
      ascending &= bounds.get(i - 1).toSigned().compareTo(bounds.get(i).toSigned()) < 0;
    }
    report.require(ascending, "initializes needs ranges that ascend and do not touch");
  }

  private void checkPointee(Attribute attribute, PointerType pointer) {
    AttributeKind kind = attribute.kind();
    Type type = attribute.type() != null ? attribute.type() : pointer.pointee();
    if (type == null) {
      report.fail(kind.text() + " on an opaque pointer needs a type");
      return;
    }
    constants.check(type);
    if (!pointer.mayPointTo(type)) {
      report.fail("the type in " + kind.text() + " must be the one that " + pointer + " points to");
    }
    if (kind == SRET || kind == ELEMENT_TYPE) {
      return;
    }
    if (!type.isSized()) {
      report.fail(kind.text() + " needs a sized type");
    } else if (report.from(LLVM_19) && report.layout().allocSize(type) >>> 32 != 0) {
      report.fail(kind.text() + " needs a type smaller than 4 GiB");
    } else if (kind == BY_VAL && report.from(LLVM_20)) {
      report.require(TargetTypes.fitOnStack(type), "byval cannot copy this target type");
    }
  }
}
