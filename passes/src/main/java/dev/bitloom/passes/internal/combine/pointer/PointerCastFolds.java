package dev.bitloom.passes.internal.combine.pointer;

import static dev.bitloom.ir.Opcode.ADDRSPACECAST;
import static dev.bitloom.ir.Opcode.BITCAST;
import static dev.bitloom.ir.Opcode.INTTOPTR;
import static dev.bitloom.ir.Opcode.PTRTOADDR;

import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Shortens chains of bitcasts and pointer casts. {@code inttoptr (ptrtoint p)} is left alone: it
 * may reach objects that {@code p} may not.
 */
public final class PointerCastFolds {
  private PointerCastFolds() {}

  /** Whether an integer type holds all of a pointer and no more. */
  static boolean fitsExactly(Type integer, Type pointer, DataLayout layout) {
    int space = pointer.addressSpace();
    return integer.scalarBits() == layout.pointerBits(space)
        && layout.indexBits(space) == layout.pointerBits(space)
        && !layout.isNonIntegral(space);
  }

  public static @Nullable Value thereAndBack(Combiner combiner, Instruction cast) {
    Value source = cast.operand(0);
    if (source.type() == cast.type()) {
      return source;
    }
    if (source instanceof UndefConstant || source.opcode() != cast.opcode()) {
      return null;
    }
    return source.operand(0).type() == cast.type() ? source.operand(0) : null;
  }

  public static @Nullable Value ofBitcast(Combiner combiner, Instruction cast) {
    Value inner = cast.operand(0);
    if (inner.opcode() != BITCAST
        || !cast.opcode().canCast(inner.operand(0).type(), cast.type())
        || inner.type().kind() == TypeKind.X86_AMX) {
      return null;
    }
    return combiner.build().cast(cast.opcode(), inner.operand(0), cast.type());
  }

  public static @Nullable Value ofPointerCast(Combiner combiner, Instruction cast) {
    Value inner = cast.operand(0);
    boolean merges =
        (inner.opcode() == INTTOPTR || inner.opcode() == ADDRSPACECAST)
            && cast.type().hasShapeOf(inner.type());
    return merges ? combiner.build().cast(inner.opcode(), inner.operand(0), cast.type()) : null;
  }

  public static @Nullable Value ofAddressSpaceCast(Combiner combiner, Instruction cast) {
    Value inner = cast.operand(0);
    if (inner.opcode() != ADDRSPACECAST) {
      return null;
    }
    boolean returns = inner.operand(0).type().addressSpace() == cast.type().addressSpace();
    return combiner.build().cast(returns ? BITCAST : ADDRSPACECAST, inner.operand(0), cast.type());
  }

  private static int bitsKept(Value cast, DataLayout layout) {
    int space = cast.operand(0).type().addressSpace();
    return cast.opcode() == PTRTOADDR ? layout.indexBits(space) : layout.pointerBits(space);
  }

  public static @Nullable Value ofIntToPtr(Combiner combiner, Instruction cast) {
    Value inner = cast.operand(0);
    if (inner.opcode() != INTTOPTR
        || combiner.layout().isNonIntegral(inner.type().addressSpace())) {
      return null;
    }
    int kept = bitsKept(cast, combiner.layout());
    Value integer = inner.operand(0);
    if (Math.min(integer.type().scalarBits(), cast.type().scalarBits()) > kept) {
      integer =
          combiner
              .build()
              .resize(integer, integer.type().withScalarType(cast.context().intType(kept)), false);
    }
    return combiner.build().resize(integer, cast.type(), false);
  }

  /** The address of a step from a known address is a sum. */
  public static @Nullable Value ofGep(Combiner combiner, Instruction cast) {
    Value pointer = cast.operand(0);
    if (pointer.opcode() != Opcode.GETELEMENTPTR
        || !pointer.hasOneUse()
        || pointer.type().isVector()) {
      return null;
    }
    Type type = combiner.layout().indexType(pointer.type());
    Value base = pointer.operand(0);
    while (base.opcode() == Opcode.GETELEMENTPTR && base.hasOneUse()) {
      base = base.operand(0);
    }
    boolean fromInteger =
        base.opcode() == INTTOPTR && (base.operand(0).type() == type || base.hasOneUse());
    LinearOffset offset = LinearOffset.between(base, pointer, combiner.layout());
    if (offset == null
        || !fitsExactly(type, pointer.type(), combiner.layout())
        || offset.cost() > (cast.type() == type ? 1 : 0)
        || !(fromInteger || Constants.isZero(base) || offset.cancelsBase())) {
      return null;
    }
    FoldingBuilder build = combiner.build();
    Value address = offset.build(build);
    if (fromInteger) {
      Value start = build.resize(base.operand(0), type, false);
      address = build.binary(Opcode.ADD, start, address, offset.flags() & Flags.NUW);
    } else if (!Constants.isZero(base)) {
      address = build.binary(Opcode.ADD, address, build.cast(cast.opcode(), base, type));
    }
    return build.resize(address, cast.type(), false);
  }

  public static @Nullable Value maskKeepsAll(Combiner combiner, Call call) {
    Value pointer = call.argument(0);
    Value mask = call.argument(1);
    if (Constants.isPoison(pointer) || Constants.isPoison(mask)) {
      return call.type().poison();
    }
    if (pointer instanceof UndefConstant || Constants.isZero(pointer)) {
      return call.type().zero();
    }
    if (mask.type().scalarBits() != combiner.layout().indexBits(pointer.type().addressSpace())
        || pointer.type() != call.type()) {
      return null;
    }
    ApInt bits = Constants.intValue(mask);
    boolean keeps =
        mask instanceof UndefConstant
            || (bits != null
                && bits.not().activeBits() <= combiner.facts().alignment(pointer, call).log2());
    return keeps ? pointer : null;
  }
}
