// A program for the benchmark: a stack machine, which adds up the lengths of Collatz sequences.

#include <stdio.h>
#include <stdlib.h>

typedef enum { PUSH, LOAD, STORE, ADD, MULTIPLY, DIVIDE, AND, LESS, JUMP, JUMP_UNLESS, CALL, RETURN, HALT } Opcode;

typedef struct {
  unsigned char opcode;
  int operand;
} Instruction;

typedef struct {
  enum { NUMBER, TRUTH } type;
  long long bits;
} Value;

enum { DEPTH = 64, LOCALS = 2 };

typedef struct {
  const Instruction *resume;
  Value locals[LOCALS];
} Frame;

typedef struct {
  const Instruction *code, *next;
  Value stack[DEPTH];
  int height;
  Frame frames[DEPTH], *frame;
} Machine;

static void require(int condition, const char *fault) {
  if (!condition) {
    fprintf(stderr, "%s\n", fault);
    exit(1);
  }
}

static void push(Machine *machine, Value value) {
  require(machine->height < DEPTH, "the stack is full");
  machine->stack[machine->height++] = value;
}

static Value pop(Machine *machine) {
  require(machine->height > 0, "the stack is empty");
  return machine->stack[--machine->height];
}

static long long pop_number(Machine *machine) {
  Value value = pop(machine);
  require(value.type == NUMBER, "not a number");
  return value.bits;
}

static Value apply(Opcode opcode, long long left, long long right) {
  switch (opcode) {
    case ADD: return (Value){NUMBER, left + right};
    case MULTIPLY: return (Value){NUMBER, left * right};
    case DIVIDE: require(right != 0, "division by zero"); return (Value){NUMBER, left / right};
    case AND: return (Value){NUMBER, left & right};
    default: return (Value){TRUTH, left < right};
  }
}

long long run(Machine *machine) {
  for (;;) {
    Instruction instruction = *machine->next++;
    switch (instruction.opcode) {
      case PUSH: push(machine, (Value){NUMBER, instruction.operand}); break;
      case LOAD: push(machine, machine->frame->locals[instruction.operand]); break;
      case STORE: machine->frame->locals[instruction.operand] = pop(machine); break;
      case ADD: case MULTIPLY: case DIVIDE: case AND: case LESS: {
        long long right = pop_number(machine);
        long long left = pop_number(machine);
        push(machine, apply(instruction.opcode, left, right));
        break;
      }
      case JUMP: machine->next = machine->code + instruction.operand; break;
      case JUMP_UNLESS:
        if (!pop(machine).bits) machine->next = machine->code + instruction.operand;
        break;
      case CALL:
        require(machine->frame < machine->frames + DEPTH - 1, "calls are too deep");
        *++machine->frame = (Frame){.resume = machine->next};
        machine->next = machine->code + instruction.operand;
        break;
      case RETURN: machine->next = (machine->frame--)->resume; break;
      case HALT: return pop_number(machine);
      default: require(0, "no such instruction");
    }
  }
}

static const Instruction collatz[] = {
    /*  0: for each n below 2500 */ {LOAD, 0}, {PUSH, 2500}, {LESS}, {JUMP_UNLESS, 14},
    /*  4: total += length(n) */ {LOAD, 0}, {CALL, 16}, {LOAD, 1}, {ADD}, {STORE, 1},
    /*  9 */ {LOAD, 0}, {PUSH, 1}, {ADD}, {STORE, 0}, {JUMP, 0},
    /* 14 */ {LOAD, 1}, {HALT},
    /* 16: length(n) */ {STORE, 0},
    /* 17: while 1 < n */ {PUSH, 1}, {LOAD, 0}, {LESS}, {JUMP_UNLESS, 40},
    /* 21: steps++ */ {LOAD, 1}, {PUSH, 1}, {ADD}, {STORE, 1},
    /* 25: if n is odd */ {LOAD, 0}, {LOAD, 0}, {PUSH, 1}, {AND}, {JUMP_UNLESS, 36},
    /* 30: n = 3n + 1 */ {PUSH, 3}, {MULTIPLY}, {PUSH, 1}, {ADD}, {STORE, 0}, {JUMP, 17},
    /* 36: n = n / 2 */ {PUSH, 2}, {DIVIDE}, {STORE, 0}, {JUMP, 17},
    /* 40 */ {LOAD, 1}, {RETURN}};

int main(void) {
  Machine machine = {.code = collatz, .next = collatz};
  machine.frame = machine.frames;
  printf("%lld\n", run(&machine));
}
