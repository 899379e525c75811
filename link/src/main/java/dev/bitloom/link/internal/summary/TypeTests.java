package dev.bitloom.link.internal.summary;

import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.ApInt;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.cfg.DominatorTree;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notes the type tests and virtual calls that control-flow integrity and devirtualization need. */
final class TypeTests {
  private final Call test;
  private final long typeId;
  private final Set<Summary.VirtualCall> calls;
  private @Nullable DominatorTree tree;
  private boolean hasOtherUses;

  private TypeTests(Call test, long typeId, Set<Summary.VirtualCall> calls) {
    this.test = test;
    this.typeId = typeId;
    this.calls = calls;
  }

  static void add(Call call, Summary.Entry entry) {
    Intrinsic intrinsic = Intrinsic.of(call);
    boolean isTest = intrinsic == Intrinsic.TYPE_TEST || intrinsic == Intrinsic.PUBLIC_TYPE_TEST;
    boolean isLoad =
        intrinsic == Intrinsic.TYPE_CHECKED_LOAD
            || intrinsic == Intrinsic.TYPE_CHECKED_LOAD_RELATIVE;
    if ((isTest || isLoad)
        && call.argument(call.argumentCount() - 1) instanceof MetadataValue wrapper
        && wrapper.metadata() instanceof MdString name) {
      long typeId = Guids.of(name.string());
      TypeTests tests =
          new TypeTests(call, typeId, isTest ? entry.assumedCalls : entry.checkedCalls);
      if (isTest ? tests.followTest() : tests.followCheckedLoad()) {
        entry.typeTests.add(typeId);
      }
    }
  }

  /** Returns whether the test has to be made at run time. */
  private boolean followTest() {
    boolean isAssumed = false;
    boolean isNeeded = false;
    for (Use use = test.firstUse(); use != null; use = use.next()) {
      boolean assumes = Intrinsic.of(use.user()) == Intrinsic.ASSUME;
      isAssumed |= assumes;
      isNeeded |= !assumes;
    }
    if (isAssumed) {
      followTable(SummaryBuilder.withoutCasts(test.argument(0)), 0);
    }
    return isNeeded;
  }

  private boolean followCheckedLoad() {
    if (!(test.argument(1) instanceof IntConstant offset)) {
      return true;
    }
    for (Use use = test.firstUse(); use != null; use = use.next()) {
      if (use.user().opcode() != Opcode.EXTRACTVALUE) {
        hasOtherUses = true;
      } else if (use.user().indices()[0] == 0) {
        followFunction(use.user(), offset.longValue());
      }
    }
    return hasOtherUses;
  }

  private void followTable(Value table, long offset) {
    for (Instruction user : usersOf(table)) {
      if (user.opcode() == Opcode.BITCAST) {
        followTable(user, offset);
      } else if (user.opcode() == Opcode.LOAD) {
        followFunction(user, offset);
      } else if (user.opcode() == Opcode.GETELEMENTPTR && user.operand(0) == table) {
        ApInt step = Pointers.constantOffset(user, user.function().module().dataLayout());
        if (step != null) {
          followTable(user, offset + step.signedLongValue());
        }
      } else if (Intrinsic.of(user) == Intrinsic.LOAD_RELATIVE
          && user.operand(1) instanceof IntConstant step) {
        followFunction(user, offset + step.signedLongValue());
      }
    }
  }

  /** Only the uses that the test dominates count, so the walk ends even in code that cannot run. */
  private void followFunction(Instruction pointer, long offset) {
    for (Instruction user : usersOf(pointer)) {
      if (!tree().dominates(test, user)) {
        continue;
      }
      if (user.opcode() == Opcode.BITCAST) {
        followFunction(user, offset);
      } else if (user instanceof Call call) {
        calls.add(new Summary.VirtualCall(typeId, offset, constantArguments(call)));
      } else {
        hasOtherUses = true;
      }
    }
  }

  private List<Instruction> usersOf(Value value) {
    List<Instruction> users = new ArrayList<>();
    if (value instanceof LocalValue local) {
      for (Use use = local.firstUse(); use != null; use = use.next()) {
        users.add(use.user());
      }
    } else {
      // Constants have no list of uses.
      for (Instruction user : test.function().instructions()) {
        if (Arrays.asList(user.operands()).contains(value)) {
          users.add(user);
        }
      }
    }
    users.removeIf(user -> !tree().isReachable(user.block()));
    return users;
  }

  private DominatorTree tree() {
    if (tree == null) {
      tree = DominatorTree.of(test.function());
    }
    return tree;
  }

  private static @Nullable List<Long> constantArguments(Call call) {
    List<Long> arguments = new ArrayList<>();
    for (int i = 1; i < call.argumentCount(); i++) {
      if (!(call.argument(i) instanceof IntConstant number) || number.value().width() > Long.SIZE) {
        return null;
      }
      arguments.add(number.longValue());
    }
    return arguments;
  }
}
