package dev.bitloom.passes.internal.global;

import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;

/** Adds attributes to functions, and takes others away, as the options say. */
public final class ForceAttributes implements ModulePass {
  /**
   * The attribute in a change such as {@code +main:noinline}.
   *
   * @throws IllegalArgumentException if it is none that a function can have by its name alone
   */
  public static AttributeKind kindIn(String change) {
    String name =
        change.substring(Math.min(change.length(), Math.max(1, change.lastIndexOf(':') + 1)));
    AttributeKind kind = AttributeKind.byText(name);
    if (kind == null
        || !kind.standsAt(AttributeKind.Place.FUNCTION)
        || !(change.startsWith("-")
            || (change.startsWith("+") && kind.shape() == AttributeKind.Shape.FLAG))) {
      throw new IllegalArgumentException(
          "'" + name + "' is no attribute that can be forced on a function");
    }
    return kind;
  }

  @Override
  public boolean run(ModuleContext context) {
    boolean changed = false;
    for (String change : context.options().forcedAttributes()) {
      AttributeKind kind = kindIn(change);
      int colon = change.lastIndexOf(':');
      if (change.startsWith("+") && !kind.releases().contains(context.module().release())) {
        throw new UnsupportedIrException(
            kind.releases().whyNot("the attribute " + kind.text(), context.module().release()));
      }
      for (IrFunction function : context.module().functions()) {
        if (!function.isIntrinsic()
            && (colon < 0
                || function.name().equals(ByteStrings.fromText(change.substring(1, colon))))) {
          AttributeSet after =
              change.startsWith("+")
                  ? with(function.attributes().function(), kind)
                  : without(function.attributes().function(), kind);
          changed |= !after.equals(function.attributes().function());
          function.setAttributes(function.attributes().withFunction(after));
        }
      }
    }
    return changed;
  }

  /** What cannot stand beside the new attribute gives way to it. */
  private static AttributeSet with(AttributeSet set, AttributeKind kind) {
    AttributeSet suited =
        switch (kind) {
          case OPT_NONE ->
              with(set, AttributeKind.NO_INLINE)
                  .without(AttributeKind.OPT_SIZE)
                  .without(AttributeKind.MIN_SIZE)
                  .without(AttributeKind.OPT_DEBUG);
          case NO_INLINE -> set.without(AttributeKind.ALWAYS_INLINE);
          case ALWAYS_INLINE -> without(set, AttributeKind.NO_INLINE);
          case OPT_SIZE, MIN_SIZE, OPT_DEBUG -> set.without(AttributeKind.OPT_NONE);
          default -> set;
        };
    return suited.with(Attribute.of(kind));
  }

  private static AttributeSet without(AttributeSet set, AttributeKind kind) {
    return kind == AttributeKind.NO_INLINE
        ? set.without(kind).without(AttributeKind.OPT_NONE)
        : set.without(kind);
  }
}
