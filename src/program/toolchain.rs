//! Finds compilers and interpreters, past version managers' shims.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde::Serialize;

use super::installation;
use super::installation::is_system;
use crate::cache::Key;
use crate::course::Course;
use crate::files::blob::{Blob, Stamp};
use crate::sandbox::Command;

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
/// The locale that programs run in. Any in UTF-8 will do, and these need no installing.
const LOCALE: &str = if cfg!(target_os = "macos") {
    "en_US.UTF-8"
} else {
    "C.UTF-8"
};
/// The variables that make a set or a map come out in the same order on every run.
const FIXED_ORDER: [(&str, &str); 2] = [("PYTHONHASHSEED", "0"), ("PERL_HASH_SEED", "0")];

#[derive(Clone, Serialize)]
pub struct Tool {
    name: String,
    pub path: PathBuf,
    readable: Vec<PathBuf>,
    /// The stamp of the real file, which an upgrade changes.
    stamp: Stamp,
    packages: Key,
}

/// The tools that one language uses.
#[derive(Clone, Default, Serialize)]
pub struct Toolchain(pub Vec<Tool>);

impl Toolchain {
    pub fn path_of(&self, name: &str) -> String {
        let tool = self.0.iter().find(|tool| tool.name == name);
        tool.map_or_else(
            || name.to_owned(),
            |tool| tool.path.to_string_lossy().into_owned(),
        )
    }

    /// Returns a command that can use these tools, and knows nothing of the user's environment.
    pub fn command(&self, arguments: Vec<String>) -> Command {
        let folders = self
            .0
            .iter()
            .filter_map(|tool| tool.path.parent()?.to_str());
        let own = folders.filter(|folder| !SYSTEM_PATH.contains(folder));
        let path = own.chain(SYSTEM_PATH).collect::<Vec<_>>().join(":");
        // conda's wrapper scripts find their tool through this.
        let prefixes = self
            .0
            .iter()
            .filter_map(|tool| tool.path.parent()?.parent());
        let conda = prefixes
            .filter(|prefix| prefix.join("conda-meta").is_dir())
            .find_map(|prefix| Some(("CONDA_PREFIX", prefix.to_str()?)));
        let environment = [
            ("PATH", path.as_str()),
            ("LANG", LOCALE),
            ("LC_ALL", LOCALE),
        ]
        .into_iter()
        .chain(FIXED_ORDER)
        .chain(conda);
        Command {
            arguments,
            environment: environment
                .map(|(name, value)| (name.to_owned(), value.to_owned()))
                .collect(),
            readable: self
                .0
                .iter()
                .flat_map(|tool| tool.readable.clone())
                .collect(),
            folder: String::new(),
        }
    }
}

impl Tool {
    /// Looks `name` up on `PATH`, or takes it from the course's root if it has a slash.
    pub fn find(name: &str, course: &Course, hidden: &[PathBuf]) -> Option<Self> {
        let path = if name.contains('/') {
            Some(course.root.join(name)).filter(|path| is_executable(path))?
        } else {
            let search = std::env::var_os("PATH").unwrap_or_else(|| SYSTEM_PATH.join(":").into());
            let found = std::env::split_paths(&search)
                .filter(|folder| folder.is_absolute())
                .map(|folder| folder.join(name));
            found
                .filter(|path| is_executable(path))
                .find_map(|path| behind_shim(name, path))?
        };
        // The last link stays, since many tools behave as the name that they are called by.
        let path = path.parent()?.canonicalize().ok()?.join(path.file_name()?);
        let real = path.canonicalize().ok()?;
        let found = real.metadata().ok()?;
        let folders_of =
            |tool: &Path| match name.contains('/') && installation::is_in_course(tool, hidden) {
                true => installation::of_course_tool(tool, course, hidden),
                false => Some(installation::of_installed(tool, hidden)),
            };
        let mut readable = folders_of(&real)?;
        if path
            .ancestors()
            .nth(2)
            .is_some_and(|prefix| prefix.join("pyvenv.cfg").exists())
        {
            readable.extend(folders_of(&path)?);
        }
        // A script in `bin` may start the real tool from beside it, so the link comes last.
        readable.extend(Some(path.clone()).filter(|path| !is_system(path)));
        let packages = installation::packages(family_of(name), [&path, &real]);
        Some(Self {
            name: name.to_owned(),
            path,
            readable,
            stamp: Stamp::of(&found),
            packages,
        })
    }
}

fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|found| found.is_file() && found.mode() & 0o111 != 0)
}

/// Returns a tool's name without its folder and version, as `python` for `bin/python3.12`.
fn family_of(name: &str) -> &str {
    crate::text::names::file_name(name).trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
}

/// Returns the real tool, where `path` only chooses one. A shim would be charged to every run as CPU
/// time, and needs the user's home folder. It may have no tool behind it.
fn behind_shim(name: &str, path: PathBuf) -> Option<PathBuf> {
    let real = path.canonicalize().ok()?;
    let real_name = real.file_name()?.to_string_lossy();
    if real_name.ends_with("ccache") {
        return None;
    }
    let family = family_of(name);
    let (tool, question, marker, inside): (_, &[&str], _, _) = match family {
        "python" | "pypy" => (
            name,
            &["-I", "-c", "import sys; print(sys.executable)"],
            "",
            None,
        ),
        "node" => (name, &["-p", "process.execPath"], "", None),
        "rustc" => (name, &["--print", "sysroot"], "", Some(name)),
        "go" => (name, &["env", "GOROOT"], "", Some(name)),
        "java" | "javac" => (
            "java",
            &["-XshowSettings:properties", "-version"],
            "java.home = ",
            Some(name),
        ),
        _ => return Some(path),
    };
    let is_shim = Blob::from(real.clone()).head(2).ok()? == b"#!"
        || !real_name.starts_with(family)
        || real.with_file_name("rustup").exists()
        || (cfg!(target_os = "macos") && path.starts_with("/usr/bin"));
    if !is_shim {
        return Some(path);
    }
    // Asked from `/`, so that no file of a stranger's repository can choose what runs unconfined.
    let mut ask = std::process::Command::new(path.with_file_name(tool));
    let reply = ask
        .args(question)
        .current_dir("/")
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let reply = String::from_utf8_lossy(if marker.is_empty() {
        &reply.stdout
    } else {
        &reply.stderr
    });
    let answer = Path::new(
        reply
            .lines()
            .find_map(|line| line.trim().strip_prefix(marker))?,
    );
    Some(inside.map_or_else(|| answer.to_owned(), |name| answer.join("bin").join(name)))
        .filter(|path| is_executable(path))
}
