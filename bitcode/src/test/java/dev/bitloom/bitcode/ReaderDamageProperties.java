package dev.bitloom.bitcode;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.bitcode.Records.Item;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.ir.IrException;
import dev.bitloom.parser.internal.IrParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** However a file is damaged, it is read or refused with a place. Nothing else is thrown. */
class ReaderDamageProperties {
  private static final long[] EDGES = {
    0, 1, 2, 63, 64, 1L << 31, (1L << 31) - 1, (1L << 32) - 1, 1L << 63, -1
  };
  private static final List<byte[]> FILES =
      Fixtures.modules().stream()
          .map(file -> BitcodeWriter.write(IrParser.parse(file.text())))
          .toList();

  @Property(tries = 2000, seed = "1")
  void flippedAndCutBits(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] file = pick(FILES, random).clone();
    for (int flips = 1 + random.nextInt(3); flips > 0; flips--) {
      file[random.nextInt(file.length)] ^= (byte) (1 << random.nextInt(8));
    }
    readOrRefuse(random.nextInt(8) == 0 ? Arrays.copyOf(file, random.nextInt(file.length)) : file);
  }

  /** Most flipped bits break the container. These changes get past it. */
  @Property(tries = 4000, seed = "2")
  void changedRecords(@ForAll long seed) {
    Random random = new Random(seed);
    readOrRefuse(withChangedRecord(pick(FILES, random), random));
  }

  static byte[] withChangedRecord(byte[] file, Random random) {
    List<Item> blocks = Records.parse(file);
    List<List<Item>> parents = new ArrayList<>();
    collectParents(blocks, parents);
    List<Item> siblings = pick(parents, random);
    Item item = pick(siblings, random);
    int size = item.operands.length;
    int choice = item.children != null ? random.nextInt(2) : random.nextInt(size == 0 ? 4 : 12);
    switch (choice) {
      case 0 -> siblings.remove(item);
      case 1 -> siblings.add(random.nextInt(siblings.size()), item);
      case 2 -> item.code = random.nextInt(68);
      case 3 -> item.operands = Arrays.copyOf(item.operands, random.nextInt(size + 3));
      case 4, 5 -> item.operands[random.nextInt(size)] = EDGES[random.nextInt(EDGES.length)];
      case 6, 7 -> item.operands[random.nextInt(size)] = random.nextInt(40);
      default -> item.operands[random.nextInt(size)] += random.nextInt(7) - 3;
    }
    return Records.bytes(blocks);
  }

  /**
   * Lists each block's contents once for every item in it, so that all items are equally likely.
   */
  private static void collectParents(List<Item> items, List<List<Item>> parents) {
    for (Item item : items) {
      parents.add(items);
      if (item.children != null) {
        collectParents(item.children, parents);
      }
    }
  }

  private static <T> T pick(List<T> list, Random random) {
    return list.get(random.nextInt(list.size()));
  }

  private static void readOrRefuse(byte[] file) {
    try {
      BitcodeReader.read(file);
    } catch (IrException refusal) {
      assertThat(refusal.location()).startsWith("bit ");
    }
  }
}
