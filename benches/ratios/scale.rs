//! More workers, more output and more submissions.

use crate::overhead::{SUM, sum_problem};
use crate::race::{Track, ratio};

pub fn workers() {
    let track = sum_problem(20);
    track.write(
        "slow.c",
        SUM.replace(
            "printf",
            "for (volatile long i = 0; i < 400000000; i++); printf",
        ),
    );
    track.run("gcc -O2 -o slow slow.c");
    let [one, two] = track.race(
        3,
        [
            "banrye grade slow -p sum --no-cache -j 1",
            "banrye grade slow -p sum --no-cache -j 2",
        ],
    );
    ratio("CPU-bound tests: one worker / two", one, two);
}

/// Prints 50 MB, whose last digit is LAST, and exits with CODE.
const PRINTER: &str = r#"#include <string.h>
#include <unistd.h>
int main(void) {
    static char block[50000];
    for (int at = 0; at < 50000; at += 10) memcpy(block + at, "123456789\n", 10);
    for (int count = 1; count <= 1000; count++) {
        if (count == 1000) block[49998] = LAST;
        if (write(1, block, sizeof block) < 0) return 2;
    }
    return CODE;
}
"#;

/// Comparing is what a grading takes beyond one whose program fails after printing the same.
pub fn large_output() {
    let track = Track::new();
    track.write("printer.c", PRINTER);
    track.write("problems/big/tests/1.in", "\n");
    for (name, last, code) in [("right", 57, 0), ("wrong", 48, 0), ("failing", 57, 1)] {
        track.run(&format!(
            "gcc -O2 -DLAST={last} -DCODE={code} -o {name} printer.c"
        ));
    }
    track.run("./right > problems/big/tests/1.ans && ./right > copy");
    let [right, wrong, failing] = ["right", "wrong", "failing"]
        .map(|name| format!("banrye grade {name} -p big --no-cache --exit-zero"));
    let [cmp, accepted, rejected, uncompared] = track.race(
        15,
        [
            "cmp copy problems/big/tests/1.ans",
            &right,
            &wrong,
            &failing,
        ],
    );
    ratio("50 MB, right: comparing / cmp", accepted - uncompared, cmp);
    ratio(
        "50 MB, wrong at the end: comparing and showing / cmp",
        rejected - uncompared,
        cmp,
    );
    println!(
        "  the grader's peak memory: {:.0} MiB right, {:.0} MiB wrong",
        track.memory(&right),
        track.memory(&wrong)
    );
}

pub fn many_submissions() {
    let track = Track::new();
    for problem in 1000..1100 {
        track.write(&format!("problems/{problem}/tests/1.in"), "1 2\n");
        track.write(&format!("problems/{problem}/tests/1.ans"), "3\n");
        for member in 0..110 {
            let class = if member < 10 { "small" } else { "large" };
            let script = format!("#!/bin/sh\nread a b; echo $((a + b)) # {member} {problem}\n");
            track.write(
                &format!("{class}/submissions/m{member}/{problem}.sh"),
                script,
            );
        }
    }
    for command in ["list", "grade"] {
        let [small, large] =
            ["small", "large"].map(|class| format!("banrye {command} {class}/submissions"));
        let title = format!("`{command}` again: 10,000 submissions / 1,000");
        compare_sizes(&track, &title, &small, &large);
    }
}

/// Each size is a course of its own, since discovery also looks at the files around a named folder.
pub fn placing() {
    let track = Track::new();
    write_class(&track, "small", 200);
    write_class(&track, "large", 2000);
    let [small, large] =
        ["small", "large"].map(|course| format!("banrye -C {course} list -a week mail"));
    compare_sizes(&track, "placing 10,000 files / 1,000", &small, &large);
}

/// Writes a course with a class list, and five files for each student, named by four habits in turn.
fn write_class(track: &Track, course: &str, size: u32) {
    let write = |path: &str, content: &str| track.write(&format!("{course}/{path}"), content);
    let problems = ["stack", "queue", "heap", "tree", "graph"];
    write(
        "banrye.toml",
        &format!("roster = 'class.csv'\n[[assignments]]\nname = 'week'\nproblems = {problems:?}\n"),
    );
    for problem in problems {
        write(&format!("problems/{problem}/tests/1.in"), "1 2\n");
        write(&format!("problems/{problem}/tests/1.ans"), "3\n");
    }

    let syllable = |index: u32| char::from_u32(0xac00 + index * 28).expect("it is Hangul");
    let mut list = "학번,성명\n".to_owned();
    for student in 0..size {
        let name = format!("김{}{}", syllable(student / 50), syllable(student % 50));
        let number = 20_250_000 + student;
        list += &format!("{number},{name}\n");
        for problem in problems {
            let path = match student % 4 {
                0 => format!("mail/{number}_{name}_{problem}.sh"),
                1 => format!("mail/{name}/{problem}.sh"),
                2 => format!("mail/{problem}({number}).sh"),
                _ => format!("mail/{name} {number}/{problem}/main.sh"),
            };
            write(&path, &format!("#!/bin/sh\ncat # {student} {problem}\n"));
        }
    }
    write("class.csv", &list);
}

/// Prints how much more time and memory the larger job takes, once both have run before.
pub fn compare_sizes(track: &Track, title: &str, small: &str, large: &str) {
    track.race(1, [small, large]);
    let [few, many] = track.race(5, [small, large]);
    ratio(title, many, few);

    let few = track.memory(small);
    let many = track.memory(large);
    println!(
        "  {:<58} {:>7.2}×   ({many:.0} MiB / {few:.0} MiB)",
        "and its peak memory",
        many / few
    );
}

/// Each member fails one of four problems on its sample, so that every page has a diff.
pub fn feedback() {
    let track = Track::new();
    track.write(
        "banrye.toml",
        "[[assignments]]\nname = 'week'\nproblems = [1000, 1001, 1002, 1003]\n",
    );
    for problem in 1000..1004 {
        track.write(
            &format!("problems/{problem}/statement.md"),
            "Add $a \\le 10^5$ and $b$.\n".repeat(40),
        );
        for test in ["sample/1", "2", "3"] {
            track.write(&format!("problems/{problem}/tests/{test}.in"), "1 2\n");
            track.write(&format!("problems/{problem}/tests/{test}.ans"), "3\n");
        }
        for member in 0..1100 {
            let (class, sign) = (
                if member < 100 { "small" } else { "large" },
                if (member + problem) % 4 == 0 {
                    '-'
                } else {
                    '+'
                },
            );
            let script =
                format!("#!/bin/sh\nread a b; echo $((a {sign} b)) # {member} {problem}\n");
            track.write(
                &format!("{class}/submissions/m{member}/{problem}.sh"),
                script,
            );
        }
    }
    let [small, large] = ["small", "large"].map(|class| {
        format!("banrye grade -a week {class}/submissions --feedback {class}/pages --exit-zero")
    });
    let title = "`grade --feedback` again: 1,000 members / 100";
    compare_sizes(&track, title, &small, &large);
}

/// `merge` runs no program, so its time is that of reading a report and comparing its sources.
pub fn similar_programs() {
    let track = Track::new();
    track.write("problems/p/tests/1.in", "1\n");
    track.write("problems/p/tests/1.ans", "1\n");
    for (class, size) in [("small", 100), ("large", 1000)] {
        for member in 0..size {
            // One in ten is a copy of the one before.
            let author = if member % 10 == 9 { member - 1 } else { member };
            track.write(
                &format!("{class}/submissions/m{member}/p.sh"),
                program_of(author),
            );
        }
        track.run(&format!(
            "banrye grade {class}/submissions --json {class}.json"
        ));
    }
    let [small, large] =
        ["small", "large"].map(|class| format!("banrye merge {class}.json --json -"));
    compare_sizes(&track, "comparing 1,000 programs / 100", &small, &large);
}

/// Returns about 1,000 tokens. Everybody has a third of the lines, and many have another third.
fn program_of(author: usize) -> String {
    let mut text = "#!/bin/sh\nexec cat\n".to_owned();
    for line in 0..60 {
        let variant = [0, author % 7, author][line % 3];
        text += &format!("x=$(({line} * x + {variant} - y % {}))\n", line * variant);
    }
    text
}
