// Arithmetic on the rows of a few positions at once. It remembers its steps, so that it can run back for the gradients.
#pragma once
#include <cstring>
#include <deque>
#include <stdexcept>
#include <vector>

#include "rows.hpp"

// The page computes in 16-bit fixed point, so training rounds as it does and stays clear of overflow.
constexpr float STEPS = 8, MOST_STEPS = 63, SAFE_SIZE = 10;
constexpr float SPARSITY = 2e-5;  // the page skips a zero, so every other activation costs this much

struct Rows {
  Row *value, *gradient;
  int count;
  Pairs *along = nullptr, *down = nullptr;  // made for the first product that needs them
};

struct Matrix {
  Factor forwards, backwards;
  Square gradient;
};

struct Link {
  int to, from;
};

// A string as one of its joints sees it.
struct Message {
  int kind, here, there;
};

class Tape {
  static constexpr size_t MOST_ROWS = 1 << 15;
  enum Kind { ADD, MULTIPLY, ACTIVATE, PASS };
  struct Step {
    Kind kind;
    Rows *to, *from;
    const void* by;
    Rows *near = nullptr, *far = nullptr;
  };
  std::vector<Row> values = std::vector<Row>(MOST_ROWS), gradients = values;
  std::deque<Rows> made;
  std::vector<Step> steps;
  size_t used = 0;

  Row* room(int count) {
    if (used + count > MOST_ROWS) throw std::length_error("The tape is full.");
    return &values[(used += count) - count];
  }

  Rows* unset(int count) {
    count = (count + BLOCK - 1) / BLOCK * BLOCK;
    Row* rows = room(count);
    return &made.emplace_back(rows, &gradients[rows - values.data()], count);
  }

  static Floats clamped(Floats numbers, float low, float high) {
    return numbers = numbers < low ? low : numbers, numbers > high ? high : numbers;
  }

  static Floats overflow(Floats numbers) { return 0.01f * (numbers - clamped(numbers, -SAFE_SIZE, SAFE_SIZE)); }

  static Floats sent(const Step& step, Message message, int part) {
    return step.from->value[message.kind].parts[part] + step.near->value[message.here].parts[part] +
           step.far->value[message.there].parts[part];
  }

  void multiply_back(const Step& step) {
    Matrix& matrix = *(Matrix*)step.by;
    Rows &to = *step.to, &from = *step.from;
    size_t before = used;
    if (!from.down) pair_down(from.down = (Pairs*)room(from.count / 2), from.value, from.count, 1), before = used;
    Pairs* pairs = (Pairs*)room(to.count / 2);
    pair_along(pairs, to.gradient, to.count), matrix.backwards.add_times(from.gradient, pairs, to.count);
    pair_down(pairs, to.gradient, to.count, 1);
    add_product<1, WIDTH>(matrix.gradient.rows, WIDTH, from.down, pairs, to.count / 2);
    used = before;
  }

  void activate_back(const Step& step) {
    for (int row = 0; row < step.to->count; row++) EACH_PART(part) {
        Floats input = ((const Row*)step.by)[row].parts[part], gradient = step.to->gradient[row].parts[part] + SPARSITY;
        gradient = input < MOST_STEPS / STEPS ? gradient : 0;
        step.from->gradient[row].parts[part] += (input > 0 ? gradient : 0) + overflow(input);
      }
  }

  void pass_back(const Step& step) {
    for (Message message : *(const std::vector<Message>*)step.by) EACH_PART(part) {
        Floats input = sent(step, message, part);
        Floats gradient = (input > 0 ? step.to->gradient[message.here].parts[part] : 0) + overflow(input);
        step.from->gradient[message.kind].parts[part] += gradient;
        step.near->gradient[message.here].parts[part] += gradient;
        step.far->gradient[message.there].parts[part] += gradient;
      }
  }

 public:
  bool is_learning = false;

  void clear() { used = 0, steps.clear(), made.clear(); }

  Rows* zero(int count) {
    Rows* rows = unset(count);
    memset(rows->value, 0, rows->count * sizeof(Row));
    if (is_learning) memset(rows->gradient, 0, rows->count * sizeof(Row));
    return rows;
  }

  Rows* add(Rows* to, Rows* from, const std::vector<Link>& links) {
    for (Link link : links) to->value[link.to] += from->value[link.from];
    return steps.push_back({ADD, to, from, &links}), to;
  }

  Rows* add(Rows* to, Rows* from, Matrix& matrix) {
    if (!from->along) pair_along(from->along = (Pairs*)room(from->count / 2), from->value, from->count);
    matrix.forwards.add_times(to->value, from->along, to->count);
    return steps.push_back({MULTIPLY, to, from, &matrix}), to;
  }

  Rows* times(Rows* from, Matrix& matrix) { return add(zero(from->count), from, matrix); }

  Rows* pass(Rows* to, Rows* kinds, Rows* near, Rows* far, const std::vector<Message>& messages) {
    Step step{PASS, to, kinds, &messages, near, far};
    for (Message message : messages) EACH_PART(part) {
        Floats input = sent(step, message, part);
        to->value[message.here].parts[part] += input > 0 ? input : 0;
      }
    return steps.push_back(step), to;
  }

  Rows* activate(Rows* from) {
    using Whole = int32_t __attribute__((vector_size(4 * LANES)));
    Rows* to = unset(from->count);
    for (int row = 0; row < to->count; row++) EACH_PART(part) {
        Whole whole = __builtin_convertvector(clamped(from->value[row].parts[part] * STEPS, 0, MOST_STEPS), Whole);
        to->value[row].parts[part] = __builtin_convertvector(whole, Floats) / STEPS;
      }
    if (!is_learning) return to;
    memset(to->gradient, 0, to->count * sizeof(Row));
    // Later steps add to the input, so the way back needs a copy.
    return steps.push_back({ACTIVATE, to, from, memcpy(room(to->count), from->value, to->count * sizeof(Row))}), to;
  }

  void run_back() {
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      if (step->kind == MULTIPLY) multiply_back(*step);
      if (step->kind == ACTIVATE) activate_back(*step);
      if (step->kind == PASS) pass_back(*step);
      if (step->kind == ADD)
        for (Link link : *(const std::vector<Link>*)step->by) step->from->gradient[link.from] += step->to->gradient[link.to];
    }
  }
};
