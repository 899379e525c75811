package dev.bitloom.ir.debug;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.ModuleFlagBehavior;
import dev.bitloom.ir.NodeBuilder;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.debug.DebugIntrinsics;
import dev.bitloom.ir.internal.debug.NodeField;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.ir.internal.intrinsic.IntrinsicDeclarations;
import java.util.List;

/**
 * Adds one compile unit to a module, and describes its functions and variables. There is no last
 * step: the module has all that was described after every call. Make a new builder after a pass or
 * a conversion, since those may replace its nodes.
 *
 * <pre>{@code
 * SourceFile file = SourceFile.of(Path.of("square.c"));
 * DebugInfoBuilder debug = new DebugInfoBuilder(module, CompileUnit.of(SourceLanguage.C99, file));
 * DebugType integer = debug.types().basic("int", 32, TypeEncoding.SIGNED);
 * DebugType signature = debug.types().subroutine(integer, List.of(integer));
 * DebugSubprogram scope = debug.subprogram(square, "square", file.line(1), signature);
 * scope.parameter("x", 1, integer).value(builder, square.argument(0));
 * builder.locatedAt(scope.location(2, 3));
 * }</pre>
 */
public final class DebugInfoBuilder {
  private static final String DWARF_VERSION = "Dwarf Version";
  private static final String CODE_VIEW = "CodeView";
  private static final int METADATA_VERSION = 3;
  private static final int DEFAULT_DWARF_VERSION = 4;

  private final IrModule module;
  private final IrContext context;
  private final MdNode unit;
  private final DebugTypes types;

  /**
   * Adds the unit, and the module flags without which LLVM drops it. Unless the module has chosen a
   * format, that is DWARF 4, or CodeView if its triple is for Windows with Microsoft's tools.
   */
  public DebugInfoBuilder(IrModule module, CompileUnit compileUnit) {
    this.module = module;
    context = module.context();
    unit = compileUnit.newNode(context);
    types = new DebugTypes(module, unit);
    module.declareNamedMetadata("llvm.dbg.cu").add(unit);
    module.setModuleFlag(ModuleFlagBehavior.WARNING, "Debug Info Version", METADATA_VERSION);
    if (module.moduleFlag(DWARF_VERSION) == null && module.moduleFlag(CODE_VIEW) == null) {
      chooseFormat();
    }
    if (Feature.DEBUG_RECORDS.isIn(module.release())) {
      // LLVM refuses a module that has both forms.
      DebugIntrinsics.toRecords(module);
    } else {
      // Now, so that a walk over the module's functions can describe variables in any release.
      IntrinsicDeclarations.declare(module, Intrinsic.DBG_DECLARE);
      IntrinsicDeclarations.declare(module, Intrinsic.DBG_VALUE);
    }
  }

  private void chooseFormat() {
    if (module.targetTriple().matches(".*-(windows|win32)(-msvc.*)?")) {
      module.setModuleFlag(ModuleFlagBehavior.WARNING, CODE_VIEW, 1);
    } else {
      setDwarfVersion(DEFAULT_DWARF_VERSION);
    }
  }

  /** Asks for DWARF 2, 3, 4 or 5, for the whole module. */
  public void setDwarfVersion(int version) {
    checkArgument(version >= 2 && version <= 5, "DWARF has versions 2 to 5, not %s", version);
    // The behaviour is that of the release's clang, or the two modules could not be linked.
    module.setModuleFlag(
        Feature.GREATEST_DWARF_VERSION.isIn(module.release())
            ? ModuleFlagBehavior.MAX
            : ModuleFlagBehavior.WARNING,
        DWARF_VERSION,
        version);
  }

  /** The {@code DICompileUnit}. */
  public MdNode node() {
    return unit;
  }

  /** The maker of this unit's types. */
  public DebugTypes types() {
    return types;
  }

  /**
   * Describes a function that has or will get a body. Set its name and linkage first: they give the
   * linkage name, and say whether it is local to the unit. Each of its calls of another described
   * function needs a {@linkplain DebugScope#location location}.
   *
   * @param name the name in the source
   * @param type a {@linkplain DebugTypes#subroutine subroutine type}
   * @throws IllegalArgumentException if the function is described already
   */
  public DebugSubprogram subprogram(
      IrFunction function, String name, SourceLine at, DebugType type, SubprogramFlag... flags) {
    checkArgument(
        type.node().kind() == NodeKind.SUBROUTINE_TYPE, "a subprogram needs a subroutine type");
    checkArgument(
        !function.attachments().has(MetadataKinds.DBG), "%s has a subprogram already", function);
    NodeBuilder fields = declaration(NodeKind.SUBPROGRAM, function, name, at, type);
    List<String> names = SubprogramFlag.namesIn(NodeField.Kind.FLAGS, module.release(), flags);
    // Without a prototype, a debugger that calls a C function would promote its arguments.
    fields.setFlags("flags", Lists.asList("DIFlagPrototyped", names.toArray(String[]::new)));
    names = SubprogramFlag.namesIn(NodeField.Kind.SUBPROGRAM_FLAGS, module.release(), flags);
    if (!names.isEmpty()) {
      fields.setFlags("spFlags", names);
    }
    MdNode node =
        fields
            .set("scope", at.file().node(context))
            .set("scopeLine", at.number())
            .set("isDefinition", true)
            .set("isLocal", function.linkage().isLocal())
            .set("isOptimized", unit.number("isOptimized"))
            .set("unit", unit)
            .distinct();
    function.setAttachments(function.attachments().with(MetadataKinds.DBG, node));
    return new DebugSubprogram(node, at.file());
  }

  /**
   * Describes a global variable. Set its name, linkage and initializer first.
   *
   * @param name the name in the source
   * @return the {@code DIGlobalVariableExpression}
   */
  public MdNode globalVariable(
      GlobalVariable variable, String name, SourceLine at, DebugType type) {
    MdNode described =
        declaration(NodeKind.GLOBAL_VARIABLE, variable, name, at, type)
            .set("scope", unit)
            .set("isDefinition", !variable.isDeclaration())
            .set("isLocal", variable.linkage().isLocal())
            .distinct();
    MdNode node =
        new NodeBuilder(context, NodeKind.GLOBAL_VARIABLE_EXPRESSION)
            .set("var", described)
            .set("expr", MdNode.expression(context))
            .uniqued();
    variable.setAttachments(variable.attachments().plus(MetadataKinds.DBG, node));
    NodeLists.append(unit, "globals", node);
    return node;
  }

  private NodeBuilder declaration(
      NodeKind kind, GlobalObject global, String name, SourceLine at, DebugType type) {
    checkArgument(global.module() == module, "%s belongs to another module", global);
    return at.declare(context, kind, name)
        .setString("linkageName", global.name().equals(name) ? "" : global.name())
        .set("type", type.node());
  }
}
