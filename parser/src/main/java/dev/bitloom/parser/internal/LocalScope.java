package dev.bitloom.parser.internal;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Placeholders;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names and numbers of the values and blocks in the function being parsed. */
final class LocalScope {
  private final Tokens in;
  private final IrContext context;
  private final List<Symbol> bound = new ArrayList<>();
  private @Nullable IrFunction function;
  private long nextNumber;
  private int awaited;
  private boolean hasPlaceholders;

  LocalScope(Tokens in, IrContext context) {
    this.in = in;
    this.context = context;
  }

  void open(IrFunction entered) {
    function = entered;
    nextNumber = 0;
    hasPlaceholders = false;
  }

  boolean isInVarArgFunction() {
    return function != null && function.functionType().isVarArg();
  }

  /** The value that the current token names, which may be defined further on. */
  LocalValue use(Type type) {
    if (function == null) {
      throw in.error(in.quoted() + " is local to a function, and cannot be used here");
    }
    LocalValue value = in.symbol.local;
    if (value == null) {
      if (!type.isFirstClass()) {
        throw in.error("a value cannot have type " + type);
      }
      boolean isBlock = type == context.labelType();
      hasPlaceholders |= !isBlock;
      value = isBlock ? new BasicBlock(context) : Placeholders.of(type);
      await(in.symbol, value, in.start);
    } else if (value.type() != type) {
      throw in.error(in.quoted() + " has type " + value.type() + ", but " + type + " is expected");
    }
    in.next();
    return value;
  }

  /** Lets a value stand for a name until its definition comes. */
  void await(Symbol name, LocalValue standIn, int usedAt) {
    name.local = standIn;
    name.awaitedSince = usedAt;
    bound.add(name);
    awaited++;
  }

  /** Older releases miscount here, and then ignore the numbers that parameters are given. */
  void defineParameter(@Nullable Symbol written, LocalValue value, int at) {
    boolean ignored =
        written != null
            && written.isNumber()
            && written.number() < nextNumber
            && !Feature.STRICT_PARAMETER_NUMBERS.isIn(in.release);
    define(ignored ? null : written, value, at);
  }

  /** Defines an instruction's result. Without a name it takes the next number. */
  void define(@Nullable Symbol written, LocalValue value, int at) {
    Symbol name = claim(written, at);
    LocalValue standIn = name.local;
    if (standIn != null && standIn.type() != value.type()) {
      throw in.source.invalid(
          at, "'%" + name + "' has type " + value.type() + ", but was used as " + standIn.type());
    } else if (standIn != null && Placeholders.isPlaceholder(standIn)) {
      Placeholders.resolve(standIn, value);
    } else if (standIn != null) {
      throw in.source.invalid(at, "'%" + name + "' was used as a block");
    }
    bind(name, value);
  }

  BasicBlock defineBlock(@Nullable Symbol written, int at) {
    Symbol name = claim(written, at);
    LocalValue standIn = name.local;
    if (standIn != null && Placeholders.isPlaceholder(standIn)) {
      throw in.source.invalid(at, "'%" + name + "' is a block, but was used as " + standIn.type());
    }
    BasicBlock block = standIn == null ? new BasicBlock(context) : (BasicBlock) standIn;
    bind(name, block);
    return block;
  }

  private Symbol claim(@Nullable Symbol written, int at) {
    boolean unnamed = written == null || (written.text.isEmpty() && !written.isNumber());
    Symbol name = written == null || unnamed ? in.numbered(nextNumber) : written;
    if (name.isNumber()) {
      if (name.number() < nextNumber) {
        throw in.source.invalid(at, "expected a number of at least " + nextNumber + " here");
      }
      nextNumber = name.number() + 1;
    }
    if (name.local != null && name.awaitedSince < 0) {
      throw in.source.invalid(at, "'%" + name + "' is defined twice");
    }
    return name;
  }

  private void bind(Symbol name, LocalValue value) {
    if (name.local == null) {
      bound.add(name);
    } else {
      awaited--;
    }
    name.local = value;
    name.awaitedSince = -1;
    value.setName(name.text);
  }

  /** Checks that all that was used is defined, and puts the definitions in place. */
  void resolve() {
    for (int i = 0; awaited > 0; i++) {
      Symbol name = bound.get(i);
      if (name.awaitedSince >= 0) {
        throw in.source.invalid(name.awaitedSince, "'%" + name + "' is never defined");
      }
    }
    if (hasPlaceholders && function != null) {
      Placeholders.replaceAll(function);
    }
  }

  void close() {
    for (int i = 0; i < bound.size(); i++) {
      bound.get(i).local = null;
    }
    bound.clear();
    function = null;
  }
}
