//! What holds of every counterexample, whatever the fault and the seed.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::fixture::{LIST, Problem, found};

/// Conditions under which the wrong solution leaves the number `$i` out.
fn faults() -> impl Strategy<Value = String> {
    prop_oneof![
        (100..800).prop_map(|limit| format!("$i > {limit}")),
        (2..6).prop_map(|divisor| format!("$i % {divisor} == 0")),
        (2..5).prop_map(|place| format!("i == {place}")),
        (1..300).prop_map(|gap| format!("i > 1 && $i + {gap} < $(i - 1)")),
    ]
}

proptest! {
    #![proptest_config(Config {
        cases: 6,
        rng_seed: RngSeed::Fixed(1938),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_result_is_valid_still_fails_is_no_larger_and_depends_on_the_seed_alone(fault in faults(), seed: u64) {
        let wrong = format!("NR == 2 {{ for (i = 1; i <= NF; i++) if (!({fault})) sum += $i; print sum + 0 }}");
        let problem = Problem { wrong: &wrong, ..LIST };
        let [one, four] = ["1", "4"].map(|jobs| found(&problem.site(), &["--seed", &seed.to_string(), "-j", jobs]));
        problem.assert_counterexample(&one);
        prop_assert_eq!(one, four);
    }
}
