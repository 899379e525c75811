package dev.bitloom.bitcode.internal.container;

import dev.bitloom.bitcode.BitcodeReader;
import dev.bitloom.bitcode.internal.container.Archive.Member;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.UnsupportedIrException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Rewrites every module in an archive, or in a file of several, and keeps all else. An archive's
 * symbol index is made anew from the rewritten modules.
 */
public final class ContainerRewriter {
  /** A module after its step, and its new bitcode. */
  public static final class Rewritten {
    private final IrModule module;
    private final byte[] bitcode;

    public Rewritten(IrModule module, byte[] bitcode) {
      this.module = module;
      this.bitcode = bitcode;
    }
  }

  /** What is done to each module. */
  public interface Step {
    /** Is told all the modules of a bitcode file, such as a split unit's two, before the first. */
    default void begin(List<byte[]> unit) {}

    Rewritten apply(Piece piece);

    /** Takes a remark for the user. */
    void note(String remark);
  }

  private final Step step;
  private int moduleCount;
  private int embeddedCount;

  private ContainerRewriter(Step step) {
    this.step = step;
  }

  /** Rewrites an archive, an object or a bitcode file. */
  public static byte[] rewrite(byte[] file, Step step) {
    ContainerRewriter rewriter = new ContainerRewriter(step);
    byte[] result =
        Archive.isArchive(file)
            ? rewriter.rewriteArchive(Archive.read(file))
            : rewriter.rewriteMember(new Member("", file, List.of())).contents();
    if (rewriter.moduleCount == 0 && !Archive.isArchive(file)) {
      throw Containers.noBitcode();
    }
    if (rewriter.embeddedCount > 0) {
      step.note(
          "rewrote the bitcode in "
              + rewriter.embeddedCount
              + " object file(s); their machine code is as it was");
    }
    return result;
  }

  private byte[] rewriteArchive(Archive archive) {
    List<Member> members = new ArrayList<>();
    boolean hasObjects = false;
    for (Member member : archive.members()) {
      hasObjects |= !BitcodeReader.isBitcode(member.contents());
      try {
        members.add(rewriteMember(member));
      } catch (IrException e) {
        throw Containers.inMember(member.name(), e);
      }
    }
    if (moduleCount == 0 && !members.isEmpty()) {
      throw Containers.noBitcode();
    }

    // The symbols of machine code are known only from the old index, and half an index misleads.
    return new Archive(archive.flavor(), archive.indexed() || !hasObjects, members).toByteArray();
  }

  private Member rewriteMember(Member member) {
    byte[] contents = member.contents();
    if (BitcodeReader.isBitcode(contents)) {
      SymbolNames symbols = new SymbolNames(member.symbols());
      return new Member(
          member.name(), rewriteStream(member.name(), contents, symbols), symbols.list());
    }
    if (Containers.modules(contents).isEmpty()) {
      return member;
    }
    Region region = new Region(contents);
    if (!region.startsWith(ElfFile.MAGIC)) {
      throw new UnsupportedIrException(
          "bitcode can be replaced only in ELF objects; extract it first");
    }
    ElfFile object = new ElfFile(region);
    Map<Integer, byte[]> sections = new HashMap<>();
    for (int index : object.bitcodeSections()) {
      byte[] section = object.contents(index).bytes();
      if (BitcodeReader.isBitcode(section)) {
        sections.put(index, rewriteStream(member.name(), section, new SymbolNames(List.of())));
      }
    }
    embeddedCount++;
    return new Member(member.name(), object.with(sections), member.symbols());
  }

  private byte[] rewriteStream(String member, byte[] file, SymbolNames symbols) {
    List<byte[]> rewritten = new ArrayList<>();
    List<byte[]> unit = ModuleSplitter.split(file);
    step.begin(unit);
    for (byte[] bitcode : unit) {
      Rewritten result = step.apply(new Piece(member, bitcode));
      symbols.addDefinitions(result.module);
      rewritten.add(result.bitcode);
      moduleCount++;
    }
    return ModuleSplitter.join(rewritten);
  }
}
