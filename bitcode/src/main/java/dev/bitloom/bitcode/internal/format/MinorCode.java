package dev.bitloom.bitcode.internal.format;

/** The records of the smaller blocks. */
public final class MinorCode {
  private MinorCode() {}

  /** The records of BLOCKINFO. */
  public static final class BlockInfo {
    public static final int SET_BLOCK_ID = 1;
    public static final int BLOCK_NAME = 2;
    public static final int RECORD_NAME = 3;

    private BlockInfo() {}
  }

  /** Who wrote the module. */
  public static final class Identification {
    public static final int PRODUCER = 1;
    public static final int EPOCH = 2;

    private Identification() {}
  }

  /** The records of attribute lists and of their groups. */
  public static final class Attributes {
    public static final int LIST_OLD = 1;
    public static final int LIST = 2;
    public static final int GROUP = 3;

    private Attributes() {}
  }

  /** The names of values and basic blocks. */
  public static final class ValueNames {
    public static final int VALUE = 1;
    public static final int BLOCK = 2;
    public static final int FUNCTION = 3;

    private ValueNames() {}
  }

  /** The order of the uses of a value or a basic block. */
  public static final class UseListOrder {
    public static final int VALUE = 1;
    public static final int BLOCK = 2;

    private UseListOrder() {}
  }

  /** The one record of the blocks of bundle tags and of sync scopes. */
  public static final class Names {
    public static final int NAME = 1;

    private Names() {}
  }

  /** The one record of the string table and of the symbol table. */
  public static final class Table {
    public static final int BLOB = 1;

    private Table() {}
  }

  /** The records of a module summary, which is only ever dumped. */
  public static final class Summary {
    public static final int FUNCTION = 1;
    public static final int FUNCTION_WITH_PROFILE = 2;
    public static final int VARIABLE = 3;
    public static final int ALIAS = 7;
    public static final int VERSION = 10;
    public static final int TYPE_TESTS = 11;
    public static final int ASSUMED_CALLS = 12;
    public static final int CHECKED_LOAD_CALLS = 13;
    public static final int ASSUMED_CONSTANT_CALL = 14;
    public static final int CHECKED_LOAD_CONSTANT_CALL = 15;
    public static final int VALUE_GUID = 16;
    public static final int CFI_DEFINITIONS = 17;
    public static final int CFI_DECLARATIONS = 18;
    public static final int FUNCTION_WITH_FREQUENCIES = 19;
    public static final int FLAGS = 20;
    public static final int TYPE_ID = 21;
    public static final int TYPE_ID_METADATA = 22;
    public static final int VTABLE = 23;
    public static final int BLOCK_COUNT = 24;
    public static final int PARAMETER_ACCESS = 25;
    public static final int CALL_SITE = 26;
    public static final int ALLOCATION = 27;
    public static final int STACK_IDS = 30;
    public static final int ALLOCATION_CONTEXTS = 31;
    public static final int CONTEXT_TREE = 32;

    private Summary() {}
  }
}
