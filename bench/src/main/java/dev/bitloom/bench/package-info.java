/** Measures bitloom beside LLVM: warm in process, as whole commands, and by the code it makes. */
@NullMarked
package dev.bitloom.bench;

import org.jspecify.annotations.NullMarked;
