//! What a test costs beyond the program itself.

use crate::peers::{self, Peers};
use crate::race::{Track, ratio};

pub const SUM: &str = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";

/// Problem `sum` with `count` tests, the built program `./sum`, and the bare loop `./floor`.
pub fn sum_problem(count: usize) -> Track {
    let track = Track::new();
    for test in 1..=count {
        track.write(
            &format!("problems/sum/tests/{test}.in"),
            format!("{test} 1\n"),
        );
        track.write(
            &format!("problems/sum/tests/{test}.ans"),
            format!("{}\n", test + 1),
        );
    }
    track.write("sum.c", SUM);
    track.write("floor.c", include_str!("floor.c"));
    track.run("gcc -O2 -o sum sum.c && gcc -O2 -o floor floor.c");
    track
}

fn grade(level: &str) -> String {
    format!("banrye grade sum -p sum -j 1 --no-cache --sandbox {level}")
}

pub fn many_tests() {
    let track = sum_problem(1000);
    let floor = "./floor problems/sum/tests 1000 ./sum";
    let [floor, full, light] = track.race(9, [floor, &grade("full"), &grade("light")]);
    ratio("1,000 trivial tests: `full` / bare loop", full, floor);
    ratio("1,000 trivial tests: `light` / bare loop", light, floor);
}

/// The sandboxes are started by the bare loop, with no limits to watch.
pub fn sandboxes() {
    let track = sum_problem(1000);
    let (system, root) = (
        ["/usr", "/lib", "/lib64"].map(str::to_owned),
        track.root.display().to_string(),
    );
    let seen = || {
        system
            .iter()
            .chain([&root])
            .filter(|folder| std::path::Path::new(folder).exists())
    };
    let bwrap = String::from_iter(seen().map(|folder| format!("--ro-bind {folder} {folder} ")));
    let tabox = String::from_iter(seen().map(|folder| format!("--mount={folder} ")));
    let [bwrap, tabox] = [
        format!("bwrap --unshare-all {bwrap}"),
        format!("{} {tabox}", peers::tabox(&track)),
    ]
    .map(|start| format!("./floor problems/sum/tests 1000 {start} {root}/sum"));
    let [full, bwrap, tabox] = track.race(3, [&grade("full"), &bwrap, &tabox]);
    ratio("1,000 trivial tests: bubblewrap / `full`", bwrap, full);
    ratio("1,000 trivial tests: tabox / `full`", tabox, full);
}

pub fn graders() {
    let track = sum_problem(1000);
    let Peers { oj, bt } = Peers::for_sum(&track, 1000);
    let shell = "for i in $(seq 1000); do timeout 2 ./sum < problems/sum/tests/$i.in | diff - problems/sum/tests/$i.ans; done";
    let [full, shell, oj, bt] = track.race(3, [&grade("full"), shell, &oj, &bt]);
    ratio("1,000 trivial tests: shell loop / `full`", shell, full);
    ratio("1,000 trivial tests: oj / `full`", oj, full);
    ratio("1,000 trivial tests: bt / `full`", bt, full);
}

pub fn one_test() {
    let track = sum_problem(1);
    let Peers { oj, bt } = Peers::for_sum(&track, 1);
    let [ours, oj, bt] = track.race(11, [&grade("full"), &oj, &bt]);
    ratio("one test, start to finish: oj / banrye", oj, ours);
    ratio("one test, start to finish: bt / banrye", bt, ours);
}

/// Takes its seed as banrye gives it, or else counts its calls, as oj gives none.
const GENERATOR: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    long seed = argc > 1 ? atol(argv[1]) : 0;
    if (argc == 1) { FILE *calls = fopen("calls", "a"); fputc('.', calls); seed = ftell(calls); }
    printf("%ld 7\n", seed);
}
"#;

/// Both search until the 500th input, on which the program is wrong.
pub fn stress() {
    let track = sum_problem(1);
    track.write("problems/sum/generator.c", GENERATOR);
    track.write("problems/sum/reference.c", SUM);
    track.write("wrong.c", SUM.replace("a + b", "a + b + (a == 500)"));
    track.run("gcc -O2 -o wrong wrong.c && gcc -O2 -o generator problems/sum/generator.c");
    let ours = "banrye stress wrong -p sum -j 1 --tries 501 | grep 'after 501 inputs'";
    let oj = format!(
        "rm -rf calls test; {} generate-input --hack-expected ./sum --hack-actual ./wrong ./generator 1",
        Peers::oj(&track)
    );
    track.run(ours);
    let floor = sum_problem(1500);
    let floor_line = format!(
        "cd {} && ./floor problems/sum/tests 1500 ./sum",
        floor.root.display()
    );
    let [floor, ours, oj] = track.race(3, [&floor_line, ours, &oj]);
    ratio(
        "stress, 500 inputs: banrye / 1,500 bare spawns",
        ours,
        floor,
    );
    ratio("stress, 500 inputs: oj / 1,500 bare spawns", oj, floor);
}
