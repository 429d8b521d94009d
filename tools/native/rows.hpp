// Rows of WIDTH numbers, and the one matrix product that all the training's time goes to.
#pragma once
#include <cstdint>
#ifdef __AVX512BF16__
#include <immintrin.h>
#endif

constexpr int WIDTH = 64, LANES = 16, PARTS = WIDTH / LANES, BLOCK = 4;
#define EACH(i) for (int i = 0; i < WIDTH; i++)
#define EACH_PART(part) for (int part = 0; part < PARTS; part++)

using Floats = float __attribute__((vector_size(4 * LANES)));
using Pairs = uint32_t __attribute__((vector_size(4 * LANES)));  // two bfloat16 numbers in each lane

union Row {
  Floats parts[PARTS];
  float at[WIDTH];

  void operator+=(const Row& other) { EACH_PART(part) parts[part] += other.parts[part]; }
};

inline Pairs paired(Floats low, Floats high) { return (Pairs(low) + 0x8000) >> 16 | ((Pairs(high) + 0x8000) & 0xFFFF0000); }

inline Floats add_products(Floats sum, Pairs one, Pairs other) {
#ifdef __AVX512BF16__
  return _mm512_dpbf16_ps(sum, __m512bh(one), __m512bh(other));
#else
  return sum + Floats(one << 16) * Floats(other << 16) + Floats(one & 0xFFFF0000) * Floats(other & 0xFFFF0000);
#endif
}

// The left side of a product: each number is paired with the one LANES further along its row.
inline void pair_along(Pairs* to, const Row* rows, int count) {
  for (int row = 0; row < count; row++)
    for (int part = 0; part < PARTS; part += 2) *to++ = paired(rows[row].parts[part], rows[row].parts[part + 1]);
}

// The right side: each row is paired with the one `apart` further down.
inline void pair_down(Pairs* to, const Row* rows, int count, int apart) {
  for (int row = 0; row < count; row++)
    if (!(row & apart)) EACH_PART(part) *to++ = paired(rows[row].parts[part], rows[row + apart].parts[part]);
}

// Adds a product to `count` rows, a multiple of BLOCK. The two steps say how the left side is laid out.
template <int ROW_STEP, int PAIR_STEP>
void add_product(Row* to, int count, const Pairs* left, const Pairs* right, int pairs) {
  using Pair = uint32_t __attribute__((may_alias));
  for (int row = 0; row < count; row += BLOCK) {
    Floats sums[BLOCK][PARTS];
    for (int at = 0; at < BLOCK; at++) EACH_PART(part) sums[at][part] = to[row + at].parts[part];
    for (int pair = 0; pair < pairs; pair++)
      for (int at = 0; at < BLOCK; at++) {
        Pairs factor = Pairs{} + ((const Pair*)left)[(row + at) * ROW_STEP + pair * PAIR_STEP];
        EACH_PART(part) sums[at][part] = add_products(sums[at][part], factor, right[pair * PARTS + part]);
      }
    for (int at = 0; at < BLOCK; at++) EACH_PART(part) to[row + at].parts[part] = sums[at][part];
  }
}

struct Square {
  Row rows[WIDTH] = {};

  Square turned() const {
    Square square;
    EACH(i) EACH(j) square.rows[i].at[j] = rows[j].at[i];
    return square;
  }
};

// A square that is ready to be the right side.
struct Factor {
  Pairs pairs[WIDTH / 2 * PARTS];

  Factor(const Square& square = {}) { pair_down(pairs, square.rows, WIDTH, LANES); }

  void add_times(Row* to, const Pairs* left, int count) const { add_product<WIDTH / 2, 1>(to, count, left, pairs, WIDTH / 2); }
};

inline Square operator*(const Square& left, const Factor& right) {
  Pairs pairs[WIDTH * PARTS / 2];
  Square product;
  pair_along(pairs, left.rows, WIDTH), right.add_times(product.rows, pairs, WIDTH);
  return product;
}
