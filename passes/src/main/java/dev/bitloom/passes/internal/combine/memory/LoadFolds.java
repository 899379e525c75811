package dev.bitloom.passes.internal.combine.memory;

import static dev.bitloom.ir.Opcode.LOAD;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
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
    return load.isUnordered() ? AvailableValues.find(combiner, load) : null;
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

  /** A load from one of two constant tables is one of two constants. */
  public static @Nullable Value ofSelect(Combiner combiner, MemoryAccess load) {
    Value select = load.pointer();
    if (select.opcode() != Opcode.SELECT || !load.isUnordered()) {
      return null;
    }
    Constant ifTrue = combiner.folder().load(load.type(), select.operand(1));
    Constant ifFalse = combiner.folder().load(load.type(), select.operand(2));
    return ifTrue == null || ifFalse == null
        ? null
        : combiner.build().select(select.operand(0), ifTrue, ifFalse);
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
