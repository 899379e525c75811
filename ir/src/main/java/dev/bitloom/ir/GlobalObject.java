package dev.bitloom.ir;

import org.jspecify.annotations.Nullable;

/** A global with storage or code of its own. */
public abstract sealed class GlobalObject extends GlobalValue
    permits IrFunction, GlobalVariable, GlobalIFunc {
  private String section = "";
  private @Nullable Align alignment;
  private @Nullable Comdat comdat;
  private Attachments attachments = Attachments.EMPTY;
  private AttributeList attributes = AttributeList.EMPTY;

  GlobalObject(IrModule module, String name, Type valueType, int addressSpace) {
    super(module, name, valueType, addressSpace);
  }

  /** The section; empty for the default one. */
  public final String section() {
    return section;
  }

  /** Sets the section, or with an empty name restores the default. */
  public final void setSection(String newSection) {
    section = ByteStrings.checked(newSection);
  }

  /** The alignment as written; null leaves it to the target. */
  public final @Nullable Align alignment() {
    return alignment;
  }

  /** Sets the alignment, or with null leaves it to the target. */
  public final void setAlignment(@Nullable Align newAlignment) {
    alignment = newAlignment;
  }

  /** The group that this is kept or dropped with, else null. */
  public final @Nullable Comdat comdat() {
    return comdat;
  }

  /** Puts this in one of its module's comdats, or with null in none. */
  public final void setComdat(@Nullable Comdat newComdat) {
    if (newComdat != null && newComdat.module != module()) {
      throw Ownership.foreign("the comdat");
    }
    comdat = newComdat;
  }

  /** The attached metadata, {@code !dbg} included. */
  public Attachments attachments() {
    return attachments;
  }

  /** Replaces all the attached metadata. */
  public void setAttachments(Attachments newAttachments) {
    Ownership.require(context(), newAttachments);
    attachments = newAttachments;
  }

  /** The attributes. Those of a variable are in the place of a function's own. */
  public final AttributeList attributes() {
    return attributes;
  }

  /** Replaces all the attributes. */
  public final void setAttributes(AttributeList newAttributes) {
    Ownership.require(context(), newAttributes);
    attributes = newAttributes;
  }

  @Override
  public void copyPropertiesFrom(GlobalValue other) {
    super.copyPropertiesFrom(other);
    GlobalObject object = (GlobalObject) other;
    section = object.section;
    alignment = object.alignment;
    if (other.module() == module()) {
      comdat = object.comdat;
      attachments = object.attachments();
      attributes = object.attributes;
    }
  }
}
