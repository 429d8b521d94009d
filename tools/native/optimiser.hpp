// Moves the weights down their gradients: matrices by Muon (Jordan and others, 2024), vectors by Adam.
#pragma once
#include <random>

#include "network.hpp"

// It holds no pointer, so its own bytes are the checkpoint.
class Optimiser {
  Square matrices[Weights::MATRICES], momenta[Weights::MATRICES];
  Row vectors[VECTORS], means[VECTORS] = {}, squares[VECTORS] = {};

  static Row rounded(Row row) {
    EACH(i) row.at[i] = std::min(std::max(std::nearbyint(row.at[i] * WEIGHT_STEPS), -127.f), 127.f) / WEIGHT_STEPS;
    return row;
  }

  // Newton-Schulz steps bring every singular value near to one.
  static Square orthogonalised(Square square) {
    float size = 1e-12;
    EACH(i) EACH(j) size += square.rows[i].at[j] * square.rows[i].at[j];
    EACH(i) EACH(j) square.rows[i].at[j] /= 1.02f * std::sqrt(size);
    for (int step = 0; step < 5; step++) {
      Square gram;
      Pairs down[WIDTH / 2 * PARTS];
      pair_down(down, square.rows, WIDTH, 1), add_product<1, WIDTH>(gram.rows, WIDTH, down, down, WIDTH / 2);
      Square blend = gram * gram;
      EACH(i) EACH(j) blend.rows[i].at[j] = 2.0315f * blend.rows[i].at[j] - 4.775f * gram.rows[i].at[j];
      EACH(i) blend.rows[i].at[i] += 3.4445f;
      square = square * blend;
    }
    return square;
  }

 public:
  Optimiser() {
    std::mt19937 random(1);
    std::normal_distribution<float> normal;
    for (Square& square : matrices) EACH(i) EACH(j) square.rows[i].at[j] = normal(random) * 0.3f / std::sqrt(WIDTH);
    for (Row& row : vectors) EACH(i) row.at[i] = normal(random) * 0.2f;
  }

  // Sets the rounded weights, with no gradient yet.
  void hand_to(Weights& weights) const {
    for (int at = 0; at < VECTORS; at++) weights.vectors[at] = rounded(vectors[at]), weights.gradients[at] = {};
    for (int at = 0; at < Weights::MATRICES; at++) {
      Square square;
      EACH(i) square.rows[i] = rounded(matrices[at].rows[i]);
      weights.matrix(at) = {square, square.turned(), {}};
    }
  }

  void step(Weights& weights, float rate, float decay) {
    for (int at = 0; at < Weights::MATRICES; at++) {
      Square ahead = weights.matrix(at).gradient;
      EACH(i) EACH(j) {
        float& momentum = momenta[at].rows[i].at[j];
        momentum = 0.95f * momentum + ahead.rows[i].at[j];
        ahead.rows[i].at[j] += 0.95f * momentum;
      }
      ahead = orthogonalised(ahead);
      EACH(i) EACH(j) matrices[at].rows[i].at[j] -= rate * (ahead.rows[i].at[j] + decay * matrices[at].rows[i].at[j]);
    }
    for (int at = 0; at < VECTORS; at++) EACH(i) {
        float gradient = weights.gradients[at].at[i], &mean = means[at].at[i], &square = squares[at].at[i];
        mean += 0.1f * (gradient - mean), square += 0.01f * (gradient * gradient - square);
        vectors[at].at[i] -= rate * (0.5f * mean / (std::sqrt(square) + 1e-4f) + decay * vectors[at].at[i]);
      }
  }

  Bytes bytes() const {
    Bytes bytes;
    auto put = [&](const Row& row) {
      for (float weight : rounded(row).at) bytes.push_back(weight * WEIGHT_STEPS);
    };
    for (const Row& row : vectors) put(row);
    for (const Square& square : matrices) EACH(i) put(square.rows[i]);
    return bytes;
  }
};
