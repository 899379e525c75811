package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_10;
import static dev.bitloom.ir.Release.LLVM_14;

import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.InlineAsm;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The constraints of inline assembly, against its type and against each call. */
final class AsmChecks {
  /** In the order in which constraints must come, but for labels, which may mix with inputs. */
  private enum Role {
    OUTPUT,
    INPUT,
    LABEL,
    CLOBBER
  }

  private record Constraint(Role role, boolean indirect) {
    boolean takesArgument() {
      return role == Role.INPUT || (role == Role.OUTPUT && indirect);
    }
  }

  private AsmChecks() {}

  static void check(Report report, InlineAsm asm) {
    if (asm.hasOption(InlineAsm.UNWIND)) {
      report.require(Feature.ASM_UNWIND);
    }
    List<Constraint> constraints = parse(asm.constraints());
    if (constraints == null) {
      report.fail("the assembly constraints " + Report.quote(asm.constraints()) + " are malformed");
      return;
    }
    int results = 0;
    int arguments = 0;
    Role latest = Role.OUTPUT;
    for (Constraint constraint : constraints) {
      report.require(
          constraint.role == Role.OUTPUT
              ? latest == Role.OUTPUT
              : latest != Role.CLOBBER || constraint.role == latest,
          "assembly constraints must be outputs, then inputs and labels, then clobbers");
      latest = constraint.role;
      arguments += constraint.takesArgument() ? 1 : 0;
      results += constraint.role == Role.OUTPUT && !constraint.indirect ? 1 : 0;
      if (constraint.role == Role.LABEL) {
        report.require(Feature.CALLBR_LABEL_CONSTRAINTS);
      }
    }
    FunctionType type = asm.functionType();
    Type result = type.returnType();
    report.require(
        results == 0
            ? result.isVoid()
            : results == 1
                ? !(result instanceof StructType)
                : result instanceof StructType && result.partCount() == results,
        "the result of inline assembly must have one value for each direct output");
    report.require(
        !type.isVarArg() && type.parameterCount() == arguments,
        "inline assembly must have one parameter for each input and indirect output");
  }

  static void checkCall(Report report, Call call, InlineAsm asm) {
    report.require(
        call.functionType() == asm.functionType(),
        "inline assembly must be called with its own type");
    List<Constraint> constraints = parse(asm.constraints());
    int index = 0;
    int labels = 0;
    for (Constraint constraint : constraints == null ? List.<Constraint>of() : constraints) {
      labels += constraint.role == Role.LABEL ? 1 : 0;
      if (constraint.takesArgument() && index < call.argumentCount()) {
        report.require(
            constraint.indirect
                    == call.attributes().parameter(index).has(AttributeKind.ELEMENT_TYPE)
                && (!constraint.indirect || call.argument(index).type().isPointer()),
            LLVM_14,
            "exactly the indirect operands of inline assembly must be pointers with elementtype");
        index++;
      }
    }
    if (call.opcode() != Opcode.CALLBR) {
      report.require(labels == 0, "only a callbr can have label constraints");
      return;
    }
    report.require(!asm.hasOption(InlineAsm.UNWIND), "a callbr cannot unwind");
    if (Feature.CALLBR_LABEL_CONSTRAINTS.isIn(report.release())) {
      report.require(
          labels == call.successorCount() - 1,
          "a callbr needs a label constraint for each indirect target");
    } else {
      checkAddressedTargets(report, call);
    }
  }

  private static void checkAddressedTargets(Report report, Call call) {
    Set<BasicBlock> addressed = new HashSet<>();
    for (Value argument : call.arguments()) {
      if (argument instanceof BlockAddress address) {
        addressed.add(address.block());
      }
    }
    Set<BasicBlock> targets = new HashSet<>();
    for (int i = 0; i < call.successorCount(); i++) {
      report.require(targets.add(call.successor(i)), "the targets of a callbr must differ");
      report.require(
          i == 0 || addressed.contains(call.successor(i)),
          LLVM_10,
          "each indirect target of a callbr must be a blockaddress argument too");
    }
  }

  /** The constraints between the commas, or null if one is malformed. */
  private static @Nullable List<Constraint> parse(String text) {
    List<Constraint> constraints = new ArrayList<>();
    for (int start = 0, end = 0; end < text.length(); start = end + 1) {
      end = text.indexOf(',', start);
      end = end < 0 ? text.length() : end;
      Constraint constraint = parseOne(text.substring(start, end), constraints);
      if (constraint == null) {
        return null;
      }
      constraints.add(constraint);
    }
    return constraints;
  }

  private static @Nullable Constraint parseOne(String text, List<Constraint> earlier) {
    Role role =
        text.startsWith("~")
            ? Role.CLOBBER
            : text.startsWith("=") ? Role.OUTPUT : text.startsWith("!") ? Role.LABEL : Role.INPUT;
    int at = role == Role.INPUT ? 0 : 1;
    if (role == Role.CLOBBER && !text.startsWith("{", at)) {
      return null;
    }
    boolean indirect = text.startsWith("*", at);
    at += indirect ? 1 : 0;
    for (; at < text.length() && "&%#*".indexOf(text.charAt(at)) >= 0; at++) {
      char modifier = text.charAt(at);
      if (text.indexOf(modifier) < at
          || (modifier != '%' && (modifier != '&' || role != Role.OUTPUT))) {
        return null;
      }
    }
    return at < text.length() && hasSoundCodes(text, at, role, earlier)
        ? new Constraint(role, indirect)
        : null;
  }

  /** A code is a register in braces, the number of an output to share, or letters. */
  private static boolean hasSoundCodes(
      String text, int start, Role role, List<Constraint> earlier) {
    for (int at = start; at < text.length(); ) {
      int end = at;
      while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
        end++;
      }
      if (end > at) {
        long tied = Shapes.decimal(text.substring(at, end));
        if (role != Role.INPUT
            || tied < 0
            || tied >= earlier.size()
            || earlier.get((int) tied).role != Role.OUTPUT) {
          return false;
        }
      } else {
        end =
            switch (text.charAt(at)) {
              case '{' -> text.indexOf('}', at) + 1;
              case '^' -> at + 3;
              case '@' ->
                  at + 2 + (at + 1 < text.length() ? Math.max(0, text.charAt(at + 1) - '0') : 0);
              default -> at + 1;
            };
      }
      if (end == 0) {
        return false;
      }
      at = end;
    }
    return true;
  }
}
