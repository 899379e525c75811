package dev.bitloom.bitcode.internal.container;

/** The bitcode of one module, taken from a container. */
public final class Piece {
  private final String member;
  private final byte[] bitcode;

  Piece(String member, byte[] bitcode) {
    this.member = member;
    this.bitcode = bitcode;
  }

  /** The untrusted name of the archive member that held it; empty outside an archive. */
  public String member() {
    return member;
  }

  /** A bitcode file of its own. */
  public byte[] bitcode() {
    return bitcode;
  }
}
