// The tree search of game/bots/mcts.py, which explains it. Its values are labels, so they are plain means.
#pragma once
#include <deque>
#include <unordered_map>

#include "solver.hpp"

struct Node;

struct Edge {
  float prior;
  int move, visits = 0;
  Node* node = nullptr;
  bool keeps_turn = false;

  float value() const;
  float rank() const;
};

struct Evaluated {
  Position position;
  Evaluation evaluation;
};

struct Node {
  Evaluated* evaluated = nullptr;
  int par = 0;
  int visits = 0;
  float estimate = 0.5, value = 0.5;
  bool is_proven = false;
  std::vector<Edge> edges;

  Edge& best() {
    return *std::max_element(edges.begin(), edges.end(), [](auto& a, auto& b) { return a.rank() < b.rank(); });
  }
};

inline float Edge::value() const { return keeps_turn ? node->value : 1 - node->value; }

inline float Edge::rank() const {
  if (!node) return 0;
  if (node->is_proven) return value() ? value() : -1;
  return std::max(value() - 0.5f / std::sqrt(1.f + visits), value() / 100);
}

class TreeSearch {
  static constexpr int SOLVED_RANK = 6;
  static constexpr float EXPLORATION = 1.5;
  Network& network;
  Solver& solver;
  std::unordered_map<uint64_t, Evaluated> evaluations;
  std::deque<Node> choices;

  void back_up(Node& node) {
    float total = node.estimate, weight = 1, floor = 0;
    bool is_proven = true;
    for (Edge& edge : node.edges) {
      if (edge.node && edge.node->is_proven) {
        floor = std::max(floor, edge.value());
        continue;
      }
      is_proven = false;
      if (edge.node) total += edge.value() * edge.visits, weight += edge.visits;
    }
    node.is_proven = is_proven || floor == 1;
    node.value = node.is_proven ? floor : std::max(floor, total / weight);
  }

 public:
  std::unordered_map<uint64_t, Node> nodes;

  TreeSearch(Network& network, Solver& solver) : network(network), solver(solver) {}

  void clear() { evaluations.clear(), nodes.clear(), choices.clear(); }

  Evaluated& evaluated(const Position& position, uint64_t key) {
    auto [found, is_new] = evaluations.try_emplace(key);
    if (is_new) found->second = {position, network.evaluate(position)};
    return found->second;
  }

  Node& node(const Position& position, uint64_t key, int par) {
    auto [found, is_new] = nodes.try_emplace(key + par);
    Node& node = found->second;
    if (!is_new) return node;
    int odd = (position.boxes - par) & 1, one = par + odd, other = par + 2 - odd;
    node.par = par;
    node.is_proven = position.cycle_rank() <= SOLVED_RANK || other <= -position.boxes || one > position.boxes;
    if (node.is_proven) {
      node.value = (solver.reaches(position, key, one) + solver.reaches(position, key, other)) / 2.f;
    } else {
      node.evaluated = &evaluated(position, key);
      node.value = (node.evaluated->evaluation.chance(one) + node.evaluated->evaluation.chance(other)) / 2;
    }
    node.estimate = node.value;
    return node;
  }

  // With a price, the taker first chooses between taking the last boxes and leaving them.
  Node& after(const Move& move, int par) {
    par = move.price - move.given - par;
    if (!move.price) return node(move.rest, move.key, par);
    Node& choice = choices.emplace_back();
    if (par < 0) return choice.is_proven = true, choice.value = 1, choice;
    choice.edges = {{0.5, 0, 0, &node(move.rest, move.key, par - move.price), true},
                    {0.5, 0, 0, &node(move.rest, move.key, -par - move.price)}};
    choice.estimate = std::max(choice.edges[0].value(), choice.edges[1].value());
    back_up(choice);
    return choice;
  }

  // Equal strings are one move.
  void expand(Node& node) {
    if (!node.edges.empty()) return;
    auto& [position, evaluation] = *node.evaluated;
    float top = *std::max_element(evaluation.scores, evaluation.scores + position.moves()), total = 0;
    node.edges.reserve(position.moves());
    for (int at = 0; at < position.moves(); at++) {
      float prior = std::exp(evaluation.scores[at] - top);
      auto same = std::find_if(node.edges.begin(), node.edges.end(), [&](Edge& edge) {
        return at < position.count && !memcmp(position.strings + at, position.strings + edge.move, sizeof(String));
      });
      same == node.edges.end() ? node.edges.push_back({prior, at}) : void(same->prior += prior);
      total += prior;
    }
    for (Edge& edge : node.edges) edge.prior /= total;
    std::sort(node.edges.begin(), node.edges.end(), [](Edge& a, Edge& b) { return a.prior > b.prior; });
  }

  void visit(Node& node) {
    expand(node);
    float exploration = EXPLORATION * std::sqrt(float(++node.visits)), most = -9;
    Edge* best = &node.edges[0];
    for (Edge& edge : node.edges) {
      if (edge.node && edge.node->is_proven) continue;
      float value = edge.node ? edge.value() : node.value;
      float score = value + exploration * edge.prior / (1 + edge.visits);
      if (score > most) best = &edge, most = score;
      if (!edge.node) break;
    }
    if (!best->node) best->node = &after(Move(node.evaluated->position, best->move), node.par);
    else if (!best->node->is_proven) visit(*best->node);
    best->visits++;
    back_up(node);
  }
};
