package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.bitloom.fixtures.Llvm;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.FloatFormat;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.Instructions;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MetadataValue;
import dev.bitloom.ir.PointerType;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Type;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.VectorType;
import dev.bitloom.ir.internal.intrinsic.TargetIntrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Converts a call of each target's intrinsics of the newest release, in a module of its own. With
 * {@code -Dintrinsics.stride=1} it takes them all, and else a sample.
 */
class TargetIntrinsicsTest {
  private static final int STRIDE = Integer.getInteger("intrinsics.stride", 41);
  private static final List<String> FAMILIES =
      List.of("x86", "aarch64", "arm", "nvvm", "amdgcn", "riscv", "wasm", "bpf");
  private static final Pattern SLOT = Pattern.compile("any(int|float|vec|ptrs|ptr|)");
  private static final Pattern DECLARED = Pattern.compile("(?m)^declare .*?@(llvm[\\w.]*)\\(");

  private static List<TargetIntrinsic> sample;

  /** Those whose plainest call passes the newest release's own further rules. */
  private static synchronized List<TargetIntrinsic> sample() {
    if (sample == null) {
      List<TargetIntrinsic> all =
          FAMILIES.stream()
              .flatMap(family -> TargetIntrinsic.family(family).values().stream())
              .filter(intrinsic -> intrinsic.existsIn(Release.NEWEST))
              .toList();
      List<TargetIntrinsic> chosen =
          IntStream.range(0, all.size()).filter(i -> i % STRIDE == 0).mapToObj(all::get).toList();
      sample = accepted(chosen);
      System.out.printf(
          "%d intrinsics, of which %d have a plain call%n", chosen.size(), sample.size());
      assertThat(sample.size()).isGreaterThan(chosen.size() * 9 / 10);
    }
    return sample;
  }

  private static List<TargetIntrinsic> accepted(List<TargetIntrinsic> some) {
    if (Llvm.require(Release.NEWEST.number())
        .verify(Bitloom.toText(calling(some)).getBytes(UTF_8))
        .ok()) {
      return some;
    }
    return some.size() == 1
        ? List.of()
        : Lists.partition(some, (some.size() + 3) / 4).stream()
            .flatMap(part -> accepted(part).stream())
            .toList();
  }

  @ParameterizedTest
  @EnumSource(value = Release.class, mode = EnumSource.Mode.EXCLUDE, names = "LLVM_22")
  void eachIsRefusedOrIsAnIntrinsicThere(Release release) {
    Llvm llvm = Llvm.require(release.number());
    List<TargetIntrinsic> converted = new ArrayList<>();
    int kept = 0;
    for (TargetIntrinsic intrinsic : sample()) {
      IrModule module = calling(List.of(intrinsic));
      String name = module.functions().get(0).name();
      try {
        Bitloom.convert(module, release);
        converted.add(intrinsic);
        kept +=
            module.function(name) != null && module.function("caller0").instructionCount() == 2
                ? 1
                : 0;
      } catch (UnsupportedIrException refusal) {
        boolean isUnchanged =
            intrinsic.describe(release).equals(intrinsic.describe(Release.NEWEST));
        // A type that the release lacks is refused for itself.
        assertWithMessage(refusal.getMessage())
            .that(isUnchanged && refusal.getMessage().contains(intrinsic.baseName()))
            .isFalse();
      }
    }
    IrModule together = calling(converted);
    Bitloom.convert(together, release);
    String loaded = llvm.run("opt", Bitloom.toBitcode(together), "-S").orFail().text();
    // LLVM expands a few as it reads them, but has none to rename.
    assertThat(
            Sets.difference(
                Set.copyOf(declared(loaded)), Set.copyOf(declared(Bitloom.toText(together)))))
        .isEmpty();
    assertThat(unknownTo(llvm, declared(loaded))).isEmpty();
    System.out.printf(
        "%s: %d kept, %d rewritten, %d refused%n",
        release, kept, converted.size() - kept, sample().size() - converted.size());
  }

  @Test
  void aNameThatLooksAsIfItHadAPointerStays() {
    IrModule module =
        calling(List.of(TargetIntrinsic.named("llvm.amdgcn.interp.p1.f16", Release.NEWEST)));
    for (Release release : List.of(Release.LLVM_11, Release.NEWEST)) {
      Bitloom.convert(module, release);
      assertThat(declared(Bitloom.toText(module))).containsExactly("llvm.amdgcn.interp.p1.f16");
    }
  }

  private static List<String> declared(String text) {
    return DECLARED.matcher(text).results().map(found -> found.group(1)).toList();
  }

  /** LLVM takes any call of a name that it does not know, but not a wrong one of an intrinsic. */
  private static List<String> unknownTo(Llvm llvm, List<String> names) {
    StringBuilder text = new StringBuilder();
    String parameters = ", i7".repeat(40).substring(2);
    for (String name : names) {
      text.append("declare i7 @%s(%s)\n".formatted(name, parameters))
          .append(
              "define void @\"call %s\"() {\ncall i7 @%s(%s)\nret void\n}\n"
                  .formatted(name, name, parameters.replace("i7", "i7 0")));
    }
    String errors =
        llvm.run("llvm-as", text.toString().getBytes(UTF_8), "-disable-output").errors();
    Set<String> named =
        Pattern.compile("@(llvm[\\w.]*)")
            .matcher(errors)
            .results()
            .map(found -> found.group(1))
            .collect(Collectors.toSet());
    if (named.containsAll(names) || names.size() == 1) {
      // One whose older forms LLVM upgrades may get another name first, or stop it.
      boolean isLeftAlone =
          errors.isEmpty()
              && llvm.run("opt", text.toString().getBytes(UTF_8), "-S")
                  .orFail()
                  .text()
                  .contains("declare i7 @" + names.get(0) + "(");
      return isLeftAlone ? names : List.of();
    }
    List<String> rest = names.stream().filter(name -> !named.contains(name)).toList();
    return Lists.partition(rest, (rest.size() + 1) / 2).stream()
        .flatMap(part -> unknownTo(llvm, part).stream())
        .toList();
  }

  private static IrModule calling(List<TargetIntrinsic> intrinsics) {
    IrModule module = new IrModule(Release.NEWEST);
    for (int i = 0; i < intrinsics.size(); i++) {
      FunctionType type = plainType(intrinsics.get(i), module.context());
      IrFunction callee =
          module.declareFunction(intrinsics.get(i).nameFor(type, Release.NEWEST), type);
      Value[] arguments = new Value[type.parameterCount()];
      Arrays.setAll(arguments, at -> plainValue(type.parameter(at)));
      BasicBlock block =
          module
              .declareFunction("caller" + i, FunctionType.of(module.context().voidType()))
              .appendBlock("");
      block.append(Instructions.call(callee, arguments));
      block.append(Instructions.retVoid(module.context()));
    }
    return module;
  }

  private static Value plainValue(Type type) {
    return switch (type.kind()) {
      case METADATA -> MetadataValue.of(type.context(), MdNode.tuple(type.context()));
      case TOKEN, INTEGER -> type.zero();
      default -> type.undef();
    };
  }

  private static FunctionType plainType(TargetIntrinsic intrinsic, IrContext context) {
    Type word = context.intType(32);
    Type pointer = PointerType.opaque(context, 0);
    Matcher slots = SLOT.matcher(intrinsic.describe(Release.NEWEST));
    Type[] overloads =
        slots
            .results()
            .map(
                slot ->
                    switch (slot.group(1)) {
                      case "float" -> context.floatType(FloatFormat.FLOAT);
                      case "vec" ->
                          VectorType.of(
                              word,
                              4,
                              intrinsic.baseName().matches("llvm.(riscv|aarch64.s[vm]e).*"));
                      case "ptrs" -> VectorType.fixed(pointer, 4);
                      case "ptr" -> pointer;
                      default -> word;
                    })
            .toArray(Type[]::new);
    FunctionType type = intrinsic.type(context, overloads);
    // Some slots must be vectors, since other types are made of their lanes.
    for (int i = 0; i < overloads.length && type == null; i++) {
      Type[] others = overloads.clone();
      others[i] =
          others[i].isVector() ? others[i] : VectorType.of(others[i], 4, overloads[0].isScalable());
      type = intrinsic.type(context, others);
    }
    Arrays.setAll(
        overloads,
        i ->
            overloads[i].isVector()
                ? overloads[i].withScalarType(context.intType(64))
                : VectorType.fixed(word, 4));
    return requireNonNull(
        type != null ? type : intrinsic.type(context, overloads), intrinsic.baseName());
  }
}
