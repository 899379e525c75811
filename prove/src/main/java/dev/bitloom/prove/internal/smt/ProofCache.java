package dev.bitloom.prove.internal.smt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Remembers the queries that have no solution, or are too hard. The key is a hash of all that the
 * solver is given, so a change to a rule or to the prover is a new query.
 */
public final class ProofCache {
  /** One that starts empty. */
  public static ProofCache inMemory() {
    return new ProofCache();
  }

  private final Map<String, Solver.Answer> answers = new ConcurrentHashMap<>();
  private final Map<String, Solver.Answer> used = new ConcurrentHashMap<>();

  private ProofCache() {}

  /** One with the answers in a file, if there is such a file. */
  public static ProofCache read(Path file) throws IOException {
    ProofCache cache = new ProofCache();
    for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
      String[] words = line.split(" ");
      cache.answers.put(words[0], Solver.Answer.valueOf(words[1]));
    }
    return cache;
  }

  /** Replaces a file with the answers that were asked for, or with all. */
  public void write(Path file, boolean onlyUsed) throws IOException {
    Path folder =
        Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
    Path draft = Files.createTempFile(folder, "proofs", ".tmp");
    Files.write(
        draft,
        (onlyUsed ? used : answers)
            .entrySet().stream().map(entry -> entry.getKey() + " " + entry.getValue()).toList());
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** A solution is never remembered, since its values are needed. */
  Solver.Answer answer(String query, Supplier<Solver.Answer> solver) {
    String key = hash(query);
    Solver.Answer answer = answers.get(key);
    if (answer == null) {
      answer = solver.get();
    }
    if (answer != Solver.Answer.SATISFIABLE) {
      answers.put(key, answer);
      used.put(key, answer);
    }
    return answer;
  }

  private static String hash(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
  }
}
