package dev.bitloom.bitcode.internal.format;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file's use-list order records, held by value so that they survive renumbering. Each permutes
 * the uses in the order in which LLVM's reader meets them, so they hold only while the module is
 * unchanged, and only if its constants are written in the order in which they were read.
 */
public final class UseListOrders {
  /** The place of each use of one value. */
  public static final class Order {
    private final Value value;
    private final long[] places;

    public Order(Value value, long[] places) {
      this.value = value;
      this.places = places;
    }

    public Value value() {
      return value;
    }

    public long[] places() {
      return places;
    }
  }

  private final Map<@Nullable IrFunction, List<Order>> byFunction = new HashMap<>();

  private final List<Constant> moduleConstants = new ArrayList<>();

  /** Keeps the block of a function, or with null that of the module. */
  public void put(@Nullable IrFunction function, List<Order> orders) {
    byFunction.put(function, orders);
  }

  public List<Order> of(@Nullable IrFunction function) {
    return byFunction.getOrDefault(function, List.of());
  }

  /** Every constant of the module block, even unused: each affects when a reader meets uses. */
  public List<Constant> moduleConstants() {
    return moduleConstants;
  }
}
