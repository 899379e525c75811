package dev.bitloom.ir;

import dev.bitloom.ir.internal.Interner;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Interns one context's constants. */
final class ConstantTable {
  /** The constants that a type has just one of. */
  enum Singleton {
    NULL,
    UNDEF,
    POISON
  }

  private static final int SINGLETONS = Singleton.values().length;

  private final AtomicInteger ids = new AtomicInteger();
  private final Interner<IntConstant> narrowIntegers = new Interner<>();
  private final Interner<Constant> others = new Interner<>();
  private @Nullable Constant[] singletons = new Constant[64];

  int nextId() {
    return ids.getAndIncrement();
  }

  int idLimit() {
    return ids.get();
  }

  /** The commonest lookup, which builds nothing on a hit. {@code bits} is zero-extended. */
  synchronized IntConstant narrowInteger(IntType type, long bits) {
    Interner<IntConstant> table = narrowIntegers;
    int hash = Interner.mix(type.width(), bits);
    IntConstant entry;
    for (int slot = table.first(hash); (entry = table.at(slot)) != null; slot = table.next(slot)) {
      if (entry.type() == type && entry.longValue() == bits) {
        return entry;
      }
    }
    return table.add(hash, numbered(new IntConstant(type, ApInt.of(type.width(), bits))));
  }

  /** The constant that is equal to the candidate, which it becomes if there is none. */
  @SuppressWarnings("unchecked") // An entry matches only if it has the candidate's class.
  synchronized <C extends Constant> C intern(C candidate) {
    int hash = candidate.contentHash();
    Constant entry;
    for (int slot = others.first(hash);
        (entry = others.at(slot)) != null;
        slot = others.next(slot)) {
      if (others.hashAt(slot) == hash
          && entry.type() == candidate.type()
          && entry.getClass() == candidate.getClass()
          && entry.hasContentOf(candidate)) {
        return (C) entry;
      }
    }
    return others.add(hash, numbered(candidate));
  }

  synchronized Constant singleton(Type type, Singleton which) {
    int index = type.id() * SINGLETONS + which.ordinal();
    if (index >= singletons.length) {
      singletons = Arrays.copyOf(singletons, index * 2);
    }
    Constant constant = singletons[index];
    if (constant == null) {
      if (!type.isFirstClass()
          || type.kind() == TypeKind.LABEL
          || type.kind() == TypeKind.METADATA) {
        throw new InvalidIrException("there is no constant of type " + type);
      }
      constant =
          which == Singleton.NULL
              ? new NullConstant(type)
              : new UndefConstant(type, which == Singleton.POISON);
      singletons[index] = numbered(constant);
    }
    return constant;
  }

  private <C extends Constant> C numbered(C constant) {
    constant.id = nextId();
    return constant;
  }
}
