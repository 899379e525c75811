package dev.bitloom.cli.internal.server;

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
    if (json.isAtEnd()) {
      return null;
    }
    long id = 0;
    List<String> arguments = new ArrayList<>();
    String sandbox = "";
    boolean cancels = false;
    for (boolean more = json.begin('{', '}'); more; more = json.next('}')) {
      String field = json.key();
      if (json.skipNull()) {
        continue;
      }
      switch (field) {
        case "requestId", "request_id" -> id = json.integer();
        case "sandboxDir", "sandbox_dir" -> sandbox = json.string();
        case "cancel" -> cancels = json.scalar().equals("true");
        case "arguments" -> {
          for (boolean words = json.begin('[', ']'); words; words = json.next(']')) {
            arguments.add(json.string());
          }
        }
        default -> json.skipValue();
      }
    }
    return new WorkRequest(id, arguments, sandbox, cancels);
  }
}
