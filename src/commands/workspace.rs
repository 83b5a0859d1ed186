//! What the commands share: the course, and a session that is set up when one is needed.

use std::path::{Path, PathBuf};

use super::args::{Choice, Global};
use super::console;
use super::console::progress::Bar;
use crate::cache::{Cache, Section};
use crate::course::{Assignment, Course, Problem, Remote};
use crate::discovery::{Discovery, Selection, Submission, Voters, discover};
use crate::error::{Diagnostic, Error, Result};
use crate::gradebook::SubmissionResult;
use crate::judge::{Grading, Prepared, Session, prepare_submission};
use crate::program::Builder;
use crate::report::translate::{Translate, tr};
use crate::sandbox::{Level, Places, Sandbox};
use crate::text::names;
use crate::{cache, git, message};

/// Each job has a few descriptors open, and a helper process.
const MOST_JOBS: usize = 256;

pub struct Workspace<'a> {
    pub global: &'a Global,
    pub course: Course,
    pub bar: Bar,
    /// Whether all output is to be fit for members to see.
    pub hides_secrets: bool,
}

impl<'a> Workspace<'a> {
    pub fn open(global: &'a Global) -> Result<Self> {
        let here =
            std::env::current_dir().map_err(|_| Error::Machine(message::no_current_folder()))?;
        let course = Course::open(
            &here,
            &Vec::from_iter(global.problems.iter().map(|path| here.join(path))),
            fetch,
        )?;
        let hides_secrets = course.settings.hide_secret_tests && !global.show_secrets;
        Ok(Self {
            global,
            course,
            bar: Bar::default(),
            hides_secrets,
        })
    }

    pub fn load(&self, id: &str) -> Result<Problem> {
        self.course.load(id).map_err(Error::Files)
    }

    /// Returns the assignment that was chosen, if any, and the same choice with its problems.
    pub fn assigned(&self, choice: &Choice) -> Result<(Option<Assignment>, Choice)> {
        let Course {
            settings, library, ..
        } = &self.course;
        let terms = choice
            .assignment
            .as_ref()
            .map(|name| Assignment::named(name, &settings.assignments, library));
        let terms = terms.transpose()?;
        let problems = terms
            .as_ref()
            .map_or_else(|| choice.problems.clone(), Assignment::ids);
        Ok((
            terms,
            Choice {
                problems,
                ..choice.clone()
            },
        ))
    }

    pub fn find(&self, choice: &Choice) -> Result<Discovery> {
        discover(&self.course, &choice.selection()?)
    }

    /// Returns the one program that a file or a folder is, with the folders that were searched for it.
    /// The file may lie in an archive, under the path that a report gives it.
    pub fn program(&self, file: &Path, selection: Selection) -> Result<(Submission, Vec<PathBuf>)> {
        let whole = std::path::absolute(file)?;
        let archive = whole.ancestors().skip(1).find(|above| above.is_file());
        let paths = vec![archive.unwrap_or(&whole).to_owned()];
        let mut found = discover(&self.course, &Selection { paths, ..selection })?;
        if let Some(archive) = archive {
            let inside = format!(
                "{}/{}",
                names::of_file(archive),
                names::shown(&whole, archive)
            );
            let is_named = |path: &str| Path::new(path).ends_with(&inside);
            found
                .submissions
                .retain(|submission| is_named(&submission.path));
            found.skipped.retain(|skipped| is_named(&skipped.path));
            if found.submissions.is_empty() && found.skipped.is_empty() {
                return Err(Error::file(file, message::not_in_archive()));
            }
        }
        match found.submissions.pop() {
            Some(submission) if found.submissions.is_empty() => Ok((submission, found.areas)),
            Some(_) => Err(Error::file(file, message::several_programs())),
            None => {
                let why = found
                    .skipped
                    .first()
                    .map(|file| message::cannot_be_graded(&file.why));
                Err(Error::file(
                    file,
                    why.unwrap_or_else(message::no_program_here),
                ))
            }
        }
    }

    /// Returns one program ready to run, or else the result that says why it is not.
    pub fn build(
        &self,
        session: &Session,
        problem: &Problem,
        submission: &Submission,
    ) -> Result<Result<Prepared, Box<SubmissionResult>>> {
        session.progress.status(&message::building());
        match prepare_submission(session, problem, submission, &[])? {
            Ok(solution) => Ok(Ok(solution)),
            Err(Grading::MissingTool(tool)) => {
                Err(Error::file(&submission.path, message::missing_tool(tool)))
            }
            Err(Grading::Done(result)) => {
                self.bar.clear();
                Ok(Err(result))
            }
        }
    }

    /// Returns the voters of the whole course, and of any class among the chosen paths.
    pub fn roll(&self, choice: &Choice) -> Result<Voters<'_>> {
        Ok(Voters::new(
            &self.course,
            &choice.selection()?.paths,
            &choice.problems,
        ))
    }

    pub fn warn<'w>(&self, warnings: impl IntoIterator<Item = &'w Diagnostic>) {
        self.bar.clear();
        for warning in warnings {
            let warning = if self.hides_secrets {
                warning.public()
            } else {
                warning.clone()
            };
            console::warning(&warning.relative_to(&self.course.root).translate());
        }
    }

    /// Returns an error as it may be shown.
    pub fn showable(&self, error: Error) -> Error {
        match error {
            _ if !self.hides_secrets => error,
            Error::Problem(fault) => Error::Problem(fault.public()),
            Error::Files(faults) => Error::Files(faults.iter().map(Diagnostic::public).collect()),
            Error::Machine(why) => Error::Machine(why.public()),
            Error::Submission(_) | Error::Usage(_) | Error::Interrupted => error,
        }
    }

    /// Does `work` on the thread pool. `private` are further folders that no program may read.
    pub fn with_session<T: Send>(
        &self,
        private: &[PathBuf],
        work: impl FnOnce(&Session) -> Result<T> + Send,
    ) -> Result<T> {
        self.with_voters(&self.roll(&Choice::default())?, private, work)
    }

    /// Does the same as [`Self::with_session`], with these voters.
    pub fn with_voters<T: Send>(
        &self,
        roll: &Voters,
        private: &[PathBuf],
        work: impl FnOnce(&Session) -> Result<T> + Send,
    ) -> Result<T> {
        let (cache, limit) = (Cache::open()?, cache::limit()?);
        let places = Places {
            hidden: self.hidden(private, &cache),
            programs: cache.section(Section::Builds),
        };
        let sandbox = Sandbox::start(self.global.sandbox.level(), &places)?;
        warn_of_shortfall(&sandbox);
        let jobs = self
            .global
            .jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, usize::from);
        // A thread that waits for others takes on their work meanwhile, so its stack grows deep.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(jobs.min(MOST_JOBS))
            .stack_size(256 << 20)
            .build();
        let pool = pool.map_err(|error| {
            Error::Machine(
                sandbox
                    .ceilings()
                    .explaining(message::cannot_start_process(error.to_string())),
            )
        })?;
        let builder = Builder::new(&self.course, &sandbox, &cache);
        let result = pool.install(|| {
            work(&Session::new(
                &self.course,
                &sandbox,
                &cache,
                &builder,
                roll,
                &self.bar,
            ))
        });
        self.bar.clear();
        cache.trim(limit);
        result
    }

    fn hidden(&self, private: &[PathBuf], cache: &Cache) -> Vec<PathBuf> {
        let course = [self.course.root.as_path(), cache.root()].map(Path::to_owned);
        // The binary holds the built-in problems' answers, and so does any other copy of it.
        let installed = ["/usr/bin/banrye", "/usr/local/bin/banrye"].map(PathBuf::from);
        let own = [std::env::home_dir(), std::env::current_exe().ok()]
            .into_iter()
            .flatten();
        let all = course
            .into_iter()
            .chain(installed)
            .chain(own)
            .chain(private.iter().chain(self.course.library.places()).cloned());
        let mut hidden: Vec<_> = all.filter_map(|path| path.canonicalize().ok()).collect();
        hidden.sort();
        hidden.dedup();
        hidden
    }
}

fn fetch(root: &Path, remote: &Remote) -> Result<PathBuf> {
    let url = remote.public_url();
    let note = || {
        console::note(&tr!(
            "Fetching problems from {url}, once.",
            "{url}에서 문제를 한 번만 받아 옵니다."
        ))
    };
    git::fetch(&Cache::open()?, root, remote, note)
}

fn warn_of_shortfall(sandbox: &Sandbox) {
    let Some((stronger, why)) = sandbox.shortfalls().last() else {
        return;
    };
    let (level, stronger, why) = (sandbox.level().name(), stronger.name(), why.translate());
    let risk = match sandbox.level() {
        Level::None => tr!(
            ", so programs can read and change your files",
            ". 프로그램이 파일을 읽고 바꿀 수 있습니다"
        ),
        _ => String::new(),
    };
    console::warning(&tr!(
        "using the `{level}` sandbox{risk}. `{stronger}` is not available: {why}",
        "`{level}` 샌드박스를 씁니다{risk}. `{stronger}`은(는) 쓸 수 없습니다: {why}"
    ));
}
