package dev.bitloom.passes.internal.manager;

import java.util.List;

/** A pass that runs other steps at a deeper level of the pipeline's tree. */
public interface Group {
  List<Step> steps();
}
