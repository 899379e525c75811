package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Feature;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What attributes and metadata promise of a value, and what follows when that is broken. */
final class Promises {
  private static final int[] ALIASING = {
    MetadataKinds.TBAA, MetadataKinds.NOALIAS, MetadataKinds.ALIAS_SCOPE
  };
  private static final int[] INVARIANCE = {
    MetadataKinds.INVARIANT_LOAD, MetadataKinds.INVARIANT_GROUP
  };

  /** The attributes of a pointer that stands for the value that it points to. */
  private static final Set<AttributeKind> IN_MEMORY =
      Set.of(
          AttributeKind.BY_VAL,
          AttributeKind.BY_REF,
          AttributeKind.SRET,
          AttributeKind.IN_ALLOCA,
          AttributeKind.PREALLOCATED);

  private final Run run;

  Promises(Run run) {
    this.run = run;
  }

  /** Applies the attributes of an argument or a result. */
  Lane[] apply(AttributeSet attributes, Type type, Lane[] value) {
    if (attributes.isEmpty()) {
      return value;
    }
    Lane[] lanes = value.clone();
    for (int i = 0; i < lanes.length; i++) {
      Type leaf = run.shapes.leaves(type).get(i);
      for (Attribute attribute : attributes) {
        lanes[i] = mayBreak(attribute, leaf, lanes[i]) ? Lane.poison(lanes[i].width()) : lanes[i];
      }
      if (attributes.has(AttributeKind.NO_UNDEF)) {
        Choices.requireDefined(lanes[i], "a noundef value");
      }
      dereferenceable(lanes[i], type, dereferenceableBytes(attributes, type, run.shapes), false);
      dereferenceable(
          lanes[i], type, attributes.number(AttributeKind.DEREFERENCEABLE_OR_NULL), true);
    }
    return lanes;
  }

  /** How many bytes can be read through a pointer with these attributes, null or not. */
  static long dereferenceableBytes(AttributeSet attributes, Type pointer, Shapes shapes) {
    long bytes = attributes.number(AttributeKind.DEREFERENCEABLE);
    for (Attribute attribute : attributes) {
      if (IN_MEMORY.contains(attribute.kind())) {
        Type pointee = attribute.type() != null ? attribute.type() : pointer.part(0);
        bytes = pointee.isSized() ? Math.max(bytes, shapes.storeSize(pointee)) : bytes;
      }
    }
    return bytes;
  }

  private boolean mayBreak(Attribute attribute, Type type, Lane lane) {
    return switch (attribute.kind()) {
      case NON_NULL -> mayBeNull(lane);
      case ALIGN -> !Memory.isAligned(run.choices.use(lane), Align.of(attribute.number()));
      case RANGE -> mayBeOutside(attribute.bounds(), lane);
      case NO_FP_CLASS ->
          (FloatOps.classes(FloatOps.format(type), run.choices.use(lane)) & attribute.number())
              != 0;
      default -> false;
    };
  }

  private static boolean mayBeNull(Lane pointer) {
    Allocation object = pointer.object();
    return pointer.ones().isZero()
        || (object != null && object.hasOpenAddress() && !object.holds(pointer.bits(), 0));
  }

  private boolean mayBeOutside(List<ApInt> bounds, Lane lane) {
    Choices.Exact check =
        v -> {
          boolean inside = false;
          for (int i = 0; i < bounds.size(); i += 2) {
            ApInt size = bounds.get(i + 1).sub(bounds.get(i));
            inside |=
                v[0].sub(bounds.get(i)).ult(size) || (size.isZero() && bounds.get(i).isAllOnes());
          }
          return Lane.unless(!inside, v[0]);
        };
    return run.choices.lift(lane.width(), true, check, lane).isPoison();
  }

  private void dereferenceable(Lane pointer, Type type, long size, boolean orNull) {
    if (size != 0 && !(orNull && pointer.isExact() && pointer.bits().isZero())) {
      run.memory.check(pointer, type, size, Align.ONE);
    }
  }

  /** Applies the metadata of an instruction that has given this value. */
  Lane[] apply(Instruction instruction, Lane[] value) {
    Attachments attachments = instruction.attachments();
    if (attachments.isEmpty()) {
      return value;
    }
    if (!attachments.only(INVARIANCE).isEmpty()) {
      run.choices.doubt("promises that memory does not change are not modelled");
    } else if (instruction instanceof Call call
        && !call.memoryEffects().isNone()
        && !attachments.only(ALIASING).isEmpty()) {
      run.choices.doubt("a call's promises about aliasing are not modelled");
    }
    boolean givesPoison = Feature.NONNULL_GIVES_POISON.isIn(instruction.context().release());
    Lane[] lanes = value.clone();
    for (int i = 0; i < lanes.length; i++) {
      if (mayBreak(attachments, lanes[i])) {
        if (!givesPoison) {
          throw Stop.undefined("a value breaks its !range, !nonnull or !align");
        }
        lanes[i] = Lane.poison(lanes[i].width());
      }
      if (attachments.has(MetadataKinds.NOUNDEF)) {
        Choices.requireDefined(lanes[i], "a !noundef value");
      }
      dereferenceable(
          lanes[i], instruction.type(), number(attachments, MetadataKinds.DEREFERENCEABLE), false);
      dereferenceable(
          lanes[i],
          instruction.type(),
          number(attachments, MetadataKinds.DEREFERENCEABLE_OR_NULL),
          true);
    }
    return lanes;
  }

  private boolean mayBreak(Attachments attachments, Lane lane) {
    long alignment = number(attachments, MetadataKinds.ALIGN);
    return (attachments.has(MetadataKinds.RANGE)
            && mayBeOutside(integers(attachments, MetadataKinds.RANGE), lane))
        || (attachments.has(MetadataKinds.NONNULL) && mayBeNull(lane))
        || (alignment != 0 && !Memory.isAligned(lane, Align.of(alignment)));
  }

  private static long number(Attachments attachments, int kind) {
    List<ApInt> integers = integers(attachments, kind);
    return integers.isEmpty() ? 0 : integers.get(0).longValue();
  }

  private static List<ApInt> integers(Attachments attachments, int kind) {
    MdNode node = attachments.get(kind);
    List<ApInt> integers = new ArrayList<>();
    for (int i = 0; node != null && i < node.operandCount(); i++) {
      if (node.constant(i) instanceof IntConstant integer) {
        integers.add(integer.value());
      }
    }
    return integers;
  }
}
