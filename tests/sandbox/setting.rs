//! The levels, users and Landlock versions that the tests run under.
//!
//! The full matrix has all of them. Otherwise a test runs as the current user, at the strongest level
//! that the machine has, and at `none` where that shows that the test can fail.

use std::sync::LazyLock;

use super::stage::Stage;
use crate::support::{SUM, is_full_matrix, skip};

const NOBODY: u32 = 65534;

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub level: &'static str,
    /// The user to become, if not the one who runs the tests.
    pub user: Option<u32>,
    /// The Landlock version to make do with, if not the kernel's.
    pub landlock: Option<u32>,
}

impl Setting {
    pub fn at(level: &'static str) -> Self {
        Self {
            level,
            user: None,
            landlock: None,
        }
    }

    pub fn is_confined(self) -> bool {
        self.level != "none"
    }
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// Skips visibly, or fails where the sandbox is required.
pub fn unavailable(reason: &str) {
    let required = std::env::var("BANRYE_REQUIRED_TOOLS").unwrap_or_default();
    assert!(
        !required.split(' ').any(|word| word == "sandbox"),
        "the sandbox is required, but {reason}"
    );
    skip(reason);
}

/// Each level as each user, with the reason if this machine cannot give it.
static SURVEY: LazyLock<Vec<(Setting, Option<String>)>> = LazyLock::new(|| {
    let mut users = vec![None];
    if is_root() && is_full_matrix() {
        users.push(Some(NOBODY));
    }
    let settings = users.into_iter().flat_map(|user| {
        ["full", "light", "none"].map(|level| Setting {
            user,
            ..Setting::at(level)
        })
    });
    let survey = |setting| {
        let stage = Stage::new(setting);
        stage.hand_in("1000.sh", SUM);
        let run = stage.grade(&[]);
        (
            setting,
            run.stderr
                .contains("sandbox cannot be set up")
                .then_some(run.stderr),
        )
    };
    settings.map(survey).collect()
});

fn those(wanted: impl Fn(&Setting) -> bool) -> Vec<Setting> {
    let mut available = Vec::new();
    for (setting, refusal) in SURVEY.iter().filter(|(setting, _)| wanted(setting)) {
        match refusal {
            Some(reason) => unavailable(&format!("{setting:?} cannot be had: {}", reason.trim())),
            None => available.push(*setting),
        }
    }
    available
}

/// Drops `light` where `full` can be had, unless the full matrix is wanted.
fn trimmed(mut settings: Vec<Setting>) -> Vec<Setting> {
    if !is_full_matrix() && settings.iter().any(|setting| setting.level == "full") {
        settings.retain(|setting| setting.level != "light");
    }
    settings
}

/// The three levels, as each user.
pub fn all() -> Vec<Setting> {
    trimmed(those(|_| true))
}

/// `full` and `light`, as each user.
pub fn confined() -> Vec<Setting> {
    trimmed(those(|setting| setting.is_confined()))
}

/// The three levels as the current user only, for what costs seconds.
pub fn levels() -> Vec<Setting> {
    trimmed(those(|setting| setting.user.is_none()))
}

pub fn has_level(level: &str) -> bool {
    !those(|setting| setting.user.is_none() && setting.level == level).is_empty()
}

/// [`all`], and the confined ones again as on kernels whose Landlock covers less.
pub fn all_and_older() -> Vec<Setting> {
    let mut settings = all();
    if !is_full_matrix() {
        return settings;
    }
    let confined = settings
        .clone()
        .into_iter()
        .filter(|setting| setting.is_confined());
    settings.extend(confined.flat_map(|setting| {
        [1, 4].map(|version| Setting {
            landlock: Some(version),
            ..setting
        })
    }));
    settings
}
