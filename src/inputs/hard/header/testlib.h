// banrye's own header for validators that are written against the interface of testlib.
//
// With it a validator checks an input as usual, or runs backwards and makes one. It has nothing for
// generators, checkers or interactors. `docs/hard-tests.md` lists what it offers.
#pragma once

// Validators count on these being included.
#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "banrye/stream.h"

// Each call is told from the others by the address that it returns to, so none may be inlined.
#define BANRYE_CALL __attribute__((noinline))
#define BANRYE_HERE(name) (banrye::Place{__builtin_return_address(0), (name).text})
#define BANRYE_FORMATTED(last, text)                  \
  va_list values;                                     \
  va_start(values, last);                             \
  std::string text = banrye::formatted(last, values); \
  va_end(values)

class pattern {
 public:
  explicit pattern(const std::string& text) : parsed(text) {}
  bool matches(const std::string& text) const { return parsed.matches(text); }
  const std::string& src() const { return parsed.source; }

 private:
  banrye::Pattern parsed;
};

namespace banrye {

// A name or a pattern, in any of the types that validators give them as.
struct Text {
  const char* text;
  Text(const char* text) : text(text) {}
  Text(const std::string& text) : text(text.c_str()) {}
  Text(const pattern& text) : text(text.src().c_str()) {}
};

inline std::string formatted(const char* format, va_list values) {
  char* text = nullptr;
  if (vasprintf(&text, format, values) < 0) return format;
  std::string copy = text;
  free(text);
  return copy;
}

inline Stream& stream() { return Stream::get(); }

}  // namespace banrye

enum TResult { _ok, _wa, _pe, _fail };

inline bool isBlanks(int letter) { return banrye::is_blank(letter); }
inline bool isEoln(int letter) { return letter == '\n' || letter == '\r'; }
inline bool isEof(int letter) { return letter == EOF; }

BANRYE_CALL inline void ensuref(bool holds, const char* format, ...) {
  if (!banrye::stream().breaks(__builtin_return_address(0), holds)) return;
  BANRYE_FORMATTED(format, why);
  banrye::stream().reader.reject(why, true);
}

BANRYE_CALL inline void quitf(TResult result, const char* format, ...) {
  if (result == _ok) exit(0);
  if (!banrye::stream().breaks(__builtin_return_address(0), false)) return;
  BANRYE_FORMATTED(format, why);
  banrye::stream().reader.reject(why, true);
}

inline void quit(TResult result, banrye::Text why) { quitf(result, "%s", why.text); }

#define ensure(condition) ensuref((condition), "%s does not hold", #condition)

inline std::string format(const char* format, ...) {
  BANRYE_FORMATTED(format, text);
  return text;
}

template <typename Value>
std::string vtos(const Value& value) {
  std::ostringstream text;
  text << value;
  return text.str();
}

template <typename Value>
std::string toString(const Value& value) {
  return vtos(value);
}

inline std::string trim(const std::string& text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

inline void setTestCase(int /*number*/) { banrye::stream().run_log.has_cases = true; }
inline void unsetTestCase() {}

class InStream {
  using Text = banrye::Text;
  using Place = banrye::Place;

 public:
  BANRYE_CALL static int readInt(int low = INT_MIN, int high = INT_MAX, Text name = "") {
    return static_cast<int>(banrye::stream().integer(BANRYE_HERE(name), low, high));
  }
  BANRYE_CALL static int readInteger(int low = INT_MIN, int high = INT_MAX, Text name = "") {
    return static_cast<int>(banrye::stream().integer(BANRYE_HERE(name), low, high));
  }
  BANRYE_CALL static long long readLong(long long low = LLONG_MIN, long long high = LLONG_MAX, Text name = "") {
    return static_cast<long long>(banrye::stream().integer(BANRYE_HERE(name), low, high));
  }
  BANRYE_CALL static unsigned long long readUnsignedLong(unsigned long long low = 0,
                                                         unsigned long long high = ULLONG_MAX, Text name = "") {
    return static_cast<unsigned long long>(banrye::stream().integer(BANRYE_HERE(name), low, high));
  }

  BANRYE_CALL static double readDouble(double low = -HUGE_VAL, double high = HUGE_VAL, Text name = "") {
    return banrye::stream().real(BANRYE_HERE(name), low, high, 0, INT_MAX);
  }
  BANRYE_CALL static double readReal(double low = -HUGE_VAL, double high = HUGE_VAL, Text name = "") {
    return banrye::stream().real(BANRYE_HERE(name), low, high, 0, INT_MAX);
  }
  BANRYE_CALL static double readStrictDouble(double low, double high, int least, int most, Text name = "") {
    return banrye::stream().real(BANRYE_HERE(name), low, high, least, most);
  }
  BANRYE_CALL static double readStrictReal(double low, double high, int least, int most, Text name = "") {
    return banrye::stream().real(BANRYE_HERE(name), low, high, least, most);
  }

  BANRYE_CALL static std::string readToken(Text form = "[^\\ ]+", Text name = "") {
    return banrye::stream().text(BANRYE_HERE(name), form.text, false);
  }
  BANRYE_CALL static std::string readWord(Text form = "[^\\ ]+", Text name = "") {
    return banrye::stream().text(BANRYE_HERE(name), form.text, false);
  }
  BANRYE_CALL static std::string readLine(Text form = "[^]*", Text name = "") {
    return banrye::stream().text(BANRYE_HERE(name), form.text, true);
  }
  BANRYE_CALL static std::string readString(Text form = "[^]*", Text name = "") {
    return banrye::stream().text(BANRYE_HERE(name), form.text, true);
  }

  BANRYE_CALL static std::vector<int> readInts(int count, int low = INT_MIN, int high = INT_MAX, Text name = "",
                                               int /*base*/ = 1) {
    return integers<int>(BANRYE_HERE(name), count, low, high);
  }
  BANRYE_CALL static std::vector<int> readIntegers(int count, int low = INT_MIN, int high = INT_MAX, Text name = "",
                                                   int /*base*/ = 1) {
    return integers<int>(BANRYE_HERE(name), count, low, high);
  }
  BANRYE_CALL static std::vector<long long> readLongs(int count, long long low = LLONG_MIN, long long high = LLONG_MAX,
                                                      Text name = "", int /*base*/ = 1) {
    return integers<long long>(BANRYE_HERE(name), count, low, high);
  }

  // These are templates only so that a validator that does not use them does not wait for them to compile.
  template <typename Real = double>
  BANRYE_CALL static std::vector<Real> readDoubles(int count, double low, double high, Text name = "",
                                                   int /*base*/ = 1) {
    return reals<Real>(BANRYE_HERE(name), count, low, high, 0, INT_MAX);
  }
  template <typename Real = double>
  BANRYE_CALL static std::vector<Real> readReals(int count, double low, double high, Text name = "", int /*base*/ = 1) {
    return reals<Real>(BANRYE_HERE(name), count, low, high, 0, INT_MAX);
  }
  template <typename Real = double>
  BANRYE_CALL static std::vector<Real> readStrictDoubles(int count, double low, double high, int least, int most,
                                                         Text name = "", int /*base*/ = 1) {
    return reals<Real>(BANRYE_HERE(name), count, low, high, least, most);
  }
  template <typename Word = std::string>
  BANRYE_CALL static std::vector<Word> readTokens(int count, Text form = "[^\\ ]+", Text name = "", int /*base*/ = 1) {
    return texts<Word>(BANRYE_HERE(name), count, form, false);
  }
  template <typename Word = std::string>
  BANRYE_CALL static std::vector<Word> readWords(int count, Text form = "[^\\ ]+", Text name = "", int /*base*/ = 1) {
    return texts<Word>(BANRYE_HERE(name), count, form, false);
  }
  template <typename Word = std::string>
  BANRYE_CALL static std::vector<Word> readLines(int count, Text form = "[^]*", Text name = "", int /*base*/ = 1) {
    return texts<Word>(BANRYE_HERE(name), count, form, true);
  }

  BANRYE_CALL static char readChar() { return banrye::stream().character(BANRYE_HERE(Text(""))); }
  BANRYE_CALL static char nextChar() { return banrye::stream().character(BANRYE_HERE(Text(""))); }

  static char readChar(char wanted) {
    banrye::stream().sign(wanted);
    return wanted;
  }

  static char readSpace() { return readChar(' '); }
  static void readEoln() { readChar('\n'); }

  static void readEof() {
    if (!banrye::stream().is_generating()) banrye::stream().reader.expect_end();
  }

  static void skipBlanks() {
    while (isBlanks(peek())) banrye::stream().reader.next();
  }

  BANRYE_CALL static bool eof() { return banrye::stream().ends(BANRYE_HERE(Text("")), "end", peek() == EOF); }

  BANRYE_CALL static bool seekEof() {
    skipBlanks();
    return banrye::stream().ends(BANRYE_HERE(Text("")), "end", peek() == EOF);
  }

  BANRYE_CALL static bool eoln() {
    const bool is_so = banrye::stream().ends(BANRYE_HERE(Text("")), "line_end", peek() == '\n');
    if (is_so) readEoln();
    return is_so;
  }

  // Validators use this to see whether a line goes on. So while generating, it gives a newline or a space.
  BANRYE_CALL static char curChar() {
    if (banrye::stream().ends(BANRYE_HERE(Text("")), "line_end", peek() == '\n')) return '\n';
    return banrye::stream().is_generating() ? ' ' : static_cast<char>(peek());
  }

  static void setTestCase(int number) { ::setTestCase(number); }

  template <typename... Values>
  static void ensuref(bool holds, const char* format, Values... values) {
    ::ensuref(holds, format, values...);
  }

  template <typename... Values>
  static void quitf(TResult result, const char* format, Values... values) {
    ::quitf(result, format, values...);
  }

 private:
  static int peek() { return banrye::stream().reader.peek(); }

  template <typename Value, typename Read>
  static std::vector<Value> several(int count, bool is_spaced, Read read) {
    std::vector<Value> values;
    for (int i = 0; i < count; i++) {
      if (i > 0 && is_spaced) readSpace();
      values.push_back(static_cast<Value>(read()));
    }
    return values;
  }

  template <typename Integer>
  static std::vector<Integer> integers(Place place, int count, Integer low, Integer high) {
    return several<Integer>(count, true, [&] { return banrye::stream().integer(place, low, high); });
  }

  template <typename Real>
  static std::vector<Real> reals(Place place, int count, double low, double high, int least, int most) {
    return several<Real>(count, true, [&] { return banrye::stream().real(place, low, high, least, most); });
  }

  template <typename Word>
  static std::vector<Word> texts(Place place, int count, Text form, bool is_line) {
    return several<Word>(count, !is_line, [&] { return banrye::stream().text(place, form.text, is_line); });
  }
};

class Validator {
 public:
  std::string group() const { return given_group; }

  std::string testset() const { return given_testset; }

  void take(const std::string& flag, const char* value) {
    if (flag == "--group") given_group = value;
    if (flag == "--testset") given_testset = value;
  }

 private:
  std::string given_group, given_testset;
};

static InStream inf;
static Validator validator;

inline void registerValidation(int count = 0, char** arguments = nullptr) {
  for (int i = 1; i + 1 < count; i++) validator.take(arguments[i], arguments[i + 1]);
  banrye::stream().open();
}
