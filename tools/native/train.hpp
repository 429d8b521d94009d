// Fits the network to examples, from a checkpoint or else from "-".
// train OUT FROM STEPS FIRST_RATE LAST_RATE EXAMPLES...
// OUT starts with the weights as they ship, and goes on with the rest of the checkpoint.
#pragma once
#include <fcntl.h>
#include <sys/mman.h>

#include <filesystem>

#include "loss.hpp"
#include "optimiser.hpp"

namespace train {

constexpr int BATCH = 1024, TOGETHER = 16, WARM_UP = 50, HELD_BACK = 50;
constexpr float DECAY = 0.02;
using Examples = std::vector<const Example*>;

// The end of each file is held back, as the positions of one game are alike.
void read_examples(const char* path, Examples& seen, Examples& unseen) {
  size_t size = std::filesystem::file_size(path);
  auto first = (const char*)mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, open(path, O_RDONLY), 0);
  for (auto example = (const Example*)first; (const char*)example < first + size; example = example->next()) {
    if (example->target < LOWEST_TARGET || example->target >= LOWEST_TARGET + TARGETS) continue;
    int uses = std::clamp(example->count - example->joints - 7, 1, 4);  // the higher cycle ranks are scarcer
    if ((const char*)example < first + size - size / HELD_BACK) seen.insert(seen.end(), uses, example);
    else unseen.push_back(example);
  }
}

int run(int count, char** words) {
  auto optimiser = std::make_unique<Optimiser>();
  auto weights = std::make_unique<Weights>();
  if (strcmp(words[2], "-")) {
    Bytes checkpoint = read_weights(words[2]);
    memcpy(optimiser.get(), &checkpoint.at(checkpoint.size() - sizeof(Optimiser)), sizeof(Optimiser));
  }
  Examples seen, unseen, batch(BATCH);
  for (int at = 6; at < count; at++) read_examples(words[at], seen, unseen);
  int steps = atoi(words[3]);
  float first_rate = atof(words[4]), last_rate = atof(words[5]);
  std::mt19937_64 random(seen.size());
  Tape tape;
  Losses losses;
  tape.is_learning = true;
  auto learn = [&](std::span<const Example*> examples) {
    optimiser->hand_to(*weights);
    for (size_t at = 0; at + TOGETHER <= examples.size(); at += TOGETHER) losses.learn(tape, *weights, examples.subspan(at, TOGETHER));
  };
  for (int step = 0; step < steps; step++) {
    if (step == steps - steps / 20) losses = {};
    for (auto& example : batch) __builtin_prefetch(example = seen[random() % seen.size()]);
    learn(batch);
    float warmth = strcmp(words[2], "-") ? 1 : std::min(1.f, (1.f + step) / WARM_UP);
    optimiser->step(*weights, warmth * std::lerp(first_rate, last_rate, float(step) / steps), DECAY);
  }
  losses.print("Seen");
  learn(unseen), losses.print("Unseen");
  Bytes bytes = optimiser->bytes();
  FILE* out = opened(words[1], "wb");
  fwrite(bytes.data(), 1, bytes.size(), out), fwrite(optimiser.get(), sizeof(Optimiser), 1, out);
  return fclose(out);
}

}  // namespace train
