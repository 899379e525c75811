package dev.bitloom.ir;

import java.util.Locale;

/**
 * A function, variable, alias or ifunc. As a value it is its address. It is made for one module,
 * and is part of it between {@link IrModule#add} and {@link IrModule#removeAll}.
 */
public abstract sealed class GlobalValue extends Constant permits GlobalObject, GlobalAlias {
  /** Who can see a global from outside its shared object. */
  public enum Visibility implements Keyword {
    DEFAULT,
    HIDDEN,
    PROTECTED;

    private final String word = name().toLowerCase(Locale.ROOT);

    @Override
    public String keyword() {
      return this == DEFAULT ? "" : word;
    }
  }

  /** Whether a global crosses the boundary of a Windows library. */
  public enum DllStorage implements Keyword {
    DEFAULT,
    DLLIMPORT,
    DLLEXPORT;

    private final String word = name().toLowerCase(Locale.ROOT);

    @Override
    public String keyword() {
      return this == DEFAULT ? "" : word;
    }
  }

  /** Whether each thread has its own copy, and how that is found. */
  public enum ThreadLocalMode implements Keyword {
    NONE,
    GENERALDYNAMIC,
    LOCALDYNAMIC,
    INITIALEXEC,
    LOCALEXEC;

    private final String word = name().toLowerCase(Locale.ROOT);

    /** The word in {@code thread_local(...)}. */
    @Override
    public String keyword() {
      return this == NONE || this == GENERALDYNAMIC ? "" : word;
    }
  }

  /** Where a global's address does not matter. */
  public enum UnnamedAddress implements Keyword {
    NONE,
    UNNAMED_ADDR,
    LOCAL_UNNAMED_ADDR;

    private final String word = name().toLowerCase(Locale.ROOT);

    @Override
    public String keyword() {
      return this == NONE ? "" : word;
    }
  }

  private final IrModule module;
  private final Type valueType;
  private String name;
  private Linkage linkage = Linkage.EXTERNAL;
  private Visibility visibility = Visibility.DEFAULT;
  private DllStorage dllStorage = DllStorage.DEFAULT;
  private ThreadLocalMode threadLocalMode = ThreadLocalMode.NONE;
  private UnnamedAddress unnamedAddress = UnnamedAddress.NONE;
  private boolean dsoLocal;
  private String partition = "";
  boolean attached;

  GlobalValue(IrModule module, String name, Type valueType, int addressSpace) {
    super(module.context().pointerTo(valueType, addressSpace));
    Ownership.require(module.context(), valueType);
    this.module = module;
    this.name = ByteStrings.checked(name);
    this.valueType = valueType;
    this.id = module.context().constants.nextId();
  }

  /** The module that this was made for. */
  public final IrModule module() {
    return module;
  }

  /** Whether this has been added to its module, and not removed. */
  public final boolean isAttached() {
    return attached;
  }

  /** The type of what is at the address. */
  public final Type valueType() {
    return valueType;
  }

  /** Whether the definition is in some other module. */
  public abstract boolean isDeclaration();

  @Override
  public final String name() {
    return name;
  }

  /** Renames this; the name must be empty or free in the module. */
  public void setName(String newName) {
    ByteStrings.checked(newName);
    if (attached) {
      module.rename(this, newName);
    }
    name = newName;
  }

  /** How the linker sees this; {@code EXTERNAL} at first. */
  public final Linkage linkage() {
    return linkage;
  }

  /**
   * Whether this very definition is the one that runs. Another copy of an {@code odr} one means the
   * same, but may be optimized differently, so what can be seen in this one's code need not hold
   * for it.
   */
  public final boolean hasExactDefinition() {
    return !isDeclaration()
        && (linkage == Linkage.EXTERNAL || linkage.isLocal())
        && !isInterposable();
  }

  /**
   * Whether the linker or the loader may put an unrelated definition in this one's place: by its
   * linkage, or because the module has the flag {@code SemanticInterposition}.
   */
  public final boolean isInterposable() {
    return linkage.isInterposable()
        || (!isDsoLocal()
            && module().moduleFlag("SemanticInterposition") instanceof ValueMetadata flag
            && !Constants.isZero(flag.value()));
  }

  /** Sets the linkage. The verifier checks that it suits the global. */
  public final void setLinkage(Linkage newLinkage) {
    linkage = newLinkage;
  }

  /** Who can see this from outside its shared object. */
  public final Visibility visibility() {
    return visibility;
  }

  /** Sets the visibility, which must be the default for a local linkage. */
  public final void setVisibility(Visibility newVisibility) {
    visibility = newVisibility;
  }

  /** Whether this is imported from or exported by a Windows library. */
  public final DllStorage dllStorage() {
    return dllStorage;
  }

  /** Sets the storage class. */
  public final void setDllStorage(DllStorage storage) {
    dllStorage = storage;
  }

  /** Whether each thread has its own copy. */
  public final ThreadLocalMode threadLocalMode() {
    return threadLocalMode;
  }

  /** Sets the model of thread-local storage. */
  public final void setThreadLocalMode(ThreadLocalMode mode) {
    threadLocalMode = mode;
  }

  /** Where the address does not matter, so that equal globals may be merged. */
  public final UnnamedAddress unnamedAddress() {
    return unnamedAddress;
  }

  /** Says where the address does not matter. */
  public final void setUnnamedAddress(UnnamedAddress unnamed) {
    unnamedAddress = unnamed;
  }

  /** Whether this is known to be in the same shared object, because it says so or must be. */
  public final boolean isDsoLocal() {
    return dsoLocal || isImplicitlyDsoLocal();
  }

  /** Whether linkage or visibility make this local, so that text need not say so. */
  public final boolean isImplicitlyDsoLocal() {
    return linkage.isLocal()
        || (visibility != Visibility.DEFAULT && linkage != Linkage.EXTERN_WEAK);
  }

  /** Adds or removes {@code dso_local}. */
  public final void setDsoLocal(boolean local) {
    dsoLocal = local;
  }

  /** The loadable partition; empty for the main one. */
  public final String partition() {
    return partition;
  }

  /** Sets the partition, or with an empty name restores the main one. */
  public final void setPartition(String newPartition) {
    partition = ByteStrings.checked(newPartition);
  }

  /** Takes every property but the name and the content from another global of the same class. */
  public void copyPropertiesFrom(GlobalValue other) {
    linkage = other.linkage;
    visibility = other.visibility;
    dllStorage = other.dllStorage;
    threadLocalMode = other.threadLocalMode;
    unnamedAddress = other.unnamedAddress;
    dsoLocal = other.dsoLocal;
    partition = other.partition;
  }
}
