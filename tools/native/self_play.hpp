// Plays seeded games by tree search, and writes an example of each deep position that was searched well.
// self-play OUT WEIGHTS SEED GAMES
#pragma once
#include "mcts.hpp"
#include "opening.hpp"

namespace self_play {

constexpr int LOWEST_RANK = 11, VISITS = 250, FEWEST_VISITS = 24, TABLE_BITS = 24;
constexpr float DECIDED = 0.04;

void write_node(FILE* out, Node& node) {
  const Position& position = node.evaluated->position;
  Edge& best = node.best();
  if (!best.node) return;  // all that was tried is proven to lose
  // The mean of the visits is too low, as it counts the poor moves, and the best of them is too high.
  float chance = node.is_proven ? node.value : 0.35 * node.value + 0.65 * best.value();
  // Visits alone would mostly repeat the old priors, so a move also counts for what was found there.
  float shares[MOST_MOVES] = {};
  for (Edge& edge : node.edges)
    if (edge.node) shares[edge.move] = std::sqrt(edge.visits) * std::exp(8 * std::min(edge.value() - best.value(), 0.f));
  float top = *std::max_element(shares, shares + position.moves());
  uint8_t priors[MOST_MOVES];
  for (int at = 0; at < position.moves(); at++) priors[at] = 255 * shares[at] / top + 0.5f;
  write_example(out, position, node.par + 1, chance, 1, chance > DECIDED ? priors : nullptr);
}

// Each game is played for one target, so that it has no draws.
void play(FILE* out, TreeSearch& tree, Network& network, std::mt19937& random) {
  Position start = position_at(13 + std::geometric_distribution<int>(0.17)(random) % 23, &network, random);
  tree.clear();
  Node* node = &tree.node(start, start.key(), target_for(start, &network, random) - 1);
  while (node && node->evaluated && !node->is_proven && node->evaluated->position.cycle_rank() > LOWEST_RANK) {
    while (node->visits < VISITS && !node->is_proven) tree.visit(*node);
    if (node->value < DECIDED || node->value > 1 - DECIDED) break;
    std::vector<int> visits;
    for (Edge& edge : node->edges) visits.push_back(edge.visits);
    node = (random() % 3 ? node->best() : node->edges[std::discrete_distribution<int>(visits.begin(), visits.end())(random)]).node;
  }
  for (auto& [_, each] : tree.nodes)
    if (each.evaluated && each.evaluated->position.cycle_rank() >= LOWEST_RANK && each.visits >= FEWEST_VISITS) write_node(out, each);
}

int run(int, char** words) {
  FILE* out = opened(words[1], "wb");
  Network network(read_weights(words[2]));
  std::mt19937 random(atoi(words[3]));
  Table table(TABLE_BITS);
  Solver solver(table);
  TreeSearch tree(network, solver);
  for (int games = atoi(words[4]); games--;) play(out, tree, network, random);
  return fclose(out);
}

}  // namespace self_play
