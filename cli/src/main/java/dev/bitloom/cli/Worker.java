package dev.bitloom.cli;

import dev.bitloom.ir.internal.Limits;

/** A thread with room for IR that is nested as deeply as the limits allow. */
abstract class Worker extends Thread {
  Worker() {
    super(null, null, "bitloom", Limits.STACK_BYTES);
  }

  @Override
  public abstract void run();
}
