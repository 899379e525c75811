package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_16;
import static dev.bitloom.ir.Release.LLVM_17;
import static dev.bitloom.ir.Release.LLVM_21;

import dev.bitloom.ir.ArgList;
import dev.bitloom.ir.Argument;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Phi;
import dev.bitloom.ir.UndefConstant;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.ir.internal.debug.Dwarf;
import dev.bitloom.ir.internal.debug.NodeFields;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a function's instructions use debug info: locations, records and debug intrinsics. */
final class DebugUseChecks {
  private final Report report;
  private final MetadataWalk metadata;

  /** For each scope and location that has been met, the subprogram at its root, else itself. */
  private @Nullable MdNode[] roots = {};

  private final List<MdNode> path = new ArrayList<>();
  private final List<@Nullable MdNode> parameters = new ArrayList<>();

  // For each DIAssignID, the last function to have it on an instruction, and in an assignment.
  private final Map<Metadata, IrFunction> attachedIn = new HashMap<>();
  private final Map<Metadata, IrFunction> mentionedIn = new HashMap<>();

  private @Nullable IrFunction function;
  private @Nullable MdNode subprogram;
  private @Nullable MdNode lastLocation;

  DebugUseChecks(Report report, MetadataWalk metadata) {
    this.report = report;
    this.metadata = metadata;
  }

  void enter(IrFunction next) {
    function = next;
    subprogram = subprogramOf(next);
    lastLocation = null;
    parameters.clear();
  }

  private static @Nullable MdNode subprogramOf(IrFunction function) {
    MdNode node = function.attachments().get(MetadataKinds.DBG);
    return Shapes.isKind(node, NodeKind.SUBPROGRAM) ? node : null;
  }

  void check(Instruction instruction) {
    MdNode location = instruction.debugLocation();
    if (location != null) {
      checkLocation(location);
    } else if (subprogram != null && instruction instanceof Call call) {
      checkCallWithoutLocation(call.calledFunction());
    }
    for (DebugRecord record = instruction.firstDebugRecord();
        record != null;
        record = record.next()) {
      report.require(!(instruction instanceof Phi), "a debug record cannot come before a phi");
      report.at(record);
      checkRecord(record, instruction.function());
    }
  }

  /** The attachments that hold debug info. */
  void checkAttachments(Instruction instruction) {
    MdNode loop = instruction.attachments().get(MetadataKinds.LOOP);
    for (int i = 0; loop != null && i < loop.operandCount(); i++) {
      if (loop.operand(i) instanceof MdNode location && location.kind() == NodeKind.LOCATION) {
        checkLocation(location);
      }
    }
    MdNode id = instruction.attachments().get(MetadataKinds.ASSIGN_ID);
    if (id != null) {
      report.inDebugInfo(true);
      checkLink(id, attachedIn, mentionedIn);
      report.inDebugInfo(false);
    }
  }

  private void checkLink(
      Metadata id, Map<Metadata, IrFunction> own, Map<Metadata, IrFunction> other) {
    IrFunction here = Objects.requireNonNull(function);
    own.put(id, here);
    report.require(
        other.getOrDefault(id, here) == here,
        LLVM_16,
        "a DIAssignID cannot link one function to another");
  }

  private void checkLocation(MdNode location) {
    if (location == lastLocation) {
      return;
    }
    lastLocation = location;
    metadata.check(location, true);
    report.inDebugInfo(true);
    if (report.require(
            location.kind() == NodeKind.LOCATION, "the !dbg of an instruction must be a DILocation")
        && subprogram != null) {
      report.require(
          rootOf(location) == subprogram,
          "the !dbg location does not belong to this function's subprogram");
    }
    report.inDebugInfo(false);
  }

  private void checkCallWithoutLocation(@Nullable IrFunction callee) {
    if (callee != null
        && callee.isBodyLoaded()
        && !callee.isDeclaration()
        && !callee.linkage().isInterposable()) {
      report.inDebugInfo(true);
      report.require(
          subprogramOf(callee) == null, "a call that could be inlined needs a !dbg location");
      report.inDebugInfo(false);
    }
  }

  /** Follows inlining and then scopes outwards, remembering the answer all along the way. */
  private @Nullable MdNode rootOf(@Nullable MdNode start) {
    MdNode node = start;
    while (node != null && node.kind() != NodeKind.SUBPROGRAM) {
      if (node.id() >= roots.length) {
        roots =
            Arrays.copyOf(
                roots, Math.max(Internals.ir().metadataIdLimit(node.context()), 2 * roots.length));
      }
      MdNode known = roots[node.id()];
      if (known != null) {
        node = known.kind() == NodeKind.SUBPROGRAM ? known : null;
        break;
      }
      roots[node.id()] = node;
      path.add(node);
      node = outerOf(node);
    }
    for (int i = 0; node != null && i < path.size(); i++) {
      roots[path.get(i).id()] = node;
    }
    path.clear();
    return node;
  }

  private static @Nullable MdNode outerOf(MdNode node) {
    return switch (node.kind()) {
      case LOCATION ->
          (NodeFields.LOCATION_INLINED_AT.operandOf(node) != null
                  ? NodeFields.LOCATION_INLINED_AT
                  : NodeFields.LOCATION_SCOPE)
              .nodeOf(node);
      case LEXICAL_BLOCK -> NodeFields.LEXICAL_BLOCK_SCOPE.nodeOf(node);
      case LEXICAL_BLOCK_FILE -> NodeFields.LEXICAL_BLOCK_FILE_SCOPE.nodeOf(node);
      default -> null;
    };
  }

  private void checkRecord(DebugRecord record, IrFunction owner) {
    if (record.kind() == DebugRecord.Kind.DECLARE_VALUE) {
      report.require(Feature.DECLARE_VALUE_RECORD);
    } else {
      report.require(Feature.DEBUG_RECORDS);
    }
    for (int i = 0; i < record.operandCount(); i++) {
      metadata.checkArgument(record.operand(i), owner, true);
    }
    checkLocation(record.debugLocation());
    report.inDebugInfo(true);
    if (record.kind() == DebugRecord.Kind.LABEL) {
      checkLabel(record.operand(0), record.debugLocation());
    } else {
      Metadata place = record.operand(DebugRecord.LOCATION);
      checkVariable(
          place,
          record.operand(DebugRecord.VARIABLE),
          record.operand(DebugRecord.EXPRESSION),
          record.debugLocation());
      report.require(
          record.kind() != DebugRecord.Kind.DECLARE
              || !(place instanceof ValueMetadata address)
              || address.value().type().isPointer()
              || address.value().type().isInteger(),
          LLVM_21,
          "a declared variable must be at a pointer or an integer");
    }
    if (record.kind() == DebugRecord.Kind.ASSIGN) {
      checkAssignment(
          record.operand(DebugRecord.ASSIGN_ID),
          record.operand(DebugRecord.ADDRESS),
          record.operand(DebugRecord.ADDRESS_EXPRESSION));
    }
    report.inDebugInfo(false);
  }

  /** For a call of a debug intrinsic that has the right signature. */
  void checkCall(Call call) {
    for (int i = 0; i < call.argumentCount(); i++) {
      if (!report.require(
          call.argument(i) instanceof MetadataValue, "each argument must be metadata")) {
        return;
      }
    }
    MdNode location = call.debugLocation();
    report.inDebugInfo(true);
    if (location == null) {
      report.fail("a debug intrinsic needs a !dbg location");
    } else if (Intrinsic.of(call) == Intrinsic.DBG_LABEL) {
      checkLabel(argument(call, 0), location);
    } else {
      checkVariable(
          argument(call, DebugRecord.LOCATION),
          argument(call, DebugRecord.VARIABLE),
          argument(call, DebugRecord.EXPRESSION),
          location);
    }
    if (Intrinsic.of(call) == Intrinsic.DBG_ASSIGN) {
      checkAssignment(
          argument(call, DebugRecord.ASSIGN_ID),
          argument(call, DebugRecord.ADDRESS),
          argument(call, DebugRecord.ADDRESS_EXPRESSION));
    }
    report.inDebugInfo(false);
  }

  private static Metadata argument(Call call, int index) {
    return ((MetadataValue) call.argument(index)).metadata();
  }

  private static boolean isValueOrEmpty(Metadata metadata) {
    return metadata instanceof ValueMetadata
        || (metadata instanceof MdNode node && node.operandCount() == 0);
  }

  private void checkLabel(Metadata label, MdNode location) {
    if (label instanceof MdNode node && node.kind() == NodeKind.LABEL) {
      checkSameSubprogram(NodeFields.LABEL_SCOPE.nodeOf(node), location);
    } else {
      report.fail("the operand must be a DILabel");
    }
  }

  private void checkVariable(
      Metadata place, Metadata variable, Metadata expression, MdNode location) {
    report.require(
        place instanceof ArgList || isValueOrEmpty(place),
        "the first operand must be a value, a DIArgList or empty");
    if (!report.require(
        Shapes.isKind(variable, NodeKind.LOCAL_VARIABLE)
            && Shapes.isKind(expression, NodeKind.EXPRESSION),
        "the second and third operands must be a DILocalVariable and a DIExpression")) {
      return;
    }
    MdNode local = (MdNode) variable;
    MdNode steps = (MdNode) expression;
    checkSameSubprogram(NodeFields.LOCAL_VARIABLE_SCOPE.nodeOf(local), location);
    if (steps.numberCount() > 0) {
      if ((DebugNodeChecks.number(local, "flags") & Dwarf.FLAG_ARTIFICIAL) == 0) {
        DebugExpressionChecks.checkFragment(report, local, steps);
      }
      report.require(
          steps.number(0) != Dwarf.OP_LLVM_ENTRY_VALUE
              || place.valueCount() != 1
              || place.value(0) instanceof UndefConstant
              || (place.value(0) instanceof Argument argument
                  && argument.attributes().has(AttributeKind.SWIFT_ASYNC)),
          LLVM_17,
          "an entry value is only for a swiftasync argument");
    }
    int position = (int) NodeFields.LOCAL_VARIABLE_ARG.numberOf(local);
    if (position > 0
        && subprogram != null
        && location.kind() == NodeKind.LOCATION
        && NodeFields.LOCATION_INLINED_AT.operandOf(location) == null) {
      while (parameters.size() < position) {
        parameters.add(null);
      }
      MdNode earlier = parameters.set(position - 1, local);
      report.require(
          earlier == null || earlier == local, "two variables claim to be the same parameter");
    }
  }

  private void checkSameSubprogram(@Nullable MdNode scope, MdNode location) {
    if (location.kind() == NodeKind.LOCATION) {
      MdNode own = rootOf(scope);
      MdNode other = rootOf(NodeFields.LOCATION_SCOPE.nodeOf(location));
      report.require(
          own == null || other == null || own == other,
          "the variable or label belongs to another subprogram than its location");
    }
  }

  private void checkAssignment(Metadata id, Metadata address, Metadata expression) {
    report.require(
        Shapes.isKind(id, NodeKind.ASSIGN_ID)
            && isValueOrEmpty(address)
            && Shapes.isKind(expression, NodeKind.EXPRESSION),
        "an assignment must end in a DIAssignID, an address and a DIExpression");
    checkLink(id, mentionedIn, attachedIn);
  }
}
