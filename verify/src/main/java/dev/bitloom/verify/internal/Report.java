package dev.bitloom.verify.internal;

import dev.bitloom.ir.Align;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.text.print.IrPrinter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Knows where the checks are, and collects what they find. Each {@code require} returns its
 * condition, so that a check can skip what depends on it.
 */
final class Report {
  /** A fault whose place is not yet put into words. */
  record Finding(
      @Nullable GlobalValue owner, @Nullable Object subject, String reason, boolean isError) {}

  final IrModule module;
  private final Release release;

  /** The releases of each construct that the module's own lacks. */
  final List<ReleaseRange> misfits = new ArrayList<>();

  private final List<Finding> findings = new ArrayList<>();
  private @Nullable GlobalValue owner;
  private @Nullable Object subject;
  private boolean inDebugInfo;

  Report(IrModule module) {
    this.module = module;
    this.release = module.release();
  }

  Release release() {
    return release;
  }

  DataLayout layout() {
    return module.dataLayout();
  }

  /** Whether a rule that came with the release {@code first} binds this module. */
  boolean from(Release first) {
    return release.ordinal() >= first.ordinal();
  }

  void enter(@Nullable GlobalValue global) {
    owner = global;
    subject = null;
  }

  /** Names the instruction, block, record, node or words that faults are about from now on. */
  void at(@Nullable Object newSubject) {
    subject = newSubject;
  }

  @Nullable Object subject() {
    return subject;
  }

  /** While this is on, faults are only warnings. Returns what it was. */
  boolean inDebugInfo(boolean inside) {
    boolean before = inDebugInfo;
    inDebugInfo = inside;
    return before;
  }

  int count() {
    return findings.size();
  }

  void fail(String reason) {
    findings.add(new Finding(owner, subject, reason, !inDebugInfo));
  }

  void fail(Release first, String reason) {
    if (from(first)) {
      fail(reason);
    }
  }

  boolean require(boolean holds, String rule) {
    if (!holds) {
      fail(rule);
    }
    return holds;
  }

  /** For a rule that LLVM has enforced since the release {@code first}. */
  boolean require(boolean holds, Release first, String rule) {
    if (!holds) {
      fail(first, rule);
    }
    return holds;
  }

  void require(Feature feature) {
    require(feature.releases(), feature.description());
  }

  /** What a release lacks cannot be written for it, so this is an error in debug info too. */
  boolean require(ReleaseRange releases, String construct) {
    boolean exists = releases.contains(release());
    if (!exists) {
      findings.add(new Finding(owner, subject, releases.whyNot(construct, release()), true));
      misfits.add(releases);
    }
    return exists;
  }

  void requireAlignment(long bytes) {
    if (Long.compareUnsigned(bytes, Align.MAX.bytes()) > 0) {
      fail("an alignment must be at most 2^32");
    } else if (bytes > 1L << 29) {
      require(Feature.ALIGNMENT_OVER_2_POW_29);
    }
  }

  /** A name or string from the input, fit to be shown. */
  static String quote(String byteString) {
    return '"' + ByteStrings.escape(byteString) + '"';
  }

  /**
   * With {@code alone}, no other function is looked at, since other threads may be changing them.
   */
  List<Fault> takeFaults(boolean alone) {
    if (findings.isEmpty()) {
      return List.of();
    }
    List<Fault> faults = new ArrayList<>();
    Places places = new Places(alone ? IrPrinter.isolated(module) : IrPrinter.of(module));
    for (Finding finding : findings) {
      String place = places.describe(finding.owner, finding.subject);
      faults.add(new Fault(place, finding.reason, finding.isError));
    }
    findings.clear();
    return faults;
  }
}
