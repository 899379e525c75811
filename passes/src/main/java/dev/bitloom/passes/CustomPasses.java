package dev.bitloom.passes;

import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the users' passes. That searches the class path, so a built-in name never comes here. */
final class CustomPasses {
  private CustomPasses() {}

  /** The first of the offered passes that has the name, or else the service that has it. */
  static @Nullable CustomPass find(String name, List<? extends CustomPass> offered) {
    for (CustomPass pass : offered) {
      if (pass.name().equals(name)) {
        return pass;
      }
    }
    return byName().get(name);
  }

  static Map<String, CustomPass> byName() {
    Map<String, CustomPass> passes = new TreeMap<>();
    try {
      for (CustomPass pass : ServiceLoader.load(CustomPass.class)) {
        CustomPass rival = passes.put(pass.name(), pass);
        if (rival != null) {
          throw new IllegalArgumentException(
              "both "
                  + rival.getClass().getName()
                  + " and "
                  + pass.getClass().getName()
                  + " are named '"
                  + pass.name()
                  + "'");
        }
      }
    } catch (ServiceConfigurationError | LinkageError e) {
      String cause = e.getCause() == null ? "" : ": " + e.getCause();
      throw new IllegalArgumentException("cannot load a custom pass: " + e.getMessage() + cause, e);
    }
    return passes;
  }
}
