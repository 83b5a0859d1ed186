//! Right solutions of ten catalogue problems that study groups often set, in three languages.
//!
//! The C++ ones include only the headers that they need. `bits/stdc++.h` would take three times as
//! long to compile by hand, and so flatter the ratio.

pub struct Solutions {
    pub problem: u32,
    /// Each is the body of a program, in which `next()` reads a number.
    cpp: &'static str,
    python: &'static str,
    java: &'static str,
}

impl Solutions {
    /// Returns the whole program in the language with this extension.
    pub fn source(&self, extension: &str) -> String {
        match extension {
            "cpp" => format!("{CPP_START}{}\n}}\n", self.cpp),
            "py" => format!("{PYTHON_START}{}\n", self.python),
            _ => format!("{JAVA_START}{}\n}}}}\n", self.java),
        }
    }
}

const CPP_START: &str = "#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
long long next() { long long number; cin >> number; return number; }
vector<long long> list(int n) { vector<long long> a(n); for (auto& x : a) cin >> x; return a; }
int main() {
ios::sync_with_stdio(false); cin.tie(nullptr);
";

const PYTHON_START: &str = "next = map(int, open(0).read().split()).__next__
def numbers(n): return [next() for _ in range(n)]
";

const JAVA_START: &str = "import java.io.*;
import java.util.*;
public class Main {
static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
static int next() throws IOException { in.nextToken(); return (int) in.nval; }
static int[] list(int n) throws IOException {
  int[] a = new int[n];
  for (int i = 0; i < n; i++) a[i] = next();
  return a;
}
public static void main(String[] arguments) throws IOException {
";

pub const ALL: [Solutions; 10] = [
    Solutions {
        problem: 1654,
        cpp: "int k = next(); long long n = next(), low = 1, high = 1LL << 31; auto a = list(k);
            while (high - low > 1) {
                long long middle = (low + high) / 2, count = 0;
                for (auto x : a) count += x / middle;
                (count >= n ? low : high) = middle;
            }
            cout << low;",
        python: "k, n = numbers(2); a = numbers(k); low, high = 1, 1 << 31
while high - low > 1:
    middle = (low + high) // 2
    if sum(x // middle for x in a) >= n: low = middle
    else: high = middle
print(low)",
        java: "int k = next(), n = next(); int[] a = list(k); long low = 1, high = 1L << 31;
            while (high - low > 1) {
                long middle = (low + high) / 2, count = 0;
                for (int x : a) count += x / middle;
                if (count >= n) low = middle; else high = middle;
            }
            System.out.println(low);",
    },
    Solutions {
        problem: 1806,
        cpp: "int n = next(), best = n + 1; long long s = next(); auto a = list(n);
            for (int left = 0, right = 0; right < n; right++)
                for (s -= a[right]; s <= 0; s += a[left++]) best = min(best, right - left + 1);
            cout << best % (n + 1);",
        python: "n, s = numbers(2); a = numbers(n); best = n + 1; left = 0
for right in range(n):
    s -= a[right]
    while s <= 0: best = min(best, right - left + 1); s += a[left]; left += 1
print(best % (n + 1))",
        java: "int n = next(), s = next(), best = n + 1; int[] a = list(n);
            for (int left = 0, right = 0; right < n; right++)
                for (s -= a[right]; s <= 0; s += a[left++]) best = Math.min(best, right - left + 1);
            System.out.println(best % (n + 1));",
    },
    Solutions {
        problem: 1912,
        cpp: "long long best = -1000, sum = 0;
            for (auto x : list(next())) best = max(best, sum = max(sum, 0LL) + x);
            cout << best;",
        python: "best, total = -1000, 0
for x in numbers(next()): total = max(total, 0) + x; best = max(best, total)
print(best)",
        java: "int best = -1000, sum = 0;
            for (int x : list(next())) best = Math.max(best, sum = Math.max(sum, 0) + x);
            System.out.println(best);",
    },
    Solutions {
        problem: 1920,
        cpp: "auto a = list(next()); sort(a.begin(), a.end());
            for (auto x : list(next())) cout << binary_search(a.begin(), a.end(), x) << '\\n';",
        python: "a = set(numbers(next()))
print('\\n'.join('01'[x in a] for x in numbers(next())))",
        java: "int[] a = list(next()); Arrays.sort(a); StringBuilder out = new StringBuilder();
            for (int x : list(next())) out.append(Arrays.binarySearch(a, x) < 0 ? \"0\\n\" : \"1\\n\");
            System.out.print(out);",
    },
    Solutions {
        problem: 1932,
        cpp: "int n = next(); vector<long long> best(n + 1);
            for (int row = 1; row <= n; row++) {
                auto a = list(row);
                for (int i = row; i > 0; i--) best[i] = max(best[i], best[i - 1]) + a[i - 1];
            }
            cout << *max_element(best.begin(), best.end());",
        python: "best = []
for row in range(next()): best = [max(a, b) + next() for a, b in zip([0] + best, best + [0])]
print(max(best))",
        java: "int n = next(); int[] best = new int[n + 1];
            for (int row = 1; row <= n; row++) {
                int[] a = list(row);
                for (int i = row; i > 0; i--) best[i] = Math.max(best[i], best[i - 1]) + a[i - 1];
            }
            Arrays.sort(best); System.out.println(best[n]);",
    },
    Solutions {
        problem: 2559,
        cpp: "int n = next(), k = next(); auto a = list(n); long long sum = 0, best = -1e9;
            for (int i = 0; i < n; i++) {
                sum += a[i] - (i < k ? 0 : a[i - k]);
                if (i + 1 >= k) best = max(best, sum);
            }
            cout << best;",
        python: "n, k = numbers(2); sums = [0]
for x in numbers(n): sums.append(sums[-1] + x)
print(max(b - a for a, b in zip(sums, sums[k:])))",
        java: "int n = next(), k = next(), sum = 0, best = Integer.MIN_VALUE; int[] a = list(n);
            for (int i = 0; i < n; i++) {
                sum += a[i] - (i < k ? 0 : a[i - k]);
                if (i + 1 >= k) best = Math.max(best, sum);
            }
            System.out.println(best);",
    },
    Solutions {
        problem: 2606,
        cpp: "int n = next(); auto ends = list(2 * next()); vector<int> is_hit(n + 1); is_hit[1] = 1;
            while (n--) for (size_t i = 0; i < ends.size(); i++) is_hit[ends[i]] |= is_hit[ends[i ^ 1]];
            cout << count(is_hit.begin(), is_hit.end(), 1) - 1;",
        python: "n = next(); edges = [set(numbers(2)) for _ in range(next())]; hit = {1}
while more := [edge for edge in edges if len(edge - hit) == 1 and edge & hit]: hit = hit.union(*more)
print(len(hit) - 1)",
        java: "int n = next(), count = -1; int[] ends = list(2 * next()), isHit = new int[n + 1]; isHit[1] = 1;
            while (n-- > 0) for (int i = 0; i < ends.length; i++) isHit[ends[i]] |= isHit[ends[i ^ 1]];
            for (int x : isHit) count += x;
            System.out.println(count);",
    },
    Solutions {
        problem: 11053,
        cpp: "vector<long long> ends;
            for (auto x : list(next())) {
                auto at = lower_bound(ends.begin(), ends.end(), x);
                if (at == ends.end()) ends.push_back(x); else *at = x;
            }
            cout << ends.size();",
        python: "best = [0] * 1001
for x in numbers(next()): best[x] = max(best[:x]) + 1
print(max(best))",
        java: "TreeSet<Integer> ends = new TreeSet<>();
            for (int x : list(next())) {
                if (ends.ceiling(x) != null) ends.remove(ends.ceiling(x));
                ends.add(x);
            }
            System.out.println(ends.size());",
    },
    Solutions {
        problem: 11399,
        cpp: "auto a = list(next()); sort(a.begin(), a.end()); long long now = 0, total = 0;
            for (auto x : a) total += now += x;
            cout << total;",
        python: "print(sum(x * (i + 1) for i, x in enumerate(sorted(numbers(next()), reverse=True))))",
        java: "int[] a = list(next()); Arrays.sort(a); int now = 0, total = 0;
            for (int x : a) total += now += x;
            System.out.println(total);",
    },
    Solutions {
        problem: 11726,
        cpp: "int a = 1, b = 1; for (int n = next(); n--; swap(a, b)) a = (a + b) % 10007; cout << a;",
        python: "a = b = 1
for _ in range(next()): a, b = b, (a + b) % 10007
print(a)",
        java: "int a = 1, b = 1;
            for (int n = next(); n > 0; n--) { int sum = (a + b) % 10007; a = b; b = sum; }
            System.out.println(a);",
    },
];
