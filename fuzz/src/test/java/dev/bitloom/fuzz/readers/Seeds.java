package dev.bitloom.fuzz.readers;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fixtures.Fixtures;
import dev.bitloom.fuzz.ModuleGenerator;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The well-formed inputs from which Jazzer starts. They need no LLVM. */
final class Seeds {
  private static final int SIZE = 6;

  private Seeds() {}

  private static List<IrModule> modules(int perRelease) {
    List<IrModule> modules = new ArrayList<>();
    Fixtures.modules().forEach(fixture -> modules.add(Bitloom.read(fixture.bytes())));
    for (Release release : Release.values()) {
      for (int i = 0; i < perRelease; i++) {
        modules.add(ModuleGenerator.COVERING.generate(release, modules.size(), SIZE));
      }
    }
    return modules;
  }

  static List<byte[]> bitcode(int perRelease) {
    return modules(perRelease).stream().map(Bitloom::toBitcode).toList();
  }

  static List<byte[]> text(int perRelease) {
    return modules(perRelease).stream().map(Bitloom::toText).map(ByteStrings::bytes).toList();
  }

  static List<byte[]> containers() {
    String module =
        ByteStrings.of(Bitloom.toBitcode(Bitloom.read(ByteStrings.bytes("@g = global i8 0"))));
    String longName = "a-member-with-a-long-name.o/\n";
    // One symbol, in the member that follows the index.
    String gnuIndex = "\0\0\0\1\0\0\0\116g\0";
    String bsdIndex = "\10\0\0\0\0\0\0\0\130\0\0\0\4\0\0\0g\0\0\0";
    return List.of(
            module + module,
            elf(module),
            machO(module),
            universal(machO(module)),
            archive(member("/", gnuIndex) + member("a.o/", module) + member("b.o/", elf(module))),
            archive(member("//", longName) + member("/0", module)),
            archive(member("__.SYMDEF", bsdIndex) + member("#1/4", "a.o\0" + module)))
        .stream()
        .map(ByteStrings::bytes)
        .toList();
  }

  private static String archive(String members) {
    return "!<arch>\n" + members;
  }

  private static String member(String name, String contents) {
    return "%-48s%-10s`\n".formatted(name, contents.length())
        + contents
        + "\n".repeat(contents.length() % 2);
  }

  /** A 64-bit object: its header, three section headers, their names and the module. */
  private static String elf(String module) {
    String names = "\0.llvmbc\0";
    int entry = 64;
    ByteBuffer head = ByteBuffer.allocate(4 * entry).order(LITTLE_ENDIAN);
    head.put(ByteStrings.bytes("\177ELF\2\1\1")).putShort(16, (short) 1).putLong(40, entry);
    head.putShort(58, (short) entry).putShort(60, (short) 3).putShort(62, (short) 1);
    head.putLong(2 * entry + 24, head.capacity()).putLong(2 * entry + 32, names.length());
    head.putInt(3 * entry, 1).putLong(3 * entry + 24, head.capacity() + names.length());
    head.putLong(3 * entry + 32, module.length());
    return ByteStrings.of(head.array()) + names + module;
  }

  /** A 64-bit object: its header, a segment with one section, and the module. */
  private static String machO(String module) {
    int segment = 32;
    int section = segment + 72;
    ByteBuffer head = ByteBuffer.allocate(section + 80).order(LITTLE_ENDIAN);
    int commands = head.capacity() - segment;
    head.putInt(0, 0xFEEDFACF).putInt(16, 1).putInt(20, commands);
    head.putInt(segment, 0x19).putInt(segment + 4, commands).putInt(segment + 64, 1);
    head.put(section, ByteStrings.bytes("__bitcode"))
        .put(section + 16, ByteStrings.bytes("__LLVM"));
    head.putLong(section + 40, module.length()).putInt(section + 48, head.capacity());
    return ByteStrings.of(head.array()) + module;
  }

  private static String universal(String object) {
    ByteBuffer head = ByteBuffer.allocate(28);
    head.putInt(0, 0xCAFEBABE).putInt(4, 1).putInt(16, head.capacity()).putInt(20, object.length());
    return ByteStrings.of(head.array()) + object;
  }
}
