package dev.bitloom.link.internal.summary;

import dev.bitloom.analysis.internal.global.UsedLists;
import dev.bitloom.analysis.internal.value.GepSteps;
import dev.bitloom.ir.AggregateConstant;
import dev.bitloom.ir.Attachments;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.Constant;
import dev.bitloom.ir.GlobalAlias;
import dev.bitloom.ir.GlobalIFunc;
import dev.bitloom.ir.GlobalObject;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.GlobalVariable;
import dev.bitloom.ir.IntConstant;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Linkage;
import dev.bitloom.ir.MdNode;
import dev.bitloom.ir.MdString;
import dev.bitloom.ir.MetadataKinds;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.ValueMetadata;
import dev.bitloom.ir.internal.Limits;
import dev.bitloom.ir.internal.NodeOperands;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Computes a module's summary. */
final class SummaryBuilder {
  /** The lists that the back end reads, and that nothing refers to. */
  private static final Set<String> ROOTS =
      Set.of(
          "llvm.used",
          "llvm.compiler.used",
          "llvm.global_ctors",
          "llvm.global_dtors",
          "llvm.global.annotations");

  private final IrModule module;
  private final Release release;
  private final boolean isThin;
  private final boolean isSplit;
  private final List<Summary.Entry> entries = new ArrayList<>();
  private final SortedMap<String, List<Summary.Slot>> addressPoints = new TreeMap<>();

  /** Importing a local's user renames the local. These must keep their names. */
  private final Set<GlobalValue> fixedNames = new HashSet<>();

  private boolean assemblyMayNameLocals;
  private long blockCount;

  SummaryBuilder(IrModule module) {
    this.module = module;
    this.release = module.release();
    this.isThin = flag("ThinLTO", true);
    this.isSplit = flag("EnableSplitLTOUnit", false);
  }

  private boolean flag(String key, boolean otherwise) {
    return module.moduleFlag(key) instanceof ValueMetadata flag
            && flag.value() instanceof IntConstant number
        ? !number.isZero()
        : otherwise;
  }

  Summary build() {

    findFixedNames();
    Profile profile = new Profile(module);
    for (IrFunction function : module.functions()) {
      if (!function.isDeclaration()) {
        addFunction(function, profile);
      }
    }
    for (GlobalVariable variable : module.variables()) {
      if (!variable.isDeclaration()) {
        addVariable(variable);
      }
    }
    for (GlobalAlias alias : module.aliases()) {
      GlobalValue object = objectOf(alias);
      if (object != null && !(object instanceof GlobalIFunc) && !object.isDeclaration()) {
        add(alias).aliasee = object;
      }
    }
    finishEntries();
    int flags =
        (isSplit ? Summary.SPLIT_UNIT : 0)
            | (SummaryFeature.UNIFIED.isIn(release) && flag("UnifiedLTO", false)
                ? Summary.UNIFIED
                : 0);
    return new Summary(isThin, flags, entries, addressPoints, blockCount);
  }

  private void findFixedNames() {
    for (GlobalValue used : UsedLists.members(module)) {
      if (used.linkage().isLocal()) {
        fixedNames.add(used);
        assemblyMayNameLocals = true;
      }
    }
    if (!module.inlineAsm().isEmpty()) {
      for (String label : AssemblyLabels.localIn(module.inlineAsm())) {
        assemblyMayNameLocals = true;
        GlobalValue declared = module.global(label);
        if (declared != null) {
          fixedNames.add(declared);
        }
      }
    }
    for (GlobalIFunc ifunc : module.ifuncs()) {
      if (ifunc.linkage().isLocal()) {
        fixedNames.add(ifunc);
      }
    }
  }

  private Summary.Entry add(GlobalValue global) {

    Summary.Entry entry = new Summary.Entry(global);
    if (global.linkage().isLocal()
        && objectOf(global) instanceof GlobalObject object
        && !object.section().isEmpty()) {
      fixedNames.add(global);
    }
    entry.isLive = ROOTS.contains(global.name());
    entry.canAutoHide = SummaryFeature.AUTO_HIDE.isIn(release) && canAutoHide(global);
    entries.add(entry);
    return entry;
  }

  private boolean canAutoHide(GlobalValue global) {
    return global.linkage() == Linkage.LINKONCE_ODR
        && switch (global.unnamedAddress()) {
          case NONE -> false;
          case UNNAMED_ADDR -> true;
          case LOCAL_UNNAMED_ADDR ->
              SummaryFeature.LOCAL_UNNAMED_HIDES.isIn(release)
                  && !(global instanceof GlobalVariable variable && !variable.isConstant());
        };
  }

  private void addFunction(IrFunction function, Profile profile) {
    Summary.Entry entry = add(function);
    FunctionSummarizer summarizer = new FunctionSummarizer(function, entry, profile);
    summarizer.run(isThin);
    entry.staysInItsModule |= summarizer.hasAssembly && assemblyMayNameLocals;
    for (BasicBlock block : function) {
      blockCount++;
      // A copy's blocks would have other addresses.
      entry.staysInItsModule |= release.number() >= 14 && block.isAddressTaken();
    }
  }

  private void addVariable(GlobalVariable variable) {
    Summary.Entry entry = add(variable);
    ReferenceWalk walk = new ReferenceWalk(0);
    walk.add(variable.initializer(), entry.references);
    entry.staysInItsModule = walk.metBlockAddress;
    boolean mayBecomeLocal =
        variable.comdat() == null
            && variable.linkage() != Linkage.APPENDING
            && variable.linkage() != Linkage.AVAILABLE_EXTERNALLY
            && !variable.isInterposable()
            && variable.dllStorage() != GlobalValue.DllStorage.DLLEXPORT;
    boolean isConstant = SummaryFeature.CONSTANT_FLAG.isIn(release) && variable.isConstant();
    boolean mayBeOnlyWritten =
        mayBecomeLocal && !isConstant && SummaryFeature.ONLY_WRITTEN.isIn(release);
    entry.variableFlags =
        (mayBecomeLocal ? 1 : 0) | (mayBeOnlyWritten ? 2 : 0) | (isConstant ? 4 : 0);
    MdNode visibility = variable.attachments().get(MetadataKinds.VCALL_VISIBILITY);
    if (visibility != null && SummaryFeature.CONSTANT_FLAG.isIn(release)) {
      entry.variableFlags |= (int) NodeOperands.number(visibility, 0) << 3;
    }
    if (!isSplit
        && SummaryFeature.VIRTUAL_TABLES.isIn(release)
        && variable.attachments().has(MetadataKinds.TYPE)) {
      addVirtualTable(variable, entry);
    }
  }

  private void addVirtualTable(GlobalVariable table, Summary.Entry entry) {
    Constant contents = table.initializer();
    if (table.isConstant() && contents != null) {
      addVirtualFunctions(contents, 0, entry.virtualFunctions);
    }
    Attachments attached = table.attachments();
    for (int i = 0; i < attached.size(); i++) {
      MdNode type = attached.nodeAt(i);
      if (attached.kindAt(i) == MetadataKinds.TYPE
          && type.operandCount() == 2
          && type.operand(1) instanceof MdString name) {
        addressPoints
            .computeIfAbsent(name.string(), unused -> new ArrayList<>())
            .add(new Summary.Slot(table, NodeOperands.number(type, 0)));
      }
    }
  }

  private void addVirtualFunctions(Value part, long offset, List<Summary.Slot> slots) {
    if (part instanceof AggregateConstant) {
      for (int i = 0; i < part.operandCount(); i++) {
        addVirtualFunctions(
            part.operand(i), offset + module.dataLayout().elementOffset(part.type(), i), slots);
      }
      return;
    }
    Value target = withoutCasts(part);
    // A relative table holds each function's distance from itself.
    if (part.opcode() == Opcode.TRUNC && part.operand(0).opcode() == Opcode.SUB) {
      target = part.operand(0).operand(0);
      while (!(target instanceof GlobalValue) && target.operandCount() == 1) {
        target = target.operand(0);
      }
    }
    if (target instanceof GlobalValue global
        && objectOf(global) instanceof IrFunction
        && !global.name().equals("__cxa_pure_virtual")) {
      slots.add(new Summary.Slot(global, offset));
    }
  }

  private void finishEntries() {
    Set<GlobalValue> resolvers = new HashSet<>();
    for (GlobalIFunc ifunc : module.ifuncs()) {
      Value step = withoutCasts(ifunc.resolver());
      while (step instanceof GlobalValue global
          && resolvers.add(global)
          && global instanceof GlobalAlias alias) {
        step = withoutCasts(alias.aliasee());
      }
    }
    for (Summary.Entry entry : entries) {
      entry.isLive |= resolvers.contains(entry.global);
      entry.staysInItsModule |= !isThin || (!fixedNames.isEmpty() && needsFixedName(entry));
    }
  }

  private boolean needsFixedName(Summary.Entry entry) {
    return fixedNames.contains(entry.global)
        || entry.references.stream().anyMatch(fixedNames::contains)
        || entry.calls.stream().anyMatch(call -> fixedNames.contains(call.callee));
  }

  /** A pointer without its casts and its steps of zero. */
  static Value withoutCasts(Value pointer) {
    Value at = pointer;
    // Code that cannot run may cast a value to itself.
    for (int steps = 0; steps < Limits.CONSTANT_DEPTH && isCast(at); steps++) {
      at = at.operand(0);
    }
    return at;
  }

  private static boolean isCast(Value value) {
    return value.opcode() == Opcode.BITCAST
        || value.opcode() == Opcode.ADDRSPACECAST
        || (value.opcode() == Opcode.GETELEMENTPTR && GepSteps.isZero(value));
  }

  /** The function, variable or ifunc that a global is or lies in; null if there is none. */
  static @Nullable GlobalValue objectOf(GlobalValue global) {
    Value at = global;
    for (int steps = 0; steps < Limits.CONSTANT_DEPTH; steps++) {
      if (at instanceof GlobalAlias alias) {
        at = alias.aliasee();
      } else if (at instanceof GlobalValue object) {
        return object;
      } else if (at.operandCount() > 0) {
        at = at.operand(at.opcode() == Opcode.ADD && at.operand(0) instanceof IntConstant ? 1 : 0);
      }
    }
    return null;
  }
}
