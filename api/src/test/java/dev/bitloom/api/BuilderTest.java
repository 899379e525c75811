package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.CallingConvention;
import dev.bitloom.ir.Constants;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.InvalidIrException;
import dev.bitloom.ir.IrBuilder;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Predicate;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.StructType;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.Value;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuilderTest {
  @ParameterizedTest
  @EnumSource(Release.class)
  void buildsWhatEachReleaseReadsBack(Release release) {
    IrModule module = sampler(release);
    assertThat(Bitloom.verify(module)).isEmpty();
    String text = Bitloom.toText(module);
    assertThat(Bitloom.toText(Bitloom.read(Bitloom.toBitcode(module)))).isEqualTo(text);
    assertThat(text).contains(release == Release.LLVM_7 ? "fsub float -0.0" : "fneg float");
    assertThat(text).contains("@scale = global float 1.500000e+00");
  }

  @ParameterizedTest
  @ValueSource(ints = {14, 22})
  void namesThatClashAreToldApartForLlvm(int release) {
    Llvm llvm = Llvm.require(release);
    String text = Bitloom.toText(sampler(Release.of(release)));
    assertThat(text).contains("step1:");
    llvm.verify(text.getBytes(UTF_8)).orFail();
    llvm.verify(Bitloom.toBitcode(sampler(Release.of(release)))).orFail();
  }

  @Test
  void aTransformMayLeaveNamesThatClash() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Job job = Job.create().withTransform((module, threads, notes) -> sampler(Release.LLVM_22));
    Input input = Input.of("declare void @f()".getBytes(UTF_8));
    assertThat(job.run("f", input, Format.TEXT, Output.to(out)).problems()).isEmpty();
    assertThat(out.toString(UTF_8)).contains("step1:");
  }

  @Test
  void refusesMisuseAtOnce() {
    IrModule module = new IrModule(Release.LLVM_22);
    Type nothing = module.context().voidType();
    IrFunction function = module.declareFunction("f", FunctionType.of(nothing));
    assertThat(module.declareFunction("f", FunctionType.of(nothing))).isSameInstanceAs(function);
    assertThrows(
        InvalidIrException.class,
        () -> module.declareFunction("f", FunctionType.variadic(nothing)));

    IrBuilder builder = new IrBuilder(module);
    assertThrows(IllegalStateException.class, builder::retVoid);
    builder.atEnd(function.appendBlock(""));
    assertThrows(InvalidIrException.class, () -> builder.add(builder.int32(1), builder.int64(1)));
    assertThrows(InvalidIrException.class, () -> builder.alloca(nothing));
    Value foreign = new IrBuilder(new IrModule(Release.LLVM_22)).int32(1);
    assertThrows(IllegalArgumentException.class, () -> builder.add(foreign, foreign));
    builder.retVoid();
    assertThrows(IllegalStateException.class, builder::unreachable);
    assertThat(function.instructions()).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource(Release.class)
  void declaresIntrinsicsAsEachReleaseSpellsThem(Release release) {
    IrModule module = new IrModule(release);
    IrContext types = module.context();
    Type i64 = types.intType(64);
    Type bytes = types.pointerTo(types.intType(8));
    IrFunction function = module.declareFunction("f", FunctionType.of(i64, bytes, bytes));
    function.setCallingConvention(CallingConvention.named("x86_regcallcc"));
    IrBuilder builder = new IrBuilder(module).atEnd(function.appendBlock(""));
    IrFunction count = builder.declareIntrinsic("llvm.ctpop", i64);
    assertThat(builder.declareIntrinsic("llvm.ctpop", i64)).isSameInstanceAs(count);
    Value bits = builder.call(count, builder.call(builder.declareIntrinsic("llvm.x86.rdtsc")));
    builder.call(
        builder.declareIntrinsic("llvm.memcpy", bytes, bytes, i64),
        function.argument(0),
        function.argument(1),
        bits,
        types.boolType().zero());
    builder.ret(bits);

    assertThat(Bitloom.verify(module)).isEmpty();
    String text = Llvm.require(release.number()).disassemble(Bitloom.toBitcode(module));
    assertThat(text).contains("define x86_regcallcc i64 @f");
    for (IrFunction declared : module.functions()) {
      assertThat(text).contains("@" + declared.name() + "(");
    }
    Llvm.require(release.number()).verify(Bitloom.toBitcode(module)).orFail();
  }

  @ParameterizedTest
  @CsvSource({
    "llvm.ctpopp, did you mean 'llvm.ctpop'",
    "llvm.ctpop.i32, has no intrinsic with the base name",
    "llvm.smax, needs LLVM 12",
    "llvm.memcpy, spells out 3 types",
    "llvm.sqrt, has no form",
    "llvm.x86.rdtsc, has no form"
  })
  void refusesAnIntrinsicThatTheReleaseLacks(String name, String reason) {
    IrModule module = new IrModule(Release.LLVM_9);
    IrBuilder builder = new IrBuilder(module);
    Type i32 = module.context().intType(32);
    assertThat(assertThrows(InvalidIrException.class, () -> builder.declareIntrinsic(name, i32)))
        .hasMessageThat()
        .contains(reason);
    assertThat(module.functions()).isEmpty();
  }

  @Test
  void knowsItsBlock() {
    IrModule module = sampler(Release.LLVM_22);
    IrFunction function = module.function("f");
    IrBuilder builder = new IrBuilder(module);
    assertThrows(IllegalStateException.class, builder::block);
    assertThat(builder.atEnd(function.lastBlock()).block() == function.lastBlock()).isTrue();
    builder.before(function.entryBlock().terminator());
    assertThat(builder.block() == function.entryBlock()).isTrue();
  }

  @Test
  void namesCallingConventions() {
    assertThat(CallingConvention.keyword(CallingConvention.TAIL, Release.LLVM_10))
        .isEqualTo("tailcc");
    assertThat(CallingConvention.keyword(CallingConvention.TAIL, Release.LLVM_9)).isEqualTo("cc18");
    assertThat(assertThrows(IllegalArgumentException.class, () -> CallingConvention.named("fast")))
        .hasMessageThat()
        .contains("did you mean 'fastcc'");
  }

  private static IrModule sampler(Release release) {
    IrModule module = new IrModule(release);
    IrContext types = module.context();
    Type real = types.floatType(FloatFormat.FLOAT);
    StructType pair = StructType.literal(types, false, types.intType(8), real);
    GlobalVariable scale = module.defineVariable("scale", Constants.floating(real, 1.5));
    IrFunction function = module.declareFunction("f", FunctionType.of(real, types.intType(32)));
    BasicBlock first = function.appendBlock("step");
    BasicBlock second = function.appendBlock("step");
    BasicBlock never = function.appendBlock("");

    IrBuilder builder = new IrBuilder(module).atEnd(first);
    Value field = builder.fieldAddress(pair, builder.alloca(pair), 1);
    builder.store(builder.cast(Opcode.SITOFP, function.argument(0), real), field);
    builder.switchOn(function.argument(0), second).addCase(builder.int32(3), never);
    builder.atEnd(never).unreachable();
    builder.atEnd(second);
    Value product = builder.fmul(builder.load(real, field), builder.load(real, scale));
    Value member = builder.extractValue(builder.insertValue(pair.zero(), product, 1), 1);
    Value again = builder.call(function.functionType(), function, builder.int32(0));
    Value isLess = builder.compare(Predicate.F_OLT, member, again);
    builder.ret(builder.select(isLess, builder.fneg(member), again));
    return module;
  }
}
