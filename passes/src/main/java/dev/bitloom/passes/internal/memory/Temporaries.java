package dev.bitloom.passes.internal.memory;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.memory.Captures;
import dev.bitloom.analysis.internal.memory.Location;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Align;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.edit.Fills;
import dev.bitloom.passes.internal.edit.Merging;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Removes an alloca that is only filled and then copied as a whole, by filling the copy's target
 * instead.
 */
final class Temporaries {
  private Temporaries() {}

  static boolean remove(Call copy, FunctionContext context) {
    Value source = Pointers.stripCasts(copy.argument(1));
    long size = Fills.lengthOf(copy);
    if (!Pointers.isInFixedFrame(source)
        || size <= 0
        || Pointers.objectSize(source, context.layout()) != size
        || copy.argument(0).type().addressSpace() != source.type().addressSpace()) {
      return false;
    }
    MemoryAccess temporary = (MemoryAccess) source;
    List<Instruction> users = new ArrayList<>();
    List<Instruction> markers = new ArrayList<>();
    boolean isUncaptured =
        Captures.forEachUse(
            temporary,
            (use, kind) -> {
              (Intrinsic.of(use.user()).isIn("lifetime.") ? markers : users).add(use.user());
              return kind == Captures.Kind.NONE
                  || (kind == Captures.Kind.DERIVES && !(use.user() instanceof Phi));
            });
    // What is promised of the temporary's contents would not hold for the target.
    if (users.stream()
        .anyMatch(
            user ->
                Intrinsic.of(user).isIn("invariant.")
                    || user.attachments().has(MetadataKinds.INVARIANT_GROUP)
                    || user.attachments().has(MetadataKinds.INVARIANT_LOAD))) {
      return false;
    }
    users.removeIf(user -> user == copy || !(Effects.mayRead(user) || Effects.mayWrite(user)));
    Value target = copy.argument(0);
    // In a loop the temporary could carry a value from one iteration to the next, unless its life
    // starts anew.
    if (context.loops().of(copy.block()) != null
            && markers.stream().noneMatch(marker -> marker.block() == copy.block())
        || !context.loops().isReducible()) {
      return false;
    }
    Instruction first = isUncaptured && !users.isEmpty() ? firstOfAllBefore(users, copy) : null;
    if (first == null
        || Pointers.underlyingObject(target) == temporary
        || !isAvailableForAll(target, temporary, first, context)
        || !mayWriteEarly(target, size, first, copy, context)) {
      return false;
    }
    if (!context
        .facts()
        .alignment(target, first)
        .max(Fills.alignmentOf(copy, 0))
        .isAtLeast(temporary.alignment())) {
      if (!(Pointers.stripCasts(target) instanceof MemoryAccess alloca)
          || alloca.opcode() != Opcode.ALLOCA) {
        return false;
      }
      alloca.setAlignment(temporary.alignment());
    }
    context.remark(copy, true, "built a value in its place, and not in a temporary");
    markers.forEach(Instruction::erase);
    copy.erase();
    for (Instruction user : users) {
      if (user instanceof Call call && call.tailKind() == Call.TailKind.TAIL) {
        call.setTailKind(Call.TailKind.NONE);
      }
      // These now touch other memory than their tags were made for.
      Merging.dropScopes(user);
      user.attach(MetadataKinds.TBAA, null);
    }
    Instruction place = context.dominators().dominates(target, temporary) ? temporary : first;
    temporary.replaceAllUsesWith(
        new FoldingBuilder(context).before(place).cast(Opcode.BITCAST, target, temporary.type()));
    temporary.erase();
    return true;
  }

  /** The first of some instructions, if all are shortly before the copy in its block. */
  private static @Nullable Instruction firstOfAllBefore(List<Instruction> users, Call copy) {
    Set<Instruction> missing = new HashSet<>(users);
    Instruction at = copy.previous();
    for (int steps = 0; at != null && steps < MemCpyOpt.SEARCH; steps++, at = at.previous()) {
      if (missing.remove(at) && missing.isEmpty()) {
        return at;
      }
    }
    return null;
  }

  private static boolean isAvailableForAll(
      Value target, MemoryAccess temporary, Instruction first, FunctionContext context) {
    // Addresses within the temporary would have to move along with it.
    return context.dominators().dominates(target, temporary)
        || (context.dominators().dominates(target, first)
            && temporary.users().stream()
                .allMatch(
                    user ->
                        Intrinsic.of(user).isIn("lifetime.")
                            || (user.block() == first.block() && !user.comesBefore(first))));
  }

  /**
   * Whether nobody could tell that the target is written from {@code first} on, rather than at the
   * copy.
   */
  private static boolean mayWriteEarly(
      Value target, long size, Instruction first, Call copy, FunctionContext context) {
    Location location = Location.untagged(target, size);
    boolean continues = true;
    for (Instruction at = first; at != copy; at = requireNonNull(at.next())) {
      continues &= Effects.alwaysContinues(at);
      if (context.aliases().mayAccess(at, location, null)) {
        return false;
      }
    }
    Value object = Pointers.underlyingObject(target);
    boolean isUnseen =
        object.opcode() == Opcode.ALLOCA
            || (object instanceof Argument argument
                && argument.attributes().has(AttributeKind.DEAD_ON_UNWIND)
                && argument.attributes().has(AttributeKind.WRITABLE));
    return continues || (isUnseen && context.facts().isSafeToLoad(target, size, Align.ONE, first));
  }
}
