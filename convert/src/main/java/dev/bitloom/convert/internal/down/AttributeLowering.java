package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeKind.Place;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Respells, drops or refuses the attributes that the target lacks. */
final class AttributeLowering {
  /** These decide how a call is made, or what a pointer means. */
  static final Set<AttributeKind> ESSENTIAL =
      EnumSet.of(
          AttributeKind.ALIGN_STACK,
          AttributeKind.BY_REF,
          AttributeKind.HYBRID_PATCHABLE,
          AttributeKind.PREALLOCATED,
          AttributeKind.PRESPLIT_COROUTINE,
          AttributeKind.SWIFT_ASYNC);

  /** These ask for checks or hardening, or keep instrumentation out. */
  static final Set<AttributeKind> PROTECTIONS =
      EnumSet.of(
          AttributeKind.DISABLE_SANITIZER_INSTRUMENTATION,
          AttributeKind.FN_RET_THUNK_EXTERN,
          AttributeKind.NO_PROFILE,
          AttributeKind.NO_SANITIZE_BOUNDS,
          AttributeKind.NO_SANITIZE_COVERAGE,
          AttributeKind.SANITIZE_ALLOC_TOKEN,
          AttributeKind.SANITIZE_MEM_TAG,
          AttributeKind.SANITIZE_NUMERICAL_STABILITY,
          AttributeKind.SANITIZE_REALTIME,
          AttributeKind.SANITIZE_REALTIME_BLOCKING,
          AttributeKind.SANITIZE_TYPE,
          AttributeKind.SPECULATIVE_LOAD_HARDENING);

  private static final ReleaseRange FRAME_POINTER = ReleaseRange.since(8);
  static final ReleaseRange RESERVED_FRAME_POINTER = ReleaseRange.since(19);
  static final ReleaseRange UNRESERVED_FRAME_POINTER = ReleaseRange.since(22);
  private static final ReleaseRange ALIGNED_POINTER_VECTORS = ReleaseRange.since(15);

  private final Lowering lowering;

  private AttributeLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  static void run(Lowering lowering) {
    AttributeLowering step = new AttributeLowering(lowering);
    lowering.forEachGlobal(
        global -> {
          if (global instanceof IrFunction function
              && Intrinsic.declaredBy(function) == Intrinsic.NONE) {
            function.setAttributes(
                step.lower(function.attributes(), function.functionType(), false));
          }
          Lowering.forEachInstruction(global, step::lowerCall);
        });
  }

  private void lowerCall(Instruction instruction) {
    if (instruction instanceof Call call && !call.attributes().isEmpty()) {
      for (int i = 0;
          call.callee() instanceof InlineAsm
              && lowering.lacks(Feature.ASM_ELEMENT_TYPE)
              && i < call.argumentCount();
          i++) {
        call.setAttributes(call.attributes().withoutParameter(i, AttributeKind.ELEMENT_TYPE));
      }
      call.setAttributes(
          lower(call.attributes(), call.functionType(), Intrinsic.of(call) != Intrinsic.NONE));
    }
  }

  private AttributeList lower(AttributeList list, FunctionType type, boolean isIntrinsic) {
    List<AttributeSet> parameters = new ArrayList<>();
    for (int i = 0; i < list.parameterCount(); i++) {
      AttributeSet set = list.parameter(i);
      if (i < type.parameterCount()) {
        set = withoutPoisoning(set, type.parameter(i), isIntrinsic);
      }
      parameters.add(lower(set, Place.PARAMETER));
    }
    AttributeSet result =
        lower(withoutPoisoning(list.result(), type.returnType(), false), Place.RESULT);
    return AttributeList.of(
        lower(lowerMemory(list.function()), Place.FUNCTION), result, parameters);
  }

  /** Breaking these gives poison now, and used to be undefined behaviour. */
  private AttributeSet withoutPoisoning(AttributeSet set, Type type, boolean isIntrinsic) {
    if (set.has(AttributeKind.ALIGN)
        && type.isVector()
        && lowering.lacks(ALIGNED_POINTER_VECTORS)) {
      lowering.count(Downgrade.ATTRIBUTE, AttributeKind.ALIGN.text());
      return set.without(AttributeKind.ALIGN);
    }
    // A pointer that is known to be read is not poison.
    boolean defined =
        isIntrinsic
            || set.has(AttributeKind.NO_UNDEF)
            || set.has(AttributeKind.DEREFERENCEABLE)
            || TypedPointers.statedPointee(set) != null;
    if (defined || !lowering.crosses(Downgrade.POISONING_ATTRIBUTE)) {
      return set;
    }
    AttributeSet kept = set.without(AttributeKind.NON_NULL).without(AttributeKind.ALIGN);
    if (kept.size() < set.size()) {
      lowering.count(Downgrade.POISONING_ATTRIBUTE);
    }
    return kept;
  }

  private AttributeSet lowerMemory(AttributeSet set) {
    if (!set.has(AttributeKind.MEMORY)) {
      return set;
    }
    MemoryEffects effects = MemoryEffects.of(set);
    AttributeSet older = effects.applyTo(set, lowering.target);
    lowering.count(
        MemoryEffects.of(older).equals(effects) ? Downgrade.MEMORY : Downgrade.MEMORY_PRECISION);
    return older;
  }

  private AttributeSet lower(AttributeSet set, Place place) {
    List<Attribute> kept = new ArrayList<>(set.size());
    boolean changed = false;
    for (Attribute attribute : set) {
      Attribute older =
          attribute.kind() == AttributeKind.STRING
              ? lowerString(attribute)
              : lower(attribute, place);
      changed |= !attribute.equals(older);
      if (older != null) {
        kept.add(older);
      }
    }
    return changed ? AttributeSet.of(kept) : set;
  }

  private @Nullable Attribute lower(Attribute attribute, Place place) {
    AttributeKind kind = attribute.kind();
    boolean lacked = lowering.lacks(kind.releasesAt(place));
    if (kind == AttributeKind.CAPTURES
        && attribute.number() == 0
        && AttributeKind.NO_CAPTURE.releases().contains(lowering.target)) {
      return respelled(Attribute.of(AttributeKind.NO_CAPTURE));
    }
    if (kind == AttributeKind.NULL_POINTER_IS_VALID && lacked) {
      return respelled(Attribute.string("null-pointer-is-valid", "true"));
    }
    if (lacked) {
      if (ESSENTIAL.contains(kind)) {
        lowering.require(kind.releasesAt(place), "the attribute " + kind.text());
      }
      // A typed pointer says what elementtype said.
      Downgrade downgrade =
          kind == AttributeKind.ELEMENT_TYPE
              ? Downgrade.RESPELLED_ATTRIBUTE
              : PROTECTIONS.contains(kind) ? Downgrade.PROTECTION : Downgrade.ATTRIBUTE;
      lowering.count(downgrade, kind.text());
      return null;
    }
    if (kind == AttributeKind.ALIGN
        && attribute.number() > InstructionLowering.OLD_MAXIMUM_ALIGNMENT.bytes()) {
      lowering.require(Feature.ALIGNMENT_OVER_2_POW_29);
    }
    boolean losesPayload =
        attribute.shape() != AttributeKind.Shape.FLAG && lowering.lacks(kind.payloadReleases());
    return losesPayload ? respelled(Attribute.of(kind)) : attribute;
  }

  private @Nullable Attribute lowerString(Attribute attribute) {

    if (!attribute.key().equals("frame-pointer")) {
      return attribute;
    }
    String frames = attribute.value();
    if ((frames.equals("reserved") && lowering.lacks(RESERVED_FRAME_POINTER))
        || (frames.equals("non-leaf-no-reserve") && lowering.lacks(UNRESERVED_FRAME_POINTER))) {
      frames = frames.equals("reserved") ? "all" : "non-leaf";
    }
    if (lowering.lacks(FRAME_POINTER)) {
      return respelled(
          frames.equals("non-leaf")
              ? Attribute.string("no-frame-pointer-elim-non-leaf", "")
              : Attribute.string("no-frame-pointer-elim", Boolean.toString(frames.equals("all"))));
    }
    return frames.equals(attribute.value())
        ? attribute
        : respelled(Attribute.string(attribute.key(), frames));
  }

  private Attribute respelled(Attribute older) {
    lowering.count(Downgrade.RESPELLED_ATTRIBUTE);
    return older;
  }
}
