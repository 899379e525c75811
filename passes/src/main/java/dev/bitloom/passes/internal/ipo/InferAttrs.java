package dev.bitloom.passes.internal.ipo;

import dev.bitloom.analysis.internal.value.LibraryFunction;
import dev.bitloom.ir.AttributeKind;
import dev.bitloom.ir.AttributeList;
import dev.bitloom.ir.FunctionType;
import dev.bitloom.ir.IrFunction;
import dev.bitloom.ir.MemoryEffects;
import dev.bitloom.passes.internal.manager.ModuleContext;
import dev.bitloom.passes.internal.manager.ModulePass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the declarations of the C library's functions the attributes that its standard implies. */
public final class InferAttrs implements ModulePass {
  /** What a function touches. */
  private enum Reach {
    READS_ARGUMENTS,
    ARGUMENTS,
    HEAP,
    READS_ANYTHING,
    ERRNO,
    ANYTHING
  }

  /**
   * A prototype has a letter for the result and for each parameter: {@code v} void, {@code n} an
   * integer, {@code f} a float, {@code .} an ellipsis, {@code a} a new object, {@code p} any other
   * pointer, and for one that is not kept {@code r} if only read, {@code w} if only written and
   * {@code c} if both.
   */
  private record Row(Reach reach, String prototype) {}

  private static final Map<String, Row> ROWS = new HashMap<>();

  static {
    add(
        Reach.READS_ARGUMENTS,
        "nr strlen wcslen",
        "nrn strnlen",
        "nrr strcmp strspn strcspn",
        "nrrn strncmp memcmp bcmp",
        "ppn strchr strrchr",
        "ppnn memchr memrchr",
        "ppr strstr strpbrk");
    add(
        Reach.ARGUMENTS,
        "ppr strcpy stpcpy strcat",
        "pprn strncpy stpncpy strncat memcpy memmove mempcpy",
        "ppnn memset",
        "ffw frexp frexpf modf modff");
    add(
        Reach.HEAP,
        "an malloc",
        "ann calloc aligned_alloc",
        "acn realloc",
        "vc free",
        "ar strdup",
        "arn strndup");
    add(
        Reach.READS_ANYTHING,
        "nr atoi atol atoll",
        "fr atof",
        "nrr strcasecmp strcoll",
        "nrrn strncasecmp",
        "pr getenv");
    add(
        Reach.ANYTHING,
        "nr. printf",
        "ncr. fprintf sprintf",
        "ncnr. snprintf",
        "nr puts",
        "nn putchar",
        "nrc fputs",
        "nnc fputc putc",
        "nrnnc fwrite",
        "ncnnc fread",
        "nc fflush fclose fgetc getc feof ferror ftell",
        "vr perror",
        "nrr. sscanf",
        "npcn strtol strtoul strtoll strtoull",
        "fpc strtod strtof");
  }

  private static void add(Reach reach, String... rows) {
    for (String row : rows) {
      List<String> words = List.of(row.split(" "));
      words.subList(1, words.size()).forEach(name -> ROWS.put(name, new Row(reach, words.get(0))));
    }
  }

  @Override
  public boolean run(ModuleContext context) {
    boolean changed = false;
    for (IrFunction function : context.module().functions()) {
      Row row =
          function.isDeclaration()
                  && !function.hasAttribute(AttributeKind.NO_BUILTIN)
                  && LibraryFunction.STRLEN.isKnownTo(function)
              ? rowOf(function)
              : null;
      if (row != null && fits(row.prototype, function.functionType())) {
        AttributeList attributes = annotated(function, row);
        changed |= !attributes.equals(function.attributes());
        function.setAttributes(attributes);
      }
    }
    return changed;
  }

  private static @Nullable Row rowOf(IrFunction function) {
    LibraryFunction known = LibraryFunction.named(function.name());
    return known != null
            && known.isMath()
            && known != LibraryFunction.NAN
            && !function.hasAttribute(AttributeKind.STRICT_FP)
        ? new Row(Reach.ERRNO, known.prototype().replace('i', 'n'))
        : ROWS.get(function.name());
  }

  private static boolean fits(String prototype, FunctionType type) {
    boolean fits =
        prototype.endsWith(".") == type.isVarArg()
            && prototype.replace(".", "").length() == type.partCount();
    for (int i = 0; fits && i < type.partCount(); i++) {
      fits =
          switch (prototype.charAt(i)) {
            case 'v' -> type.part(i).isVoid();
            case 'n' -> type.part(i).isInteger();
            case 'f' -> type.part(i).isFloat();
            default -> type.part(i).isPointer();
          };
    }
    return fits;
  }

  private static AttributeList annotated(IrFunction function, Row row) {
    MemoryEffects arguments =
        MemoryEffects.NONE.with(MemoryEffects.Location.ARGUMENT, MemoryEffects.Access.READ_WRITE);
    MemoryEffects reading = MemoryEffects.everywhere(MemoryEffects.Access.READ);
    MemoryEffects errno =
        MemoryEffects.NONE.with(MemoryEffects.Location.ERRNO, MemoryEffects.Access.WRITE);
    Annotator annotator = new Annotator(function);
    annotator.memory(
        switch (row.reach) {
          case READS_ARGUMENTS -> arguments.intersect(reading);
          case ARGUMENTS -> arguments;
          case HEAP ->
              arguments
                  .with(MemoryEffects.Location.INACCESSIBLE, MemoryEffects.Access.READ_WRITE)
                  .union(function.name().equals("free") ? MemoryEffects.NONE : errno);
          case READS_ANYTHING -> reading;
          case ERRNO -> errno;
          case ANYTHING -> MemoryEffects.UNKNOWN;
        });
    annotator.function(AttributeKind.NO_UNWIND, true);
    annotator.function(AttributeKind.WILL_RETURN, row.reach != Reach.ANYTHING);
    annotator.function(
        AttributeKind.NO_FREE, row.reach != Reach.HEAP && row.reach != Reach.ANYTHING);
    annotator.function(
        AttributeKind.NO_CALLBACK, row.reach != Reach.HEAP && row.reach != Reach.ANYTHING);
    annotator.result(AttributeKind.NO_ALIAS, row.prototype.charAt(0) == 'a');
    for (int i = 0; i < function.argumentCount(); i++) {
      int usage = "rwc".indexOf(row.prototype.charAt(i + 1)) + 1;
      if (usage > 0) {
        annotator.parameter(i, usage);
      }
    }
    return annotator.attributes;
  }
}
