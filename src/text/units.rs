//! Times and sizes, as people type them and as we print them.

use std::time::Duration;

use crate::message;
use crate::message::Message;

pub const KIB: u64 = 1024;
pub const MIB: u64 = 1024 * KIB;
pub const GIB: u64 = 1024 * MIB;

fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let split = text
        .find(|c: char| !c.is_ascii_digit() && c != '.')
        .unwrap_or(text.len());
    let number = text[..split].parse().ok().filter(|&number| number > 0.0)?;
    Some((number, text[split..].trim().to_lowercase()))
}

/// Parses a time. A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, Message> {
    let seconds = number_and_unit(text).and_then(|(number, unit)| match unit.as_str() {
        "" | "s" | "sec" | "secs" | "second" | "seconds" | "초" => Some(number),
        "ms" | "msec" | "millisecond" | "milliseconds" => Some(number / 1000.0),
        "m" | "min" | "mins" | "minute" | "minutes" | "분" => Some(number * 60.0),
        "h" | "hour" | "hours" | "시간" => Some(number * 3600.0),
        _ => None,
    });
    match seconds {
        Some(seconds) if (0.001..=86_400.0).contains(&seconds) => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err(message::not_a_time(text)),
    }
}

/// Parses a size. A bare number is MiB, and so is `MB`, as on the judges that people copy limits from.
pub fn parse_size(text: &str) -> Result<u64, Message> {
    let bytes = number_and_unit(text).and_then(|(number, unit)| {
        let scale = match unit.strip_suffix('s').unwrap_or(&unit) {
            "b" | "byte" => 1,
            "k" | "kb" | "kib" | "kilobyte" => KIB,
            "" | "m" | "mb" | "mib" | "megabyte" => MIB,
            "g" | "gb" | "gib" | "gigabyte" => GIB,
            _ => return None,
        };
        Some((number * scale as f64) as u64)
    });
    match bytes {
        Some(bytes) if (1..=1024 * GIB).contains(&bytes) => Ok(bytes),
        _ => Err(message::not_a_size(text)),
    }
}

fn trimmed(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

pub fn show_time(time: Duration) -> String {
    if time < Duration::from_secs(1) {
        format!("{} ms", time.as_millis())
    } else {
        format!("{} s", trimmed(time.as_secs_f64(), 2))
    }
}

pub fn show_size(bytes: u64) -> String {
    match bytes {
        0..KIB => format!("{bytes} B"),
        KIB..MIB => format!("{} KiB", trimmed(bytes as f64 / KIB as f64, 1)),
        _ => format!("{} MiB", trimmed(bytes as f64 / MIB as f64, 1)),
    }
}

pub fn millis(time: Duration) -> u64 {
    u64::try_from(time.as_millis()).unwrap_or(u64::MAX)
}
