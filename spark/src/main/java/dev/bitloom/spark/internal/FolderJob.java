package dev.bitloom.spark.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.api.Report;
import dev.bitloom.api.internal.BuildFiles;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Mirrors a folder of modules. The driver lists them, and the executors read and write them. */
record FolderJob(Recipe recipe, String in, String out, @Nullable String report)
    implements Serializable {
  private static final int TASKS_PER_CORE = 4;
  private static final int MOST_FILES_PER_TASK = 1000;

  record Tally(long files, long failures) {}

  /**
   * Runs the job to its end, however many modules are bad.
   *
   * @throws IOException if the folders are unusable, or the report cannot be written
   */
  Tally run(JavaSparkContext spark) throws IOException {
    Storage storage = new Storage(spark.hadoopConfiguration());
    Path source = storage.qualified(in);
    Path target = storage.qualified(out);
    List<Item> items = plan(storage, source, target);
    Broadcast<SerializableConfiguration> settings =
        spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration()));
    List<List<Item>> hands = deal(items, spark.defaultParallelism());
    int attempts = ((TaskSchedulerImpl) spark.sc().taskScheduler()).maxTaskFailures();
    JavaRDD<Tuple2<Boolean, String>> outcomes =
        spark
            .parallelize(hands, hands.size())
            .flatMap(List::iterator)
            .flatMap(
                item -> {
                  boolean last = TaskContext.get().attemptNumber() + 1 >= attempts;
                  Report result =
                      new FileWork(new Storage(settings.value().value()), item)
                          .run(recipe, source, target, last);
                  return Stream.ofNullable(result)
                      .map(row -> new Tuple2<>(row.ok(), row.toJson()))
                      .iterator();
                })
            .persist(StorageLevel.MEMORY_AND_DISK());
    try {
      long failures = outcomes.filter(outcome -> !outcome._1()).count();
      if (report != null) {
        writeReport(outcomes.toLocalIterator(), storage, storage.qualified(report));
      }
      return new Tally(outcomes.count(), failures);
    } finally {
      outcomes.unpersist();
    }
  }

  private List<Item> plan(Storage storage, Path source, Path target) throws IOException {
    if (!storage.isFolder(source)) {
      throw new IOException(source + " is not a folder");
    }
    // Spark may run a task twice, and the second attempt must find the same input.
    if (Storage.holds(target, source)) {
      throw new IOException("the output folder may not be the input folder, or hold it");
    }
    List<Item> items = Listing.of(storage, source, target, recipe.format());
    if (items.isEmpty()) {
      throw new IOException("no module, object or archive in " + source);
    }
    if (report != null) {
      Path file = storage.qualified(report);
      for (Item item : items) {
        if (Storage.below(source, item.name).equals(file)
            || Storage.below(target, item.target).equals(file)) {
          throw new IOException("the report would overwrite the module " + file);
        }
      }
    }
    if (Storage.holds(source, target)) {
      claim(storage, source, target);
    }
    return items;
  }

  /** Deals sorted items like cards, so that the tasks get about as many bytes each. */
  private static List<List<Item>> deal(List<Item> items, int cores) {
    int wanted = Math.max(cores * TASKS_PER_CORE, items.size() / MOST_FILES_PER_TASK + 1);
    List<List<Item>> hands = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      if (i < wanted) {
        hands.add(new ArrayList<>());
      }
      hands.get(i % wanted).add(items.get(i));
    }
    return hands;
  }

  /** Takes a folder inside the input for results, unless it has modules that are not results. */
  private void claim(Storage storage, Path source, Path target) throws IOException {
    Path marker = new Path(target, BuildFiles.OUTPUT_MARKER);
    if (storage.exists(marker)) {
      return;
    }
    if (storage.isFolder(target)
        && !Listing.of(storage, target, source, recipe.format()).isEmpty()) {
      throw new IOException(
          "the output folder " + target + " is inside the input, and has modules of its own");
    }
    storage.output(marker).write(stream -> {});
  }

  private static void writeReport(
      Iterator<Tuple2<Boolean, String>> outcomes, Storage storage, Path file) throws IOException {
    storage
        .output(file)
        .write(
            stream -> {
              while (outcomes.hasNext()) {
                stream.write((outcomes.next()._2() + "\n").getBytes(UTF_8));
              }
            });
  }
}
