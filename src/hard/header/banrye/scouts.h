// Goes back and draws again when a condition fails.
//
// A validator cannot be wound back, so this process stays behind and forks a scout that runs ahead.
// A scout that fails says where. This process then marks the last few draws to be made afresh, walks
// up to just before them by the draws that held, and sends the next scout.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>

#include "plan.h"

namespace banrye {

// How many steps back a draw can be made afresh.
constexpr long long REACH = 16;
// How many nearby values a leading number is given in order, before any is drawn at random.
constexpr int RUNGS = 40;
// After this many failures, lines that have held are repeated instead of drawn.
constexpr long long FAILURES_BEFORE_ECHO = 100;

// A failed condition, as a scout tells it.
struct Setback {
  long long steps;
  // A bit for each of the last steps, from the latest, that is set if it was a leading number.
  unsigned leaders;
  // Whether it checks a whole part of the input, which its last few values will hardly mend.
  bool is_late;
};

class Scouts {
 public:
  // Whether lines are to be repeated from here on. Whoever acts on it clears it.
  bool wants_echo = false;

  explicit Scouts(const Plan& plan) : plan(plan) {}

  // Returns 0 for a step's first draw, up to RUNGS for a rung, and more for a fresh random draw.
  int salt(long long step) const { return salts[step % SALTS].step == step ? salts[step % SALTS].value : 0; }

  // Is called before each step. It returns in a scout, or in this process to walk on.
  void before(long long step) {
    while (!is_scout && step >= resume_at && plan.patience > 0) {
      if (failures >= echo_at) {
        wants_echo = true;
        echo_at = failures + FAILURES_BEFORE_ECHO;
      }
      int ends[2];
      const pid_t scout = pipe(ends) == 0 ? fork() : -1;
      if (scout < 0) _exit(1);
      is_scout = scout == 0;
      close(ends[is_scout ? 0 : 1]);
      to_parent = ends[1];
      if (is_scout) return;
      Setback setback{};
      const bool has_failed = read(ends[0], &setback, sizeof setback) == sizeof setback;
      int status = 0;
      close(ends[0]);
      waitpid(scout, &status, 0);
      if (!has_failed) _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 1);
      prepare_next(setback, step);
    }
  }

  // Ends this scout if another may do better, and returns otherwise.
  void retreat(const Setback& setback) const {
    const bool is_mendable = (setback.leaders & 1U) != 0 || plan.mode == Mode::MAKE;
    if (!is_scout || !is_mendable || setback.is_late || failures >= plan.patience || setback.steps <= given_up_at)
      return;
    _exit(write(to_parent, &setback, sizeof setback) < 0 ? 1 : 0);
  }

 private:
  static constexpr long long SALTS = 4 * REACH;
  static constexpr int LADDERS = 3;
  static constexpr int RANDOM_TRIES = 48;

  struct Salt {
    long long step = -1;
    int value = 0;
  };

  const Plan& plan;
  Salt salts[SALTS];
  bool is_scout = false;
  int to_parent = -1;
  int tries = 0;
  long long resume_at = 0, furthest = 0, given_up_at = 0, failures = 0, echo_at = FAILURES_BEFORE_ECHO;

  // Chooses what the next scout draws afresh. This process stands at step `here`.
  void prepare_next(const Setback& setback, long long here) {
    failures++;
    tries = setback.steps > furthest ? 0 : tries + 1;
    furthest = setback.steps > furthest ? setback.steps : furthest;
    resume_at = setback.steps - REACH > here ? setback.steps - REACH : here;
    const auto mark = [&](long long back, int value) {
      const long long step = setback.steps - back;
      if (step >= resume_at) salts[step % SALTS] = Salt{step, value};
    };
    const auto is_leader = [&](long long back) { return (setback.leaders >> (back - 1) & 1U) != 0; };

    int ladders = 0;
    while (ladders < LADDERS && is_leader(ladders + 1)) ladders++;
    const int random_try = tries - ladders * RUNGS;
    if (random_try < 0 || random_try >= RANDOM_TRIES) {
      if (tries >= RUNGS)
        for (int back = 1; back <= ladders; back++) mark(back, 0);
      if (random_try < 0) mark(tries / RUNGS + 1, tries % RUNGS + 1);
      else given_up_at = furthest;
      return;
    }
    const long long windows[] = {1, 2, 3, 1, 4, 2, 6, 3, 8, 1, 4, REACH};
    for (long long back = 1; back <= windows[random_try % 12]; back++) {
      if (!is_leader(back) || ladders > 0) mark(back, RUNGS + static_cast<int>(failures));
    }
  }
};

}  // namespace banrye
