package dev.bitloom.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the arrows that the poms cannot, since a module sees its dependencies' dependencies. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(
              location ->
                  !location.contains("/test")
                      && !location.contains("/fixtures/")
                      && !location.contains("/examples/"))
          .importPackages("dev.bitloom");

  /** Each module, and those whose classes it may use. */
  @ParameterizedTest
  @CsvSource({
    "bitstream, ''",
    "ir, ''",
    "verify, ir",
    "convert, ir verify",
    "parser, ir verify convert",
    "analysis, ir",
    "link, ir analysis",
    "enumerator, ir",
    "bitcode, ir verify convert link enumerator bitstream",
    "passes, ir verify convert analysis",
    "api, ir verify convert parser link passes bitcode bitstream",
    "prove, ir rules",
    "fuzz, ir verify convert analysis passes prove bitcode bitstream api",
    "cli, ir verify link passes api fuzz"
  })
  void aModuleKnowsOnlyWhatItShould(String module, String others) {
    String own = "dev.bitloom." + module + "..";
    String[] known =
        Stream.of((module + " " + others).trim().split(" "))
            .map(name -> "dev.bitloom." + name + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage(own)
        .should()
        .dependOnClassesThat(resideInAPackage("dev.bitloom..").and(resideOutsideOfPackages(known)))
        .check(CLASSES);
  }

  @Test
  void theIrCoreKnowsNothingOfText() {
    noClasses()
        .that()
        .resideInAPackage("dev.bitloom.ir")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..ir.internal.text..")
        .check(CLASSES);
  }

  @Test
  void thePublicApiNamesNoInternalType() {
    List<String> leaks = new ArrayList<>();
    for (JavaClass type : CLASSES) {
      if (isInternal(type) || !type.getModifiers().contains(JavaModifier.PUBLIC)) {
        continue;
      }
      if (Stream.concat(type.getAllRawSuperclasses().stream(), type.getAllRawInterfaces().stream())
          .anyMatch(ArchitectureTest::isInternal)) {
        leaks.add(type.getSimpleName());
      }
      for (JavaMember member : type.getMembers()) {
        if (isVisible(member)
            && member.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isInternal)) {
          leaks.add(type.getSimpleName() + "." + member.getName());
        }
      }
    }
    assertThat(leaks).isEmpty();
  }

  private static boolean isVisible(JavaMember member) {
    return member.getModifiers().contains(JavaModifier.PUBLIC)
        || member.getModifiers().contains(JavaModifier.PROTECTED);
  }

  private static boolean isInternal(JavaClass type) {
    return type.getName().contains(".internal.");
  }

  @Test
  void readingAndWritingBitcodeAreIndependent() {
    noClasses()
        .that()
        .resideInAPackage("..bitcode.internal.read..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..bitcode.internal.write..", "dev.bitloom.enumerator..")
        .check(CLASSES);
  }

  @Test
  void packagesFormNoCircle() {
    slices()
        .matching("dev.bitloom.(**)")
        .should()
        .beFreeOfCycles()
        // The model and its tables are one thing.
        .ignoreDependency(
            resideInAnyPackage("dev.bitloom.ir", "..ir.internal"),
            resideInAnyPackage(
                "..ir.internal",
                "..ir.internal.debug",
                "..ir.internal.intrinsic",
                "..ir.internal.number"))
        // A module's public words are its internals' words too.
        .ignoreDependency(
            resideInAPackage("..internal.."),
            nameMatching(
                "dev.bitloom.(api.(Format|Input|Problem|Status)|fuzz.Verdict|prove.Witness)(\\$.*)?"))
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandUsesTheStandardStreams() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.bitloom.cli..", "dev.bitloom.rules..", "dev.bitloom.harvest..")
        .should(ACCESS_STANDARD_STREAMS)
        .check(CLASSES);
  }

  @Test
  void librariesThatAreSlowToStartStayAtTheEdges() {
    noClasses()
        .that()
        .doNotHaveSimpleName("Progress")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("me.tongfei..")
        .check(CLASSES);
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.(ByteBufs|BitcodeReader|(Buffer)?(Input|Output)(\\$\\d+)?)")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.netty..")
        .check(CLASSES);
  }
}
