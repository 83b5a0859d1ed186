//! What the commands share: the course, and a session that is set up when one is needed.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::args::{Choice, Global};
use super::console;
use super::console::progress::ProgressDisplay;
use crate::cache::{self, Cache, Section};
use crate::course::{Assignment, Course, Problem, Remote};
use crate::discovery::{Finder, Selection, Voters};
use crate::error::{Diagnostic, Error, Result};
use crate::judge::Session;
use crate::plan::{Audience, Base};
use crate::program::Builder;
use crate::report::translate::{Translate, tr};
use crate::sandbox::{Level, Places, Sandbox};
use crate::{git, log, message};

/// Each job keeps a few file descriptors open, and a helper process.
const MAX_JOBS: usize = 256;
/// A thread that waits for others takes on their work meanwhile, so its stack grows deep.
const STACK_SIZE: usize = 256 << 20;
/// Where another copy of this program may be. Each holds the built-in problems' answers.
const INSTALLED_COPIES: [&str; 2] = ["/usr/bin/banrye", "/usr/local/bin/banrye"];

pub struct Workspace<'a> {
    pub global: &'a Global,
    pub course: Course,
    /// The course before the change, under `--changed-since`.
    pub base: Option<Base>,
    pub progress: ProgressDisplay,
    pub audience: Audience,
}

impl<'a> Workspace<'a> {
    pub fn open(global: &'a Global, changed_since: Option<&str>) -> Result<Self> {
        let here =
            std::env::current_dir().map_err(|_| Error::Machine(message::no_current_folder()))?;
        let problem_folders: Vec<_> = global.problems.iter().map(|path| here.join(path)).collect();
        let mut course = log::timed("opening the course", &here, || {
            Course::open(&here, &problem_folders, fetch)
        })?;
        let mut audience = Audience::of(&course.settings, global.occasion());

        let mut base = None;
        if let Some(reference) = changed_since {
            let opened = log::timed("opening the base", reference, || {
                Base::open(reference, &course, &problem_folders, fetch)
            })?;
            // What the base hides stays hidden, whatever the change does to the settings or the tests.
            let old_audience = Audience::of(&opened.course.settings, global.occasion());
            audience = audience.max(old_audience);
            if !old_audience.sees_secrets() {
                course.secret_inputs = opened.secret_inputs(&course);
            }
            base = Some(opened);
        }
        Ok(Self {
            global,
            course,
            base,
            progress: ProgressDisplay::default(),
            audience,
        })
    }

    pub fn load(&self, id: &str) -> Result<Problem> {
        self.course.load(id).map_err(Error::Files)
    }

    /// Returns the files that the flags select, and the assignment that they name, if any.
    pub fn select(&self, choice: &Choice) -> Result<(Selection, Option<Assignment>)> {
        let mut selection = choice.selection()?;
        let Some(name) = &choice.assignment else {
            return Ok((selection, None));
        };
        let assignment = Assignment::named(
            name,
            &self.course.settings.assignments,
            &self.course.root,
            &self.course.library,
        )?;
        self.warn(&self.course.settings.assignment_warnings);
        selection.problems = assignment.ids();
        Ok((selection, Some(assignment)))
    }

    pub fn warn(&self, warnings: &[Diagnostic]) {
        self.progress.clear();
        for warning in warnings {
            let warning = self
                .audience
                .diagnostic(warning)
                .relative_to(&self.course.root);
            console::warning(&warning.translate());
        }
    }

    /// Prints an error after which the command goes on.
    pub fn report_error(&self, error: Error) {
        self.progress.clear();
        console::failure(&self.audience.error(error), &self.course.root);
    }

    /// Does `work` on the thread pool, with the whole course as voters. No program may read the
    /// `private_folders`, nor the course.
    pub fn with_session<T: Send>(
        &self,
        private_folders: &[PathBuf],
        work: impl FnOnce(&Session) -> Result<T> + Send,
    ) -> Result<T> {
        let finder = Finder::new(&self.course);
        let voters = Voters::new(&finder, &Selection::default());
        self.with_voters(&voters, private_folders, work)
    }

    /// Does the same as [`Self::with_session`], with these voters.
    pub fn with_voters<T: Send>(
        &self,
        voters: &Voters,
        private_folders: &[PathBuf],
        work: impl FnOnce(&Session) -> Result<T> + Send,
    ) -> Result<T> {
        let cache = Cache::open()?;
        let cache_limit = cache::limit()?;
        let places = Places {
            hidden: self.hidden_paths(private_folders, &cache),
            programs: cache.section(Section::Builds),
        };
        let level = self.global.sandbox.level();
        let sandbox = log::timed("starting the sandbox", &self.global.sandbox, || {
            Sandbox::start(level, &places)
        })?;
        warn_of_weaker_sandbox(&sandbox);

        let pool = self.thread_pool(&sandbox)?;
        let builder = Builder::new(&self.course, &sandbox, &cache);
        let session = Session::new(
            &self.course,
            &sandbox,
            &cache,
            &builder,
            voters,
            &self.progress,
        );
        let result = pool.install(|| work(&session));
        self.progress.clear();
        cache.trim(cache_limit);
        result
    }

    fn thread_pool(&self, sandbox: &Sandbox) -> Result<ThreadPool> {
        let jobs = self
            .global
            .jobs
            .or_else(|| std::thread::available_parallelism().ok());
        let threads = jobs.map_or(1, NonZeroUsize::get).min(MAX_JOBS);
        ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(STACK_SIZE)
            .build()
            .map_err(|error| {
                let why = message::cannot_start_process(error.to_string());
                Error::Machine(sandbox.ulimits().explaining(why))
            })
    }

    /// Returns the paths that the sandbox hides from every program.
    fn hidden_paths(&self, private_folders: &[PathBuf], cache: &Cache) -> Vec<PathBuf> {
        let mut paths = vec![self.course.root.clone(), cache.root().to_owned()];
        paths.extend_from_slice(private_folders);
        paths.extend_from_slice(self.course.library.places());
        if let Some(base) = &self.base {
            paths.extend_from_slice(base.course.library.places());
        }
        paths.extend(std::env::home_dir());
        paths.extend(std::env::current_exe());
        paths.extend(INSTALLED_COPIES.map(PathBuf::from));

        let mut hidden: Vec<_> = paths
            .iter()
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        hidden.sort();
        hidden.dedup();
        hidden
    }
}

fn fetch(root: &Path, remote: &Remote) -> Result<PathBuf> {
    let url = remote.public_url();
    let announce = || {
        console::note(&tr!(
            "Fetching problems from {url}, once.",
            "{url}에서 문제를 한 번만 받아 옵니다."
        ))
    };
    git::fetch(&Cache::open()?, root, remote, announce)
}

fn warn_of_weaker_sandbox(sandbox: &Sandbox) {
    let Some((stronger, why)) = sandbox.shortfalls().last() else {
        return;
    };
    let level = sandbox.level().name();
    let stronger = stronger.name();
    let why = why.translate();
    let risk = match sandbox.level() {
        Level::None => tr!(
            ", so programs can read and change your files",
            ". 프로그램이 파일을 읽고 바꿀 수 있습니다"
        ),
        _ => String::new(),
    };
    console::warning(&tr!(
        "using the `{level}` sandbox{risk}. `{stronger}` is not available: {why}",
        "`{level}` 샌드박스를 씁니다{risk}. `{stronger}` 샌드박스는 쓸 수 없습니다: {why}"
    ));
}
