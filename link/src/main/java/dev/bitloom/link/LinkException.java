package dev.bitloom.link;

import com.google.common.collect.ImmutableList;
import java.util.List;

/** The inputs of a link clash. */
public final class LinkException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ImmutableList<String> clashes;

  LinkException(List<String> clashes) {
    super(String.join("; ", clashes));
    this.clashes = ImmutableList.copyOf(clashes);
  }

  /** Every clash, each with the names of both inputs. */
  public List<String> clashes() {
    return clashes;
  }
}
