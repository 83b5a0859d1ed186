//! However a class's files are packed and named, each student gets the grade of their own.

use crate::fixture::{ECHO, course, scores};
use crate::support::{DIFFERENCE, Run, SUM, Site, zip};

fn grade(site: &Site, paths: &[&str]) -> Run {
    site.grade(&[&["-a", "week1"], paths].concat())
}

/// Asserts the scores of a class as a zip, and as the folder that it unpacks to.
#[track_caller]
fn gives<C: AsRef<[u8]>>(files: &[(&str, C)], expected: &[&str]) {
    let site = course("");
    site.write("class.zip", zip(files));
    files.iter().for_each(|(name, content)| _ = site.write(&format!("class/{name}"), content));
    for path in ["class.zip", "class"] {
        let run = grade(&site, &[path]);
        assert_eq!(scores(&run), expected, "{path}\n{run}");
    }
}

#[test]
fn namesakes_in_two_sections_stay_apart() {
    let expected = ["ant (1반) 60 0", "ant (2반) 20 0", "bee 40 0"];
    gives(&[("1반/ant/1000.sh", SUM), ("2반/ant/1000.sh", DIFFERENCE), ("2반/bee/echo.sh", ECHO)], &expected);
    let second = zip(&[("ant/1000.sh", DIFFERENCE), ("bee/echo.sh", ECHO)]);
    gives(&[("1반.zip", zip(&[("ant/1000.sh", SUM)])), ("2반.zip", second)], &expected);
}

#[test]
fn a_member_in_two_weeks_is_one() {
    let site = course("");
    site.write("banrye.toml", format!("members = ['ant']\n{}", site.read("banrye.toml")));
    site.write("class.zip", zip(&[("week1/ant/1000.sh", SUM), ("week2/ant/echo.sh", ECHO)]));
    assert_eq!(scores(&grade(&site, &["class.zip"])), ["ant 100 0"]);
    let site = course("");
    site.write("week1.zip", zip(&[("ant/1000.sh", SUM)]));
    site.write("week2.zip", zip(&[("ant/echo.sh", ECHO)]));
    assert_eq!(scores(&grade(&site, &["week1.zip", "week2.zip"])), ["ant 100 0"]);
}

#[test]
fn a_name_may_hold_both_the_student_and_the_problem() {
    let files = [("20260001_1000.sh", SUM), ("echo-20260001.sh", ECHO), ("20260002_1000.sh", DIFFERENCE)];
    gives(&files, &["20260001 100 0", "20260002 20 0"]);
    let packed = |program| zip(&[("main.sh", program)]);
    let files = [("ant_1000.zip", packed(SUM)), ("ant_echo.zip", packed(ECHO)), ("bee_echo.zip", packed(ECHO))];
    gives(&files, &["ant 100 0", "bee 40 0"]);
}

#[test]
fn each_students_archive_is_theirs_whatever_folders_it_has() {
    for [sum, echo] in [["1000.sh", "echo.sh"], ["hw1/1000.sh", "hw1/echo.sh"], ["p1/1000.sh", "p2/echo.sh"]] {
        let site = course("");
        site.write("class/ant.zip", zip(&[(sum, SUM), (echo, ECHO)]));
        site.write("class/bee.zip", zip(&[(sum, DIFFERENCE), (echo, ECHO)]));
        site.write("class/cat.zip", "damaged");
        assert_eq!(scores(&grade(&site, &["class"])), ["ant 100 0", "bee 60 0", "cat none 0"]);
        assert_eq!(scores(&grade(&site, &["class/ant.zip", "class/bee.zip"])), ["ant 100 0", "bee 60 0"]);
    }
}

#[test]
fn an_inner_archive_is_named_for_its_problem_as_a_folder_is() {
    let own = [("1000.zip", zip(&[("main.sh", SUM)])), ("echo.zip", zip(&[("main.sh", ECHO)]))];
    let [sum, echo] = own.clone().map(|(name, _)| format!("Ant_1_assignsubmission_file/{name}"));
    gives(&[(sum.as_str(), &own[0].1), (&echo, &own[1].1)], &["Ant 100 0"]);
    let site = course("");
    site.write("submissions/ant.zip", zip(&own));
    assert_eq!(scores(&grade(&site, &[])), ["ant 100 0"]);
}

#[test]
fn a_folder_of_files_is_a_class_by_their_names_or_gets_a_warning() {
    let files = |[one, two]: [&str; 2]| {
        let site = course("");
        site.write(&format!("flat/{one}.py"), "print(sum(map(int, input().split())))\n");
        site.write(&format!("flat/{two}.py"), "print(input())\n");
        site.run(&["list", "flat", "-p", "1000", "--json", "-"])
    };
    let plain = files(["20260001", "20260002"]);
    assert_eq!(plain.item("submissions", "20260002.py")["member"], "20260002");
    assert!(!plain.stderr.contains("one member"), "{plain}");
    files(["ant", "bee"]).says(&["the 2 programs in this folder count as attempts of one member"]);
}

#[test]
fn a_program_for_no_known_problem_keeps_a_missing_one_from_scoring_zero() {
    let second = [("p2.rb", "puts gets"), ("p2.py", "def echo(text):\n    return text\n"), ("report.pdf", "%PDF")];
    for ((name, content), score) in second.into_iter().zip(["none", "none", "60"]) {
        let path = format!("Ant_1_assignsubmission_file/{name}");
        gives(&[("Ant_1_assignsubmission_file/1000.sh", SUM), (&path, content)], &[&format!("Ant {score} 0")]);
    }
}
