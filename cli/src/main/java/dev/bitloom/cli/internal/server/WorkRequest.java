package dev.bitloom.cli.internal.server;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Bazel asks of a persistent worker.
 *
 * @param id zero, unless Bazel sends several requests at a time
 * @param sandbox the request's working folder, relative to the worker's
 */
record WorkRequest(long id, List<String> arguments, String sandbox, boolean cancels) {
  /** Null at the end of the input. As in any protocol buffer, unknown fields are passed over. */
  static @Nullable WorkRequest read(JsonReader json) throws IOException {
    try {
      return isAtEnd(json) ? null : readFields(json);
    } catch (EOFException
        | MalformedJsonException
        | IllegalStateException
        | NumberFormatException e) {
      String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new IOException("a work request is malformed at " + json.getPath() + ": " + reason, e);
    }
  }

  private static boolean isAtEnd(JsonReader json) throws IOException {
    try {
      return json.peek() == JsonToken.END_DOCUMENT;
    } catch (EOFException noRequestAtAll) {
      return true;
    }
  }

  private static WorkRequest readFields(JsonReader json) throws IOException {
    long id = 0;
    List<String> arguments = new ArrayList<>();
    String sandbox = "";
    boolean cancels = false;
    json.beginObject();
    while (json.hasNext()) {
      String field = json.nextName();
      switch (json.peek() == JsonToken.NULL ? "" : field) {
        case "requestId", "request_id" -> id = json.nextLong();
        case "sandboxDir", "sandbox_dir" -> sandbox = json.nextString();
        case "cancel" -> cancels = json.nextBoolean();
        case "arguments" -> {
          json.beginArray();
          while (json.hasNext()) {
            arguments.add(json.nextString());
          }
          json.endArray();
        }
        default -> json.skipValue();
      }
    }
    json.endObject();
    return new WorkRequest(id, arguments, sandbox, cancels);
  }
}
