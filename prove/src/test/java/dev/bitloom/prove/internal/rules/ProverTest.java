package dev.bitloom.prove.internal.rules;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.bitloom.prove.internal.rules.Verdict.Status;
import dev.bitloom.rules.language.Rule;
import dev.bitloom.rules.language.RuleSet;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProverTest {
  private static final Prover PROVER = new Prover(Prover.DEFAULT_EFFORT);

  @AfterAll
  static void close() {
    PROVER.close();
  }

  private static Rule rule(String line) {
    return RuleSet.parse(new TreeMap<>(Map.of("a.rules", "rule r\ngrows 3\n" + line)))
        .checked()
        .get(0);
  }

  /** Each wrong rule stands beside its repair, so that it fails for the reason that is given. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          a different value; sub x, (neg y) => sub x, y; sub x, (neg y) => add x, y
          a different value; sdiv x, 2 => ashr x, 1; sdiv exact x, 2 => ashr x, 1 if width > 2
          a different value; and x, 255 => x; and x, 255 => x if width == 8
          a different value; fshl x, y, n => fshl x, y, (and n, width - 1); \
            fshl x, y, n => fshl x, y, (and n, width - 1) if ctpop(width:x) == 1
          a different value; sdiv x, y => udiv x, y if nonneg(x); \
            sdiv x, y => udiv x, y if nonneg(x) && nonneg(y)
          a different value; icmp eq x, 0 => true if !nonzero(x); icmp eq x, 0 => false if nonzero(x)
          a different value; and (icmp P x, y), (icmp Q x, y) => icmp (P & Q) x, y; \
            and (icmp P x, y), (icmp Q x, y) => icmp (P & Q) x, y if P == eq
          a different value; zext (trunc x) => x; zext (trunc nuw x) => x
          a different value; overflow (saddo x, y) => icmp ult (not x), y; \
            overflow (uaddo x, y) => icmp ult (not x), y
          a different value; fadd x, 0.0 => x; fadd nsz x, 0.0 => x
          a different value; fsub x, x => 0.0; fsub nnan x, x => 0.0
          a different value; fneg x => fsub -0.0, x; fsub -0.0, x => fneg x
          a different value; fptosi f=(sitofp x) => x; fptosi f=(sitofp x) => x if width(x) <= precision(f)
          a different value; and x, undef => undef; xor x, undef => undef
          a different value; sub (freeze x), (freeze y) => 0; sub f=(freeze x), f => 0
          new poison; sub x, (neg y) => add nsw x, y; sub nsw x, (neg nsw y) => add nsw x, y
          new poison; add nsw? (add nsw? x, C1), C2 => add nsw? x, C1 + C2; \
            add nsw? (add nsw? x, C1), C2 => add nsw[nsw? && !saddov(C1, C2)] x, C1 + C2
          new poison; land a, b => and a, b; land a, b => and a, (freeze b)
          new poison; anyand a, (not b) => and a, (not b); anyand a, (not a) => false
          new poison; freeze x => x; freeze x => x if noundef(x)
          new poison; select c, n=(add x, y), (add x, y) => n; select c, (add x, y), (add x, y) => add x, y
          new undefined behaviour; select c, (udiv x, y), 0 => udiv x, (select c, y, 0); \
            select c, (udiv x, y), x => udiv x, (select (freeze c), y, 1)
          new undefined behaviour; neg x => sdiv x, -1; sdiv x, -1 => neg x
          a value that may be undef; mul x, 2 => add x, x; mul x, 2 => add f=(freeze x), f
          a value that may be undef; shl x, 1 => add x, x; shl x, 1 => add x, x if notundef(x)
          new poison; add x, y => with nsw if addnuw(x, y); add x, y => with nuw if addnuw(x, y)
          new poison; shl x, y => with nuw[shlnsw(x, y)]; shl x, y => with nsw[shlnsw(x, y)]
          new poison; lshr x, 1 => with exact; lshr (shl x, 1), 1 => with exact
          new poison; or x, y => with disjoint; or x, y => with disjoint if nocommonbits(x, y)
          new poison; zext x => with nneg if nonzero(x); zext x => with nneg if nonneg(x)
          new poison; icmp P x, y => with samesign if nonneg(x); \
          icmp P x, y => with samesign if nonneg(x) && nonneg(y)
          it is not an identity; fmul reassoc (fadd x, y), C => fadd x, (fmul y, C); \
            fmul reassoc (fmul x, C1), C2 => fmul x, C1 * C2
          """)
  void refutesAWrongRuleAndProvesItsRepair(String reason, String wrong, String right) {
    Verdict refusal = PROVER.prove(rule(wrong));
    assertThat(refusal.status()).isEqualTo(Status.REFUTED);
    assertThat(refusal.detail()).startsWith(reason);
    Verdict proof = PROVER.prove(rule(right));
    assertWithMessage(proof.detail()).that(proof.holds()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          a different value; gep (gep p, T[i]), U[j] => gep p, T[add (scast i):index, (scast j)]; \
          gep (gep p, T[i]), T[j] => gep p, T[add (scast i):index, (scast j)]
          a different value; gep (gep p, T[i]), T[j] => gep p, T[add i, j]; \
          gep (gep p, T[i:index]), T[j] => gep p, T[add i, j]
          a different value; gep (gep p, a...), T[0], b... => gep p, a...; \
          gep (gep p, a...), T[0], b... => gep p, a..., b...
          a different value; gep p, T[sub (ptrtoint q), (ptrtoint p):index] => q if T == 1; \
          ptrtoint (gep p, T[sub a=(ptrtoint q), (ptrtoint p):index]) => a if T == 1
          a different value; inttoptr (ptrtoint p):index => p; ptrtoint (inttoptr x:index) => x
          a different value; select (icmp eq p, q:ptr), p, q => q; select (icmp eq p, q:ptr), p, p => p
          a different value; icmp ult (gep p, T[i:index]), p => false; \
          icmp ult (gep nuw p, T[i:index]), p => false
          a different value; icmp P (ptrtoint p), (ptrtoint q) => icmp P p, q; \
          icmp P (ptrtoint p):index, (ptrtoint q) => icmp P p, q
          a different value; ptrmask (ptrmask p, x), y => ptrmask p, (or x, y); \
          ptrmask (ptrmask p, x), y => ptrmask p, (and x, y)
          new poison; gep inbounds (gep p, a...), T[0], b... => gep inbounds p, a..., b...; \
          gep inbounds (gep inbounds p, a...), T[0], b... => gep inbounds p, a..., b...
          new poison; gep nusw (gep nusw p, a...), T[0], b... => gep nusw p, a..., b...; \
          gep nuw (gep nuw p, a...), T[0], b... => gep nuw p, a..., b...
          new poison; gep inbounds (gep inbounds p, T[i:index]), T[j] => gep p, T[add nsw i, j]; \
          gep inbounds (gep inbounds p, T[i:index]), T[j] => gep p, T[add nsw i, j] if T > 0
          new poison; select c, (gep inbounds p, T[i]), p => gep inbounds p, T[select c, i, 0]; \
          select c, (gep inbounds p, T[i]), p => gep inbounds p, T[select c, i, 0] if zerostepisbase(p)
          new poison; gep nusw p, T[i:index] => with nuw; gep nusw p, T[i:index] => with nuw if nonneg(i)
          """)
  void refutesAWrongRuleOnPointers(String reason, String wrong, String right) {
    String limit = "prove up to 4\n";
    refutesAWrongRuleAndProvesItsRepair(reason, limit + wrong, limit + right);
  }

  /** These fail in several ways at once, of which the solver may show any. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          extractelement (insertelement v, x, i:i8), j:i8 => x; \
          extractelement (insertelement v, x, i:i8), i => x
          insertelement (insertelement v, x, i:i8), y, j:i8 => insertelement v, y, j; \
          insertelement (insertelement v, x, i:i8), y, i => insertelement v, y, i
          extractelement (shuffle v, w, 0), i:i8 => extractelement w, 0:i8; \
          extractelement (shuffle v, w, 0), i:i8 => extractelement v, 0:i8
          sub (shuffle x:i2, u, m), (shuffle y, w, m) => shuffle (sub x, y), (sub w, u), m; \
          sub (shuffle x:i2, u, m), (shuffle y, w, m) => shuffle (sub x, y), (sub u, w), m
          extractvalue (insertvalue a, x, M), N => extractvalue a, N; \
          extractvalue (insertvalue a, x, M), N => extractvalue a, N if apart(M, N)
          insertvalue b, (extractvalue a, M), M => a; \
          insertvalue a, (extractvalue a, M), M => a
          insertelement v, undef, i => v; insertelement v, poison, i => v
          insertvalue a, undef, M => a; insertvalue a, poison, M => a
          shuffle x:i2, y, m => shuffle x, poison, m; shuffle x:i2, y, 0 => shuffle x, poison, 0
          udiv (extractelement v:i2, i:i8), (extractelement w, i) => extractelement (udiv v, w), i; \
          extractelement (udiv v:i2, w), 0:i8 => udiv (extractelement v, 0:i8), (extractelement w, 0:i8)
          """)
  void refutesAWrongRuleOnLanesOrMembers(String wrong, String right) {
    refutesAWrongRuleAndProvesItsRepair("", wrong, right);
  }

  /** The solver's own overflow tests, against their definition. */
  @ParameterizedTest
  @CsvSource({"smulo, sext", "umulo, zext"})
  void multiplicationOverflowsWhenAWiderProductDiffers(String multiply, String extend) {
    String line =
        "overflow (M x, y) => icmp ne (mul (E x):i16, (E y)), (E (mul x, y)) if notundef(x) && notundef(y)";
    Rule rule = rule("grows 6\nprove up to 4\n" + line.replace("M", multiply).replace("E", extend));
    assertThat(PROVER.prove(rule).status()).isEqualTo(Status.PROVED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "and x, C => 0 if C <u 0",
        "lshr x, C => x if C >=u width",
        "zext (zext x):x => 0"
      })
  void aRuleThatNeverAppliesIsUnproved(String line) {
    assertThat(PROVER.prove(rule(line)).status()).isEqualTo(Status.UNPROVED);
  }

  @Test
  void givingUpIsNotAProof() {
    try (Prover hasty = new Prover(20_000)) {
      Verdict verdict = hasty.prove(rule("sub x, (mul (sdiv x, y), y) => srem x, y"));
      assertThat(verdict.status()).isEqualTo(Status.UNPROVED);
      assertThat(verdict.detail()).startsWith("the solver gave up");
    }
  }

  @Test
  void provesCastsAtMixedWidths() {
    assertThat(
            PROVER.prove(rule("and (zext x), (zext y) => zext (and x, y)")).detail().split(" ", -1))
        .asList()
        .containsAtLeast("i1/i4", "i1/i8", "i4/i8");
  }

  @Test
  void everyProofCatchesWhatOnlyFailsInWideTypes() {
    Rule rule = rule("lshr x, C => poison if C >=u 8");
    assertThat(PROVER.prove(rule).status()).isEqualTo(Status.REFUTED);
    assertThat(PROVER.proveWide(rule).status()).isEqualTo(Status.REFUTED);
  }

  @Test
  void printsACounterexampleInIr() {
    assertThat(PROVER.prove(rule("neg x:i8 => neg nsw x")).detail())
        .isEqualTo(
            """
            new poison
            define i8 @source(i8 %x) {
              %v.0 = sub i8 0, %x
              ret i8 %v.0
            }
            define i8 @target(i8 %x) {
              %v.1 = sub nsw i8 0, %x
              ret i8 %v.1
            }
            ; with %x = -128: @source gives -128, @target poison\
            """);
  }
}
