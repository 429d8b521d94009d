// The network that game/bots/network.py runs, which explains it. The order of the weights is the file's.
#pragma once
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <memory>

#include "position.hpp"
#include "tape.hpp"

constexpr int ROUNDS = 4;
enum Place { GROUNDED, ON_NO_CYCLE, ON_ONE, ON_TWO, ON_THREE, ON_FOUR, PLACES };  // by the strings of its shortest cycle
constexpr int LENGTHS = 8, STRING_KINDS = PLACES * LENGTHS, LOOSE_KINDS = 12, PARITIES = 16;
constexpr int LOWEST_TARGET = -7, TARGETS = 16;
constexpr float WEIGHT_STEPS = 64;  // the file holds each weight as one byte, in these steps

// Where each group of vectors starts.
constexpr int START_STRINGS = 0, START_PARITIES = STRING_KINDS, START_LOOSE = START_PARITIES + PARITIES;
constexpr int MOVE_STRINGS = START_LOOSE + LOOSE_KINDS, MOVE_LOOSE = MOVE_STRINGS + STRING_KINDS;
constexpr int MOVE_SCORE = MOVE_LOOSE + LOOSE_KINDS, ROUND_STRINGS = MOVE_SCORE + 1;
constexpr int BIASES = ROUND_STRINGS + ROUNDS * STRING_KINDS, VECTORS = BIASES + 2 * ROUNDS + 2;

using Bytes = std::vector<int8_t>;

inline Bytes read_weights(const char* path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) perror(path), exit(1);
  return {std::istreambuf_iterator<char>(file), {}};
}

inline int kind_of(int loose) { return loose > 0 ? std::min(loose, 9) - 1 : 7 + std::min(-loose / 2, 4); }

inline void find_kinds(const Position& position, int* kinds) {
  uint64_t near[GROUND + 1] = {}, twice[GROUND + 1] = {};
  for (auto [_, one, other] : position.tied()) {
    if (other == GROUND || one == other) continue;
    twice[one] |= near[one] & 1ull << other;
    near[one] |= 1ull << other, near[other] |= 1ull << one;
  }
  auto place = [&](int one, int other) {
    if (other == GROUND) return GROUNDED;
    if (one == other) return ON_ONE;
    if (twice[one] >> other & 1) return ON_TWO;
    if (near[one] & near[other]) return ON_THREE;
    for (uint64_t left = near[one] ^ 1ull << other; left; left &= left - 1)
      if ((near[__builtin_ctzll(left)] & near[other]) ^ 1ull << one) return ON_FOUR;
    return ON_NO_CYCLE;
  };
  for (auto [length, one, other] : position.tied()) *kinds++ = std::min<int>(length, LENGTHS - 1) * PLACES + place(one, other);
}

inline int parities_of(const Position& position) {
  int loose = 0, tied = 0;
  for (int at = 0; at < position.loose_count; at++) loose += position.loose[at] >= LONG;
  for (String string : position.tied()) tied += string.length >= LONG;
  return position.depth() % 2 + position.boxes % 2 * 2 + loose % 2 * 4 + tied % 2 * 8;
}

// A few positions, as links between rows. Joint 0 is the ground, whose row stays zero.
struct Batch {
  int boards, joints, moves;
  std::vector<Link> board_starts, joint_starts, biases, to_joints, to_boards, move_starts, move_boards, move_joints;
  std::vector<Message> messages;

  void clear() {
    boards = moves = 0, joints = 1, messages.clear();
    for (auto links : {&board_starts, &joint_starts, &biases, &to_joints, &to_boards, &move_starts, &move_boards, &move_joints})
      links->clear();
  }

  void add(const Position& position, bool with_moves) {
    int board = boards++, rows[GROUND + 1] = {}, kinds[MOST_STRINGS];
    find_kinds(position, kinds);
    biases.push_back({board, 0}), board_starts.push_back({board, START_PARITIES + parities_of(position)});
    for (int at = 0; at < position.count; at++) {
      auto [_, one, other] = position.strings[at];
      for (int joint : {one, other})
        if (joint != GROUND && !rows[joint])
          rows[joint] = joints++, to_joints.push_back({rows[joint], board}), to_boards.push_back({board, rows[joint]});
      for (auto [here, there] : {Link{rows[one], rows[other]}, Link{rows[other], rows[one]}}) {
        if (!here) continue;
        joint_starts.push_back({here, START_STRINGS + kinds[at]}), messages.push_back({kinds[at], here, there});
        if (with_moves) move_joints.push_back({moves, here});
      }
      if (with_moves) add_move(board, MOVE_STRINGS + kinds[at]);
    }
    for (int at = 0; at < position.loose_count; at++) {
      board_starts.push_back({board, START_LOOSE + kind_of(position.loose[at])});
      if (with_moves) add_move(board, MOVE_LOOSE + kind_of(position.loose[at]));
    }
  }

  void add_move(int board, int vector) { move_starts.push_back({moves, vector}), move_boards.push_back({moves++, board}); }
};

struct Weights {
  struct {
    struct {
      Matrix own, near, far, to_joint, to_board, spread, board, board_out;
    } rounds[ROUNDS];
    Matrix start, move_joint, move_board, value, targets;
  } matrices;
  Row vectors[VECTORS], gradients[VECTORS];
  Rows from[VECTORS];  // the vectors from each one on

  static constexpr int MATRICES = sizeof matrices / sizeof(Matrix);
  Matrix& matrix(int at) { return reinterpret_cast<Matrix*>(&matrices)[at]; }

  Weights() {
    for (int at = 0; at < VECTORS; at++) from[at] = {vectors + at, gradients + at, VECTORS - at};
  }

  float score(const Row& move) const {
    float sum = 0;
    EACH(i) sum += move.at[i] * vectors[MOVE_SCORE].at[i];
    return sum;
  }
};

struct Outputs {
  Rows *targets, *moves;
};

inline Outputs forward(Tape& tape, Weights& weights, const Batch& batch) {
  auto& matrices = weights.matrices;
  auto bias = [&](int at) { return tape.add(tape.zero(batch.boards), weights.from + BIASES + at, batch.biases); };
  tape.clear();
  Rows* boards = tape.add(tape.zero(batch.boards), weights.from, batch.board_starts);
  Rows* joints = tape.add(tape.zero(batch.joints), weights.from, batch.joint_starts);
  tape.add(joints, tape.times(tape.activate(boards), matrices.start), batch.to_joints);
  for (int number = 0; number < ROUNDS; number++) {
    auto& round = matrices.rounds[number];
    Rows* active = tape.activate(boards);
    Rows* spread = tape.add(bias(2 * number), active, round.spread);
    Rows* pooled = tape.add(bias(2 * number + 1), active, round.board);
    active = tape.activate(joints);
    Rows* sums = tape.add(tape.times(active, round.own), spread, batch.to_joints);
    Rows *near = tape.times(active, round.near), *far = tape.times(active, round.far);
    active = tape.activate(tape.pass(sums, weights.from + ROUND_STRINGS + number * STRING_KINDS, near, far, batch.messages));
    tape.add(joints, active, round.to_joint);
    tape.add(pooled, tape.add(tape.zero(batch.boards), active, batch.to_boards), round.to_board);
    tape.add(boards, tape.activate(pooled), round.board_out);
  }
  Rows* active = tape.activate(boards);
  Rows* value = tape.activate(tape.add(bias(2 * ROUNDS), active, matrices.value));
  Rows* moves = tape.add(tape.zero(batch.moves), weights.from, batch.move_starts);
  tape.add(moves, tape.times(active, matrices.move_board), batch.move_boards);
  tape.add(moves, tape.times(tape.activate(joints), matrices.move_joint), batch.move_joints);
  return {tape.add(bias(2 * ROUNDS + 1), value, matrices.targets), tape.activate(moves)};
}

struct Evaluation {
  float odds[TARGETS], scores[MOST_MOVES];

  // That the value is at least `target`, which must have the parity of the boxes left.
  float chance(int target) const {
    int at = target - LOWEST_TARGET, beyond = std::min(at >> 1, 0) + std::max((at >> 1) - TARGETS / 2 + 1, 0);
    return 1 / (1 + std::exp(std::min(2 * beyond - odds[at - 2 * beyond], 50.f)));
  }
};

class Network {
  std::unique_ptr<Weights> weights = std::make_unique<Weights>();
  Tape tape;
  Batch batch;

 public:
  explicit Network(const Bytes& bytes) {
    size_t next = 0;
    auto read = [&](Row& row) { EACH(i) row.at[i] = bytes.at(next++) / WEIGHT_STEPS; };
    for (Row& row : weights->vectors) read(row);
    for (int at = 0; at < Weights::MATRICES; at++) {
      Square square;
      for (Row& row : square.rows) read(row);
      weights->matrix(at).forwards = square;
    }
  }

  Evaluation evaluate(const Position& position) {
    batch.clear(), batch.add(position, true);
    Outputs outputs = forward(tape, *weights, batch);
    Evaluation evaluation;
    std::copy_n(outputs.targets->value->at, TARGETS, evaluation.odds);
    for (int at = 0; at < position.moves(); at++) evaluation.scores[at] = weights->score(outputs.moves->value[at]);
    return evaluation;
  }
};
