package dev.bitloom.ir;

import dev.bitloom.ir.internal.Interner;
import dev.bitloom.ir.internal.Interner.Link;
import dev.bitloom.ir.internal.Limits;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Interns one context's constants. */
final class ConstantTable {
  private static final int LONG_SPLAT = 4096;

  private final Set<List<Object>> longSplats = ConcurrentHashMap.newKeySet();
  private final AtomicLong splatLanes = new AtomicLong();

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
  private final Interner<Constant> singletons = new Interner<>();

  int nextId() {
    return ids.getAndIncrement();
  }

  int idLimit() {
    return ids.get();
  }

  /** The commonest lookup, which builds nothing on a hit. {@code bits} is zero-extended. */
  IntConstant narrowInteger(IntType type, long bits) {
    int hash = Interner.mix(type.width(), bits);
    while (true) {
      Link<IntConstant> chain = narrowIntegers.chain(hash);
      for (Link<IntConstant> link = chain; link != null; link = link.next) {
        if (link.hash == hash && link.entry.type() == type && link.entry.longValue() == bits) {
          return link.entry;
        }
      }
      IntConstant made = numbered(new IntConstant(type, ApInt.of(type.width(), bits)));
      if (narrowIntegers.add(hash, chain, made)) {
        return made;
      }
    }
  }

  /** The constant that is equal to the candidate, which it becomes if there is none. */
  @SuppressWarnings("unchecked") // An entry matches only if it has the candidate's class.
  <C extends Constant> C intern(C candidate) {
    int hash = candidate.contentHash();
    while (true) {
      Link<Constant> chain = others.chain(hash);
      for (Link<Constant> link = chain; link != null; link = link.next) {
        if (link.hash == hash
            && link.entry.type() == candidate.type()
            && link.entry.getClass() == candidate.getClass()
            && link.entry.hasContentOf(candidate)) {
          return (C) link.entry;
        }
      }
      if (others.add(hash, chain, numbered(candidate))) {
        return candidate;
      }
    }
  }

  Constant singleton(Type type, Singleton which) {
    // No two singletons have the same hash.
    int hash = type.id() * SINGLETONS + which.ordinal();
    while (true) {
      Link<Constant> chain = singletons.chain(hash);
      for (Link<Constant> link = chain; link != null; link = link.next) {
        if (link.hash == hash) {
          return link.entry;
        }
      }
      Constant made = numbered(newSingleton(type, which));
      if (singletons.add(hash, chain, made)) {
        return made;
      }
    }
  }

  private static Constant newSingleton(Type type, Singleton which) {
    if (!type.isFirstClass() || type.kind() == TypeKind.LABEL || type.kind() == TypeKind.METADATA) {
      throw new InvalidIrException("there is no constant of type " + type);
    }
    return which == Singleton.NULL
        ? new NullConstant(type)
        : new UndefConstant(type, which == Singleton.POISON);
  }

  private <C extends Constant> C numbered(C constant) {
    constant.id = nextId();
    return constant;
  }

  /** Bounds the memory that short texts can ask for. No real vector comes near being counted. */
  void accountForSplat(VectorType type, Constant lane) {
    if (type.lanes() > LONG_SPLAT
        && longSplats.add(List.of(type, lane))
        && splatLanes.addAndGet(type.lanes()) > Limits.SPLAT_LANES) {
      throw new UnsupportedIrException(
          "the module's long splats have more than " + Limits.SPLAT_LANES + " lanes in all");
    }
  }
}
