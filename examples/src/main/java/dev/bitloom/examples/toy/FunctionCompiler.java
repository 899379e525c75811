package dev.bitloom.examples.toy;

import dev.bitloom.examples.toy.Syntax.Block;
import dev.bitloom.examples.toy.Syntax.Expression;
import dev.bitloom.examples.toy.Syntax.Statement;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrBuilder;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.debug.DebugScope;
import dev.bitloom.ir.debug.DebugSubprogram;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles one function's body. Each variable has a stack slot, which {@code sroa} can remove. */
final class FunctionCompiler {
  /** The variables of a block, as the compiler and as the debugger know them. */
  private record Scope(@Nullable Scope outer, DebugScope debug, Map<String, Value> slots) {}

  private final ToyCompiler program;
  private final IrFunction function;
  private final DebugSubprogram subprogram;
  private final IrBuilder builder;
  private Scope scope;

  FunctionCompiler(ToyCompiler program, IrFunction function, DebugSubprogram subprogram) {
    this.program = program;
    this.function = function;
    this.subprogram = subprogram;
    builder = new IrBuilder(program.module).atEnd(function.appendBlock("entry"));
    scope = new Scope(null, subprogram, new HashMap<>());
  }

  void compile(Syntax.Function source) {
    // This has no location, so a breakpoint on the function comes after it.
    for (int i = 0; i < function.argumentCount(); i++) {
      Token name = source.parameters().get(i);
      Value slot = newSlot(name);
      builder.store(function.argument(i), slot);
      subprogram.parameter(slot.name(), name.line(), program.debugInteger).declare(builder, slot);
    }
    statements(source.body());
    if (isReachable()) {
      at(source.body().close()).ret(builder.int32(0));
    }
  }

  private void statements(Block block) {
    for (Statement statement : block.statements()) {
      if (!isReachable()) {
        throw statement.at().error("this comes after a return");
      }
      if (statement instanceof Syntax.If choice) {
        choice(choice);
      } else if (statement instanceof Syntax.While loop) {
        loop(loop);
      } else {
        simpleStatement(statement);
      }
    }
  }

  private void simpleStatement(Statement statement) {
    Value value = value(statement.value());
    Token token = statement.at();
    if (statement instanceof Syntax.Declare) {
      Value slot = newSlot(token);
      scope.debug.variable(slot.name(), token.line(), program.debugInteger).declare(builder, slot);
      at(token).store(value, slot);
    } else if (statement instanceof Syntax.Assign) {
      at(token).store(value, slotOf(token));
    } else if (statement instanceof Syntax.Return) {
      at(token).ret(value);
    } else if (statement instanceof Syntax.Print) {
      program.print(at(token), value);
    }
  }

  private void choice(Syntax.If choice) {
    Value condition = condition(choice);
    Block otherwise = choice.otherwise();
    BasicBlock then = function.appendBlock("then");
    BasicBlock done = function.appendBlock("endif");
    BasicBlock other = otherwise == null ? done : function.appendBlock("else");
    at(choice.at()).branch(condition, then, other);
    nested(choice.then(), then, done);
    if (otherwise != null) {
      nested(otherwise, other, done);
    }
    if (done.hasUses()) {
      continueIn(done);
    } else {
      done.erase();
    }
  }

  private void loop(Syntax.While loop) {
    BasicBlock test = function.appendBlock("while");
    BasicBlock body = function.appendBlock("do");
    BasicBlock done = function.appendBlock("done");
    at(loop.at()).branch(test);
    continueIn(test);
    Value condition = condition(loop);
    at(loop.at()).branch(condition, body, done);
    nested(loop.body(), body, test);
    continueIn(done);
  }

  private void nested(Block block, BasicBlock start, BasicBlock next) {
    Scope outer = scope;
    Token open = block.open();
    scope = new Scope(outer, outer.debug.block(open.line(), open.column()), new HashMap<>());
    continueIn(start);
    statements(block);
    if (isReachable()) {
      at(block.close()).branch(next);
    }
    scope = outer;
  }

  private Value condition(Statement statement) {
    Value value = value(statement.value());
    return at(statement.at()).compare(Predicate.NE, value, builder.int32(0));
  }

  private Value value(Expression expression) {
    if (expression instanceof Syntax.Literal literal) {
      return builder.int32(literal.value());
    }
    if (expression instanceof Syntax.Name variable) {
      return at(variable.name()).load(program.integer, slotOf(variable.name()));
    }
    if (expression instanceof Syntax.Binary binary) {
      return binary(binary.operator(), value(binary.left()), value(binary.right()));
    }
    return call((Syntax.Call) expression);
  }

  private Value call(Syntax.Call call) {
    Token name = call.name();
    IrFunction callee = program.function(name);
    Value[] arguments = call.arguments().stream().map(this::value).toArray(Value[]::new);
    if (arguments.length != callee.argumentCount()) {
      throw name.error(
          name + " takes " + callee.argumentCount() + " arguments, not " + arguments.length);
    }
    return at(name).call(callee, arguments);
  }

  private Value binary(Token operator, Value left, Value right) {
    at(operator);
    return switch (operator.text()) {
      case "+" -> builder.add(left, right);
      case "-" -> builder.sub(left, right);
      case "*" -> builder.mul(left, right);
      case "/" -> divide(operator, Opcode.SDIV, left, right);
      case "%" -> divide(operator, Opcode.SREM, left, right);
      case "==" -> compare(Predicate.EQ, left, right);
      case "!=" -> compare(Predicate.NE, left, right);
      case "<" -> compare(Predicate.SLT, left, right);
      case "<=" -> compare(Predicate.SLE, left, right);
      case ">" -> compare(Predicate.SGT, left, right);
      case ">=" -> compare(Predicate.SGE, left, right);
      default -> throw new AssertionError(operator);
    };
  }

  private Value compare(Predicate predicate, Value left, Value right) {
    return builder.cast(Opcode.ZEXT, builder.compare(predicate, left, right), program.integer);
  }

  private Value divide(Token operator, Opcode opcode, Value left, Value right) {
    Value overflows =
        builder.and(
            builder.compare(Predicate.EQ, left, builder.int32(Integer.MIN_VALUE)),
            builder.compare(Predicate.EQ, right, builder.int32(-1)));
    Value fails = builder.or(overflows, builder.compare(Predicate.EQ, right, builder.int32(0)));
    BasicBlock trap = function.appendBlock("trap");
    BasicBlock divide = function.appendBlock("divide");
    builder.branch(fails, trap, divide);
    continueIn(trap);
    at(operator).call(builder.declareIntrinsic("llvm.trap"));
    builder.unreachable();
    continueIn(divide);
    return at(operator).binary(opcode, left, right);
  }

  /** A slot is in the entry block, so that a loop does not grow the stack. */
  private Value newSlot(Token name) {
    BasicBlock entry = function.entryBlock();
    Instruction first = entry.first();
    IrBuilder slots = new IrBuilder(program.module);
    Instruction slot =
        (first == null ? slots.atEnd(entry) : slots.before(first).locatedAt(null))
            .alloca(program.integer);
    slot.setName(ByteStrings.fromText(name.text()));
    if (scope.slots.put(name.text(), slot) != null) {
      throw name.error("this block has a variable " + name + " already");
    }
    return slot;
  }

  private Value slotOf(Token name) {
    Value slot = null;
    for (Scope open = scope; open != null && slot == null; open = open.outer) {
      slot = open.slots.get(name.text());
    }
    slot = slot != null ? slot : program.globals.get(name.text());
    if (slot == null) {
      throw name.error("there is no variable " + name);
    }
    return slot;
  }

  /** Keeps blocks in the order of the source, so that stepping does not jump about. */
  private void continueIn(BasicBlock block) {
    function.removeBlock(block);
    function.appendBlock(block);
    builder.atEnd(block);
  }

  private boolean isReachable() {
    return !builder.block().isTerminated();
  }

  /** The builder, whose next instructions come from this token. */
  private IrBuilder at(Token token) {
    return builder.locatedAt(scope.debug.location(token.line(), token.column()));
  }
}
