package dev.bitloom.rules.language;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleSetTest {
  private static RuleSet parse(String text) {
    return RuleSet.parse(new TreeMap<>(Map.of("a.rules", text)));
  }

  private static List<String> texts(String text) {
    return parse(text).checked().stream().map(Rule::text).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          add x => x                          ; wrong number of operands
          add x, y => z                       ; 'z' is not defined
          add x, width(y) => x                ; does not bind 'y'
          add x, y => fadd x, y               ; types do not agree
          fcmp slt x, y => true               ; types do not agree
          add x:i8, y:i16 => x                ; types do not agree
          and exact x, y => x                 ; and cannot be exact
          add x, y => sub nsw? x, y           ; nothing in the pattern is marked nsw?
          add x, C => x if C                  ; must be true or false
          add x, C => x if x <u C             ; does not apply to (value, constant)
          add x, C => x if prime(C)           ; no function 'prime'
          add x, y => sub x, (neg y)          ; makes 2 instructions where at most 1 die
          add x, y => not root                ; uses the instruction that it replaces
          add x, y => x if nonzero((not y))   ; only about values of the pattern
          and x, y => anyand x, y             ; cannot be used here
          zext (trunc x) => x if width > 3 && $ ; cannot read
          trunc (zext x) => 0 if width > 3    ; is not clear
          add (uaddo x, y), z => z            ; overflow pair
          add x, y                            ; no '=>' line
          add x, y => with                    ; 'with' adds flags
          fadd x, y => with nnan              ; 'with' adds flags
          gep p, i => p                       ; an index is written T[i]
          gep p, a..., b... => p              ; at most one run
          gep (gep p, a...), a... => p        ; cannot repeat a...
          gep p, T[i] => gep p, U[i]          ; 'U' is not defined
          gep p, T[i] => p if nonzero(p)      ; applies to a pointer
          add x:index, y => x                 ; needs a pointer
          ptrcast (inttoptr x) => inttoptr x  ; cannot be used here
          extractelement C, i => poison       ; a named constant
          extractelement v, i => v            ; types do not agree
          shuffle x, y, m => shuffle x, y, 1  ; a mask is 0
          """)
  void refusesAFaultyRuleWithItsLine(String line, String reason) {
    RuleException fault =
        assertThrows(RuleException.class, () -> parse("# Bad.\nrule bad\n" + line));
    assertThat(fault).hasMessageThat().startsWith("a.rules:3: ");
    assertThat(fault).hasMessageThat().contains(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          and x, (or x, y) => x                    ; and (or b, a), a => a                 ; duplicates
          mul x, C => neg x if C == -1             ; mul y, K => neg y if K == -1          ; duplicates
          sub x, (neg y) => add x, y               ; sub nsw x, (neg nsw y) => add nsw x, y; is shadowed by
          or x, (xor x, y) => or x, y              ; or (not a), (xor (not a), b) => b     ; ''
          sub x, C => add x, -C if C != 0          ; sub x, C => xor x, C if C == SMIN     ; ''
          sub nuw x, (neg y) => add x, y           ; sub x, (neg y) => add y, x            ; ''
          gep (gep p, T[i]), T[0] => p             ; gep (gep q, U[j]), U[0] => q          ; duplicates
          gep (gep p, T[i]), T[0] => p             ; gep (gep q, U[j]), V[0] => q          ; ''
          add x, y => with nuw if addnuw(x, y)     ; add x, y => with nsw if addnuw(x, y)  ; ''
          add x:i1, y => xor x, y                  ; add x, y => sub x, y                  ; ''
          """)
  void findsRulesThatCanNeverFire(String first, String second, String verdict) {
    List<String> clashes = parse("rule one\n" + first + "\nrule two\n" + second).clashes();
    if (verdict.isEmpty()) {
      assertThat(clashes).isEmpty();
    } else {
      assertThat(clashes).hasSize(1);
      assertThat(clashes.get(0)).matches("a.rules:4: .* " + verdict + " a.rules:2: .*");
    }
  }

  @Test
  void refusesANameThatIsTaken() {
    RuleSet set = parse("rule one\nadd x, 0 => x\nrule one\nor x, 0 => x");
    assertThat(assertThrows(RuleException.class, set::checked))
        .hasMessageThat()
        .isEqualTo("a.rules:3: the name one is taken at a.rules:1");
  }

  @Test
  void unrollsOnlyTheLoopsThatALineMentions() {
    String text =
        """
        set both = (and, -1), (or, 0)
        rule identity
          for (op, unit) in both
          for f in nuw, nsw
          op x, unit => x
          sub f x, x => 0
        """;
    assertThat(texts(text))
        .containsExactly("and x, -1 => x", "or x, 0 => x", "sub nuw x, x => 0", "sub nsw x, x => 0")
        .inOrder();
  }

  @Test
  void triesSimplificationsFirstAndThenWhatSavesMost() {
    String text =
        """
        rule some
          sub -1, x => not x
          sub (not x), (not y) => sub y, x
          sub x, x => 0
        """;
    assertThat(texts(text))
        .containsExactly("sub x, x => 0", "sub (not x), (not y) => sub y, x", "sub -1, x => not x")
        .inOrder();
  }
}
