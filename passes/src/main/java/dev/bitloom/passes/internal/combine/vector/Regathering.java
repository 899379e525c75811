package dev.bitloom.passes.internal.combine.vector;

import static dev.bitloom.ir.Opcode.INSERTELEMENT;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.ShuffleMasks;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.combine.Match;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Traces every lane of a tree of inserts, extracts and shuffles to its source, and gathers the
 * lanes again with fewer instructions: none, one shuffle, a splat, or some inserts.
 */
public final class Regathering {
  private final Combiner combiner;
  private final Instruction root;
  private final Lane[] lanes;

  private Regathering(Combiner combiner, Instruction root, Lane.Reach reach) {
    this.combiner = combiner;
    this.root = root;
    this.lanes = new Lane[Lane.count(root)];
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = Lane.trace(root, i, reach);
    }
  }

  public static @Nullable Value simplify(Combiner combiner, Instruction root) {
    if (!Lane.movesLanes(root) || insertsNewScalar(root)) {
      return null;
    }
    Regathering all = new Regathering(combiner, root, Lane.Reach.ALL);
    Value constant = all.constant();
    if (constant != null) {
      return constant;
    }
    for (int i = 0; i < root.operandCount(); i++) {
      if (all.isRefinedBy(root.operand(i))) {
        return root.operand(i);
      }
    }
    Value base = all.base();
    return base != null && all.isRefinedBy(base) ? base : null;
  }

  /** A scalar that is no constant and comes from no lane makes a vector that did not exist. */
  private static boolean insertsNewScalar(Instruction root) {
    return root.opcode() == INSERTELEMENT
        && !(root.operand(1) instanceof Constant)
        && root.operand(1).opcode() != Opcode.EXTRACTELEMENT;
  }

  public static @Nullable Value regather(Combiner combiner, Instruction root) {
    Use use = root.hasOneUse() ? root.firstUse() : null;
    boolean chainGoesOn =
        use != null && use.user().opcode() == INSERTELEMENT && Lane.movesLanes(use.user());
    int dying = chainGoesOn || !Lane.movesLanes(root) ? 0 : dying(root, true, 2 * Lane.MAX_LANES);
    if (dying < 2) {
      return null;
    }
    Value result = new Regathering(combiner, root, Lane.Reach.ALL).asShuffle();
    result =
        result != null ? result : new Regathering(combiner, root, Lane.Reach.PRIVATE).asShuffle();
    result =
        result != null || dying < 3
            ? result
            : new Regathering(combiner, root, Lane.Reach.PRIVATE).asTwoShuffles();
    return result != null
        ? result
        : new Regathering(combiner, root, Lane.Reach.PRIVATE_VECTORS)
            .fromScalars(dying(root, false, 2 * Lane.MAX_LANES));
  }

  /** How many instructions of the tree nothing outside it needs. */
  private static int dying(Value node, boolean countExtracts, int depth) {
    int count = 1;
    for (int i = 0; i < 2 && depth > 0; i++) {
      Value operand = node.operand(i);
      if ((i == 0 || operand != node.operand(0))
          && Lane.movesLanes(operand)
          && Match.hasOneUser(operand)
          && (countExtracts || operand.type().isVector())) {
        count += dying(operand, countExtracts, depth - 1);
      }
    }
    return count;
  }

  private @Nullable Constant constant() {
    Constant[] elements = new Constant[lanes.length];
    for (int i = 0; i < lanes.length; i++) {
      if (!lanes[i].isScalar() || !(lanes[i].source() instanceof Constant element)) {
        return null;
      }
      elements[i] = element;
    }
    return Constants.vector(elements);
  }

  /** The first vector of the root's type that has a lane in place. */
  private @Nullable Value base() {
    for (int i = 0; i < lanes.length; i++) {
      if (lanes[i].index() == i && lanes[i].source().type() == root.type()) {
        return lanes[i].source();
      }
    }
    return null;
  }

  private boolean isRefinedBy(Value vector) {
    boolean refines = vector.type() == root.type();
    for (int i = 0; refines && i < lanes.length; i++) {
      refines =
          lanes[i].isFree()
              || lanes[i].equals(Lane.trace(vector, i, Lane.Reach.ALL))
              || (lanes[i].source() instanceof UndefConstant
                  && combiner.facts().isNotPoison(vector, root));
    }
    return refines;
  }

  /** One shuffle of two vectors, the second of which may be made up of the constant lanes. */
  private @Nullable Value asShuffle() {
    List<Value> sources = new ArrayList<>();
    List<Constant> constants = new ArrayList<>();
    for (Lane lane : lanes) {
      if (!lane.isScalar() && !sources.contains(lane.source())) {
        sources.add(lane.source());
      } else if (lane.isScalar() && !isMaskedOut(lane)) {
        if (!(lane.source() instanceof Constant constant)) {
          return null;
        }
        constants.add(constant);
      }
    }
    if (sources.isEmpty()
        || sources.size() + (constants.isEmpty() ? 0 : 1) > 2
        || sources.get(0).type() != sources.get(sources.size() - 1).type()) {
      return null;
    }
    return shuffle(sources);
  }

  /** Lanes of a vector of another length are first moved into their places, and then blended in. */
  private @Nullable Value asTwoShuffles() {
    Value base = base();
    Value other = null;
    int[] moved = new int[lanes.length];
    int[] blended = new int[lanes.length];
    for (int i = 0; i < lanes.length; i++) {
      Lane lane = lanes[i];
      boolean isBase = lane.source() == base;
      if (lane.isScalar() || (!isBase && other != null && lane.source() != other)) {
        return null;
      }
      other = isBase ? other : lane.source();
      moved[i] = isBase ? ShuffleMasks.UNDEFINED : lane.index();
      blended[i] = isBase ? lane.index() : lanes.length + i;
    }
    FoldingBuilder build = combiner.build();
    return base == null || other == null
        ? null
        : build.shuffle(base, build.shuffle(other, other.type().poison(), moved), blended);
  }

  private @Nullable Value shuffle(List<Value> sources) {
    Type type = sources.get(0).type();
    int width = (int) type.elementCount();
    Constant[] pool = new Constant[width];
    Arrays.fill(pool, type.scalarType().poison());
    int[] mask = new int[lanes.length];
    for (int i = 0; i < lanes.length; i++) {
      Lane lane = lanes[i];
      if (!lane.isScalar()) {
        mask[i] = sources.indexOf(lane.source()) * width + lane.index();
      } else if (isMaskedOut(lane)) {
        mask[i] = ShuffleMasks.UNDEFINED;
      } else {
        int slot = width == lanes.length ? i : Arrays.asList(pool).indexOf(lane.source());
        slot = slot >= 0 ? slot : Arrays.asList(pool).indexOf(type.scalarType().poison());
        if (slot < 0) {
          return null;
        }
        pool[slot] = (Constant) lane.source();
        mask[i] = width + slot;
      }
    }
    return combiner
        .build()
        .shuffle(
            sources.get(0), sources.size() > 1 ? sources.get(1) : Constants.vector(pool), mask);
  }

  private static boolean isMaskedOut(Lane lane) {
    return lane.isFree() || lane.source() == Lane.undefined(lane.source().type());
  }

  /** A splat, or inserts into a base, if that takes fewer instructions than there are. */
  private @Nullable Value fromScalars(int budget) {
    Value base = base();
    Constant[] constants = new Constant[lanes.length];
    Arrays.fill(constants, root.type().scalarType().poison());
    List<Integer> inserted = new ArrayList<>();
    boolean isSplat = base == null;
    for (int i = 0; i < lanes.length; i++) {
      Lane lane = lanes[i];
      if (!lane.isScalar() && (lane.source() != base || lane.index() != i)) {
        return null;
      }
      if (base == null && lane.source() instanceof Constant constant) {
        constants[i] = constant;
        isSplat &= isMaskedOut(lane);
      } else if (lane.isScalar() && !lane.isFree()) {
        inserted.add(i);
        isSplat &= lane.source() == lanes[inserted.get(0)].source();
      }
    }
    if (isSplat && inserted.size() > 2 && budget > 2) {
      return splat(inserted);
    }
    if (inserted.size() >= budget) {
      return null;
    }
    Value vector = base != null ? base : Constants.vector(constants);
    for (int lane : inserted) {
      vector = combiner.build().insertElement(vector, lanes[lane].source(), lane);
    }
    return vector;
  }

  private Value splat(List<Integer> defined) {
    int[] mask = new int[lanes.length];
    Arrays.setAll(mask, lane -> defined.contains(lane) ? 0 : ShuffleMasks.UNDEFINED);
    Constant poison = root.type().poison();
    return combiner
        .build()
        .shuffle(
            combiner.build().insertElement(poison, lanes[defined.get(0)].source(), 0),
            poison,
            mask);
  }
}
