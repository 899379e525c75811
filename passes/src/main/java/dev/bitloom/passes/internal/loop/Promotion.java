package dev.bitloom.passes.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.control.Loop;
import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.TypeKind;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.edit.SsaUpdater;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps a value in a register through a loop that loads and stores it at one fixed address. */
final class Promotion {
  private final Loop loop;
  private final FunctionContext context;
  private final List<Instruction> accesses = new ArrayList<>();

  Promotion(Loop loop, FunctionContext context) {
    this.loop = loop;
    this.context = context;
  }

  boolean promoteAll() {
    Map<Object, List<MemoryAccess>> groups = new LinkedHashMap<>();
    for (BasicBlock block : loop.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if ((Effects.mayRead(at) || Effects.mayWrite(at)) && !AliasAnalysis.isMarker(at)) {
          accesses.add(at);
        }
        if ((at.opcode() == Opcode.LOAD || at.opcode() == Opcode.STORE)
            && at instanceof MemoryAccess access
            && access.isSimple()
            && loop.isInvariant(access.pointer())) {
          groups
              .computeIfAbsent(
                  List.of(context.aliases().keyOf(access.pointer()), access.accessType()),
                  unused -> new ArrayList<>())
              .add(access);
        }
      }
    }
    boolean changed = false;
    for (List<MemoryAccess> group :
        accesses.size() > Licm.MOST_ACCESSES ? List.<List<MemoryAccess>>of() : groups.values()) {
      changed |=
          group.stream().anyMatch(access -> access.opcode() == Opcode.STORE) && promote(group);
    }
    return changed;
  }

  private boolean promote(List<MemoryAccess> group) {
    FirstIteration first = new FirstIteration(loop, context);
    // The addresses are equal but for their flags, and one that is sure to be used is not poison.
    MemoryAccess model = group.stream().filter(first::runs).findFirst().orElse(group.get(0));
    Type type = model.accessType();
    if (type.isAggregate()
        || type.isScalable()
        || type.kind() == TypeKind.TARGET
        || Pointers.isSwiftError(model.pointer())) {
      return false;
    }
    Attachments tags =
        model
            .attachments()
            .only(MetadataKinds.TBAA, MetadataKinds.ALIAS_SCOPE, MetadataKinds.NOALIAS);
    Align alignment = model.alignment();
    boolean isAccessed = false;
    boolean isStored = false;
    for (MemoryAccess access : group) {
      tags = Merging.attachments(tags, access.attachments());
      alignment = alignment.min(access.alignment());
      isAccessed |= first.runs(access);
      isStored |= access.opcode() == Opcode.STORE && first.runs(access);
    }
    Location location =
        new Location(model.pointer(), Location.sizeOf(type, context.layout()), tags);
    boolean isRead = false;
    for (Instruction other : accesses) {
      if (other.isAttached() && !group.contains(other)) {
        if (context.aliases().mayModify(other, location, loop.header())) {
          return false;
        }
        isRead = isRead || context.aliases().mayRead(other, location, loop.header());
      }
    }
    Instruction entry = requireNonNull(loop.preheader()).terminator();
    if (!isAccessed
        && !context.facts().isSafeToLoad(model.pointer(), location.size(), alignment, entry)) {
      return false;
    }
    boolean movesStores = !isRead && mayDelayStores(model.pointer(), isStored, group);
    if (!movesStores && group.stream().noneMatch(access -> access.opcode() == Opcode.LOAD)) {
      return false;
    }
    context.remark(
        model,
        true,
        movesStores
            ? "kept memory in a register through the loop"
            : "hoisted the loads of what the loop stores");
    rewrite(
        group,
        model,
        alignment,
        isAccessed ? tags.only(MetadataKinds.TBAA) : Attachments.EMPTY,
        movesStores,
        isStored);
    return true;
  }

  /**
   * A store may be added on a path only if no other thread could tell, and put off only if nothing
   * looks meanwhile.
   */
  private boolean mayDelayStores(Value pointer, boolean isStored, List<MemoryAccess> group) {
    List<BasicBlock> exits = loop.exits();
    for (BasicBlock exit : exits) {
      if (!loop.isDedicated(exit) || exit.firstInsertionPoint() == null) {
        return false;
      }
    }
    Value object = Pointers.underlyingObject(pointer);
    boolean isOwn =
        object.opcode() == Opcode.ALLOCA
            || (object instanceof Argument argument
                && argument.attributes().has(AttributeKind.BY_VAL));
    boolean isPrivate =
        isOwn && !context.aliases().captures().hasEscapedBy(object, loop.header().terminator());
    boolean storesBeforeLeaving =
        isStored
            || group.stream()
                .anyMatch(
                    access ->
                        access.opcode() == Opcode.STORE
                            && exits.stream()
                                .allMatch(
                                    exit -> context.dominators().dominates(access.block(), exit)));
    return !exits.isEmpty() && (isPrivate || (storesBeforeLeaving && loop.alwaysContinues()));
  }

  private void rewrite(
      List<MemoryAccess> group,
      MemoryAccess model,
      Align alignment,
      Attachments tags,
      boolean movesStores,
      boolean isStored) {
    Value pointer = model.pointer();
    BasicBlock preheader = requireNonNull(loop.preheader());
    FoldingBuilder build =
        new FoldingBuilder(context).before(preheader.terminator()).locatedAt(null);
    MemoryAccess initial = build.load(model.accessType(), pointer, alignment);
    initial.setAttachments(tags);
    SsaUpdater updater = new SsaUpdater(model.accessType(), pointer.name());
    updater.define(preheader, initial);
    for (MemoryAccess access : group) {
      if (access.opcode() == Opcode.STORE) {
        updater.define(access.block(), access.operand(0));
      }
    }
    // Every question is asked before any load is replaced, since a stored value may be one of them.
    Map<Value, Value> values = new LinkedHashMap<>();
    MemoryAccess stored = null;
    for (MemoryAccess access : group) {
      if (access.opcode() == Opcode.STORE) {
        stored = access;
      } else {
        values.put(
            access,
            stored != null && stored.block() == access.block()
                ? stored.operand(0)
                : updater.atStart(access.block()));
      }
    }
    for (BasicBlock exit : movesStores ? loop.exits() : List.<BasicBlock>of()) {
      Value last = updater.atStart(exit);
      MemoryAccess store =
          build
              .before(requireNonNull(exit.firstInsertionPoint()))
              .locatedAt(null)
              .store(last, pointer, alignment);
      store.setAttachments(isStored ? tags : Attachments.EMPTY);
    }
    for (Value load : values.keySet()) {
      Value value = load;
      while (values.containsKey(value)) {
        value = values.get(value);
      }
      ((Instruction) load).replaceAllUsesWith(value);
    }
    for (MemoryAccess access : group) {
      if (movesStores || access.opcode() == Opcode.LOAD) {
        access.erase();
      }
    }
    DeadCode.eraseIfUnused(initial);
  }
}
