package dev.bitloom.api.internal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words for I/O errors, several of whose messages are nothing but a path. */
public final class IoErrors {
  private IoErrors() {}

  public static String describe(IOException error) {
    if (error instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (error instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (error instanceof FileAlreadyExistsException obstacle) {
      return obstacle.getFile() + " is in the way, and is not a folder";
    }
    String reason = error instanceof FileSystemException e ? e.getReason() : error.getMessage();
    return reason == null ? error.toString() : reason;
  }
}
