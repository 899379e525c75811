package dev.bitloom.fuzz.internal.campaign;

import dev.bitloom.ir.IrModule;

/**
 * The first case of some cause.
 *
 * @param module reduced, unless it was invalid from the start or something hung
 */
public record Finding(String cause, long seed, IrModule module, String detail) {}
