//! Puts results into the language of the reader. Nothing below `report/` knows which that is.

use std::sync::OnceLock;

use crate::discovery::MatchRule;
use crate::error::Diagnostic;
use crate::error::skip::SkipCode;
use crate::gradebook::{Basis, TimeSource};
use crate::message::{Locale, Message};
use crate::text::one_line;
use crate::verdict::Verdict;

static CHOSEN: OnceLock<Locale> = OnceLock::new();

/// Sets the locale for the whole process. Unless one is asked for, it follows the environment.
pub fn choose(asked: Option<Locale>) {
    CHOSEN.get_or_init(|| asked.unwrap_or_else(locale_of_environment));
}

fn locale_of_environment() -> Locale {
    let setting = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|value| !value.is_empty())
        .unwrap_or_default();
    match setting.split(['_', '-', '.']).next() {
        Some("ko") => Locale::Ko,
        _ => Locale::En,
    }
}

pub fn locale() -> Locale {
    CHOSEN.get().copied().unwrap_or(Locale::En)
}

/// Formats a report's own words in the reader's language. English comes first, then Korean.
macro_rules! tr {
    ($en:literal, $ko:literal $(,)?) => {
        match $crate::report::translate::locale() {
            $crate::message::Locale::En => format!($en),
            $crate::message::Locale::Ko => format!($ko),
        }
    };
}
pub(crate) use tr;

/// Something that can be said in the reader's language.
pub trait Translate {
    fn translate(&self) -> String;
}

impl Translate for Message {
    fn translate(&self) -> String {
        self.cause_in(locale())
    }
}

impl<T: Translate> Translate for Option<T> {
    fn translate(&self) -> String {
        self.as_ref().map(Translate::translate).unwrap_or_default()
    }
}

/// Returns a message's advice on how to fix what it reports. That may be empty.
pub fn help(why: &Message) -> String {
    why.help_in(locale()).unwrap_or_default()
}

/// Returns a message with its advice on a line below.
pub fn with_help(why: &Message) -> String {
    let cause = why.translate().replace('\n', "\n    ");
    let help = help(why);
    if help.is_empty() {
        return cause;
    }
    tr!("{cause}\n  help: {help}", "{cause}\n  해결: {help}")
}

impl Translate for Diagnostic {
    fn translate(&self) -> String {
        let path = one_line(&self.path.to_string_lossy());
        let why = with_help(&self.why);
        match self.line {
            Some(line) => format!("{path}:{line}: {why}"),
            None => format!("{path}: {why}"),
        }
    }
}

/// Returns a verdict's name in each language, indexed by [`Locale`].
pub fn verdict_names(verdict: Verdict) -> [&'static str; 2] {
    match verdict {
        Verdict::Ac => ["Accepted", "맞았습니다!!"],
        Verdict::Pe => ["Presentation error", "출력 형식이 잘못되었습니다"],
        Verdict::Wa => ["Wrong answer", "틀렸습니다"],
        Verdict::Tle => ["Time limit exceeded", "시간 초과"],
        Verdict::Mle => ["Memory limit exceeded", "메모리 초과"],
        Verdict::Ole => ["Output limit exceeded", "출력 초과"],
        Verdict::Re => ["Runtime error", "런타임 에러"],
        Verdict::Ce => ["Compile error", "컴파일 에러"],
        Verdict::Je => ["Judge error", "채점 오류"],
        Verdict::Skip => ["Skipped", "건너뜀"],
    }
}

impl Translate for Verdict {
    fn translate(&self) -> String {
        verdict_names(*self)[locale() as usize].to_owned()
    }
}

impl Translate for SkipCode {
    fn translate(&self) -> String {
        match self {
            Self::BrokenProblem => tr!("broken problem", "문제에 오류 있음"),
            Self::UnusableProblem => tr!("problem cannot be judged", "채점할 수 없는 문제"),
            Self::MissingToolchain => tr!("missing toolchain", "컴파일러 없음"),
            Self::UnknownProblem => tr!("unknown problem", "알 수 없는 문제"),
            Self::AmbiguousProblem => tr!("unclear problem", "문제가 불분명함"),
            Self::OtherJudge => tr!("for another judge", "다른 사이트의 문제"),
            Self::OtherProblem => tr!("for another problem", "다른 문제의 파일"),
            Self::UnsupportedLanguage => tr!("unsupported language", "지원하지 않는 언어"),
            Self::NoEntryPoint => tr!("no entry point", "main 없음"),
            Self::Empty => tr!("empty", "빈 파일"),
            Self::BuildOutput => tr!("build output", "빌드 결과물"),
            Self::Ignored => tr!("ignored by git", "git이 무시함"),
            Self::Hidden => tr!("hidden", "숨김 파일"),
            Self::Symlink => tr!("symbolic link", "심볼릭 링크"),
            Self::TooLarge => tr!("too large", "너무 큼"),
            Self::RefusedArchive => tr!("refused archive", "거부된 압축 파일"),
            Self::Unreadable => tr!("unreadable", "읽을 수 없음"),
            Self::OutsidePaths => tr!("outside the named paths", "지정한 경로 밖"),
            Self::SetAside => tr!("nobody's work", "제출물 아님"),
            Self::NotSource => tr!("not a program", "프로그램 아님"),
        }
    }
}

impl Translate for MatchRule {
    fn translate(&self) -> String {
        match self {
            Self::Given => tr!("only problem", "유일한 문제"),
            Self::Convention => tr!("exact path", "정해진 경로"),
            Self::Name => tr!("file name", "파일 이름"),
            Self::Folder => tr!("folder", "폴더"),
            Self::Title => tr!("title", "제목"),
            Self::Link => tr!("link", "링크"),
            Self::Samples => tr!("samples", "예제"),
            Self::Exception => tr!("exception", "예외"),
            Self::Part => tr!("its part", "구성 파일"),
        }
    }
}

impl Translate for Basis {
    fn translate(&self) -> String {
        match self {
            Self::Committed => tr!("its tests", "출제자 테스트"),
            Self::Generated => tr!("generated tests", "생성된 테스트"),
            Self::Samples => tr!("samples only", "예제만"),
            Self::Vote => tr!("members' vote", "멤버 다수결"),
        }
    }
}

impl Translate for TimeSource {
    fn translate(&self) -> String {
        match self {
            Self::Download => tr!("the download", "내려받은 파일"),
            Self::Worksheet => tr!("the worksheet", "워크시트"),
            Self::Exception => tr!("an exception", "예외"),
            Self::Git => "git".to_owned(),
        }
    }
}
