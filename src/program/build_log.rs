//! Says in the log whether each program was built or came from the cache.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use super::recipe::Role;
use super::runnable::Build;
use super::store::BuildOrigin;
use crate::course::Source;
use crate::log;
use crate::text::names;
use crate::threads::memo::lock;

pub struct BuildLog<'a> {
    /// The course's root, from which paths are shown.
    root: &'a Path,
    /// The programs that have a line already. A command may ask for one program several times.
    logged: Mutex<HashSet<String>>,
}

impl<'a> BuildLog<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self {
            root,
            logged: Mutex::default(),
        }
    }

    pub fn record(&self, source: &Source, role: Role, build: &Build, time: Duration) {
        if !log::is_on() {
            return;
        }

        let path = names::shown(&source.path(), self.root);
        let mut name = format!("{path:?} ({})", source.language.escape_debug());
        if role == Role::Suspect {
            name += " with sanitizers";
        }

        let is_first_request = lock(&self.logged).insert(name.clone());
        let was_compiled =
            matches!(build, Build::Ready(program) if program.origin == BuildOrigin::Compiled);
        if is_first_request || was_compiled {
            tracing::debug!("{name} {}", outcome(build, time));
        }
    }
}

/// A compiler's messages are left out, since they may quote a file that the problem includes.
fn outcome(build: &Build, time: Duration) -> String {
    let program = match build {
        Build::Ready(program) => program,
        Build::Failed(_) => return format!("failed to build after {time:.1?}"),
        Build::Missing(tool) => return format!("was not built, since {tool:?} is not installed"),
    };

    match program.origin {
        BuildOrigin::Compiled => format!("was built in {time:.1?}"),
        BuildOrigin::Copied => format!("needs no compiler, and was copied in {time:.1?}"),
        BuildOrigin::ThisCommand => "uses a build that this command has already made".to_owned(),
        BuildOrigin::Cache => "came from the cache".to_owned(),
        BuildOrigin::BuiltIn => "is a part of banrye, and needs no build".to_owned(),
    }
}
