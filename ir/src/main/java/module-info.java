/**
 * LLVM IR: types, constants, instructions, attributes, metadata, the verifier and the text form.
 */
module dev.bitloom.ir {
  requires static org.jspecify;
  requires com.google.common;
}
