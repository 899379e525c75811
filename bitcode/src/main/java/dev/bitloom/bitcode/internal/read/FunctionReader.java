package dev.bitloom.bitcode.internal.read;

import dev.bitloom.bitcode.internal.format.BlockId;
import dev.bitloom.bitcode.internal.format.FunctionCode;
import dev.bitloom.bitcode.internal.format.MetadataCode;
import dev.bitloom.bitcode.internal.format.MinorCode;
import dev.bitloom.bitstream.internal.BitstreamException;
import dev.bitloom.bitstream.internal.BitstreamReader;
import dev.bitloom.bitstream.internal.BitstreamReader.Entry;
import dev.bitloom.bitstream.internal.DeferredBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.BranchWeights;
import dev.bitloom.ir.internal.Placeholders;
import java.util.ArrayList;
import java.util.List;

/** Reads one function block. It changes nothing that another function's reader can see. */
final class FunctionReader {
  private final ModuleTables tables;
  private final IrFunction function;
  private final Body body;
  private final RecordCursor record;
  private final ArithmeticReader arithmetic;
  private final MemoryReader memory;
  private final ControlReader control;
  private final CallReader calls;
  private final DebugReader debug;
  private Instruction[] instructions;
  private int instructionCount;

  /** The phis that use later values, and how many such uses they have in all. */
  private final List<Instruction> forwardPhis = new ArrayList<>();

  private int forwardUsesInPhis;

  FunctionReader(ModuleTables tables, IrFunction function, DeferredBlock block) {
    this.tables = tables;
    this.function = function;
    this.body = new Body(tables, function, block);
    this.record = body.record;
    this.arithmetic = new ArithmeticReader(body);
    this.memory = new MemoryReader(body);
    this.control = new ControlReader(body);
    this.calls = new CallReader(body);
    this.debug = new DebugReader(body);
    this.instructions = new Instruction[body.values.capacity()];
  }

  void read() {
    try {
      for (int i = 0; i < function.argumentCount(); i++) {
        body.values.add(function.argument(i));
      }
      for (Entry entry = record.advance(); entry != Entry.END_BLOCK; entry = record.advance()) {
        if (entry == Entry.RECORD) {
          readRecord();
        } else {
          readBlock(record.stream());
        }
      }
      calls.requireNoPendingBundles();
      body.requireAllBlocksTerminated();
      resolvePlaceholders();
      body.metadata.mendOldDebugInfo(function);
    } catch (IrException e) {
      throw record.locate(e);
    } catch (BitstreamException e) {
      throw record.locate(e);
    }
  }

  private void readRecord() {
    switch (record.code()) {
      case FunctionCode.DECLARE_BLOCKS -> body.declareBlocks(record.nextInt());
      case FunctionCode.OPERAND_BUNDLE -> calls.readBundle();
      case FunctionCode.DEBUG_LOC -> debug.readLocation(lastInstruction());
      case FunctionCode.DEBUG_LOC_AGAIN -> debug.repeatLocation(lastInstruction());
      case FunctionCode.DEBUG_VALUE,
          FunctionCode.DEBUG_VALUE_SIMPLE,
          FunctionCode.DEBUG_DECLARE,
          FunctionCode.DEBUG_DECLARE_VALUE,
          FunctionCode.DEBUG_ASSIGN,
          FunctionCode.DEBUG_LABEL ->
          lastInstruction().addDebugRecord(debug.readRecord());
      case FunctionCode.BLOCK_ADDRESS_USERS -> {
        // BlockAddresses finds them without this hint, which older files lack.
        return;
      }
      default -> add(readInstruction());
    }
    record.expectEnd();
  }

  private void add(Instruction instruction) {
    calls.requireNoPendingBundles();
    if (instructionCount == instructions.length) {
      growInstructions();
    }
    instructions[instructionCount++] = body.append(instruction);
    if (!instruction.type().isVoid()) {
      body.values.add(instruction);
    }
  }

  private void growInstructions() {
    Instruction[] more = new Instruction[instructionCount * 2];
    System.arraycopy(instructions, 0, more, 0, instructionCount);
    instructions = more;
  }

  private Instruction readPhi() {
    int before = body.values.forwardUses();
    Instruction phi = arithmetic.phi();
    if (body.values.forwardUses() != before) {
      forwardPhis.add(phi);
      forwardUsesInPhis += body.values.forwardUses() - before;
    }
    return phi;
  }

  /** Mostly only phis use later values, which spares a walk over the whole function. */
  private void resolvePlaceholders() {
    body.values.requireAllDefined();
    if (body.values.forwardUses() > forwardUsesInPhis) {
      Placeholders.replaceAll(function);
      return;
    }
    for (int i = 0; i < forwardPhis.size(); i++) {
      Placeholders.replaceAll(forwardPhis.get(i));
    }
  }

  private Instruction readInstruction() {
    return switch (record.code()) {
      case FunctionCode.UNARY -> arithmetic.unary();
      case FunctionCode.BINARY -> arithmetic.binary();
      case FunctionCode.CAST -> arithmetic.cast();
      case FunctionCode.COMPARE, FunctionCode.COMPARE_OLD -> arithmetic.compare();
      case FunctionCode.SELECT, FunctionCode.SELECT_OLD -> arithmetic.select();
      case FunctionCode.PHI -> readPhi();
      case FunctionCode.FREEZE -> Instructions.freeze(body.nextTypedValue());
      case FunctionCode.EXTRACT_ELEMENT -> arithmetic.extractElement();
      case FunctionCode.INSERT_ELEMENT -> arithmetic.insertElement();
      case FunctionCode.SHUFFLE -> arithmetic.shuffle();
      case FunctionCode.EXTRACT_VALUE -> arithmetic.extractValue();
      case FunctionCode.INSERT_VALUE -> arithmetic.insertValue();
      case FunctionCode.GEP -> memory.gep();
      case FunctionCode.GEP_OLD, FunctionCode.INBOUNDS_GEP_OLD -> memory.oldGep();
      case FunctionCode.ALLOCA -> memory.alloca();
      case FunctionCode.LOAD -> memory.load(false);
      case FunctionCode.LOAD_ATOMIC -> memory.load(true);
      case FunctionCode.STORE, FunctionCode.STORE_OLD -> memory.store(false);
      case FunctionCode.STORE_ATOMIC, FunctionCode.STORE_ATOMIC_OLD -> memory.store(true);
      case FunctionCode.CMPXCHG, FunctionCode.CMPXCHG_OLD -> memory.cmpxchg();
      case FunctionCode.ATOMIC_RMW, FunctionCode.ATOMIC_RMW_OLD -> memory.atomicRmw();
      case FunctionCode.FENCE -> memory.fence();
      case FunctionCode.VA_ARG -> memory.vaArg();
      case FunctionCode.CALL -> calls.call();
      case FunctionCode.INVOKE -> calls.invoke();
      case FunctionCode.CALL_BR -> calls.callBr();
      case FunctionCode.RET -> control.ret();
      case FunctionCode.BR -> control.branch();
      case FunctionCode.SWITCH -> control.switchOn();
      case FunctionCode.INDIRECT_BR -> control.indirectBranch();
      case FunctionCode.UNREACHABLE -> Instructions.unreachable(body.context);
      case FunctionCode.RESUME -> Instructions.resume(body.nextTypedValue());
      case FunctionCode.LANDING_PAD, FunctionCode.LANDING_PAD_OLD -> control.landingPad();
      case FunctionCode.CATCH_SWITCH -> control.catchSwitch();
      case FunctionCode.CATCH_PAD -> control.pad(Opcode.CATCHPAD);
      case FunctionCode.CLEANUP_PAD -> control.pad(Opcode.CLEANUPPAD);
      case FunctionCode.CATCH_RET -> control.catchRet();
      case FunctionCode.CLEANUP_RET -> control.cleanupRet();
      default -> throw record.unknownRecord();
    };
  }

  private Instruction lastInstruction() {
    if (instructionCount == 0) {
      throw new InvalidIrException("the record belongs to an instruction, and none precedes it");
    }
    return instructions[instructionCount - 1];
  }

  private void readBlock(BitstreamReader stream) {
    switch (stream.blockId()) {
      case BlockId.CONSTANTS -> readConstants();
      case BlockId.METADATA -> readMetadata();
      case BlockId.METADATA_ATTACHMENTS -> readAttachments();
      case BlockId.VALUE_NAMES -> readNames();
      case BlockId.USE_LIST_ORDER -> UseListReader.read(tables, record, body);
      default -> throw record.unknownBlock();
    }
  }

  private void readConstants() {
    // BlockAddresses looks no further for them.
    if (instructionCount > 0 || body.values.ownCount() > function.argumentCount()) {
      throw new UnsupportedIrException("a function's constants must all come before its code");
    }
    new ConstantReader(tables, body.values, record.enter()).read();
  }

  private void readMetadata() {
    if (body.metadata == tables.metadata) {
      body.metadata = tables.metadata.forFunction(body.values);
    }
    body.metadata.readBlock(record.enter());
    body.metadata.finish();
  }

  private void readAttachments() {
    record.enter();
    while (record.nextRecord()) {
      if (record.code() != MetadataCode.ATTACHMENT) {
        throw record.unknownRecord();
      }
      if (record.size() % 2 == 0) {
        body.metadata.readGlobalAttachments(record, function);
        continue;
      }
      Instruction instruction =
          instructions[ModuleTables.index(record.next(), instructionCount, "instruction")];
      while (record.hasNext()) {
        int kind = body.metadata.kind(record.next());
        long id = record.next();
        // Before release 3.6 a local value could be attached, which nothing ever used.
        if (tables.version > 1 || !(body.metadata.get(id) instanceof ValueMetadata)) {
          MdNode node = body.metadata.node(id);
          if (kind == MetadataKinds.PROF && BranchWeights.areMiscounted(instruction, node)) {
            tables.dropped.add(Dropped.BRANCH_WEIGHTS);
          } else {
            tables.attach(instruction, kind, node);
          }
        }
      }
    }
  }

  private void readNames() {
    record.enter();
    while (record.nextRecord()) {
      Value value =
          switch (record.code()) {
            case MinorCode.ValueNames.VALUE -> body.values.value(record.next());
            case MinorCode.ValueNames.BLOCK -> body.nextBlock();
            default -> throw record.unknownRecord();
          };
      if (!(value instanceof LocalValue local)) {
        throw new InvalidIrException("only a local value can be named here");
      }
      local.setName(record.restAsString());
    }
  }
}
