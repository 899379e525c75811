package dev.bitloom.prove.internal.function;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the formulas take from the first function and its module alone: the data layout, the globals
 * and the modes. A proof is worth nothing unless the second's are as good.
 */
final class Surroundings {
  private static final Set<AttributeKind> PASSING =
      EnumSet.of(
          AttributeKind.BY_REF,
          AttributeKind.BY_VAL,
          AttributeKind.IN_ALLOCA,
          AttributeKind.IN_REG,
          AttributeKind.NEST,
          AttributeKind.PREALLOCATED,
          AttributeKind.SIGN_EXT,
          AttributeKind.SRET,
          AttributeKind.SWIFT_ASYNC,
          AttributeKind.SWIFT_ERROR,
          AttributeKind.SWIFT_SELF,
          AttributeKind.ZERO_EXT);

  private final DataLayout ours;
  private final DataLayout theirs;
  private final IrPrinter ourPrinter;
  private final IrPrinter theirPrinter;
  private final Map<String, GlobalValue> originals = new HashMap<>();

  private Surroundings(IrModule before, IrModule after) {
    ours = before.dataLayout();
    theirs = after.dataLayout();
    ourPrinter = IrPrinter.isolated(before);
    theirPrinter = IrPrinter.isolated(after);
  }

  /** How the second's differ; else null. */
  static @Nullable String difference(IrFunction first, IrFunction second) {
    if (!modes(first).equals(modes(second))) {
      return "the two differ in their modes for null, subnormals or vscale";
    } else if (second.personality() != null
        && first.personality() != null
        && !first.personality().name().equals(second.personality().name())) {
      return "the two differ in their personality";
    } else if (!first.linkage().isLocal()
        && first.callingConvention() != second.callingConvention()) {
      return "the two differ in their calling convention";
    } else if (!passing(first.attributes(), first.module())
        .equals(passing(second.attributes(), second.module()))) {
      return "the two differ in how their arguments or results are passed";
    }
    Surroundings both = new Surroundings(first.module(), second.module());
    if (!both.ours.equals(both.theirs) && !both.laysOutAlike(second)) {
      return "the two data layouts differ in a type that it uses";
    }
    variables(first).forEach(variable -> both.originals.put(Allocations.key(variable), variable));
    return variables(second).stream()
        .filter(variable -> !both.isAsGood(variable))
        .map(variable -> "the two modules differ in " + both.theirPrinter.name(variable))
        .findFirst()
        .orElse(null);
  }

  private static List<String> modes(IrFunction function) {
    AttributeSet attributes = function.attributes().function();
    return List.of(
        String.valueOf(Universe.nullIsValid(function)),
        String.valueOf(attributes.find("denormal-fp-math")),
        String.valueOf(attributes.find("denormal-fp-math-f32")),
        String.valueOf(attributes.find(AttributeKind.VSCALE_RANGE)));
  }

  /** The attributes on which a caller and its callee must agree. */
  static Set<String> passing(AttributeList attributes, IrModule module) {
    Set<String> words = new TreeSet<>();
    for (int i = -1; i < attributes.parameterCount(); i++) {
      for (Attribute attribute : i < 0 ? attributes.result() : attributes.parameter(i)) {
        Type type = attribute.type();
        if (PASSING.contains(attribute.kind())) {
          words.add(
              i
                  + " "
                  + attribute.kind().text()
                  + (type != null && type.isSized()
                      ? " " + module.dataLayout().allocSize(type)
                      : ""));
        }
      }
    }
    return words;
  }

  private boolean laysOutAlike(IrFunction function) {
    Set<Type> types = new HashSet<>();
    for (Value value : Iterables.concat(function.instructions(), constants(function))) {
      types.add(value.type());
      IntStream.range(0, value.operandCount()).forEach(i -> types.add(value.operand(i).type()));
      if (value.opcode() == Opcode.GETELEMENTPTR) {
        types.add(value.sourceElementType());
      } else if (value.opcode() == Opcode.ALLOCA) {
        types.add(((MemoryAccess) value).accessType());
      }
    }
    return ours.isBigEndian() == theirs.isBigEndian()
        && types.stream().allMatch(this::laysOutAlike);
  }

  private boolean laysOutAlike(Type type) {
    if (!type.isSized()) {
      return true;
    } else if (type.isPointer()) {
      int space = type.addressSpace();
      return ours.pointerBits(space) == theirs.pointerBits(space)
          && ours.indexBits(space) == theirs.indexBits(space);
    }
    return ours.allocSize(type) == theirs.allocSize(type)
        && IntStream.range(0, type.partCount())
            .allMatch(
                i ->
                    laysOutAlike(type.part(i))
                        && (!(type instanceof StructType struct)
                            || ours.fieldOffset(struct, i) == theirs.fieldOffset(struct, i)));
  }

  /** The constants that a function mentions, and those that they hold for good. */
  private static Set<Value> constants(IrFunction function) {
    Set<Value> seen = new LinkedHashSet<>();
    Deque<Value> pending = new ArrayDeque<>();
    function
        .instructions()
        .forEach(instruction -> Collections.addAll(pending, instruction.operands()));
    for (Value value; (value = pending.poll()) != null; ) {
      if (value instanceof Constant
          && !(value instanceof IrFunction)
          && seen.add(value)
          && (!(value instanceof GlobalVariable variable) || variable.isConstant())) {
        IntStream.range(0, value.operandCount()).mapToObj(value::operand).forEach(pending::add);
      }
    }
    return seen;
  }

  private static List<GlobalVariable> variables(IrFunction function) {
    return constants(function).stream()
        .filter(GlobalVariable.class::isInstance)
        .map(GlobalVariable.class::cast)
        .toList();
  }

  private boolean isAsGood(GlobalVariable second) {
    if (!(originals.get(Allocations.key(second)) instanceof GlobalVariable first)) {
      return true;
    } else if (first.isConstant() != second.isConstant()
        || first.isInterposable() != second.isInterposable()
        || first.isDeclaration() != second.isDeclaration()
        || first.threadLocalMode() != second.threadLocalMode()
        || first.valueType().isSized() != second.valueType().isSized()) {
      return false;
    } else if (!first.valueType().isSized()) {
      return true;
    }
    long raise =
        Allocations.alignment(second, theirs).bytes() - Allocations.alignment(first, ours).bytes();
    return ours.allocSize(first.valueType()) == theirs.allocSize(second.valueType())
        && (raise == 0 || (raise > 0 && first.definitiveInitializer() != null))
        && (!first.isConstant()
            || first.isDeclaration()
            || isAlike(requireNonNull(first.initializer()), requireNonNull(second.initializer())));
  }

  /** Whether two modules' constants are the same, whatever their structs are called. */
  private boolean isAlike(Constant first, Constant second) {
    if (first instanceof GlobalValue one && second instanceof GlobalValue other) {
      return Allocations.key(one).equals(Allocations.key(other));
    } else if (first.getClass() != second.getClass()
        || ours.allocSize(first.type()) != theirs.allocSize(second.type())) {
      return false;
    } else if (!(first instanceof AggregateConstant)) {
      return ourPrinter.name(first).equals(theirPrinter.name(second));
    }
    return first.operandCount() == second.operandCount()
        && IntStream.range(0, first.operandCount())
            .allMatch(
                i ->
                    isAlike(first.constantOperand(i), second.constantOperand(i))
                        && (first.type().isVector()
                            || ours.elementOffset(first.type(), i)
                                == theirs.elementOffset(second.type(), i)));
  }
}
