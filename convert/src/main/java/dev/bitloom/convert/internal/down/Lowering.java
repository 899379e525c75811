package dev.bitloom.convert.internal.down;

import dev.bitloom.convert.internal.backend.BackEnd;
import dev.bitloom.ir.BasicBlock;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.ir.Call;
import dev.bitloom.ir.GlobalValue;
import dev.bitloom.ir.Instruction;
import dev.bitloom.ir.IrContext;
import dev.bitloom.ir.IrException;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Opcode;
import dev.bitloom.ir.OperandBundle;
import dev.bitloom.ir.Release;
import dev.bitloom.ir.ReleaseRange;
import dev.bitloom.ir.UnsupportedIrException;
import dev.bitloom.ir.Value;
import dev.bitloom.ir.internal.Feature;
import dev.bitloom.ir.internal.Internals;
import dev.bitloom.ir.internal.cfg.Funclets;
import dev.bitloom.ir.internal.debug.DebugIntrinsics;
import dev.bitloom.ir.internal.intrinsic.Intrinsic;
import dev.bitloom.verify.internal.Fault;
import dev.bitloom.verify.internal.Verifier;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One module on its way to an older release: the steps in order, and the account of them. */
public final class Lowering {
  final IrModule module;
  final IrContext context;
  final Release source;
  final Release target;
  final @Nullable BackEnd backEnd;
  boolean prefersInstructions;
  private final Tolerance tolerance;
  private @Nullable Funclets funclets;

  /** For each kind of downgrade, how often it was applied to each subject. */
  private final Map<Downgrade, Map<String, Integer>> counts = new EnumMap<>(Downgrade.class);

  private Lowering(IrModule module, Release target, Tolerance tolerance) {
    this.module = module;
    this.context = module.context();
    this.source = module.release();
    this.target = target;
    this.backEnd = BackEnd.of(module.targetTriple());
    this.tolerance = tolerance;
  }

  /**
   * Converts a valid module, in place, to a release no newer than its own.
   *
   * @param typedPointers whether to give it typed pointers if it has opaque ones
   * @param tolerance what it may lose rather than be refused
   * @throws UnsupportedIrException if it is refused; it is then in an unspecified state
   */
  public static void run(
      IrModule module,
      Release target,
      boolean typedPointers,
      Tolerance tolerance,
      Consumer<String> notes) {
    module.loadBodies();
    Lowering lowering = new Lowering(module, target, tolerance);
    lowering.runSteps(typedPointers);
    lowering.refuseIfInvalid();
    lowering.report(notes);
  }

  /** Replaces the intrinsics that plain instructions can stand for, and says if there were any. */
  public static boolean expandIntrinsics(IrModule module) {
    Lowering lowering = new Lowering(module, module.release(), Tolerance.HINTS);
    lowering.prefersInstructions = true;
    lowering.forEachInstruction(
        instruction -> {
          Intrinsic intrinsic = Intrinsic.of(instruction);
          Value expansion =
              intrinsic != Intrinsic.NONE && instruction.opcode() == Opcode.CALL
                  ? Expansions.toInstructions(
                      new Emitter(lowering, instruction),
                      intrinsic,
                      instruction.type(),
                      instruction.flags(),
                      ((Call) instruction).arguments())
                  : null;
          if (expansion != null) {
            lowering.count(Downgrade.INTRINSIC);
            Emitter.replace(instruction, expansion);
          }
        });
    return !lowering.counts.isEmpty();
  }

  private void runSteps(boolean wantsTypedPointers) {
    DebugIntrinsics.toRecords(module);
    // From here on, whatever is built takes the target's form.
    Internals.ir().setRelease(context, target);
    if (source != target) {
      IntrinsicLowering.run(this);
      AtomicLowering.run(this);
      BfloatLowering.run(this);
      DivisionLowering.run(this);
      FreezeLowering.run(this);
      InstructionLowering.run(this);
      ProgressLowering.run(this);
      DebugRecordLowering.run(this);
      AttachmentLowering.run(this);
      GlobalLowering.run(this);
      ModuleFlagLowering.run(this);
      Conventions.run(this);
      ConstantLowering.run(this);
      LayoutLowering.run(this, TypeCensus.take(this));
      DebugNodeLowering.run(this);
    }
    if (!context.hasTypedPointers() && wantsTypedPointers) {
      TypedPointers.run(this);
    }
    TargetIntrinsicLowering.run(this);
    // Inferring pointees needs the types in attributes, so those go last.
    if (source != target) {
      AttributeLowering.run(this);
      ProcessorLowering.run(this);
      BackEndAttributes.run(this);
    }
    if (lacks(Downgrade.DEBUG_RECORDS)) {
      DebugIntrinsics.toCalls(module);
    }
    for (IrFunction function : module.functions()) {
      Internals.ir().releaseUses(function);
      function.makeNamesUnique();
    }
  }

  /** Older releases also have rules that were later relaxed, and only the verifier lists those. */
  private void refuseIfInvalid() {
    List<Fault> faults = Verifier.verify(module);
    if (!faults.isEmpty()) {
      Fault first = faults.get(0);
      throw new UnsupportedIrException(
          first.location(), target + " would reject this: " + first.reason());
    }
  }

  /** Whether the target is older than these releases. */
  boolean lacks(ReleaseRange releases) {
    return releases.isTooNewFor(target);
  }

  boolean lacks(Feature feature) {
    return lacks(feature.releases());
  }

  boolean lacks(Downgrade downgrade) {
    return lacks(Objects.requireNonNull(downgrade.releases));
  }

  /** Whether something changed its meaning between the target and the source. */
  boolean crosses(ReleaseRange newMeaning) {
    return lacks(newMeaning) && newMeaning.contains(source);
  }

  boolean crosses(Downgrade downgrade) {
    return crosses(Objects.requireNonNull(downgrade.releases));
  }

  /** Accounts for one application of a downgrade, or refuses it if it loses too much. */
  void count(Downgrade downgrade) {
    count(downgrade, "");
  }

  /** The same for a row that covers many constructs, of which {@code subject} names one. */
  void count(Downgrade downgrade, String subject) {
    if (downgrade.outcome.needs.compareTo(tolerance) > 0) {
      throw new UnsupportedIrException(
          tolerance == Tolerance.NOTHING
              ? "a strict conversion to "
                  + target
                  + " cannot keep this: "
                  + describe(downgrade, subject)
              : target
                  + " cannot keep this, so the program may behave differently: "
                  + describe(downgrade, subject)
                  + "; --allow-lossy (in Java, Conversion.allowingLossy) converts it all the same");
    }
    counts.computeIfAbsent(downgrade, key -> new TreeMap<>()).merge(subject, 1, Integer::sum);
  }

  /** The bundles that a call needs at a place: within a funclet, a back end deletes one without. */
  List<OperandBundle> bundlesAt(Instruction place) {
    if (funclets == null || !funclets.knows(place.block())) {
      funclets = new Funclets(place.function());
    }
    return funclets.bundlesIn(place.block());
  }

  /** Refuses a construct if the target lacks it. */
  void require(ReleaseRange releases, String construct) {
    if (lacks(releases)) {
      throw new UnsupportedIrException(releases.whyNot(construct, target));
    }
  }

  /** The same for one of the features that the manual lists as refused. */
  void require(Feature feature) {
    if (!Downgrade.REFUSED.contains(feature)) {
      throw new IllegalArgumentException(feature + " is not listed as refused");
    }
    require(feature.releases(), feature.description());
  }

  /** Runs an action on each global, and names the global in what it refuses. */
  void forEachGlobal(Consumer<GlobalValue> action) {
    for (GlobalValue global : module.globals()) {
      try {
        action.accept(global);
      } catch (IrException refusal) {
        String sort = global instanceof IrFunction ? "function @" : "global @";
        throw refusal.at(sort + ByteStrings.identifier(global.name()));
      }
    }
  }

  /** The same for each instruction, which may be erased or get others put before it. */
  void forEachInstruction(Consumer<Instruction> action) {
    forEachGlobal(global -> forEachInstruction(global, action));
  }

  static void forEachInstruction(GlobalValue global, Consumer<Instruction> action) {
    if (global instanceof IrFunction function) {
      for (BasicBlock block : function) {
        block.forEach(action);
      }
    }
  }

  /** One note for each outcome but a faithful one, listing what had it and how often. */
  private void report(Consumer<String> notes) {
    for (Downgrade.Outcome outcome : Downgrade.Outcome.values()) {
      List<String> entries = new ArrayList<>();
      counts.forEach(
          (downgrade, subjects) -> {
            if (downgrade.outcome == outcome) {
              List<String> tallies = new ArrayList<>();
              subjects.forEach(
                  (subject, count) -> tallies.add((subject + " (" + count + ")").trim()));
              entries.add(describe(downgrade, String.join(", ", tallies)));
            }
          });
      if (outcome != Downgrade.Outcome.REWRITTEN && !entries.isEmpty()) {
        notes.accept(outcome.word + " for " + target + ": " + String.join("; ", entries));
      }
    }
  }

  private static String describe(Downgrade downgrade, String subject) {
    return (downgrade.construct.replace("`", "") + " " + subject).trim();
  }
}
