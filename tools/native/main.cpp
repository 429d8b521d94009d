// The native tools, as one program. tools/native/__init__.py compiles it, and each command's file lists its arguments.
#include <string>

#include "book_4x4.hpp"
#include "prove.hpp"
#include "self_play.hpp"
#include "train.hpp"

int main(int count, char** words) {
  std::string command = count > 1 ? words[1] : "";
  if (command == "prove" && count > 7) return prove::run(count - 1, words + 1);
  if (command == "self-play" && count == 6) return self_play::run(count - 1, words + 1);
  if (command == "train" && count > 7) return train::run(count - 1, words + 1);
  if (command == "solve-4x4" && count == 3) return four::solve(words[2]);
  if (command == "look-up-4x4" && count == 3) return four::look_up(words[2]);
  if (command == "book-4x4" && count == 5) return four::make_book(words + 1);
  return fputs("The command is prove, self-play, train, solve-4x4, look-up-4x4 or book-4x4, with its arguments.\n", stderr), 2;
}
