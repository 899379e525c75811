package dev.bitloom.ir;

import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.debug.DebugIntrinsics;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes instructions at one place in a module, with one debug location. Each method checks its
 * operands as {@link Instructions} does, and returns what it inserted, on which a name or flags can
 * be set. Nothing is folded. What has no method here is made by {@link Instructions} and given to
 * {@link #insert}. A builder is for one thread.
 *
 * <pre>{@code
 * IrFunction square = module.declareFunction("square", FunctionType.of(i32, i32));
 * IrBuilder builder = new IrBuilder(module).atEnd(square.appendBlock("entry"));
 * builder.ret(builder.mul(square.argument(0), square.argument(0)));
 * }</pre>
 */
public final class IrBuilder {
  private final IrModule module;
  private @Nullable BasicBlock block;
  private @Nullable Instruction following;
  private @Nullable MdNode location;

  /** A builder that needs {@link #atEnd} or {@link #before} ahead of its first instruction. */
  public IrBuilder(IrModule module) {
    this.module = module;
  }

  /** Builds at the end of a block that has no terminator yet, with no debug location. */
  public IrBuilder atEnd(BasicBlock unfinished) {
    block = unfinished;
    following = null;
    location = null;
    return this;
  }

  /** Builds before an instruction, with its debug location. */
  public IrBuilder before(Instruction instruction) {
    block = null;
    following = instruction;
    location = instruction.debugLocation();
    return this;
  }

  /** Gives another debug location to what is built until the builder moves. */
  public IrBuilder locatedAt(@Nullable MdNode debugLocation) {
    location = debugLocation;
    return this;
  }

  /**
   * The block that is being built in. Once it {@linkplain BasicBlock#isTerminated is terminated},
   * nothing more goes at its end.
   *
   * @throws IllegalStateException if the builder has no place
   */
  public BasicBlock block() {
    if (following != null) {
      return following.block();
    }
    if (block == null) {
      throw new IllegalStateException("the builder has no place; call atEnd or before first");
    }
    return block;
  }

  /** The debug location that the next instruction gets; null for none. */
  public @Nullable MdNode debugLocation() {
    return location;
  }

  /**
   * Inserts a detached instruction, and returns it.
   *
   * @throws IllegalStateException if the builder has no place, or is at the end of a finished block
   */
  public <I extends Instruction> I insert(I instruction) {
    if (instruction.context() != module.context()) {
      throw new IllegalArgumentException("the instruction's operands belong to another module");
    }
    if (instruction.debugLocation() == null) {
      instruction.setDebugLocation(location);
    }
    if (following != null) {
      instruction.insertBefore(following);
    } else {
      unfinishedBlock().append(instruction);
    }
    return instruction;
  }

  /**
   * Inserts a detached debug record, or in a release without records the call of a debug intrinsic
   * that says the same. {@link dev.bitloom.ir.debug.DebugVariable} makes the usual ones.
   */
  public void insert(DebugRecord record) {
    Ownership.require(module.context(), record);
    if (!Feature.DEBUG_RECORDS.isIn(module.release())) {
      insert(DebugIntrinsics.callFor(module, record));
    } else if (following != null) {
      following.addDebugRecord(record);
    } else {
      unfinishedBlock().appendDebugRecord(record);
    }
  }

  private BasicBlock unfinishedBlock() {
    BasicBlock current = block();
    if (current.isTerminated()) {
      throw new IllegalStateException("the block has its terminator; build before that instead");
    }
    return current;
  }

  /**
   * The module's declaration of an intrinsic, which is added if there is none, with the name and
   * type that the release gives it. So {@code declareIntrinsic("llvm.ctpop", i32)} is {@code
   * llvm.ctpop.i32}. The builder needs no place for this.
   *
   * @param baseName the name without type suffixes, of a general intrinsic or a target's
   * @param overloads the types that the suffixes spell, in their order
   * @throws InvalidIrException if the release lacks the intrinsic, or the types do not suit it
   */
  public IrFunction declareIntrinsic(String baseName, Type... overloads) {
    for (Type type : overloads) {
      Ownership.require(module.context(), type);
    }
    return IntrinsicDeclarations.declare(module, baseName, overloads);
  }

  /** An {@code i32} constant. {@link Constants} makes those of any type. */
  public IntConstant int32(int value) {
    return IntConstant.of(module.context().intType(32), value);
  }

  /** An {@code i64} constant. */
  public IntConstant int64(long value) {
    return IntConstant.of(module.context().intType(64), value);
  }

  /**
   * Adds an unnamed C string to the module, and returns the address of its first byte. Text beyond
   * ASCII goes through {@link ByteStrings#fromText} first.
   */
  public Constant cString(String bytes) {
    GlobalVariable string = module.add(GlobalVariable.cString(module, "", bytes));
    return module.context().hasTypedPointers()
        ? ConstantExpr.gep(string.valueType(), Flags.INBOUNDS, null, string, int32(0), int32(0))
        : string;
  }

  /** Any operation on two integers or two floats. */
  public Instruction binary(Opcode opcode, Value left, Value right) {
    return insert(Instructions.binary(opcode, left, right));
  }

  /** An integer sum, which wraps unless it is given {@link Flags}. */
  public Instruction add(Value left, Value right) {
    return binary(Opcode.ADD, left, right);
  }

  /** An integer difference. */
  public Instruction sub(Value left, Value right) {
    return binary(Opcode.SUB, left, right);
  }

  /** An integer product. */
  public Instruction mul(Value left, Value right) {
    return binary(Opcode.MUL, left, right);
  }

  /** A signed quotient. */
  public Instruction sdiv(Value left, Value right) {
    return binary(Opcode.SDIV, left, right);
  }

  /** An unsigned quotient. */
  public Instruction udiv(Value left, Value right) {
    return binary(Opcode.UDIV, left, right);
  }

  /** A signed remainder. */
  public Instruction srem(Value left, Value right) {
    return binary(Opcode.SREM, left, right);
  }

  /** An unsigned remainder. */
  public Instruction urem(Value left, Value right) {
    return binary(Opcode.UREM, left, right);
  }

  /** A bitwise and. */
  public Instruction and(Value left, Value right) {
    return binary(Opcode.AND, left, right);
  }

  /** A bitwise or. */
  public Instruction or(Value left, Value right) {
    return binary(Opcode.OR, left, right);
  }

  /** A bitwise exclusive or. */
  public Instruction xor(Value left, Value right) {
    return binary(Opcode.XOR, left, right);
  }

  /** A left shift. */
  public Instruction shl(Value left, Value right) {
    return binary(Opcode.SHL, left, right);
  }

  /** A right shift that fills with zeros. */
  public Instruction lshr(Value left, Value right) {
    return binary(Opcode.LSHR, left, right);
  }

  /** A right shift that fills with the sign. */
  public Instruction ashr(Value left, Value right) {
    return binary(Opcode.ASHR, left, right);
  }

  /** A float sum. */
  public Instruction fadd(Value left, Value right) {
    return binary(Opcode.FADD, left, right);
  }

  /** A float difference. */
  public Instruction fsub(Value left, Value right) {
    return binary(Opcode.FSUB, left, right);
  }

  /** A float product. */
  public Instruction fmul(Value left, Value right) {
    return binary(Opcode.FMUL, left, right);
  }

  /** A float quotient. */
  public Instruction fdiv(Value left, Value right) {
    return binary(Opcode.FDIV, left, right);
  }

  /** A float remainder, as C's {@code fmod} gives. */
  public Instruction frem(Value left, Value right) {
    return binary(Opcode.FREM, left, right);
  }

  /** See {@link Instructions#negateFloat}. */
  public Instruction fneg(Value operand) {
    return insert(Instructions.negateFloat(operand));
  }

  /** An icmp or an fcmp, as the predicate says. */
  public Instruction compare(Predicate predicate, Value left, Value right) {
    return insert(Instructions.compare(predicate, left, right));
  }

  /** One of two values, chosen without a branch. */
  public Instruction select(Value condition, Value ifTrue, Value ifFalse) {
    return insert(Instructions.select(condition, ifTrue, ifFalse));
  }

  /** A cast, or the value itself if it has the type already, as any opaque pointer may. */
  public Value cast(Opcode opcode, Value value, Type type) {
    return value.type() == type ? value : insert(Instructions.cast(opcode, value, type));
  }

  /** A phi that is still to be given its entries, by {@link Phi#addIncoming}. */
  public Phi phi(Type type) {
    return insert(Instructions.phi(type));
  }

  /** Stack room for one value, with the data layout's preferred alignment. */
  public MemoryAccess alloca(Type type) {
    DataLayout layout = module.dataLayout();
    return insert(
        Instructions.alloca(
            type, int32(1), layout.allocaAddressSpace(), layout.preferredAlignment(sized(type))));
  }

  /** A load with the type's ABI alignment. */
  public MemoryAccess load(Type type, Value pointer) {
    return insert(Instructions.load(type, pointer, module.dataLayout().abiAlignment(sized(type))));
  }

  /** A store with the type's ABI alignment. */
  public MemoryAccess store(Value value, Value pointer) {
    Align alignment = module.dataLayout().abiAlignment(sized(value.type()));
    return insert(Instructions.store(value, pointer, alignment));
  }

  private static Type sized(Type type) {
    if (!type.isSized()) {
      throw new InvalidIrException("memory cannot hold " + type + ", which has no size");
    }
    return type;
  }

  /** A getelementptr, without flags. */
  public Instruction gep(Type sourceElementType, Value base, Value... indices) {
    return insert(Instructions.gep(sourceElementType, Instructions.prepend(base, indices, 0)));
  }

  /** The address of a field of the struct that a pointer points to. */
  public Instruction fieldAddress(StructType struct, Value pointer, int field) {
    Instruction address = gep(struct, pointer, int32(0), int32(field));
    address.setFlags(Flags.INBOUNDS);
    return address;
  }

  /** A member of a struct or array, with one index for each level. */
  public Instruction extractValue(Value aggregate, int... indices) {
    return insert(Instructions.extractValue(aggregate, indices));
  }

  /** A struct or array with one member replaced. */
  public Instruction insertValue(Value aggregate, Value member, int... indices) {
    return insert(Instructions.insertValue(aggregate, member, indices));
  }

  /** Calls a function, with its calling convention. */
  public Call call(IrFunction callee, Value... arguments) {
    return insert(Instructions.call(callee, arguments));
  }

  /** Calls through a pointer. */
  public Call call(FunctionType type, Value callee, Value... arguments) {
    return insert(Instructions.call(Opcode.CALL, type, callee, arguments, List.of()));
  }

  /** Ends the block with a jump. */
  public Instruction branch(BasicBlock target) {
    return insert(Instructions.branch(target));
  }

  /** Ends the block with a branch on an {@code i1}. */
  public Instruction branch(Value condition, BasicBlock ifTrue, BasicBlock ifFalse) {
    return insert(Instructions.branch(condition, ifTrue, ifFalse));
  }

  /** A switch that is still to be given its cases, by {@link Instruction#addCase}. */
  public Instruction switchOn(Value condition, BasicBlock defaultTarget) {
    return insert(Instructions.switchOn(condition, defaultTarget));
  }

  /** Ends the block by returning a value. */
  public Instruction ret(Value value) {
    return insert(Instructions.ret(value));
  }

  /** Ends the block by returning nothing. */
  public Instruction retVoid() {
    return insert(Instructions.retVoid(module.context()));
  }

  /** Ends a block whose end is never reached. */
  public Instruction unreachable() {
    return insert(Instructions.unreachable(module.context()));
  }
}
