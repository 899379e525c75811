package dev.bitloom.examples.toy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tree of a program. Each node keeps the token that errors and the debugger point at. */
final class Syntax {
  private Syntax() {}

  record Program(List<Global> globals, List<Function> functions) {}

  record Global(Token name, int value) {}

  record Function(Token name, List<Token> parameters, Block body) {}

  record Block(Token open, List<Statement> statements, Token close) {}

  /** Every statement has one expression, which is evaluated first. */
  sealed interface Statement {
    Token at();

    Expression value();
  }

  record Declare(Token at, Expression value) implements Statement {}

  record Assign(Token at, Expression value) implements Statement {}

  record Return(Token at, Expression value) implements Statement {}

  record Print(Token at, Expression value) implements Statement {}

  record Evaluate(Token at, Expression value) implements Statement {}

  record If(Token at, Expression value, Block then, @Nullable Block otherwise)
      implements Statement {}

  record While(Token at, Expression value, Block body) implements Statement {}

  sealed interface Expression {}

  record Literal(int value) implements Expression {}

  record Name(Token name) implements Expression {}

  record Binary(Token operator, Expression left, Expression right) implements Expression {}

  record Call(Token name, List<Expression> arguments) implements Expression {}
}
