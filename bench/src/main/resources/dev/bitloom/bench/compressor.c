// A program for the benchmark: compresses text by matches into a bit stream, expands it, and takes its CRC.

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { SIZE = 400000, WINDOW_BITS = 13, WINDOW = 1 << WINDOW_BITS, HASH_BITS = 12, SHORTEST = 3, LONGEST = 66, TRIES = 8 };

typedef struct {
  uint8_t *next;
  uint64_t pending;
  int count;
} Bits;

static void put(Bits *bits, uint32_t value, int width) {
  bits->pending |= (uint64_t)value << bits->count;
  for (bits->count += width; bits->count >= 8; bits->count -= 8) {
    *bits->next++ = (uint8_t)bits->pending;
    bits->pending >>= 8;
  }
}

static uint32_t take(Bits *bits, int width) {
  for (; bits->count < width; bits->count += 8) bits->pending |= (uint64_t)*bits->next++ << bits->count;
  uint32_t value = bits->pending & ((1u << width) - 1);
  bits->pending >>= width;
  bits->count -= width;
  return value;
}

// For each hash the last place that has it, and for each place the one before; 0 is none.
static int latest[1 << HASH_BITS], earlier[WINDOW];

static int remember(const uint8_t *text, int at) {
  uint32_t hash = (text[at] | text[at + 1] << 8 | text[at + 2] << 16) * 2654435761u >> (32 - HASH_BITS);
  earlier[at % WINDOW] = latest[hash];
  latest[hash] = at;
  return earlier[at % WINDOW];
}

static int common_length(const uint8_t *a, const uint8_t *b, int limit) {
  int length = 0;
  while (length < limit && a[length] == b[length]) length++;
  return length;
}

// The text must be followed by two bytes that may be read.
size_t compress(const uint8_t *text, int size, uint8_t *packed) {
  Bits bits = {packed};
  for (int at = 0; at < size;) {
    int limit = size - at < LONGEST ? size - at : LONGEST, best = 0, distance = 0;
    int from = remember(text, at);
    for (int tries = 0; tries < TRIES && from > 0 && at - from < WINDOW; tries++) {
      int length = common_length(text + from, text + at, limit);
      if (length > best) best = length, distance = at - from;
      from = earlier[from % WINDOW];
    }
    put(&bits, best >= SHORTEST, 1);
    if (best < SHORTEST) {
      put(&bits, text[at++], 8);
      continue;
    }
    put(&bits, best - SHORTEST, 6);
    put(&bits, distance, WINDOW_BITS);
    for (int i = 1; i < best; i++) remember(text, at + i);
    at += best;
  }
  put(&bits, 0, 7);
  return bits.next - packed;
}

void expand(uint8_t *packed, uint8_t *text, int size) {
  Bits bits = {packed};
  for (int at = 0; at < size;) {
    if (!take(&bits, 1)) {
      text[at++] = take(&bits, 8);
      continue;
    }
    int length = take(&bits, 6) + SHORTEST;
    for (int from = at - take(&bits, WINDOW_BITS); length > 0; length--) text[at++] = text[from++];
  }
}

uint32_t crc(const uint8_t *bytes, size_t size) {
  uint32_t remainder = ~0u;
  for (size_t i = 0; i < size; i++) {
    remainder ^= bytes[i];
    for (int bit = 0; bit < 8; bit++) remainder = remainder >> 1 ^ (remainder & 1 ? 0xedb88320 : 0);
  }
  return ~remainder;
}

static void write_words(uint8_t *text, int size) {
  uint32_t seed = 7;
  for (int at = 0; at < size;) {
    seed = seed * 1664525 + 1013904223;
    uint32_t word = (seed >> 24) * (seed >> 16 & 255) / 64 + 1;
    for (uint32_t letters = word * word * 977; letters != 0 && at < size; letters /= 26) text[at++] = 'a' + letters % 26;
    if (at < size) text[at++] = ' ';
  }
}

int main(void) {
  static uint8_t text[SIZE + 2], packed[2 * SIZE], again[SIZE];
  write_words(text, SIZE);
  size_t size = compress(text, SIZE, packed);
  expand(packed, again, SIZE);
  for (int i = 0; i < SIZE; i++) {
    if (text[i] != again[i]) return 1;
  }
  printf("%zu %u\n", size, crc(packed, size));
}
