int printf(const char *, ...);

struct big { int cells[20]; };

static int first(struct big copy) { return copy.cells[0]++; }

static int clamp(int x, int unused, int limit) {
  int scratch[2] = {x, limit};
  if (x > limit) return scratch[1];
  return scratch[0];
}

int countdown(int n, int idle) {
  if (n == 0) return 0;
  printf("%d ", n);
  return countdown(n - 1, idle);
}

void early(void) { printf("early "); }
void late(void) { printf("late "); }
void last(void) { printf(" last"); }
__attribute__((constructor(200))) static void middle(void) { printf("middle "); }

int main(void) {
  struct big big = {{7}};
  int a = first(big);
  countdown(2, 0);
  printf("%d %d %d", a, big.cells[0], clamp(clamp(9, 0, 5), 0, 8));
  return 0;
}
