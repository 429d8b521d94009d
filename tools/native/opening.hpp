// Random positions to start games from.
#pragma once
#include <random>
#include <vector>

#include "loss.hpp"

// Random safe lines down to `depth`. The empty board has more strings than a Position holds, so they are drawn on a list.
inline Position opening(int columns, int rows, int depth, std::mt19937& random) {
  std::vector<String> lines;
  auto box = [&](int x, int y) { return x < 0 || y < 0 || x == columns || y == rows ? GROUND : y * columns + x; };
  auto add = [&](int one, int other) {
    lines.push_back({0, uint8_t(std::min(one, other)), uint8_t(std::max(one, other))});
  };
  for (int y = 0; y <= rows; y++)
    for (int x = 0; x <= columns; x++) {
      if (x < columns) add(box(x, y - 1), box(x, y));
      if (y < rows) add(box(x - 1, y), box(x, y));
    }
  std::shuffle(lines.begin(), lines.end(), random);
  std::vector<int> sides(GROUND + 1, 4);
  sides[GROUND] = 1000;
  Position position;
  position.boxes = position.joints = columns * rows;
  std::vector<String> free;
  int left = lines.size() - position.boxes;
  for (String line : lines) {
    bool is_drawn = left > depth && sides[line.one] > 2 && sides[line.other] > 2;
    is_drawn ? (void)(left--, sides[line.one]--, sides[line.other]--) : free.push_back(line);
  }
  // Boxes with two sides left join their two strings into one.
  for (int joint = 0; joint < columns * rows; joint++) {
    if (sides[joint] > 2) continue;
    auto held = std::partition(free.begin(), free.end(), [&](String s) { return s.one != joint && s.other != joint; });
    String first = *held, last = free.back();
    bool is_loop = free.end() - held == 1;
    free.erase(held, free.end());
    position.joints--;
    int one = first.one + first.other - joint, other = last.one + last.other - joint;
    if (is_loop) position.loosen(-first.length - 1);
    else add(one, other), free.push_back(lines.back()), free.back().length = first.length + last.length + 1;
  }
  for (String string : free) position.tie(string.length, string.one, string.other);
  return position;
}

// Mostly a safe line, sometimes a small sacrifice.
inline int natural_move(const Position& position, std::mt19937& random) {
  std::vector<double> weights;
  for (int at = 0; at < position.moves(); at++) {
    int length = at < position.count ? position.strings[at].length : abs(position.loose[at - position.count]);
    weights.push_back(length == 0 ? 1 : length < LONG ? 0.1 / length : 1e-6);
  }
  return std::discrete_distribution<int>(weights.begin(), weights.end())(random);
}

// On 4x4 to 6x6: random safe lines, and often some turns of the network's own.
inline Position position_at(int depth, Network* network, std::mt19937& random) {
  int side = 4 + std::discrete_distribution<int>({2, 5, 4})(random);
  Position position = opening(side, side, std::min<int>(depth + random() % 2 * (random() % 10), MOST_STRINGS - side * side), random);
  while (position.depth() > depth) {
    if (!network || random() % 4 == 0) {
      position.open(natural_move(position, random));
      continue;
    }
    Evaluation evaluation = network->evaluate(position);
    softmax(evaluation.scores, position.moves());
    position.open(std::discrete_distribution<int>(evaluation.scores, evaluation.scores + position.moves())(random));
  }
  return position;
}

// Most often one that a close game would have, and of which the network is unsure.
inline int target_for(const Position& position, Network* network, std::mt19937& random) {
  int lowest = LOWEST_TARGET + ((position.boxes - LOWEST_TARGET) & 1);
  Evaluation evaluation = network ? network->evaluate(position) : Evaluation{};
  float weights[TARGETS / 2];
  for (int at = 0, target = lowest; at < TARGETS / 2; at++, target += 2) {
    float chance = evaluation.chance(target);
    weights[at] = (0.05 + chance * (1 - chance)) / (4 + (target - 1) * (target - 1));
  }
  return lowest + 2 * std::discrete_distribution<int>(weights, weights + TARGETS / 2)(random);
}
