package dev.bitloom.passes.internal.global;

import dev.bitloom.analysis.internal.global.Internalizer;
import dev.bitloom.ir.ByteStrings;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Makes local every definition that is not named as public. */
public final class Internalize implements ModulePass {
  @Override
  public boolean run(ModuleContext context) {
    StringJoiner any = new StringJoiner("|");
    for (String name : context.options().publicNames()) {
      any.add(
          Pattern.quote(ByteStrings.fromText(name))
              .replace("*", "\\E.*\\Q")
              .replace("?", "\\E.\\Q"));
    }
    Pattern isPublic = Pattern.compile(any.toString(), Pattern.DOTALL);
    return Internalizer.run(context.module(), global -> isPublic.matcher(global.name()).matches());
  }
}
