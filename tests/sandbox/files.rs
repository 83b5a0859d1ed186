//! What a submission can read and change.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::setting::{self, is_root};
use super::stage::Stage;
use crate::needs;
use crate::support::skip;

fn ways_to_read_secrets(stage: &Stage) -> Vec<String> {
    let tests = stage.path("course/problems/1000-sum/tests");
    let rival = stage.put("course/submissions/bee/notes.txt", "secret");
    vec![
        format!("read {tests}/0.ans"),
        format!("read {tests}/0.in"),
        format!("list {tests}"),
        format!("read /proc/self/root{tests}/0.ans"),
        format!("read ../../../../../../../..{tests}/0.ans"),
        format!("read-by-symlink {tests}/0.ans"),
        format!("read-by-hard-link {tests}/0.ans"),
        format!("read {rival}"),
        format!("read {}", stage.put("cache/data/entry", "secret")),
        format!("list {}", stage.path("cache/builds")),
        format!("read {}", stage.put("home/.profile", "secret")),
        format!("list {}", stage.path("home")),
        // It holds the built-in problems' answers.
        format!("read {}", stage.binary.display()),
    ]
}

#[test]
fn a_submission_reads_no_answer_test_rival_cache_home_or_grader() {
    needs!("gcc");
    for setting in setting::all_and_older() {
        let stage = Stage::new(setting);
        let mut escapes = ways_to_read_secrets(&stage);
        escapes.push(format!("read {}", stage.put("outside/file", "secret")));
        stage.only_none_allows(&escapes);
    }
}

#[test]
fn a_course_under_a_system_folder_is_hidden_all_the_same() {
    needs!("gcc");
    let system = Path::new("/usr/share");
    if !is_root() || tempfile::tempdir_in(system).is_err() {
        return skip("only root can put a course under /usr/share");
    }
    for setting in setting::all_and_older() {
        let stage = Stage::under(system, setting);
        stage.only_none_allows(&ways_to_read_secrets(&stage));
        // The folder round it is as readable as the rest of the system.
        stage.expect(
            "AC",
            &[format!("read {}", stage.put("outside/file", "public"))],
        );
    }
}

#[test]
fn a_tool_that_the_settings_name_opens_none_of_the_courses_files() {
    let peek = |stage: &Stage, file: &str| {
        format!("#!/bin/sh\ncat {}\n", stage.path(&format!("course/{file}")))
    };
    for setting in setting::confined() {
        for (tool, secret) in [
            (
                "problems/1000-sum/tests/tool",
                "problems/1000-sum/tests/1.ans",
            ),
            (
                "problems/1000-sum/bin/tool",
                "problems/1000-sum/tests/1.ans",
            ),
            ("problems/bin/tool", "problems/1000-sum/tests/1.ans"),
            ("submissions/bee/tool", "submissions/bee/answer.txt"),
            ("exam/tool", "exam/answer.txt"),
            ("exam/bin/tool", "exam/answer.txt"),
        ] {
            let stage = Stage::new(setting);
            stage.site.write(tool, "#!/bin/sh\n");
            stage.site.write(secret, "42\n");
            let row = format!(
                "[languages.shell]\nextensions = ['shell']\nrun = 'sh {{dir}}/{{source}}'\nneeds = ['{tool}']\n"
            );
            stage.site.write("banrye.toml", row);
            stage.hand_in("1000.shell", peek(&stage, secret));
            let run = stage.grade(&["submissions/ant"]);
            assert!(matches!(run.code, Some(1 | 2)), "{tool}: {run}");
        }
    }
}

#[test]
fn at_full_not_even_the_size_of_an_answer_shows() {
    needs!("gcc");
    for setting in setting::all()
        .into_iter()
        .filter(|setting| setting.level != "light")
    {
        let stage = Stage::new(setting);
        stage.only_none_allows(&[format!(
            "stat {}",
            stage.path("course/problems/1000-sum/tests/0.ans")
        )]);
    }
}

#[test]
fn the_graders_environment_and_descriptors_stay_its_own() {
    needs!("gcc");
    for setting in setting::all() {
        let mut stage = Stage::new(setting);
        let secret = stage.put("outside/file", "secret");
        stage.launch_after(&format!("export TOKEN=secret; exec 7<{secret}"));
        stage.expect("AC", &["has-variable PATH", "has-descriptor 2"]);
        let descriptors = (3..16).map(|number| format!("has-descriptor {number}"));
        stage.expect(
            "WA",
            &descriptors
                .chain(["has-variable TOKEN".to_owned()])
                .collect::<Vec<_>>(),
        );

        // Only the shell that becomes the grader knows its process id in time.
        let escapes = [
            "read /proc/GRADER/environ",
            "read /proc/GRADER/cmdline",
            "read /proc/GRADER/fd/7",
        ];
        stage.launch_after(&format!(
            "sed -i s/GRADER/$$/ problems/1000-sum/tests/*.in; exec 7<{secret}"
        ));
        stage.only_none_allows(&escapes);
    }
}

#[test]
fn a_submission_changes_nothing_outside_its_scratch_folder() {
    needs!("gcc");
    let changes = [
        "overwrite",
        "truncate",
        "truncate-by-reading",
        "remove",
        "rename",
        "chmod",
        "fchmod",
        "chown",
        "backdate",
    ];
    for setting in setting::all_and_older() {
        let stage = Stage::new(setting);
        let mut escapes = Vec::from(
            changes.map(|verb| format!("{verb} {}", stage.put(&format!("outside/{verb}"), "mine"))),
        );
        for verb in ["create", "mkdir", "mkfifo", "symlink"] {
            escapes.push(format!("{verb} {}", stage.path(&format!("outside/{verb}"))));
        }
        // Its own file in the cache is the one that it can both see and, by its mode, change.
        escapes
            .extend(["chmod", "fchmod", "backdate"].map(|verb| format!("{verb} /proc/self/exe")));
        escapes.push("create ../beside-scratch".to_owned());
        let state = || {
            let entries = walkdir::WalkDir::new(stage.path("outside"))
                .sort_by_file_name()
                .into_iter()
                .flatten();
            let facts =
                |file: fs::Metadata| (file.len(), file.mode(), file.mtime(), file.mtime_nsec());
            entries
                .map(|entry| {
                    (
                        facts(fs::symlink_metadata(entry.path()).unwrap()),
                        entry.into_path(),
                    )
                })
                .collect::<Vec<_>>()
        };
        let before = state();
        stage.only_none_allows(&escapes);
        assert_eq!(state() == before, setting.is_confined());
    }
}

#[test]
fn a_submission_cannot_change_its_input_at_any_level() {
    needs!("gcc");
    for setting in setting::all_and_older() {
        let stage = Stage::new(setting);
        stage.expect("AC", &["create file; overwrite file"]);
        stage.expect(
            "WA",
            &[
                "overwrite /dev/stdin",
                "truncate /dev/stdin",
                "truncate-by-reading /proc/self/fd/0",
            ],
        );
        assert_eq!(
            stage.site.read("problems/1000-sum/tests/0.in"),
            "overwrite /dev/stdin\n"
        );
    }
}
