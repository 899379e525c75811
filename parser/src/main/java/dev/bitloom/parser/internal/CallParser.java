package dev.bitloom.parser.internal;

import dev.bitloom.ir.AttributeKind.Place;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.OperandBundle;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.CallingConventions;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call, invoke or callbr, after its opcode and flags. */
final class CallParser {
  static final Call.TailKind[] TAIL_KINDS = Call.TailKind.values();
  private static final int DEFAULT_VECTOR_LENGTH = 128;

  private final Tokens in;
  private final IrContext context;
  private final TypeParser types;
  private final AttributeParser attributes;
  private final ConstantParser constants;
  private final ValueParser values;
  private final MetadataParser metadata;
  private final UndeclaredIntrinsics intrinsics;
  private final LocalScope locals;

  // The call being read. Calls do not nest, so these serve them all.
  private final List<Value> arguments = new ArrayList<>();
  private final List<AttributeSet> argumentAttributes = new ArrayList<>();
  private Call.TailKind tail = Call.TailKind.NONE;

  CallParser(Parsers parsers) {
    this.in = parsers.in;
    this.context = parsers.module.context();
    this.types = parsers.types;
    this.attributes = parsers.attributes;
    this.constants = parsers.constants;
    this.values = parsers.values;
    this.metadata = parsers.metadata;
    this.intrinsics = parsers.intrinsics;
    this.locals = parsers.locals;
  }

  void nextIs(Call.TailKind kind) {
    tail = kind;
  }

  Call call(Opcode opcode) {
    int convention = convention(in);
    AttributeSet resultAttributes = attributes.valueAttributes(Place.RESULT);
    int space = types.addressSpace(types.layout().programAddressSpace());
    Type written = types.typeOrVoid();
    // The callee's type depends on the arguments, so most callees are read after them.
    int calleeAt = in.start;
    Value callee = knownCallee();
    readArguments();
    FunctionType type =
        written instanceof FunctionType given ? given : inferredType(written, callee);
    Type pointer = context.pointerTo(type, space);
    if (callee == null) {
      int resume = in.start;
      in.seek(calleeAt);
      callee = callee(type, pointer);
      in.seek(resume);
    } else if (callee.type() != pointer) {
      throw in.source.invalid(
          calleeAt, "the callee has type " + callee.type() + ", but the call needs " + pointer);
    }
    AttributeList list =
        attributes.list(attributes.functionAttributes(), resultAttributes, argumentAttributes);
    Value[] operands = arguments.toArray(new Value[arguments.size()]);
    Call call = Instructions.call(opcode, type, callee, operands, bundles(), successors(opcode));
    call.setAttributes(list);
    call.setCallingConvention(convention);
    call.setTailKind(tail);
    tail = Call.TailKind.NONE;
    return call;
  }

  /** A calling convention if one stands here, else C's. */
  static int convention(Tokens in) {
    if (in.accept(Word.CC)) {
      return (int) in.expectUnsigned(CallingConventions.MAX);
    }
    if (in.token != Token.WORD || in.keyword != Word.OTHER || in.symbol.attribute != null) {
      return CallingConventions.C;
    }
    int at = in.start;
    String keyword = in.word();
    if (keyword.equals(CallingConventions.RISCV_VLS)) {
      in.next();
      int length = DEFAULT_VECTOR_LENGTH;
      if (in.accept(Token.OPEN_PAREN)) {
        length = in.expectUnsigned32();
        in.expect(Token.CLOSE_PAREN);
      }
      keyword = keyword + "(" + length + ")";
    } else if (CallingConventions.byKeyword(keyword) == null) {
      return CallingConventions.C;
    } else {
      in.next();
    }
    CallingConventions.Row row = CallingConventions.byKeyword(keyword);
    if (row == null) {
      throw in.source.invalid(at, "the vector length must be a power of two from 32 to 65536");
    }
    in.require(row.releases(), keyword, at);
    return row.number();
  }

  /** Reads a callee that has a type of its own. Any other is skipped, and null is returned. */
  private @Nullable Value knownCallee() {
    boolean undeclared = in.token == Token.GLOBAL_NAME && in.symbol.global == null;
    if (constants.startsSelfTyped() && !undeclared) {
      return constants.selfTyped();
    }
    if (in.keyword == Word.ASM) {
      assembly(FunctionType.of(context.voidType()));
    } else if (in.token == Token.OPEN_PAREN) {
      throw in.expected("the callee");
    } else {
      in.next();
    }
    return null;
  }

  private Value callee(FunctionType type, Type pointer) {
    if (in.keyword == Word.ASM) {
      return assembly(type);
    }
    boolean isIntrinsic =
        in.token == Token.GLOBAL_NAME && in.symbol.text.startsWith(Intrinsic.PREFIX);
    return isIntrinsic ? intrinsics.callee(type) : values.value(pointer);
  }

  private InlineAsm assembly(FunctionType type) {
    in.next();
    int options = in.accept(Word.SIDEEFFECT) ? InlineAsm.SIDE_EFFECT : 0;
    options |= in.accept(Word.ALIGNSTACK) ? InlineAsm.ALIGN_STACK : 0;
    options |= in.accept(Word.INTELDIALECT) ? InlineAsm.INTEL_DIALECT : 0;
    options |= in.accept(Word.UNWIND, Feature.ASM_UNWIND) ? InlineAsm.UNWIND : 0;
    String text = in.expectString();
    in.expect(Token.COMMA);
    return InlineAsm.of(type, text, in.expectString(), options);
  }

  private void readArguments() {
    arguments.clear();
    argumentAttributes.clear();
    in.expect(Token.OPEN_PAREN);
    boolean more = !in.accept(Token.CLOSE_PAREN);
    while (more && in.token != Token.ELLIPSIS) {
      Type type = types.type();
      argumentAttributes.add(attributes.valueAttributes(Place.PARAMETER));
      arguments.add(metadata.valueOrMetadata(type));
      more = in.listContinues(Token.CLOSE_PAREN);
    }
    // Bitcode has no mark for the dots: a musttail call in a varargs function always implies them.
    boolean forwards = tail == Call.TailKind.MUSTTAIL && locals.isInVarArgFunction();
    if (more != forwards) {
      throw in.source.invalid(
          more ? in.start : in.previousEnd - 1,
          "'...' ends the arguments of a musttail call in a varargs function, and no others");
    }
    if (more) {
      in.next();
      in.expect(Token.CLOSE_PAREN);
    }
  }

  private FunctionType inferredType(Type result, @Nullable Value callee) {
    if (callee instanceof IrFunction function && fits(function.functionType(), result)) {
      return function.functionType();
    }
    Type[] parameters = new Type[arguments.size()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = arguments.get(i).type();
    }
    return FunctionType.of(result, parameters);
  }

  private boolean fits(FunctionType type, Type result) {
    boolean fits =
        type.returnType() == result
            && !type.isVarArg()
            && type.parameterCount() == arguments.size();
    for (int i = 0; fits && i < arguments.size(); i++) {
      fits = type.parameter(i) == arguments.get(i).type();
    }
    return fits;
  }

  private List<OperandBundle> bundles() {
    if (!in.accept(Token.OPEN_SQUARE)) {
      return List.of();
    }
    List<OperandBundle> bundles = new ArrayList<>();
    do {
      String tag = in.expectString();
      List<Value> inputs = new ArrayList<>();
      in.expect(Token.OPEN_PAREN);
      if (!in.accept(Token.CLOSE_PAREN)) {
        do {
          if (in.keyword == Word.METADATA) {
            in.require(Feature.METADATA_IN_BUNDLES, in.start);
          }
          inputs.add(metadata.valueOrMetadata(types.type()));
        } while (in.listContinues(Token.CLOSE_PAREN));
      }
      bundles.add(new OperandBundle(tag, inputs));
    } while (in.listContinues(Token.CLOSE_SQUARE));
    return bundles;
  }

  private BasicBlock[] successors(Opcode opcode) {
    if (opcode == Opcode.CALL) {
      return ControlFlowParser.NO_BLOCKS;
    }
    in.expect(Word.TO);
    BasicBlock normal = values.typedBlock();
    if (opcode == Opcode.INVOKE) {
      in.expect(Word.UNWIND);
      return new BasicBlock[] {normal, values.typedBlock()};
    }
    List<BasicBlock> successors = values.blockList();
    successors.add(0, normal);
    return successors.toArray(ControlFlowParser.NO_BLOCKS);
  }
}
