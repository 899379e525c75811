package dev.bitloom.convert.internal.up;

import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeKind.Place;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.MemoryEffects.Access;
import dev.bitloom.ir.MemoryEffects.Location;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Attributes that were renamed, merged, given a value or restricted to certain types. */
public final class AttributeUpgrade {
  private static final long ASYNCHRONOUS_TABLE = 2;
  private static final ReleaseRange FRAME_POINTER = ReleaseRange.since(10);
  private static final ReleaseRange STRICT_FP_NEEDS_CALLER = ReleaseRange.since(11);
  private static final ReleaseRange TYPES_CHECKED = ReleaseRange.since(12);
  private static final ReleaseRange NO_IMPLICIT_SECTION = ReleaseRange.since(19);

  private final Release release;
  private final Map<AttributeList, AttributeList> upgraded = new HashMap<>();
  private int dropped;

  private AttributeUpgrade(Release release) {
    this.release = release;
  }

  /** The set with each keyword that the release has retired replaced by its successor. */
  public static AttributeSet upgrade(AttributeSet set, Place place, Release release) {
    if (place != Place.FUNCTION) {
      AttributeKind old = AttributeKind.NO_CAPTURE;
      return set.has(old) && !old.releases().contains(release)
          ? AttributeSet.of(Attribute.of(AttributeKind.CAPTURES, 0)).with(set.without(old))
          : set;
    }
    AttributeSet result = set;
    Attribute table = set.find(AttributeKind.UW_TABLE);
    if (table != null && table.shape() != AttributeKind.UW_TABLE.shape(release)) {
      result = result.with(Attribute.of(AttributeKind.UW_TABLE, ASYNCHRONOUS_TABLE));
    }
    for (Attribute attribute : set) {
      if (attribute.kind().releasesAt(place).isTooOldFor(release)) {
        return MemoryEffects.of(set).applyTo(result, release);
      }
    }
    return result;
  }

  static void run(IrModule module, Consumer<String> notes) {
    AttributeUpgrade upgrade = new AttributeUpgrade(module.release());
    for (GlobalVariable variable : module.variables()) {
      variable.setAttributes(upgrade.list(variable.attributes()));
    }
    for (IrFunction function : module.functions()) {
      upgrade.function(function);
    }
    for (Instruction instruction : AllInstructions.of(module)) {
      if (instruction instanceof Call call && !call.attributes().isEmpty()) {
        upgrade.call(call);
      }
    }
    if (upgrade.dropped > 0) {
      notes.accept(
          "dropped attributes that do not suit their type, in " + upgrade.dropped + " places");
    }
  }

  /** LLVM takes an older {@code memory(...)} to leave the locations of targets alone. */
  static void splitTargetMemory(IrModule module, Release origin) {
    if (Feature.TARGET_MEMORY.isIn(origin) || !Feature.TARGET_MEMORY.isIn(module.release())) {
      return;
    }
    for (IrFunction function : module.functions()) {
      function.setAttributes(withoutTargetMemory(function.attributes()));
    }
    for (Instruction instruction : AllInstructions.of(module)) {
      if (instruction instanceof Call call) {
        call.setAttributes(withoutTargetMemory(call.attributes()));
      }
    }
  }

  private static AttributeList withoutTargetMemory(AttributeList list) {
    Attribute memory = list.function().find(AttributeKind.MEMORY);
    if (memory == null) {
      return list;
    }
    MemoryEffects effects = memory.memoryEffects().with(Location.TARGET_0, Access.NONE);
    return list.withFunction(Attribute.memory(effects.with(Location.TARGET_1, Access.NONE)));
  }

  private void function(IrFunction function) {
    AttributeList list = list(function.attributes());
    Attribute section = list.function().find("implicit-section-name");
    if (section != null && NO_IMPLICIT_SECTION.contains(release)) {
      function.setSection(section.value());
      list = list.withFunction(list.function().without(section.key()));
    }
    FunctionType type = function.functionType();
    list = suitResult(list, type.returnType());
    for (int i = 0; i < type.parameterCount(); i++) {
      list = suitParameter(list, i, type.parameter(i));
    }
    function.setAttributes(list);
  }

  private void call(Call call) {
    AttributeList list = suitResult(list(call.attributes()), call.type());
    for (int i = 0; i < call.argumentCount(); i++) {
      list = suitParameter(list, i, call.argument(i).type());
    }
    // Front ends once used strictfp on a call just to keep it from being folded as a builtin.
    if (list.function().has(AttributeKind.STRICT_FP)
        && STRICT_FP_NEEDS_CALLER.contains(release)
        && !call.function().hasAttribute(AttributeKind.STRICT_FP)
        && !Intrinsic.of(call).isIn("experimental.constrained.")) {
      list = list.withoutFunction(AttributeKind.STRICT_FP);
      list = list.withFunction(Attribute.of(AttributeKind.NO_BUILTIN));
    }
    call.setAttributes(list);
  }

  private AttributeList suitResult(AttributeList list, Type type) {
    AttributeSet suited = suited(list.result(), type);
    return suited.size() == list.result().size() ? list : list.withResult(suited);
  }

  private AttributeList suitParameter(AttributeList list, int index, Type type) {
    AttributeSet suited = suited(list.parameter(index), type);
    return suited.size() == list.parameter(index).size() ? list : list.withParameter(index, suited);
  }

  private AttributeSet suited(AttributeSet set, Type type) {
    AttributeSet suited = TYPES_CHECKED.contains(release) ? set.suitedTo(type) : set;
    dropped += suited.size() < set.size() ? 1 : 0;
    return suited;
  }

  private AttributeList list(AttributeList list) {
    AttributeList result = upgraded.get(list);
    if (result == null) {
      List<AttributeSet> parameters = new ArrayList<>();
      for (int i = 0; i < list.parameterCount(); i++) {
        parameters.add(upgrade(list.parameter(i), Place.PARAMETER, release));
      }
      AttributeSet function = upgrade(list.function(), Place.FUNCTION, release);
      result = AttributeList.of(nullPointer(framePointer(function)), list.result(), parameters);
      upgraded.put(list, result);
    }
    return result;
  }

  private AttributeSet framePointer(AttributeSet set) {
    Attribute always = set.find("no-frame-pointer-elim");
    boolean unlessLeaf = set.has("no-frame-pointer-elim-non-leaf");
    if (!FRAME_POINTER.contains(release) || (always == null && !unlessLeaf)) {
      return set;
    }
    boolean all = always != null && always.value().equals("true");
    return set.without("no-frame-pointer-elim")
        .without("no-frame-pointer-elim-non-leaf")
        .with(Attribute.string("frame-pointer", all ? "all" : unlessLeaf ? "non-leaf" : "none"));
  }

  private AttributeSet nullPointer(AttributeSet set) {
    Attribute old = set.find("null-pointer-is-valid");
    AttributeKind successor = AttributeKind.NULL_POINTER_IS_VALID;
    if (old == null || !successor.releases().contains(release)) {
      return set;
    }
    AttributeSet rest = set.without(old.key());
    return old.value().equals("true") ? rest.with(Attribute.of(successor)) : rest;
  }
}
