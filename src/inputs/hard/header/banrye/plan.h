// What the grader asks of one run. `src/inputs/hard/plan.rs` writes it, and explains each field.
#pragma once

#include <unistd.h>

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

namespace banrye {

constexpr int LIKELY_BOUND_COUNT = 4;

enum class Mode : long long { READ, DRY_RUN, GENERATE };
enum class Entries : long long { NUMBERS, FRACTIONS, WORDS };
enum class Meaning : long long { ELEMENT, PARAMETER, SIZE };

// The values that one call site is to choose, in order.
struct PlannedValues {
  uint64_t site;
  Entries entries;
  Meaning meaning;
  long long count;
  long long loop_from;
  // The numbers, or for words the offset of each in `words`.
  const long long* numbers;
  const char* words;

  // Returns the entry for a read. After the last entry, they repeat from `loop_from`.
  long long at(long long turn) const {
    return numbers[turn < count ? turn : loop_from + (turn - count) % (count - loop_from)];
  }
};

inline std::string all_of_standard_input() {
  std::string bytes;
  char chunk[1U << 16U];
  for (ssize_t got = 0; (got = read(0, chunk, sizeof chunk)) > 0;) bytes.append(chunk, got);
  return bytes;
}

struct Plan {
  Mode mode = Mode::READ;
  uint64_t seed = 0;
  long long spread = 0;
  long long max_retries = 0;
  long long max_bytes = 0;
  long long traced_steps = 0;
  long long likely_bounds[LIKELY_BOUND_COUNT] = {};
  std::vector<PlannedValues> values;

  // Takes the plan from the start of `bytes`, which must outlive it, and returns its length.
  size_t take_from(const std::string& bytes) {
    const auto* word = reinterpret_cast<const long long*>(bytes.data());
    mode = static_cast<Mode>(*word++);
    seed = *word++;
    spread = *word++;
    max_retries = *word++;
    max_bytes = *word++;
    traced_steps = *word++;
    for (long long& bound : likely_bounds) bound = *word++;
    for (long long left = *word++; left > 0; left--) {
      const long long count = word[3];
      const long long* numbers = word + 6;
      const char* words = reinterpret_cast<const char*>(numbers + count);
      values.push_back(PlannedValues{static_cast<uint64_t>(word[0]), static_cast<Entries>(word[1]),
                                     static_cast<Meaning>(word[2]), count, word[4], numbers, words});
      word = numbers + count + word[5];
    }
    return reinterpret_cast<const char*>(word) - bytes.data();
  }
};

}  // namespace banrye
