// Its output is the answer to every test.
#include <iostream>

int main() {
  std::ios::sync_with_stdio(false);
  int count = 0;
  std::cin >> count;
  long long sum = 0;
  for (int value = 0; count > 0 && std::cin >> value; count--) sum += value;
  std::cout << sum << '\n';
}
