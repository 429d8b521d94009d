// The 4x4 board as bit masks of drawn lines, numbered so that every symmetry keeps each of these groups in place:
// bits 0-3 part the middle boxes, 4-15 are the rest of an "inner" half, and 16-39 the "outer" half, corners last.
#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace four {

using Lines = uint64_t;
constexpr int LINES = 40, BOXES = 16, SYMMETRIES = 8;
constexpr Lines ALL = (Lines(1) << LINES) - 1;

class Board {
  using Point = std::pair<int, int>;  // in half boxes from the centre
  Lines turned_bytes[SYMMETRIES][LINES / 8][256] = {};

 public:
  std::vector<Point> middles;  // of the lines
  Lines sides[BOXES] = {};
  int numbers[LINES];  // what game/rules/board.py calls each line

  Board() {
    std::vector<Point> in_game_order;
    for (int y = -4; y <= 4; y++)
      for (int x = -4; x <= 4; x++)
        if ((x + y) % 2) in_game_order.push_back({x, y});
    auto place = [](Point point) {
      auto [x, y] = point;
      int near = std::min(abs(x), abs(y)), far = std::max(abs(x), abs(y));
      int group = far == 1 ? 0 : far == 2 || !near ? 1 : far == 3 ? 2 : near == 1 ? 3 : 4;
      return std::array{group, int(x > 0), int(y > 0), x, y};
    };
    middles = in_game_order;
    std::ranges::sort(middles, {}, place);
    for (int line = 0; line < LINES; line++) {
      auto [x, y] = middles[line];
      numbers[line] = std::ranges::find(in_game_order, middles[line]) - in_game_order.begin();
      for (int box = 0; box < BOXES; box++)
        if (abs(box % 4 * 2 - 3 - x) + abs(box / 4 * 2 - 3 - y) == 1) sides[box] |= Lines(1) << line;
      for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        Point image{symmetry & 1 ? -x : x, symmetry & 2 ? -y : y};
        if (symmetry & 4) std::swap(image.first, image.second);
        Lines bit = Lines(1) << (std::ranges::find(middles, image) - middles.begin());
        for (int byte = 0; byte < 256; byte++)
          if (byte >> line % 8 & 1) turned_bytes[symmetry][line / 8][byte] |= bit;
      }
    }
  }

  // The two outer sides of a corner box are the same move, so one alone is always spelt as the first.
  Lines turned(Lines drawn, int symmetry) const {
    constexpr Lines FIRSTS = Lines(0x55) << 32;
    Lines image = 0;
    for (int at = 0; at < LINES / 8; at++) image |= turned_bytes[symmetry][at][drawn >> 8 * at & 255];
    Lines lone = image >> 1 & ~image & FIRSTS;
    return image ^ lone * 3;
  }

  Lines canonical(Lines drawn) const {
    Lines least = ALL;
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) least = std::min(least, turned(drawn, symmetry));
    return least;
  }

  int closed(Lines drawn) const {
    return std::ranges::count_if(sides, [&](Lines box) { return !(box & ~drawn); });
  }

  // The lines that close a box.
  Lines captures(Lines drawn) const {
    Lines lines = 0;
    for (Lines box : sides)
      if (std::has_single_bit(box & ~drawn)) lines |= box & ~drawn;
    return lines;
  }

  Lines take_all(Lines drawn) const {
    while (Lines lines = captures(drawn)) drawn |= lines;
    return drawn;
  }
};

inline const Board BOARD;

}  // namespace four
