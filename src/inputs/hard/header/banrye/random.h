// Random numbers that are the same with every compiler and library.
#pragma once

#include <cstdint>

namespace banrye {

class Random {
 public:
  // Starts the stream that belongs to one draw, so that no draw depends on those before it.
  Random(uint64_t seed, uint64_t stream, uint64_t index) : state(seed) {
    state = next() + stream;
    state = next() + index;
  }

  uint64_t next() {
    uint64_t mixed = state += 0x9e3779b97f4a7c15ULL;
    mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebULL;
    return mixed ^ (mixed >> 31U);
  }

  // Returns a number from `low` to `high`, both included.
  long long between(long long low, long long high) {
    const uint64_t span = static_cast<uint64_t>(high) - static_cast<uint64_t>(low) + 1;
    const uint64_t drawn = static_cast<uint64_t>(low) + (span == 0 ? next() : next() % span);
    return static_cast<long long>(drawn);
  }

 private:
  uint64_t state;
};

// Returns the number from `low` to `high` that is nearest to `wanted`.
inline long long nearest(__int128 wanted, long long low, long long high) {
  if (wanted > high) return high;
  return wanted < low ? low : static_cast<long long>(wanted);
}

}  // namespace banrye
