//! Finds compilers and interpreters, also behind the shims of version managers such as pyenv.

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
        match self.0.iter().find(|tool| tool.name == name) {
            Some(tool) => tool.path.to_string_lossy().into_owned(),
            None => name.to_owned(),
        }
    }

    /// Returns a command that can use these tools, and knows nothing of the user's environment.
    pub fn command(&self, arguments: Vec<String>) -> Command {
        let search_path = self.search_path();
        let mut variables = vec![
            ("PATH", &*search_path),
            ("LANG", LOCALE),
            ("LC_ALL", LOCALE),
        ];
        variables.extend(FIXED_ORDER);
        // conda's wrapper scripts find their tool through this.
        if let Some(prefix) = self.conda_prefix() {
            variables.push(("CONDA_PREFIX", prefix));
        }

        let environment = variables
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value.to_owned()))
            .collect();
        let tools = self.0.iter();
        Command {
            arguments,
            environment,
            readable: tools.flat_map(|tool| tool.readable.clone()).collect(),
            folder: String::new(),
        }
    }

    fn search_path(&self) -> String {
        let folders: Vec<_> = self
            .0
            .iter()
            .filter_map(|tool| tool.path.parent()?.to_str())
            .filter(|folder| !SYSTEM_PATH.contains(folder))
            .chain(SYSTEM_PATH)
            .collect();
        folders.join(":")
    }

    fn conda_prefix(&self) -> Option<&str> {
        self.0
            .iter()
            .filter_map(|tool| tool.path.parent()?.parent())
            .filter(|prefix| prefix.join("conda-meta").is_dir())
            .find_map(Path::to_str)
    }
}

impl Tool {
    /// Looks `name` up on `PATH`, or takes it from the course's root if it has a slash.
    pub fn find(name: &str, course: &Course, hidden: &[PathBuf]) -> Option<Self> {
        let is_path = name.contains('/');
        let found = if is_path {
            Some(course.root.join(name)).filter(|path| is_executable(path))?
        } else {
            find_on_path(name)?
        };
        // The last link is not resolved, since many tools act on the name that they are called by.
        let path = found
            .parent()?
            .canonicalize()
            .ok()?
            .join(found.file_name()?);
        let real_path = path.canonicalize().ok()?;
        let metadata = real_path.metadata().ok()?;

        let paths_of = |tool: &Path| {
            if is_path && installation::is_in_course(tool, hidden) {
                installation::paths_of_course_tool(tool, course, hidden)
            } else {
                Some(installation::paths_of_installed_tool(tool, hidden))
            }
        };
        let mut readable = paths_of(&real_path)?;
        if is_in_virtualenv(&path) {
            readable.extend(paths_of(&path)?);
        }
        // A script in `bin` may start the real tool from beside it, so the link comes last.
        if !is_system(&path) {
            readable.push(path.clone());
        }

        Some(Self {
            name: name.to_owned(),
            packages: installation::packages_key(base_name(name), [&path, &real_path]),
            path,
            readable,
            stamp: Stamp::of(&metadata),
        })
    }
}

fn find_on_path(name: &str) -> Option<PathBuf> {
    let search_path = std::env::var_os("PATH").unwrap_or_else(|| SYSTEM_PATH.join(":").into());
    std::env::split_paths(&search_path)
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(name))
        .filter(|path| is_executable(path))
        .find_map(|path| resolve_shim(name, path))
}

fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.mode() & 0o111 != 0)
}

fn is_in_virtualenv(tool: &Path) -> bool {
    let prefix = tool.parent().and_then(Path::parent);
    prefix.is_some_and(|prefix| prefix.join("pyvenv.cfg").exists())
}

/// Returns a tool's name without its folder and version, as `python` for `bin/python3.12`.
fn base_name(name: &str) -> &str {
    crate::text::names::file_name(name).trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
}

/// The tools that can be asked where they really are.
#[derive(Clone, Copy)]
enum ShimKind {
    Python,
    Node,
    Rust,
    Go,
    Java,
}

/// Returns the real tool if `path` is a shim that only chooses one, or else `path` itself.
///
/// A shim would be charged to every run as CPU time, and needs the user's home folder. It may have
/// no tool behind it.
fn resolve_shim(name: &str, path: PathBuf) -> Option<PathBuf> {
    let real_path = path.canonicalize().ok()?;
    let real_name = real_path.file_name()?.to_string_lossy();
    if real_name.ends_with("ccache") {
        return None;
    }
    let kind = match base_name(name) {
        "python" | "pypy" => ShimKind::Python,
        "node" => ShimKind::Node,
        "rustc" => ShimKind::Rust,
        "go" => ShimKind::Go,
        "java" | "javac" => ShimKind::Java,
        _ => return Some(path),
    };

    let is_shim = Blob::from(real_path.clone()).head(2).ok()? == b"#!"
        || !real_name.starts_with(base_name(name))
        || real_path.with_file_name("rustup").exists()
        || (cfg!(target_os = "macos") && path.starts_with("/usr/bin"));
    if !is_shim {
        return Some(path);
    }
    ask_real_path(kind, name, &path).filter(|path| is_executable(path))
}

/// Runs the shim of the tool `name` to learn where the real tool is.
fn ask_real_path(kind: ShimKind, name: &str, shim: &Path) -> Option<PathBuf> {
    let first_line = |arguments: &[&str]| {
        let stdout = run_unconfined(shim, arguments)?.stdout;
        let text = String::from_utf8_lossy(&stdout);
        Some(PathBuf::from(text.lines().next()?.trim()))
    };

    let home = match kind {
        ShimKind::Python => return first_line(&["-I", "-c", "import sys; print(sys.executable)"]),
        ShimKind::Node => return first_line(&["-p", "process.execPath"]),
        ShimKind::Rust => first_line(&["--print", "sysroot"])?,
        ShimKind::Go => first_line(&["env", "GOROOT"])?,
        ShimKind::Java => java_home(&shim.with_file_name("java"))?,
    };
    Some(home.join("bin").join(name))
}

fn java_home(java: &Path) -> Option<PathBuf> {
    let stderr = run_unconfined(java, &["-XshowSettings:properties", "-version"])?.stderr;
    String::from_utf8_lossy(&stderr)
        .lines()
        .find_map(|line| line.trim().strip_prefix("java.home = "))
        .map(PathBuf::from)
}

/// Runs a tool from `/`, so that no file of a stranger's repository can choose what it starts.
fn run_unconfined(tool: &Path, arguments: &[&str]) -> Option<std::process::Output> {
    std::process::Command::new(tool)
        .args(arguments)
        .current_dir("/")
        .stdin(Stdio::null())
        .output()
        .ok()
}
