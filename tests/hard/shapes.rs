//! Inputs of each common kind are made at their largest, valid, and in the shapes that break programs.

use std::cmp::Reverse;
use std::process::Command;

use super::fixture::{cached_data, own};
use crate::needs;
use crate::support::{Run, SEARCH_PATH};

/// Prints those of a list of expressions that are true of none of some files.
const UNMET: &str = r#"
import json, sys
unmet = json.loads(sys.argv[1])
def holds(test):
    try:
        return eval(test, {"rows": rows, "n": n})
    except (IndexError, ValueError):
        return False
for path in sys.argv[2:]:
    if unmet:
        rows = [line.split() for line in open(path)]
        n = [[int(w) for w in row if w.lstrip("-").isdigit()] for row in rows]
        unmet = [test for test in unmet if not holds(test)]
print("\n".join(unmet), end="")
"#;

/// Asserts that a problem with no example gets an input for which each Python expression is true.
/// In them, `rows` are the lines' words, and `n` is the same as numbers.
fn makes(check: &str, wanted: &[&str]) {
    let site = own(check, "cout << 1;", "").with_own_cache();
    site.run(&["verify"]).exits(0).says(&["made and valid"]);
    let mut inputs = cached_data(&site);
    inputs.sort_by_key(|path| Reverse(path.metadata().unwrap().len()));

    let mut python = Command::new("python3");
    python.args(["-IS", "-c", UNMET, &serde_json::to_string(wanted).unwrap()]);
    let unmet = Run::of(python.args(inputs).env("PATH", &*SEARCH_PATH)).exits(0);
    assert_eq!(unmet.stdout, "", "no input has these");
}

#[test]
fn a_list_with_a_window_gets_its_orders_and_each_height_of_the_window() {
    needs!("g++", "python3");
    let check = r#"int n = inf.readInt(1, 3000, "N"); inf.readSpace(); int k = inf.readInt(1, 1000000, "K"); inf.readEoln();
        ensuref(k <= n, "K"); for (int x : inf.readInts(n, -1000000000, 1000000000, "a")) ensuref(x != 0, "zero"); inf.readEoln();"#;
    makes(
        check,
        &[
            "n[0] == [3000, 3000]",
            "n[0] == [3000, 1]",
            "n[0][0] == 3000 and 1000 < n[0][1] < 2000",
            "n[0] == [1, 1]",
            "n[1] == [10**9] * 3000",
            "n[1] == [-10**9] * 3000",
            "len(set(n[1])) == 3000 and n[1] == sorted(n[1])",
            "len(set(n[1])) == 3000 and n[1] == sorted(n[1])[::-1]",
        ],
    );
}

#[test]
fn two_rankings_are_opposed_in_one_case_and_in_several() {
    needs!("g++", "python3");
    let check = r#"int t = inf.readInt(1, 9, "T"); inf.readEoln();
        while (t--) { int n = inf.readInt(1, 500, "N"); inf.readEoln(); set<int> as, bs;
            for (int i = 0; i < n; i++) { int a = inf.readInt(1, n); inf.readSpace(); int b = inf.readInt(1, n); inf.readEoln();
                ensuref(as.insert(a).second, "a"); ensuref(bs.insert(b).second, "b"); } }"#;
    let case = "[[500]] + [[i, 501 - i] for i in range(1, 501)]";
    makes(
        check,
        &[
            &format!("n == [[1]] + {case}"),
            &format!("n == [[3]] + ({case}) * 3"),
        ],
    );
}

#[test]
fn a_tree_that_is_checked_at_the_end_is_a_path_and_a_star() {
    needs!("g++", "python3");
    let check = r#"int n = inf.readInt(2, 5000); inf.readEoln(); vector<int> up(n + 1); int parts = n;
        auto top = [&](int v) { while (up[v]) v = up[v]; return v; };
        for (int i = 1; i < n; i++) { int a = inf.readInt(1, n); inf.readSpace(); int b = inf.readInt(1, n); inf.readEoln();
            a = top(a), b = top(b); if (a != b) up[max(a, b)] = min(a, b), parts--; }
        ensuref(parts == 1, "not a tree");"#;
    let degrees = "sorted(__import__('collections').Counter(v for e in n[1:] for v in e).values())";
    makes(
        check,
        &[
            &format!("n[0] == [5000] and {degrees}[-1] == 2"),
            &format!("{degrees}[-1] == 4999"),
        ],
    );
}

#[test]
fn a_simple_graph_is_complete_and_a_permutation_is_reversed() {
    needs!("g++", "python3");
    let check = r#"int n = inf.readInt(2, 100, "n"); inf.readSpace(); int m = inf.readInt(1, n * (n - 1) / 2, "m"); inf.readEoln();
        set<pair<int, int>> seen;
        while (m--) { int a = inf.readInt(1, n, "a"); inf.readSpace(); int b = inf.readInt(1, n, "b"); inf.readEoln();
            ensuref(a < b, "order"); ensuref(seen.insert({a, b}).second, "twice"); }
        vector<int> p = inf.readInts(n, 1, n, "p"); inf.readEoln(); ensuref((int)set<int>(p.begin(), p.end()).size() == n, "p");"#;
    makes(
        check,
        &["n[0] == [100, 4950] and n[-1] == list(range(100, 0, -1))"],
    );
}

#[test]
fn distinct_cells_fill_their_grid_and_a_graph_without_cycles_has_all_its_edges() {
    needs!("g++", "python3");
    let cells = r#"int h = inf.readInt(1, 40); inf.readSpace(); int w = inf.readInt(1, 50); inf.readSpace(); int k = inf.readInt(1, 2000);
        inf.readEoln(); set<pair<int, int>> seen;
        while (k--) { int y = inf.readInt(0, h - 1); inf.readSpace(); int x = inf.readInt(0, w - 1); inf.readEoln();
            ensuref(seen.insert({y, x}).second, "twice"); }"#;
    makes(cells, &["n[0] == [40, 50, 2000]"]);
    let acyclic = r#"int n = inf.readInt(2, 500); inf.readSpace(); int m = inf.readInt(0, 5000); inf.readEoln();
        vector<vector<int>> next(n + 1); vector<int> before(n + 1), ready;
        while (m--) { int a = inf.readInt(1, n); inf.readSpace(); int b = inf.readInt(1, n); inf.readEoln(); next[a].push_back(b); before[b]++; }
        for (int v = 1; v <= n; v++) if (!before[v]) ready.push_back(v);
        for (size_t i = 0; i < ready.size(); i++) for (int v : next[ready[i]]) if (!--before[v]) ready.push_back(v);
        ensuref((int)ready.size() == n, "a cycle");"#;
    makes(acyclic, &["n[0] == [500, 5000]"]);
}

#[test]
fn a_walled_grid_with_counted_symbols_is_open_and_blocked() {
    needs!("g++", "python3");
    let check = r#"int h = inf.readInt(4, 60, "H"); inf.readSpace(); int w = inf.readInt(4, 70, "W"); inf.readEoln(); int s = 0, e = 0;
        for (int i = 0; i < h; i++) { string row = inf.readLine(); ensuref((int)row.size() == w, "width");
            for (int j = 0; j < w; j++) { char c = row[j]; ensuref(c == '.' || c == '#' || c == 'S' || c == 'E', "cell");
                s += c == 'S'; e += c == 'E'; ensuref(c == '#' || (i && j && i < h - 1 && j < w - 1), "wall"); } }
        ensuref(s == 1 && e == 1, "one of each");"#;
    makes(
        check,
        &[
            "str(rows).count('.') == 58 * 68 - 2",
            "str(rows).count('#') == 60 * 70 - 2",
        ],
    );
}

#[test]
fn a_grid_has_as_many_of_a_counted_symbol_as_are_allowed() {
    needs!("g++", "python3");
    let check = r#"int n = inf.readInt(3, 40, "N"); inf.readSpace(); int open = inf.readInt(1, 11, "K"); inf.readEoln(); int shops = 0;
        for (int i = 0; i < n; i++) { for (int cell : inf.readInts(n, 0, 2, "cell")) shops += cell == 2; inf.readEoln(); }
        ensuref(shops >= open, "too few"); ensuref(shops <= 11, "too many");"#;
    let shops = "sum(row.count(2) for row in n[1:]) == 11";
    makes(
        check,
        &[
            &format!("n[0] == [40, 11] and {shops}"),
            &format!("n[0] == [40, 1] and {shops}"),
        ],
    );
}

#[test]
fn a_wall_that_only_left_less_room_for_counted_symbols_is_dropped() {
    needs!("g++", "python3");
    let check = r#"int n = inf.readInt(2, 60, "N"); inf.readEoln(); int count[3] = {};
        for (int i = 0; i < n; i++) { for (int cell : inf.readInts(n, 0, 2, "cell")) count[cell]++; inf.readEoln(); }
        ensuref(count[1] <= 2 * n, "too many trees"); ensuref(count[2] <= 12, "too many wells");"#;
    makes(
        check,
        &["n[0] == [60] and sum(row.count(2) for row in n[1:]) == 12 and any(n[1] + n[-1])"],
    );
}

#[test]
fn a_maze_whose_corners_must_be_open_still_has_walls() {
    needs!("g++", "python3");
    let check = r#"int n = inf.readInt(1, 40, "N"); inf.readEoln(); vector<string> rows;
        for (int i = 0; i < n; i++) { rows.push_back(inf.readToken(format("[01]{%d}", n))); inf.readEoln(); }
        ensuref(rows[0][0] == '0' && rows[n - 1][n - 1] == '0', "corners");"#;
    makes(
        check,
        &[
            "str(rows[1:]).count('1') == 1598",
            "700 < str(rows[1:]).count('1') < 900",
        ],
    );
}

#[test]
fn a_text_whose_limit_is_only_a_condition_is_one_letter_and_periodic() {
    needs!("g++", "python3");
    let check = r#"string s = inf.readToken("[a-z]+", "s"); inf.readEoln(); ensuref(s.size() <= 6000, "long");"#;
    let text = "len(s := rows[0][0]) == 6000";
    makes(
        check,
        &[
            &format!("{text} and len(set(s)) == 1"),
            &format!("{text} and s[6:] == s[:-6] and len(set(s)) > 1"),
        ],
    );
}

#[test]
fn brackets_are_balanced_and_commands_are_the_validators_own() {
    needs!("g++", "python3");
    let check = r#"int depth = 0; for (char c : inf.readToken("[()]{2,1000}")) ensuref((depth += c == '(' ? 1 : -1) >= 0, "closed");
        ensuref(depth == 0, "open"); inf.readEoln(); int q = inf.readInt(1, 500, "Q"); inf.readEoln();
        while (q--) { string op = inf.readToken(); if (op == "push") { inf.readSpace(); inf.readInt(1, 9); } else ensuref(op == "pop", "op"); inf.readEoln(); }"#;
    makes(
        check,
        &[
            "rows[0] == ['(' * 500 + ')' * 500] and len(rows) == 502 and ['pop'] in rows and any(n[2:])",
        ],
    );
}

#[test]
fn cases_end_at_a_mark_or_at_the_end_of_the_input() {
    needs!("g++", "python3");
    let marked = r#"while (int n = inf.readInt(0, 700, "n")) { inf.readEoln(); inf.readInts(n, 1, 5); inf.readEoln(); } inf.readEoln();"#;
    makes(
        marked,
        &[
            "n[0] == [700] and n[-1] == [0]",
            "len(n) > 10 and n[-1] == [0]",
        ],
    );
    let open = r#"while (!inf.eof()) { inf.readStrictDouble(-1.5, 2.25, 2, 2); inf.readEoln(); }"#;
    makes(
        open,
        &[
            "rows == [['2.25']]",
            "rows == [['-1.50']]",
            "len(rows) > 10",
        ],
    );
}

#[test]
fn a_problem_with_few_inputs_gets_every_one() {
    needs!("g++");
    let check = r#"int a = inf.readInt(1, 12); inf.readSpace(); int b = inf.readInt(-3, 5); inf.readEoln(); ensuref(a != b, "same");"#;
    own(check, "cout << 1;", "")
        .run(&["verify"])
        .exits(0)
        .says(&["103 hard tests"]);
}

#[test]
fn a_graph_that_may_repeat_edges_gets_many_that_grow_lighter() {
    needs!("g++", "python3");
    let check = r#"int n = inf.readInt(1, 50, "N"); inf.readSpace(); int m = inf.readInt(1, 900, "M"); inf.readEoln();
        while (m--) { inf.readInt(1, n, "u"); inf.readSpace(); inf.readInt(1, n, "v"); inf.readSpace();
        inf.readInt(1, 9999, "w"); inf.readEoln(); }"#;
    let weights = "[row[2] for row in n[1:] if row[:2] == [1, 2]]";
    makes(
        check,
        &[&format!(
            "len({weights}) > 400 and {weights} == sorted({weights})[::-1]"
        )],
    );
}

#[test]
fn the_counted_cells_of_a_grid_are_put_far_apart() {
    needs!("g++", "python3");
    let check = r#"int n = inf.readInt(2, 50, "N"); inf.readEoln(); int count[3] = {};
        for (int i = 0; i < n; i++) { for (int x : inf.readInts(n, 0, 2, "cell")) count[x]++; inf.readEoln(); }
        ensuref(count[1] <= 20, "many"); ensuref(count[2] <= 13, "many");"#;
    makes(
        check,
        &["n[0] == [50] and n[1][:20] == [1] * 20 and n[50][-13:] == [2] * 13"],
    );
}

#[test]
fn a_high_bound_on_the_cases_still_gets_a_few_large_ones() {
    needs!("g++", "python3");
    let check = r#"int t = inf.readInt(1, 100000, "T"); inf.readEoln();
        while (t--) { int n = inf.readInt(1, 2000, "N"); inf.readEoln(); inf.readInts(n, 1, n, "a"); inf.readEoln(); }"#;
    makes(
        check,
        &["n[0] == [10] and all(row == [2000] for row in n[1::2])"],
    );
}
