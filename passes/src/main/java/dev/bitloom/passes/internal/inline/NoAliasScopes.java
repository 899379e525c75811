package dev.bitloom.passes.internal.inline;

import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.analysis.internal.memory.Captures;
import dev.bitloom.analysis.internal.value.Effects;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.passes.internal.fold.FoldingBuilder;
import dev.bitloom.passes.internal.manager.FunctionContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what a callee's {@code noalias} parameters promised, as scopes on the copies of its
 * accesses.
 */
final class NoAliasScopes {
  /** Lists of scopes grow with each level of inlining, and long ones cost more than they tell. */
  private static final int MOST_SCOPES = 24;

  /** For one access, bit sets of the parameters that it may be based on, and that it is not. */
  private record Claim(Instruction access, int within, int outside) {}

  /** What holds for every copy of one callee. */
  static final class Plan {
    private final List<Argument> parameters = new ArrayList<>();
    private final List<Claim> claims = new ArrayList<>();
    private int escaped;

    Plan(IrFunction callee) {
      for (Argument argument : callee.arguments()) {
        if (argument.attributes().has(AttributeKind.NO_ALIAS)
            && !argument.attributes().has(AttributeKind.BY_VAL)
            && parameters.size() < MOST_SCOPES) {
          parameters.add(argument);
        }
      }
      if (!parameters.isEmpty()
          && Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL.existsIn(callee.context().release())) {
        List<Instruction> instructions = callee.instructions();
        instructions.forEach(this::noteEscapes);
        instructions.forEach(this::addClaim);
        // A scope that no access is within, or that none avoids, says nothing.
        int useful =
            claims.stream().mapToInt(Claim::within).reduce(0, (a, b) -> a | b)
                & claims.stream().mapToInt(Claim::outside).reduce(0, (a, b) -> a | b);
        if (useful == 0) {
          claims.clear();
        }
      }
    }

    private void noteEscapes(Instruction user) {
      for (int i = 0; i < user.operandCount(); i++) {
        if (user.operand(i).type().isPointer()
            && user.opcode() != Opcode.RET
            && Captures.kindOf(user, i) == Captures.Kind.ESCAPES) {
          for (Value object : AliasAnalysis.objectsOf(user.operand(i))) {
            escaped |= isUntraced(object) ? -1 : bitOf(object);
          }
        }
      }
    }

    private int bitOf(Value object) {
      int index = parameters.indexOf(object);
      return index < 0 ? 0 : 1 << index;
    }

    /** Whether the search for a pointer's object gave up, so that it may be anything. */
    private static boolean isUntraced(Value object) {
      return object instanceof Instruction
          && !Pointers.isIdentified(object)
          && !Pointers.comesFromOutside(object);
    }

    private void addClaim(Instruction access) {
      if ((!Effects.mayRead(access) && !Effects.mayWrite(access))
          || AliasAnalysis.isMarker(access)
          || !(access instanceof Call
              || (access instanceof MemoryAccess plain
                  && plain.isUnordered()
                  && access.opcode() != Opcode.FENCE))) {
        return;
      }
      boolean reachesFurther =
          access instanceof Call call && !call.memoryEffects().onlyArgumentMemory();
      int within = 0;
      boolean onlyParameters = !reachesFurther;
      int possible = reachesFurther ? escaped : 0;
      Value[] pointers =
          access instanceof Call call
              ? call.arguments()
              : new Value[] {((MemoryAccess) access).pointer()};
      for (Value pointer : pointers) {
        for (Value object :
            pointer.type().isPointerOrPointerVector()
                ? AliasAnalysis.objectsOf(pointer)
                : List.<Value>of()) {
          within |= bitOf(object);
          onlyParameters &= bitOf(object) != 0;
          possible |=
              isUntraced(object) || pointer.type().isVector()
                  ? -1
                  : Pointers.comesFromOutside(object) ? escaped : bitOf(object);
        }
      }
      claims.add(
          new Claim(
              access, onlyParameters ? within : 0, ~possible & ((1 << parameters.size()) - 1)));
    }
  }

  private NoAliasScopes() {}

  /** Starts new scopes before the call, and marks the copies with them. */
  static void apply(Plan plan, Call call, UnaryOperator<Value> copies, FunctionContext context) {
    if (plan.claims.isEmpty()) {
      return;
    }
    IrContext ir = call.context();
    MdNode domain = selfNamed(ir, (Metadata) null);
    List<MdNode> scopes = new ArrayList<>();
    FoldingBuilder build = new FoldingBuilder(context).before(call);
    for (int i = 0; i < plan.parameters.size(); i++) {
      scopes.add(selfNamed(ir, null, domain));
      build.intrinsic(
          Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL,
          new Type[0],
          Flags.NONE,
          MetadataValue.of(ir, MdNode.tuple(ir, scopes.get(i))));
    }
    for (Claim claim : plan.claims) {
      Instruction copy = (Instruction) copies.apply(claim.access);
      add(copy, MetadataKinds.ALIAS_SCOPE, scopes, claim.within);
      add(copy, MetadataKinds.NOALIAS, scopes, claim.outside);
    }
  }

  private static MdNode selfNamed(IrContext context, @Nullable Metadata... operands) {
    MdNode node = MdNode.distinctTuple(context, operands);
    node.setOperand(0, node);
    return node;
  }

  private static void add(Instruction access, int kind, List<MdNode> scopes, int chosen) {
    MdNode old = access.attachments().get(kind);
    if (chosen == 0 || (old != null && old.operandCount() >= MOST_SCOPES)) {
      return;
    }
    List<@Nullable Metadata> all =
        new ArrayList<>(old == null ? List.of() : Arrays.asList(old.operands()));
    for (int i = 0; i < scopes.size(); i++) {
      if ((chosen >> i & 1) != 0) {
        all.add(scopes.get(i));
      }
    }
    access.attach(kind, MdNode.tuple(access.context(), all.toArray(new Metadata[0])));
  }
}
