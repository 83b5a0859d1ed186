// Calls a member's function with the arguments on standard input.
//
// This comes after the member's text, so it includes only what `<string>` and `<vector>` bring anyway. Any other
// header could clash with a name of theirs.
#pragma once

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
#include <vector>

#define BANRYE_QUOTED(text) #text
#define BANRYE_SYMBOL(prefix, name) BANRYE_QUOTED(prefix) name

namespace banrye {

int control(int descriptor, int command, ...) __asm__(BANRYE_SYMBOL(__USER_LABEL_PREFIX__, "fcntl"));
int redirect(int from, int to) __asm__(BANRYE_SYMBOL(__USER_LABEL_PREFIX__, "dup2"));

static int answer_descriptor;

// Sends standard output to standard error, before any of the member's constructors can print.
__attribute__((constructor(101))) static void set_output_aside() {
  const int duplicate = 0;
  answer_descriptor = control(1, duplicate, 3);
  redirect(2, 1);
}

[[noreturn]] inline void complain(const std::string &words) {
  std::fflush(stdout);
  std::fprintf(stderr, "\nbanrye-call\t%s\n", words.c_str());
  std::_Exit(1);
}

// One argument, as far as it has been read.
struct Cursor {
  const char *at;

  // Moves past white space, and then past the mark if it comes next.
  bool skip(char mark) {
    while (*at == ' ' || *at == '\t' || *at == '\r') {
      ++at;
    }
    const bool is_next = *at == mark;
    at += is_next ? 1 : 0;
    return is_next;
  }

  // Moves to the end of a number, and returns whether that is the end of its whole token.
  bool end_at(const char *end) {
    const bool fits = end != at && errno == 0 && (*end <= ' ' || *end == ',' || *end == ']');
    at = end;
    return fits;
  }

  unsigned long hex() {
    const std::string digits(at, 4);
    at += 4;
    return std::strtoul(digits.c_str(), nullptr, 16);
  }
};

// How values of one type are named, read and shown. A type that JSON lacks fits nothing.
template <class T, class = void>
struct Json {
  static std::string name() { return "?"; }
  static bool read(Cursor &, T &) { return false; }
  static void show(const T &, std::string &) { complain("value\t?"); }
};

template <>
struct Json<bool> {
  static std::string name() { return "bool"; }
  static bool read(Cursor &in, bool &value) {
    value = in.skip('t');
    const bool fits = value || in.skip('f');
    in.at += !fits ? 0 : value ? 3 : 4;
    return fits;
  }
  static void show(bool value, std::string &out) { out += value ? "true" : "false"; }
};

template <>
struct Json<std::string> {
  static std::string name() { return "string"; }
  static bool read(Cursor &in, std::string &value) {
    if (!in.skip('"')) {
      return false;
    }
    while (*in.at != '"' && *in.at != '\0') {
      if (*in.at != '\\') {
        value += *in.at++;
      } else if (in.at += 2, in.at[-1] == 'u') {
        add_code_point(in, value);
      } else {
        const std::size_t place = std::string("bfnrt").find(in.at[-1]);
        value += place == std::string::npos ? in.at[-1] : "\b\f\n\r\t"[place];
      }
    }
    return in.skip('"');
  }
  static void show(const std::string &value, std::string &out) {
    out += '"';
    for (const char next : value) {
      if (static_cast<unsigned char>(next) < ' ') {
        out.append(next < 16 ? "\\u000" : "\\u001") += "0123456789abcdef"[next % 16];
      } else {
        out.append(next == '"' || next == '\\' ? "\\" : "") += next;
      }
    }
    out += '"';
  }

 private:
  static void add_code_point(Cursor &in, std::string &value) {
    unsigned long point = in.hex();
    if (point >= 0xd800 && point < 0xdc00 && *in.at == '\\') {
      in.at += 2;
      point = 0x10000 + ((point - 0xd800) << 10) + (in.hex() - 0xdc00);
    }
    int more = int{point >= 0x80} + int{point >= 0x800} + int{point >= 0x10000};
    value += static_cast<char>(more == 0 ? point : (0xff80U >> more) | (point >> (6 * more)));
    while (more-- > 0) {
      value += static_cast<char>(0x80 | ((point >> (6 * more)) & 0x3f));
    }
  }
};

template <>
struct Json<char> {
  static std::string name() { return "char"; }
  static bool read(Cursor &in, char &value) {
    std::string text;
    const bool fits = Json<std::string>::read(in, text) && text.size() == 1;
    value = text[0];
    return fits;
  }
  static void show(char value, std::string &out) { Json<std::string>::show(std::string(1, value), out); }
};

template <class T>
struct Json<T, typename std::enable_if<std::is_integral<T>::value && (sizeof(T) > 1)>::type> {
  static std::string name() { return sizeof(T) > sizeof(int) ? "long long" : "int"; }
  static bool read(Cursor &in, T &value) {
    char *end = nullptr;
    errno = 0;
    if (std::is_unsigned<T>::value && !in.skip('-')) {
      const unsigned long long number = std::strtoull(in.at, &end, 10);
      value = static_cast<T>(number);
      return in.end_at(end) && static_cast<unsigned long long>(value) == number;
    }
    const long long number = std::strtoll(in.at, &end, 10);
    value = static_cast<T>(number);
    return std::is_signed<T>::value && in.end_at(end) && static_cast<long long>(value) == number;
  }
  static void show(T value, std::string &out) { out += std::to_string(value); }
};

template <class T>
struct Json<T, typename std::enable_if<std::is_floating_point<T>::value>::type> {
  static std::string name() { return "double"; }
  static bool read(Cursor &in, T &value) {
    char *end = nullptr;
    value = static_cast<T>(std::strtod(in.at, &end));
    errno = 0;
    return in.end_at(end);
  }
  // Shows the fewest digits that still give the same value.
  static void show(T value, std::string &out) {
    char digits[32] = "";
    for (int count = 6; count <= 17 && (count == 6 || static_cast<T>(std::strtod(digits, nullptr)) != value); ++count) {
      std::snprintf(digits, sizeof digits, "%.*g", count, static_cast<double>(value));
    }
    out += digits;
  }
};

template <class T>
struct Json<std::vector<T>> {
  static std::string name() { return "vector<" + Json<T>::name() + ">"; }
  static bool read(Cursor &in, std::vector<T> &items) {
    if (!in.skip('[')) {
      return false;
    }
    while (!in.skip(']')) {
      T item{};
      if (!Json<T>::read(in, item)) {
        return false;
      }
      items.push_back(static_cast<T &&>(item));
      in.skip(',');
    }
    return true;
  }
  static void show(const std::vector<T> &items, std::string &out) {
    out += '[';
    for (std::size_t index = 0; index < items.size(); ++index) {
      Json<T>::show(items[index], out.append(index > 0 ? ", " : ""));
    }
    out += ']';
  }
};

// The fields that lead from a node of a linked list, or of a binary tree, to the next nodes.
template <class Node>
auto links_of(Node *node) -> std::vector<decltype(&node->next)> {
  return {&node->next};
}

template <class Node>
auto links_of(Node *node) -> std::vector<decltype(&node->left)> {
  return {&node->left, &node->right};
}

// A linked list is written as its values, and a tree as its values level by level.
template <class Node>
struct Json<Node *, decltype(void(banrye::links_of(static_cast<Node *>(nullptr))), void(&Node::val))> {
  static std::string name() { return "node *"; }
  static bool read(Cursor &in, Node *&first) {
    std::vector<Node *> nodes;
    if (!in.skip('[')) {
      return false;
    }
    while (!in.skip(']')) {
      int value = 0;
      if (in.skip('n')) {
        in.at += sizeof("ull") - 1;
        nodes.push_back(nullptr);
      } else if (Json<int>::read(in, value)) {
        nodes.push_back(new Node(value));
      } else {
        return false;
      }
      in.skip(',');
    }

    std::size_t next_child = 1;
    for (Node *node : nodes) {
      for (Node **link : node != nullptr ? banrye::links_of(node) : std::vector<Node **>()) {
        *link = next_child < nodes.size() ? nodes[next_child++] : nullptr;
      }
    }
    first = nodes.empty() ? nullptr : nodes[0];
    return true;
  }
  static void show(Node *first, std::string &out) {
    // A longer list of nodes is taken to run in a circle.
    const std::size_t max_nodes = 5000000;
    std::vector<Node *> nodes{first};
    for (std::size_t index = 0; index < nodes.size() && index < max_nodes; ++index) {
      for (Node **link : nodes[index] != nullptr ? banrye::links_of(nodes[index]) : std::vector<Node **>()) {
        nodes.push_back(*link);
      }
    }
    while (!nodes.empty() && nodes.back() == nullptr) {
      nodes.pop_back();
    }

    out += '[';
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      out.append(index > 0 ? ", " : "") += nodes[index] != nullptr ? std::to_string(nodes[index]->val) : "null";
    }
    out += ']';
  }
};

inline std::vector<std::string> read_lines() {
  std::string text;
  std::vector<char> chunk(1 << 16);
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), stdin)) {
    text.append(chunk.data(), count);
  }
  text += '\n';
  std::vector<std::string> lines;
  for (std::size_t start = 0; (start = text.find_first_not_of(" \t\r\n", start)) != std::string::npos;) {
    const std::size_t end = text.find('\n', start);
    lines.push_back(text.substr(start, end - start));
    start = end;
  }
  return lines;
}

inline const std::vector<std::string> &arguments() {
  static const std::vector<std::string> lines = read_lines();
  return lines;
}

template <class... T>
struct Types {};

template <class Result, class... Parameters>
Types<Parameters...> parameters_of(Result (*)(Parameters...));
template <class Result, class Owner, class... Parameters>
Types<Parameters...> parameters_of(Result (Owner::*)(Parameters...));
template <class Result, class Owner, class... Parameters>
Types<Parameters...> parameters_of(Result (Owner::*)(Parameters...) const);

// Returns the object whose method is called. It starts as zeros, and takes no room on the stack.
template <class Owner>
Owner &owner() {
  static Owner object;
  return object;
}

// Declares `Callee`, which calls a function by its name, so that default arguments apply.
#define BANRYE_CALLEE(name)                                                                 \
  struct Callee {                                                                           \
    template <class... Given>                                                               \
    static auto call(Given &&...given) -> decltype(name(static_cast<Given &&>(given)...)) { \
      return name(static_cast<Given &&>(given)...);                                         \
    }                                                                                       \
  }

// After a comma, this stands for the value of a call that has none.
struct Nothing {};

template <class Value>
const Value &operator,(const Value &value, Nothing) {
  return value;
}

template <class Value, class... Arguments>
[[noreturn]] void deliver(const Value &value, const Arguments &.../*arguments*/) {
  std::string out;
  Json<Value>::show(value, out);
  out += '\n';
  std::FILE *const file = fdopen(answer_descriptor, "w");
  std::fwrite(out.data(), 1, out.size(), file);
  std::fclose(file);
  std::exit(0);
}

[[noreturn]] inline void deliver(Nothing) { complain("value\tvoid"); }

// A function that returns nothing may have left its answer in its first argument.
template <class First, class... Others>
[[noreturn]] void deliver(Nothing nothing, const First &first, const Others &.../*others*/) {
  const char *const words = std::getenv("BANRYE_CALL");
  if (words == nullptr || std::string(words).find("in_place") == std::string::npos) {
    banrye::deliver(nothing);
  }
  banrye::deliver(first);
}

// Makes the call and ends the program, if these arguments are enough for it.
template <class Callee, class... Read>
auto finish(int, Read &&...read) -> decltype(void(Callee::call(static_cast<Read &&>(read)...))) {
  banrye::deliver((Callee::call(static_cast<Read &&>(read)...), Nothing()), read...);
}

template <class Callee, class... Read>
void finish(long, Read &&...) {}

// Reads the remaining arguments as the types that are left, and then makes the call with all of them.
template <class Callee, class... Read>
void read_rest(Types<>, Read &&...read) {
  banrye::finish<Callee>(0, static_cast<Read &&>(read)...);
}

template <class Callee, class Next, class... Later, class... Read>
void read_rest(Types<Next, Later...>, Read &&...read) {
  if (sizeof...(Read) == arguments().size()) {
    return banrye::finish<Callee>(0, static_cast<Read &&>(read)...);
  }
  using Value = typename std::decay<Next>::type;
  Value value{};
  Cursor in{arguments()[sizeof...(Read)].c_str()};
  if (!Json<Value>::read(in, value)) {
    complain("argument\t" + std::to_string(sizeof...(Read) + 1) + "\t" + Json<Value>::name());
  }
  banrye::read_rest<Callee>(Types<Later...>(), static_cast<Read &&>(read)..., static_cast<Next &&>(value));
}

template <class Callee, class... Parameters>
[[noreturn]] void answer(Types<Parameters...> parameters) {
  if (arguments().size() <= sizeof...(Parameters)) {
    banrye::read_rest<Callee>(parameters);
  }
  complain("count\t" + std::to_string(sizeof...(Parameters)));
}

}  // namespace banrye
