// Stands in for GCC's `bits/stdc++.h` where the compiler has none.
#pragma once

// GCC's library keeps these, so programs that were written for it use them.
#define _LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE
#define _LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION

#include <algorithm>
#include <array>
#include <atomic>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <clocale>
#include <cmath>
#include <complex>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <deque>
#include <exception>
#include <forward_list>
#include <fstream>
#include <functional>
#include <initializer_list>
#include <iomanip>
#include <ios>
#include <iostream>
#include <istream>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <numeric>
#include <ostream>
#include <queue>
#include <random>
#include <ratio>
#include <regex>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <streambuf>
#include <string>
#include <thread>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <valarray>
#include <vector>

#if __cplusplus >= 201703L
#include <any>
#include <charconv>
#include <optional>
#include <string_view>
#include <variant>
#endif

#if __cplusplus >= 202002L
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#include <ranges>
#include <span>
#endif

#ifdef _LIBCPP_VERSION
// Solutions call these two internals of GCC's library as if they were standard.
namespace std {

// The library's own template takes only unsigned numbers, and a plain function outranks it.
#define BANRYE_GCD(Number) \
  constexpr Number __gcd(Number a, Number b) { return b == 0 ? a : __gcd(b, a % b); }
BANRYE_GCD(int)
BANRYE_GCD(long)
BANRYE_GCD(long long)
#undef BANRYE_GCD

template <class Number>
constexpr Number __lg(Number number) {
  return 63 - __builtin_clzll(static_cast<unsigned long long>(number));
}

}  // namespace std
#endif
