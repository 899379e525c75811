// A program for the benchmark: numeric loops over matrices.

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int size;
  double *cells;
} Matrix;

static double *at(const Matrix *m, int row, int column) { return &m->cells[row * m->size + column]; }

static double magnitude(double x) { return x < 0 ? -x : x; }

static Matrix filled(int size, unsigned seed) {
  Matrix m = {size, malloc(sizeof(double) * size * size)};
  if (!m.cells) abort();
  for (int i = 0; i < size * size; i++) {
    seed = seed * 1664525 + 1013904223;
    m.cells[i] = (seed >> 16) / 65536.0 - 0.5;
  }
  return m;
}

void multiply(Matrix *product, const Matrix *a, const Matrix *b) {
  for (int i = 0; i < a->size; i++) {
    for (int j = 0; j < a->size; j++) {
      double sum = 0;
      for (int k = 0; k < a->size; k++) sum += *at(a, i, k) * *at(b, k, j);
      *at(product, i, j) = sum;
    }
  }
}

// Gaussian elimination, with the largest pivot of each column.
void eliminate(Matrix *m) {
  for (int k = 0; k < m->size; k++) {
    int pivot = k;
    for (int i = k + 1; i < m->size; i++) {
      if (magnitude(*at(m, i, k)) > magnitude(*at(m, pivot, k))) pivot = i;
    }
    for (int j = 0; j < m->size; j++) {
      double held = *at(m, k, j);
      *at(m, k, j) = *at(m, pivot, j);
      *at(m, pivot, j) = held;
    }
    for (int i = k + 1; i < m->size; i++) {
      double factor = *at(m, i, k) / *at(m, k, k);
      for (int j = k; j < m->size; j++) *at(m, i, j) -= factor * *at(m, k, j);
    }
  }
}

void diffuse(Matrix *next, const Matrix *m) {
  for (int i = 1; i < m->size - 1; i++) {
    for (int j = 1; j < m->size - 1; j++) {
      *at(next, i, j) = (*at(m, i - 1, j) + *at(m, i + 1, j) + *at(m, i, j - 1) + *at(m, i, j + 1)) / 4;
    }
  }
}

enum { SIDE = 256 };
static unsigned char image[SIDE][SIDE], blurred[SIDE][SIDE];

static void blur(void) {
  static const int weights[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};
  for (int y = 1; y < SIDE - 1; y++) {
    for (int x = 1; x < SIDE - 1; x++) {
      int sum = 0;
      for (int dy = 0; dy < 3; dy++) {
        for (int dx = 0; dx < 3; dx++) sum += weights[dy][dx] * image[y + dy - 1][x + dx - 1];
      }
      blurred[y][x] = sum / 16;
    }
  }
  for (int y = 0; y < SIDE; y++) {
    for (int x = 0; x < SIDE; x++) image[y][x] = blurred[x][y];
  }
}

static unsigned long long digest(unsigned long long sum, const Matrix *m) {
  for (int i = 0; i < m->size * m->size; i++) sum = sum * 31 + (long long)(m->cells[i] * 1024);
  return sum;
}

int main(void) {
  Matrix a = filled(160, 1), b = filled(160, 2), c = filled(160, 3), system = filled(220, 4);
  multiply(&c, &a, &b);
  eliminate(&system);
  for (int step = 0; step < 40; step++) {
    diffuse(&a, &b);
    diffuse(&b, &a);
  }
  for (int i = 0; i < SIDE * SIDE; i++) image[i / SIDE][i % SIDE] = (unsigned)i * i >> 7;
  for (int step = 0; step < 10; step++) blur();
  unsigned long long sum = digest(digest(digest(0, &c), &system), &b);
  for (int i = 0; i < SIDE; i++) sum = sum * 31 + image[i][i];
  printf("%llu\n", sum);
}
