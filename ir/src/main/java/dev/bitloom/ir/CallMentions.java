package dev.bitloom.ir;

/** The local values in one metadata argument of a call. */
final class CallMentions extends MetadataUser {
  private final Instruction call;
  private final int index;

  CallMentions(Instruction call, int index) {
    this.call = call;
    this.index = index;
  }

  @Override
  boolean mentions(Value value) {
    return call.isAttached()
        && call.operand(index) instanceof MetadataValue argument
        && argument.metadata().wraps(value);
  }

  @Override
  void replaceMentions(Value old, Value replacement) {
    call.setOperand(
        index,
        ((MetadataValue) call.operand(index))
            .mapValues(value -> value == old ? replacement : value));
  }
}
