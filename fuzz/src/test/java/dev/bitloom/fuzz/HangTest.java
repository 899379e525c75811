package dev.bitloom.fuzz;

import static com.google.common.truth.Truth.assertThat;

import dev.bitloom.api.Bitloom;
import dev.bitloom.fuzz.internal.campaign.Campaign;
import dev.bitloom.fuzz.internal.campaign.Finding;
import dev.bitloom.fuzz.internal.campaign.RoundTrip;
import dev.bitloom.fuzz.internal.campaign.Specimen;
import dev.bitloom.ir.IrModule;
import dev.bitloom.ir.Release;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A step that never ends, and ignores interrupts, is a finding that ends the campaign. */
class HangTest implements Campaign.Listener {
  private static final long FIRST_SEED = 7;
  private static final Duration LIMIT = Duration.ofSeconds(2);

  private final CompletableFuture<IrModule> never = new CompletableFuture<>();
  private final List<Finding> findings = new CopyOnWriteArrayList<>();

  @Override
  public void caseDone(long seed) {}

  @Override
  public Consumer<Finding> found(Finding finding) {
    findings.add(finding);
    return smaller -> {};
  }

  @AfterEach
  void releaseTheThread() {
    never.cancel(false);
  }

  private static IrModule module(long seed) {
    return ModuleGenerator.RUNNABLE.generate(Release.NEWEST, seed, 3);
  }

  private List<String> causes(UnaryOperator<IrModule> trip) {
    // Classes are loaded before the clock runs.
    assertThat(RoundTrip.BITCODE.run(new Specimen(module(FIRST_SEED)))).isNull();
    new Campaign(
            HangTest::module,
            List.of(new RoundTrip("the trip", trip.compose(Specimen::module))),
            LIMIT,
            this)
        .run(FIRST_SEED, Long.MAX_VALUE, Duration.ofDays(1), 1);
    return findings.stream().map(Finding::cause).toList();
  }

  @Test
  void aHangIsFoundWithItsSeedModuleAndStack() {
    AtomicInteger trips = new AtomicInteger();
    assertThat(causes(module -> trips.incrementAndGet() == 3 ? never.join() : module))
        .containsExactly("the trip does not finish");
    Finding hang = findings.get(0);
    assertThat(hang.seed()).isEqualTo(FIRST_SEED + 2);
    assertThat(Bitloom.toText(hang.module())).isEqualTo(Bitloom.toText(module(hang.seed())));
    assertThat(hang.detail()).contains("HangTest.lambda");
  }

  @Test
  void aHangWhileReducingDoesNotLoseTheFirstFinding() {
    AtomicInteger trips = new AtomicInteger();
    List<String> causes =
        causes(module -> trips.incrementAndGet() == 1 ? module(FIRST_SEED + 1) : never.join());
    assertThat(causes).hasSize(2);
    assertThat(causes.get(0)).startsWith("the trip changes");
    assertThat(causes.get(1)).isEqualTo("the trip does not finish");
  }
}
