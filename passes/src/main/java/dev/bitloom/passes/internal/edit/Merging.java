package dev.bitloom.passes.internal.edit;

import com.google.common.primitives.Ints;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.Flags;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.internal.debug.NodeSchema;
import dev.bitloom.ir.internal.debug.RawNodes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an instruction may keep when it moves, takes other operands, or stands for several. Its
 * flags, attributes and attachments are promises, and each was made for one place and one use.
 */
public final class Merging {
  private static final int PHI_REACH = 32;

  /** A back end acts on these, so they can be neither dropped nor chosen between. */
  private static final int[] INDISPENSABLE = {
    MetadataKinds.PRESERVE_ACCESS_INDEX,
    MetadataKinds.MMRA,
    MetadataKinds.PCSECTIONS,
    MetadataKinds.CALLEE_TYPE,
    MetadataKinds.ALLOC_TOKEN,
  };

  /** What holds wherever the instruction stands, and whatever its operands are. */
  private static final int[] LASTING = {
    MetadataKinds.FPMATH,
    MetadataKinds.PRESERVE_ACCESS_INDEX,
    MetadataKinds.MMRA,
    MetadataKinds.PCSECTIONS,
  };

  /**
   * What says how a value is passed or what the callee does with it, and promises nothing of it.
   */
  private static final Set<AttributeKind> LASTING_ATTRIBUTES =
      EnumSet.of(
          AttributeKind.BY_REF,
          AttributeKind.BY_VAL,
          AttributeKind.ELEMENT_TYPE,
          AttributeKind.IMM_ARG,
          AttributeKind.IN_ALLOCA,
          AttributeKind.IN_REG,
          AttributeKind.NEST,
          AttributeKind.NO_EXT,
          AttributeKind.PREALLOCATED,
          AttributeKind.SIGN_EXT,
          AttributeKind.SRET,
          AttributeKind.ALIGN_STACK,
          AttributeKind.SWIFT_ASYNC,
          AttributeKind.SWIFT_ERROR,
          AttributeKind.SWIFT_SELF,
          AttributeKind.ZERO_EXT,
          AttributeKind.STRING);

  private Merging() {}

  /** Drops all promises but the flags, so that it may run on more paths or with other operands. */
  public static void dropPromises(Instruction instruction) {
    MdNode weights = instruction.attachments().get(MetadataKinds.PROF);
    instruction.setAttachments(
        instruction.attachments().only(LASTING).with(MetadataKinds.PROF, weights));
    if (instruction instanceof Call call) {
      AttributeList old = call.attributes();
      List<AttributeSet> parameters = new ArrayList<>();
      for (int i = 0; i < old.parameterCount(); i++) {
        parameters.add(lasting(old.parameter(i)));
      }
      call.setAttributes(AttributeList.of(old.function(), lasting(old.result()), parameters));
    }
  }

  /**
   * Drops the alias scopes, which hold only among accesses of one run of the code that starts them.
   */
  public static void dropScopes(Instruction instruction) {
    instruction.setAttachments(
        instruction
            .attachments()
            .with(MetadataKinds.ALIAS_SCOPE, null)
            .with(MetadataKinds.NOALIAS, null));
  }

  /** Drops whatever could make the result poison when no operand is. */
  public static void dropPoisonSources(Instruction instruction) {
    instruction.setFlags(instruction.flags() & ~Flags.POISON_GENERATING);
    dropPromises(instruction);
  }

  private static AttributeSet lasting(AttributeSet attributes) {
    AttributeSet kept = AttributeSet.EMPTY;
    for (Attribute attribute : attributes) {
      boolean alignsCopy =
          attribute.kind() == AttributeKind.ALIGN && attributes.has(AttributeKind.BY_VAL);
      kept =
          alignsCopy || LASTING_ATTRIBUTES.contains(attribute.kind()) ? kept.with(attribute) : kept;
    }
    return kept;
  }

  /** A phi shortly before this one that takes the same values on the same edges; else null. */
  public static @Nullable Phi earlierTwin(Phi phi) {
    Instruction earlier = phi.operandCount() > PHI_REACH ? null : phi.previous();
    for (int steps = 0;
        earlier instanceof Phi other && steps < PHI_REACH;
        steps++, earlier = other.previous()) {
      boolean same = other.type() == phi.type() && other.flags() == phi.flags();
      for (int i = 0; same && i < phi.operandCount(); i++) {
        same = other.incomingValue(phi.incomingBlock(i)) == phi.operand(i);
      }
      if (same) {
        return other;
      }
    }
    return null;
  }

  /** Whether one of two equal operations can stand for both, as far as their attachments go. */
  public static boolean canMerge(Instruction first, Instruction second) {
    if (first.attachments() != second.attachments()) {
      for (int kind : INDISPENSABLE) {
        if (first.attachments().get(kind) != second.attachments().get(kind)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Leaves an instruction with the promises that another, whose work it takes over, makes too. */
  public static void absorb(Instruction kept, Instruction other) {
    kept.setFlags(Flags.restrict(kept.opcode(), kept.type(), kept.flags() & other.flags()));
    kept.setAttachments(attachments(kept.attachments(), other.attachments()));
  }

  /** The same for a load or store that stays where it is, and makes a later one needless. */
  public static void absorbLater(Instruction kept, MemoryAccess later) {
    if ((kept.opcode() == Opcode.LOAD) != (later.opcode() == Opcode.LOAD)) {
      return;
    }
    boolean poisonIsFatal = kept.attachments().has(MetadataKinds.NOUNDEF);
    kept.setAttachments(
        kept.attachments()
            .map(
                (kind, node) ->
                    node == later.attachments().get(kind) || holdsInPlace(kind, poisonIsFatal)
                        ? node
                        : null));
  }

  /** Whether an attachment says nothing of the uses that the access is about to gain. */
  private static boolean holdsInPlace(int kind, boolean poisonIsFatal) {
    if (kind == MetadataKinds.RANGE
        || kind == MetadataKinds.NONNULL
        || kind == MetadataKinds.ALIGN) {
      return poisonIsFatal;
    }
    return kind == MetadataKinds.NOUNDEF
        || kind == MetadataKinds.DEREFERENCEABLE
        || kind == MetadataKinds.DEREFERENCEABLE_OR_NULL
        || kind == MetadataKinds.INVARIANT_LOAD
        || kind == MetadataKinds.ASSIGN_ID
        || Ints.contains(INDISPENSABLE, kind);
  }

  /** The attachments that both have. */
  public static Attachments attachments(Attachments first, Attachments second) {
    return first.map((kind, node) -> second.get(kind) == node ? node : null);
  }

  /**
   * Their common location, or else line 0 of the first's scope, so that no line is blamed wrongly.
   */
  public static @Nullable MdNode location(Instruction first, Instruction second) {
    return location(first.debugLocation(), second.debugLocation());
  }

  public static @Nullable MdNode location(@Nullable MdNode first, @Nullable MdNode second) {
    MdNode known = first != null ? first : second;
    if (first == second || known == null) {
      return known;
    }
    return RawNodes.uniqued(
        known.context(),
        NodeKind.LOCATION,
        known.operands(),
        NodeSchema.of(NodeKind.LOCATION).defaultNumbers());
  }
}
