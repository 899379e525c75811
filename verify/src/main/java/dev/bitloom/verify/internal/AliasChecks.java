package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_14;
import static dev.bitloom.ir.Release.LLVM_15;
import static dev.bitloom.ir.Release.LLVM_16;

import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What aliases and ifuncs lead to. */
final class AliasChecks {
  private final Report report;

  /** True for a constant whose parts are being followed, and false once they all have been. */
  private final Map<Constant, Boolean> open = new HashMap<>();

  /** The object at the end of each chain of aliases, or else whatever ends the chain. */
  private final Map<GlobalAlias, Value> ends = new HashMap<>();

  AliasChecks(Report report) {
    this.report = report;
  }

  void check(GlobalAlias alias) {
    Constant aliasee = alias.aliasee();
    boolean external = alias.linkage() == Linkage.AVAILABLE_EXTERNALLY && report.from(LLVM_16);
    report.require(external || definesSymbol(alias.linkage()), "an alias cannot have this linkage");
    report.require(
        aliasee instanceof GlobalValue || aliasee instanceof ConstantExpr,
        "an aliasee must be a global or an expression");
    if (external) {
      report.require(
          aliasee instanceof GlobalValue global && global.linkage() == Linkage.AVAILABLE_EXTERNALLY,
          "an available_externally alias must name an available_externally global");
    } else {
      follow(alias);
    }
  }

  private static boolean definesSymbol(Linkage linkage) {
    return switch (linkage) {
      case AVAILABLE_EXTERNALLY, APPENDING, EXTERN_WEAK, COMMON -> false;
      default -> true;
    };
  }

  /** A depth-first search, in which a constant is on the stack both before and after its parts. */
  private void follow(GlobalAlias root) {
    ArrayDeque<Constant> stack = new ArrayDeque<>();
    stack.push(root);
    while (!stack.isEmpty()) {
      Constant constant = stack.element();
      if (open.putIfAbsent(constant, true) != null) {
        open.put(stack.pop(), false);
      } else if (constant instanceof GlobalAlias alias) {
        reach(alias.aliasee(), stack);
      } else {
        for (int i = 0; i < constant.operandCount(); i++) {
          reach(constant.constantOperand(i), stack);
        }
      }
    }
  }

  private void reach(Constant part, ArrayDeque<Constant> stack) {
    if (part instanceof GlobalValue global) {
      report.require(
          !GlobalChecks.isDefinedElsewhere(global), "an alias must lead to a definition");
      report.require(
          !(global instanceof GlobalAlias) || !global.linkage().isInterposable(),
          "an alias cannot lead to an alias that the linker may replace");
    }
    Boolean state = open.get(part);
    if (state == null) {
      stack.push(part);
    } else {
      report.require(!state, "aliases cannot form a cycle");
    }
  }

  void check(GlobalIFunc ifunc) {
    report.require(definesSymbol(ifunc.linkage()), LLVM_15, "an ifunc cannot have this linkage");
    if (!(endOf(ifunc.resolver()) instanceof IrFunction resolver)) {
      report.fail(LLVM_14, "the resolver of an ifunc must be a function");
      return;
    }
    report.require(
        !GlobalChecks.isDefinedElsewhere(resolver),
        LLVM_15,
        "the resolver of an ifunc must be a definition");
    report.require(
        resolver.functionType().returnType().isPointer(),
        LLVM_16,
        "the resolver of an ifunc must return a pointer");
    IrContext context = ifunc.context();
    int space = ifunc.type().addressSpace();
    report.require(
        context.hasTypedPointers()
            ? !(ifunc.valueType() instanceof FunctionType)
                || ifunc.resolver().type().part(0)
                    == FunctionType.of(context.pointerTo(ifunc.valueType(), 0))
            : ifunc.resolver().type().addressSpace() == space,
        LLVM_14,
        "the resolver does not have the type that its ifunc needs");
  }

  private Value endOf(Constant start) {
    List<GlobalAlias> chain = new ArrayList<>();
    Value end = Shapes.underlying(start, true);
    while (end instanceof GlobalAlias alias) {
      Value known = ends.putIfAbsent(alias, alias);
      if (known != null) {
        end = known;
        break;
      }
      chain.add(alias);
      end = Shapes.underlying(alias.aliasee(), true);
    }
    for (GlobalAlias alias : chain) {
      ends.put(alias, end);
    }
    return end;
  }
}
