package dev.bitloom.harvest;

import dev.bitloom.harvest.Expression.Input;
import dev.bitloom.harvest.Expression.Literal;
import dev.bitloom.harvest.Expression.Node;
import dev.bitloom.rules.language.Operation;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes an expression as a function of IR. */
final class IrText {
  static final String NAME = "f";

  private final List<Node> nodes;
  private final Set<String> declarations = new LinkedHashSet<>();

  private IrText(Expression body) {
    nodes = body.parts(Node.class);
  }

  /**
   * A module whose function takes the source's inputs and returns the body.
   *
   * @param otherUses whether shared instructions are given a use that keeps them alive
   */
  static String function(Node source, Expression body, boolean otherUses) {
    IrText writer = new IrText(body);
    StringBuilder text = new StringBuilder();
    text.append(
        source.parts(Input.class).stream()
            .map(input -> type(input) + " noundef " + writer.name(input))
            .collect(
                Collectors.joining(", ", "define " + type(body) + " @" + NAME + "(", ") {\n")));
    for (Node node : writer.nodes) {
      text.append("  " + writer.name(node) + " = " + writer.instruction(node) + "\n");
      if (otherUses && node.shared()) {
        writer.declarations.add("declare void @use(...)\n");
        text.append("  call void (...) @use(" + writer.typed(node) + ")\n");
      }
    }
    return text + "  ret " + writer.typed(body) + "\n}\n" + String.join("", writer.declarations);
  }

  private String instruction(Node node) {
    Operation operation = node.operation();
    List<String> operands = new ArrayList<>(node.operands().stream().map(this::typed).toList());
    if (operation.isIntrinsic()) {
      List<String> types = new ArrayList<>(node.operands().stream().map(IrText::type).toList());
      if (!operation.flags().isEmpty()) {
        operands.add("i1 false");
        types.add("i1");
      }
      String callee = type(node) + " @llvm." + operation.keyword() + "." + type(node);
      declarations.add("declare " + callee + "(" + String.join(", ", types) + ")\n");
      return "call " + callee + "(" + String.join(", ", operands) + ")";
    }
    if (operands.size() == 2) {
      operands.set(1, name(node.operand(1)));
    }
    return RuleText.head(node)
        + " "
        + String.join(", ", operands)
        + (operation.isCast() ? " to " + type(node) : "");
  }

  private static String type(Expression value) {
    return "i" + value.width();
  }

  private String typed(Expression value) {
    return type(value) + " " + name(value);
  }

  private String name(Expression value) {
    if (value instanceof Literal literal) {
      return RuleText.literal(literal);
    }
    return "%" + (value instanceof Input input ? RuleText.name(input) : "v" + nodes.indexOf(value));
  }
}
