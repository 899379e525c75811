package dev.bitloom.bitcode.internal.read;

import dev.bitloom.bitcode.internal.format.MinorCode;
import dev.bitloom.bitcode.internal.format.UseListOrders;
import dev.bitloom.bitcode.internal.format.UseListOrders.Order;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a block of use-list orders if they are to be kept, and else skips it. */
final class UseListReader {
  private UseListReader() {}

  /** Takes the block just announced, in a function's body or, with null, in the module. */
  static void read(ModuleTables tables, RecordCursor record, @Nullable Body body) {
    UseListOrders kept = tables.useListOrders;
    if (kept == null) {
      tables.drop(record.stream(), Dropped.USE_LIST_ORDER);
      return;
    }
    List<Order> orders = new ArrayList<>();
    record.enter();
    while (record.nextRecord()) {
      long[] places = new long[Math.max(0, record.size() - 1)];
      for (int i = 0; i < places.length; i++) {
        places[i] = record.next();
      }
      if (record.code() == MinorCode.UseListOrder.VALUE) {
        ValueList values = body == null ? tables.values : body.values;
        orders.add(new Order(values.value(record.next()), places));
      } else if (record.code() == MinorCode.UseListOrder.BLOCK && body != null) {
        orders.add(new Order(body.nextBlock(), places));
      } else {
        throw record.unknownRecord();
      }
    }
    kept.put(body == null ? null : body.function, orders);
  }
}
