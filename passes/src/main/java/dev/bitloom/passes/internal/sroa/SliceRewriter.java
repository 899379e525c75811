package dev.bitloom.passes.internal.sroa;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntType;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Moves the uses of an old alloca over to its parts. */
final class SliceRewriter {
  private final FoldingBuilder build;
  private final DataLayout layout;
  private final Bits bits;
  private final List<Part> parts;
  private final long[] ends;

  SliceRewriter(FoldingBuilder build, DataLayout layout, List<Part> parts) {
    this.build = build;
    this.layout = layout;
    this.bits = new Bits(build, layout);
    this.parts = parts;
    this.ends = new long[parts.size()];
    Arrays.setAll(ends, i -> parts.get(i).end());
  }

  /** The parts, by the ends that are given, that share a byte with a slice start at this index. */
  static int firstAfter(long[] ends, long offset) {
    int found = Arrays.binarySearch(ends, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  void rewrite(Slice slice) {
    int first = firstAfter(ends, slice.begin());
    int last = first;
    while (last < ends.length && parts.get(last).begin() < slice.end()) {
      last++;
    }
    List<Part> touched = parts.subList(first, last);
    Instruction user = slice.user();
    build.before(user);
    if ((slice.pinned() || slice.isLoadOrStore()) && !touched.get(0).isValue()) {
      redirect(slice, touched.get(0));
      return;
    }
    switch (slice.kind()) {
      case LOAD -> user.replaceAllUsesWith(load(slice, touched));
      case STORE -> store(slice, touched);
      default -> {
        for (Part part : touched) {
          rewriteRange(
              slice,
              part,
              Math.max(slice.begin(), part.begin()),
              Math.min(slice.end(), part.end()));
        }
      }
    }
    user.erase();
  }

  /** Gives each part its own marker; for a value, a new lifetime just forgets the content. */
  void rewriteMarker(Call marker) {
    build.before(marker);
    for (Part part : parts) {
      Call copy = (Call) marker.copy();
      int pointer = copy.argumentCount() - 1;
      copy.setOperand(pointer, addressAs(part, part.begin(), copy.argument(pointer).type()));
      if (pointer > 0) {
        copy.setOperand(
            0, Constants.integer(copy.argument(0).type(), layout.allocSize(part.type())));
      }
      copy.setAttributes(AttributeList.EMPTY);
      build.insert(copy);
    }
  }

  private Value addressAs(Part part, long offset, Type pointerType) {
    PointerType wanted = (PointerType) pointerType;
    Type pointee = wanted.pointee();
    Value address =
        Offsets.address(
            build,
            layout,
            part.alloca(),
            offset - part.begin(),
            pointee == null ? part.type() : pointee);
    return build.cast(Opcode.ADDRSPACECAST, address, wanted);
  }

  private static Align alignmentAt(Part part, long offset) {
    return part.alloca().alignment().atOffset(offset - part.begin());
  }

  private void redirect(Slice slice, Part part) {
    Instruction user = slice.user();
    user.setOperand(
        slice.operand(), addressAs(part, slice.begin(), user.operand(slice.operand()).type()));
    if (user instanceof MemoryAccess access) {
      access.setAlignment(alignmentAt(part, slice.begin()));
    } else {
      setAlignment((Call) user, slice.operand(), alignmentAt(part, slice.begin()));
    }
  }

  /** Whatever else was said of the argument was about the old object or the old length. */
  private static void setAlignment(Call call, int argument, Align alignment) {
    call.setAttributes(
        call.attributes()
            .withParameter(
                argument, AttributeSet.of(Attribute.of(AttributeKind.ALIGN, alignment.bytes()))));
  }

  private Value load(Slice slice, List<Part> touched) {
    if (touched.size() == 1) {
      return bits.convert(read(touched.get(0), slice.begin(), slice.end()), slice.type());
    }
    IntType whole = Bits.integer(slice.type().context(), slice.end() - slice.begin());
    Value joined = null;
    for (Part part : touched) {
      Value placed =
          bits.place(read(part, part.begin(), part.end()), part.begin() - slice.begin(), whole);
      joined = joined == null ? placed : build.binary(Opcode.OR, joined, placed, Flags.DISJOINT);
    }
    return bits.convert(Objects.requireNonNull(joined), slice.type());
  }

  private void store(Slice slice, List<Part> touched) {
    Value value = slice.user().operand(0);
    if (touched.size() == 1) {
      write(touched.get(0), slice.begin(), slice.end(), value);
      return;
    }
    Value whole = bits.convert(value, Bits.integer(value.context(), slice.end() - slice.begin()));
    for (Part part : touched) {
      write(
          part,
          part.begin(),
          part.end(),
          bits.extract(whole, part.begin() - slice.begin(), part.end() - part.begin()));
    }
  }

  /** Only a vector is ever accessed in part, and then by whole lanes. */
  private int lanes(Part part, long bytes) {
    return (int) (bytes / layout.storeSize(part.type().scalarType()));
  }

  private Type typeOf(Part part, long begin, long end) {
    return end - begin == part.end() - part.begin()
        ? part.type()
        : Bits.lanesType(part.type(), lanes(part, end - begin));
  }

  private Value read(Part part, long begin, long end) {
    Value content = build.load(part.type(), part.alloca(), part.alloca().alignment());
    return typeOf(part, begin, end) == part.type()
        ? content
        : bits.extractLanes(content, lanes(part, begin - part.begin()), lanes(part, end - begin));
  }

  private void write(Part part, long begin, long end, Value value) {
    Value content = bits.convert(value, typeOf(part, begin, end));
    if (content.type() != part.type()) {
      content =
          bits.insertLanes(
              read(part, part.begin(), part.end()), lanes(part, begin - part.begin()), content);
    }
    build.store(content, part.alloca(), part.alloca().alignment());
  }

  private void rewriteRange(Slice slice, Part part, long begin, long end) {
    Call call = (Call) slice.user();
    if (!part.isValue()) {
      shorten(slice, part, begin, end);
      return;
    }
    Type type = typeOf(part, begin, end);
    if (slice.kind() == Slice.Kind.FILL) {
      write(part, begin, end, bits.repeat(call.argument(1), type));
      return;
    }
    int other = 1 - slice.operand();
    Value address =
        Offsets.address(build, layout, call.argument(other), begin - slice.begin(), type);
    Align alignment = statedAlignment(call, other).atOffset(begin - slice.begin());
    if (slice.kind() == Slice.Kind.COPY_OUT) {
      build.store(read(part, begin, end), address, alignment);
    } else {
      Constant known = build.folder().load(type, address);
      write(part, begin, end, known != null ? known : build.load(type, address, alignment));
    }
  }

  private static Align statedAlignment(Call call, int argument) {
    return Align.of(Math.max(1, call.attributes().parameter(argument).number(AttributeKind.ALIGN)));
  }

  /** A copy of the call that does only what it did to these bytes. */
  private void shorten(Slice slice, Part part, long begin, long end) {
    Call call = (Call) slice.user().copy();
    call.setAttachments(Attachments.EMPTY);
    call.setTailKind(Call.TailKind.NONE);
    call.setOperand(slice.operand(), addressAs(part, begin, call.argument(slice.operand()).type()));
    setAlignment(call, slice.operand(), alignmentAt(part, begin));
    call.setOperand(2, Constants.integer(call.argument(2).type(), end - begin));
    if (slice.kind() != Slice.Kind.FILL) {
      int other = 1 - slice.operand();
      Value address = build.offsetBy(call.argument(other), begin - slice.begin(), Flags.INBOUNDS);
      call.setOperand(other, build.cast(Opcode.BITCAST, address, call.argument(other).type()));
      setAlignment(call, other, statedAlignment(call, other).atOffset(begin - slice.begin()));
    }
    build.insert(call);
  }
}
