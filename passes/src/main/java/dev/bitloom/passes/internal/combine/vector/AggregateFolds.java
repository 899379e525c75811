package dev.bitloom.passes.internal.combine.vector;

import static dev.bitloom.ir.Opcode.EXTRACTVALUE;
import static dev.bitloom.ir.Opcode.INSERTVALUE;

import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.combine.Combiner;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sees through structs and arrays that are put together only to be taken apart, and the reverse.
 */
public final class AggregateFolds {
  private static final int REACH = 32;

  /** How many inserts an extract looks past. */
  private static final int LONGEST_SKIP = 128;

  private AggregateFolds() {}

  /** Whether two paths lead to members of which neither is part of the other. */
  private static boolean areApart(int[] a, int[] b) {
    int difference = Arrays.mismatch(a, b);
    return difference >= 0 && difference < Math.min(a.length, b.length);
  }

  /** Skips the inserts that do not touch a member. */
  private static Value lastTouching(Value aggregate, int[] path) {
    Value source = aggregate;
    for (int steps = 0;
        steps < LONGEST_SKIP && source.opcode() == INSERTVALUE && areApart(source.indices(), path);
        steps++) {
      source = source.operand(0);
    }
    return source;
  }

  private static @Nullable Value memberOf(Value aggregate, int... path) {
    Value source = lastTouching(aggregate, path);
    return source.opcode() == INSERTVALUE && Arrays.equals(source.indices(), path)
        ? source.operand(1)
        : null;
  }

  public static @Nullable Value insertedMember(Combiner combiner, Instruction extract) {
    return memberOf(extract.operand(0), extract.indices());
  }

  private static boolean isExtractOf(@Nullable Value member, Value aggregate, int... path) {
    return member != null
        && member.opcode() == EXTRACTVALUE
        && member.operand(0) == aggregate
        && Arrays.equals(member.indices(), path);
  }

  public static @Nullable Value sameMember(Combiner combiner, Instruction insert) {
    Value aggregate = insert.operand(0);
    Value member = insert.operand(1);
    if (member instanceof UndefConstant && combiner.facts().isNotPoison(aggregate, insert)) {
      return aggregate;
    }
    Value source = member.opcode() == EXTRACTVALUE ? member.operand(0) : member;
    boolean restIsFree =
        aggregate instanceof UndefConstant && combiner.facts().isNotPoison(source, insert);
    return source.type() == insert.type()
            && isExtractOf(member, source, insert.indices())
            && restIsFree
        ? source
        : null;
  }

  /** Every member was taken from the same place in one other aggregate. */
  public static @Nullable Value rebuilt(Combiner combiner, Instruction insert) {
    Value member = insert.operand(1);
    long count = insert.type().elementCount();
    boolean same =
        member.opcode() == EXTRACTVALUE
            && member.operand(0).type() == insert.type()
            && count > 0
            && count <= REACH;
    for (int i = 0; same && i < count; i++) {
      same = isExtractOf(memberOf(insert, i), member.operand(0), i);
    }
    return same ? member.operand(0) : null;
  }

  public static @Nullable Value pastInsert(Combiner combiner, Instruction extract) {
    int[] path = extract.indices();
    Value source = lastTouching(extract.operand(0), path);
    if (source != extract.operand(0)) {
      // Hopping on from where the search gave up would take every extract along the whole chain.
      return source.opcode() == INSERTVALUE && areApart(source.indices(), path)
          ? null
          : combiner.setOperand(extract, 0, source);
    }
    int[] inserted = source.opcode() == INSERTVALUE ? source.indices() : path;
    if (inserted.length == path.length || areApart(inserted, path)) {
      return null;
    }
    FoldingBuilder build = combiner.build();
    if (inserted.length < path.length) {
      return build.extractValue(
          source.operand(1), Arrays.copyOfRange(path, inserted.length, path.length));
    }
    return source.hasOneUse()
        ? build.insertValue(
            build.extractValue(source.operand(0), path),
            source.operand(1),
            Arrays.copyOfRange(inserted, path.length, inserted.length))
        : null;
  }

  public static @Nullable Value overwritten(Combiner combiner, Instruction insert) {
    Instruction later = insert;
    for (int steps = 0; steps < REACH && later.hasOneUse(); steps++) {
      Instruction user = Objects.requireNonNull(later.firstUse()).user();
      if (user.opcode() != INSERTVALUE || user.operand(0) != later) {
        break;
      }
      if (Arrays.equals(user.indices(), insert.indices())) {
        return insert.operand(0);
      }
      later = user;
    }
    return null;
  }
}
