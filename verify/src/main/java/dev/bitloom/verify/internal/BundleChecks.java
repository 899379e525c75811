package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_11;
import static dev.bitloom.ir.Release.LLVM_12;
import static dev.bitloom.ir.Release.LLVM_13;
import static dev.bitloom.ir.Release.LLVM_14;
import static dev.bitloom.ir.Release.LLVM_16;
import static dev.bitloom.ir.Release.LLVM_21;
import static dev.bitloom.ir.Release.LLVM_22;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.OperandBundle;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Operand bundles, those of {@code llvm.assume} included. */
final class BundleChecks {
  static final String ATTACHED_CALL = "clang.arc.attachedcall";

  private BundleChecks() {}

  static void check(Report report, Call call) {
    Set<String> seen = new HashSet<>();
    for (OperandBundle bundle : call.bundles()) {
      for (Value input : bundle.inputs()) {
        if (input instanceof MetadataValue) {
          report.require(Feature.METADATA_IN_BUNDLES);
        }
      }
      ReleaseRange known = OperandBundle.releasesOf(bundle.tag());
      if (known != null && report.from(known.first())) {
        if (!seen.add(bundle.tag())) {
          report.fail("a call can have only one " + bundle.tag() + " bundle");
        }
        checkInputs(report, call, bundle.tag(), bundle.inputs());
      }
      if (Intrinsic.of(call) == Intrinsic.ASSUME && report.from(LLVM_11)) {
        report.require(
            call.argumentCount() == 1
                && call.argument(0) instanceof IntConstant condition
                && !condition.isZero(),
            LLVM_22,
            "an assume with bundles must have true as its condition");
        checkAssumption(report, bundle.tag(), bundle.inputs());
      }
    }
  }

  private static void checkInputs(Report report, Call call, String tag, List<Value> inputs) {
    Value only = inputs.size() == 1 ? inputs.get(0) : null;
    switch (tag) {
      case "funclet" ->
          report.require(
              only != null
                  && (only.opcode() == Opcode.CATCHPAD || only.opcode() == Opcode.CLEANUPPAD),
              "a funclet bundle must hold one catchpad or cleanuppad");
      case "cfguardtarget" ->
          report.require(only != null, "a cfguardtarget bundle must hold one value");
      case "kcfi" ->
          report.require(
              only != null && isI32Constant(only), "a kcfi bundle must hold one i32 constant");
      case "preallocated" ->
          report.require(
              only != null && Shapes.isCallOf(only, Intrinsic.CALL_PREALLOCATED_SETUP),
              "a preallocated bundle must hold one token from llvm.call.preallocated.setup");
      case ConvergenceChecks.BUNDLE ->
          report.require(
              only instanceof Call source && Intrinsic.of(source).isIn(ConvergenceChecks.FAMILY),
              "a convergencectrl bundle must hold one token from a convergence intrinsic");
      case "ptrauth" -> {
        report.require(
            inputs.size() == 2
                && isI32Constant(inputs.get(0))
                && inputs.get(1).type().isInteger(64),
            "a ptrauth bundle must hold an i32 constant and an i64");
        report.require(call.calledFunction() == null, "a direct call cannot have a ptrauth bundle");
      }
      case ATTACHED_CALL -> checkAttachedCall(report, call, inputs);
      default -> {}
    }
  }

  private static boolean isI32Constant(Value value) {
    return value instanceof IntConstant && value.type().isInteger(32);
  }

  private static void checkAttachedCall(Report report, Call call, List<Value> inputs) {
    report.require(
        call.type().isPointer()
            || (call.type().isVoid() && call.hasFunctionAttribute(AttributeKind.NO_RETURN)),
        "a call with an attached call must return a pointer, or not return");
    String name =
        inputs.size() == 1 && inputs.get(0) instanceof IrFunction function ? function.name() : "";
    report.require(
        Shapes.isOneOf(
            name.startsWith("llvm.objc.") ? "objc_" + name.substring("llvm.objc.".length()) : name,
            "objc_retainAutoreleasedReturnValue",
            "objc_claimAutoreleasedReturnValue",
            "objc_unsafeClaimAutoreleasedReturnValue"),
        LLVM_14,
        "an attached call must be one function that retains or claims a result");
  }

  private static void checkAssumption(Report report, String tag, List<Value> inputs) {
    int count = inputs.size();
    boolean onPointer = count >= 2 && inputs.get(0).type().isPointer();
    AttributeKind kind = AttributeKind.byText(tag);
    if (tag.equals("separate_storage") && report.from(LLVM_16)) {
      report.require(
          count == 2 && onPointer && inputs.get(1).type().isPointer(),
          "separate_storage needs two pointers");
    } else if (kind == null) {
      report.require(tag.equals("ignore"), "the tag of an assumption must be an attribute's name");
    } else if (kind == AttributeKind.ALIGN && report.from(LLVM_12)) {
      report.require(
          count <= 3
              && onPointer
              && inputs.get(1).type().isInteger()
              && inputs.get(count - 1).type().isInteger(),
          "an align assumption needs a pointer, an integer and perhaps an integer offset");
    } else if (kind == AttributeKind.DEREFERENCEABLE && report.from(LLVM_21)) {
      report.require(
          count == 2 && onPointer && inputs.get(1).type().isInteger(),
          "a dereferenceable assumption needs a pointer and an integer");
    } else if (kind.shape(report.release()) == AttributeKind.Shape.NUMBER) {
      report.require(
          count == 2 && inputs.get(1) instanceof IntConstant,
          "this assumption needs a value and an integer constant");
    } else if (kind.standsAt(AttributeKind.Place.PARAMETER)) {
      report.require(
          count == 1 || (count == 0 && !report.from(LLVM_13)), "this assumption needs one value");
    } else {
      report.require(count == 0, "this assumption takes no value");
    }
  }
}
