package dev.bitloom.examples.toy;

import dev.bitloom.examples.toy.Syntax.Block;
import dev.bitloom.examples.toy.Syntax.Expression;
import dev.bitloom.examples.toy.Syntax.Statement;
import dev.bitloom.examples.toy.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Recursive descent over the grammar in this package's description. */
final class Parser {
  private static final List<Set<String>> LOOSE_TO_TIGHT =
      List.of(Set.of("==", "!=", "<", "<=", ">", ">="), Set.of("+", "-"), Set.of("*", "/", "%"));

  private final List<Token> tokens;
  private int position;

  Parser(String source) {
    tokens = Lexer.tokens(source);
  }

  Syntax.Program program() {
    List<Syntax.Global> globals = new ArrayList<>();
    List<Syntax.Function> functions = new ArrayList<>();
    while (peek().kind() != Kind.END) {
      if (accept("var")) {
        Token name = name();
        expect("=");
        globals.add(new Syntax.Global(name, number(accept("-") ? "-" : "")));
        expect(";");
      } else {
        expect("fn");
        functions.add(new Syntax.Function(name(), list(this::name), block()));
      }
    }
    return new Syntax.Program(globals, functions);
  }

  private Block block() {
    Token open = expect("{");
    List<Statement> statements = new ArrayList<>();
    while (!peek().text().equals("}") && peek().kind() != Kind.END) {
      statements.add(statement());
    }
    return new Block(open, statements, expect("}"));
  }

  private Statement statement() {
    Token first = peek();
    if (accept("if")) {
      return new Syntax.If(first, expression(), block(), accept("else") ? block() : null);
    }
    if (accept("while")) {
      return new Syntax.While(first, expression(), block());
    }
    Statement statement = simpleStatement(first);
    expect(";");
    return statement;
  }

  private Statement simpleStatement(Token first) {
    if (accept("return")) {
      return new Syntax.Return(first, expression());
    }
    if (accept("print")) {
      return new Syntax.Print(first, expression());
    }
    if (accept("var")) {
      Token name = name();
      expect("=");
      return new Syntax.Declare(name, expression());
    }
    Expression left = expression();
    return left instanceof Syntax.Name target && accept("=")
        ? new Syntax.Assign(target.name(), expression())
        : new Syntax.Evaluate(first, left);
  }

  private Expression expression() {
    return binary(0);
  }

  private Expression binary(int level) {
    if (level == LOOSE_TO_TIGHT.size()) {
      return operand();
    }
    Expression left = binary(level + 1);
    while (LOOSE_TO_TIGHT.get(level).contains(peek().text())) {
      left = new Syntax.Binary(next(), left, binary(level + 1));
    }
    return left;
  }

  private Expression operand() {
    Token first = peek();
    if (accept("-")) {
      return peek().kind() == Kind.NUMBER
          ? new Syntax.Literal(number("-"))
          : new Syntax.Binary(first, new Syntax.Literal(0), operand());
    }
    if (accept("(")) {
      Expression inner = expression();
      expect(")");
      return inner;
    }
    if (first.kind() == Kind.NUMBER) {
      return new Syntax.Literal(number(""));
    }
    Token name = expect(Kind.NAME, "an expression");
    return peek().text().equals("(")
        ? new Syntax.Call(name, list(this::expression))
        : new Syntax.Name(name);
  }

  private <T> List<T> list(Supplier<T> element) {
    expect("(");
    List<T> elements = new ArrayList<>();
    if (!accept(")")) {
      do {
        elements.add(element.get());
      } while (accept(","));
      expect(")");
    }
    return elements;
  }

  private int number(String sign) {
    Token digits = expect(Kind.NUMBER, "a number");
    try {
      return Integer.parseInt(sign + digits.text());
    } catch (NumberFormatException e) {
      throw digits.error(digits + " does not fit in 32 bits");
    }
  }

  private Token name() {
    return expect(Kind.NAME, "a name");
  }

  private Token expect(Kind kind, String wanted) {
    if (peek().kind() != kind) {
      throw peek().error("expected " + wanted + ", not " + peek());
    }
    return next();
  }

  private Token expect(String symbol) {
    Token token = peek();
    if (!accept(symbol)) {
      throw token.error("expected '" + symbol + "', not " + token);
    }
    return token;
  }

  private boolean accept(String symbol) {
    boolean found = peek().text().equals(symbol);
    position += found ? 1 : 0;
    return found;
  }

  private Token peek() {
    return tokens.get(position);
  }

  private Token next() {
    return tokens.get(position++);
  }
}
