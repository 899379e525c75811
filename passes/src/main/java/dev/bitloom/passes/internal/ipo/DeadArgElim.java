package dev.bitloom.passes.internal.ipo;

import com.google.common.collect.Lists;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.passes.internal.edit.DeadCode;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Removes the parameters and results of local functions that nothing uses. */
public final class DeadArgElim implements ModulePass {
  /** A value that only fed a dead one is found in the next round. */
  private static final int MOST_ROUNDS = 3;

  @Override
  public boolean run(ModuleContext module) {
    boolean changed = false;
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Set<IrFunction> emptied = new HashSet<>();
      for (IrFunction function : Lists.reverse(module.callGraph().callersFirst())) {
        List<Call> calls = Signatures.callsIfFree(function, module.references());
        if (calls != null && shorten(function, calls)) {
          emptied.add(function);
        }
      }
      if (emptied.isEmpty()) {
        break;
      }
      Signatures.discard(module.module(), emptied);
      module.invalidate();
      changed = true;
    }
    return changed;
  }

  private static boolean shorten(IrFunction function, List<Call> calls) {
    boolean keepsResult =
        function.functionType().returnType().isVoid()
            || calls.stream()
                .flatMap(call -> call.users().stream())
                .anyMatch(user -> user.opcode() != Opcode.RET || user.function() != function);
    List<Signatures.Parameter> kept = new ArrayList<>();
    for (Argument argument : function.arguments()) {
      if (isNeeded(argument, keepsResult)) {
        kept.add(Signatures.Parameter.kept(argument));
      }
    }
    if (keepsResult && kept.size() == function.argumentCount()) {
      return false;
    }
    List<Value> operands = calls.stream().flatMap(call -> Arrays.stream(call.arguments())).toList();
    Signatures.change(function, calls, kept, keepsResult);
    operands.stream()
        .filter(operand -> !(operand instanceof Call))
        .forEach(DeadCode::eraseIfUnused);
    return true;
  }

  private static boolean isNeeded(Argument argument, boolean keepsResult) {
    for (Use use = argument.firstUse(); use != null; use = use.next()) {
      boolean goesRound =
          use.user() instanceof Call call
              && call.callee() == argument.function()
              && use.index() == argument.index();
      if (!goesRound && (keepsResult || use.user().opcode() != Opcode.RET)) {
        return true;
      }
    }
    return argument.attributes().has(AttributeKind.SWIFT_ERROR);
  }
}
