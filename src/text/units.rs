//! Times and sizes, as people type them and as we print them.

use std::time::Duration;

use crate::message;
use crate::message::Message;

pub const KIB: u64 = 1024;
pub const MIB: u64 = 1024 * KIB;
pub const GIB: u64 = 1024 * MIB;

const MIN_SECONDS: f64 = 0.001;
const MAX_SECONDS: f64 = 24.0 * 3600.0;
const MAX_SIZE: u64 = 1024 * GIB;

/// Parses a time. A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, Message> {
    let invalid = || message::not_a_time(text);
    let (number, unit) = number_and_unit(text).ok_or_else(invalid)?;
    let seconds = match unit.as_str() {
        "" | "s" | "sec" | "secs" | "second" | "seconds" | "초" => number,
        "ms" | "msec" | "millisecond" | "milliseconds" => number / 1000.0,
        "m" | "min" | "mins" | "minute" | "minutes" | "분" => number * 60.0,
        "h" | "hour" | "hours" | "시간" => number * 3600.0,
        _ => return Err(invalid()),
    };

    if !(MIN_SECONDS..=MAX_SECONDS).contains(&seconds) {
        return Err(invalid());
    }
    Ok(Duration::from_secs_f64(seconds))
}

/// Parses a size. A bare number is MiB. So is `MB`, as on the judges that people copy limits from.
pub fn parse_size(text: &str) -> Result<u64, Message> {
    let invalid = || message::not_a_size(text);
    let (number, unit) = number_and_unit(text).ok_or_else(invalid)?;
    let scale = match unit.strip_suffix('s').unwrap_or(&unit) {
        "b" | "byte" => 1,
        "k" | "kb" | "kib" | "kilobyte" => KIB,
        "" | "m" | "mb" | "mib" | "megabyte" => MIB,
        "g" | "gb" | "gib" | "gigabyte" => GIB,
        _ => return Err(invalid()),
    };

    let bytes = (number * scale as f64) as u64;
    if !(1..=MAX_SIZE).contains(&bytes) {
        return Err(invalid());
    }
    Ok(bytes)
}

/// Splits `1.5 GB` into a positive number and a unit in lower case.
fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let unit_start = text
        .find(|c: char| !c.is_ascii_digit() && c != '.')
        .unwrap_or(text.len());
    let (digits, unit) = text.split_at(unit_start);
    let number = digits.parse().ok().filter(|&number| number > 0.0)?;
    Some((number, unit.trim().to_lowercase()))
}

/// Rounds a number, and drops the zeros at the end of its fraction.
fn rounded(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

pub fn show_time(time: Duration) -> String {
    if time < Duration::from_secs(1) {
        format!("{} ms", time.as_millis())
    } else {
        format!("{} s", rounded(time.as_secs_f64(), 2))
    }
}

pub fn show_size(bytes: u64) -> String {
    match bytes {
        0..KIB => format!("{bytes} B"),
        KIB..MIB => format!("{} KiB", rounded(bytes as f64 / KIB as f64, 1)),
        _ => format!("{} MiB", rounded(bytes as f64 / MIB as f64, 1)),
    }
}

pub fn millis(time: Duration) -> u64 {
    u64::try_from(time.as_millis()).unwrap_or(u64::MAX)
}
