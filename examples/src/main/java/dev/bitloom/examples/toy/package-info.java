/**
 * A compiler for Toy, a small language whose programs a debugger can step through. Start at {@link
 * dev.bitloom.examples.toy.ToyCompiler}.
 *
 * <pre>{@code
 * program    = { "var" name "=" ["-"] number ";" | "fn" name "(" [names] ")" block }
 * block      = "{" { statement } "}"
 * statement  = ["var"] name "=" expression ";" | ["return" | "print"] expression ";"
 *            | "if" expression block ["else" block] | "while" expression block
 * expression = number | name | name "(" [expressions] ")" | "(" expression ")" | "-" expression
 *            | expression operator expression
 * }</pre>
 *
 * <p>Every value is a 32-bit integer that wraps, and zero is false. From tight to loose, the
 * operators are {@code * / %}, {@code + -} and {@code == != < <= > >=}. A division that has no
 * result traps. A function that runs off its end returns zero, and {@code #} starts a comment.
 */
@NullMarked
package dev.bitloom.examples.toy;

import org.jspecify.annotations.NullMarked;
