package dev.bitloom.parser.internal;

import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalValue.DllStorage;
import dev.bitloom.ir.GlobalValue.ThreadLocalMode;
import dev.bitloom.ir.GlobalValue.UnnamedAddress;
import dev.bitloom.ir.GlobalValue.Visibility;
import dev.bitloom.ir.Linkage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The words that open any global's header: linkage, preemption, visibility and storage. */
final class Qualifiers {
  private static final Linkage[] LINKAGES = Linkage.values();
  private static final Visibility[] VISIBILITIES = Visibility.values();
  private static final DllStorage[] STORAGES = {DllStorage.DLLIMPORT, DllStorage.DLLEXPORT};
  private static final UnnamedAddress[] ADDRESSES = UnnamedAddress.values();
  private static final ThreadLocalMode[] MODES = {
    ThreadLocalMode.LOCALDYNAMIC, ThreadLocalMode.INITIALEXEC, ThreadLocalMode.LOCALEXEC
  };

  private final Tokens in;
  private final @Nullable Linkage written;
  private final boolean dsoLocal;
  private final Visibility visibility;
  private final DllStorage storage;
  private ThreadLocalMode threadLocal = ThreadLocalMode.NONE;
  private UnnamedAddress address = UnnamedAddress.NONE;

  Qualifiers(Tokens in) {
    this.in = in;
    int at = in.start;
    written = in.acceptOneOf(LINKAGES);
    dsoLocal = !in.accept(Word.DSO_PREEMPTABLE) && in.accept(Word.DSO_LOCAL);
    if (in.word().equals("default")) {
      in.next();
    }
    visibility = Objects.requireNonNullElse(in.acceptOneOf(VISIBILITIES), Visibility.DEFAULT);
    storage = Objects.requireNonNullElse(in.acceptOneOf(STORAGES), DllStorage.DEFAULT);
    if (dsoLocal && storage == DllStorage.DLLIMPORT) {
      throw in.source.invalid(at, "a dllimport global cannot be dso_local");
    }
    if (written != null && written.isLocal() && visibility != Visibility.DEFAULT) {
      throw in.source.invalid(at, "a global with local linkage must have default visibility");
    }
  }

  Linkage linkage() {
    return written == null ? Linkage.EXTERNAL : written;
  }

  /** Whether a variable with this header has no initializer. */
  boolean declaresOnly() {
    return written == Linkage.EXTERNAL || written == Linkage.EXTERN_WEAK;
  }

  void readThreadLocal() {
    if (in.accept(Word.THREAD_LOCAL)) {
      threadLocal = ThreadLocalMode.GENERALDYNAMIC;
      if (in.accept(Token.OPEN_PAREN)) {
        threadLocal = in.expectOneOf(MODES, "a model such as 'localdynamic'");
        in.expect(Token.CLOSE_PAREN);
      }
    }
  }

  void readUnnamedAddress() {
    address = Objects.requireNonNullElse(in.acceptOneOf(ADDRESSES), UnnamedAddress.NONE);
  }

  void applyTo(GlobalValue global) {
    global.setLinkage(linkage());
    global.setDsoLocal(dsoLocal);
    global.setVisibility(visibility);
    global.setDllStorage(storage);
    global.setThreadLocalMode(threadLocal);
    global.setUnnamedAddress(address);
  }
}
