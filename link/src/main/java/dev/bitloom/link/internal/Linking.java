package dev.bitloom.link.internal;

import static java.util.Objects.requireNonNull;

import dev.bitloom.analysis.internal.global.Internalizer;
import dev.bitloom.ir.ArrayType;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Comdat;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.internal.Declarations;
import dev.bitloom.ir.internal.Parallel;
import dev.bitloom.ir.internal.debug.RawNodes;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One link: the names are resolved in order, and then each input's share is copied on a thread of
 * its own.
 */
public final class Linking {
  private final List<Unit> units;
  private final int threads;
  private final Consumer<String> warnings;
  private final List<String> clashes = new ArrayList<>();
  private final Resolver resolver = new Resolver(clashes);
  private final IrModule result;
  private final TypeMerger types;
  private final Map<Unit, Importer> importers = new HashMap<>();
  private @Nullable Unit tripleOwner;
  private @Nullable Unit layoutOwner;

  /** The inputs must be of one release, with one kind of pointer. */
  public Linking(List<Unit> units, int threads, Consumer<String> warnings) {
    this.units = units;
    this.threads = threads;
    this.warnings = warnings;
    this.result = new IrModule(units.get(0).module.release());
    result.context().setTypedPointers(units.get(0).module.context().hasTypedPointers());
    this.types = new TypeMerger(result.context());
  }

  /**
   * Each thing that kept the inputs from being linked. The result is of no use unless there is
   * none.
   */
  public List<String> clashes() {
    return clashes;
  }

  public IrModule run() {
    Parallel.forEach(units, threads, Unit::prepare);
    for (Unit unit : units) {
      resolver.add(unit);
      types.add(unit.module.context());
      mergeHeader(unit);
    }
    // Local names give way, so they are chosen last; then all are put in the order in which they
    // came.
    resolver.symbols.stream()
        .filter(symbol -> !isLocal(symbol))
        .forEach(symbol -> create(symbol, symbol.name));
    int[] suffix = {0};
    resolver.symbols.stream()
        .filter(Linking::isLocal)
        .forEach(symbol -> create(symbol, freeName(symbol.name, suffix)));
    result.removeAll(result.globals());
    resolver.symbols.forEach(symbol -> result.add(requireNonNull(symbol.result)));
    for (Unit unit : units) {
      importers.put(
          unit,
          new Importer(
              unit.module,
              result,
              types,
              global -> {
                Symbol symbol = unit.symbols.get(global);
                return symbol == null ? null : symbol.result;
              }));
    }
    shareDebugTypes();
    Map<Unit, List<Symbol>> shares =
        resolver.symbols.stream().collect(Collectors.groupingBy(symbol -> symbol.unit));
    Parallel.forEach(units, threads, unit -> copy(unit, shares.getOrDefault(unit, List.of())));
    resolver.symbols.stream()
        .filter(symbol -> symbol.linkage == Linkage.APPENDING)
        .forEach(this::fill);
    mergeMetadata();
    Set<GlobalValue> hidden =
        resolver.symbols.stream()
            .filter(symbol -> symbol.isInternalized)
            .map(symbol -> symbol.result)
            .collect(Collectors.toSet());
    if (!hidden.isEmpty()) {
      Internalizer.run(result, global -> !hidden.contains(global));
    }
    return result;
  }

  private static boolean isLocal(Symbol symbol) {
    return symbol.source.linkage().isLocal() || symbol.linkage.isLocal();
  }

  private String freeName(String wanted, int[] suffix) {
    String name = wanted;
    while (!name.isEmpty() && result.global(name) != null) {
      name = wanted + "." + ++suffix[0];
    }
    return name;
  }

  private void mergeHeader(Unit unit) {
    IrModule module = unit.module;
    if (tripleOwner == null && !module.targetTriple().isEmpty()) {
      tripleOwner = unit;
      result.setTargetTriple(module.targetTriple());
    } else if (tripleOwner != null && !module.targetTriple().isEmpty()) {
      String merged = Triples.merge(result.targetTriple(), module.targetTriple());
      if (merged == null) {
        warnings.accept(
            "the target triples of "
                + tripleOwner.name
                + " and "
                + unit.name
                + " differ: "
                + ByteStrings.escape(result.targetTriple())
                + " and "
                + ByteStrings.escape(module.targetTriple()));
      } else {
        result.setTargetTriple(merged);
      }
    }
    if (layoutOwner == null && !module.dataLayout().toString().isEmpty()) {
      layoutOwner = unit;
      result.setDataLayout(module.dataLayout());
    } else if (layoutOwner != null && !module.dataLayout().equals(result.dataLayout())) {
      warnings.accept("the data layouts of " + layoutOwner.name + " and " + unit.name + " differ");
    }
    if (!module.inlineAsm().isEmpty()) {
      result.setInlineAsm(
          result.inlineAsm()
              + Triples.assemblyMode(module.targetTriple())
              + module.inlineAsm()
              + (module.inlineAsm().endsWith("\n") ? "" : "\n"));
    }
  }

  private void create(Symbol symbol, String name) {
    GlobalValue source = symbol.source;
    GlobalValue made;
    if (symbol.linkage == Linkage.APPENDING) {
      made =
          new GlobalVariable(
              result,
              name,
              ArrayType.of(types.map(source.valueType().part(0)), symbol.elements.size()),
              source.type().addressSpace());
      made.copyPropertiesFrom(source);
    } else if (!symbol.isDefined
        && (source instanceof GlobalAlias || source instanceof GlobalIFunc)) {
      made = Declarations.standingFor(source, name, result, types.map(source.valueType()));
    } else {
      made = Importer.outline(source, intrinsicName(source, name), result, types);
    }
    made.setLinkage(symbol.linkage);
    made.setVisibility(
        symbol.linkage.isLocal() ? GlobalValue.Visibility.DEFAULT : symbol.visibility);
    made.setUnnamedAddress(symbol.unnamedAddress);
    if (made instanceof GlobalVariable variable) {
      variable.setConstant(symbol.isConstant);
      variable.setAlignment(symbol.alignment);
    }
    Comdat comdat =
        symbol.isDefined
                && source instanceof GlobalObject object
                && !symbol.unit.copies.containsValue(symbol)
            ? object.comdat()
            : null;
    Resolver.Group group = comdat == null ? null : resolver.groups.get(comdat.name());
    if (comdat != null && group != null) {
      result.comdat(comdat.name()).setSelection(group.selection());
      ((GlobalObject) made).setComdat(result.comdat(comdat.name()));
    }
    symbol.result = result.add(made);
  }

  /** An intrinsic's name may spell a struct, which merging may have renamed. */
  private String intrinsicName(GlobalValue source, String name) {
    Intrinsic intrinsic =
        source instanceof IrFunction function ? Intrinsic.declaredBy(function) : Intrinsic.NONE;
    Type[] overloads =
        intrinsic == Intrinsic.NONE
            ? null
            : intrinsic.overloads((FunctionType) types.map(source.valueType()));
    return overloads == null
            || intrinsic.acceptsName(name, overloads)
            || result.global(intrinsic.mangledName(overloads)) != null
        ? name
        : intrinsic.mangledName(overloads);
  }

  /** The first definition of each type with an identifier stands for all. */
  private void shareDebugTypes() {
    Map<Unit, List<MdNode>> found = new ConcurrentHashMap<>();
    Parallel.forEach(units, threads, unit -> found.put(unit, DebugTypes.identifiedIn(unit)));
    Map<Object, MdNode> owners = new HashMap<>();
    for (Unit unit : units) {
      for (MdNode type : found.getOrDefault(unit, List.of())) {
        owners.merge(
            DebugTypes.keyOf(type),
            type,
            (first, later) ->
                DebugTypes.isDefinition(first) || !DebugTypes.isDefinition(later) ? first : later);
      }
    }
    Map<Object, MdNode> shared = new HashMap<>();
    for (Unit unit : units) {
      for (MdNode type : found.getOrDefault(unit, List.of())) {
        Object key = DebugTypes.keyOf(type);
        importer(unit)
            .share(
                type,
                shared.computeIfAbsent(key, unused -> RawNodes.forward(result.context())),
                owners.get(key) == type);
      }
    }
  }

  private Importer importer(Unit unit) {
    return requireNonNull(importers.get(unit));
  }

  private void copy(Unit unit, List<Symbol> share) {
    Importer importer = importer(unit);
    Map<GlobalValue, GlobalValue> copies = new HashMap<>();
    unit.copies.forEach((original, copy) -> copies.put(original, requireNonNull(copy.result)));
    for (Symbol symbol : share) {
      GlobalValue made = requireNonNull(symbol.result);
      if (symbol.isDefined && symbol.source instanceof GlobalAlias alias) {
        ((GlobalAlias) made).setAliasee(importer.constant(alias.aliasee(), copies));
      } else if ((symbol.isDefined || symbol.source.isDeclaration())
          && symbol.linkage != Linkage.APPENDING) {
        importer.copyContents(symbol.source, made);
      }
    }
    importer.finish();
  }

  private void fill(Symbol list) {
    GlobalVariable variable = (GlobalVariable) requireNonNull(list.result);
    Constant[] elements = new Constant[list.elements.size()];
    for (int i = 0; i < elements.length; i++) {
      Unit unit = list.elements.get(i).getKey();
      elements[i] = importer(unit).constant(list.elements.get(i).getValue());
      if (elements[i].type() != variable.valueType().part(0)) {
        clashes.add(
            "the appending variable "
                + variable
                + " has different types of element in "
                + list.unit.name
                + " and "
                + unit.name);
        return;
      }
    }
    variable.setInitializer(Constants.aggregate(variable.valueType(), elements));
  }

  private void mergeMetadata() {
    FlagMerger flags = new FlagMerger(clashes, warnings);
    Map<String, Set<MdNode>> present = new HashMap<>();
    for (Unit unit : units) {
      unit.module
          .namedMetadata()
          .forEach(
              (name, nodes) -> {
                List<MdNode> copies = nodes.stream().map(importer(unit)::node).toList();
                if (name.equals(FlagMerger.NAME)) {
                  flags.add(unit.name, copies);
                } else {
                  // Each compiler and each library need be named only once, but other lists may
                  // count their entries.
                  boolean isSet =
                      name.equals("llvm.ident") || name.equals("llvm.dependent-libraries");
                  Set<MdNode> seen = present.computeIfAbsent(name, unused -> new HashSet<>());
                  result
                      .declareNamedMetadata(name)
                      .addAll(copies.stream().filter(node -> !isSet || seen.add(node)).toList());
                }
              });
    }
    flags.finish(result);
  }
}
