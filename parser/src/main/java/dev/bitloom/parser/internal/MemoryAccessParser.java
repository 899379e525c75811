package dev.bitloom.parser.internal;

import dev.bitloom.convert.internal.up.AlignmentUpgrade;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.AtomicOperation;
import dev.bitloom.ir.AtomicOrdering;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import java.util.EnumSet;
import org.jspecify.annotations.Nullable;

/** The instructions that allocate, read, write and order memory, after their opcode. */
final class MemoryAccessParser {
  private static final AtomicOrdering[] ORDERINGS =
      EnumSet.range(AtomicOrdering.UNORDERED, AtomicOrdering.SEQ_CST)
          .toArray(new AtomicOrdering[0]);

  private final Tokens in;
  private final IrModule module;
  private final IrContext context;
  private final TypeParser types;
  private final ValueParser values;

  MemoryAccessParser(Parsers parsers) {
    this.in = parsers.in;
    this.module = parsers.module;
    this.context = parsers.module.context();
    this.types = parsers.types;
    this.values = parsers.values;
  }

  Instruction alloca() {
    boolean inAlloca = in.accept(Word.INALLOCA);
    boolean swiftError = in.accept(Word.SWIFTERROR);
    Type type = types.type();
    Value count = IntConstant.of(context.intType(32), 1);
    boolean more = in.acceptOperandComma();
    if (more && in.keyword != Word.ALIGN && in.keyword != Word.ADDRSPACE) {
      count = values.typedValue();
      more = in.acceptOperandComma();
    }
    Align alignment = null;
    if (more && in.keyword != Word.ADDRSPACE) {
      alignment = alignment();
      more = in.acceptOperandComma();
    }
    if (more && in.keyword != Word.ADDRSPACE) {
      throw in.expected("'addrspace' or an attachment");
    }
    int space = more ? types.addressSpace(0) : 0;
    alignment = alignment != null ? alignment : impliedAlignment(Opcode.ALLOCA, type);
    MemoryAccess alloca = Instructions.alloca(type, count, space, alignment);
    alloca.setOption(MemoryAccess.INALLOCA, inAlloca);
    alloca.setOption(MemoryAccess.SWIFTERROR, swiftError);
    return alloca;
  }

  Instruction load() {
    boolean atomic = in.accept(Word.ATOMIC);
    boolean isVolatile = in.accept(Word.VOLATILE);
    Type type = types.type();
    return finish(Instructions.load(type, values.nextTypedValue(), null), atomic, isVolatile);
  }

  Instruction store() {
    boolean atomic = in.accept(Word.ATOMIC);
    boolean isVolatile = in.accept(Word.VOLATILE);
    Value value = values.typedValue();
    return finish(Instructions.store(value, values.nextTypedValue(), null), atomic, isVolatile);
  }

  private Instruction finish(MemoryAccess access, boolean atomic, boolean isVolatile) {
    access.setOption(MemoryAccess.VOLATILE, isVolatile);
    if (atomic) {
      readOrdering(access);
    }
    if (in.acceptOperandComma()) {
      access.setAlignment(alignment());
    } else if (atomic) {
      throw new InvalidIrException("an atomic load or store needs an alignment");
    } else {
      access.setAlignment(impliedAlignment(access.opcode(), access.accessType()));
    }
    return access;
  }

  Instruction fence() {
    String scope = syncScope();
    return Instructions.fence(context, ordering(), scope);
  }

  Instruction compareExchange() {
    boolean weak = in.accept(Word.WEAK);
    boolean isVolatile = in.accept(Word.VOLATILE);
    MemoryAccess access =
        Instructions.cmpxchg(
            values.typedValue(), values.nextTypedValue(), values.nextTypedValue(), null);
    access.setOption(MemoryAccess.WEAK, weak);
    readOrdering(access);
    access.setFailureOrdering(ordering());
    return finishUpdate(access, isVolatile);
  }

  Instruction readModifyWrite() {
    boolean isVolatile = in.accept(Word.VOLATILE);
    int at = in.start;
    AtomicOperation operation =
        in.expectOneOf(AtomicOperation.values(), "an operation such as 'xchg'");
    in.require(operation.releases(), "atomicrmw " + operation.keyword(), at);
    MemoryAccess access =
        Instructions.atomicRmw(operation, values.typedValue(), values.nextTypedValue(), null);
    readOrdering(access);
    return finishUpdate(access, isVolatile);
  }

  private Instruction finishUpdate(MemoryAccess access, boolean isVolatile) {
    access.setOption(MemoryAccess.VOLATILE, isVolatile);
    if (in.acceptOperandComma()) {
      in.require(Feature.ATOMIC_ALIGNMENT, in.start);
      access.setAlignment(alignment());
    } else {
      access.setAlignment(impliedAlignment(access.opcode(), access.accessType()));
    }
    return access;
  }

  private void readOrdering(MemoryAccess access) {
    String scope = syncScope();
    access.setAtomic(ordering(), scope);
  }

  private String syncScope() {
    if (!in.accept(Word.SYNCSCOPE)) {
      return "";
    }
    in.expect(Token.OPEN_PAREN);
    String scope = in.expectString();
    in.expect(Token.CLOSE_PAREN);
    return scope;
  }

  private AtomicOrdering ordering() {
    return in.expectOneOf(ORDERINGS, "an ordering such as 'seq_cst'");
  }

  private Align alignment() {
    if (!in.accept(Word.ALIGN)) {
      throw in.expected("'align' or an attachment");
    }
    return Align.of(in.expectAlignment());
  }

  private @Nullable Align impliedAlignment(Opcode opcode, Type type) {
    if (!type.isSized()) {
      throw new InvalidIrException("memory cannot hold " + type + ", which has no size");
    }
    return AlignmentUpgrade.implied(opcode, type, module);
  }
}
