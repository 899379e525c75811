package dev.bitloom.bitcode.internal.container;

import dev.bitloom.bitcode.BitcodeReader;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.UnsupportedIrException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Takes the modules out of any file that holds bitcode. */
public final class Containers {
  /** A universal file may hold archives, whose members may be objects. */
  private static final int MAX_NESTING = 3;

  private final List<Piece> pieces = new ArrayList<>();

  /** Sections and architectures can overlap, so what is copied out of them is bounded. */
  private long bytesLeft;

  private Containers(byte[] file) {
    bytesLeft = (long) MAX_NESTING * file.length;
  }

  /** Whether the file is an archive, an object file, or bitcode with several modules. */
  public static boolean isContainer(byte[] file) {
    if (BitcodeReader.isBitcode(file)) {
      return ModuleSplitter.holdsSeveral(ByteBuffer.wrap(file));
    }
    return isObject(file) || Archive.isArchive(file);
  }

  /** Whether the bytes are the bitcode of one module, which can be read where it lies. */
  public static boolean isOneModule(ByteBuffer file) {
    byte[] start = new byte[Math.min(file.remaining(), Integer.BYTES)];
    file.get(file.position(), start);
    return BitcodeReader.isBitcode(start) && !ModuleSplitter.holdsSeveral(file);
  }

  /** Whether the file is an ELF, Mach-O, COFF or WebAssembly file, with or without bitcode. */
  public static boolean isObject(byte[] file) {
    Region region = new Region(file);
    return region.startsWith(ElfFile.MAGIC)
        || MachOFile.isThin(region)
        || MachOFile.isUniversal(region)
        || region.startsWith(WasmFile.MAGIC)
        || CoffFile.isOne(region);
  }

  static boolean isBitcodeSection(String name) {
    return name.equals(".llvmbc") || name.equals(".llvm.lto");
  }

  /** A thin archive as one that holds the files which it names; any other contents as they are. */
  public static byte[] withThinMembers(byte[] contents, Path file) throws IOException {
    if (!new Region(contents).startsWith(Archive.THIN_MAGIC)) {
      return contents;
    }
    Archive thin = new ArchiveReader().readThin(new Region(contents));
    List<Archive.Member> members = new ArrayList<>();
    for (Archive.Member member : thin.members()) {
      Path path = file.resolveSibling(ByteStrings.toText(member.name()));
      byte[] bytes = Files.isRegularFile(path) ? Files.readAllBytes(path) : new byte[0];
      // An archive from elsewhere must not get just any file copied into the output.
      if (!BitcodeReader.isBitcode(bytes) && !isObject(bytes)) {
        throw new InvalidIrException(
            place(member.name(), ""),
            "this thin archive's member is missing, or is no object file");
      }
      members.add(
          new Archive.Member(
              ByteStrings.fromText(String.valueOf(path.getFileName())), bytes, member.symbols()));
    }
    return new Archive(thin.flavor(), thin.indexed(), members).toByteArray();
  }

  /** Every module in the file, in order. None has been decoded. */
  public static List<Piece> modules(byte[] file) {
    Containers containers = new Containers(file);
    containers.add("", file, 0);
    return containers.pieces;
  }

  /** The same, refusing a file that has none. */
  public static List<Piece> requireModules(byte[] file) {
    List<Piece> pieces = modules(file);
    if (pieces.isEmpty()) {
      throw noBitcode();
    }
    return pieces;
  }

  /** A fault in an archive's member, with the member's name before its place. */
  public static IrException inMember(String member, IrException fault) {
    String location = place(member, fault.location());
    IrException placed =
        fault instanceof UnsupportedIrException
            ? new UnsupportedIrException(location, fault.reason())
            : new InvalidIrException(location, fault.reason());
    placed.initCause(fault);
    return placed;
  }

  /** A place within a member, if there is one. */
  public static String place(String member, String location) {
    if (member.isEmpty()) {
      return location;
    }
    return "member " + ByteStrings.escape(member) + (location.isEmpty() ? "" : ", " + location);
  }

  /** The bitcode of the only module in the file. */
  public static byte[] onlyModule(byte[] file) {
    List<Piece> pieces = requireModules(file);
    if (pieces.size() > 1) {
      throw new UnsupportedIrException(
          "the file holds " + pieces.size() + " modules; extract them first");
    }
    return pieces.get(0).bitcode();
  }

  static UnsupportedIrException noBitcode() {
    return new UnsupportedIrException(
        "the file holds no bitcode; compile with -flto or -fembed-bitcode to get some");
  }

  private void add(String member, byte[] file, int depth) {
    Region region = new Region(file);
    if (BitcodeReader.isBitcode(file)) {
      for (byte[] module : ModuleSplitter.split(file)) {
        pieces.add(new Piece(member, module));
      }
    } else if (depth == MAX_NESTING) {
      if (isContainer(file)) {
        throw new UnsupportedIrException("containers nest more than " + MAX_NESTING + " deep");
      }
    } else if (Archive.isArchive(file)) {
      addMembers(Archive.read(file), depth + 1);
    } else {
      for (Region part : parts(region)) {
        bytesLeft -= part.length();
        if (bytesLeft < 0) {
          throw part.fault("the parts of the file overlap");
        }
        add(member, part.bytes(), depth + 1);
      }
    }
  }

  private void addMembers(Archive archive, int depth) {
    for (Archive.Member member : archive.members()) {
      try {
        add(member.name(), member.contents(), depth);
      } catch (IrException e) {
        throw inMember(member.name(), e);
      }
    }
  }

  private static List<Region> parts(Region file) {
    if (file.startsWith(ElfFile.MAGIC)) {
      ElfFile elf = new ElfFile(file);
      return elf.bitcodeSections().stream().map(elf::contents).toList();
    }
    if (MachOFile.isUniversal(file)) {
      return MachOFile.architectures(file);
    }
    if (file.startsWith(WasmFile.MAGIC)) {
      return WasmFile.bitcodeSections(file);
    }
    if (CoffFile.isOne(file)) {
      return CoffFile.bitcodeSections(file);
    }
    return MachOFile.isThin(file) ? MachOFile.bitcodeSections(file) : List.of();
  }
}
