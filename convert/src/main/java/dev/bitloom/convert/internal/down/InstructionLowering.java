package dev.bitloom.convert.internal.down;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FloatType;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.OperandBundle;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.CallingConventions;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Lowers the opcodes, flags and operand forms of instructions that are not atomic. */
final class InstructionLowering {
  static final Align OLD_MAXIMUM_ALIGNMENT = Align.ofLog2(29);

  private static final ReleaseRange CALLBR_RESULTS = ReleaseRange.since(11);
  private static final ReleaseRange EMPTY_PHIS = ReleaseRange.since(12);
  private static final ReleaseRange ASSUMPTION_BUNDLES = ReleaseRange.since(12);

  private final Lowering lowering;

  private InstructionLowering(Lowering lowering) {
    this.lowering = lowering;
  }

  static void run(Lowering lowering) {
    lowering.forEachInstruction(new InstructionLowering(lowering)::lower);
  }

  /** Those of an operation's flags that the target has; the others are counted. */
  static int keptFlags(Lowering lowering, Value operation) {
    int kept = Flags.restrict(operation.opcode(), operation.type(), operation.flags());
    for (int lost = operation.flags() & ~kept; lost != 0; lost &= lost - 1) {
      lowering.count(Downgrade.FLAG, Flags.keyword(lost));
    }
    return kept;
  }

  /** The float from which subtracting negates. */
  static Constant minusZero(Type type) {
    int signBit =
        type.scalarType() instanceof FloatType real && real.format() == FloatFormat.PPC_FP128
            ? Long.SIZE - 1
            : type.scalarBits() - 1;
    return Constants.floating(type, ApInt.oneBit(type.scalarBits(), signBit));
  }

  static void requireConvention(Lowering lowering, int convention) {
    CallingConventions.Row row = CallingConventions.byNumber(convention);
    if (row != null && row.releases().contains(lowering.source)) {
      lowering.require(row.releases(), "the calling convention " + row.keyword());
    }
  }

  private void lower(Instruction instruction) {
    if (instruction.flags() != Flags.NONE) {
      instruction.setFlags(keptFlags(lowering, instruction));
      lowerInbounds(instruction);
    }
    if (lowering.lacks(instruction.opcode().releases())) {
      Emitter.replace(instruction, olderForm(instruction));
    } else if (instruction instanceof Phi
        && instruction.operandCount() == 0
        && lowering.lacks(EMPTY_PHIS)) {
      Emitter.replace(instruction, instruction.type().undef());
    } else if (instruction.opcode() == Opcode.SHUFFLEVECTOR && instruction.type().isScalable()) {
      lowering.require(Feature.SCALABLE_SHUFFLE);
    } else if (instruction instanceof MemoryAccess access) {
      lowerAccess(access);
    } else if (instruction instanceof Call call) {
      lowerCall(call);
    }
  }

  private Value olderForm(Instruction instruction) {
    Emitter code = new Emitter(lowering, instruction);
    Value operand = instruction.operand(0);
    switch (instruction.opcode()) {
      case FNEG -> {
        lowering.count(Downgrade.FNEG);
        return negate(code, operand, instruction.flags());
      }

      case PTRTOADDR -> {
        lowering.count(Downgrade.PTRTOADDR);
        return code.cast(Opcode.PTRTOINT, operand, instruction.type());
      }
      default -> {
        Opcode opcode = instruction.opcode();
        throw new UnsupportedIrException(
            opcode.releases().whyNot(opcode.keyword(), lowering.target));
      }
    }
  }

  /** A subtraction may give any NaN, so it serves only where there is none, or no one sign bit. */
  private static Value negate(Emitter code, Value operand, int flags) {
    Type type = operand.type();
    if ((flags & Flags.NNAN) != 0 || type.floatFormat() == FloatFormat.PPC_FP128) {
      return code.insert(Instructions.binary(Opcode.FSUB, minusZero(type), operand), flags);
    }
    Value bits = code.laneBits(operand);
    Constant sign = Constants.integer(bits.type(), ApInt.signedMin(type.scalarBits()));
    return code.cast(Opcode.BITCAST, code.binary(Opcode.XOR, bits, sign), type);
  }

  /** A step of zero from a pointer to no object used to give poison. */
  private void lowerInbounds(Instruction gep) {
    if (!gep.hasFlags(Flags.INBOUNDS) || !lowering.crosses(Downgrade.INBOUNDS)) {
      return;
    }
    Value base = gep.operand(0);
    boolean harmless = base instanceof GlobalValue || base.opcode() == Opcode.ALLOCA;
    for (int i = 1; i < gep.operandCount(); i++) {
      harmless |= gep.operand(i) instanceof IntConstant index && !index.isZero();
    }
    if (!harmless) {
      lowering.count(Downgrade.INBOUNDS);
      gep.setFlags(Flags.NONE);
    }
  }

  private void lowerAccess(MemoryAccess access) {
    boolean allocates = access.opcode() == Opcode.ALLOCA;
    if (allocates
        && access.type().addressSpace() != lowering.module.dataLayout().allocaAddressSpace()) {
      lowering.require(Feature.ALLOCA_ADDRESS_SPACE);
    }
    Align stated = access.statedAlignment();
    if (stated != null
        && !OLD_MAXIMUM_ALIGNMENT.isAtLeast(stated)
        && lowering.lacks(Downgrade.HUGE_ALIGNMENT)) {
      if (allocates) {
        lowering.require(Feature.ALIGNMENT_OVER_2_POW_29);
      }
      lowering.count(Downgrade.HUGE_ALIGNMENT);
      access.setAlignment(OLD_MAXIMUM_ALIGNMENT);
    }
  }

  private void lowerCall(Call call) {
    requireConvention(lowering, call.callingConvention());
    if (call.opcode() == Opcode.CALLBR && lowering.crosses(Downgrade.CALLBR_LABELS)) {
      lowerLabels(call);
    } else if (call.hasBundles()) {
      List<OperandBundle> bundles = new ArrayList<>(call.bundles());
      if (bundles.removeIf(bundle -> !keeps(call, bundle))) {
        rebuild(call, call.functionType(), call.callee(), call.arguments(), bundles);
      }
    }
  }

  private boolean keeps(Call call, OperandBundle bundle) {
    String tag = ByteStrings.escape(bundle.tag());
    if (Intrinsic.of(call) == Intrinsic.ASSUME) {
      AttributeKind kind = AttributeKind.byText(tag);
      boolean known =
          kind != null
              && !lowering.lacks(kind.releases())
              && !lowering.lacks(ASSUMPTION_BUNDLES)
              && (kind == AttributeKind.ALIGN
                  || bundle.inputs().stream().skip(1).allMatch(IntConstant.class::isInstance));
      if (!known) {
        lowering.count(Downgrade.ASSUMPTION, tag);
      }
      return known;
    }
    ReleaseRange releases = OperandBundle.releasesOf(bundle.tag());
    if (releases != null && releases.contains(lowering.source)) {
      lowering.require(releases, "the operand bundle \"" + tag + '"');
    }
    if (bundle.inputs().stream().anyMatch(MetadataValue.class::isInstance)) {
      lowering.require(Feature.METADATA_IN_BUNDLES);
    }
    return true;
  }

  /** Labels follow the inputs among the constraints, so their addresses follow the arguments. */
  private void lowerLabels(Call call) {
    if (!call.type().isVoid()) {
      lowering.require(CALLBR_RESULTS, "a callbr with results");
    }
    if (!(call.callee() instanceof InlineAsm asm)) {
      throw new UnsupportedIrException(
          "only assembly can be the callee of a callbr in " + lowering.target);
    }
    lowering.count(Downgrade.CALLBR_LABELS);
    Value[] arguments =
        Arrays.copyOf(call.arguments(), call.argumentCount() + call.successorCount() - 1);
    for (int i = 1; i < call.successorCount(); i++) {
      arguments[call.argumentCount() + i - 1] = BlockAddress.of(call.function(), call.successor(i));
    }
    Type[] parameters = new Type[arguments.length];
    Arrays.setAll(parameters, i -> arguments[i].type());
    String[] constraints = asm.constraints().split(",", -1);
    Arrays.setAll(constraints, i -> constraints[i].startsWith("!") ? "X" : constraints[i]);
    FunctionType type = FunctionType.of(call.type(), parameters);
    InlineAsm older = InlineAsm.of(type, asm.text(), String.join(",", constraints), asm.options());
    rebuild(call, type, older, arguments, call.bundles());
  }

  private void rebuild(
      Call call, FunctionType type, Value callee, Value[] arguments, List<OperandBundle> bundles) {
    BasicBlock[] successors = new BasicBlock[call.successorCount()];
    Arrays.setAll(successors, call::successor);
    Call older = Instructions.call(call.opcode(), type, callee, arguments, bundles, successors);
    older.setAttributes(call.attributes());
    older.setAttachments(call.attachments());
    older.setCallingConvention(call.callingConvention());
    older.setTailKind(call.tailKind());
    Emitter.replace(call, new Emitter(lowering, call).insert(older, call.flags()));
  }
}
