// Goes back and draws again when a condition fails.
//
// A validator cannot be wound back. So this process waits, and forks a child that runs ahead: a scout.
// If a check fails, the scout reports the step and exits. This process then marks the last few steps to
// be drawn again, replays the good steps up to just before them, and forks the next scout.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>

#include "plan.h"

namespace banrye {

// How many steps back a draw can be made afresh.
constexpr long long REACH = 16;
// How many likely values, called rungs, a parameter tries in order before it is drawn at random.
constexpr int RUNGS = 40;
// After this many failures, lines that passed their checks are repeated instead of drawing new ones.
constexpr long long FAILURES_BEFORE_ECHO = 100;

// What a scout reports about a failed check.
struct Setback {
  long long steps;
  // One bit for each recent step, with the latest in the lowest bit. It is set if the step read a parameter.
  unsigned parameters;
  // Whether the check covers a large part of the input, so that changing the last few values will not fix it.
  bool is_late;
  // Whether the parameter that was to try its next rung had none left.
  bool is_out_of_rungs;
};

class Scouts {
 public:
  // Whether lines are to be repeated from here on. Whoever acts on it clears it.
  bool wants_echo = false;

  explicit Scouts(const Plan& plan) : plan(plan) {}

  // Returns 0 for a step's first draw, up to RUNGS for a rung, and more for a fresh random draw.
  int salt(long long step) const { return salts[step % SALTS].step == step ? salts[step % SALTS].value : 0; }

  // Is called before each step. It returns in a scout, and in this process while it replays good steps.
  void before(long long step) {
    while (!is_scout && step >= resume_at && plan.max_retries > 0) {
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
    const bool is_fixable = (setback.parameters & 1U) != 0 || plan.mode == Mode::GENERATE;
    if (!is_scout || !is_fixable || setback.is_late || failures >= plan.max_retries || setback.steps <= given_up_at)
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
  // How often the furthest failure has been tried again, and how many parameters came just before it.
  int tries = 0, parameters = 0;
  long long resume_at = 0, furthest = 0, given_up_at = 0, failures = 0, echo_at = FAILURES_BEFORE_ECHO;

  // Chooses what the next scout draws afresh. This process stands at step `here`.
  void prepare_next(const Setback& setback, long long here) {
    failures++;
    tries = setback.is_out_of_rungs && tries < parameters * RUNGS && tries < LADDERS * RUNGS
                ? (tries / RUNGS + 1) * RUNGS
                : tries + 1;
    if (setback.steps > furthest) {
      tries = parameters = 0;
      furthest = setback.steps;
      while (parameters < REACH && (setback.parameters >> parameters & 1U) != 0) parameters++;
    }
    resume_at = furthest - REACH > here ? furthest - REACH : here;
    const auto mark = [&](long long back, int value) {
      const long long step = furthest - back;
      if (step >= resume_at) salts[step % SALTS] = Salt{step, value};
    };

    // First each of the last few parameters tries its rungs alone. Then several steps are drawn again at
    // random. If that fails too, the failure stands.
    const int ladders = parameters < LADDERS ? parameters : LADDERS;
    const int random_try = tries - ladders * RUNGS;
    if (random_try < 0) {
      for (int back = 1; back <= tries / RUNGS; back++) mark(back, 0);
      mark(tries / RUNGS + 1, tries % RUNGS + 1);
    } else if (random_try < RANDOM_TRIES) {
      const long long windows[] = {1, 2, 3, 1, 4, 2, 6, 3, 8, 1, 4, REACH};
      const unsigned are_parameters = setback.parameters
                                      << (furthest - setback.steps < REACH ? furthest - setback.steps : 0);
      const long long first = parameters > 0 ? 1 : furthest - setback.steps + 1;
      for (long long back = first; back < first + windows[random_try % 12] && back <= REACH; back++) {
        const bool is_marked = parameters > 0 ? back <= parameters : (are_parameters >> (back - 1) & 1U) == 0;
        if (is_marked) mark(back, RUNGS + static_cast<int>(failures));
      }
    } else {
      for (int back = 1; back <= parameters; back++) mark(back, 0);
      given_up_at = furthest;
    }
  }
};

}  // namespace banrye
