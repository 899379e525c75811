package dev.bitloom.bitcode.internal.read;

import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;

/** The values that a metadata block can name: the module's, or those and one function's. */
interface ValueSource {
  /** The value with this absolute id, which must exist already. */
  Value value(long id);

  /** The value with this absolute id and type; in a function, a stand-in if it is defined later. */
  Value value(long id, Type type);
}
