package dev.bitloom.ir;

import dev.bitloom.ir.internal.BodyLoader;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A function's declaration or definition. A body may be lazy: whatever needs it loads it, and may
 * throw {@link IrException} if it is damaged. One thread at a time may work on a function, and
 * different functions need no locks between them.
 */
public final class IrFunction extends GlobalObject implements Iterable<BasicBlock> {

  private final @Nullable Argument[] arguments;
  private Intrinsic intrinsic;
  private boolean hasIntrinsicName;
  private int callingConvention;
  private String garbageCollector = "";
  private @Nullable Constant personality;
  private @Nullable Constant prefixData;
  private @Nullable Constant prologueData;

  private @Nullable BodyLoader loader;
  private @Nullable IrException loadFailure;
  private @Nullable BasicBlock firstBlock;
  private @Nullable BasicBlock lastBlock;
  private int valueIdLimit;
  private int blockIdLimit;
  private int instructionCount;
  private boolean tracksUses;

  /** Whether a name has come in since they were made unique. Most real functions have none. */
  private boolean hasNewNames;

  /** An external declaration, for {@link IrModule#add}. */
  public IrFunction(IrModule module, String name, FunctionType type, int addressSpace) {
    super(module, name, type, addressSpace);
    this.arguments = new Argument[type.parameterCount()];
    this.valueIdLimit = arguments.length;
    this.hasIntrinsicName = name.startsWith(Intrinsic.PREFIX);
    this.intrinsic = hasIntrinsicName ? Intrinsic.byName(name) : Intrinsic.NONE;
  }

  /** The signature. */
  public FunctionType functionType() {
    return (FunctionType) valueType();
  }

  @Override
  public void setName(String newName) {
    super.setName(newName);
    hasIntrinsicName = newName.startsWith(Intrinsic.PREFIX);
    intrinsic = hasIntrinsicName ? Intrinsic.byName(newName) : Intrinsic.NONE;
  }

  /**
   * The target-independent intrinsic that the release means by this name, else {@link
   * Intrinsic#NONE}.
   */
  Intrinsic intrinsic() {
    return intrinsic == Intrinsic.NONE ? intrinsic : intrinsicIn(context().release());
  }

  private Intrinsic intrinsicIn(Release release) {
    return intrinsic.existsIn(release) ? intrinsic : Intrinsic.byName(name(), release);
  }

  /** Whether the name is one of those that LLVM keeps for intrinsics, of any target. */
  public boolean isIntrinsic() {
    return hasIntrinsicName;
  }

  /** What the attributes let the function do to memory. */
  public MemoryEffects memoryEffects() {
    return MemoryEffects.of(attributes().function());
  }

  /** Whether the function itself has the attribute. */
  public boolean hasAttribute(AttributeKind kind) {
    return attributes().function().has(kind);
  }

  /** The number of fixed parameters. */
  public int argumentCount() {
    return arguments.length;
  }

  /** A parameter. Its name comes with the body. */
  public Argument argument(int index) {
    loadBody();
    Argument argument = arguments[index];
    if (argument == null) {
      argument = new Argument(this, index);
      arguments[index] = argument;
    }
    return argument;
  }

  /** A snapshot of the parameters. */
  public List<Argument> arguments() {
    List<Argument> all = new ArrayList<>(arguments.length);
    for (int i = 0; i < arguments.length; i++) {
      all.add(argument(i));
    }
    return all;
  }

  /** LLVM's number for the convention, which {@link CallingConvention} has names for. */
  public int callingConvention() {
    return callingConvention;
  }

  /** Sets the convention. Each call has its own, which is not changed. */
  public void setCallingConvention(int convention) {
    callingConvention = convention;
  }

  /** The garbage collector's name; empty for none. */
  public String garbageCollector() {
    return garbageCollector;
  }

  /** Names the garbage collector, or with an empty name none. */
  public void setGarbageCollector(String collector) {
    garbageCollector = ByteStrings.checked(collector);
  }

  /** The routine that handles this function's exceptions, else null. */
  public @Nullable Constant personality() {
    return personality;
  }

  /** Sets the personality, or with null removes it. */
  public void setPersonality(@Nullable Constant function) {
    Ownership.require(context(), function);
    personality = function;
  }

  /** The data just before the function's address, else null. */
  public @Nullable Constant prefixData() {
    return prefixData;
  }

  /** Sets the prefix data, or with null removes it. */
  public void setPrefixData(@Nullable Constant data) {
    Ownership.require(context(), data);
    prefixData = data;
  }

  /** The data that the function's code starts with, else null. */
  public @Nullable Constant prologueData() {
    return prologueData;
  }

  /** Sets the prologue data, or with null removes it. */
  public void setPrologueData(@Nullable Constant data) {
    Ownership.require(context(), data);
    prologueData = data;
  }

  /** A definition's attachments come with its body. */
  @Override
  public Attachments attachments() {
    loadBody();
    return super.attachments();
  }

  @Override
  public void setAttachments(Attachments newAttachments) {
    loadBody();
    super.setAttachments(newAttachments);
  }

  @Override
  public void copyPropertiesFrom(GlobalValue other) {
    super.copyPropertiesFrom(other);
    IrFunction function = (IrFunction) other;
    callingConvention = function.callingConvention;
    garbageCollector = function.garbageCollector;
    if (other.module() == module()) {
      personality = function.personality;
      prefixData = function.prefixData;
      prologueData = function.prologueData;
    }
  }

  /** Answers without loading the body. */
  @Override
  public boolean isDeclaration() {
    return firstBlock == null && loader == null;
  }

  /** Makes this a definition whose body is loaded when it is first needed. */
  void setLazyBody(BodyLoader bodyLoader) {
    loader = bodyLoader;
  }

  /** False only while a lazy body has not been decoded. */
  public boolean isBodyLoaded() {
    return loader == null;
  }

  /** Loads a lazy body now. One that is damaged fails in the same way each time. */
  public void loadBody() {
    if (loader != null) {
      load(loader);
    }
  }

  private void load(BodyLoader pending) {
    if (loadFailure != null) {
      throw loadFailure;
    }
    loader = null;
    try {
      pending.load(this);
    } catch (IrException damaged) {
      loader = pending;
      loadFailure = damaged;
      throw damaged;
    }
  }

  /** The entry block; null for a declaration. */
  public @Nullable BasicBlock firstBlock() {
    loadBody();
    return firstBlock;
  }

  /** The last block; null for a declaration. */
  public @Nullable BasicBlock lastBlock() {
    loadBody();
    return lastBlock;
  }

  /** The first block of a definition. */
  public BasicBlock entryBlock() {
    return Objects.requireNonNull(firstBlock(), "the function has no body");
  }

  /** Adds a new empty block at the end. */
  public BasicBlock appendBlock(String name) {
    BasicBlock block = new BasicBlock(context());
    block.setName(name);
    appendBlock(block);
    return block;
  }

  /** Adds a detached block, with whatever it holds, at the end. */
  public void appendBlock(BasicBlock block) {
    insertBlock(block, lastBlock());
  }

  /** Adds a detached block, with whatever it holds, after another block or else first. */
  public void insertBlock(BasicBlock block, @Nullable BasicBlock after) {
    if (block.function != null) {
      throw new IllegalStateException(block + " is in a function already");
    }
    Ownership.require(context(), block);
    if (block.first() != null) {
      // It may use another function's values, whose use-lists nothing else would bring up to date.
      trackUses();
    }
    BasicBlock before = after == null ? firstBlock() : after.next;
    connect(after, block);
    connect(block, before);
    block.function = this;
    noteName(block);
    block.id = blockIdLimit++;
    for (Instruction instruction = block.first();
        instruction != null;
        instruction = instruction.next) {
      instruction.id = -1;
      adopt(instruction);
    }
  }

  /** Takes a block out whole, so that it can be put elsewhere, in this function or another. */
  public void removeBlock(BasicBlock block) {
    trackUses();
    for (Instruction instruction = block.first();
        instruction != null;
        instruction = instruction.next) {
      release(instruction);
    }
    connect(block.previous, block.next);
    block.function = null;
    block.previous = null;
    block.next = null;
  }

  /** Turns a definition into a declaration. */
  public void deleteBody() {
    loader = null;
    releaseUses();
    for (BasicBlock block = firstBlock(); block != null; block = block.next) {
      block.function = null;
    }
    connect(null, null);
    instructionCount = 0;
  }

  private void connect(@Nullable BasicBlock earlier, @Nullable BasicBlock later) {
    if (earlier == null) {
      firstBlock = later;
    } else {
      earlier.next = later;
    }
    if (later == null) {
      lastBlock = earlier;
    } else {
      later.previous = earlier;
    }
  }

  /** The size of an array that can be indexed by the id of any argument or instruction so far. */
  public int valueIdLimit() {
    loadBody();
    return valueIdLimit;
  }

  /** The same for blocks. */
  public int blockIdLimit() {
    loadBody();
    return blockIdLimit;
  }

  /** How many instructions the body has. */
  public int instructionCount() {
    loadBody();
    return instructionCount;
  }

  /** Gives each local value whose name is taken by an earlier one a number after that name. */
  public void makeNamesUnique() {
    if (hasNewNames) {
      UniqueNames.assign(this);
      hasNewNames = false;
    }
  }

  /** An instruction moved by itself keeps its id, so it must stay within its function. */
  void adopt(Instruction instruction) {
    instructionCount++;
    noteName(instruction);
    if (instruction.id < 0) {
      instruction.id = valueIdLimit++;
    }
    if (tracksUses) {
      instruction.linkOperands();
    }
  }

  void noteName(LocalValue value) {
    if (!value.name().isEmpty()) {
      hasNewNames = true;
    }
  }

  void release(Instruction instruction) {
    instructionCount--;
    instruction.unlinkOperands();
  }

  void trackUses() {
    if (!tracksUses) {
      buildUses();
    }
  }

  private void buildUses() {
    for (BasicBlock block = firstBlock(); block != null; block = block.next) {
      for (Instruction instruction = block.first();
          instruction != null;
          instruction = instruction.next) {
        instruction.linkOperands();
      }
    }
    tracksUses = true;
  }

  /** Frees the use-lists, which are built again when they are next needed. */
  void releaseUses() {
    if (!tracksUses) {
      return;
    }
    tracksUses = false;
    for (Argument argument : arguments) {
      if (argument != null) {
        argument.forgetUses();
      }
    }
    for (BasicBlock block = firstBlock; block != null; block = block.next) {
      block.forgetUses();
      for (Instruction instruction = block.first();
          instruction != null;
          instruction = instruction.next) {
        instruction.forgetUses();
      }
    }
  }

  /** Iterates over a snapshot of the blocks. */
  @Override
  public Iterator<BasicBlock> iterator() {
    return blocks().iterator();
  }

  /** A snapshot of the blocks. */
  public List<BasicBlock> blocks() {
    List<BasicBlock> blocks = new ArrayList<>();
    for (BasicBlock block = firstBlock(); block != null; block = block.next) {
      blocks.add(block);
    }
    return blocks;
  }

  /** A snapshot of the instructions in order, so the function may be changed while it is walked. */
  public List<Instruction> instructions() {
    List<Instruction> instructions = new ArrayList<>();
    for (BasicBlock block : this) {
      for (Instruction instruction : block) {
        instructions.add(instruction);
      }
    }
    return instructions;
  }
}
