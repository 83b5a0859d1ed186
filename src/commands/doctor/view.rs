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
    let (style, meaning) = match sandbox.level() {
        Level::Full => (
            GOOD,
            tr!(
                "namespaces, Landlock, seccomp and limits all work here",
                "네임스페이스, Landlock, seccomp, 자원 제한이 모두 동작합니다"
            ),
        ),
        Level::Light => (
            GOOD,
            tr!(
                "Landlock, seccomp and limits, without namespaces",
                "네임스페이스 없이 Landlock, seccomp, 자원 제한을 씁니다"
            ),
        ),
        Level::None => (
            WARNING,
            tr!(
                "limits only: programs can read and change your files",
                "자원 제한만 적용되어 프로그램이 파일을 읽고 바꿀 수 있습니다"
            ),
        ),
    };
    let mut facts = vec![vec![
        (BOLD, tr!("sandbox", "샌드박스")),
        (style, format!("{}: {meaning}", sandbox.level().name())),
    ]];
    for (stronger, why) in sandbox.shortfalls() {
        let (stronger, why) = (stronger.name(), why.translate());
        facts.push(vec![
            (PLAIN, String::new()),
            (
                PLAIN,
                tr!("not {stronger}: {why}", "{stronger} 불가: {why}"),
            ),
        ]);
    }
    facts.extend(sandbox.ceilings().commands().map(|ceilings| {
        let warning = tr!(
            "{ceilings}: a failure that this may have caused is a judge error",
            "{ceilings}: 이 때문일 수 있는 실패는 채점 오류가 됩니다"
        );
        vec![(BOLD, tr!("limits", "제한")), (WARNING, warning)]
    }));
    for (name, path) in [(tr!("root", "루트"), root), (tr!("cache", "캐시"), cache)] {
        facts.push(vec![(BOLD, name), (PLAIN, path.display().to_string())]);
    }
    format!(
        "{}\n{}",
        Columns::new(facts).draw(),
        Columns::new(languages.iter().map(language)).draw()
    )
}

fn language((name, health): &(&str, Health)) -> Vec<Cell> {
    let (status, detail) = match health {
        Health::Works(paths) => {
            let mut paths: Vec<_> = paths
                .iter()
                .map(|path| path.display().to_string())
                .collect();
            paths.dedup();
            ((GOOD, tr!("ok", "정상")), paths.join(", "))
        }
        Health::Untested => (
            (WARNING, tr!("untested", "미확인")),
            tr!("it has no `self_test`", "`self_test`가 없습니다"),
        ),
        Health::Missing(tool) => (
            (DIM, tr!("missing", "없음")),
            tr!("`{tool}` is not on PATH", "PATH에 `{tool}`이(가) 없습니다"),
        ),
        Health::Broken(why) => ((BAD, tr!("broken", "고장")), why.translate()),
    };
    vec![(BOLD, (*name).to_owned()), status, (PLAIN, detail)]
}
