package dev.bitloom.ir.debug;

/**
 * One value of an {@linkplain DebugTypes#enumeration enumeration}.
 *
 * @param name its name in the source
 * @param value its value, which is read as unsigned if the enumeration's integer type is
 */
public record Enumerator(String name, long value) {}
