package dev.bitloom.parser.internal;

import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.DataLayout;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.debug.DebugIntrinsics;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import java.util.ArrayList;
import java.util.List;

/**
 * Parses a module in two rounds. The first reads what others refer to, wherever it stands: the
 * target, types, attribute groups, comdats and the headers of globals. The second goes through the
 * text in order and reads all the rest.
 */
final class ModuleParser {
  private static final List<String> WORDS =
      List.of("define", "declare", "attributes", "target", "source_filename", "module");

  private final Parsers parsers;
  private final Tokens in;
  private final IrModule module;
  private final HeaderParser headers;
  private final BodyParser bodies;
  private final GlobalParser globals;
  private final List<String> notes;
  private final StringBuilder assembly = new StringBuilder();

  ModuleParser(Source source, IrModule module, List<String> notes) {
    this.parsers = new Parsers(source, module);
    this.in = parsers.in;
    this.module = module;
    this.headers = new HeaderParser(parsers);
    this.bodies = new BodyParser(parsers);
    this.globals = new GlobalParser(parsers, bodies);
    this.notes = notes;
  }

  IrModule parse() {
    try {
      return read();
    } catch (StackOverflowError e) {
      // Nesting is bounded, but a caller's thread may have too small a stack to reach the bound.
      throw in.source.unsupported(in.start, "this nests too deeply for the thread's stack");
    }
  }

  private IrModule read() {
    List<Outline.Entry> entries = Outline.of(in);
    for (Outline.Kind kind : Outline.Kind.values()) {
      for (Outline.Entry entry : entries) {
        if (entry.kind == kind) {
          readAhead(entry);
        }
      }
      if (kind == Outline.Kind.TYPE) {
        parsers.types.endDefinitions();
      }
    }
    readInOrder(entries);
    finish();
    return module;
  }

  private void readAhead(Outline.Entry entry) {
    in.seek(entry.start);
    try {
      switch (entry.kind) {
        case TARGET -> target();
        case TYPE -> parsers.types.definition();
        case ATTRIBUTE_GROUP -> parsers.attributes.group();
        case COMDAT -> globals.comdatDefinition();
        case GLOBAL -> headers.header(entry);
      }
    } catch (IrException e) {
      throw in.source.locate(entry.start, e);
    }
    entry.resume = in.start;
  }

  private void readInOrder(List<Outline.Entry> entries) {
    int next = 0;
    boolean inPreamble = true;
    in.seek(0);
    while (in.token != Token.END) {
      int at = in.start;
      if (in.keyword != Word.TARGET && in.keyword != Word.SOURCE_FILENAME) {
        inPreamble = false;
      } else if (in.keyword == Word.TARGET && !inPreamble) {
        in.require(Feature.LATE_TARGET, at);
      }
      while (next < entries.size() && entries.get(next).start < at) {
        next++;
      }
      Outline.Entry entry = next < entries.size() ? entries.get(next) : null;
      try {
        if (entry == null || entry.start != at) {
          otherDefinition();
        } else if (entry.global != null) {
          globals.finish(entry.global, entry);
        } else {
          in.seek(entry.resume);
        }
      } catch (IrException e) {
        throw in.source.locate(at, e);
      }
    }
  }

  private void target() {
    in.next();
    boolean isTriple = in.accept(Word.TRIPLE);
    if (!isTriple && !in.accept(Word.DATALAYOUT)) {
      throw in.expected("'triple' or 'datalayout'", List.of("triple", "datalayout"));
    }
    in.expect(Token.EQUAL);
    int at = in.start;
    String text = in.expectString();
    if (isTriple) {
      module.setTargetTriple(text);
      return;
    }
    try {
      module.setDataLayout(DataLayout.parse(text));
    } catch (IrException e) {
      throw in.source.locate(at, e);
    }
    String fault = module.dataLayout().whyNot(in.release);
    if (fault != null) {
      throw in.source.wrongRelease(at, fault, releasesOf(module.dataLayout()));
    }
  }

  /** The nearest releases that take a layout which this one refuses. */
  private ReleaseRange releasesOf(DataLayout layout) {
    Release[] all = Release.values();
    for (int i = in.release.ordinal() - 1; i >= 0; i--) {
      if (layout.whyNot(all[i]) == null) {
        return ReleaseRange.until(all[i].number());
      }
    }
    // If no later release takes it either, the newest will say so.
    return in.release == Release.NEWEST
        ? ReleaseRange.ALL
        : ReleaseRange.since(in.release.number() + 1);
  }

  private void otherDefinition() {
    switch (in.token) {
      case METADATA_ID -> parsers.metadata.definition();
      case METADATA_NAME -> parsers.metadata.namedDefinition();
      case SUMMARY_ID -> skipSummaryEntry();
      case GLOBAL_NAME, GLOBAL_ID, LOCAL_NAME, LOCAL_ID, COMDAT_NAME -> {
        in.next();
        throw in.expected(Token.EQUAL.description);
      }
      default -> directive();
    }
  }

  private void directive() {
    if (in.accept(Word.SOURCE_FILENAME)) {
      in.expect(Token.EQUAL);
      module.setSourceFileName(in.expectString());
    } else if (in.accept(Word.MODULE)) {
      in.expect(Word.ASM);
      assembly.append(in.expectString());
      if (!assembly.isEmpty() && assembly.charAt(assembly.length() - 1) != '\n') {
        assembly.append('\n');
      }
    } else if (in.keyword == Word.USELISTORDER || in.keyword == Word.USELISTORDER_BB) {
      parsers.useLists.directive();
    } else if (in.accept(Word.DEPLIBS, Feature.DEPENDENT_LIBRARIES)) {
      in.expect(Token.EQUAL);
      in.expect(Token.OPEN_SQUARE);
      while (!in.accept(Token.CLOSE_SQUARE)) {
        in.expectString();
        in.accept(Token.COMMA);
      }
      notes.add("dropped deplibs, which means nothing to LLVM");
    } else {
      List<String> words = new ArrayList<>(WORDS);
      words.addAll(AttributeParser.keywords());
      throw in.expected("a definition or a declaration", words);
    }
  }

  /** {@code ^0 = kind: (...)}, or a number in place of the brackets. */
  private void skipSummaryEntry() {
    in.next();
    in.expect(Token.EQUAL);
    if (in.accept(Token.WORD)) {
      in.expect(Token.COLON);
    } else {
      in.expect(Token.LABEL);
    }
    if (!in.skipBrackets()) {
      in.expectUnsigned(-1);
    }
    module.setHasSummary(true);
  }

  private void finish() {
    module.setInlineAsm(assembly.toString());
    parsers.labels.finish();
    parsers.intrinsics.finish();
    parsers.metadata.finish();
    if (bodies.firstRecord() >= 0 && callsDebugIntrinsic()) {
      throw in.source.invalid(
          bodies.firstRecord(), "a module cannot mix debug records with calls of debug intrinsics");
    }
    noteLaterIntrinsics();

    if (parsers.useLists.count() > 0) {
      notes.add("dropped the use-list order (" + parsers.useLists.count() + " directives)");
    }
  }

  /** LLVM accepts these as plain declarations, and fails only when it compiles or runs a call. */
  private void noteLaterIntrinsics() {
    for (IrFunction function : module.functions()) {
      Intrinsic later =
          Intrinsic.declaredBy(function) == Intrinsic.NONE
              ? Intrinsic.byName(function.name())
              : Intrinsic.NONE;
      if (later != Intrinsic.NONE && later.releases().isTooNewFor(in.release)) {
        notes.add(
            later.releases().whyNot(later.baseName(), in.release)
                + "; it stays a plain declaration");
      }
    }
  }

  private boolean callsDebugIntrinsic() {
    if (!DebugIntrinsics.areDeclaredIn(module)) {
      return false;
    }
    for (IrFunction function : module.functions()) {
      for (BasicBlock block : function) {
        for (Instruction instruction : block) {
          if (instruction instanceof Call call && Intrinsic.of(call).isIn("dbg.")) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
