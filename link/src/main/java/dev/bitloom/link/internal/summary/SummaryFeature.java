package dev.bitloom.link.internal.summary;

import dev.bitloom.ir.Release;

/** What summaries gained, and lost, from release to release. */
public enum SummaryFeature {
  INDEX_FLAGS(8),
  ONLY_READ(8),
  ONLY_WRITTEN(9),
  AUTO_HIDE(9),
  VIRTUAL_TABLES(9),
  CONSTANT_FLAG(11),
  FLAGS_IN_TEXT(11),
  BLOCK_COUNT(11, 16),
  VISIBILITY(13),
  LOCAL_UNNAMED_HIDES(15),
  UNIFIED(17),
  TAIL_CALLS(18),
  SEMICOLON_IN_GUID(18),
  IMPORT_TYPE(19),
  GUID_IN_HALVES(20);

  private final int first;
  private final int last;

  SummaryFeature(int first) {
    this(first, Integer.MAX_VALUE);
  }

  SummaryFeature(int first, int last) {
    this.first = first;
    this.last = last;
  }

  public boolean isIn(Release release) {
    return first <= release.number() && release.number() <= last;
  }
}
