//! The usual shapes of input shrink to what matters, with no code for the particular problem.

use super::fixture::{LIST, Problem, found, text};

/// From one starting point, so that it is the shrinker that is tested and not the search.
#[track_caller]
fn shrunk(problem: Problem) -> String {
    let report = found(&problem.site(), &["--tries", "1"]);
    problem.assert_counterexample(&report);
    text(&report, "input").to_owned()
}

const LONG_LIST: &str =
    r#"print 300; for (i = 1; i <= 300; i++) printf "%d%s", pick(1, 1000), i < 300 ? " " : "\n""#;

#[test]
fn a_sum_of_300_numbers_keeps_the_one_that_matters() {
    assert_eq!(
        shrunk(Problem {
            generator: LONG_LIST,
            ..LIST
        }),
        "1\n901\n"
    );
}

#[test]
fn a_sum_of_300_numbers_keeps_the_two_that_matter() {
    let wrong = "NR == 2 { for (i = 1; i <= NF; i++) if (!seen[$i]++) sum += $i; print sum }";
    assert_eq!(
        shrunk(Problem {
            generator: LONG_LIST,
            wrong,
            ..LIST
        }),
        "2\n1 1\n"
    );
}

#[test]
fn spaces_at_the_ends_of_lines_do_not_hide_a_list() {
    let generator =
        r#"print 40; for (i = 1; i <= 40; i++) printf "%d ", pick(800, 1000); print """#;
    assert_eq!(shrunk(Problem { generator, ..LIST }), "1\n901\n");
}

#[test]
fn a_graph_keeps_a_handful_of_edges_and_its_vertices_are_renumbered() {
    let input = shrunk(Problem {
        generator: "print 30, 40; while (m < 40) { a = pick(1, 29); b = pick(a + 1, 30); if (!seen[a, b]++) { print a, b; m++ } }",
        validator: "{ need(NF == 2) } NR == 1 { n = $1; m = $2; within(n, 1, 30); within(m, 0, 40) }
                    NR > 1 { within($1, 1, n); within($2, $1 + 1, n); need(!seen[$0]++) } END { need(NR == m + 1) }",
        // Counts components; the wrong solution believes that there are no cycles.
        reference: "function root(v) { return v in up ? root(up[v]) : v }
                    NR == 1 { n = $1 } NR > 1 && root($1) != root($2) { top = root($2); up[root($1)] = top; n-- } END { print n }",
        wrong: "NR == 1 { print $1 - $2 }",
    });
    assert!(input.starts_with("3 3\n"), "{input}");
}

#[test]
fn a_tree_stays_a_tree() {
    let input = shrunk(Problem {
        generator: "print 40; for (v = 2; v <= 40; v++) print pick(1, v - 1), v",
        validator: "function root(v) { return v in up ? root(up[v]) : v }
                    NR == 1 { n = $1; need(NF == 1); within(n, 2, 40) }
                    NR > 1 { need(NF == 2); within($1, 1, n); within($2, 1, n); a = root($1); b = root($2); need(a != b); if (!bad) up[a] = b }
                    END { need(NR == n) }",
        // The largest degree; the wrong solution believes that it is at most 3.
        reference: "NR > 1 { d[$1]++; d[$2]++ } END { for (v in d) if (d[v] > most) most = d[v]; print most }",
        wrong: "NR > 1 { d[$1]++; d[$2]++ } END { for (v in d) if (d[v] > most) most = d[v]; print (most > 3 ? 3 : most) }",
    });
    assert!(input.starts_with("5\n"), "{input}");
}

#[test]
fn of_several_cases_only_those_that_matter_stay() {
    let input = shrunk(Problem {
        generator: r#"print 8; for (t = 0; t < 8; t++) { n = pick(2, 6); print n; for (i = 1; i <= n; i++) printf "%d%s", pick(1, 99), i < n ? " " : "\n" }"#,
        validator:
            "NR == 1 { t = $1; within(t, 1, 8) } NR == 1 || NR % 2 == 0 { need(NF == 1); n = $1; within(n, 1, 8); next }
                    { need(NF == n); for (i = 1; i <= NF; i++) within($i, 1, 99) } END { need(NR == 2 * t + 1) }",
        reference: "NR > 1 && NR % 2 { sum = 0; for (i = 1; i <= NF; i++) sum += $i; print sum }",
        // It does not start afresh for each case.
        wrong: "NR > 1 && NR % 2 { for (i = 1; i <= NF; i++) sum += $i; print sum }",
    });
    assert_eq!(input, "2\n1\n1\n1\n1\n");
}

#[test]
fn cases_of_hundreds_of_lines_are_told_apart() {
    let input = shrunk(Problem {
        generator: "print 3; for (t = 0; t < 3; t++) { print 7, 400 + t; for (i = 0; i < 400 + t; i++) print pick(1, 1000) }",
        validator: "NR == 1 { t = $1; need(NF == 1); within(t, 1, 3); next } left { need(NF == 1); within($1, 1, 1000); left--; next }
                    { need(NF == 2 && $1 == 7); within($2, 1, 500); left = $2; t-- } END { need(NR && !t && !left) }",
        reference: "NR > 1 && NF == 1 { sum += $1 } END { print sum }",
        wrong: "NR > 1 && NF == 1 && $1 <= 900 { sum += $1 } END { print sum + 0 }",
    });
    assert_eq!(input, "1\n7 1\n901\n");
}

#[test]
fn cases_that_end_at_a_zero_shrink_too() {
    let input = shrunk(Problem {
        generator: r#"for (t = 0; t < 6; t++) { n = pick(3, 6); printf n; while (n--) printf " %d", pick(700, 1000); print "" } print 0"#,
        validator: "{ need(!ended && NF == $1 + 1); ended = !$1; for (i = 2; i <= NF; i++) within($i, 1, 1000) } END { need(ended) }",
        reference: "$1 { sum = 0; for (i = 2; i <= NF; i++) sum += $i; print sum }",
        wrong: "$1 { sum = 0; for (i = 2; i <= NF; i++) if ($i <= 900) sum += $i; print sum }",
    });
    assert_eq!(input, "1 901\n0\n");
}

#[test]
fn a_string_loses_letters_and_the_rest_get_plainer() {
    let input = shrunk(Problem {
        generator: r#"for (i = 0; i < 80; i++) printf "%c", pick(119, 122); print """#,
        validator: "{ need(NR == 1 && $0 ~ /^[a-z]+$/) } END { need(NR) }",
        reference: "{ print length($0) }",
        wrong: r#"{ sub(/z.y/, ""); print length($0) }"#,
    });
    assert_eq!(input, "zay\n");
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let input = shrunk(Problem {
        generator: r##"print 9, 12; for (i = 1; i <= 108; i++) printf "%s%s", pick(0, 1) ? "#" : ".", i % 12 ? "" : "\n""##,
        validator: "NR == 1 { n = $1; m = $2; need(NF == 2); within(n, 2, 12); within(m, 2, 12) }
                    NR > 1 { need($0 ~ /^[.#]+$/ && length($0) == m) } END { need(NR == n + 1) }",
        reference: r#"{ walls += gsub(/#/, "") } END { print walls }"#,
        wrong: r#"{ walls += sub(/#/, "") } END { print walls }"#,
    });
    assert!(
        ["2 2\n..\n##\n", "2 2\n##\n..\n"].contains(&input.as_str()),
        "{input}"
    );
}

#[test]
fn a_permutation_stays_a_permutation() {
    let input = shrunk(Problem {
        generator: r#"print 23; for (i = 1; i <= 23; i++) printf "%d%s", i * 7 % 23 + 1, i < 23 ? " " : "\n""#,
        validator: "NR == 1 { n = $1; need(NF == 1); within(n, 1, 23) }
                    NR == 2 { need(NF == n); for (i = 1; i <= NF; i++) { within($i, 1, n); need(!seen[$i]++) } } END { need(NR == 2) }",
        reference: "NR == 2 { for (i = 1; i < NF; i++) falls += $i > $(i + 1); print falls + 0 }",
        wrong: "NR == 2 { print 0 }",
    });
    assert_eq!(input, "2\n2 1\n");
}

#[test]
fn counts_of_each_kind_go_down_with_their_list() {
    let input = shrunk(Problem {
        generator: r#"print "4\n3 950 4 1\n1 0 2""#,
        validator: "NR == 1 { n = $1; need(NF == 1); within(n, 2, 9) }
                    NR == 2 { need(NF == n); for (i = 1; i <= NF; i++) within($i, 1, 1000) }
                    NR == 3 { need(NF == 3 && $1 + $2 + $3 == n - 1) } END { need(NR == 3) }",
        ..LIST
    });
    assert!(input.starts_with("2\n"), "{input}");
}

#[test]
fn queries_follow_the_list_that_they_point_into() {
    let input = shrunk(Problem {
        generator: r#"print 30, 10; for (i = 1; i <= 30; i++) printf "%d%s", i == 17 ? 950 : pick(1, 900), i < 30 ? " " : "\n"
                      for (q = 0; q < 10; q++) print pick(5, 20), pick(20, 28)"#,
        validator: "NR == 1 { n = $1; q = $2; need(NF == 2); within(n, 1, 30); within(q, 1, 10) }
                    NR == 2 { need(NF == n); for (i = 1; i <= NF; i++) within($i, 1, 1000) }
                    NR > 2 { need(NF == 2); within($1, 1, n); within($2, $1, n) } END { need(NR == q + 2) }",
        reference: "NR == 2 { split($0, a) } NR > 2 { sum = 0; for (i = $1; i <= $2; i++) sum += a[i]; print sum }",
        wrong: "NR == 2 { split($0, a) } NR > 2 { sum = 0; for (i = $1; i <= $2; i++) if (a[i] <= 900) sum += a[i]; print sum }",
    });
    assert_eq!(input, "1 1\n901\n1 1\n");
}
