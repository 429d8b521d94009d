// The exact value of a position, by null-window search over one table that all threads share.
#pragma once
#include <sys/mman.h>

#include <atomic>
#include <functional>
#include <stdexcept>

#include "network.hpp"

// An entry is 40 bits of key, then a byte each for the depth and for the two bounds.
class Table {
  static constexpr int WAYS = 8;
  std::atomic<uint64_t>* entries;
  uint64_t buckets;

  std::atomic<uint64_t>* bucket(uint64_t key) { return entries + (key & (buckets - 1)) * WAYS; }

 public:
  explicit Table(int bits) : buckets((uint64_t(1) << bits) / WAYS) {
    size_t size = buckets * WAYS * sizeof *entries;
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::runtime_error("There is not enough memory for the solver's table.");
#ifdef MADV_HUGEPAGE
    madvise(memory, size, MADV_HUGEPAGE);
#endif
    entries = static_cast<std::atomic<uint64_t>*>(memory);
  }

  void prefetch(uint64_t key) { __builtin_prefetch(bucket(key)); }

  void narrow(uint64_t key, int& low, int& high) {
    for (int way = 0; way < WAYS; way++) {
      uint64_t entry = bucket(key)[way].load(std::memory_order_relaxed);
      if (entry >> 24 == key >> 24) return low = int8_t(entry >> 8), high = int8_t(entry), void();
    }
  }

  void keep(uint64_t key, int depth, int low, int high) {
    int chosen = 0, least = 256;
    for (int way = 0; way < WAYS; way++) {
      uint64_t entry = bucket(key)[way].load(std::memory_order_relaxed);
      int priority = entry >> 24 == key >> 24 ? -1 : uint8_t(entry >> 16);
      if (priority < least) least = priority, chosen = way;
    }
    uint64_t entry = key >> 24 << 24 | (depth + 1) << 16 | uint8_t(low) << 8 | uint8_t(high);
    bucket(key)[chosen].store(entry, std::memory_order_relaxed);
  }
};

struct Move {
  Position rest;
  uint64_t key;
  int given, price;

  Move(const Position& position, int at) : rest(position), price(position.price(at)) {
    given = rest.open(at), key = rest.key();
  }
};

class Solver {
  // From these cycle ranks up, the network orders the moves: by its priors, and then by its values of what they leave.
  static constexpr int PRIORS_FROM = 8, VALUES_FROM = 12, NO_MOVE = -1;
  Table& table;
  Network* network;

  static bool may_reach(const Position& position, int at, int target) {
    return !(position.price(at) && target > 0) && !(at >= position.count && position.is_outdone(at));
  }

  // Every move is looked up first, as one may be settled without search.
  int any_move(const Position& position, int target, bool is_sacrifice) {
    alignas(Move) char room[sizeof(Move) * MOST_MOVES];
    Move* moves = reinterpret_cast<Move*>(room);
    std::pair<int, int> order[MOST_MOVES];
    int count = 0, untried = 0;
    for (int at = 0; at < position.moves(); at++) {
      bool is_safe = at < position.count && !position.strings[at].length;
      if (is_safe == is_sacrifice || !may_reach(position, at, target)) continue;
      Move& move = *new (moves + at) Move(position, at);
      if (move.price && target > move.price - move.given) continue;
      table.prefetch(move.key);
      order[count++].second = at;
    }
    for (int next = 0; next < count; next++) {
      int at = order[next].second, beyond = 2 - target - moves[at].given;
      auto [low, high] = known(moves[at].rest, moves[at].key);
      if (high < beyond && !moves[at].price) return at;
      if (low < beyond) order[untried++] = {moves[at].given + moves[at].rest.count, at};
    }
    std::sort(order, order + untried);
    for (auto [_, at] : std::span(order, untried))
      if (reaches(moves[at], target)) return at;
    return NO_MOVE;
  }

  int likeliest_move(const Position& position, int target, const Evaluation& evaluation) {
    std::pair<float, int> order[MOST_MOVES];
    int count = 0;
    for (int at = 0; at < position.moves(); at++)
      if (may_reach(position, at, target) && !position.is_outdone(at)) order[count++] = {-evaluation.scores[at], at};
    if (position.cycle_rank() >= VALUES_FROM)
      for (auto& [place, at] : std::span(order, count)) {
        Move move(position, at);
        auto [low, high] = known(move.rest, move.key);
        int beyond = 2 - target - move.given;
        place += 12 * (low < beyond && beyond <= high ? network->evaluate(move.rest).chance(beyond) : low >= beyond);
      }
    std::sort(order, order + count);
    for (auto [_, at] : std::span(order, count))
      if (reaches(Move(position, at), target)) return at;
    return NO_MOVE;
  }

 public:
  // Told of each new proof: the position, the target, the move that reaches it or less than 0, and what was expected.
  std::function<void(const Position&, int, int, const Evaluation*)> on_proof;

  explicit Solver(Table& table, Network* network = nullptr) : table(table), network(network) {}

  // The least and the most that the value can be, going by what has been searched.
  std::pair<int, int> known(const Position& position, uint64_t key) {
    int high = position.boxes, low = -high;
    table.narrow(key, low, high);
    return {low, high};
  }

  // Whether the value is at least `target`, which must have the parity of the boxes left.
  bool reaches(const Position& position, uint64_t key, int target) {
    auto [low, high] = known(position, key);
    if (low >= target || high < target) return low >= target;
    int move;
    Evaluation evaluation;
    bool is_guided = network && position.cycle_rank() >= PRIORS_FROM;
    if (is_guided) move = likeliest_move(position, target, evaluation = network->evaluate(position));
    else if ((move = any_move(position, target, false)) == NO_MOVE) move = any_move(position, target, true);
    if (on_proof) on_proof(position, target, move, is_guided ? &evaluation : nullptr);
    bool found = move != NO_MOVE;
    table.keep(key, position.depth(), found ? target : low, found ? high : target - 2);
    return found;
  }

  // A move reaches the target if it does so whether the taker takes all or keeps control.
  bool reaches(const Move& move, int target) {
    if (move.price && target > move.price - move.given) return false;
    return !reaches(move.rest, move.key, 2 - target - move.given) &&
           (!move.price || reaches(move.rest, move.key, target + move.given - 2 * move.price));
  }
};
