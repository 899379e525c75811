package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;
import static dev.bitloom.api.DebugSampler.FILE;
import static dev.bitloom.api.DebugSampler.UNIT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.fixtures.Debugger;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrBuilder;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.NodeBuilder;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.debug.CompileUnit;
import dev.bitloom.ir.debug.DebugExpression;
import dev.bitloom.ir.debug.DebugInfoBuilder;
import dev.bitloom.ir.debug.DebugScope;
import dev.bitloom.ir.debug.DebugStruct;
import dev.bitloom.ir.debug.DebugType;
import dev.bitloom.ir.debug.DebugTypes;
import dev.bitloom.ir.debug.DebugVariable;
import dev.bitloom.ir.debug.SourceLanguage;
import dev.bitloom.ir.debug.SourceLine;
import dev.bitloom.ir.debug.SubprogramFlag;
import dev.bitloom.ir.debug.TypeEncoding;
import dev.bitloom.ir.debug.TypeQualifier;
import dev.bitloom.link.Mover;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DebugInfoBuilderTest {
  private static final String LINUX = "x86_64-unknown-linux-gnu";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Release.class)
  void everyReleaseAcceptsWhatIsBuilt(Release release) {
    DebugSampler sampler = new DebugSampler(release, LINUX, UNIT.withOptimized(true));
    useEveryConstant(sampler);
    String text = acceptedByLlvm(sampler.module);
    assertThat(text).contains(release.number() < 19 ? "call void @llvm.dbg.value" : "#dbg_value");
    assertThat(text).contains(release.number() < 9 ? "DIFlagMainSubprogram" : "DISPFlagMain");
    assertThat(text).contains("linkageName: \"_flagged\"");
    assertThat(text).contains(release.number() < 8 ? "isLocal: true" : "DISPFlagLocalToUnit");
  }

  private static void useEveryConstant(DebugSampler sampler) {
    DebugTypes types = sampler.debug.types();
    for (SourceLanguage language : SourceLanguage.values()) {
      new DebugInfoBuilder(sampler.module, CompileUnit.of(language, FILE).withLineTablesOnly(true));
    }
    for (TypeEncoding encoding : TypeEncoding.values()) {
      types.retain(types.basic(encoding.name(), 64, encoding));
    }
    for (TypeQualifier qualifier : TypeQualifier.values()) {
      types.retain(types.qualified(qualifier, types.pointer(null)));
    }
    IrFunction function = emptyFunction(sampler.module, "_flagged");
    function.setLinkage(Linkage.INTERNAL);
    DebugType type = types.subroutine(null, List.of());
    sampler.debug.subprogram(function, "flagged", FILE.line(20), type, SubprogramFlag.values());
  }

  @ParameterizedTest
  @CsvSource({"7, 4", "9, 4", "14, 4", "14, 5", "22, 4", "22, 5"})
  void gdbSeesWhatWasDescribed(int release, int dwarfVersion) {
    Debugger gdb = Debugger.require(release);
    DebugSampler sampler = new DebugSampler(Release.of(release), gdb.triple(), UNIT);
    sampler.debug.setDwarfVersion(dwarfVersion);
    String answers =
        gdb.debug(
            gdb.build(Bitloom.toBitcode(sampler.module), folder),
            List.of(
                "break included.h:3",
                "run",
                "info source",
                "info args",
                "info locals",
                "print *head.next",
                "whatis head",
                "whatis head.value",
                "print grid",
                "print sign",
                "print/x ALL",
                "print packed",
                "whatis print",
                "ptype handle",
                "ptype text",
                "ptype alias"));
    assertThat(answers.lines().toList())
        .containsAtLeast(
            "Producer is sampler.",
            "Compiled with DWARF " + dwarfVersion + " debugging format.",
            "count = 42",
            "known = 7",
            "halves = {8, 9}",
            "captured = 6",
            "never = <optimized out>",
            "$1 = {value = 2, next = 0x0}",
            "type = list",
            "type = const int",
            "$2 = {{1, 2, 3}, {10, 20, 30}}",
            "$3 = DOWN",
            "$4 = 0xffffffff",
            "$5 = {bits = {low = 5, high = -1}, all = 245}",
            "type = void (*)(char *, void *, ...)",
            "    <incomplete type>",
            "type = char []",
            "type = int &");
  }

  @ParameterizedTest
  @CsvSource({"22, 9", "9, 22"})
  void whatIsBuiltCanBeOptimizedAndConverted(int from, int to) {
    IrModule module = new DebugSampler(Release.of(from), LINUX, UNIT).module;
    Bitloom.optimize(module, "default<O2>");
    Bitloom.convert(module, Release.of(to));
    assertThat(acceptedByLlvm(module)).contains("name: \"captured\"");
  }

  @ParameterizedTest
  @ValueSource(ints = {9, 14, 22})
  void llvmOptimizesWhatIsBuilt(int release) {
    Llvm llvm = Llvm.require(release);
    IrModule module = new DebugSampler(Release.of(release), LINUX, UNIT).module;
    Llvm.Result result = llvm.run("opt", Bitloom.toBitcode(module), "-O2", "-S").orFail();
    assertThat(result.errors()).isEmpty();
    assertThat(result.text()).contains("name: \"never\"");
  }

  @ParameterizedTest
  @CsvSource({"x86_64-pc-windows-msvc, .debug$S", "x86_64-pc-windows-gnu, .debug_info"})
  void theTripleChoosesTheFormat(String triple, String section) {
    IrModule module = new DebugSampler(Release.LLVM_22, triple, UNIT).module;
    Llvm llvm = Llvm.require(22, "llc");
    assertThat(llvm.run("llc", Bitloom.toBitcode(module)).orFail().text()).contains(section);
  }

  @ParameterizedTest
  @ValueSource(ints = {9, 22})
  void aCopyOfAFunctionHasVariablesOfItsOwn(int release) {
    IrModule module = new DebugSampler(Release.of(release), LINUX, UNIT).module;
    Mover.cloneFunction(module.function("main"), "copy");
    assertThat(acceptedByLlvm(module).lines().filter(line -> line.contains("\"never\"")).count())
        .isEqualTo(2);
  }

  @Test
  void aSecondUnitKeepsTheModulesFormat() {
    DebugSampler sampler = new DebugSampler(Release.LLVM_22, LINUX, UNIT);
    sampler.debug.setDwarfVersion(5);
    new DebugInfoBuilder(sampler.module, UNIT);
    assertThat(Bitloom.toText(sampler.module)).contains("!\"Dwarf Version\", i32 5}");
    assertThat(sampler.module.namedMetadata().get("llvm.module.flags")).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {14, 22})
  void describesCodeThatExistsWhileWalkingIt(int release) {
    String text = "define i32 @f(i32 %x) {\n %y = add i32 %x, 1\n ret i32 %y\n}\ndeclare void @g()";
    IrModule module = Bitloom.read(text.getBytes(UTF_8), Release.of(release));
    DebugInfoBuilder debug = new DebugInfoBuilder(module, UNIT);
    DebugType integer = debug.types().basic("int", 32, TypeEncoding.SIGNED);
    for (IrFunction function : module.functions()) {
      if (!function.isDeclaration()) {
        DebugType type = debug.types().subroutine(integer, List.of(integer));
        DebugScope scope = debug.subprogram(function, "f", FILE.line(1), type);
        Instruction sum = function.entryBlock().first();
        IrBuilder builder = new IrBuilder(module).before(sum.next());
        scope
            .variable("y", 1, integer)
            .value(builder, sum, DebugExpression.EMPTY.plus(-2).stackValue());
        sum.replaceAllUsesWith(function.argument(0));
      }
    }
    assertThat(acceptedByLlvm(module))
        .containsMatch("dbg.value\\((metadata )?i32 %x.*DW_OP_constu, 2, DW_OP_minus, DW_OP_stack");
  }

  @ParameterizedTest
  @ValueSource(ints = {14, 22})
  void aValueAtTheEndOfAnOpenBlockFollowsItsReplacement(int release) {
    DebugSampler sampler = new DebugSampler(Release.of(release), LINUX, UNIT);
    DebugTypes types = sampler.debug.types();
    Type i32 = sampler.module.context().intType(32);
    IrFunction function = sampler.module.declareFunction("open", FunctionType.of(i32, i32));
    DebugScope scope =
        sampler.debug.subprogram(function, "open", FILE.line(1), types.subroutine(null, List.of()));
    IrBuilder builder = new IrBuilder(sampler.module).atEnd(function.appendBlock(""));
    Instruction sum = builder.add(function.argument(0), function.argument(0));
    scope.variable("v", 1, types.basic("int", 32, TypeEncoding.SIGNED)).value(builder, sum);
    sum.replaceAllUsesWith(builder.int32(77));
    sum.erase();
    builder.ret(builder.int32(0));
    assertThat(acceptedByLlvm(sampler.module)).containsMatch("dbg.value\\((metadata )?i32 77");
  }

  @ParameterizedTest
  @ValueSource(ints = {14, 22})
  void aFaultInDebugInfoIsSeenAsLlvmSeesIt(int release) {
    DebugSampler sampler = new DebugSampler(Release.of(release), LINUX, UNIT);
    IrModule module = sampler.module;
    IrFunction caller = emptyFunction(module, "caller");
    DebugType type = sampler.debug.types().subroutine(null, List.of());
    sampler.debug.subprogram(caller, "caller", FILE.line(1), type);
    IrBuilder builder = new IrBuilder(module).before(caller.entryBlock().terminator());
    builder.call(module.function("main"), builder.int32(0));

    assertThat(Bitloom.verify(module)).isEmpty();
    assertThat(Bitloom.verifyDebugInfo(module).stream().map(Problem::reason).toList())
        .containsExactly("a call that could be inlined needs a !dbg location");
    assertThat(Llvm.require(release).verify(Bitloom.toBitcode(module)).errors())
        .contains("ignoring invalid debug info");
  }

  @Test
  void aMissingVersionIsAFaultInDebugInfo() {
    IrModule module = new DebugSampler(Release.LLVM_22, LINUX, UNIT).module;
    module.removeNamedMetadata("llvm.module.flags");
    assertThat(Bitloom.verifyDebugInfo(module).toString()).contains("Debug Info Version");
  }

  @Test
  void refusesMisuseAtOnce() {
    DebugSampler sampler = new DebugSampler(Release.LLVM_22, LINUX, UNIT);
    DebugInfoBuilder debug = sampler.debug;
    DebugTypes types = debug.types();
    SourceLine at = FILE.line(1);
    DebugType integer = types.basic("int", 32, TypeEncoding.SIGNED);
    DebugType signature = types.subroutine(null, List.of());
    DebugStruct small = types.struct("small", at, 64);
    refuses("whole bytes", () -> types.basic("bool", 1, TypeEncoding.BOOLEAN));
    refuses("starts no byte", () -> small.addMember("second", integer, 4));
    refuses("has only 64", () -> small.addMember("third", integer, 64));
    refuses("33 bits", () -> small.addBitField("wide", integer, 0, 33));
    refuses("-1 elements", () -> types.array(integer, 2, DebugTypes.UNKNOWN_COUNT));
    refuses("63 bits", () -> types.array(integer, 1L << 60));
    refuses("needs a basic type", () -> types.enumeration("e", at, small, List.of()));
    refuses("2 to 5", () -> debug.setDwarfVersion(6));
    refuses("did you mean 'DW_OP_mul'", () -> DebugExpression.EMPTY.then("DW_OP_mult"));
    refuses("takes 1 arguments", () -> DebugExpression.EMPTY.then("DW_OP_constu"));

    IrFunction main = sampler.module.function("main");
    IrFunction other = emptyFunction(sampler.module, "other");
    IrFunction foreign = emptyFunction(new IrModule(Release.LLVM_22), "foreign");
    refuses("already", () -> debug.subprogram(main, "main", at, signature));
    refuses("subroutine type", () -> debug.subprogram(other, "other", at, integer));
    refuses("another module", () -> debug.subprogram(foreign, "foreign", at, signature));
    DebugVariable variable =
        debug.subprogram(other, "other", at, signature).variable("v", 1, integer);
    IrBuilder builder = new IrBuilder(sampler.module).before(main.entryBlock().terminator());
    refuses("another function", () -> variable.value(builder, builder.int32(0)));
    refuses("at a pointer", () -> variable.declare(builder, builder.int32(0)));
    assertThat(Bitloom.verifyDebugInfo(sampler.module)).isEmpty();
  }

  @Test
  void aNodeTakesConstantsAndFlagsByName() {
    IrContext context = new IrModule(Release.LLVM_9).context();
    NodeBuilder fields = new NodeBuilder(context, NodeKind.DERIVED_TYPE);
    MdNode node =
        fields
            .setConstant("tag", "DW_TAG_inheritance")
            .setFlags("flags", List.of("DIFlagPublic", "DIFlagVirtual"))
            .uniqued();
    assertThat(node.number("tag")).isEqualTo(0x1c);
    assertThat(node.number("flags")).isEqualTo(0x23);
    assertThat(node.constantName("tag")).isEqualTo("DW_TAG_inheritance");
    refuses("did you mean 'DW_TAG_member'", () -> fields.setConstant("tag", "DW_TAG_membr"));
    refuses("no DWARF constant", () -> fields.setConstant("line", "DW_TAG_member"));
    refuses("no flags", () -> fields.setFlags("tag", List.of()));
    refuses("no constant", () -> fields.setFlags("flags", List.of("DISPFlagPure")));
    assertThrows(
        InvalidIrException.class, () -> fields.setFlags("flags", List.of("DIFlagExportSymbols")));
  }

  private static void refuses(String reason, Executable misuse) {
    assertThat(assertThrows(IllegalArgumentException.class, misuse))
        .hasMessageThat()
        .contains(reason);
  }

  private static IrFunction emptyFunction(IrModule module, String name) {
    IrFunction function =
        module.declareFunction(name, FunctionType.of(module.context().voidType()));
    new IrBuilder(module).atEnd(function.appendBlock("")).retVoid();
    return function;
  }

  /** LLVM only warns of broken debug info, so it must say nothing. Returns its text. */
  private static String acceptedByLlvm(IrModule module) {
    assertThat(Bitloom.verify(module)).isEmpty();
    assertThat(Bitloom.verifyDebugInfo(module)).isEmpty();
    Llvm llvm = Llvm.require(module.release().number());
    byte[] bitcode = Bitloom.toBitcode(module);
    assertThat(llvm.verify(bitcode).orFail().errors()).isEmpty();
    assertThat(llvm.verify(Bitloom.toText(module).getBytes(UTF_8)).orFail().errors()).isEmpty();
    return llvm.disassemble(bitcode);
  }
}
