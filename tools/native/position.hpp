// A quiet position as strings and coins. game/bots/strings.py is the same model, with the reasons.
#pragma once
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>

constexpr int GROUND = 63, MOST_STRINGS = 64, MOST_LOOSE = 12, MOST_MOVES = MOST_STRINGS + MOST_LOOSE, LONG = 3;

struct String {
  uint8_t length, one, other;  // one <= other

  bool operator==(const String&) const = default;
};

inline uint64_t mix(uint64_t bits) {
  bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15;
  return (bits ^ bits >> 29) * 0xD6E8FEB86659FD93;
}

inline int price_of(int length) { return length < 0 ? 4 : length >= LONG ? 2 : 0; }

struct Position {
  uint8_t count = 0, loose_count = 0, boxes = 0, joints = 0;
  int8_t loose[MOST_LOOSE];  // a loop counts as minus its length
  String strings[MOST_STRINGS];

  std::span<const String> tied() const { return {strings, count}; }

  int moves() const { return count + loose_count; }

  int cycle_rank() const { return count - joints; }

  int depth() const {
    return cycle_rank() + std::count_if(loose, loose + loose_count, [](int length) { return length > 0; });
  }

  void tie(int length, int one, int other) {
    if (one == GROUND && other == GROUND) return loosen(length);
    strings[count++] = {uint8_t(length), uint8_t(std::min(one, other)), uint8_t(std::max(one, other))};
  }

  void loosen(int length) {
    for (int at = 0; at < loose_count && !price_of(length); at++) {
      if (loose[at] != length) continue;
      loose[at] = loose[--loose_count];  // two equal short chains cancel
      boxes -= 2 * length;
      return;
    }
    loose[loose_count++] = length;
  }

  int price(int move) const { return price_of(move < count ? strings[move].length : loose[move - count]); }

  // Of equal strings one is enough, and of the loose short chains, long chains and loops, the shortest.
  bool is_outdone(int move) const {
    if (move < count) {
      for (int at = 0; at < move; at++)
        if (strings[at] == strings[move]) return true;
      return false;
    }
    for (int at = 0, own = move - count; at < loose_count; at++)
      if (price_of(loose[at]) == price_of(loose[own]) && std::pair(abs(loose[at]), at) < std::pair(abs(loose[own]), own))
        return true;
    return false;
  }

  // Opens a string, or past the strings a loose chain, and returns the boxes that fall.
  int open(int move) {
    int given;
    if (move >= count) {
      given = abs(loose[move - count]);
      loose[move - count] = loose[--loose_count];
    } else {
      String cut = strings[move];
      strings[move] = strings[--count];
      given = cut.length + settle(cut.one);
      if (cut.other != cut.one) given += settle(cut.other);
    }
    boxes -= given;
    return given;
  }

  // A joint left with two strings becomes part of a chain, and one left with a single string falls.
  int settle(int joint) {
    if (joint == GROUND) return 0;
    int held[5], found = 0, ends = 0;
    for (int at = 0; at < count; at++) {
      int here = (strings[at].one == joint) + (strings[at].other == joint);
      held[found] = at;
      found += here > 0;
      ends += here;
    }
    if (ends > 2 || !ends) return 0;
    joints--;
    String last = strings[held[found - 1]];
    strings[held[found - 1]] = strings[--count];
    if (ends == 1) return last.length + 1 + settle(last.one + last.other - joint);
    if (found == 1) return loosen(-last.length - 1), 0;
    String first = strings[held[0]];
    strings[held[0]] = strings[--count];
    tie(first.length + last.length + 1, first.one + first.other - joint, last.one + last.other - joint);
    return 0;
  }

  // Colour refinement, so that positions that are the same game share a key. Emptier boards need more rounds.
  uint64_t key() const {
    uint32_t near[GROUND + 1], far[GROUND + 1];
    auto blend = [](uint32_t colour, int length) {
      colour = (colour + length * 0x632BE5AB) * 0x9E3779B1;
      return (colour ^ colour >> 15) * 0x85EBCA6B;
    };
    const String* end = strings + count;
    for (auto s = strings; s < end; s++) near[s->one] = near[s->other] = far[s->one] = far[s->other] = 0;
    for (auto s = strings; s < end; s++) {
      uint32_t colour = blend(1 + (s->other == GROUND) + 2 * (s->one == s->other), s->length);
      near[s->one] += colour, near[s->other] += colour;
    }
    for (int rounds = cycle_rank() > 12 ? 3 : 1; rounds--;) {
      near[GROUND] = 0;
      for (auto s = strings; s < end; s++) {
        far[s->one] += blend(near[s->other] + 3 * near[s->one], s->length);
        far[s->other] += blend(near[s->one] + 3 * near[s->other], s->length);
      }
      if (rounds)
        for (auto s = strings; s < end; s++) near[s->one] = far[s->one], near[s->other] = far[s->other];
    }
    far[GROUND] = 0;
    uint64_t key = 0;
    for (auto s = strings; s < end; s++) {
      uint64_t low = std::min(far[s->one], far[s->other]), high = std::max(far[s->one], far[s->other]);
      key += mix((high << 32 | low) + s->length + 1);
    }
    for (int at = 0; at < loose_count; at++) key += mix(loose[at] + 1000);
    return key;
  }
};
