// The patterns with which a validator describes a word or a line. They can match text and draw it.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "random.h"

namespace banrye {

// The length that stands for no limit.
constexpr long long ENDLESS = 1000000000;

class Pattern {
 public:
  std::string source;
  long long shortest = 0;
  long long longest = 0;

  explicit Pattern(const std::string& text = "") : source(text) {
    // A space counts only after a backslash, even within brackets.
    for (size_t i = 0; i < text.size(); i++) {
      if (text[i] == '\\' && i + 1 < text.size()) code += text[i++];
      else if (text[i] == ' ') continue;
      code += text[i];
    }
    group();
    shortest = length(0, false);
    longest = length(0, true);
  }

  bool matches(const std::string& text) const { return match(0, text, 0, nullptr); }

  // Returns the printable characters that can occur anywhere in a match.
  std::string alphabet() const {
    std::string letters;
    for (char letter = ' '; letter <= '~'; letter++) {
      bool occurs = false;
      for (const Node& node : nodes) occurs = occurs || node.has[static_cast<unsigned char>(letter)];
      if (occurs) letters += letter;
    }
    return letters;
  }

  // Returns a match whose length is as near to `wanted` as comes easily.
  std::string draw(Random& random, long long wanted) const {
    std::string text;
    long long spare = wanted - shortest;
    append(0, random, spare, text);
    return text;
  }

 private:
  // A set of characters or a group of branches, repeated from `least` to `most` times. A branch
  // starts with a node that matches nothing.
  struct Node {
    bool has[256] = {};
    // The characters that are drawn for it.
    std::string letters;
    long long least = 1, most = 1;
    int next = -1, first_branch = -1, next_branch = -1;
  };

  // A group that is being matched, and what comes after it.
  struct Open {
    int group;
    long long rounds;
    size_t start;
    const Open* outer;
  };

  std::vector<Node> nodes;
  std::string code;
  size_t at = 0;

  bool take(char wanted) {
    const bool is_there = at < code.size() && code[at] == wanted;
    at += is_there ? 1 : 0;
    return is_there;
  }

  unsigned char character() {
    if (at + 1 < code.size()) take('\\');
    return static_cast<unsigned char>(code[at++]);
  }

  long long count() {
    long long value = 0;
    while (at < code.size() && code[at] >= '0' && code[at] <= '9')
      value = nearest(value * 10 + code[at++] - '0', 0, ENDLESS);
    return value;
  }

  int add() {
    nodes.emplace_back();
    return static_cast<int>(nodes.size()) - 1;
  }

  int group() {
    const int whole = add();
    int previous = -1;
    do {
      const int branch = add();
      nodes[branch].least = nodes[branch].most = 0;
      (previous < 0 ? nodes[whole].first_branch : nodes[previous].next_branch) = branch;
      previous = branch;
      for (int last = branch; at < code.size() && code[at] != '|' && (code[at] != ')' || whole == 0);) {
        const int item = take('(') ? group() : set();
        repetition(nodes[item]);
        nodes[last].next = item;
        last = item;
      }
    } while (take('|'));
    take(')');
    return whole;
  }

  int set() {
    const int index = add();
    Node& node = nodes[index];
    const bool is_bracket = take('[');
    const bool is_negated = is_bracket && take('^');
    if (!is_bracket) node.has[character()] = true;
    while (is_bracket && at < code.size() && !take(']')) {
      const int first = character();
      const bool is_range = at + 1 < code.size() && code[at + 1] != ']' && take('-');
      for (int last = is_range ? character() : first; last >= first; last--) node.has[last] = true;
    }
    for (bool& has : node.has) has = has != is_negated;
    // "Anything but" rarely means odd signs, and a space at a text's end is a trap rather than a test.
    const int ranges[][2] = {{is_negated ? 'a' : '!', is_negated ? 'z' : '~'}, {' ', '~'}, {1, 255}};
    for (const auto& range : ranges) {
      if (!node.letters.empty()) break;
      for (int letter = range[0]; letter <= range[1]; letter++) {
        if (node.has[letter]) node.letters += static_cast<char>(letter);
      }
    }
    return index;
  }

  void repetition(Node& node) {
    if (take('?')) {
      node.least = 0;
    } else if (take('*')) {
      node.least = 0;
      node.most = ENDLESS;
    } else if (take('+')) {
      node.most = ENDLESS;
    } else if (take('{')) {
      node.least = node.most = count();
      if (take(',')) node.most = code[at] == '}' ? ENDLESS : count();
      take('}');
    }
  }

  long long length(int index, bool is_longest) const {
    if (index < 0) return 0;
    const Node& node = nodes[index];
    long long once = 1;
    for (int branch = node.first_branch; branch >= 0; branch = nodes[branch].next_branch) {
      const long long own = length(branch, is_longest);
      if (branch == node.first_branch || (own > once) == is_longest) once = own;
    }
    return nearest(once * (is_longest ? node.most : node.least) + length(node.next, is_longest), 0, ENDLESS);
  }

  bool match(int index, const std::string& text, size_t from, const Open* open) const {
    if (index < 0) return open == nullptr ? from == text.size() : go_round(*open, text, from);
    const Node& node = nodes[index];
    if (node.first_branch >= 0) return go_round(Open{index, 0, std::string::npos, open}, text, from);
    const char* rest = text.c_str() + from;
    const long long most = nearest(text.size() - from, 0, node.most);
    long long taken = 0;
    while (taken < most && node.has[static_cast<unsigned char>(rest[taken])]) taken++;
    for (; taken >= node.least; taken--) {
      if (match(node.next, text, from + taken, open)) return true;
    }
    return false;
  }

  bool go_round(const Open& open, const std::string& text, size_t from) const {
    const Node& node = nodes[open.group];
    const Open again{open.group, open.rounds + 1, from, open.outer};
    if (open.rounds < node.most && (from != open.start || open.rounds < node.least)) {
      for (int branch = node.first_branch; branch >= 0; branch = nodes[branch].next_branch) {
        if (match(branch, text, from, &again)) return true;
      }
    }
    return open.rounds >= node.least && match(node.next, text, from, open.outer);
  }

  void append(int index, Random& random, long long& spare, std::string& text) const {
    for (; index >= 0; index = nodes[index].next) {
      const Node& node = nodes[index];
      const bool is_optional = node.most == 1 && node.least == 0;
      const long long extra = is_optional ? random.between(0, 1) : nearest(spare, 0, node.most - node.least);
      spare -= extra;
      for (long long round = 0; round < node.least + extra; round++) {
        if (node.first_branch >= 0) append(any_branch(node, random), random, spare, text);
        else if (!node.letters.empty()) text += node.letters[random.next() % node.letters.size()];
      }
    }
  }

  int any_branch(const Node& node, Random& random) const {
    int chosen = -1;
    uint64_t seen = 0;
    for (int branch = node.first_branch; branch >= 0; branch = nodes[branch].next_branch) {
      if (random.next() % ++seen == 0) chosen = branch;
    }
    return chosen;
  }
};

}  // namespace banrye
