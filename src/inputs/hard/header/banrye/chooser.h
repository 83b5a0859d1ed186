// Chooses each value of an input that is being generated: from the plan, or at random.
#pragma once

#include <cstdint>
#include <string>

#include "plan.h"
#include "random.h"
#include "run_log.h"
#include "scouts.h"

namespace banrye {

class Chooser {
 public:
  Chooser(const Plan& plan, RunLog& run_log) : scouts(plan), plan(plan), run_log(run_log) {}

  long long number(const CallSite& site, long long low, long long high) {
    const int salt = begin();
    const bool is_parameter = site.meaning() != Meaning::ELEMENT;
    Random random(plan.seed + salt, site.index, site.count);
    long long value = planned(site, low, high, random);
    const Step* echo = salt == 0 && !is_parameter ? echo_of(site, random) : nullptr;
    if (echo != nullptr) value = nearest(echo->number, low, high);
    else if (salt > 0)
      value = salt <= RUNGS && is_parameter ? rung(salt, value, low, high, random) : afresh(value, low, high, random);
    if (is_parameter) {
      for (int i = RECENT - 1; i > 0; i--) recent[i] = recent[i - 1];
      recent[0] = value;
    }
    end(site, !is_parameter && (salt > 0 || echo != nullptr)).number = value;
    return value;
  }

  std::string text(const CallSite& site) {
    const int salt = begin();
    Random random(plan.seed + salt, site.index, site.count);
    const PlannedValues* values =
        site.values != nullptr && site.values->entries == Entries::WORDS ? site.values : nullptr;
    const Step* echo = salt == 0 ? echo_of(site, random) : nullptr;
    std::string text;
    if (echo != nullptr) text = echo->text;
    else if (values != nullptr)
      text = values->words + values->at(salt == 0 ? site.count : random.between(0, values->count - 1));
    const bool fits = !text.empty() && (salt == 0 || random.next() % 3 != 0) && site.pattern.matches(text);
    if (!fits)
      text = site.pattern.draw(random, text.empty() ? random.between(1, 6) : static_cast<long long>(text.size()));
    end(site, salt > 0 || echo != nullptr || (!fits && values != nullptr)).text = text;
    return text;
  }

  // Is called when a check fails. It ends this process if drawing again may help, and returns otherwise.
  void retreat(bool is_late) const {
    scouts.retreat(Setback{run_log.steps, parameters, is_late, out_of_rungs_at + REACH > run_log.steps});
  }

  bool has_just_read_parameter() const { return (parameters & 1U) != 0; }

 private:
  static constexpr int RECENT = 3;
  static constexpr long long REMEMBERED = 512;

  struct Step {
    int site = -1;
    long long number = 0;
    std::string text;
  };

  Scouts scouts;
  const Plan& plan;
  RunLog& run_log;
  unsigned parameters = 0;
  long long recent[RECENT] = {};
  long long out_of_rungs_at = -REACH;
  // `latest` holds the most recent steps. When drawing keeps failing, they are copied to `echoed`, and
  // repeated from there in place of new values. `echo_at` is the index of the next one to repeat.
  Step latest[REMEMBERED], echoed[REMEMBERED];
  long long echoed_count = 0, echo_at = 0, echo_line = -1;

  int begin() {
    scouts.before(run_log.steps);
    if (scouts.wants_echo) {
      scouts.wants_echo = false;
      echoed_count = nearest(run_log.steps, 0, REMEMBERED);
      for (long long i = 0; i < echoed_count; i++) echoed[i] = latest[(run_log.steps - echoed_count + i) % REMEMBERED];
    }
    return scouts.salt(run_log.steps);
  }

  Step& end(const CallSite& site, bool has_deviated) {
    run_log.deviations += has_deviated ? 1 : 0;
    parameters = parameters << 1U | (site.meaning() == Meaning::ELEMENT ? 0U : 1U);
    Step& step = latest[run_log.steps % REMEMBERED];
    step.site = site.index;
    return step;
  }

  // Returns the earlier step to repeat. Steps are repeated in order, so that a line stays whole.
  const Step* echo_of(const CallSite& site, Random& random) {
    if (echoed_count <= 2 * REACH) return nullptr;
    const bool starts_line = site.first_line != run_log.line && run_log.line != echo_line;
    echo_line = run_log.line;
    if (!starts_line && echo_at < echoed_count && echoed[echo_at].site == site.index) return &echoed[echo_at++];
    for (int tries = 0; tries < 64; tries++) {
      echo_at = random.between(0, echoed_count - REACH);
      if (echoed[echo_at].site == site.index) return &echoed[echo_at++];
    }
    return nullptr;
  }

  long long planned(const CallSite& site, long long low, long long high, Random& random) const {
    if (site.values == nullptr || site.values->entries == Entries::WORDS) {
      if (plan.spread == 0) return random.between(low, high);
      const long long start = nearest(1, low, high);
      return random.between(start, nearest(static_cast<__int128>(start) + plan.spread, low, high));
    }
    const long long entry = site.values->at(site.count);
    if (site.values->entries == Entries::NUMBERS) return nearest(entry, low, high);
    return nearest(low + ((static_cast<__int128>(high) - low + 1) * entry >> 32U), low, high);
  }

  // Returns another value for a parameter that failed a check. The rungs are the values that the check's
  // limit is likely to be, in the order of their distance from `wanted`. `place` picks one, counting from 1.
  long long rung(int place, long long wanted, long long low, long long high, Random& random) {
    const __int128 from = wanted;
    const __int128 area = static_cast<__int128>(recent[0]) * recent[1];
    __int128 rungs[RUNGS] = {from - 1,  from + 1,   from - 2,    from + 2,     from * 2, from * 16, from / 2, from / 4,
                             from / 16, from / 128, from / 2048, from / 65536, area,     area - 2,  low,      high};
    int count = 16;
    for (const __int128 earlier : recent) {
      for (const __int128 near :
           {earlier, earlier - 1, earlier / 2, earlier * (earlier - 1) / 2, earlier > 0 ? high / earlier : 0})
        rungs[count++] = near;
    }
    for (const long long bound : plan.likely_bounds) {
      rungs[count++] = bound;
      rungs[count++] = recent[0] > 0 ? bound / recent[0] : 0;
    }
    // Of two rungs at one distance, the lower comes first.
    const auto distance = [&](long long value) { return value < from ? 2 * (from - value) : 2 * (value - from) + 1; };
    long long reached = wanted;
    for (; place > 0; place--) {
      long long next = reached;
      for (int i = 0; i < count; i++) {
        const long long value = nearest(rungs[i], low, high);
        if (distance(value) > distance(reached) && (next == reached || distance(value) < distance(next))) next = value;
      }
      if (next == reached) {
        out_of_rungs_at = run_log.steps;
        return afresh(wanted, low, high, random);
      }
      reached = next;
    }
    return reached;
  }

  // Draws a new value. It is near the planned value, near 0, near the previous value, or anywhere.
  long long afresh(long long planned, long long low, long long high, Random& random) const {
    const __int128 scale = 1LL << random.between(0, 10);
    const __int128 offset = random.between(0, static_cast<long long>(scale));
    const long long before = latest[(run_log.steps + REMEMBERED - 1) % REMEMBERED].number;
    switch (random.next() % 6) {
      case 0: return nearest(planned - offset, low, high);
      case 1: return nearest(planned + offset, low, high);
      case 2: return nearest(nearest(0, low, high) + offset, low, high);
      case 3: return nearest(before + offset, low, high);
      default: return random.between(low, high);
    }
  }
};

}  // namespace banrye
