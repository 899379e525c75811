package dev.bitloom.link;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.global.Mentions;
import dev.bitloom.analysis.internal.value.Pointers;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.BlockAddress;
import dev.bitloom.ir.Comdat;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.ConstantExpr;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.internal.Declarations;
import dev.bitloom.ir.internal.Remapper;
import dev.bitloom.link.internal.Importer;
import dev.bitloom.link.internal.Needs;
import dev.bitloom.link.internal.TypeMerger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies globals and modules, with their metadata and debug info, and cuts modules down. */
public final class Mover {
  private Mover() {}

  static void requireAlike(IrContext first, IrContext second) {
    checkArgument(
        first.release() == second.release()
            && first.hasTypedPointers() == second.hasTypedPointers(),
        "the modules differ in their release or their kind of pointer; convert one first");
  }

  /** A copy that shares nothing with the original. */
  public static IrModule cloneModule(IrModule module) {
    module.loadBodies();
    IrModule copy = new IrModule(module.release());
    copy.context().setTypedPointers(module.context().hasTypedPointers());
    copy.setSourceFileName(module.sourceFileName());
    copy.setTargetTriple(module.targetTriple());
    copy.setDataLayout(module.dataLayout());
    copy.setInlineAsm(module.inlineAsm());
    copy.setHasSummary(module.hasSummary());
    TypeMerger types = TypeMerger.keepingApart(module.context(), copy.context());
    Map<GlobalValue, GlobalValue> twins = new LinkedHashMap<>();
    module
        .globals()
        .forEach(
            global ->
                twins.put(
                    global,
                    withComdatOf(
                        global, copy.add(Importer.outline(global, global.name(), copy, types)))));
    Importer importer = new Importer(module, copy, types, twins::get);
    twins.forEach(importer::copyContents);
    module
        .namedMetadata()
        .forEach(
            (name, nodes) ->
                copy.declareNamedMetadata(name)
                    .addAll(nodes.stream().map(importer::node).toList()));
    return copy;
  }

  private static GlobalValue withComdatOf(GlobalValue original, GlobalValue twin) {
    Comdat comdat = original instanceof GlobalObject object ? object.comdat() : null;
    if (comdat != null) {
      twin.module().comdat(comdat.name()).setSelection(comdat.selection());
      ((GlobalObject) twin).setComdat(twin.module().comdat(comdat.name()));
    }
    return twin;
  }

  /**
   * Copies a global into another module of its release, where it takes the place of a declaration
   * of its name. The local and discardable definitions that it needs come along; the rest is
   * declared.
   *
   * @return the copy
   * @throws IllegalArgumentException if the target defines its name already
   */
  public static GlobalValue importInto(IrModule target, GlobalValue global) {
    IrModule source = global.module();
    requireAlike(target.context(), source.context());
    GlobalValue old = global.linkage().isLocal() ? null : target.global(global.name());
    checkArgument(
        source != target && (old == null || old.isDeclaration()),
        "the module defines %s already",
        global);
    TypeMerger types = new TypeMerger(target.context());
    types.add(source.context());
    Map<GlobalValue, GlobalValue> twins = new HashMap<>();
    List<GlobalValue> copied = new ArrayList<>(List.of(global));
    Set<GlobalValue> seen = new HashSet<>(copied);
    if (old != null) {
      old.setName("");
    }
    Needs needs = new Needs(new Mentions());
    for (int i = 0; i < copied.size(); i++) {
      GlobalValue each = copied.get(i);
      twins.put(
          each,
          withComdatOf(
              each,
              target.add(Importer.outline(each, freeName(target, each.name()), target, types))));
      for (GlobalValue needed : needs.of(each)) {
        GlobalValue known = needed.linkage().isLocal() ? null : target.global(needed.name());
        if (!seen.add(needed)) {
          continue;
        }
        if (known != null && !known.linkage().isLocal()) {
          twins.put(needed, known);
        } else if (needed.linkage().isDiscardable() || needed.isDeclaration()) {
          makeRoom(known);
          copied.add(needed);
        } else {
          makeRoom(known);
          twins.put(needed, target.add(declarationOf(needed, target, types)));
        }
      }
    }
    Importer importer = new Importer(source, target, types, twins::get);
    copied.forEach(each -> importer.copyContents(each, requireNonNull(twins.get(each))));
    adoptUnits(source, target, importer);
    GlobalValue copy = requireNonNull(twins.get(global));
    if (old != null) {
      target.replaceAllUses(
          Map.of(
              old,
              old.type() == copy.type()
                  ? copy
                  : ConstantExpr.cast(Opcode.BITCAST, copy, old.type())));
      target.removeAll(List.of(old));
    }
    return copy;
  }

  private static void makeRoom(@Nullable GlobalValue local) {
    if (local != null) {
      local.setName(freeName(local.module(), local.name()));
    }
  }

  private static GlobalValue declarationOf(GlobalValue global, IrModule target, TypeMerger types) {
    if (!(global instanceof IrFunction || global instanceof GlobalVariable)) {
      return Declarations.standingFor(global, global.name(), target, types.map(global.valueType()));
    }
    GlobalValue declaration = Importer.outline(global, global.name(), target, types);
    Declarations.strip((GlobalObject) declaration);
    return declaration;
  }

  /** Debug info counts only if its unit is listed, and its version stated. */
  private static void adoptUnits(IrModule source, IrModule target, Importer importer) {
    for (MdNode unit : source.namedMetadata().getOrDefault("llvm.dbg.cu", List.of())) {
      if (importer.hasCopied(unit)) {
        target.declareNamedMetadata("llvm.dbg.cu").add(importer.node(unit));
      }
    }
    for (MdNode flag : source.namedMetadata().getOrDefault("llvm.module.flags", List.of())) {
      String key = String.valueOf(flag.string(1));
      if ((key.equals("Debug Info Version") || key.equals("Dwarf Version"))
          && target.moduleFlag(key) == null) {
        target.declareNamedMetadata("llvm.module.flags").add(importer.node(flag));
      }
    }
  }

  private static String freeName(IrModule module, String wanted) {
    String name = wanted;
    for (int suffix = 1; !name.isEmpty() && module.global(name) != null; suffix++) {
      name = wanted + "." + suffix;
    }
    return name;
  }

  /** A copy of a function in its own module, with a subprogram, scopes and variables of its own. */
  public static IrFunction cloneFunction(IrFunction function, String name) {
    IrFunction copy =
        new IrFunction(
            function.module(), name, function.functionType(), function.type().addressSpace());
    copy.copyPropertiesFrom(function);
    copy.setComdat(null);
    MdNode own = function.attachments().get(MetadataKinds.DBG);
    Remapper copier =
        new Remapper() {
          @Override
          protected Distinct treatment(MdNode node) {
            return switch (node.kind()) {
              case SUBPROGRAM, LEXICAL_BLOCK, LEXICAL_BLOCK_FILE, LOCAL_VARIABLE, LABEL ->
                  isWithin(node, own) ? Distinct.COPY : Distinct.KEEP;
              case LOCATION, ASSIGN_ID, TUPLE -> Distinct.COPY;
              default -> Distinct.KEEP;
            };
          }

          @Override
          protected Constant replacement(Constant constant) {
            return constant instanceof BlockAddress label && label.function() == function
                ? BlockAddress.of(copy, (BasicBlock) value(label.block()))
                : super.replacement(constant);
          }
        };
    copy.setAttachments(
        function
            .attachments()
            .with(
                MetadataKinds.DBG,
                own == null || function.isDeclaration() ? null : copier.node(own)));
    copier.copyBody(function, copy);
    return function.module().add(copy);
  }

  private static boolean isWithin(MdNode node, @Nullable MdNode subprogram) {
    MdNode scope = node;
    while (scope != null && scope.kind() != NodeKind.SUBPROGRAM) {
      scope = scope.node("scope");
    }
    return scope == subprogram;
  }

  /**
   * Turns every definition but some into a declaration, as {@code llvm-extract} does. Local globals
   * become hidden ones, so that the parts of a module that is cut up can be linked again.
   */
  public static void keepOnly(IrModule module, Set<? extends GlobalValue> kept) {
    Map<GlobalValue, GlobalValue> declared = new LinkedHashMap<>();
    List<GlobalValue> lists = new ArrayList<>();
    int unnamed = 0;
    for (GlobalValue global : module.globals()) {
      if (global.linkage().isLocal()) {
        global.setName(
            global.name().isEmpty() ? freeName(module, "unnamed." + unnamed++) : global.name());
        global.setLinkage(Linkage.EXTERNAL);
        global.setVisibility(GlobalValue.Visibility.HIDDEN);
      }
      boolean stays =
          kept.contains(global)
              && (!(global instanceof GlobalAlias alias)
                  || kept.contains(Pointers.stripSteps(alias.aliasee())))
              && (!(global instanceof GlobalIFunc ifunc)
                  || kept.contains(Pointers.stripSteps(ifunc.resolver())));
      if (stays || global.isDeclaration()) {
        // The other parts may be all that uses it.
        global.setLinkage(
            global.linkage() == Linkage.LINKONCE
                ? Linkage.WEAK
                : global.linkage() == Linkage.LINKONCE_ODR ? Linkage.WEAK_ODR : global.linkage());
      } else if (global.linkage() == Linkage.APPENDING) {
        lists.add(global);
      } else if (global instanceof IrFunction || global instanceof GlobalVariable) {
        Declarations.strip((GlobalObject) global);
      } else {
        declared.put(
            global, Declarations.standingFor(global, global.name(), module, global.valueType()));
      }
    }
    module.removeAll(lists);
    if (!declared.isEmpty()) {
      module.replaceAllUses(declared);
      module.removeAll(declared.keySet());
      declared.values().forEach(module::add);
    }
  }
}
