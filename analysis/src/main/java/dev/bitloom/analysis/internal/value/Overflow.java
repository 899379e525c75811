package dev.bitloom.analysis.internal.value;

/** Whether the exact result of an operation lies outside its type. */
public enum Overflow {
  NEVER,
  MAYBE,
  ALWAYS_LOW,
  ALWAYS_HIGH
}
