// Takes an input apart as strictly as a validator must.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <string>

namespace banrye {

// The exit code with which a validator rejects an input.
constexpr int REJECTED = 3;

inline bool is_blank(int letter) { return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t'; }

class Reader {
 public:
  void start(const std::string& bytes, size_t from) {
    begin = at = bytes.data() + from;
    end = bytes.data() + bytes.size();
  }

  int peek() const { return at < end ? static_cast<unsigned char>(*at) : EOF; }
  int next() { return at < end ? static_cast<unsigned char>(*at++) : EOF; }
  void back() { at -= at > begin ? 1 : 0; }

  bool take(char wanted) {
    const bool is_there = at < end && *at == wanted;
    at += is_there ? 1 : 0;
    return is_there;
  }

  void expect(char wanted) {
    if (!take(wanted)) reject("expected " + described(wanted) + ", found " + described(peek()));
  }

  void expect_end() const {
    if (at < end) reject("expected the end of the input, found " + described(peek()));
  }

  std::string word(const char* name) {
    const char* start = at;
    while (at < end && !is_blank(*at)) at++;
    if (at == start) reject("expected " + called(name) + ", found " + described(peek()));
    return {start, at};
  }

  std::string rest_of_line(const char* name) {
    if (at == end) reject("expected " + called(name) + ", found " + described(EOF));
    const char* start = at;
    while (at < end && *at != '\n' && *at != '\r') at++;
    return {start, at};
  }

  __int128 integer(const char* name) {
    const std::string text = word(name);
    const char* digits = text.c_str() + (text[0] == '-' ? 1 : 0);
    const char* after = after_whole_part(digits);
    if (after != text.c_str() + text.size() || text == "-0") refuse(name, text, "is not an integer");
    if (after - digits > 20) refuse(name, text, "is too large");
    __int128 value = 0;
    for (const char* digit = digits; digit < after; digit++) value = value * 10 + (*digit - '0');
    return text[0] == '-' ? -value : value;
  }

  // Returns the text of a number that has from `least` to `most` digits after its point.
  std::string real(const char* name, int least, int most) {
    std::string text = word(name);
    const char* point = after_whole_part(text.c_str() + (text[0] == '-' ? 1 : 0));
    const char* after = point;
    if (point != nullptr && *point == '.' && is_digit(point[1])) {
      for (after++; is_digit(*after);) after++;
    }
    if (after != text.c_str() + text.size()) refuse(name, text, "is not a number");
    const long decimals = after == point ? 0 : after - point - 1;
    if (decimals < least || decimals > most)
      refuse(name, text,
             "must have from " + std::to_string(least) + " to " + std::to_string(most) + " digits after the point");
    return text;
  }

  [[noreturn]] void refuse(const char* name, const std::string& text, const std::string& why) const {
    reject(called(name) + " is `" + (text.size() > 40 ? text.substr(0, 40) + "..." : text) + "`, which " + why);
  }

  // Ends the validator. The line is that of the next character, or of the last if `is_behind`.
  [[noreturn]] void reject(const std::string& why, bool is_behind = false) const {
    long line = 1;
    for (const char* letter = begin; letter + (is_behind ? 1 : 0) < at; letter++) line += *letter == '\n' ? 1 : 0;
    fprintf(stderr, "line %ld: %s\n", line, why.c_str());
    _exit(REJECTED);
  }

 private:
  const char* begin = nullptr;
  const char* at = nullptr;
  const char* end = nullptr;

  static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

  // Returns the end of digits that have no needless zero in front, or null if there are none.
  static const char* after_whole_part(const char* digits) {
    if (!is_digit(*digits)) return nullptr;
    if (*digits == '0') return digits + 1;
    while (is_digit(*digits)) digits++;
    return digits;
  }

  static std::string called(const char* name) { return *name == 0 ? "a value" : name; }

  static std::string described(int letter) {
    switch (letter) {
      case EOF: return "the end of the input";
      case '\n': return "the end of the line";
      case ' ': return "a space";
      default:
        return letter > ' ' && letter <= '~' ? std::string("`") + static_cast<char>(letter) + '`'
                                             : "byte " + std::to_string(letter);
    }
  }
};

}  // namespace banrye
