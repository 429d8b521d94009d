// Proves seeded positions, and writes an example of them and of the positions inside each proof.
// prove OUT WEIGHTS SEED TABLE_BITS (DEPTH POSITIONS)...   The weights may be "-".
#pragma once
#include "opening.hpp"
#include "solver.hpp"

namespace prove {

// The page solves a lower cycle rank faster than it can evaluate it. Each rank has thrice the proofs of the next.
constexpr int LOWEST_RANK = 7;
constexpr float KEPT_BY_RANK[] = {0.15, 0.7};
constexpr int MOST_WEIGHT = 5;

int run(int count, char** words) {
  FILE* out = opened(words[1], "wb");
  auto network = strcmp(words[2], "-") ? std::make_unique<Network>(read_weights(words[2])) : nullptr;
  std::mt19937 random(atoi(words[3]));
  Table table(atoi(words[4]));
  Solver solver(table, network.get());
  solver.on_proof = [&](const Position& position, int target, int move, const Evaluation* expected) {
    size_t above = position.cycle_rank() - LOWEST_RANK;
    if (position.cycle_rank() < LOWEST_RANK) return;
    if (above < std::size(KEPT_BY_RANK) && random() > KEPT_BY_RANK[above] * random.max()) return;
    Evaluation evaluation = expected ? *expected : network ? network->evaluate(position) : Evaluation{};
    // The network's mistakes are all kept, and a sample stands for what it already knew.
    float error = std::abs((move >= 0) - evaluation.chance(target));
    int weight = error < 0.03 ? MOST_WEIGHT : error < 0.12 ? 2 : 1;
    if (random() % weight) return;
    // A move that was found without the network is any one that will do, and teaches little.
    uint8_t priors[MOST_MOVES] = {};
    bool has_priors = move >= 0 && (expected || error > 0.12);
    if (has_priors) priors[move] = 1;
    write_example(out, position, target, move >= 0, weight, has_priors ? priors : nullptr);
  };
  for (int at = 5; at + 1 < count; at += 2) {
    for (int left = atoi(words[at + 1]); left--;) {
      Position position = position_at(atoi(words[at]), network.get(), random);
      solver.reaches(position, position.key(), target_for(position, network.get(), random));
    }
  }
  return fclose(out);
}

}  // namespace prove
