//! What `show` prints of a function's bounds: how each line was read, and what follows from that.

use std::path::Path;

use crate::bounds::{ArgumentBounds, Reading};
use crate::course::{Problem, StatedBounds};
use crate::report::terminal::style::{BOLD, paint};
use crate::report::translate::tr;
use crate::text::{names, one_line, shell_word};

pub fn section(problem: &Problem, bounds: &ArgumentBounds, root: &Path) -> String {
    let mut lines = vec![paint(BOLD, &tr!("Bounds", "범위"))];
    for line in &bounds.lines {
        let (mark, reading) = match &line.reading {
            Reading::Understood(clauses) if clauses.is_empty() => {
                ('·', tr!("no condition", "조건 아님"))
            }
            Reading::Understood(clauses) => ('✓', clauses.join("; ")),
            Reading::NotUnderstood => ('?', tr!("not understood", "이해하지 못함")),
            Reading::Contradicted(number) => (
                '?',
                tr!(
                    "as it was read, sample {number} breaks it",
                    "읽은 대로라면 예제 {number}에 어긋남"
                ),
            ),
        };
        if reading == line.text {
            lines.push(one_line(&format!("{mark} {reading}")));
        } else {
            lines.push(one_line(&format!("{mark} {}  →  {reading}", line.text)));
        }
    }
    for name in &bounds.unbounded {
        lines.push(one_line(&tr!(
            "? nothing says what {name} may be",
            "? {name}에 올 수 있는 값이 나와 있지 않음"
        )));
    }

    lines.push(if problem.doubts_on_bounds().is_empty() {
        tr!(
            "Inputs within these bounds may decide verdicts.",
            "이 범위 안의 입력은 채점에 쓸 수 있습니다."
        )
    } else {
        tr!(
            "Inputs within these bounds may be invalid, so they give only leads.",
            "이 범위 안의 입력도 유효하지 않을 수 있어, 단서로만 씁니다."
        )
    });
    lines.extend(
        problem
            .stated_bounds
            .as_ref()
            .map(|stated| how_to_correct(&problem.id, stated, root)),
    );
    lines.join("\n")
}

fn how_to_correct(id: &str, stated: &StatedBounds, root: &Path) -> String {
    match stated {
        StatedBounds::InFile { path, .. } => {
            let path = one_line(&names::shown(path, root));
            tr!(
                "To correct them, edit {path}",
                "고치려면 {path} 파일을 수정하세요"
            )
        }
        StatedBounds::InStatement { readme, .. } => {
            let command = format!(
                "banrye new {} --from {}",
                shell_word(id),
                shell_word(&readme.to_string_lossy())
            );
            tr!(
                "To correct them, this writes them into a bounds.txt: {command}",
                "고치려면 다음 명령으로 bounds.txt를 만드세요: {command}"
            )
        }
    }
}
