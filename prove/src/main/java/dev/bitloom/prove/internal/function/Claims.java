package dev.bitloom.prove.internal.function;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The promises that have no formula. Leaving them out lets the first function do more than it may,
 * which is safe. But one that only the second makes may be false, so it must be plain from its
 * code.
 */
final class Claims {
  private static final int FUNCTION = -1;
  private static final int RESULT = -2;
  private static final String NO_READ = "writeonly";
  private static final String NO_WRITE = "readonly";
  private static final String NO_CAPTURE = "captures(none)";

  /** What holds of a function unless one of its calls lacks it. */
  private static final List<AttributeKind> INHERITED =
      List.of(
          AttributeKind.NO_FREE,
          AttributeKind.NO_SYNC,
          AttributeKind.NO_CALLBACK,
          AttributeKind.NO_RECURSE);

  private static final Set<AttributeKind> OTHERS =
      EnumSet.of(
          AttributeKind.ALLOC_KIND,
          AttributeKind.ALLOC_SIZE,
          AttributeKind.DEAD_ON_RETURN,
          AttributeKind.DEAD_ON_UNWIND,
          AttributeKind.INITIALIZES,
          AttributeKind.NO_ALIAS,
          AttributeKind.NO_CREATE_UNDEF_OR_POISON,
          AttributeKind.RETURNED,
          AttributeKind.SPECULATABLE,
          AttributeKind.WRITABLE);

  private static final Map<Integer, String> METADATA =
      ImmutableMap.of(
          MetadataKinds.TBAA, "!tbaa",
          MetadataKinds.NOALIAS, "!noalias",
          MetadataKinds.NOALIAS_ADDRSPACE, "!noalias.addrspace",
          MetadataKinds.INVARIANT_LOAD, "!invariant.load",
          MetadataKinds.INVARIANT_GROUP, "!invariant.group",
          MetadataKinds.FPMATH, "!fpmath",
          MetadataKinds.CALLEES, "!callees",
          MetadataKinds.CAPTURES, "!captures");

  /** A promise about the function, its result, or the parameter of a number. */
  record Claim(int place, String word) {}

  private Claims() {}

  /** What a call and its callee promise. */
  static Set<Claim> of(Call call) {
    Set<Claim> claims = stated(call.attributes(), call.memoryEffects());
    if (Intrinsic.of(call) == Intrinsic.NONE) {
      claims.addAll(stated(call.calleeAttributes(), call.memoryEffects()));
    }
    Arithmetic.each(call.flags() & Arithmetic.LICENCES)
        .forEach(flag -> claims.add(new Claim(RESULT, Flags.keyword(flag))));
    return claims;
  }

  /**
   * A promise that the second function adds, and that its code does not plainly keep; else null.
   */
  static @Nullable String unchecked(IrFunction first, IrFunction second) {
    Set<Claim> added = of(second);
    added.removeAll(of(first));
    if (!added.isEmpty()) {
      added.removeAll(evident(second));
    }
    return added.stream()
        .map(
            claim ->
                "the second adds "
                    + claim.word.replaceFirst("\\(.*", "")
                    + ", which is not modelled")
        .findFirst()
        .orElse(null);
  }

  private static Set<Claim> of(IrFunction function) {
    Set<Claim> claims = stated(function.attributes(), function.memoryEffects());
    for (Instruction instruction : function.instructions()) {
      METADATA.forEach(
          (kind, word) -> {
            if (instruction.attachments().has(kind)) {
              claims.add(new Claim(FUNCTION, word));
            }
          });
    }
    return claims;
  }

  private static Set<Claim> stated(AttributeList attributes, MemoryEffects effects) {
    Set<Claim> claims = new LinkedHashSet<>();
    for (MemoryEffects.Location location : MemoryEffects.Location.values()) {
      if (!effects.access(location).mayRead()) {
        claims.add(spares(location, NO_READ));
      }
      if (!effects.access(location).mayWrite()) {
        claims.add(spares(location, NO_WRITE));
      }
    }
    for (int place = RESULT; place < attributes.parameterCount(); place++) {
      for (Attribute attribute :
          place == RESULT
              ? attributes.result()
              : place == FUNCTION ? attributes.function() : attributes.parameter(place)) {
        for (String word : words(attribute, place >= 0)) {
          claims.add(new Claim(place, word));
        }
      }
    }
    return claims;
  }

  private static List<String> words(Attribute attribute, boolean isOfParameter) {
    AttributeKind kind = attribute.kind();
    return switch (kind) {
      case READ_NONE -> isOfParameter ? List.of(NO_READ, NO_WRITE) : List.of();
      case READ_ONLY, WRITE_ONLY -> isOfParameter ? List.of(kind.text()) : List.of();
      case NO_CAPTURE, CAPTURES ->
          List.of(
              kind == AttributeKind.CAPTURES && attribute.number() != 0
                  ? attribute.toString()
                  : NO_CAPTURE);
      default ->
          INHERITED.contains(kind) || OTHERS.contains(kind)
              ? List.of(attribute.toString())
              : List.of();
    };
  }

  private static Claim spares(MemoryEffects.Location location, String word) {
    return new Claim(
        FUNCTION, word + " for " + (location.text().isEmpty() ? "other memory" : location.text()));
  }

  /** The promises that no instruction can break. */
  private static Set<Claim> evident(IrFunction function) {
    Set<Claim> kept = stated(AttributeList.EMPTY, MemoryEffects.NONE);
    INHERITED.forEach(kind -> kept.add(new Claim(FUNCTION, kind.text())));
    for (Argument argument : function.arguments()) {
      Stream.of(NO_READ, NO_WRITE, NO_CAPTURE, AttributeKind.RETURNED.text())
          .forEach(word -> kept.add(new Claim(argument.index(), word)));
    }
    for (Instruction instruction : function.instructions()) {
      breakBy(instruction, kept::remove);
      for (int i = 0; i < instruction.operandCount(); i++) {
        if (instruction.operand(i).type().isPointerOrPointerVector()) {
          breakThrough(instruction, i, kept::remove);
        }
      }
    }
    return kept;
  }

  private static void breakBy(Instruction instruction, Consumer<Claim> breaks) {
    if (instruction instanceof Call call) {
      Set<Claim> own =
          stated(
              AttributeList.EMPTY,
              call.memoryEffects()
                  .with(
                      MemoryEffects.Location.ARGUMENT,
                      call.memoryEffects().access(MemoryEffects.Location.OTHER)));
      Sets.difference(stated(AttributeList.EMPTY, MemoryEffects.NONE), own).forEach(breaks);
      for (AttributeKind kind : INHERITED) {
        boolean holds =
            kind == AttributeKind.NO_RECURSE
                ? Intrinsic.of(call) != Intrinsic.NONE
                    && call.hasFunctionAttribute(AttributeKind.NO_CALLBACK)
                : call.hasFunctionAttribute(kind);
        if (!holds) {
          breaks.accept(new Claim(FUNCTION, kind.text()));
        }
      }
    } else if (instruction instanceof MemoryAccess access
        && access.opcode() != Opcode.ALLOCA
        && !isPlain(access)) {
      stated(AttributeList.EMPTY, MemoryEffects.NONE).forEach(breaks);
      breaks.accept(new Claim(FUNCTION, AttributeKind.NO_SYNC.text()));
    } else if (instruction.opcode() == Opcode.RET) {
      instruction.function().arguments().stream()
          .filter(argument -> instruction.operandCount() == 0 || instruction.operand(0) != argument)
          .forEach(
              argument ->
                  breaks.accept(new Claim(argument.index(), AttributeKind.RETURNED.text())));
    }
  }

  private static boolean isPlain(MemoryAccess access) {
    return (access.opcode() == Opcode.LOAD || access.opcode() == Opcode.STORE)
        && access.isUnordered();
  }

  /** What one use of a pointer may break. */
  private static void breakThrough(Instruction user, int operand, Consumer<Claim> breaks) {
    List<String> accesses = new ArrayList<>();
    List<String> leaks = List.of(NO_READ, NO_WRITE, NO_CAPTURE);
    if (user instanceof MemoryAccess access
        && isPlain(access)
        && operand == access.pointerIndex()) {
      accesses.add(access.opcode() == Opcode.LOAD ? NO_READ : NO_WRITE);
      leaks = List.of();
    } else if (user instanceof Call call && operand < call.argumentCount()) {
      MemoryEffects.Access through = call.memoryEffects().access(MemoryEffects.Location.ARGUMENT);
      Set<Claim> own = of(call);
      own.addAll(stated(call.calleeAttributes(), MemoryEffects.UNKNOWN));
      if (call.hasParameterAttribute(operand, AttributeKind.BY_VAL)
          || (through.mayRead() && !own.contains(new Claim(operand, NO_READ)))) {
        accesses.add(NO_READ);
      }
      if (through.mayWrite() && !own.contains(new Claim(operand, NO_WRITE))) {
        accesses.add(NO_WRITE);
      }
      leaks = own.contains(new Claim(operand, NO_CAPTURE)) ? List.of() : leaks;
    } else if (Escapes.derives(user.opcode())) {
      return;
    } else if (user.opcode() == Opcode.ICMP || user.opcode() == Opcode.RET) {
      leaks = List.of(NO_CAPTURE);
    }
    for (Value root : roots(user.operand(operand))) {
      if (root instanceof Argument argument) {
        Iterables.concat(accesses, leaks)
            .forEach(word -> breaks.accept(new Claim(argument.index(), word)));
      }
      for (String word : accesses) {
        locations(root).forEach(location -> breaks.accept(spares(location, word)));
      }
    }
  }

  private static List<MemoryEffects.Location> locations(Value root) {
    if (root.opcode() == Opcode.ALLOCA
        || (root instanceof GlobalVariable variable && variable.isConstant())) {
      return List.of();
    }
    return root instanceof Argument
        ? List.of(MemoryEffects.Location.ARGUMENT)
        : root instanceof GlobalValue
            ? List.of(MemoryEffects.Location.OTHER)
            : List.of(MemoryEffects.Location.ARGUMENT, MemoryEffects.Location.OTHER);
  }

  /** The values that a pointer may be derived from. */
  private static List<Value> roots(Value pointer) {
    Set<Value> seen = new HashSet<>(List.of(pointer));
    Deque<Value> pending = new ArrayDeque<>(seen);
    List<Value> roots = new ArrayList<>();
    for (Value value; (value = pending.poll()) != null; ) {
      if (Escapes.derives(value.opcode())) {
        IntStream.range(0, value.operandCount())
            .mapToObj(value::operand)
            .filter(part -> part.type().isPointerOrPointerVector() && seen.add(part))
            .forEach(pending::add);
      } else {
        roots.add(value);
      }
    }
    return roots;
  }
}
