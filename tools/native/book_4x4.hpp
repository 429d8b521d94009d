// Chooses the 4x4 book: positions for Hard to move into, for both seats. book-4x4 VALUES OUT LEAST_GAIN
//
// Turn by turn, it finds every position that an opponent can answer a book position with, and how likely it is. Then it
// picks new positions by greedy set cover, so that the likely ones each have a move into the book that keeps the result.
// A row of OUT is the drawn lines, as game/rules/board.py numbers them, Hard's lead, and whether it wins.
#pragma once
#include <queue>
#include <unordered_map>

#include "solve_4x4.hpp"

namespace four {

constexpr int EMPTY_DEPTH = LINES - BOXES, LAST_DEPTH = 13;  // below this, the search in the browser proves its move
constexpr int CHOICES[] = {4, 3, 2, 2, 2};                   // that the book offers, by the lines already drawn
constexpr double DULLEST = 0.1;                              // counted with the share of replies that lose
constexpr double SKILL = 0.6;                                // how often the opponent takes care to keep a draw

// Canonical lines, with Hard's lead above them.
using Key = uint64_t;
inline Key key_of(Lines drawn, int lead) { return Key(lead + BOXES) << LINES | BOARD.canonical(drawn); }
inline int lead_of(Key key) { return int(key >> LINES) - BOXES; }
inline int sign(int number) { return (number > 0) - (number < 0); }

// How readily a player draws a line that closes no box.
inline double appeal(Lines after) {
  int given = BOARD.closed(BOARD.take_all(after)) - BOARD.closed(after);
  return given ? 0.15 / (given * given) : 1;
}

class BookMaker {
  using Chances = std::unordered_map<Key, double>;
  // A position with Hard to move, and no box to take.
  struct Question {
    double chance, need;
    int result, wanted;
    std::vector<Key> keeping, drawing;  // where its moves lead: those that keep the result, and those that lose a win
  };
  const Values values;
  const double least_gain;

  Question question(Key key, double chance, int depth) const {
    Lines drawn = key & ALL;
    int lead = lead_of(key), result = sign(lead + values(drawn));
    Question asked{chance, 0, result, EMPTY_DEPTH - depth < std::ssize(CHOICES) ? CHOICES[EMPTY_DEPTH - depth] : 1, {}, {}};
    double all = 0, wrong = 0;
    for (Lines line = 1; line < ALL; line *= 2) {
      if (drawn & line) continue;
      int after = sign(lead - values(drawn | line));
      double weight = appeal(drawn | line);
      all += weight, wrong += weight * (after < result);
      if (after >= 0) (after == result ? asked.keeping : asked.drawing).push_back(key_of(drawn | line, lead));
    }
    std::ranges::sort(asked.keeping);
    asked.keeping.erase(std::ranges::unique(asked.keeping).begin(), asked.keeping.end());
    // The search errs more where more moves are wrong, and the further it is from a proof.
    asked.need = chance * (0.01 + wrong * wrong / (all * all)) * (1 << std::min(depth - LAST_DEPTH, 8));
    return asked;
  }

  // A drawn position is the better to move into, the more of the natural replies lose.
  double sharpness(Key key, int result) const {
    if (result) return 1;
    Lines drawn = BOARD.take_all(key & ALL);
    int lead = lead_of(key) - BOARD.closed(drawn) + BOARD.closed(key & ALL);
    if (std::popcount(drawn) >= KEPT_LINES) return DULLEST * DULLEST;
    double all = 0, wrong = 0;
    for (Lines line = 1; line < ALL; line *= 2) {
      if (drawn & line) continue;
      double weight = appeal(drawn | line);
      all += weight, wrong += weight * (lead + values(drawn | line) > 0);
    }
    return (DULLEST + wrong / all) * (DULLEST + wrong / all);
  }

  // Each chosen position, with its result.
  std::unordered_map<Key, int> cover(std::vector<Question>& questions) const {
    std::vector<std::pair<Key, Question*>> links;
    for (Question& asked : questions)
      for (Key key : asked.keeping) links.push_back({key, &asked});
    std::ranges::sort(links);
    auto gain_of = [&](size_t first) {
      double gain = 0;
      for (size_t at = first; at < links.size() && links[at].first == links[first].first; at++)
        if (links[at].second->wanted > 0) gain += links[at].second->need;
      return gain;
    };
    std::unordered_map<Key, int> chosen;
    auto first_link = [&](Key key) { return std::ranges::lower_bound(links, key, {}, &decltype(links)::value_type::first) - links.begin(); };
    auto choose = [&](size_t first) {
      chosen[links[first].first] = links[first].second->result;
      for (size_t at = first; at < links.size() && links[at].first == links[first].first; at++) links[at].second->wanted--;
    };
    std::priority_queue<std::tuple<double, size_t, double>> queue;  // priority, first link, sharpness
    for (size_t at = 0; at < links.size(); at++) {
      if ((at && links[at].first == links[at - 1].first) || gain_of(at) < least_gain) continue;
      double sharp = sharpness(links[at].first, links[at].second->result);
      queue.push({gain_of(at) * sharp, at, sharp});
    }
    while (!queue.empty()) {
      auto [promised, first, sharp] = queue.top();
      queue.pop();
      double gain = gain_of(first);
      if (gain < least_gain) continue;
      if (gain * sharp < promised) queue.push({gain * sharp, first, sharp});
      else choose(first);
    }
    // Hard plays the best that the book offers, so a won position must not be offered only a draw.
    auto is_chosen = [&](Key key) { return chosen.contains(key); };
    for (Question& asked : questions)
      if (std::ranges::any_of(asked.drawing, is_chosen) && std::ranges::none_of(asked.keeping, is_chosen))
        choose(first_link(std::ranges::max(asked.keeping, {}, [&](Key key) { return gain_of(first_link(key)); })));
    return chosen;
  }

  // The opponent takes what is on offer and draws any line, and then Hard takes what is on offer.
  void add_replies(Key key, double chance, Chances& next) const {
    Lines drawn = BOARD.take_all(key & ALL);
    int lead = lead_of(key) - BOARD.closed(drawn) + BOARD.closed(key & ALL);
    if (std::popcount(drawn) >= KEPT_LINES) return;
    double appeals[LINES] = {}, careful[LINES] = {};
    for (int line = 0; line < LINES; line++) {
      Lines after = drawn | Lines(1) << line;
      if (after == drawn) continue;
      appeals[line] = appeal(after);
      careful[line] = lead + values(after) <= 0 ? std::max(appeals[line], 0.5) : 1e-9 * appeals[line];
    }
    double all = std::reduce(appeals, appeals + LINES), all_careful = std::reduce(careful, careful + LINES);
    for (int line = 0; line < LINES; line++) {
      Lines taken = BOARD.take_all(drawn | Lines(1) << line);
      if (appeals[line] && std::popcount(taken) < KEPT_LINES)
        next[key_of(taken, lead + BOARD.closed(taken) - BOARD.closed(drawn))] +=
            chance * (SKILL * careful[line] / all_careful + (1 - SKILL) * appeals[line] / all);
    }
  }

 public:
  BookMaker(const char* path, double least_gain) : values(path), least_gain(least_gain) {}

  void write(FILE* out) const {
    Chances reached[2] = {{{key_of(0, 0), 1}}, {}};  // by seat
    add_replies(key_of(0, 0), 1, reached[1]);
    for (int depth = EMPTY_DEPTH; depth >= LAST_DEPTH; depth--) {
      Chances &positions = reached[depth % 2], entered;
      std::vector<std::pair<Key, double>> in_order(positions.begin(), positions.end());
      std::ranges::sort(in_order);
      std::vector<Question> questions;
      for (auto [key, chance] : in_order) questions.push_back(question(key, chance, depth));
      auto chosen = cover(questions);
      double answered = 0;
      for (Question& asked : questions) {
        std::erase_if(asked.keeping, [&](Key key) { return !chosen.contains(key); });
        for (Key key : asked.keeping) entered[key] += asked.chance / asked.keeping.size();
        if (!asked.keeping.empty()) answered += asked.chance;
      }
      positions.clear();
      for (auto [key, result] : chosen) {
        Lines drawn = 0;
        for (int line = 0; line < LINES; line++) drawn |= (key >> line & 1) << BOARD.numbers[line];
        fprintf(out, "%llu %d %d\n", static_cast<unsigned long long>(drawn), lead_of(key), result);
        if (depth - 2 >= LAST_DEPTH) add_replies(key, entered[key], positions);
      }
      printf("Depth %d: %zu positions answer %.1f%% of games\n", depth, chosen.size(), 100 * answered), fflush(stdout);
    }
  }
};

inline int make_book(char** words) {
  FILE* out = fopen(words[2], "w");
  if (!out) return perror(words[2]), 1;
  BookMaker(words[1], atof(words[3])).write(out);
  return fclose(out);
}

}  // namespace four
