package dev.bitloom.ir;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A variable or a constant in static storage. */
public final class GlobalVariable extends GlobalObject {
  /** How far from the code a variable may be. */
  public enum CodeModel implements Keyword {
    DEFAULT,
    TINY,
    SMALL,
    KERNEL,
    MEDIUM,
    LARGE;

    private final String word = name().toLowerCase(Locale.ROOT);

    @Override
    public String keyword() {
      return this == DEFAULT ? "" : word;
    }
  }

  /** A word to the sanitizers, in the order of the bitcode's bits. */
  public enum SanitizerMark implements Keyword {
    NO_SANITIZE_ADDRESS,
    NO_SANITIZE_HWADDRESS,
    SANITIZE_MEMTAG,
    SANITIZE_ADDRESS_DYNINIT;

    private final String word = name().toLowerCase(Locale.ROOT);

    @Override
    public String keyword() {
      return word;
    }
  }

  private @Nullable Constant initializer;
  private boolean constant;
  private boolean externallyInitialized;
  private CodeModel codeModel = CodeModel.DEFAULT;
  private int sanitizerMarks;

  /** An external declaration, for {@link IrModule#add}. */
  public GlobalVariable(IrModule module, String name, Type valueType, int addressSpace) {
    super(module, name, valueType, addressSpace);
    switch (valueType.kind()) {
      case VOID, LABEL, METADATA, FUNCTION, TOKEN, X86_AMX ->
          throw new InvalidIrException("a global variable cannot have type " + valueType);
      default -> {}
    }
  }

  /** A private constant with these bytes and a terminating zero, for {@link IrModule#add}. */
  public static GlobalVariable cString(IrModule module, String name, String bytes) {
    Constant text = Constants.string(module.context(), bytes + '\0');
    GlobalVariable variable =
        new GlobalVariable(module, name, text.type(), module.dataLayout().globalsAddressSpace());
    variable.setInitializer(text);
    variable.setConstant(true);
    variable.setLinkage(Linkage.PRIVATE);
    variable.setUnnamedAddress(UnnamedAddress.UNNAMED_ADDR);
    variable.setAlignment(Align.ONE);
    return variable;
  }

  @Override
  public boolean isDeclaration() {
    return initializer == null;
  }

  /** The initializer as written; null for a declaration. */
  public @Nullable Constant initializer() {
    return initializer;
  }

  /** Sets the initializer, which must have the value type. Null makes this a declaration. */
  public void setInitializer(@Nullable Constant value) {
    if (value != null) {
      ResultTypes.require("the initializer", value, valueType());
    }
    initializer = value;
  }

  /** The initializer if it is certain to be what the running program starts with, else null. */
  public @Nullable Constant definitiveInitializer() {
    return externallyInitialized || isInterposable() || linkage() == Linkage.APPENDING
        ? null
        : initializer;
  }

  /** Whether this is never written. */
  public boolean isConstant() {
    return constant;
  }

  /** Says whether this is never written. */
  public void setConstant(boolean isConstant) {
    constant = isConstant;
  }

  /** Whether something may write this before the program starts. */
  public boolean isExternallyInitialized() {
    return externallyInitialized;
  }

  /** Adds or removes {@code externally_initialized}. */
  public void setExternallyInitialized(boolean external) {
    externallyInitialized = external;
  }

  /** How far from the code this may be. */
  public CodeModel codeModel() {
    return codeModel;
  }

  /** Sets the code model. */
  public void setCodeModel(CodeModel model) {
    codeModel = model;
  }

  /** Whether this has a word for the sanitizers. */
  public boolean hasMark(SanitizerMark mark) {
    return (sanitizerMarks & 1 << mark.ordinal()) != 0;
  }

  /** Adds or removes a word for the sanitizers. */
  public void setMark(SanitizerMark mark, boolean on) {
    sanitizerMarks =
        on ? sanitizerMarks | 1 << mark.ordinal() : sanitizerMarks & ~(1 << mark.ordinal());
  }

  @Override
  public void copyPropertiesFrom(GlobalValue other) {
    super.copyPropertiesFrom(other);
    GlobalVariable variable = (GlobalVariable) other;
    constant = variable.constant;
    externallyInitialized = variable.externallyInitialized;
    codeModel = variable.codeModel;
    sanitizerMarks = variable.sanitizerMarks;
  }
}
