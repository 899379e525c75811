package dev.bitloom.passes.internal.combine.flow;

import dev.bitloom.analysis.internal.value.Immediates;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.LegalIntegers;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Splits a web of phis of an odd width, which is only used in pieces, into a web for each piece.
 * The pieces are then cut from what flows in, and never with more casts than there were.
 */
public final class PhiSlicing {
  private record Piece(int shift, Type type) {
    // Spelled out because the generated methods are slow to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Piece piece && shift == piece.shift && type == piece.type;
    }

    @Override
    public int hashCode() {
      return 31 * shift + type.hashCode();
    }
  }

  private final List<Phi> web = new ArrayList<>();
  private final Map<Piece, List<Instruction>> truncs = new LinkedHashMap<>();
  private int casts;

  private PhiSlicing() {}

  public static @Nullable Value slice(Combiner combiner, Phi phi) {
    DataLayout layout = combiner.layout();
    if (!phi.type().isInteger()
        || layout.largestNativeWidth() == 0
        || LegalIntegers.isNative(layout, phi.type())) {
      return null;
    }
    PhiSlicing slicing = new PhiSlicing();
    if (!slicing.collect(phi)
        || slicing.casts == 0
        || slicing.inputsToCut() * slicing.truncs.size() > slicing.casts) {
      return null;
    }
    slicing.truncs.forEach((piece, users) -> slicing.build(combiner, piece, users));
    for (Phi member : slicing.web) {
      if (member != phi) {
        combiner.replace(member, member.type().poison());
      }
    }
    return phi.type().poison();
  }

  private boolean collect(Phi root) {
    web.add(root);
    for (int next = 0; next < web.size(); next++) {
      Phi phi = web.get(next);
      if (web.size() > PhiFolds.REACH
          || phi.operandCount() > PhiFolds.REACH
          || phi.useCount() > PhiFolds.REACH) {
        return false;
      }
      for (Instruction user : phi.users()) {
        if (user instanceof Phi other) {
          if (!web.contains(other)) {
            web.add(other);
          }
        } else if (!addPiece(phi, user)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean addPiece(Phi phi, Instruction user) {
    int shift =
        user.opcode() == Opcode.LSHR && user.hasOneUse()
            ? Immediates.smallInt(user.operand(1))
            : -1;
    Instruction trunc = shift >= 0 ? user.users().get(0) : user;
    if (trunc.opcode() != Opcode.TRUNC || shift >= phi.type().scalarBits()) {
      return false;
    }
    truncs
        .computeIfAbsent(new Piece(Math.max(0, shift), trunc.type()), piece -> new ArrayList<>())
        .add(trunc);
    casts++;
    return true;
  }

  /**
   * How many entries need instructions to give up a piece; too many if one has no room for them.
   */
  private long inputsToCut() {
    long count = 0;
    for (Phi phi : web) {
      for (int i = 0; i < phi.operandCount(); i++) {
        Value input = phi.operand(i);
        if (!Immediates.isImmediate(input)
            && !(input instanceof Phi inner && web.contains(inner))) {
          Instruction end = phi.incomingBlock(i).terminator();
          count +=
              input == end || end.opcode().isExceptionPad()
                  ? Integer.MAX_VALUE
                  : isAssembled(input) ? 0 : 1;
        }
      }
    }
    return count;
  }

  private void build(Combiner combiner, Piece piece, List<Instruction> users) {
    List<Phi> slices = new ArrayList<>();
    for (Phi phi : web) {
      slices.add(combiner.phi(phi.block(), piece.type()));
    }
    for (int member = 0; member < web.size(); member++) {
      Phi phi = web.get(member);
      Phi slice = slices.get(member);
      for (int i = 0; i < phi.operandCount(); i++) {
        BasicBlock from = phi.incomingBlock(i);
        int inner = phi.operand(i) instanceof Phi other ? web.indexOf(other) : -1;
        slice.addIncoming(
            slice.indexOf(from) >= 0
                ? slice.incomingValue(from)
                : inner >= 0
                    ? slices.get(inner)
                    : cut(combiner.build().before(from.terminator()), phi.operand(i), piece),
            from);
      }
    }
    for (Instruction trunc : users) {
      Value whole =
          trunc.operand(0) instanceof Phi ? trunc.operand(0) : trunc.operand(0).operand(0);
      combiner.replace(trunc, slices.get(web.indexOf((Phi) whole)));
    }
  }

  private static Value cut(FoldingBuilder build, Value whole, Piece piece) {
    return build.cast(
        Opcode.TRUNC,
        piece.shift() == 0 ? whole : build.binary(Opcode.LSHR, whole, piece.shift()),
        piece.type());
  }

  /** Whether the value was put together from pieces, so that cutting it gives those back. */
  private static boolean isAssembled(Value input) {
    return input.opcode() == Opcode.ZEXT
        || (input.opcode() == Opcode.OR
            && Stream.of(input.operands())
                .allMatch(
                    part ->
                        (part.opcode() == Opcode.SHL && part.operand(1) instanceof Constant
                                    ? part.operand(0)
                                    : part)
                                .opcode()
                            == Opcode.ZEXT));
  }
}
