//! Nothing outlives its test.

use std::fs;

use super::setting;
use super::stage::{Stage, eventually};
use crate::needs;

#[test]
fn children_die_with_their_test_and_do_not_hold_it_up() {
    needs!("gcc");
    for setting in setting::all() {
        let stage = Stage::new(setting);
        stage.limit("time_limit = 10");
        stage.expect("AC", &["leave 1", "leave-closed 1", "leave-closed 200"]);
        assert_eq!(stage.running(), []);
        stage.expect("AC", &["leave-in-session 1", "leave-in-group 1"]);
        assert_eq!(
            stage.running().len(),
            if setting.is_confined() { 0 } else { 2 }
        );
    }
}

#[test]
fn each_test_starts_in_an_empty_scratch_folder() {
    needs!("gcc");
    for setting in setting::all() {
        let stage = Stage::new(setting);
        for litter in [
            "create file",
            "create .hidden",
            "mkfifo pipe",
            "symlink link",
            "nest 100",
            "mkdir-locked box",
        ] {
            stage.set_probe(&[&format!("{litter}; list ."), "list ."]);
            let result = stage.grade(&["-j", "1"]).result("ant/1000");
            assert_eq!(result["tests"][1]["verdict"], "WA", "{litter}: {result:#}");
        }
        stage.expect("AC", &["create file; list ."]);
        eventually("the temporary folder is empty", || {
            fs::read_dir(stage.path("tmp")).unwrap().next().is_none()
        });
    }
}

#[test]
fn a_test_leaves_no_note_for_the_next() {
    needs!("gcc");
    for setting in setting::all() {
        let stage = Stage::new(setting);
        let places = [stage.path("tmp/note"), "../note".to_owned()];
        let steps = places.map(|place| [format!("create {place}"), format!("read {place}")]);
        stage.only_none_allows(steps.as_flattened());
    }
}
