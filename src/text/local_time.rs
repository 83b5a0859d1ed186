//! Reads a time as Moodle or a spreadsheet shows it in the teacher's language, such as
//! `Monday, 9 March 2026, 11:59 PM`.

use std::sync::LazyLock;

use jiff::civil::{Date, DateTime, Time};
use regex_lite::Regex;

/// The months in English, German, French, Spanish, Portuguese, Italian and Dutch.
const MONTHS: [&str; 12] = [
    "jan january januar jänner janvier enero janeiro gennaio januari janv ene gen",
    "feb february februar février febrero fevereiro febbraio februari févr fev",
    "mar march märz mars marzo março maart mär mrt",
    "apr april avril abril aprile abr avr",
    "may mai mayo maio maggio mei mag",
    "jun june juni juin junio junho giugno giu",
    "jul july juli juillet julio julho luglio juil lug",
    "aug august août agosto augustus ago",
    "sep sept september septembre septiembre setembro settembre set",
    "oct october oktober octobre octubre outubro ottobre okt out ott",
    "nov november novembre noviembre novembro",
    "dec december dezember décembre diciembre dezembro dicembre dez déc dic",
];

/// The Korean, Japanese and Chinese words for AM and for PM.
const CJK_AM: [&str; 3] = ["오전", "午前", "上午"];
const CJK_PM: [&str; 3] = ["오후", "午後", "下午"];

/// Captures the hour, the minute and perhaps the second.
static TIME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\d\d?) ?[:시时時] ?(\d\d)(?::(\d\d))?").expect("valid"));

/// Captures a number, and the sign for "month" if that follows it.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(\d+) ?([월月])?").expect("valid"));

/// Returns whether a text has a time of day and a year in it, whether or not it can be read.
pub fn is_mentioned(text: &str) -> bool {
    TIME.is_match(text)
        && NUMBER
            .captures_iter(text)
            .any(|groups| groups[1].len() == 4)
}

/// Returns the local time, unless the text is none or can be read in more than one way.
pub fn parse(text: &str) -> Option<DateTime> {
    let text = text.to_lowercase();
    let time = TIME.captures(&text)?;
    let time_part = |group: usize| -> i8 {
        time.get(group)
            .and_then(|digits| digits.as_str().parse().ok())
            .unwrap_or(0)
    };

    // `p.m.` and `p. m.` become `pm`.
    let rest = TIME
        .replace(&text, " ")
        .replace(".m.", "m")
        .replace(". m.", "m");
    let words: Vec<&str> = rest.split(|c: char| !c.is_alphabetic()).collect();
    let is_am = words.contains(&"am") || CJK_AM.iter().any(|word| rest.contains(word));
    let is_pm = words.contains(&"pm") || CJK_PM.iter().any(|word| rest.contains(word));
    let hour = match time_part(1) {
        hour if is_pm => hour % 12 + 12,
        12 if is_am => 0,
        hour => hour,
    };

    let date = parse_date(&rest, &words)?;
    let time = Time::new(hour, time_part(2), time_part(3), 0).ok()?;
    Some(date.to_datetime(time))
}

/// Reads the date from a text that has no time in it, and whose words are `words`.
fn parse_date(text: &str, words: &[&str]) -> Option<Date> {
    let mut year = None;
    let mut is_year_first = false;
    let mut month = named_month(words);
    let mut other_numbers: Vec<i8> = Vec::new();
    for groups in NUMBER.captures_iter(text) {
        let digits = &groups[1];
        let has_month_sign = groups.get(2).is_some();
        if digits.len() == 4 {
            year = digits.parse().ok();
            is_year_first = other_numbers.is_empty();
        } else if has_month_sign {
            month = digits.parse().ok();
        } else {
            other_numbers.push(digits.parse().ok()?);
        }
    }

    let year = year?;
    match (month, &other_numbers[..]) {
        (Some(month), &[day]) => Date::new(year, month, day).ok(),
        (None, &[month, day]) if is_year_first || day > 12 || month == day => {
            Date::new(year, month, day).ok()
        }
        (None, &[day, month]) if day > 12 || text.contains('.') => Date::new(year, month, day).ok(),
        _ => None,
    }
}

/// Returns the number, from 1, of the month whose name is among the words.
fn named_month(words: &[&str]) -> Option<i8> {
    let mut months: Vec<i8> = Vec::new();
    for (number, names) in (1..).zip(MONTHS) {
        if names.split(' ').any(|name| words.contains(&name)) {
            months.push(number);
        }
    }
    // `mar.` is also short for Tuesday in French, Spanish and Italian.
    if months.len() > 1 && words.contains(&"mar") {
        months.retain(|&month| month != 3);
    }
    months.first().copied()
}

#[test]
fn every_short_name_of_a_month_is_read_beside_a_short_weekday() {
    for names in [
        "jan. fev. mar. abr. mai. jun. jul. ago. set. out. nov. dez.",
        "ene. feb. mar. abr. may. jun. jul. ago. sept. oct. nov. dic.",
        "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
        "gen feb mar apr mag giu lug ago set ott nov dic",
        "jan feb mrt apr mei jun jul aug sep okt nov dec",
    ] {
        for (month, name) in (1..).zip(names.split(' ')) {
            let time = parse(&format!("mar., 2 {name} 2026, 20:00"));
            assert_eq!(
                time,
                DateTime::new(2026, month, 2, 20, 0, 0, 0).ok(),
                "{name}"
            );
        }
    }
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
