//! The pages of a hand-out, in the reader's language: the instructions, and each problem's statement.

use html_escape::{encode_double_quoted_attribute, encode_text};

use super::contents::HandedProblem;
use crate::course::layout::{STARTER, TESTS};
use crate::course::{ANY_FUNCTION, Assignment, Languages, Problem, WordChoice};
use crate::files::blob::Blob;
use crate::judge::problem_info;
use crate::message;
use crate::report::grades;
use crate::report::html::{plain, statement};
use crate::report::translate::{Translate, locale, tr};
use crate::text::units::{show_size, show_time};
use crate::text::{one_line, shell_word};

pub const STATEMENT_PAGE: &str = "statement.html";

/// Returns the instructions as a page that leads to the statements, and as plain text.
pub fn instructions(assignment: &Assignment, handed: &[HandedProblem]) -> [(String, Blob); 2] {
    let terms = grades::terms(assignment);
    let steps = steps(handed);
    let mut links = String::new();
    let mut lines = vec![terms.clone(), String::new()];
    for HandedProblem {
        problem, folder, ..
    } in handed
    {
        let name = full_name(problem);
        let path = format!("{folder}/{STATEMENT_PAGE}");
        let address = path.replace('%', "%25").replace('#', "%23");
        let address = encode_double_quoted_attribute(&address);
        links += &format!(
            "<li><a href=\"{address}\">{}</a></li>\n",
            encode_text(&name)
        );
        lines.push(format!("{name}: {path}"));
    }
    lines.push(String::new());
    lines.extend(steps.iter().map(|step| format!("- {step}")));

    let body = format!(
        "{}<div class=\"card\"><ul>\n{links}</ul></div>\n{}",
        plain::paragraphs(&[terms]),
        plain::paragraphs(&steps)
    );
    let page = plain::page(&tr!("Assignment", "과제"), &assignment.name, &body);
    let text: String = lines.iter().map(|line| one_line(line) + "\n").collect();
    [
        ("index.html".to_owned(), page.into()),
        ("README.txt".to_owned(), text.into()),
    ]
}

fn steps(handed: &[HandedProblem]) -> Vec<String> {
    let first = &handed[0];
    let id = shell_word(&first.problem.id);
    let samples = format!("{}/{TESTS}/sample", first.folder);
    let stem = first.folder.rsplit('/').next().unwrap_or_default();
    let file = shell_word(&format!("{stem}.py"));

    let mut steps = vec![tr!(
        "Write one program for each problem, and name its file after the problem, as in `{file}`.",
        "문제마다 프로그램을 하나씩 만들고, 파일 이름은 `{file}`처럼 문제 이름으로 하세요."
    )];
    if handed.iter().any(|it| !it.problem.starters.is_empty()) {
        steps.push(tr!(
            "Where a problem has a folder `{STARTER}`, copy its files out and start from them.",
            "문제에 `{STARTER}` 폴더가 있으면 그 파일을 밖으로 복사해서 시작하세요."
        ));
    }
    steps.push(tr!(
        "To try a program on the samples, run `banrye run {file} -p {id}` in this folder.",
        "예제로 확인하려면 이 폴더에서 `banrye run {file} -p {id}` 명령을 실행하세요."
    ));
    steps.push(if first.problem.rules.call.is_some() {
        tr!(
            "Without banrye, call your function with the arguments in `{samples}/1.in`, and compare what it returns with `1.ans`.",
            "banrye가 없으면 `{samples}/1.in` 파일에 적힌 인자로 함수를 호출하고, 반환값을 `1.ans` 파일과 비교하세요."
        )
    } else {
        tr!(
            "Without banrye, give your program the file `{samples}/1.in` as its input, and compare what it prints with `1.ans`.",
            "banrye가 없으면 `{samples}/1.in` 파일을 입력으로 주고, 출력을 `1.ans` 파일과 비교하세요."
        )
    });
    if handed.iter().any(|it| it.problem.secret_tests_follow) {
        steps.push(tr!(
            "Your grade also depends on secret tests, so try inputs of your own, such as the smallest and the largest.",
            "성적은 비공개 테스트로도 매깁니다. 가장 작은 입력과 가장 큰 입력도 직접 만들어 확인하세요."
        ));
    }
    steps.push(tr!(
        "Hand in only your own source files, with your student number and your name in the name of the file or of its zip.",
        "직접 작성한 소스 파일만 내세요. 파일이나 압축 파일의 이름에는 학번과 이름을 넣으세요."
    ));
    steps
}

fn full_name(problem: &Problem) -> String {
    let title = problem.title.get(locale()).map_or("", String::as_str);
    one_line(format!("{} {title}", problem.id).trim_end())
}

/// Returns a problem's page, which shows those `images` that lie beside it.
pub fn statement(problem: &Problem, images: &[String], languages: &Languages) -> String {
    let mut notes = rules(problem);
    notes.extend(allowances(problem, languages));
    if problem.secret_tests_follow {
        notes.push(tr!(
            "It is graded on secret tests too.",
            "비공개 테스트로도 채점합니다."
        ));
    }
    let body = format!(
        "<div class=\"card statement\">{}</div>\n{}",
        statement::with_images(&problem_info(problem, false), images),
        plain::paragraphs(&notes)
    );
    plain::page(&tr!("Problem", "문제"), &full_name(problem), &body)
}

fn rules(problem: &Problem) -> Vec<String> {
    let rules = &problem.rules;
    let quoted = |entries: &[WordChoice]| {
        let either = tr!("` or `", "` 또는 `");
        let all: Vec<_> = entries
            .iter()
            .map(|entry| format!("`{}`", entry.0.join(&either)))
            .collect();
        all.join(", ")
    };

    let mut lines = Vec::new();
    if !rules.words.forbidden.is_empty() {
        let words = quoted(&rules.words.forbidden);
        lines.push(tr!(
            "Your source must not use {words}.",
            "소스에 쓸 수 없는 것: {words}"
        ));
    }
    if !rules.words.required.is_empty() {
        let words = quoted(&rules.words.required);
        lines.push(tr!(
            "Your source must use {words}.",
            "소스에 꼭 써야 하는 것: {words}"
        ));
    }
    if !rules.languages.is_empty() {
        lines.push(message::language_not_taken(rules.languages.join(", ")).translate());
    }
    if let Some(size) = rules.code_limit.map(show_size) {
        lines.push(tr!(
            "Your source may have at most {size}.",
            "소스 크기 제한: {size}"
        ));
    }
    if let Some(call) = &rules.call {
        let name = if call.function == ANY_FUNCTION {
            "f"
        } else {
            &call.function
        };
        let parameters = if call.parameters.is_empty() {
            "…".to_owned()
        } else {
            call.parameters.join(", ")
        };
        lines.push(tr!(
            "Write the function `{name}({parameters})`. Each line of a sample's input is one argument, and its output is the value to return.",
            "함수 `{name}({parameters})`를 작성하세요. 예제 입력의 각 줄은 인자 하나이고, 예제 출력은 반환할 값입니다."
        ));
    }
    if !problem.checkers.is_empty() {
        lines.push(tr!(
            "A program checks your output, so one that differs from a sample's may be right too.",
            "출력은 채점 프로그램이 확인하므로, 예제 출력과 달라도 정답일 수 있습니다."
        ));
    }
    lines
}

/// Returns a sentence with the limits of each language that gets more time than the problem states.
fn allowances(problem: &Problem, languages: &Languages) -> Option<String> {
    let rules = &problem.rules;
    let mut parts = Vec::new();
    for language in languages.all() {
        let allowed = language.allow(rules.budget, rules);
        if allowed.time != rules.budget.time {
            let limits = [show_time(allowed.time), show_size(allowed.memory)];
            parts.push(format!("{} {}", language.title, limits.join(" / ")));
        }
    }
    let list = parts.join(", ");
    (!parts.is_empty()).then(|| {
        tr!(
            "Slower languages get more: {list}.",
            "느린 언어의 제한: {list}"
        )
    })
}
