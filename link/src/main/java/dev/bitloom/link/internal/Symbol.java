package dev.bitloom.link.internal;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Linkage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One global of the result, and the global of an input that it is made from so far. */
final class Symbol {
  final String name;
  Unit unit;
  GlobalValue source;

  /** Whether the source's definition comes along. If not, the result only declares it. */
  boolean isDefined;

  Linkage linkage;
  GlobalValue.Visibility visibility;
  GlobalValue.UnnamedAddress unnamedAddress;
  boolean isConstant;
  @Nullable Align alignment;

  /** For an appending variable: the elements, each with the input that has it. */
  final List<Map.Entry<Unit, Constant>> elements = new ArrayList<>();

  /** Whether it is known to be hidden afterwards, as {@code --internalize} asks. */
  boolean isInternalized;

  @Nullable GlobalValue result;

  Symbol(Unit unit, GlobalValue source) {
    this.name = source.name();
    this.unit = unit;
    this.source = source;
    this.linkage = source.linkage() == Linkage.EXTERN_WEAK ? Linkage.EXTERN_WEAK : Linkage.EXTERNAL;
    this.visibility = source.visibility();
    this.unnamedAddress = source.unnamedAddress();
    takeProperties();
  }

  void define(Unit definer, GlobalValue definition) {
    unit = definer;
    source = definition;
    isDefined = !definition.isDeclaration();
    linkage = definition.linkage();
    takeProperties();
  }

  private void takeProperties() {
    isConstant = source instanceof GlobalVariable variable && variable.isConstant();
    alignment = source instanceof GlobalObject object ? object.alignment() : null;
  }

  /** Whether a linker would still look for a definition. */
  boolean isWanted() {
    return !isDefined || linkage == Linkage.AVAILABLE_EXTERNALLY;
  }

  /** The strictest visibility and the weakest promise about the address count. */
  void meet(GlobalValue other) {
    visibility =
        visibility == GlobalValue.Visibility.HIDDEN
                || other.visibility() == GlobalValue.Visibility.DEFAULT
            ? visibility
            : other.visibility();
    unnamedAddress =
        unnamedAddress == GlobalValue.UnnamedAddress.NONE
                || other.unnamedAddress() == GlobalValue.UnnamedAddress.UNNAMED_ADDR
            ? unnamedAddress
            : other.unnamedAddress();
    isConstant &=
        isDefined
            || !other.isDeclaration()
            || !(other instanceof GlobalVariable variable)
            || variable.isConstant();
  }
}
