//! Functions in folders that BaekjoonHub saved.

use crate::race::{Track, ratio};
use crate::scale::compare_sizes;

fn save(track: &Track, course: &str, number: u32, max_length: u32) {
    let folder = format!("{course}/프로그래머스/1/{number}. 단지 {number}");
    let page = format!(
        "# [level 1] 단지 - {number}\n\n[문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/{number})\n\n\
        ### 채점결과\n\n합계: 100.0 / 100.0\n\n### 문제 설명\n\n<p>가장 큰 수를 구하세요.</p>\n<h5>제한사항</h5>\n\
        <ul>\n<li>1 ≤ jars의 길이 ≤ {max_length}</li>\n<li>1 ≤ jars의 원소 ≤ 1,000</li>\n</ul>\n<h5>입출력 예</h5>\n\
        <table><tr><th>jars</th><th>result</th></tr><tr><td>[3, 9]</td><td>9</td></tr></table>\n"
    );
    track.write(&format!("{folder}/README.md"), page);
    track.write(
        &format!("{folder}/단지 {number}.py"),
        "def solution(jars):\n    return max(jars)\n",
    );
}

/// Each round starts with an empty cache, so it makes the inputs and runs the reference too.
pub fn first_verdict() {
    let track = Track::new();
    for max_length in [1_000, 100_000] {
        let course = format!("up-to-{max_length}");
        save(&track, &course, 77_001, max_length);
        track.write(
            &format!("{course}/77001.py"),
            "def solution(jars):\n    return sorted(jars)[-1]\n",
        );

        let grade =
            format!("BANRYE_CACHE_DIR=$(mktemp -d -p \"$PWD\") banrye -C {course} grade 77001.py");
        let output = track
            .command(&format!("{grade} --json -"))
            .output()
            .expect("it starts");
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).expect("it is JSON");
        let tests = &report["results"][0]["total"];

        // A version manager's `python3` is a script, which would take longer than Python itself.
        let python = "python=$(python3 -c 'import sys; print(sys.executable)')";
        let [starts, finding] = [
            format!("{python}; for _ in $(seq {tests}); do \"$python\" -c pass; done"),
            python.to_owned(),
        ];
        let [ours, bare, found] = track.race(5, [&grade, &starts, &finding]);
        ratio(
            &format!("lists of up to {max_length}, against {tests} starts of Python"),
            ours,
            bare - found,
        );
    }
}

pub fn many_saved_folders() {
    let track = Track::new();
    for (course, count) in [("small", 500), ("large", 5000)] {
        for number in 0..count {
            save(&track, course, 70_000 + number, 100);
        }
    }
    let [small, large] = ["small", "large"].map(|course| format!("banrye -C {course} list"));
    compare_sizes(&track, "listing 5,000 saved folders / 500", &small, &large);
}
