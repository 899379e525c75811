package dev.bitloom.link.internal;

import static java.util.Objects.requireNonNull;

import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.ModuleFlagBehavior;
import dev.bitloom.ir.ValueMetadata;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges module flags, each by the behaviour that it states. */
final class FlagMerger {
  static final String NAME = "llvm.module.flags";

  private record Flag(MdNode node, String file) {
    ModuleFlagBehavior behaviour() {
      int code =
          node.constant(0) instanceof IntConstant number
              ? number.value().limitedValue(ModuleFlagBehavior.MIN.code())
              : 0;
      return ModuleFlagBehavior.values()[Math.max(code - 1, 0)];
    }

    long number() {
      return node.constant(2) instanceof IntConstant number ? number.longValue() : 0;
    }

    Flag with(@Nullable Metadata value) {
      return new Flag(MdNode.tuple(node.context(), node.operand(0), node.operand(1), value), file);
    }
  }

  private final Map<Object, Flag> flags = new LinkedHashMap<>();
  private final List<String> clashes;
  private final Consumer<String> warnings;

  FlagMerger(List<String> clashes, Consumer<String> warnings) {
    this.clashes = clashes;
    this.warnings = warnings;
  }

  /** The nodes are the result's already. */
  void add(String file, List<MdNode> nodes) {
    boolean isFirst = flags.isEmpty();
    Set<Object> keys = new HashSet<>();
    for (MdNode node : nodes) {
      Flag flag = new Flag(node, file);
      Object key =
          flag.behaviour() == ModuleFlagBehavior.REQUIRE ? node : requireNonNull(node.operand(1));
      Flag known = flags.get(key);
      keys.add(key);
      flags.put(key, known != null ? merge(known, flag) : isFirst ? flag : orLeast(flag));
    }
    if (!nodes.isEmpty()) {
      flags.replaceAll((key, flag) -> keys.contains(key) ? flag : orLeast(flag));
    }
  }

  /** A module without a flag whose least value counts has zero. */
  private static Flag orLeast(Flag flag) {
    Constant value = flag.node.constant(2);
    return flag.behaviour() == ModuleFlagBehavior.MIN && value != null
        ? flag.with(ValueMetadata.of(value.type().zero()))
        : flag;
  }

  private Flag merge(Flag known, Flag added) {
    Set<ModuleFlagBehavior> both = EnumSet.of(known.behaviour(), added.behaviour());
    boolean differ = known.node.operand(2) != added.node.operand(2);
    String subject =
        "the module flag \""
            + ByteStrings.escape(String.valueOf(added.node.string(1)))
            + "\" has different ";
    String files = " in " + known.file + " and " + added.file;
    if (both.contains(ModuleFlagBehavior.OVERRIDE) && both.size() > 1) {
      return added.behaviour() == ModuleFlagBehavior.OVERRIDE ? added : known;
    }
    boolean warns = both.remove(ModuleFlagBehavior.WARNING);
    if (both.size() > 1
        || (warns
            && !both.isEmpty()
            && !both.contains(ModuleFlagBehavior.MAX)
            && !both.contains(ModuleFlagBehavior.MIN))) {
      clashes.add(subject + "behaviours" + files);
      return known;
    }
    if (warns && differ) {
      warnings.accept(subject + "values" + files);
    }
    ModuleFlagBehavior behaviour =
        both.isEmpty() ? ModuleFlagBehavior.WARNING : both.iterator().next();
    Flag ruling = known.behaviour() == behaviour ? known : added;
    return switch (behaviour) {
      case ERROR, OVERRIDE -> {
        if (differ) {
          clashes.add(subject + "values" + files);
        }
        yield known;
      }
      case MAX, MIN ->
          ruling.with(
              (Long.compareUnsigned(added.number(), known.number()) > 0
                          == (behaviour == ModuleFlagBehavior.MAX)
                      ? added
                      : known)
                  .node.operand(2));
      case APPEND, APPEND_UNIQUE -> {
        Stream<@Nullable Metadata> all =
            Stream.of(known, added)
                .map(flag -> flag.node.node(2))
                .filter(Objects::nonNull)
                .flatMap(list -> Arrays.stream(list.operands()));
        yield known.with(
            MdNode.tuple(
                known.node.context(),
                (behaviour == ModuleFlagBehavior.APPEND ? all : all.distinct())
                    .toArray(Metadata[]::new)));
      }
      default -> known;
    };
  }

  void finish(IrModule result) {
    for (Flag flag : flags.values()) {
      MdNode demand = flag.behaviour() == ModuleFlagBehavior.REQUIRE ? flag.node.node(2) : null;
      Flag actual = demand == null ? null : flags.get(demand.operand(0));
      if (demand != null && (actual == null || actual.node.operand(2) != demand.operand(1))) {
        clashes.add(
            "the module flag \""
                + ByteStrings.escape(String.valueOf(demand.string(0)))
                + "\" does not have the value that "
                + flag.file
                + " requires"
                + (actual == null ? "" : " in " + actual.file));
      }
      result.declareNamedMetadata(NAME).add(flag.node);
    }
  }
}
