package dev.bitloom.cli;

/** A thread with room for IR that is nested as deeply as the limits allow. */
abstract class Worker extends Thread {
  Worker() {
    super(null, null, "bitloom", 64L << 20);
  }

  @Override
  public abstract void run();
}
