package dev.bitloom.passes.internal.fold;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Reads constants as memory holds them. Padding and undef bytes among others read as zero. */
final class LoadFold {
  private static final int MAX_BYTES = 1 << 10;
  private static final int MAX_ALIASES = 4;

  private final DataLayout layout;

  /** How many more members of aggregates to visit; empty ones can be many in few bytes. */
  private int budget = 4 * MAX_BYTES;

  LoadFold(DataLayout layout) {
    this.layout = layout;
  }

  @Nullable Constant load(Type type, Value pointer) {
    Value object = Pointers.underlyingObject(pointer);
    Constant content =
        object instanceof GlobalVariable variable && variable.isConstant()
            ? variable.definitiveInitializer()
            : null;
    if (content == null) {
      return null;
    }
    Value base = pointer;
    long offset = 0;
    for (int i = 0; i < MAX_ALIASES && base != object; i++) {
      Pointers.Address address = Pointers.decompose(base, layout);
      offset += address.offset();
      base = address.base();
      if (base instanceof GlobalAlias || base.opcode() == Opcode.ADDRSPACECAST) {
        base = base instanceof GlobalAlias alias ? alias.aliasee() : base.operand(0);
      }
    }
    if (base != object) {
      return uniform(content, type);
    }
    boolean outside =
        Long.compareUnsigned(offset, layout.allocSize(content.type())) >= 0
            && layout.storeSize(type) > 0;
    return outside ? type.poison() : read(content, offset, type);
  }

  /** What is read wherever the load lands in the content, or null if that depends on where. */
  private @Nullable Constant uniform(Constant content, Type type) {
    if (content instanceof UndefConstant) {
      return UndefConstant.of(type, content.isPoison());
    }
    boolean hasZero =
        type.isAggregate() || type.scalarBits() > 0 || type.isPointerOrPointerVector();
    return content.isZero() && hasZero ? type.zero() : null;
  }

  @Nullable Constant read(Constant content, long offset, Type type) {
    if (offset == 0 && content.type() == type) {
      return content;
    }
    if (offset < 0 || type.isScalable() || content.type().isScalable()) {
      return null;
    }
    long size = layout.storeSize(type);
    if (size < 0 || size > layout.storeSize(content.type()) - offset) {
      return null;
    }
    Constant same = uniform(content, type);
    if (same != null) {
      return same;
    }
    long index = indexAt(content.type(), offset);
    Constant member = index < 0 ? null : content.element(index);
    if (member != null) {
      long inner = offset - layout.elementOffset(content.type(), index);
      if (inner + size <= layout.storeSize(member.type())) {
        return read(member, inner, type);
      }
    }
    Constant cast = offset == 0 ? castWhole(content, type) : null;
    if (cast != null) {
      return cast;
    }
    return type.isAggregate() || (type.isVector() && hasByteLanes(type))
        ? readMembers(content, offset, type)
        : readBytes(content, offset, type);
  }

  /** The member in which a byte lies or after which it is padding; -1 if there are no members. */
  private long indexAt(Type type, long offset) {
    if (type instanceof StructType struct) {
      return struct.fieldCount() == 0 ? -1 : layout.fieldAt(struct, offset);
    }
    boolean sequence = type.isAggregate() || (type.isVector() && hasByteLanes(type));
    long stride = sequence ? layout.elementStride(type) : 0;
    return stride <= 0 ? -1 : offset / stride;
  }

  private boolean hasByteLanes(Type vector) {
    return layout.sizeInBits(vector.scalarType()) % Byte.SIZE == 0;
  }

  /** Reads a scalar or vector as another of its size, which also works for addresses. */
  private @Nullable Constant castWhole(Constant content, Type type) {
    Type from = content.type();
    if (from.isAggregate()
        || type.isAggregate()
        || layout.sizeInBits(from) != layout.sizeInBits(type)) {
      return null;
    }
    Opcode opcode = Opcode.BITCAST;
    if (from.isPointerOrPointerVector() != type.isPointerOrPointerVector()) {
      opcode = from.isPointerOrPointerVector() ? Opcode.PTRTOINT : Opcode.INTTOPTR;
      if (layout.isNonIntegral(from) || layout.isNonIntegral(type)) {
        return null;
      }
    }
    return opcode.canCast(from, type)
        ? new CastFold(layout).cast(opcode, Flags.NONE, content, type)
        : null;
  }

  private @Nullable Constant readMembers(Constant content, long offset, Type type) {
    if (!Lanes.canSpellOut(type)) {
      return null;
    }
    Constant[] members = new Constant[(int) type.elementCount()];
    for (int i = 0; i < members.length; i++) {
      long start = offset + layout.elementOffset(type, i);
      Constant member = --budget < 0 ? null : read(content, start, type.elementType(i));
      if (member == null) {
        return null;
      }
      members[i] = member;
    }
    return Constants.aggregate(type, members);
  }

  private @Nullable Constant readBytes(Constant content, long offset, Type type) {
    long bits = layout.sizeInBits(type);
    if (bits % Byte.SIZE != 0 || bits > MAX_BYTES * Byte.SIZE) {
      return null;
    }
    byte[] bytes = new byte[(int) bits / Byte.SIZE];
    if (!copy(content, -offset, bytes)) {
      return null;
    }
    for (int i = 0; !layout.isBigEndian() && i < bytes.length / 2; i++) {
      byte swapped = bytes[i];
      bytes[i] = bytes[bytes.length - 1 - i];
      bytes[bytes.length - 1 - i] = swapped;
    }
    Constant number = IntConstant.of(type.context(), ApInt.of((int) bits, new BigInteger(bytes)));
    return number.isZero() ? uniform(number, type) : castWhole(number, type);
  }

  /** Copies the bytes of a constant that starts at {@code start} to where they meet the window. */
  private boolean copy(Constant constant, long start, byte[] window) {
    if (constant.isZero() || constant instanceof UndefConstant) {
      return true;
    }
    Type type = constant.type();
    long first = indexAt(type, Math.max(0, -start));
    if (first < 0) {
      return copyNumber(constant, start, window);
    }
    for (long i = first; i < type.elementCount(); i++) {
      long position = start + layout.elementOffset(type, i);
      if (position >= window.length) {
        break;
      }
      Constant member = constant.element(i);
      if (member == null || --budget < 0 || !copy(member, position, window)) {
        return false;
      }
    }
    return true;
  }

  private boolean copyNumber(Constant constant, long start, byte[] window) {
    Type type = constant.type();
    long size = layout.storeSize(type);
    if (start + size <= 0) {
      return true;
    }
    ApInt value = null;
    if (type.isPointer() && !layout.isNonIntegral(type)) {
      value = AddressFold.absolute(constant, layout);
    } else if (BitCasts.holdsNumbers(type)) {
      Type whole = type.context().intType((int) type.primitiveBits());
      Constant bits = BitCasts.regroup(constant, whole, layout.isBigEndian());
      value = bits == null ? null : BitCasts.bitsOf(bits);
    }
    if (value == null || value.width() % Byte.SIZE != 0) {
      return false;
    }
    for (long i = Math.max(0, -start); i < size && start + i < window.length; i++) {
      long significance = layout.isBigEndian() ? size - 1 - i : i;
      window[(int) (start + i)] = (byte) value.lshr((int) significance * Byte.SIZE).longValue();
    }
    return true;
  }
}
