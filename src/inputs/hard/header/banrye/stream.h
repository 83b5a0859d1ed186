// Serves a validator's reads. Each read either takes a value from a given input, or chooses one and
// writes it to the input that is being generated.
#pragma once

#include <sys/time.h>
#include <unistd.h>

#include <climits>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "chooser.h"
#include "plan.h"
#include "reader.h"
#include "run_log.h"

namespace banrye {

// The call that a value is read by, and what the validator calls the value.
struct Place {
  const void* address;
  const char* name;
};

class Stream {
 public:
  Plan plan;
  RunLog run_log{plan};
  Reader reader;

  // Returns the only stream. It is never destroyed, since it is needed while the program exits.
  static Stream& get() {
    static auto* stream = new Stream;
    return *stream;
  }

  bool is_generating() const { return plan.mode != Mode::READ; }

  void open() {
    bytes = all_of_standard_input();
    has_plan = getenv("BANRYE_PLAN") != nullptr;
    reader.start(bytes, has_plan ? plan.take_from(bytes) : 0);
    atexit([] { get().close(); });
    if (!is_generating()) return;
    made = static_cast<char*>(malloc(plan.max_bytes));
    // Past a failed condition, a validator may well crash or loop.
    static char spare[1U << 18U];
    stack_t stack{};
    stack.ss_sp = spare;
    stack.ss_size = sizeof spare;
    sigaltstack(&stack, nullptr);
    struct sigaction action {};
    action.sa_flags = SA_ONSTACK;
    action.sa_handler = [](int signal) { get().interrupted(signal); };
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGILL, SIGVTALRM}) sigaction(signal, &action, nullptr);
  }

  __int128 integer(Place place, __int128 low, __int128 high) {
    CallSite& site = run_log.site(place.address, place.name, "number");
    const long long least = nearest(low, LLONG_MIN, LLONG_MAX);
    const long long most = nearest(high, LLONG_MIN, LLONG_MAX);
    if (is_generating()) return make_number(site, least, most);
    const __int128 value = reader.integer(place.name);
    if (value < low || value > high)
      reader.refuse(place.name, digits_of(value), "is not from " + digits_of(low) + " to " + digits_of(high));
    run_log.record(site, least, most, nearest(value, least, most), nullptr);
    return value;
  }

  // Reads a number with from `least` to `most` decimals. The log holds it scaled to an integer.
  double real(Place place, double low, double high, int least, int most) {
    CallSite& site = run_log.site(place.address, place.name, "number");
    site.decimals = static_cast<int>(nearest(most > 6 ? 2 : most, least, 12));
    const double unit = std::pow(10.0, site.decimals);
    const auto scaled = [&](double value) { return std::llround(std::fmax(-9e18, std::fmin(9e18, value * unit))); };
    const long long first = scaled(low) + (static_cast<double>(scaled(low)) / unit < low ? 1 : 0);
    const long long last = scaled(high) - (static_cast<double>(scaled(high)) / unit > high ? 1 : 0);
    if (is_generating()) return static_cast<double>(make_number(site, first, last)) / unit;
    const std::string text = reader.real(place.name, least, most);
    const double value = strtod(text.c_str(), nullptr);
    if (value < low || value > high)
      reader.refuse(place.name, text, "is not from " + std::to_string(low) + " to " + std::to_string(high));
    run_log.record(site, first, last, scaled(value), nullptr);
    return value;
  }

  std::string text(Place place, const char* pattern, bool is_line) {
    CallSite& site = run_log.site(place.address, place.name, is_line ? "line" : "word");
    if (site.pattern.source != pattern) site.pattern = Pattern(pattern);
    std::string text;
    if (is_generating()) {
      text = chooser.text(site);
      put(text.data(), static_cast<long long>(text.size()));
    } else {
      text = is_line ? reader.rest_of_line(place.name) : reader.word(place.name);
      if (!site.pattern.matches(text)) reader.refuse(place.name, text, std::string("does not match ") + pattern);
    }
    record(site, site.pattern.shortest, site.pattern.longest, static_cast<long long>(text.size()), &text);
    if (is_line) sign('\n');
    return text;
  }

  char character(Place place) {
    CallSite& site = run_log.site(place.address, place.name, "word");
    if (site.count == 0) site.pattern = Pattern("[^]");
    const std::string text = is_generating() ? chooser.text(site) : std::string(1, static_cast<char>(reader.next()));
    if (is_generating()) put(text.data(), 1);
    record(site, 1, 1, 1, &text);
    run_log.line += text[0] == '\n' ? 1 : 0;
    return text[0];
  }

  // Reads a character that has to be there, such as a space.
  void sign(char wanted) {
    if (is_generating()) put(&wanted, 1);
    else reader.expect(wanted);
    run_log.line += wanted == '\n' ? 1 : 0;
  }

  // Returns whether the input or the line ends here. `kind` says which.
  bool ends(Place place, const char* kind, bool is_so) {
    CallSite& site = run_log.site(place.address, place.name, kind);
    if (is_generating()) is_so = chooser.number(site, 0, 1) == 1;
    record(site, 0, 1, is_so ? 1 : 0, nullptr);
    return is_so;
  }

  // Records a condition, and returns whether the input is to be rejected for it.
  bool breaks(const void* address, bool holds) {
    if (!is_generating()) return !holds;
    Check& check = run_log.check(address);
    if (++checks_since_read > MOST_CHECKS_IN_A_ROW) finish("crashed");
    if (holds) {
      check.passed++;
      return false;
    }
    const bool is_first = check.passed == 0 && run_log.steps > SMALL && !chooser.has_just_read_parameter();
    chooser.retreat(is_first || (checks_since_read > SMALL && run_log.steps > SMALL));
    run_log.record_violation(check);
    if (plan.mode == Mode::GENERATE) finish("rejected");
    if (run_log.violations == 1) {
      const itimerval ticks{{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}};
      setitimer(ITIMER_VIRTUAL, &ticks, nullptr);
    }
    return false;
  }

 private:
  // An input of up to this many steps is cheap to check again.
  static constexpr long long SMALL = 200;
  static constexpr long long MOST_CHECKS_IN_A_ROW = 100000000;
  static constexpr int TICK_MICROSECONDS = 200000;

  Chooser chooser{plan, run_log};
  std::string bytes;
  bool has_plan = false, is_finishing = false;
  char* made = nullptr;
  long long size = 0, checks_since_read = 0, steps_at_tick = -1;

  static std::string digits_of(__int128 value) {
    const auto magnitude = static_cast<unsigned __int128>(value < 0 ? -value : value);
    return (value < 0 ? "-" : "") + (magnitude > 9 ? digits_of(static_cast<__int128>(magnitude / 10)) : "") +
           static_cast<char>('0' + magnitude % 10);
  }

  void record(CallSite& site, long long low, long long high, long long value, const std::string* text) {
    run_log.record(site, low, high, value, text);
    checks_since_read = 0;
  }

  void put(const char* text, long long length) {
    if (size + length > plan.max_bytes) finish("too_large");
    if (plan.mode == Mode::GENERATE) memcpy(made + size, text, length);
    size += length;
  }

  long long make_number(CallSite& site, long long low, long long high) {
    if (low > high) breaks(&site, false);
    high = low > high ? low : high;
    const long long value = chooser.number(site, low, high);
    char text[40];
    char* start = text + sizeof text;
    uint64_t rest = value < 0 ? -static_cast<uint64_t>(value) : value;
    for (int place = 0; rest > 0 || place <= site.decimals; place++, rest /= 10) {
      if (place == site.decimals && place > 0) *--start = '.';
      *--start = static_cast<char>('0' + rest % 10);
    }
    if (value < 0) *--start = '-';
    put(start, text + sizeof text - start);
    record(site, low, high, value, nullptr);
    return value;
  }

  void close() {
    if (!is_generating()) reader.expect_end();
    if (has_plan) report(run_log.violations == 0 ? "accepted" : "rejected");
  }

  void interrupted(int signal) {
    const bool is_moving = signal == SIGVTALRM && steps_at_tick != run_log.steps;
    steps_at_tick = run_log.steps;
    if (is_moving || (signal == SIGVTALRM && is_finishing)) return;
    if (is_finishing) _exit(1);
    if (signal != SIGVTALRM && run_log.violations == 0) chooser.retreat(run_log.steps > SMALL);
    finish(signal == SIGVTALRM ? "rejected" : "crashed");
  }

  [[noreturn]] void finish(const char* end) {
    report(end);
    _exit(REJECTED);
  }

  // Writes the log on one line, and after it the input if one was generated.
  void report(const char* end) {
    is_finishing = true;
    const std::string line = run_log.json(end, size) + '\n';
    fwrite(line.data(), 1, line.size(), stdout);
    if (plan.mode == Mode::GENERATE && strcmp(end, "accepted") == 0) fwrite(made, 1, size, stdout);
    fflush(stdout);
  }
};

}  // namespace banrye
