//! Reads a time as Moodle shows it in the teacher's language, such as `Monday, 9 March 2026, 11:59 PM`.

use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex_lite::Regex;

/// The months in English, German, French, Spanish, Portuguese, Italian and Dutch.
const MONTHS: [&str; 12] = [
    "jan january januar jänner janvier enero janeiro gennaio januari",
    "feb february februar février febrero fevereiro febbraio februari",
    "mar march märz mars marzo março maart",
    "apr april avril abril aprile",
    "may mai mayo maio maggio mei",
    "jun june juni juin junio junho giugno",
    "jul july juli juillet julio julho luglio",
    "aug august août agosto augustus",
    "sep sept september septembre septiembre setembro settembre",
    "oct october oktober octobre octubre outubro ottobre",
    "nov november novembre noviembre novembro",
    "dec december dezember décembre diciembre dezembro dicembre",
];

/// Returns what the clock showed, unless the text can be read in more than one way.
pub fn parse(text: &str) -> Option<DateTime> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r"(\d\d?) ?[:시时時] ?(\d\d)(?::(\d\d))?",
            r"(\d+) ?([월月])?",
        ]
        .map(|it| Regex::new(it).expect("valid"))
    });
    let (text, [time_pattern, number_pattern]) = (text.to_lowercase(), &*PATTERNS);
    let time = time_pattern.captures(&text)?;
    let [hour, minute, second] = [1, 2, 3].map(|at| {
        time.get(at)
            .and_then(|it| it.as_str().parse().ok())
            .unwrap_or(0)
    });
    let rest = time_pattern
        .replace(&text, " ")
        .replace(".m.", "m")
        .replace(". m.", "m");
    let words: Vec<_> = rest.split(|c: char| !c.is_alphabetic()).collect();
    let says = |word: &str, others: &[&str]| {
        words.contains(&word) || others.iter().any(|other| rest.contains(other))
    };
    let hour: i8 = match (
        says("am", &["오전", "午前", "上午"]),
        says("pm", &["오후", "午後", "下午"]),
    ) {
        (_, true) => hour % 12 + 12,
        (true, _) if hour == 12 => 0,
        _ => hour,
    };

    let (mut year, mut others) = (None, Vec::new());
    let mut month = (1..)
        .zip(MONTHS)
        .find(|(_, names)| names.split(' ').any(|it| words.contains(&it)))
        .map(|it| it.0);
    let mut is_year_first = false;
    for found in number_pattern.captures_iter(&rest) {
        match found[1].len() {
            4 => (year, is_year_first) = (found[1].parse().ok(), others.is_empty()),
            _ if found.get(2).is_some() => month = found[1].parse().ok(),
            _ => others.push(found[1].parse::<i8>().ok()?),
        }
    }
    let (month, day) = match (month, &others[..]) {
        (Some(month), &[day]) => (month, day),
        (None, &[first, second]) if is_year_first || second > 12 || first == second => {
            (first, second)
        }
        (None, &[first, second]) if first > 12 || rest.contains('.') => (second, first),
        _ => return None,
    };
    DateTime::new(year?, month, day, hour, minute, second, 0).ok()
}

#[test]
fn a_time_reads_the_same_in_each_language_and_an_ambiguous_one_not_at_all() {
    for text in [
        "Monday, 9 March 2026, 11:59 PM",
        "Monday, March 9, 2026, 11:59\u{202f}p.m.",
        "2026년 3월 09일, 월요일, 오후 11:59",
        "월요일, 9 3월 2026, 11:59 오후",
        "2026년 3월 9일(월요일) 23시 59분",
        "2026年 03月 9日(月曜日) 23:59",
        "Montag, 9. März 2026, 23:59",
        "lunes, 9 de marzo de 2026, 23:59",
        "2026-03-09 23:59:00",
        "09.03.2026 23:59",
    ] {
        assert_eq!(
            parse(text),
            DateTime::new(2026, 3, 9, 23, 59, 0, 0).ok(),
            "{text}"
        );
    }
    assert_eq!(
        parse("Tuesday, 10 March 2026, 12:05 AM"),
        DateTime::new(2026, 3, 10, 0, 5, 0, 0).ok()
    );
    for text in [
        "-",
        "3/9/2026 23:59",
        "9 maaliskuuta 2026, 23:59",
        "31 February 2026, 1:00",
        "9 March 2026",
    ] {
        assert_eq!(parse(text), None, "{text}");
    }
}
