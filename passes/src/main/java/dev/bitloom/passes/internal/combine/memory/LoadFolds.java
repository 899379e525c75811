package dev.bitloom.passes.internal.combine.memory;

import static dev.bitloom.ir.Opcode.LOAD;

import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.value.GepSteps;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Removes loads whose value is known, and loads just what is used. */
public final class LoadFolds {
  /** The attachments that describe an access, whatever its type or extent. */
  static final int[] ACCESS_METADATA = {
    MetadataKinds.ALIAS_SCOPE, MetadataKinds.NOALIAS, MetadataKinds.NONTEMPORAL,
        MetadataKinds.INVARIANT_LOAD,
    MetadataKinds.ACCESS_GROUP, MetadataKinds.MEM_PARALLEL_LOOP_ACCESS, MetadataKinds.NOSANITIZE,
        MetadataKinds.NOALIAS_ADDRSPACE
  };

  private LoadFolds() {}

  public static @Nullable Value ofConstant(Combiner combiner, MemoryAccess load) {
    return load.isUnordered() ? combiner.folder().load(load.type(), load.pointer()) : null;
  }

  /** Whether no object is at this address, so that an access is undefined. */
  static boolean isNowhere(Value pointer, IrFunction function) {
    Value base =
        pointer.opcode() == Opcode.GETELEMENTPTR && pointer.hasFlags(Flags.INBOUNDS)
            ? pointer.operand(0)
            : pointer;
    return base instanceof UndefConstant
        || (Constants.isZero(base) && !Pointers.isNullValid(function, base.type().addressSpace()));
  }

  public static @Nullable Value fromNowhere(Combiner combiner, MemoryAccess load) {
    if (!load.isUnordered() || !isNowhere(load.pointer(), load.function())) {
      return null;
    }
    combiner.markUnreachable(load);
    return load.type().poison();
  }

  public static @Nullable Value available(Combiner combiner, MemoryAccess load) {
    Supplier<Value> known =
        load.isUnordered() ? AvailableValues.find(combiner, load, load.pointer()) : null;
    return known == null ? null : known.get();
  }

  /**
   * Gives an access the ordering and general metadata of the one that it replaces, at the same
   * bytes.
   */
  static MemoryAccess inherit(MemoryAccess made, MemoryAccess old) {
    made.setAtomic(old.ordering(), old.syncScope());
    made.setAttachments(
        old.attachments()
            .only(ACCESS_METADATA)
            .with(MetadataKinds.TBAA, old.attachments().get(MetadataKinds.TBAA)));
    return made;
  }

  /** Whether an access may be made with another type of the same bits. */
  static boolean mayRetype(MemoryAccess access, Type type) {
    Value pointer = access.pointer();
    boolean isSwiftError =
        pointer instanceof Argument argument
            ? argument.attributes().has(AttributeKind.SWIFT_ERROR)
            : pointer instanceof MemoryAccess alloca && alloca.hasOption(MemoryAccess.SWIFTERROR);
    boolean needsNewCast =
        pointer.context().hasTypedPointers()
            && pointer.opcode() != Opcode.BITCAST
            && !(pointer instanceof Constant);
    return access.isUnordered()
        && !isSwiftError
        && !needsNewCast
        && isPlain(type)
        && isPlain(access.accessType())
        && !(access.isAtomic() && type.isVector());
  }

  private static boolean isPlain(Type type) {
    return type.scalarBits() > 0 || type.isPointerOrPointerVector();
  }

  public static @Nullable Value asCastType(Combiner combiner, MemoryAccess load) {
    Use use = load.hasOneUse() ? load.firstUse() : null;
    Instruction cast = use == null ? null : use.user();
    if (cast == null || cast.opcode() != Opcode.BITCAST || !mayRetype(load, cast.type())) {
      return null;
    }
    combiner.replace(
        cast, inherit(combiner.build().load(cast.type(), load.pointer(), load.alignment()), load));
    return combiner.erase(load);
  }

  /** A load from one of two places whose values are known is one of those values. */
  public static @Nullable Value ofSelect(Combiner combiner, MemoryAccess load) {
    Value select = load.pointer();
    if (select.opcode() != Opcode.SELECT || !load.isUnordered()) {
      return null;
    }
    Supplier<Value> ifTrue = through(combiner, load, select.operand(1));
    Supplier<Value> ifFalse = ifTrue == null ? null : through(combiner, load, select.operand(2));
    return ifTrue == null || ifFalse == null
        ? null
        : combiner.build().select(select.operand(0), ifTrue.get(), ifFalse.get());
  }

  private static @Nullable Supplier<Value> through(
      Combiner combiner, MemoryAccess load, Value pointer) {
    Constant constant = combiner.folder().load(load.type(), pointer);
    return constant != null
        ? AvailableValues.ready(constant)
        : AvailableValues.find(combiner, load, pointer);
  }

  /** An access through a select cannot have gone through the arm that points nowhere. */
  public static @Nullable Value notNullArm(Combiner combiner, MemoryAccess access) {
    Value select = access.pointer();
    for (int arm = 1; arm <= 2 && select.opcode() == Opcode.SELECT && !access.isVolatile(); arm++) {
      if (isNowhere(select.operand(arm), access.function())) {
        return combiner.setOperand(access, access.pointerIndex(), select.operand(3 - arm));
      }
    }
    return null;
  }

  /** An object with room for one element is only accessed at index zero. */
  public static @Nullable Value onlyElement(Combiner combiner, MemoryAccess access) {
    if (!(access.pointer() instanceof Instruction gep)
        || gep.opcode() != Opcode.GETELEMENTPTR
        || access.isVolatile()) {
      return null;
    }
    DataLayout layout = combiner.layout();
    long size = Pointers.objectSize(gep.operand(0), layout);
    int variable = 0;
    for (int i = 1; i < gep.operandCount() && size >= 0; i++) {
      if (variable == 0 && !(gep.operand(i) instanceof Constant)) {
        variable = i;
      } else if (!Constants.isZero(gep.operand(i))) {
        return null;
      }
    }
    if (variable == 0
        || gep.sourceElementType().isScalable()
        || Location.sizeOf(access.accessType(), layout) <= 0) {
      return null;
    }
    long stride =
        variable == 1
            ? layout.allocSize(gep.sourceElementType())
            : layout.elementStride(GepSteps.outerType(gep, variable));
    // A multiple of a power of two stays one when it wraps.
    if (size > stride || !(gep.hasFlags(Flags.INBOUNDS) || Long.bitCount(stride) == 1)) {
      return null;
    }
    return combiner.setOperand(
        access,
        access.pointerIndex(),
        combiner.build().cast(Opcode.BITCAST, gep.operand(0), gep.type()));
  }

  public static @Nullable Value oneMember(Combiner combiner, Instruction extract) {
    if (!(extract.operand(0) instanceof MemoryAccess load)
        || load.opcode() != LOAD
        || !load.isSimple()
        || !load.hasOneUse()
        || load.type().isScalable()) {
      return null;
    }
    FoldingBuilder build = combiner.build().before(load);
    Members.Member member = Members.at(build, combiner.layout(), load, extract.indices());
    MemoryAccess part = build.load(extract.type(), member.pointer(), member.alignment());
    part.setAttachments(load.attachments().only(ACCESS_METADATA));
    return part;
  }
}
