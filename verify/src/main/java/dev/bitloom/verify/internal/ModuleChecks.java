package dev.bitloom.verify.internal;

import static dev.bitloom.ir.Release.LLVM_11;
import static dev.bitloom.ir.Release.LLVM_19;
import static dev.bitloom.ir.Release.LLVM_22;
import static dev.bitloom.ir.Release.LLVM_8;

import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Comdat;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.NodeKind;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.NodeOperands;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The data layout, comdats, module flags and other named metadata. */
final class ModuleChecks {
  // How the linker merges a module flag.
  private static final int REQUIRE = 3;
  private static final int APPEND = 5;
  private static final int APPEND_UNIQUE = 6;
  private static final int MAX = 7;
  private static final int MIN = 8;

  private static final String DEBUG_PREFIX = "llvm.dbg.";

  private final Report report;
  private final MetadataWalk metadata;
  private final IrModule module;

  ModuleChecks(Report report, MetadataWalk metadata) {
    this.report = report;
    this.metadata = metadata;
    this.module = report.module;
  }

  void check() {
    report.enter(null);
    String layoutFault = module.dataLayout().whyNot(module.release());
    if (layoutFault != null) {
      report.fail(layoutFault);
    }
    checkComdats();
    // What other names reach is checked first, because dropping debug info would not mend it.
    checkNamed(false);
    checkNamed(true);
    checkFlags();
  }

  private void checkComdats() {
    String triple = module.targetTriple();
    boolean coff =
        (triple.contains("-win")
                || triple.contains("-mingw")
                || triple.contains("-cygwin")
                || triple.contains("-uefi"))
            && !triple.endsWith("elf")
            && !triple.endsWith("macho");
    for (Comdat comdat : module.comdats()) {
      GlobalValue key = module.global(comdat.name());
      if (coff && key != null && key.linkage() == Linkage.PRIVATE) {
        report.fail(
            "the global that names the comdat "
                + Report.quote(comdat.name())
                + " cannot be private");
      }
    }
  }

  private void checkNamed(boolean debug) {
    for (Map.Entry<String, List<MdNode>> entry : module.namedMetadata().entrySet()) {
      String name = entry.getKey();
      if (name.startsWith(DEBUG_PREFIX) != debug) {
        continue;
      }
      report.at("!".concat(ByteStrings.escape(name)));
      report.inDebugInfo(debug);
      report.require(
          !debug || name.equals("llvm.dbg.cu"),
          "llvm.dbg.cu is the only name that can begin with llvm.dbg");
      report.require(
          !name.equals("llvm.errno.tbaa") || !entry.getValue().isEmpty(),
          LLVM_22,
          "the list cannot be empty");
      for (MdNode node : entry.getValue()) {
        checkEntry(name, node);
        metadata.check(node, debug);
      }
      report.inDebugInfo(false);
    }
  }

  private void checkEntry(String name, MdNode node) {
    boolean oneString = node.operandCount() == 1 && Shapes.isString(node, 0);
    switch (name) {
      case "llvm.dbg.cu" ->
          report.require(
              node.kind() == NodeKind.COMPILE_UNIT, "each entry must be a DICompileUnit");
      case "llvm.ident" -> report.require(oneString, "each entry must be one string");
      case "llvm.commandline" -> report.require(oneString, LLVM_8, "each entry must be one string");
      case "llvm.errno.tbaa" -> {
        if (report.from(LLVM_22)) {
          new TbaaChecks(report).check(node);
        }
      }
      default -> {}
    }
  }

  private void checkFlags() {
    Map<String, MdNode> flags = new HashMap<>();
    List<MdNode> requirements = new ArrayList<>();
    for (MdNode flag : module.namedMetadata().getOrDefault("llvm.module.flags", List.of())) {
      report.at(flag);
      IntConstant behaviour = NodeOperands.integer(flag, 0);
      String key = flag.operandCount() == 3 ? flag.string(1) : null;
      if (behaviour == null || key == null) {
        report.fail("a module flag must be a behaviour, a string and a value");
      } else if (behaviour.value().limitedValue(MIN + 1) == REQUIRE) {
        requirements.add(flag);
      } else {
        report.require(flags.putIfAbsent(key, flag) == null, "two module flags have the same key");
        checkBehaviour(behaviour.value().limitedValue(MIN + 1), flag);
        checkValue(key, flag);
      }
    }
    for (MdNode flag : requirements) {
      report.at(flag);
      checkRequirement(flag.node(2), flags);
    }
    report.at(null);
    report.require(
        flags.containsKey("aarch64-elf-pauthabi-platform")
            == flags.containsKey("aarch64-elf-pauthabi-version"),
        LLVM_19,
        "the module flags aarch64-elf-pauthabi-platform and -version need each other");
  }

  private void checkBehaviour(int behaviour, MdNode flag) {
    IntConstant number = NodeOperands.integer(flag, 2);
    switch (behaviour) {
      case 0, MIN + 1 -> report.fail("the behaviour of a module flag must be from 1 to 8");
      case APPEND, APPEND_UNIQUE ->
          report.require(flag.node(2) != null, "a flag that appends must have a node as its value");
      case MAX ->
          report.require(
              number != null, "a flag that takes the maximum must have an integer value");
      case MIN -> {
        report.require(Feature.MODULE_FLAG_MIN);
        report.require(
            number != null && !number.value().isNegative(),
            "a flag that takes the minimum must have a value of 0 or more");
      }
      default -> {}
    }
  }

  private void checkValue(String key, MdNode flag) {
    switch (key) {
      case "wchar_size" ->
          report.require(Shapes.isInteger(flag, 2), "wchar_size must be an integer");
      case "SemanticInterposition" ->
          report.require(
              Shapes.isInteger(flag, 2), LLVM_11, "SemanticInterposition must be an integer");
      case "Linker Options" ->
          report.require(
              module.namedMetadata().containsKey("llvm.linker.options"),
              "Linker Options has given way to !llvm.linker.options");
      case "CG Profile" -> {
        MdNode edges = flag.node(2);
        for (int i = 0; edges != null && i < edges.operandCount(); i++) {
          MdNode edge = edges.node(i);
          report.require(
              edge != null
                  && edge.operandCount() == 3
                  && isFunctionOrNull(edge, 0)
                  && isFunctionOrNull(edge, 1)
                  && Shapes.isInteger(edge, 2),
              "each edge in CG Profile must be a caller, a callee and a count");
        }
      }
      default -> {}
    }
  }

  private static boolean isFunctionOrNull(MdNode node, int index) {
    Constant constant = node.constant(index);
    return node.operand(index) == null
        || (constant != null && Shapes.underlying(constant, false) instanceof IrFunction);
  }

  private void checkRequirement(@Nullable MdNode requirement, Map<String, MdNode> flags) {
    if (requirement == null
        || requirement.operandCount() != 2
        || !Shapes.isString(requirement, 0)) {
      report.fail("a flag that requires must have a key and a value as its value");
      return;
    }
    MdNode flag = flags.get(requirement.string(0));
    report.require(
        flag != null && flag.operand(2) == requirement.operand(1),
        "the required module flag is missing or has another value");
  }
}
