package dev.bitloom.ir;

import dev.bitloom.ir.internal.Remapper;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A translation unit of one LLVM release: its target, its globals and its named metadata. It is for
 * one thread at a time, but for the bodies of different {@linkplain IrFunction functions}. Its
 * types, constants and metadata cannot be used in another module.
 */
public final class IrModule {
  private final IrContext context;
  private final List<GlobalVariable> variables = new ArrayList<>();
  private final List<IrFunction> functions = new ArrayList<>();
  private final List<GlobalAlias> aliases = new ArrayList<>();
  private final List<GlobalIFunc> ifuncs = new ArrayList<>();
  private final Map<String, GlobalValue> symbols = new HashMap<>();
  private final Map<String, Comdat> comdats = new LinkedHashMap<>();
  private final Map<String, List<MdNode>> namedMetadata = new LinkedHashMap<>();
  private final MetadataKinds metadataKinds = new MetadataKinds();

  /** Whether a user's function pass is running, whose threads share the lists of globals. */
  boolean isFrozen;

  private @Nullable String sourceFileName;
  private String targetTriple = "";
  private DataLayout dataLayout = DataLayout.DEFAULT;
  private String inlineAsm = "";
  private boolean hasSummary;

  /** An empty module. */
  public IrModule(Release release) {
    this.context = new IrContext(release);
  }

  /** The owner of this module's types, constants and metadata. */
  public IrContext context() {
    return context;
  }

  /** The release whose rules and bitcode this module follows. */
  public Release release() {
    return context.release();
  }

  /** The name of the source file; null if the module does not say. */
  public @Nullable String sourceFileName() {
    return sourceFileName;
  }

  /** Names the source file, or with null none. */
  public void setSourceFileName(@Nullable String name) {
    sourceFileName = name == null ? null : ByteStrings.checked(name);
  }

  /** The target, such as {@code x86_64-unknown-linux-gnu}; empty if the module does not say. */
  public String targetTriple() {
    return targetTriple;
  }

  /** Sets the target. The data layout is not changed. */
  public void setTargetTriple(String triple) {
    targetTriple = ByteStrings.checked(triple);
  }

  /** The layout; {@link DataLayout#DEFAULT} if the module states none. */
  public DataLayout dataLayout() {
    return dataLayout;
  }

  /** Sets the layout, which is best done before any code is built. */
  public void setDataLayout(DataLayout layout) {
    dataLayout = layout;
  }

  /** The module-level assembly: empty, or lines that each end in a newline. */
  public String inlineAsm() {
    return inlineAsm;
  }

  /** Replaces the module-level assembly. A missing final newline is added. */
  public void setInlineAsm(String text) {
    inlineAsm = ByteStrings.checked(text.isEmpty() || text.endsWith("\n") ? text : text + "\n");
  }

  /** A live, unmodifiable view, as are the other lists of globals. */
  public List<GlobalVariable> variables() {
    return Collections.unmodifiableList(variables);
  }

  /** The declared and defined functions, in order. Copy the list to add one while walking it. */
  public List<IrFunction> functions() {
    return Collections.unmodifiableList(functions);
  }

  /** The aliases, in order. */
  public List<GlobalAlias> aliases() {
    return Collections.unmodifiableList(aliases);
  }

  /** The ifuncs, in order. */
  public List<GlobalIFunc> ifuncs() {
    return Collections.unmodifiableList(ifuncs);
  }

  /** A snapshot of the variables, functions, aliases and ifuncs, in that order. */
  public List<GlobalValue> globals() {
    List<GlobalValue> globals = new ArrayList<>(variables);
    globals.addAll(functions);
    globals.addAll(aliases);
    globals.addAll(ifuncs);
    return globals;
  }

  /** The global with this name, else null. */
  public @Nullable GlobalValue global(String name) {
    return symbols.get(name);
  }

  /** The function with this name, else null. */
  public @Nullable IrFunction function(String name) {
    return symbols.get(name) instanceof IrFunction function ? function : null;
  }

  /**
   * The function with this name, which is added as an external declaration if there is none. Its
   * first block makes it a definition.
   *
   * @throws InvalidIrException if the name means something else, or a function of another type
   */
  public IrFunction declareFunction(String name, FunctionType type) {
    IrFunction existing = function(name);
    if (existing == null) {
      return add(new IrFunction(this, name, type, dataLayout.programAddressSpace()));
    }
    if (existing.functionType() != type) {
      throw new InvalidIrException(
          "@"
              + ByteStrings.identifier(name)
              + " has type "
              + existing.functionType()
              + ", not "
              + type);
    }
    return existing;
  }

  /** Adds an external variable that starts with this value. Its name must be empty or free. */
  public GlobalVariable defineVariable(String name, Constant initializer) {
    GlobalVariable variable =
        new GlobalVariable(this, name, initializer.type(), dataLayout.globalsAddressSpace());
    variable.setInitializer(initializer);
    return add(variable);
  }

  /**
   * Adds a global after the others of its class, and returns it. Its name must be empty or free.
   */
  public <G extends GlobalValue> G add(G global) {
    requireUnfrozen();
    if (global.module() != this || global.attached) {
      throw new IllegalArgumentException(
          global + " belongs to another module, or was added already");
    }
    claim(global.name(), global);
    global.attached = true;
    if (global instanceof GlobalVariable variable) {
      variables.add(variable);
    } else if (global instanceof IrFunction function) {
      functions.add(function);
    } else if (global instanceof GlobalAlias alias) {
      aliases.add(alias);
    } else {
      ifuncs.add((GlobalIFunc) global);
    }
    return global;
  }

  /**
   * Removes globals, in time linear in their number in the module. Any that is still used must
   * first go through {@link #replaceAllUses}.
   */
  public void removeAll(Collection<? extends GlobalValue> globals) {
    requireUnfrozen();
    for (GlobalValue global : globals) {
      symbols.remove(global.name(), global);
      global.attached = false;
    }
    for (List<? extends GlobalValue> list : List.of(variables, functions, aliases, ifuncs)) {
      list.removeIf(global -> !global.attached);
    }
  }

  /**
   * Replaces globals wherever they are used: in code, initializers and metadata. Globals keep no
   * list of their uses, so this walks the whole module; give all the replacements in one call. The
   * address of a block stays with its own function.
   *
   * @throws InvalidIrException if a replacement has another type, in which case nothing is changed
   */
  public void replaceAllUses(Map<? extends GlobalValue, ? extends Constant> replacements) {
    requireUnfrozen();
    Remapper remapper =
        new Remapper() {
          @Override
          protected Constant replacement(Constant constant) {
            return constant instanceof BlockAddress ? constant : super.replacement(constant);
          }
        };
    for (Map.Entry<? extends GlobalValue, ? extends Constant> entry : replacements.entrySet()) {
      ResultTypes.require("a replacement", entry.getValue(), entry.getKey().type());
      remapper.put(entry.getKey(), entry.getValue());
    }
    remapper.remap(this);
  }

  void requireUnfrozen() {
    if (isFrozen) {
      throw new IllegalStateException(
          "a function pass may change only its function's body; its context gives declarations"
              + " and strings, and any other change needs a pass over the module");
    }
  }

  void rename(GlobalValue global, String name) {
    requireUnfrozen();
    if (!name.equals(global.name())) {
      claim(name, global);
      symbols.remove(global.name());
    }
  }

  private void claim(String name, GlobalValue global) {
    if (!name.isEmpty() && symbols.putIfAbsent(name, global) != null) {
      throw new InvalidIrException(
          "there is already a global named @" + ByteStrings.identifier(name));
    }
  }

  /** The comdat with this name, which is made if there is none. Only those in use are written. */
  public Comdat comdat(String name) {
    Comdat comdat = comdats.get(name);
    if (comdat == null) {
      comdat = new Comdat(this, name);
      comdats.put(name, comdat);
    }
    return comdat;
  }

  /** A live, unmodifiable view of the comdats, used or not. */
  public Collection<Comdat> comdats() {
    return Collections.unmodifiableCollection(comdats.values());
  }

  /** A live view of the named metadata, in order. The map cannot be changed, but its lists can. */
  public Map<String, List<MdNode>> namedMetadata() {
    return Collections.unmodifiableMap(namedMetadata);
  }

  /** The live list of nodes with this name, which is added, empty, if there is none. */
  public List<MdNode> declareNamedMetadata(String name) {
    List<MdNode> nodes = namedMetadata.get(name);
    if (nodes == null) {
      nodes = new NamedNodes(context);
      namedMetadata.put(ByteStrings.checked(name), nodes);
    }
    return nodes;
  }

  /** Removes the list with this name, if there is one. */
  public void removeNamedMetadata(String name) {
    namedMetadata.remove(name);
  }

  /** The value of the module flag with this key, else null. */
  public @Nullable Metadata moduleFlag(String key) {
    for (MdNode flag : namedMetadata.getOrDefault("llvm.module.flags", List.of())) {
      if (flag.operandCount() == 3 && key.equals(flag.string(1))) {
        return flag.operand(2);
      }
    }
    return null;
  }

  /** The numbers and names of the kinds of attachment. */
  public MetadataKinds metadataKinds() {
    return metadataKinds;
  }

  /** Loads every lazy body now, so that a damaged one fails here and not later. */
  public void loadBodies() {
    for (IrFunction function : functions) {
      function.loadBody();
    }
  }

  /**
   * Whether the module is written with a summary for ThinLTO or LTO, which is computed each time.
   * It is so for a module that was read with one. The module's flags say of which kind it is.
   */
  public boolean hasSummary() {
    return hasSummary;
  }

  public void setHasSummary(boolean wanted) {
    hasSummary = wanted;
  }

  /** Gives the module a flag, in place of any with that key. */
  public void setModuleFlag(ModuleFlagBehavior behavior, String key, Metadata value) {
    MdNode flag =
        MdNode.tuple(
            context,
            ValueMetadata.of(IntConstant.of(context.intType(Integer.SIZE), behavior.code())),
            MdString.of(context, key),
            value);
    List<MdNode> flags = declareNamedMetadata("llvm.module.flags");
    flags.replaceAll(old -> old.operandCount() == 3 && key.equals(old.string(1)) ? flag : old);
    if (!flags.contains(flag)) {
      flags.add(flag);
    }
  }

  /** The same for a flag that holds an {@code i32}, as most do. */
  public void setModuleFlag(ModuleFlagBehavior behavior, String key, int value) {
    setModuleFlag(
        behavior, key, ValueMetadata.of(IntConstant.of(context.intType(Integer.SIZE), value)));
  }
}
