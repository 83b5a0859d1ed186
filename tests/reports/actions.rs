//! Under GitHub Actions: annotations, the job summary, and no command from a member.

use super::class::{COMMAND, hostile};
use crate::needs;
use crate::support::{DIFFERENCE, Run, Site};

fn in_actions(site: &Site, arguments: &[&str]) -> Run {
    let mut command = site.command(arguments);
    command
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_WORKSPACE", &site.top);
    Run::of(command.env("GITHUB_STEP_SUMMARY", site.root.join("summary")))
}

/// The lines that a runner would act on.
fn commands(log: &str) -> Vec<&str> {
    log.split(['\n', '\r'])
        .filter(|line| line.trim_start().starts_with("::") || line.contains("##["))
        .collect()
}

#[test]
fn a_crash_is_annotated_on_its_line_relative_to_the_workspace() {
    needs!("python3");
    let site = Site::with_sum();
    site.write("submissions/a,b%/1000.py", "input()\nprint(1 // 0)\n");
    let run = in_actions(&site, &["grade"]).exits(1);
    let start = "::error file=course/submissions/a%2Cb%25/1000.py,line=2,title=RE 1000::";
    assert!(
        matches!(commands(&run.stdout)[..], [only] if only.starts_with(start)),
        "{run}"
    );
    assert!(site.read("summary").contains("**RE 0/3**"));
}

#[test]
fn no_members_text_is_a_workflow_command() {
    let site = hostile();
    for arguments in [
        &["grade"][..],
        &["grade", "--color", "always"],
        &["list"],
        &["list", "--json", "-"],
    ] {
        let run = in_actions(&site, arguments).says(&["forged"]).to_string();
        let found = commands(&run);
        assert_eq!(
            found.len(),
            if arguments[0] == "grade" { 4 } else { 0 },
            "{run}"
        );
        let is_ours = |line: &str| {
            ["::error file=course/", "::warning file=course/"]
                .iter()
                .any(|it| line.starts_with(it))
        };
        assert!(
            found
                .iter()
                .all(|line| is_ours(line) && !line.contains("##[")),
            "{run}"
        );
    }
    let starts = [
        ("--csv", "\u{feff}"),
        ("--html", "<!doctype"),
        ("--junit", "<?xml"),
        ("--markdown", "## "),
    ];
    for (flag, start) in starts {
        let run = in_actions(&site, &["grade", flag, "-"]).exits(1);
        assert!(
            run.stdout.starts_with(start) && commands(&run.stdout).is_empty(),
            "{run}"
        );
        assert_eq!(commands(&run.stderr).len(), 4, "{run}");
    }
    let run = in_actions(&site, &["grade", "--json", "-"]);
    assert!(commands(&run.stdout).is_empty(), "{run}");
    assert_eq!(run.result("]forged/1000.sh")["member"], COMMAND);
}

#[test]
fn annotations_and_the_summary_stay_within_githubs_limits() {
    let site = Site::with_sum();
    for member in 0..12 {
        site.write(&format!("submissions/member{member}/1000.sh"), DIFFERENCE);
    }
    site.write("summary", "x".repeat(998_500));
    let run = in_actions(&site, &["grade"])
        .exits(1)
        .says(&["::notice title=banrye::2 more"]);
    assert_eq!(commands(&run.stdout).len(), 11);
    let summary = site.read("summary");
    assert!(summary.starts_with('x') && summary.len() <= 1_000_000);
    assert!(
        summary.contains("| member11 |") && summary.contains("does not fit"),
        "{}",
        summary.trim_matches('x')
    );
}
