package dev.bitloom.ir.debug;

import com.google.common.collect.ImmutableList;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.internal.debug.DebugFlag;
import dev.bitloom.ir.internal.debug.NodeField;
import java.util.Arrays;
import java.util.List;

/** Something to say of a subprogram. It is left out in a release that cannot say it. */
public enum SubprogramFlag {
  /** The compiler made it up, and it is not in the source. */
  ARTIFICIAL("DIFlagArtificial"),
  /** The program starts here, whatever its name. */
  MAIN("DIFlagMainSubprogram", "DISPFlagMainSubprogram"),
  /** It never returns. */
  NO_RETURN("DIFlagNoReturn"),
  /** It is declared to have no side effects; since release 9. */
  PURE("DISPFlagPure"),
  /** It is declared to be recursive; since release 9. */
  RECURSIVE("DISPFlagRecursive"),
  /** It only passes the call on to another. */
  THUNK("DIFlagThunk");

  private final ImmutableList<String> spellings;

  SubprogramFlag(String... spellings) {
    this.spellings = ImmutableList.copyOf(spellings);
  }

  /** The names that these flags have in one of a subprogram's two fields of flags. */
  static List<String> namesIn(NodeField.Kind field, Release release, SubprogramFlag... flags) {
    return DebugFlag.of(field).stream()
        .filter(known -> known.releases().contains(release))
        .map(DebugFlag::name)
        .filter(name -> Arrays.stream(flags).anyMatch(flag -> flag.spellings.contains(name)))
        .toList();
  }
}
