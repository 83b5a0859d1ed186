//! Where reports go, and what happens when one cannot.

use super::class::ALL;
use crate::support::{SUM, Site};

fn course() -> Site {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.sh", SUM);
    site
}

#[test]
fn two_reports_to_one_place_are_refused() {
    let site = course();
    std::os::unix::fs::symlink(".", site.root.join("here")).unwrap();
    for (csv, html) in [
        ("-", "-"),
        ("-", "/dev/stdout"),
        ("r", "./r"),
        ("r", "problems/../r"),
        ("r", "here/r"),
    ] {
        let run = site
            .run(&["grade", "--csv", csv, "--html", html])
            .exits(2)
            .says(&["--html and --csv"]);
        assert!(
            run.stdout.is_empty() && !site.root.join("r").exists(),
            "{run}"
        );
    }
}

#[test]
fn a_report_that_cannot_be_written_costs_only_itself() {
    let site = course();
    std::fs::create_dir(site.root.join("r.html")).unwrap();
    site.run(&ALL).exits(2).says(&["cannot write", "r.html"]);
    for file in ["r.json", "r.csv", "r.md", "r.xml"] {
        assert!(site.read(file).contains("ant"), "{file}");
    }
}

#[test]
fn a_report_replaces_an_earlier_report_and_nothing_else() {
    let site = course();
    site.write("problems/1000-sum/tests/empty.in", "");
    site.write("problems/1000-sum/tests/empty.ans", "0\n");
    site.write("banrye.toml", "members = ['ant']\n");
    site.write("roster.csv", "name,id\nant,1\n");
    site.write("package.json", "{\"name\": \"study\"}\n");
    let tests = ["2.ans", "empty.in"].map(|name| format!("problems/1000-sum/tests/{name}"));
    for flag in ["--json", "--csv", "--html", "--markdown", "--junit"] {
        for name in [
            "submissions/ant/1000.sh",
            "banrye.toml",
            "roster.csv",
            "package.json",
            &tests[0],
            &tests[1],
        ] {
            let before = site.read(name);
            site.run(&["grade", flag, name])
                .exits(2)
                .says(&[name, "would replace"]);
            assert_eq!(site.read(name), before);
        }
        for locale in ["ko", "en", "en"] {
            site.run(&["grade", flag, "report", "--locale", locale])
                .exits(0);
        }
    }
    site.run(&["stress", "submissions/ant/1000.sh", "--json", "roster.csv"])
        .exits(2)
        .says(&["would replace"]);
}
