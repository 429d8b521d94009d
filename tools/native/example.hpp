// What the network should say of a position, as the labelling commands write it and the trainer reads it.
#pragma once
#include <cstdio>
#include <cstring>
#include <vector>

#include "position.hpp"

// In a file, this is followed by the loose chains, the strings, and a prior for each move if it has any.
struct Example {
  uint8_t count, loose_count, boxes, joints;
  int8_t target;
  uint8_t chance;  // of reaching the target, out of 255
  uint8_t weight;  // only one in so many like it were kept
  uint8_t has_priors;

  const uint8_t* priors() const { return (const uint8_t*)(this + 1) + loose_count + count * sizeof(String); }

  const Example* next() const { return (const Example*)(priors() + has_priors * (count + loose_count)); }

  Position position() const {
    Position position{count, loose_count, boxes, joints};
    memcpy(position.loose, this + 1, loose_count);
    memcpy(position.strings, (const uint8_t*)(this + 1) + loose_count, count * sizeof(String));
    return position;
  }
};

inline void write_example(FILE* out, const Position& position, int target, float chance, int weight, const uint8_t* priors) {
  Example example{position.count, position.loose_count, position.boxes, position.joints,
                  int8_t(target), uint8_t(255 * chance + 0.5f), uint8_t(weight), priors != nullptr};
  fwrite(&example, sizeof example, 1, out);
  fwrite(position.loose, 1, position.loose_count, out);
  fwrite(position.strings, sizeof(String), position.count, out);
  if (priors) fwrite(priors, 1, position.moves(), out);
}

inline FILE* opened(const char* path, const char* mode) {
  FILE* file = fopen(path, mode);
  if (!file) perror(path), exit(1);
  return file;
}
