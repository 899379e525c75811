package dev.bitloom.fuzz.internal.run;

import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.FloatConstant;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.NullConstant;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.SymbolConstant;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Evaluates constants, and brings a global into memory when it is first mentioned. */
final class ConstantValues {
  private static final int DEEPEST_ALIAS = 16;

  private final Run run;
  private final Map<Constant, Lane[]> plain;
  private final Map<Constant, Lane[]> known = new HashMap<>();
  private final Map<BasicBlock, Lane> blockAddresses = new HashMap<>();
  private final Map<Allocation, BasicBlock> blocks = new HashMap<>();
  private int aliasDepth;

  ConstantValues(Run run, Map<Constant, Lane[]> plain) {
    this.run = run;
    this.plain = plain;
  }

  Lane[] of(Constant constant) {
    if (constant instanceof IntConstant integer) {
      return new Lane[] {Lane.of(integer.value())};
    }
    Map<Constant, Lane[]> cache = isPlain(constant) ? plain : known;
    Lane[] value = cache.get(constant);
    if (value == null) {
      value = evaluate(constant);
      cache.put(constant, value);
    }
    return value;
  }

  /** Whether a constant is a number, or a vector of numbers. */
  private static boolean isPlain(Constant constant) {
    if (constant instanceof GlobalValue || constant instanceof ConstantExpr) {
      return false;
    }
    for (int i = 0; i < constant.operandCount(); i++) {
      if (constant.operand(i).operandCount() > 0 || constant.operand(i) instanceof GlobalValue) {
        return false;
      }
    }
    return true;
  }

  private Lane[] evaluate(Constant constant) {
    Type type = constant.type();
    if (constant instanceof FloatConstant real) {
      return new Lane[] {Lane.of(real.bits())};
    } else if (constant instanceof UndefConstant) {

      boolean poison = constant.isPoison();
      return run.shapes.filled(
          type, width -> Lane.any(width, poison ? Lane.State.POISON : Lane.State.UNDEF));
    } else if (constant instanceof NullConstant || constant instanceof InlineAsm) {
      return run.shapes.filled(type, width -> Lane.of(width, 0));
    } else if (constant instanceof GlobalAlias alias) {
      return ofAlias(alias);
    } else if (constant instanceof GlobalValue global) {
      return new Lane[] {Memory.pointerTo(allocate(global), run.shapes.width(type))};
    } else if (constant instanceof BlockAddress address) {
      return new Lane[] {
        blockAddresses.computeIfAbsent(address.block(), block -> label(block, type))
      };
    } else if (constant instanceof SymbolConstant symbol) {
      throw Stop.unknown(symbol.kind().keyword() + " is not interpreted");
    } else if (constant instanceof ConstantExpr) {
      Lane[][] operands = new Lane[constant.operandCount()][];
      Arrays.setAll(operands, i -> of(constant.constantOperand(i)));
      return run.operations.apply(constant, operands);
    }
    List<Lane> lanes = new ArrayList<>(run.shapes.leaves(type).size());
    for (int i = 0; i < type.elementCount(); i++) {
      Collections.addAll(lanes, of(requireNonNull(constant.element(i))));
    }
    return lanes.toArray(new Lane[0]);
  }

  private Lane[] ofAlias(GlobalAlias alias) {
    if (++aliasDepth > DEEPEST_ALIAS) {
      throw Stop.unknown("aliases nest more than " + DEEPEST_ALIAS + " deep");
    }
    Lane[] value = of(alias.aliasee());
    aliasDepth--;
    return value;
  }

  private Lane label(BasicBlock block, Type type) {
    Lane pointer = run.memory.allocate(run.shapes.width(type), 1, Align.ONE, Memory.UNINITIALIZED);
    blocks.put(requireNonNull(pointer.object()), block);
    return pointer;
  }

  /** The block whose address a pointer is, else null. */
  @Nullable BasicBlock blockAt(Lane pointer) {
    return blocks.get(pointer.object());
  }

  private Allocation allocate(GlobalValue global) {
    GlobalPlaces.Place place = run.places.of(global);
    Allocation.Reach reach =
        !(global instanceof GlobalVariable variable) || variable.isConstant()
            ? Allocation.Reach.CONSTANT
            : !place.inBoth()
                ? Allocation.Reach.NOBODY
                : global.linkage().isLocal() ? Allocation.Reach.CALLER : Allocation.Reach.SHARED;
    Constant initializer =
        global instanceof GlobalVariable variable ? variable.definitiveInitializer() : null;
    boolean mayHaveChanged =
        reach == Allocation.Reach.SHARED
            && (run.memory.wasClobbered()
                || !run.world
                    .overrides()
                    .bytes
                    .subMap(place.address(), place.address() + place.size())
                    .isEmpty()
                || run.world.random("globals", 0).nextBoolean());
    // The runs that several comparisons share cannot depend on the second module.
    if (run.world.isSteered()
        && reach == Allocation.Reach.CALLER
        && global instanceof GlobalVariable variable
        && run.setting.facts().knows(variable)) {
      List<Constant> states = run.setting.facts().statesOf(variable.name());
      mayHaveChanged = states.isEmpty() && run.world.isTame();
      initializer =
          states.isEmpty()
              ? initializer
              : states.get(run.world.random(place.name(), 0).nextInt(states.size()));
    }
    Constant held = initializer;
    IntFunction<Lane> contents =
        held != null && !mayHaveChanged
            ? offset -> byteOf(held, offset)
            : reach == Allocation.Reach.SHARED
                ? run.memory.foreignContents(place.address())
                : run.world.contents(place.address(), 0);
    Allocation object =
        new Allocation(
            place.name(), place.address(), place.size(), place.alignment(), reach, contents);
    object.setGlobal(global);
    return run.memory.add(object);
  }

  /** One byte of an initializer, which may be far too large to spell out. */
  private Lane byteOf(Constant constant, long offset) {
    Type type = constant.type();
    if (constant.isZero()) {
      return Lane.of(Byte.SIZE, 0);
    }
    if (offset >= run.shapes.storeSize(type)) {
      return Memory.UNINITIALIZED;
    }
    if (!type.isAggregate()) {
      return run.encoding.encode(type, of(constant))[(int) offset];
    }
    DataLayout layout = run.shapes.layout();
    long index =
        type instanceof StructType struct
            ? layout.fieldAt(struct, offset)
            : offset / layout.elementStride(type);
    Constant element = constant.element(index);
    if (element == null) {
      throw Stop.unknown("an aggregate is given by an expression");
    }
    return byteOf(element, offset - layout.elementOffset(type, index));
  }
}
