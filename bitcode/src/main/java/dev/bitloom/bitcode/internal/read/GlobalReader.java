package dev.bitloom.bitcode.internal.read;

import dev.bitloom.bitcode.internal.format.AppleTargets;
import dev.bitloom.bitcode.internal.format.BlockId;
import dev.bitloom.bitcode.internal.format.ModuleCode;
import dev.bitloom.bitcode.internal.format.Wire;
import dev.bitloom.ir.Comdat;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalValue.DllStorage;
import dev.bitloom.ir.GlobalValue.Visibility;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.GlobalVariable.SanitizerMark;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UnsupportedIrException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the module's records of variables, functions, aliases and comdats. Each has grown at its
 * end over the releases, so an operand that is absent takes its default.
 */
final class GlobalReader {
  private static final int OLD_DLLIMPORT_LINKAGE = 5;
  private static final int OLD_DLLEXPORT_LINKAGE = 6;

  /** The weak and linkonce linkages that implied a comdat, as a set of bits. */
  private static final int OLD_COMDAT_LINKAGES = 1 << 1 | 1 << 4 | 1 << 10 | 1 << 11;

  private static final SanitizerMark[] MARKS = SanitizerMark.values();

  private enum Role {
    INITIALIZER,
    ALIASEE,
    RESOLVER,
    PROLOGUE,
    PREFIX,
    PERSONALITY
  }

  /** A global's use of a constant, which comes later in the file. */
  private record Link(GlobalValue global, Role role, long valueId, long position, int code) {}

  private final ModuleTables tables;
  private final IrModule module;
  private final RecordCursor record;
  private final String stringTable;
  private final List<String> sections = new ArrayList<>(List.of(""));
  private final List<String> collectors = new ArrayList<>(List.of(""));
  private final List<Comdat> comdats = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();
  private final List<GlobalObject> implicitComdats = new ArrayList<>();
  private final List<IrFunction> definitions = new ArrayList<>();
  private long linkageCode;

  GlobalReader(ModuleTables tables, RecordCursor record, String stringTable) {
    this.tables = tables;
    this.module = tables.module;
    this.record = record;
    this.stringTable = stringTable;
  }

  /** The functions that have bodies, in the order of those. */
  List<IrFunction> definitions() {
    return definitions;
  }

  void readRecord() {
    switch (record.code()) {
      case ModuleCode.SECTION_NAME -> sections.add(record.restAsString());
      case ModuleCode.GC_NAME -> collectors.add(record.restAsString());
      case ModuleCode.COMDAT -> readComdat();
      case ModuleCode.GLOBAL_VARIABLE -> tables.values.add(module.add(readVariable()));
      case ModuleCode.FUNCTION -> tables.values.add(module.add(readFunction()));
      case ModuleCode.ALIAS, ModuleCode.ALIAS_OLD -> tables.values.add(module.add(readAlias()));
      case ModuleCode.IFUNC -> tables.values.add(module.add(readIFunc()));
      default -> throw record.unknownRecord();
    }
    record.expectEnd();
  }

  /** Completes the globals, once their names and the module's constants have been read. */
  void finish() {
    for (Link link : links) {
      try {
        connect(link.global, link.role, tables.values.constant(link.valueId));
      } catch (IrException e) {
        throw e.at(record.place(link.position, BlockId.MODULE, link.code));
      }
    }
    if (!implicitComdats.isEmpty() && !AppleTargets.includes(module.targetTriple())) {
      for (GlobalObject global : implicitComdats) {
        global.setComdat(global.name().isEmpty() ? null : module.comdat(global.name()));
      }
    }
  }

  private static void connect(GlobalValue global, Role role, Constant constant) {
    switch (role) {
      case INITIALIZER -> ((GlobalVariable) global).setInitializer(constant);
      case ALIASEE -> ((GlobalAlias) global).setAliasee(constant);
      case RESOLVER -> ((GlobalIFunc) global).setResolver(constant);
      case PROLOGUE -> ((IrFunction) global).setPrologueData(constant);
      case PREFIX -> ((IrFunction) global).setPrefixData(constant);
      case PERSONALITY -> ((IrFunction) global).setPersonality(constant);
    }
  }

  private void readComdat() {
    String name = nextName();
    Comdat.Selection selection = Wire.COMDAT_SELECTION.decode(record.next());
    Comdat comdat = module.comdat(hasStringTable() ? name : record.nextString(record.nextInt()));
    comdat.setSelection(selection);
    comdats.add(comdat);
  }

  private GlobalVariable readVariable() {
    String name = nextName();
    Type type = record.nextType();
    int bits = record.nextInt();
    GlobalVariable variable =
        (bits & Wire.VARIABLE_EXPLICIT_TYPE) != 0
            ? new GlobalVariable(module, name, type, bits >>> Wire.VARIABLE_ADDRESS_SPACE_SHIFT)
            : new GlobalVariable(module, name, TypeList.pointee(type), type.addressSpace());
    variable.setConstant((bits & Wire.VARIABLE_CONSTANT) != 0);
    linkIfPresent(variable, Role.INITIALIZER, record.next());
    readLinkage(variable);
    readPlacement(variable);
    readVisibility(variable);
    variable.setThreadLocalMode(Wire.THREAD_LOCAL.decode(record.nextOr(0)));
    variable.setUnnamedAddress(Wire.UNNAMED_ADDRESS.decode(record.nextOr(0)));
    variable.setExternallyInitialized(record.nextOr(0) != 0);
    readDllStorage(variable);
    readComdatUse(variable);
    variable.setAttributes(tables.attributes.list(record.nextOr(0)));
    variable.setDsoLocal(record.nextOr(0) != 0);
    readPartition(variable);
    readSanitizerMarks(variable);
    variable.setCodeModel(Wire.CODE_MODEL.decode(record.nextOr(0)));
    return variable;
  }

  private IrFunction readFunction() {
    String name = nextName();
    Type stated = record.nextType();
    FunctionType type = TypeList.function(stated.isPointer() ? TypeList.pointee(stated) : stated);
    tables.budget.spendReferences(type.parameterCount());
    // The function's own type depends on the address space, which is 15 operands on.
    int spaceIndex = record.size() - record.remaining() + 15;
    int space = spaceIndex < record.size() ? RecordCursor.toInt(record.get(spaceIndex)) : 0;
    IrFunction function = new IrFunction(module, name, type, space);
    function.setCallingConvention(CallReader.convention(record.next()));
    if (!record.nextBoolean()) {
      definitions.add(function);
    }
    readLinkage(function);
    function.setAttributes(tables.attributes.list(record.next()));
    readPlacement(function);
    readVisibility(function);
    function.setGarbageCollector(ModuleTables.entry(collectors, record.nextOr(0), "collector"));
    function.setUnnamedAddress(Wire.UNNAMED_ADDRESS.decode(record.nextOr(0)));
    linkIfPresent(function, Role.PROLOGUE, record.nextOr(0));
    readDllStorage(function);
    readComdatUse(function);
    linkIfPresent(function, Role.PREFIX, record.nextOr(0));
    linkIfPresent(function, Role.PERSONALITY, record.nextOr(0));
    function.setDsoLocal(record.nextOr(0) != 0);
    if (record.hasNext()) {
      record.skip();
    }
    readPartition(function);
    return function;
  }

  private GlobalAlias readAlias() {
    String name = nextName();
    Type type = record.nextType();
    GlobalAlias alias =
        record.code() == ModuleCode.ALIAS
            ? new GlobalAlias(module, name, type, record.nextInt())
            : new GlobalAlias(module, name, TypeList.pointee(type), type.addressSpace());
    link(alias, Role.ALIASEE, record.next());
    readLinkage(alias);
    readVisibility(alias);
    readDllStorage(alias);
    alias.setThreadLocalMode(Wire.THREAD_LOCAL.decode(record.nextOr(0)));
    alias.setUnnamedAddress(Wire.UNNAMED_ADDRESS.decode(record.nextOr(0)));
    alias.setDsoLocal(record.nextOr(0) != 0);
    readPartition(alias);
    return alias;
  }

  private GlobalIFunc readIFunc() {
    GlobalIFunc ifunc = new GlobalIFunc(module, nextName(), record.nextType(), record.nextInt());
    link(ifunc, Role.RESOLVER, record.next());
    readLinkage(ifunc);
    readVisibility(ifunc);
    ifunc.setDsoLocal(record.nextOr(0) != 0);
    readPartition(ifunc);
    return ifunc;
  }

  private void readLinkage(GlobalValue global) {
    linkageCode = record.next();
    global.setLinkage(Wire.LINKAGE.decode(linkageCode));
  }

  private void readPlacement(GlobalObject global) {
    global.setAlignment(Wire.decodeAlignment(record.next()));
    global.setSection(ModuleTables.entry(sections, record.next(), "section"));
  }

  /** Old files give local symbols a visibility, which never meant anything. */
  private void readVisibility(GlobalValue global) {
    Visibility visibility = Wire.VISIBILITY.decode(record.nextOr(0));
    global.setVisibility(global.linkage().isLocal() ? Visibility.DEFAULT : visibility);
  }

  private void readDllStorage(GlobalValue global) {
    if (record.hasNext()) {
      global.setDllStorage(Wire.DLL_STORAGE.decode(record.next()));
    } else if (linkageCode == OLD_DLLIMPORT_LINKAGE) {
      global.setDllStorage(DllStorage.DLLIMPORT);
    } else if (linkageCode == OLD_DLLEXPORT_LINKAGE) {
      global.setDllStorage(DllStorage.DLLEXPORT);
    }
  }

  private void readComdatUse(GlobalObject global) {
    if (record.hasNext()) {
      long idPlusOne = record.next();
      global.setComdat(
          idPlusOne == 0 ? null : ModuleTables.entry(comdats, idPlusOne - 1, "comdat"));
    } else if ((OLD_COMDAT_LINKAGES >>> linkageCode & 1) != 0) {
      implicitComdats.add(global);
    }
  }

  private void readPartition(GlobalValue global) {
    if (record.hasNext()) {
      global.setPartition(nextName());
    }
  }

  private void readSanitizerMarks(GlobalVariable variable) {
    long bits = record.nextOr(0);
    if (bits >>> MARKS.length != 0) {
      throw new UnsupportedIrException("the variable has an unknown sanitizer mark");
    }
    for (; bits != 0; bits &= bits - 1) {
      variable.setMark(MARKS[Long.numberOfTrailingZeros(bits)], true);
    }
  }

  private void linkIfPresent(GlobalValue global, Role role, long idPlusOne) {
    if (idPlusOne != 0) {
      link(global, role, idPlusOne - 1);
    }
  }

  private void link(GlobalValue global, Role role, long valueId) {
    links.add(new Link(global, role, valueId, record.stream().entryPosition(), record.code()));
  }

  private boolean hasStringTable() {
    return tables.version >= 2;
  }

  /** An offset and a length in the string table. Without one, a later block has the names. */
  private String nextName() {
    if (!hasStringTable()) {
      return "";
    }
    int offset = record.nextInt();
    int length = record.nextInt();
    if (length == 0) {
      return "";
    }
    if (length > stringTable.length() - offset) {
      throw new InvalidIrException(
          stringTable.isEmpty()
              ? "the string table, which follows the module and holds its names, is missing"
              : "a name lies outside the string table of " + stringTable.length() + " bytes");
    }
    tables.budget.spend(length);
    return stringTable.substring(offset, offset + length);
  }
}
