//! Chooses the Korean particle that follows a value.
//!
//! A template gives both forms, as in `{name}을(를)`. Which is right depends on the last sound of the
//! value. That is known for Hangul and for numbers, and after anything else both forms stay.

/// Each pair as templates write it, with its form after a consonant and its form after a vowel.
const PAIRS: [(&str, &str, &str); 6] = [
    ("이(가)", "이", "가"),
    ("을(를)", "을", "를"),
    ("은(는)", "은", "는"),
    ("과(와)", "과", "와"),
    ("와(과)", "과", "와"),
    ("(으)로", "으로", "로"),
];
/// Quotes are not spoken, so they may stand between a value and its particle.
const CLOSING_QUOTES: [char; 2] = ['`', '”'];
const SPOKEN_DIGITS: [char; 10] = ['영', '일', '이', '삼', '사', '오', '육', '칠', '팔', '구'];

/// Unicode orders the syllables so that this many in a row differ only in their last consonant.
const FINALS: u32 = 28;
const NO_FINAL: u32 = 0;
const FINAL_RIEUL: u32 = 8;

/// Returns the part of a template that follows `value`, with the right form of a leading particle.
pub fn after(value: &str, rest: &str) -> String {
    let unquoted = rest.trim_start_matches(CLOSING_QUOTES);
    let quotes = &rest[..rest.len() - unquoted.len()];
    for (pair, after_consonant, after_vowel) in PAIRS {
        if let Some(tail) = unquoted.strip_prefix(pair)
            && let Some(last) = last_consonant(value)
        {
            let sounds_open = last == NO_FINAL || (last == FINAL_RIEUL && after_vowel == "로");
            let particle = if sounds_open {
                after_vowel
            } else {
                after_consonant
            };
            return format!("{quotes}{particle}{tail}");
        }
    }
    rest.to_owned()
}

fn last_consonant(value: &str) -> Option<u32> {
    let last = value.chars().next_back()?;
    let syllable = last
        .to_digit(10)
        .map_or(last, |digit| SPOKEN_DIGITS[digit as usize]);
    ('가'..='힣')
        .contains(&syllable)
        .then(|| (syllable as u32 - '가' as u32) % FINALS)
}

#[test]
fn a_particle_follows_the_last_sound_where_that_is_known() {
    for (value, rest, expected) in [
        ("꿀벌", "은(는) 없음", "은 없음"),
        ("개미", "`이(가) 없음", "`가 없음"),
        ("1000", "을(를)", "을"),
        ("1002", "와(과)", "와"),
        ("파일", "(으)로", "로"),
        ("3", "(으)로", "으로"),
        ("main.py", "을(를)", "을(를)"),
        ("", "을(를)", "을(를)"),
        ("개미", "의 풀이", "의 풀이"),
    ] {
        assert_eq!(after(value, rest), expected);
    }
}
