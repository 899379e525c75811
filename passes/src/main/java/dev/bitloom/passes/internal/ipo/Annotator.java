package dev.bitloom.passes.internal.ipo;

import dev.bitloom.analysis.internal.memory.AliasAnalysis;
import dev.bitloom.ir.Attribute;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.AttributeSet;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.ir.Release;

/**
 * Adds to a function's attributes, in the spelling of its release, and leaves out what that lacks.
 */
final class Annotator {
  private final Release release;
  AttributeList attributes;

  Annotator(IrFunction function) {
    this.release = function.context().release();
    this.attributes = function.attributes();
  }

  void function(AttributeKind kind, boolean holds) {
    if (holds && kind.releasesAt(AttributeKind.Place.FUNCTION).contains(release)) {
      attributes = attributes.withFunction(Attribute.of(kind));
    }
  }

  void result(AttributeKind kind, boolean holds) {
    if (holds && kind.releasesAt(AttributeKind.Place.RESULT).contains(release)) {
      attributes = attributes.withResult(Attribute.of(kind));
    }
  }

  void memory(MemoryEffects effects) {
    MemoryEffects stated = MemoryEffects.of(attributes.function());
    MemoryEffects narrower = effects.widenedFor(release).intersect(stated);
    if (!narrower.equals(stated)) {
      attributes = attributes.withFunction(narrower.applyTo(attributes.function(), release));
      for (int i = 0;
          i < attributes.parameterCount()
              && !narrower.access(MemoryEffects.Location.ARGUMENT).mayWrite();
          i++) {
        attributes = attributes.withoutParameter(i, AttributeKind.WRITABLE);
      }
    }
  }

  /** Says what is done with a pointer parameter, in the bits of {@link Behaviour#parameters}. */
  void parameter(int index, int usage) {
    AttributeSet set = attributes.parameter(index);
    if ((usage & Behaviour.CAPTURES) == 0 && !set.has(AttributeKind.RETURNED)) {
      set =
          set.with(
              AttributeKind.NO_CAPTURE.releases().contains(release)
                  ? Attribute.of(AttributeKind.NO_CAPTURE)
                  : Attribute.of(AttributeKind.CAPTURES, 0));
    }
    boolean reads =
        (usage & AliasAnalysis.READS) != 0
            && !set.has(AttributeKind.WRITE_ONLY)
            && !set.has(AttributeKind.READ_NONE);
    boolean writes =
        (usage & AliasAnalysis.WRITES) != 0
            && !set.has(AttributeKind.READ_ONLY)
            && !set.has(AttributeKind.READ_NONE);
    if ((!reads || !writes)
        && !set.has(AttributeKind.SWIFT_ERROR)
        && !set.has(AttributeKind.IN_ALLOCA)) {
      set =
          set.without(AttributeKind.READ_ONLY)
              .without(AttributeKind.WRITE_ONLY)
              .without(AttributeKind.READ_NONE)
              .with(
                  Attribute.of(
                      reads
                          ? AttributeKind.READ_ONLY
                          : writes ? AttributeKind.WRITE_ONLY : AttributeKind.READ_NONE));
      set = writes ? set : set.without(AttributeKind.WRITABLE);
    }
    attributes = attributes.withParameter(index, set);
  }
}
