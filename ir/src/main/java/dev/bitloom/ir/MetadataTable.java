package dev.bitloom.ir;

import dev.bitloom.ir.internal.Interner;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Interns one context's metadata. */
final class MetadataTable {
  private final AtomicInteger ids = new AtomicInteger();
  private final Interner<MdString> strings = new Interner<>();
  private final Interner<MdNode> nodes = new Interner<>();

  int nextId() {
    return ids.getAndIncrement();
  }

  int idLimit() {
    return ids.get();
  }

  synchronized MdString string(String value) {
    int hash = Interner.mix(0, value.hashCode());
    MdString entry;
    for (int slot = strings.first(hash);
        (entry = strings.at(slot)) != null;
        slot = strings.next(slot)) {
      if (strings.hashAt(slot) == hash && entry.string().equals(value)) {
        return entry;
      }
    }
    return strings.add(hash, new MdString(nextId(), ByteStrings.checked(value)));
  }

  synchronized ValueMetadata constant(Constant constant) {
    if (constant.asMetadata == null) {
      constant.asMetadata = new ValueMetadata(nextId(), constant);
    }
    return constant.asMetadata;
  }

  /** The node with this content. If there is none, it is {@code candidate} or else a new one. */
  synchronized MdNode node(
      IrContext context,
      NodeKind kind,
      @Nullable Metadata[] operands,
      long[] numbers,
      @Nullable MdNode candidate) {
    int hash = kind.ordinal();
    for (Metadata operand : operands) {
      hash = Interner.mix(hash, operand == null ? -1 : operand.id());
    }
    for (long number : numbers) {
      hash = Interner.mix(hash, number);
    }
    MdNode entry;
    for (int slot = nodes.first(hash); (entry = nodes.at(slot)) != null; slot = nodes.next(slot)) {
      if (nodes.hashAt(slot) == hash
          && entry.kind() == kind
          && Arrays.equals(entry.operands, operands)
          && Arrays.equals(entry.numbers, numbers)) {
        return entry;
      }
    }
    return nodes.add(
        hash,
        candidate != null ? candidate : MdNode.forward(context).fill(kind, operands, numbers));
  }
}
