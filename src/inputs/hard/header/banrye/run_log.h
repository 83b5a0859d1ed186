// Records what each call in a validator has read and checked, and writes that log as JSON.
// `src/inputs/hard/run_log.rs` reads it, and explains each field.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pattern.h"
#include "plan.h"

namespace banrye {

constexpr int MOST_SITES = 256;
constexpr int MOST_CHECKS = 256;
constexpr size_t MOST_STRETCHES = 1024;
constexpr size_t LONGEST_TRACED = 4096;

struct Stretch {
  long long count, lines, low, high, first;
};

// One call in the validator's code that reads.
struct CallSite {
  uint64_t id = 0;
  int index = 0;
  const char* kind = "";
  std::string name;
  Pattern pattern;
  const PlannedValues* values = nullptr;
  int decimals = 0;
  long long count = 0, first_line = 0, last_line = -1;
  bool varies = false, reached_low = false, reached_high = false;
  std::vector<Stretch> stretches;
  // The stretch that the next value belongs to, or null if it starts a new one.
  Stretch* stretch = nullptr;
  Stretch unreported = {};

  Meaning meaning() const { return values == nullptr ? Meaning::ELEMENT : values->meaning; }
};

// One call in the validator's code that states a condition.
struct Check {
  const void* address;
  long long passed, failed;
};

inline std::string quoted(const std::string& text) {
  std::string json = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') json += '\\';
    json += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
  }
  return json + '"';
}

inline std::string field(const char* name, const std::string& value) { return quoted(name) + ':' + value + ','; }
inline std::string field(const char* name, long long value) { return field(name, std::to_string(value)); }
inline std::string flag(const char* name, bool value) { return field(name, value ? "true" : "false"); }

// Puts brackets around fields or items that each end in a comma, and drops the last comma.
inline std::string within(char opening, const std::string& items, char closing) {
  return opening + items.substr(0, items.size() - 1) + closing;
}

class RunLog {
 public:
  long long steps = 0, line = 0, violations = 0, deviations = 0;
  bool has_cases = false;

  explicit RunLog(const Plan& plan) : plan(plan) {}

  // Returns the call site that returns to `address` and has this name. Digits in the name are ignored,
  // so that `a[1]` and `a[2]` are one call site.
  CallSite& site(const void* address, const char* name, const char* kind) {
    uint64_t id = reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(&quoted);
    for (const char* letter = name; *letter != 0; letter++) {
      if (*letter < '0' || *letter > '9') id = id * 1000003 + *letter;
    }
    for (int i = site_count - 1; i >= 0; i--) {
      if (sites[i]->id == id) return *sites[i];
    }
    if (site_count == MOST_SITES) return *sites[MOST_SITES - 1];
    CallSite& site = *(sites[site_count] = new CallSite);
    site.id = id;
    site.index = site_count++;
    site.kind = kind;
    site.name = name;
    site.first_line = line;
    for (const PlannedValues& values : plan.values) site.values = values.site == id ? &values : site.values;
    return site;
  }

  // Records one value, which for a text is its length. A size starts a new stretch at its own call site
  // and at all later ones.
  void record(CallSite& site, long long low, long long high, long long value, const std::string* text) {
    for (int i = site.meaning() == Meaning::SIZE ? site.index : site_count; i < site_count; i++)
      sites[i]->stretch = nullptr;
    if (site.stretch == nullptr) {
      site.unreported = Stretch{0, 0, low, high, value};
      site.last_line = -1;
      site.stretch = &site.unreported;
      if (site.stretches.size() < MOST_STRETCHES) {
        site.stretches.push_back(site.unreported);
        site.stretch = &site.stretches.back();
      }
    }
    site.stretch->count++;
    site.stretch->lines += site.last_line == line ? 0 : 1;
    site.varies = site.varies || low != site.stretch->low || high != site.stretch->high;
    site.reached_low = site.reached_low || value == low;
    site.reached_high = site.reached_high || value == high;
    site.count++;
    site.last_line = line;
    last_site = site.index;
    if (steps++ < plan.traced_steps) {
      const std::string numbers = field("site", site.index) + field("line", line) + field("low", low) +
                                  field("high", high) + field("value", value);
      trace +=
          within('{', numbers + field("text", quoted(text == nullptr ? "" : text->substr(0, LONGEST_TRACED))), '}') +
          ',';
    }
  }

  Check& check(const void* address) {
    for (int i = check_count - 1; i >= 0; i--) {
      if (checks[i].address == address) return checks[i];
    }
    if (check_count < MOST_CHECKS) checks[check_count++] = Check{address, 0, 0};
    return checks[check_count - 1];
  }

  void record_violation(Check& check) {
    check.failed++;
    if (violations++ == 0) blamed_site = last_site;
  }

  std::string json(const char* end, long long bytes) const {
    std::string all;
    for (int i = 0; i < site_count; i++) all += sites[i]->count == 0 ? "" : json(*sites[i]) + ',';
    long long penalty = 0;
    for (int i = 0; i < check_count; i++) {
      const Check& check = checks[i];
      penalty += check.failed == 0 ? 0 : 1000000 + 1000 * check.failed / (check.failed + check.passed);
    }
    return within('{',
                  field("end", quoted(end)) + field("steps", steps) + field("bytes", bytes) +
                      field("penalty", penalty) + field("blamed_site", blamed_site) + field("deviations", deviations) +
                      flag("has_cases", has_cases) + field("sites", within('[', all, ']')) +
                      field("trace", within('[', trace, ']')),
                  '}');
  }

 private:
  const Plan& plan;
  CallSite* sites[MOST_SITES] = {};
  Check checks[MOST_CHECKS] = {};
  int site_count = 0, check_count = 0, last_site = 0, blamed_site = 0;
  std::string trace;

  static std::string json(const CallSite& site) {
    std::string stretches;
    for (const Stretch& stretch : site.stretches) {
      stretches += within('{',
                          field("count", stretch.count) + field("lines", stretch.lines) + field("low", stretch.low) +
                              field("high", stretch.high) + field("first", stretch.first),
                          '}') +
                   ',';
    }
    return within('{',
                  field("id", static_cast<long long>(site.id)) + field("kind", quoted(site.kind)) +
                      field("name", quoted(site.name)) + field("alphabet", quoted(site.pattern.alphabet())) +
                      field("decimals", site.decimals) + field("count", site.count) +
                      field("first_line", site.first_line) + flag("varies", site.varies) +
                      flag("reached_low", site.reached_low) + flag("reached_high", site.reached_high) +
                      field("stretches", within('[', stretches, ']')),
                  '}');
  }
};

}  // namespace banrye
