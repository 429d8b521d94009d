// The gradients of the network's two losses, which are both cross-entropies.
#pragma once
#include <span>

#include "example.hpp"
#include "network.hpp"

constexpr float VALUE_WEIGHT = 2;

inline float divergence(float wanted, float chance) { return wanted * std::log((wanted + 1e-6f) / (chance + 1e-6f)); }

// Turns scores into chances that sum to one.
inline void softmax(float* scores, int count) {
  float top = *std::max_element(scores, scores + count), total = 0;
  for (int at = 0; at < count; at++) total += scores[at] = std::exp(std::max(scores[at] - top, -30.f));
  for (int at = 0; at < count; at++) scores[at] /= total;
}

// Mean losses, by the cycle rank of the position.
class Losses {
  struct Sums {
    double values, value, priors_seen, priors;
  } by_rank[8] = {};
  Batch batch;

  static float learn_value(const Row& odds, Row& gradient, const Example& example) {
    int output = example.target - LOWEST_TARGET;
    float chance = 1 / (1 + std::exp(std::min(-odds.at[output], 50.f))), wanted = example.chance / 255.f;
    gradient.at[output] = VALUE_WEIGHT * example.weight * (chance - wanted);
    return example.weight * (divergence(wanted, chance) + divergence(1 - wanted, 1 - chance));
  }

  static float learn_priors(const Row* moves, Row* gradients, Weights& weights, const Example& example) {
    int count = example.count + example.loose_count;
    float priors[MOST_MOVES], total = 0, loss = 0;
    for (int at = 0; at < count; at++) priors[at] = weights.score(moves[at]), total += example.priors()[at];
    softmax(priors, count);
    for (int at = 0; at < count; at++) {
      float wanted = example.priors()[at] / total, error = priors[at] - wanted;
      if (wanted) loss += divergence(wanted, priors[at]);
      EACH_PART(part) {
        gradients[at].parts[part] = error * weights.vectors[MOVE_SCORE].parts[part];
        weights.gradients[MOVE_SCORE].parts[part] += error * moves[at].parts[part];
      }
    }
    return loss;
  }

 public:
  // Runs the network on some examples, and adds to the gradients of its weights.
  void learn(Tape& tape, Weights& weights, std::span<const Example*> examples) {
    batch.clear();
    for (const Example* example : examples) batch.add(example->position(), example->has_priors);
    auto [targets, moves] = forward(tape, weights, batch);
    for (int board = 0, move = 0; const Example* example : examples) {
      Sums& sums = by_rank[std::clamp((example->count - example->joints - 7) / 2, 0, 7)];
      sums.value += learn_value(targets->value[board], targets->gradient[board], *example);
      sums.values += example->weight, board++;
      if (!example->has_priors) continue;
      sums.priors += learn_priors(moves->value + move, moves->gradient + move, weights, *example);
      sums.priors_seen++, move += example->count + example->loose_count;
    }
    tape.run_back();
  }

  void print(const char* of) {
    printf("%s, value and priors by cycle rank:", of);
    for (int at = 0; at < 8; at++)
      if (Sums& sums = by_rank[at]; sums.priors_seen)
        printf("  %d: %.3f %.3f", 2 * at + 7, sums.value / sums.values, sums.priors / sums.priors_seen), sums = {};
    puts(""), fflush(stdout);
  }
};
