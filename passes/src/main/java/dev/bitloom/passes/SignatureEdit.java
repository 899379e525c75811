package dev.bitloom.passes;

import dev.bitloom.analysis.internal.global.References;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.LocalValue;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Use;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.passes.internal.ipo.Signatures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Checks a user's change of a signature, all of it before {@link Signatures} makes any. */
final class SignatureEdit {
  private final IrFunction function;
  private final List<Call> calls;

  SignatureEdit(IrFunction function) {
    this.function = function;
    Internals.ir().requireUnfrozen(function.module());
    require(function.isAttached(), "it is not in its module");
    require(!function.isIntrinsic(), "it is an intrinsic");
    require(
        function.linkage().isLocal() || function.linkage() == Linkage.EXTERNAL,
        "the linker may choose another copy of it");
    require(
        !function.attachments().has(MetadataKinds.CALLBACK),
        "its !callback numbers its parameters");
    List<Call> found = new References(function.module()).directCallsOf(function);
    if (found == null) {
      throw refusal("it is used other than by direct calls");
    }
    this.calls = found;
    String obstacle = Signatures.obstacle(function, calls);
    if (obstacle != null) {
      throw refusal(obstacle);
    }
  }

  IrFunction apply(List<NewParameter> wanted, boolean keepsResult) {
    Set<Argument> dropped = new HashSet<>(function.arguments());
    for (NewParameter parameter : wanted) {
      require(
          parameter.original == null || dropped.remove(parameter.original),
          parameter.original + " is kept twice, or is another function's");
      require(
          parameter.original != null
              || (parameter.type.context() == function.context() && parameter.type.isSized()),
          "a new parameter cannot have the type " + parameter.type);
      require(
          parameter.name.chars().allMatch(c -> c <= 0xFF),
          "a parameter's name holds bytes, which ByteStrings.fromText makes of text");
    }
    requireUnused(dropped);
    for (Call call : calls) {
      require(
          keepsResult || call.users().stream().allMatch(this::isOwnReturn),
          call.function() + " uses its result");
    }
    List<Signatures.Parameter> parameters = new ArrayList<>();
    for (NewParameter parameter : wanted) {
      parameters.add(
          parameter.original != null
              ? Signatures.Parameter.kept(parameter.original)
              : added(parameter, dropped));
    }
    // The code that was built for the arguments may have added uses.
    requireUnused(dropped);
    IrFunction changed = Signatures.change(function, calls, parameters, keepsResult);
    for (int i = 0; i < wanted.size(); i++) {
      changed.argument(i).setName(wanted.get(i).name);
    }
    Signatures.discard(function.module(), Set.of(function));
    return changed;
  }

  private void requireUnused(Set<Argument> dropped) {
    for (Argument argument : function.arguments()) {
      require(
          !dropped.contains(argument) || isOnlyPassedTo(dropped, argument),
          argument + " is left out, but still used");
    }
  }

  /** A recursion may hand a parameter on to one that goes too. */
  private boolean isOnlyPassedTo(Set<Argument> dropped, Argument argument) {
    for (Use use = argument.firstUse(); use != null; use = use.next()) {
      if (!(use.user() instanceof Call call)
          || call.callee() != function
          || !dropped.contains(function.argument(use.index()))) {
        return false;
      }
    }
    return true;
  }

  private boolean isOwnReturn(Instruction user) {
    return user.opcode() == Opcode.RET && user.function() == function;
  }

  private Signatures.Parameter added(NewParameter parameter, Set<Argument> dropped) {
    Map<Call, Value> arguments = new HashMap<>();
    for (Call call : calls) {
      Value value = parameter.argument.apply(call);
      String subject = "the argument " + value + " for the call in " + call.function();
      require(value.type() == parameter.type, subject + " is not of type " + parameter.type);
      require(
          !(value instanceof LocalValue local)
              || (local.isAttached() && local.function() == call.function()),
          subject + " is not in that function");
      require(
          !(value instanceof Argument old && dropped.contains(old)),
          subject + " is a parameter that is left out");
      arguments.put(call, value);
    }
    return new Signatures.Parameter(
        parameter.type,
        Signatures.Parameter.NEW,
        call -> Objects.requireNonNull(arguments.get(call)));
  }

  private void require(boolean condition, String reason) {
    if (!condition) {
      throw refusal(reason);
    }
  }

  private IllegalArgumentException refusal(String reason) {
    return new IllegalArgumentException(
        "cannot change the signature of " + function + ": " + reason);
  }
}
