// Solves every 4x4 position by retrograde analysis, and keeps the values of those with few lines. It needs 14 GB.
// solve-4x4 OUT
//
// A block holds the values of all the inner halves that go with one outer half. Only one outer half of each symmetry
// class has a block. They are solved in layers, from most outer lines to fewest, and a layer needs only the one before.
#pragma once
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __SSSE3__
#include <tmmintrin.h>
#endif

#include <cstdio>
#include <cstring>
#include <numeric>
#include <stdexcept>

#include "board_4x4.hpp"

namespace four {

constexpr int KEPT_LINES = 15, INNER = 1 << 16, OUTER_LINES = 24, ROWS = INNER / 16;

// Where each value lies in the file: by layer from the last, then by block, then by inner half, the emptiest first.
struct Layout {
  std::vector<Lines> layers[OUTER_LINES + 1];
  std::vector<uint32_t> places = std::vector<uint32_t>(1 << OUTER_LINES);  // of a block in its layer
  std::vector<uint16_t> inners = std::vector<uint16_t>(INNER), ranks = inners;
  size_t starts[OUTER_LINES + 1], kept[OUTER_LINES + 1], size = 0;

  Layout() {
    for (Lines outer = 0; outer <= ALL; outer += INNER) {
      if (BOARD.turned(outer, 0) != outer || BOARD.canonical(outer) != outer) continue;
      auto& layer = layers[std::popcount(outer)];
      places[outer / INNER] = layer.size();
      layer.push_back(outer);
    }
    std::iota(inners.begin(), inners.end(), 0);
    std::ranges::stable_sort(inners, {}, [](uint16_t inner) { return std::popcount(inner); });
    for (int rank = 0; rank < INNER; rank++) ranks[inners[rank]] = rank;
    for (int count = OUTER_LINES; count >= 0; count--) {
      kept[count] = std::ranges::count_if(inners, [&](uint16_t inner) { return count + std::popcount(inner) <= KEPT_LINES; });
      starts[count] = size;
      size += kept[count] * layers[count].size();
    }
  }
};

// The file that solve-4x4 wrote.
class Values {
  Layout layout;
  const int8_t* values;

 public:
  explicit Values(const char* path) {
    int file = open(path, O_RDONLY);
    if (lseek(file, 0, SEEK_END) != off_t(layout.size)) throw std::runtime_error("That is not what solve-4x4 wrote.");
    values = static_cast<int8_t*>(mmap(nullptr, layout.size, PROT_READ, MAP_SHARED, file, 0));
    close(file);
  }

  // The net boxes of the player to move, with at most KEPT_LINES drawn.
  int operator()(Lines drawn) const {
    drawn = BOARD.canonical(drawn);
    int count = std::popcount(drawn / INNER);
    return values[layout.starts[count] + layout.kept[count] * layout.places[drawn / INNER] + layout.ranks[drawn % INNER]];
  }
};

// The 16 positions that differ only in the lines between the middle boxes.
typedef int8_t Row __attribute__((vector_size(16)));
using Block = std::array<Row, ROWS>;
constexpr Row LANES = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
constexpr int8_t WORST = -20, ILLEGAL = -64;

inline Row shuffled(Row row, Row order) {
#ifdef __SSSE3__
  return Row(_mm_shuffle_epi8(__m128i(row), __m128i(order)));
#else
  Row result{};
  for (int lane = 0; lane < 16; lane++) result[lane] = row[order[lane]];
  return result;
#endif
}

inline Row most(Row one, Row other) { return one > other ? one : other; }

// What a line nets: the boxes that it closes and the value after it or, if it closes none, minus that value.
inline Row nets(Row after, Row closed) {
  Row passes = closed == 0;
  return (after ^ passes) + (closed - passes);
}

class Retrograde {
  const Layout& layout;
  Block middle_closed, closed, fetched;
  uint16_t turned_rows[SYMMETRIES][ROWS];
  Row turned_lanes[SYMMETRIES];

  void try_outer_line(Block& block, Lines outer, Lines line, const Block* next_layer) {
    Lines after = outer | line, canonical = BOARD.canonical(after), needed = ALL;
    int symmetry = 0;
    while (BOARD.turned(after, symmetry) != canonical) symmetry++;
    for (Lines box : BOARD.sides)
      if (box & line && box % INNER && (box & ~after) < INNER) needed = box % INNER / 16;
    int8_t corners = BOARD.closed(after) - BOARD.closed(outer);
    Row closes[2] = {Row{} + corners, Row{} + int8_t(corners + 1)}, lanes = turned_lanes[symmetry];
    fetched = next_layer[layout.places[canonical / INNER]];  // memory is much quicker read in order
    for (Lines row = 0; row < ROWS; row++)
      block[row] = most(block[row], nets(shuffled(fetched[turned_rows[symmetry][row]], lanes), closes[!(needed & ~row)]));
  }

  void try_inner_lines(Block& block, Lines outer) {
    closed = middle_closed;
    for (Lines box : BOARD.sides) {
      if (box < INNER || (box & ~outer) >= INNER || !(box % INNER)) continue;
      for (unsigned needed = box % INNER / 16, row = needed; row < ROWS; row = (row + 1) | needed) closed[row] += 1;
    }
    for (int row = ROWS; row--;) {
      Row best = block[row], passes[4], gains[4];
      for (unsigned free = ~row & (ROWS - 1); free; free &= free - 1) {
        int next = row | (free & -free);
        best = most(best, nets(block[next], closed[next] - closed[row]));
      }
      for (int line = 0; line < 4; line++) {
        Row order = LANES | int8_t(1 << line), closes = shuffled(closed[row], order) - closed[row];
        passes[line] = closes == 0;
        gains[line] = closes - passes[line] + ((order == LANES) & ILLEGAL);
      }
      Row values = best;
      for (int pass = 0; pass < 4; pass++) {  // each makes the lanes with one more free line right
        auto by = [&](int line) { return (shuffled(values, LANES | int8_t(1 << line)) ^ passes[line]) + gains[line]; };
        values = most(most(most(best, by(0)), by(1)), most(by(2), by(3)));
      }
      block[row] = values;
    }
  }

 public:
  explicit Retrograde(const Layout& layout) : layout(layout) {
    for (int inner = 0; inner < INNER; inner++) middle_closed[inner / 16][inner % 16] = BOARD.closed(inner);
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
      for (int row = 0; row < ROWS; row++) turned_rows[symmetry][row] = BOARD.turned(16 * row, symmetry) / 16;
      for (int lane = 0; lane < 16; lane++) turned_lanes[symmetry][lane] = BOARD.turned(lane, symmetry);
    }
  }

  void solve(Block& block, Lines outer, const Block* next_layer) {
    block.fill(Row{} + WORST);
    if (outer + INNER > ALL) block.back()[15] = 0;
    for (Lines line = INNER; line < ALL; line *= 2)
      if (!(outer & line) && BOARD.turned(outer | line, 0) == (outer | line)) try_outer_line(block, outer, line, next_layer);
    try_inner_lines(block, outer);
  }
};

inline int solve(const char* path) {
  FILE* out = fopen(path, "wb");
  if (!out) return perror(path), 1;
  Layout layout;
  size_t room = std::ranges::max(layout.layers, {}, &std::vector<Lines>::size).size();
  void* memory = mmap(nullptr, 2 * room * sizeof(Block), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return perror("solve-4x4"), 1;
#ifdef MADV_HUGEPAGE
  madvise(memory, 2 * room * sizeof(Block), MADV_HUGEPAGE);
#endif
  Block *layer = static_cast<Block*>(memory), *next_layer = layer + room;
  Retrograde retrograde(layout);
  for (int count = OUTER_LINES; count >= 0; count--, std::swap(layer, next_layer)) {
    std::vector<int8_t> kept(layout.kept[count]);
    for (Lines outer : layout.layers[count]) {
      Block& block = layer[layout.places[outer / INNER]];
      retrograde.solve(block, outer, next_layer);
      for (size_t rank = 0; rank < kept.size(); rank++) kept[rank] = reinterpret_cast<int8_t*>(&block)[layout.inners[rank]];
      if (fwrite(kept.data(), 1, kept.size(), out) != kept.size()) return perror(path), 1;
    }
    printf("%d outer lines: %zu blocks\n", count, layout.layers[count].size()), fflush(stdout);
  }
  printf("The empty board is worth %d.\n", next_layer[0][0][0]);
  return fclose(out);
}

// look-up-4x4 VALUES answers each mask of drawn lines on its input, numbered as in game/rules/board.py, with its value.
inline int look_up(const char* path) {
  Values values(path);
  for (unsigned long long mask; scanf("%llu", &mask) == 1;) {
    Lines drawn = 0;
    for (int line = 0; line < LINES; line++) drawn |= (mask >> BOARD.numbers[line] & 1) << line;
    if (std::popcount(drawn) > KEPT_LINES) return fprintf(stderr, "No value is kept past %d lines.\n", KEPT_LINES), 1;
    printf("%d\n", values(drawn)), fflush(stdout);
  }
  return 0;
}

}  // namespace four
