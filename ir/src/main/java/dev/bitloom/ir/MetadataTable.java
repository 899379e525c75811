package dev.bitloom.ir;

import dev.bitloom.ir.internal.Interner;
import dev.bitloom.ir.internal.Interner.Link;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Interns one context's metadata. */
final class MetadataTable {
  private static final long HASH_FACTOR = 0x9E3779B97F4A7C15L;

  private final AtomicInteger ids = new AtomicInteger();
  private final Interner<MdString> strings = new Interner<>();
  private final Interner<MdNode> nodes = new Interner<>();

  /** The constants that metadata holds or has held, but for those that can mention no global. */
  private final Set<Constant> held = new HashSet<>();

  synchronized void noteHeld(Constant constant) {
    if (constant instanceof GlobalValue
        || constant instanceof BlockAddress
        || constant.operandCount() > 0) {
      held.add(constant);
    }
  }

  synchronized List<Constant> held() {
    return List.copyOf(held);
  }

  int nextId() {
    return ids.getAndIncrement();
  }

  int idLimit() {
    return ids.get();
  }

  MdString string(IrContext context, String value) {
    int hash = Interner.mix(0, value.hashCode());
    while (true) {
      Link<MdString> chain = strings.chain(hash);
      for (Link<MdString> link = chain; link != null; link = link.next) {
        if (link.hash == hash && link.entry.string().equals(value)) {
          return link.entry;
        }
      }
      MdString made = new MdString(context, nextId(), ByteStrings.checked(value));
      if (strings.add(hash, chain, made)) {
        return made;
      }
    }
  }

  ValueMetadata constant(Constant constant) {
    // Its fields are final, so it can be read without the lock.
    ValueMetadata known = constant.asMetadata;
    return known != null ? known : wrap(constant);
  }

  private synchronized ValueMetadata wrap(Constant constant) {
    if (constant.asMetadata == null) {
      constant.asMetadata = new ValueMetadata(nextId(), constant);
      noteHeld(constant);
    }
    return constant.asMetadata;
  }

  /** The node with this content. If there is none, it is {@code candidate} or else a new one. */
  MdNode node(
      IrContext context,
      NodeKind kind,
      @Nullable Metadata[] operands,
      long[] numbers,
      @Nullable MdNode candidate) {
    int hash = hash(kind, operands, numbers);
    while (true) {
      Link<MdNode> chain = nodes.chain(hash);
      for (Link<MdNode> link = chain; link != null; link = link.next) {
        if (link.hash == hash
            && link.entry.kind() == kind
            && Interner.areSame(link.entry.operands, operands)
            && Arrays.equals(link.entry.numbers, numbers)) {
          return link.entry;
        }
      }
      MdNode made =
          candidate != null ? candidate : MdNode.forward(context).fill(kind, operands, numbers);
      if (nodes.add(hash, chain, made)) {
        return made;
      }
    }
  }

  private static int hash(NodeKind kind, @Nullable Metadata[] operands, long[] numbers) {
    long hash = kind.ordinal();
    for (Metadata operand : operands) {
      hash = (hash + (operand == null ? -1 : operand.id())) * HASH_FACTOR;
    }
    for (long number : numbers) {
      hash = (hash + (number ^ number >>> Integer.SIZE)) * HASH_FACTOR;
    }
    return (int) (hash >>> Integer.SIZE);
  }
}
