package dev.bitloom.fuzz.internal.change;

import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.VectorType;
import dev.bitloom.ir.internal.UnusedGlobals;
import dev.bitloom.ir.internal.cfg.ControlFlowGraph;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;
import dev.bitloom.ir.internal.intrinsic.Mangling;
import dev.bitloom.ir.internal.number.SoftFloat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The reducer's edits that give a function's values a simpler type: a scalar, or a narrower one.
 */
final class TypeCuts {
  private final IrModule module;
  private final Type from;
  private final Type to;
  private final Map<Value, Value> copies = new HashMap<>();

  private TypeCuts(IrModule module, Type from, Type to) {
    this.module = module;
    this.from = from;
    this.to = to;
  }

  static List<Runnable> types(IrModule module) {
    List<Runnable> edits = new ArrayList<>();
    for (IrFunction function : module.functions()) {
      Set<Type> types = new LinkedHashSet<>();
      for (Instruction instruction : function.instructions()) {
        types.add(instruction.type());
        Arrays.stream(instruction.operands())
            .filter(operand -> !(operand instanceof Constant))
            .forEach(operand -> types.add(operand.type()));
      }
      for (Type type : types) {
        for (Type simpler : simpler(type)) {
          edits.add(
              () ->
                  new TypeCuts(module, type.isVector() ? type : type.scalarType(), simpler)
                      .retype(function));
        }
      }
    }
    return edits;
  }

  /** Each is smaller than the type, so that the search ends. */
  private static List<Type> simpler(Type type) {
    IrContext context = type.context();
    if (type.isVector()) {
      boolean isLong = type.isScalable() || type.elementCount() > 2;
      return isLong
          ? List.of(type.scalarType(), VectorType.fixed(type.scalarType(), 2))
          : List.of(type.scalarType());
    } else if (type.isInteger()) {
      return Stream.<Type>of(context.intType(Byte.SIZE), context.intType(Integer.SIZE))
          .filter(narrow -> narrow.scalarBits() < type.scalarBits())
          .toList();
    }
    return type.isFloat() && type.scalarBits() > Float.SIZE
        ? List.of(context.floatType(FloatFormat.FLOAT))
        : List.of();
  }

  /** All vectors of one shape change together, as the conditions and the results of casts must. */
  private Type map(Type type) {
    if (type instanceof FunctionType function) {
      Type[] parameters = new Type[function.parameterCount()];
      Arrays.setAll(parameters, i -> map(function.parameter(i)));
      return FunctionType.of(map(function.returnType()), parameters, function.isVarArg());
    } else if (from.isVector()) {
      return type.isVector() && type.hasShapeOf(from) ? to.withScalarType(type.scalarType()) : type;
    }
    return type.scalarType() == from ? type.withScalarType(to) : type;
  }

  private void retype(IrFunction old) {
    if (!old.isAttached() || UnusedGlobals.among(module, List.of(old)).isEmpty()) {
      return;
    }
    IrFunction function =
        module.add(
            new IrFunction(
                module, "", (FunctionType) map(old.functionType()), old.type().addressSpace()));
    function.copyPropertiesFrom(old);
    function.setPersonality(old.personality());
    function.setAttributes(AttributeList.EMPTY.withFunction(old.attributes().function()));
    for (int i = 0; i < old.argumentCount(); i++) {
      copies.put(old.argument(i), function.argument(i));
    }
    old.blocks().forEach(block -> copies.put(block, function.appendBlock(block.name())));
    ControlFlowGraph graph = ControlFlowGraph.of(old);
    if (graph.reachableCount() < graph.size()) {
      throw new InvalidIrException("code that never runs is cut first");
    }
    graph.reversePostOrder().forEach(this::copyBlock);
    for (Instruction instruction : old.instructions()) {
      for (int i = 0; instruction instanceof Phi phi && i < phi.operandCount(); i++) {
        ((Phi) copy(phi))
            .addIncoming(copy(phi.operand(i)), (BasicBlock) copy(phi.incomingBlock(i)));
      }
    }
    String name = old.name();
    old.deleteBody();
    module.removeAll(List.of(old));
    function.setName(name);
  }

  private void copyBlock(BasicBlock block) {
    for (Instruction instruction : block) {
      Value copy =
          instruction instanceof Phi
              ? Instructions.phi(map(instruction.type()))
              : retyped(instruction);
      if (copy instanceof Instruction fresh && !fresh.isAttached()) {
        fresh.setDebugLocation(null);
        ((BasicBlock) copy(block)).append(fresh);
      }
      copies.put(instruction, copy);
    }
  }

  private Value retyped(Instruction instruction) {
    Value[] operands = Arrays.stream(instruction.operands()).map(this::copy).toArray(Value[]::new);
    Opcode opcode = instruction.opcode();
    if (opcode.isCast() && operands[0].type() == map(instruction.type())) {
      return operands[0];
    } else if (opcode == Opcode.INSERTELEMENT && !operands[0].type().isVector()) {
      return operands[1];
    } else if ((opcode == Opcode.EXTRACTELEMENT || opcode == Opcode.SHUFFLEVECTOR)
        && !operands[0].type().isVector()) {
      return operands[0];
    }
    return instruction.copy(this::map, operands);
  }

  private Value copy(Value value) {
    if (value instanceof IrFunction callee
        && callee.isDeclaration()
        && map(callee.functionType()) != callee.functionType()) {
      return redeclared(callee, (FunctionType) map(callee.functionType()));
    }
    Type type = value instanceof Constant ? map(value.type()) : value.type();
    if (type == value.type()) {
      return copies.getOrDefault(
          value,
          value instanceof MetadataValue
              ? MetadataValue.of(value.context(), MdNode.tuple(value.context()))
              : value);
    }
    Constant first =
        value.type().kind() == TypeKind.FIXED_VECTOR
            ? ((Constant) value).element(0)
            : Constants.scalarOrSplat(value);
    if (first instanceof UndefConstant) {
      return UndefConstant.of(type, first.isPoison());
    } else if (first instanceof IntConstant number) {
      return Constants.integer(type, number.value().zext(type.scalarBits()));
    }
    return first instanceof FloatConstant number
        ? Constants.floating(
            type,
            SoftFloat.ofBits(number.format(), number.bits()).convert(type.floatFormat()).bits())
        : type.zero();
  }

  private IrFunction redeclared(IrFunction callee, FunctionType type) {
    Intrinsic intrinsic = Intrinsic.declaredBy(callee);
    Type[] overloads = intrinsic.overloads(type);
    if (intrinsic != Intrinsic.NONE && overloads != null) {
      return IntrinsicDeclarations.declare(module, intrinsic, overloads);
    }
    IrFunction other = module.declareFunction(Mangling.name("external", type), type);
    other.setAttributes(AttributeList.EMPTY.withFunction(callee.attributes().function()));
    return other;
  }
}
