//! What `doctor` prints.

use std::path::{Path, PathBuf};

use crate::message::Message;
use crate::report::terminal::style::{BAD, BOLD, Cell, Columns, DIM, GOOD, PLAIN, WARNING};
use crate::report::translate::{Translate, tr};
use crate::sandbox::{Level, Sandbox};

/// Whether a language can be used here.
pub enum Health {
    /// It works, with the tools at these paths.
    Works(Vec<PathBuf>),
    Untested,
    /// A tool of this name is not installed.
    Missing(String),
    Broken(Message),
}

pub fn machine(
    sandbox: &Sandbox,
    root: &Path,
    cache: &Path,
    languages: &[(&str, Health)],
) -> String {
    let mut settings = sandbox_rows(sandbox);
    for (name, path) in [(tr!("root", "루트"), root), (tr!("cache", "캐시"), cache)] {
        settings.push(vec![
            Cell::new(BOLD, name),
            Cell::new(PLAIN, path.to_string_lossy()),
        ]);
    }
    let languages = languages
        .iter()
        .map(|(name, health)| language_row(name, health))
        .collect();

    let settings = Columns::new(settings).draw();
    let languages = Columns::new(languages).draw();
    format!("{settings}\n{languages}")
}

fn sandbox_rows(sandbox: &Sandbox) -> Vec<Vec<Cell>> {
    let level = sandbox.level();
    let style = if level == Level::None { WARNING } else { GOOD };
    let mut rows = vec![vec![
        Cell::new(BOLD, tr!("sandbox", "샌드박스")),
        Cell::new(
            style,
            format!("{}: {}", level.name(), describe_level(level)),
        ),
    ]];

    for (stronger, why) in sandbox.shortfalls() {
        let stronger = stronger.name();
        let why = why.translate();
        let text = tr!("not {stronger}: {why}", "{stronger} 불가: {why}");
        rows.push(vec![Cell::new(PLAIN, ""), Cell::new(PLAIN, text)]);
    }

    if let Some(ulimits) = sandbox.ulimits().commands() {
        let warning = tr!(
            "{ulimits}: a failure that this may have caused is a judge error",
            "{ulimits}: 이 때문일 수 있는 실패는 채점 오류가 됩니다"
        );
        rows.push(vec![
            Cell::new(BOLD, tr!("limits", "제한")),
            Cell::new(WARNING, warning),
        ]);
    }
    rows
}

fn describe_level(level: Level) -> String {
    match level {
        Level::Full => tr!(
            "namespaces, Landlock, seccomp and limits all work here",
            "네임스페이스, Landlock, seccomp, 자원 제한이 모두 동작합니다"
        ),
        Level::Light => tr!(
            "Landlock, seccomp and limits, without namespaces",
            "네임스페이스 없이 Landlock, seccomp, 자원 제한을 씁니다"
        ),
        Level::None => tr!(
            "limits only: programs can read and change your files",
            "자원 제한만 적용되어 프로그램이 파일을 읽고 바꿀 수 있습니다"
        ),
    }
}

fn language_row(name: &str, health: &Health) -> Vec<Cell> {
    let status = match health {
        Health::Works(_) => Cell::new(GOOD, tr!("ok", "정상")),
        Health::Untested => Cell::new(WARNING, tr!("untested", "미확인")),
        Health::Missing(_) => Cell::new(DIM, tr!("missing", "없음")),
        Health::Broken(_) => Cell::new(BAD, tr!("broken", "고장")),
    };
    let detail = match health {
        Health::Works(paths) => {
            let mut paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
            paths.dedup();
            paths.join(", ")
        }
        Health::Untested => tr!("it has no `self_test`", "`self_test`가 없습니다"),
        Health::Missing(tool) => tr!("`{tool}` is not on PATH", "PATH에 `{tool}` 명령이 없습니다"),
        Health::Broken(why) => why.translate(),
    };
    vec![Cell::new(BOLD, name), status, Cell::new(PLAIN, detail)]
}
