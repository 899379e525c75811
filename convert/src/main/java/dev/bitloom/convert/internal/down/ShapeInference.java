package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.up.AllInstructions;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.DebugRecord;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MemoryAccess;
import dev.bitloom.ir.Metadata;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.NodeOperands;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds types for the pointers that optimized code only steps through in bytes: from debug info,
 * from the structs that type tags name, and from the accesses themselves.
 */
final class ShapeInference {
  /** A C++ type's tag is its mangled name. */
  private static final Pattern MANGLED = Pattern.compile("_ZTS\\d+(\\w+)");

  private final IrContext context;
  private final DataLayout layout;
  private final PointeeInference inference;
  private final DebugShapes debugShapes;

  /** For each pointee that has no type yet, what is accessed through it. */
  private final Map<Pointee, Shape> accessed = new LinkedHashMap<>();

  /** The source's struct that it points to, where that is known. */
  private final Map<Pointee, Shape> declared = new LinkedHashMap<>();

  private final Set<Pointee> stepped = new HashSet<>();
  private final Map<MdNode, Shape> tagged = new HashMap<>();
  private final Map<Object, StructType> structs = new HashMap<>();

  private ShapeInference(IrModule module, PointeeInference inference) {
    this.context = module.context();
    this.layout = module.dataLayout();
    this.inference = inference;
    this.debugShapes = new DebugShapes(module);
  }

  static void run(IrModule module, PointeeInference inference) {
    ShapeInference shapes = new ShapeInference(module, inference);
    AllInstructions.of(module).forEach(shapes::readVariables);
    AllInstructions.of(module).forEach(shapes::readAccess);
    shapes.conclude();
  }

  private @Nullable Pointee unknown(Value pointer) {
    Pointee pointee =
        pointer.type().isPointer() && !(pointer instanceof Constant) ? inference.of(pointer) : null;
    return pointee == null || pointee.type() != null ? null : pointee.root();
  }

  private void readVariables(Instruction instruction) {
    for (DebugRecord record = instruction.firstDebugRecord();
        record != null;
        record = record.next()) {
      Metadata location = record.operand(DebugRecord.LOCATION);
      Pointee pointee =
          record.kind() == DebugRecord.Kind.VALUE
                  && location.valueCount() == 1
                  && record.operand(DebugRecord.EXPRESSION) instanceof MdNode expression
                  && expression.numberCount() == 0
              ? unknown(location.value(0))
              : null;
      Shape shape =
          pointee != null && record.operand(DebugRecord.VARIABLE) instanceof MdNode variable
              ? debugShapes.behind(variable.node("type"))
              : null;
      if (pointee != null && shape != null) {
        declared.putIfAbsent(pointee, shape);
      }
    }
  }

  private void readAccess(Instruction instruction) {
    if (!(instruction instanceof MemoryAccess access)
        || access.opcode() == Opcode.ALLOCA
        || access.opcode() == Opcode.FENCE) {
      return;
    }
    Value base = access.pointer();
    long offset = 0;
    // Only code that never runs can step in a circle.
    for (int steps = 0; steps < Pointee.DEPTH && Members.isByteStep(base); steps++) {
      offset += ((IntConstant) base.operand(1)).signedLongValue();
      base = base.operand(0);
    }
    Pointee pointee = unknown(base);
    if (pointee == null) {
      return;
    }
    accessed
        .computeIfAbsent(pointee, unused -> new Shape(layout, ""))
        .add(offset, access.accessType());
    if (offset != 0) {
      stepped.add(pointee);
    }
    MdNode tag = access.attachments().get(MetadataKinds.TBAA);
    MdNode struct = tag == null || tag.operandCount() < 3 ? null : tag.node(0);
    if (tag != null
        && struct != null
        && struct != tag.node(1)
        && NodeOperands.number(tag, 2) == offset) {
      declared.putIfAbsent(
          pointee, tagged.computeIfAbsent(struct, unused -> new Shape(layout, name(struct))));
    }
  }

  private static String name(MdNode struct) {
    String name = struct.operandCount() == 0 ? null : struct.string(0);
    Matcher mangled = MANGLED.matcher(name == null || name.isEmpty() ? "anon" : name);
    return mangled.replaceFirst("$1");
  }

  private void conclude() {
    declared.forEach(
        (pointee, shape) -> {
          Shape own = accessed.get(pointee);
          if (own != null && !shape.name.isEmpty()) {
            shape.addAll(own);
          }
        });
    declared.forEach((pointee, shape) -> give(pointee, shape));
    accessed.forEach(
        (pointee, shape) -> {
          if (stepped.contains(pointee)) {
            give(pointee, shape);
          }
        });
  }

  private void give(Pointee pointee, Shape shape) {
    if (pointee.type() != null || shape.isEmpty()) {
      return;
    }
    Type type = shape.name.isEmpty() ? shape.element() : null;
    if (type == null) {
      StructType body = shape.struct(context);
      type =
          structs.computeIfAbsent(
              shape.name.isEmpty() ? body : shape, unused -> identified(shape.name, body));
    }
    Pointee.merge(pointee, Pointee.withUnknownPointees(type));
  }

  private StructType identified(String name, StructType body) {
    StructType struct =
        StructType.identified(context, "struct." + (name.isEmpty() ? "anon" : name));
    struct.setBody(
        body.isPacked(),
        IntStream.range(0, body.fieldCount()).mapToObj(body::field).toArray(Type[]::new));
    return struct;
  }
}
