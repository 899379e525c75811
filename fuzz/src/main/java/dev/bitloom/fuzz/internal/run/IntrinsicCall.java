package dev.bitloom.fuzz.internal.run;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A call of an intrinsic. Those on single integers and floats have classes of their own. */
final class IntrinsicCall {
  private static final Lane[] NOTHING = {};

  private final Run run;
  private final Call call;
  private final Intrinsic intrinsic;
  private final Lane[][] arguments;

  IntrinsicCall(Run run, Call call, Intrinsic intrinsic, Lane[][] arguments) {
    this.run = run;
    this.call = call;
    this.intrinsic = intrinsic;
    this.arguments = arguments;
  }

  /** The result; null if the intrinsic is not interpreted. */
  Lane @Nullable [] apply() {
    return switch (intrinsic) {
      case NONE -> null;
      case DBG_ADDR,
          DBG_ASSIGN,
          DBG_DECLARE,
          DBG_LABEL,
          DBG_VALUE,
          DONOTHING,
          SIDEEFFECT,
          PREFETCH,
          PSEUDOPROBE,
          EXPERIMENTAL_NOALIAS_SCOPE_DECL,
          STACKRESTORE ->
          NOTHING;
      case EXPECT,
          EXPECT_WITH_PROBABILITY,
          SSA_COPY,
          THREADLOCAL_ADDRESS,
          ARITHMETIC_FENCE,
          LAUNDER_INVARIANT_GROUP,
          STRIP_INVARIANT_GROUP ->
          arguments[0];
      case IS_CONSTANT, STACKSAVE ->
          run.shapes.filled(
              call.type(), width -> run.choices.use(Lane.any(width, Lane.State.FIXED)));
      case VSCALE -> vscale(call.type().scalarBits());
      case OBJECTSIZE -> unknownSize();
      case ASSUME -> assume();
      case LIFETIME_START, LIFETIME_END -> lifetime();
      case MEMCPY, MEMCPY_INLINE, MEMMOVE, MEMSET, MEMSET_INLINE -> transfer();
      case MASKED_LOAD, MASKED_GATHER, MASKED_STORE, MASKED_SCATTER -> masked();
      case PTRMASK ->
          Operations.laneByLane(arguments[0].length, arguments, in -> maskPointer(in[0], in[1]));
      case SADD_WITH_OVERFLOW,
          UADD_WITH_OVERFLOW,
          SSUB_WITH_OVERFLOW,
          USUB_WITH_OVERFLOW,
          SMUL_WITH_OVERFLOW,
          UMUL_WITH_OVERFLOW ->
          IntegerIntrinsics.withOverflow(run, intrinsic, arguments);
      default -> computation();
    };
  }

  private Lane @Nullable [] computation() {
    Lane[] moved = VectorIntrinsics.apply(run, call, intrinsic, arguments);
    if (moved != null
        || arguments.length == 0
        || call.type().isAggregate()
        || call.type().isVoid()) {
      return moved;
    }
    Function<Lane[], Lane> operation =
        call.argument(0).type().isFloatOrFloatVector()
            ? FloatIntrinsics.of(run, call, intrinsic)
            : IntegerIntrinsics.of(run, intrinsic, call.type().scalarBits());
    return operation == null
        ? null
        : Operations.laneByLane(run.shapes.leaves(call.type()).size(), arguments, operation);
  }

  /** That is always a right answer, but an optimizer that sees the object may give a better one. */
  private Lane[] unknownSize() {
    for (Use use = call.firstUse(); use != null; use = use.next()) {
      if (!(use.user() instanceof Call user
          && user.calledFunction() != null
          && LibraryCall.isCheckedTransfer(user.calledFunction().name()))) {
        run.choices.doubt("what llvm.objectsize gives is not modelled");
      }
    }
    return new Lane[] {
      Lane.of(call.type().scalarBits(), Constants.isZero(call.argument(1)) ? -1 : 0)
    };
  }

  private Lane[] vscale(int width) {
    int vscale = run.shapes.vscale();
    boolean fits = Integer.SIZE - Integer.numberOfLeadingZeros(vscale) <= width;
    return new Lane[] {fits ? Lane.of(width, vscale) : Lane.poison(width)};
  }

  private Lane[] assume() {
    if (Choices.decisive(arguments[0][0], "an assumption").isZero()) {
      throw Stop.undefined("an assumption is false");
    }
    return NOTHING;
  }

  private Lane[] lifetime() {
    Lane pointer = arguments[arguments.length - 1][0];
    Allocation object = pointer.object();
    boolean whole =
        object != null
            && object.reach() == Allocation.Reach.LOCAL
            && object.offsetOf(pointer) == 0
            && (arguments.length == 1
                || Long.compareUnsigned(arguments[0][0].bits().longValue(), object.size()) >= 0);
    if (object != null && whole) {
      object.setLive(intrinsic == Intrinsic.LIFETIME_START);
      object.reset(offset -> Memory.UNINITIALIZED);
    } else {
      run.choices.doubt("a lifetime marker is not for one whole alloca");
    }
    return NOTHING;
  }

  private Lane[] transfer() {
    LibraryCall library = new LibraryCall(run, call, arguments);
    if (intrinsic == Intrinsic.MEMSET || intrinsic == Intrinsic.MEMSET_INLINE) {
      library.fill();
    } else {
      library.copy(library.size(2), intrinsic == Intrinsic.MEMMOVE);
    }
    return NOTHING;
  }

  private Lane maskPointer(Lane pointer, Lane mask) {
    Lane wide = mask.rearranged(bits -> bits.zext(pointer.width()));
    ApInt kept = ApInt.lowBits(pointer.width(), mask.width()).not();
    Lane address =
        run.operations.integers.binary(
            Opcode.AND,
            Flags.NONE,
            pointer.asInteger(),
            Lane.partly(wide.bits().or(kept), wide.unknown(), wide.state()));
    return address.isExact() ? Lane.pointer(address.bits(), pointer.object()) : address;
  }

  /** Loads or stores the enabled lanes, one by one. */
  private Lane[] masked() {
    boolean loads = !call.type().isVoid();
    int at = loads ? 0 : 1;
    Lane[] mask = arguments[arguments.length - (loads ? 2 : 1)];
    Lane[] lanes = arguments[loads ? arguments.length - 1 : 0].clone();
    Type element = (loads ? call.type() : call.argument(0).type()).scalarType();
    Type pointerType = call.argument(at).type();
    long size = run.shapes.storeSize(element);
    if (size * Byte.SIZE != run.shapes.width(element)) {
      throw Stop.unknown("masked access to lanes that are not whole bytes");
    }
    long stated =
        arguments.length == 4
            ? arguments[at + 1][0].bits().longValue()
            : call.attributes().parameter(at).number(AttributeKind.ALIGN);
    if (!pointerType.isVector() && arguments[at][0].isPoison()) {
      throw Stop.undefined("a masked access goes through poison");
    }
    for (int i = 0; i < mask.length; i++) {
      if (Choices.decisive(run.choices.use(mask[i]), "a mask").isZero()) {
        continue;
      }
      long offset = pointerType.isVector() ? 0 : i * size;
      Lane base = arguments[at][pointerType.isVector() ? i : 0];
      Lane pointer = Lane.pointer(Choices.decisive(base, "an address").add(offset), base.object());
      Align alignment = Align.of(Math.max(1, stated)).atOffset(offset);
      if (loads) {
        lanes[i] =
            run.encoding.decode(element, run.memory.read(pointer, pointerType, size, alignment))[0];
      } else {
        run.memory.write(
            pointer, pointerType, run.encoding.encode(element, new Lane[] {lanes[i]}), alignment);
      }
    }
    return loads ? lanes : NOTHING;
  }
}
