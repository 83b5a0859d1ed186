//! The command `run`.

pub mod trial;
pub mod view;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use trial::{TrialRunner, has_samples};

use super::args::{RunArguments, one_program};
use super::console;
use super::console::input;
use super::exit::Exit;
use super::workspace::Workspace;
use crate::course::formats;
use crate::discovery::Selection;
use crate::error::{Error, Result};
use crate::files::blob::{Blob, Stamp};
use crate::judge::Helpers;
use crate::report::terminal;
use crate::report::translate::tr;
use crate::text::names;
use crate::text::units::MIB;
use crate::threads::interrupt;
use crate::verdict::Verdict;

const LARGEST_INPUT: u64 = 256 * MIB;
/// How often `--watch` looks at the files.
const GLANCE: Duration = Duration::from_millis(100);

/// What lasts from one run to the next under `--watch`.
#[derive(Default)]
struct Watched {
    /// The program's files and the input, each as it was before the last run read it.
    stamps: Vec<(PathBuf, Option<Stamp>)>,
    /// An input that can be read only once.
    stream: Option<Blob>,
}

pub fn run(workspace: &Workspace, arguments: &RunArguments) -> Result<Exit> {
    let mut watched = Watched::default();
    loop {
        let outcome = once(workspace, arguments, &mut watched);
        match outcome {
            _ if !arguments.watch => return outcome,
            // A mistake in the command line is not mended by a save.
            Err(Error::Interrupted | Error::Usage(_)) => return outcome,
            Err(_)
                if !arguments.file.exists()
                    && watched.stamps.iter().all(|(_, stamp)| stamp.is_none()) =>
            {
                return outcome;
            }
            Err(error) => console::failure(&workspace.showable(error), &workspace.course.root),
            Ok(_) => {}
        }
        console::note(&tr!(
            "Waiting for a save; Ctrl-C ends this.\n",
            "저장을 기다립니다. 끝내려면 Ctrl-C를 누르세요.\n"
        ));
        watched.wait(&arguments.file)?;
    }
}

fn once(workspace: &Workspace, arguments: &RunArguments, watched: &mut Watched) -> Result<Exit> {
    watched.stamps.clear();
    watched.add(
        [&arguments.file]
            .into_iter()
            .chain(&arguments.input)
            .cloned(),
    );
    let chosen = one_program(arguments.problem.as_ref(), arguments.language.as_ref());
    let selection = Selection {
        takes_any_program: true,
        ..chosen
    };
    let (submission, areas) = workspace.program(&arguments.file, selection)?;
    let files = submission.source.folder.files.values();
    watched.add(files.filter_map(|file| {
        if let Blob::Path(path) = file {
            Some(path.to_path_buf())
        } else {
            None
        }
    }));

    let course = &workspace.course;
    let problem = match submission.problem.as_str() {
        "" => formats::blank(),
        id => course
            .library
            .load_as_it_is(id, &course.languages)
            .map_err(Error::Files)?,
    };
    let given = arguments
        .input
        .as_deref()
        .or((!has_samples(&problem)).then_some(Path::new("-")));
    if watched.stream.is_none() && arguments.input.is_none() {
        explain_input(&submission.problem, given.is_some());
    }
    let input = given
        .map(|path| Ok::<_, Error>((name_of(path), watched.read(path)?)))
        .transpose()?;

    workspace.with_session(&areas, |session| {
        let solution = match workspace.build(session, &problem, &submission)? {
            Ok(solution) => solution,
            Err(result) => {
                console::print(&terminal::failure::block(&result, console::width()))?;
                return Ok(Exit::of_unbuilt(result.verdict));
            }
        };
        session.progress.working_on(&submission.path);
        let (helpers, shows_secrets) = (&Helpers::new(session, &problem), !workspace.hides_secrets);
        let runner = TrialRunner {
            helpers,
            submission: &submission,
            solution: &solution,
            shows_secrets,
        };
        let mut trials = match &input {
            Some((name, input)) => vec![runner.on_input(name, input)?],
            None => runner.on_samples()?,
        };
        let notes = trials.iter_mut().flat_map(|trial| &mut trial.notes);
        notes
            .filter(|_| workspace.hides_secrets)
            .for_each(|note| *note = note.public());
        workspace.bar.clear();
        console::print(&view::trials(&trials)?)?;
        Ok(
            if trials
                .iter()
                .all(|trial| trial.result.verdict == Verdict::Ac)
            {
                Exit::Passed
            } else {
                Exit::Failed
            },
        )
    })
}

fn name_of(path: &Path) -> String {
    if input::is_stdin(path) {
        tr!("standard input", "표준 입력")
    } else {
        names::of_path(path)
    }
}

/// Says where the input comes from, if that may be a surprise.
fn explain_input(id: &str, reads_stdin: bool) {
    let is_redirected = std::fs::metadata("/dev/stdin")
        .is_ok_and(|it| it.file_type().is_fifo() || (it.is_file() && it.len() > 0));
    if reads_stdin && !id.is_empty() {
        console::note(&tr!(
            "Problem {id} has no samples, so the input is read from standard input.",
            "문제 {id}에는 예제가 없어 표준 입력에서 입력을 읽습니다."
        ));
    } else if !reads_stdin && is_redirected {
        console::note(&tr!(
            "It runs on the samples; to run it on standard input, add --input -",
            "예제로 실행합니다. 표준 입력으로 실행하려면 --input -를 붙이세요"
        ));
    }
}

fn stamp_of(path: &Path) -> Option<Stamp> {
    path.metadata()
        .ok()
        .filter(std::fs::Metadata::is_file)
        .map(|found| Stamp::of(&found))
}

impl Watched {
    fn add(&mut self, paths: impl Iterator<Item = PathBuf>) {
        self.stamps
            .extend(paths.map(|path| (path.clone(), stamp_of(&path))));
    }

    fn read(&mut self, path: &Path) -> Result<Blob> {
        if let Some(kept) = &self.stream {
            return Ok(kept.clone());
        }
        let content = input::read(path, LARGEST_INPUT)?;
        self.stream = (input::is_stdin(path) || !path.is_file()).then(|| content.clone());
        Ok(content)
    }

    /// Returns once a file has changed, and all have then stood still. An editor may remove `main` in order to save it.
    fn wait(&self, main: &Path) -> Result<()> {
        let before: Vec<_> = self.stamps.iter().map(|(_, stamp)| *stamp).collect();
        let mut last = before.clone();
        loop {
            std::thread::sleep(GLANCE);
            interrupt::check()?;
            let now: Vec<_> = self.stamps.iter().map(|(path, _)| stamp_of(path)).collect();
            if now != before && now == last && main.exists() {
                return Ok(());
            }
            last = now;
        }
    }
}
