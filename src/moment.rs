//! A point in time, with the offset from UTC in which it is shown.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

const SECONDS_IN_A_DAY: u64 = 24 * 60 * 60;

/// A time such as `2026-03-09T23:59:00+09:00`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
pub struct Moment {
    instant: Timestamp,
    offset: Offset,
}

impl Moment {
    /// Reads a date with a time and an offset. Without either, it would be another moment on each machine.
    pub fn parse(text: &str) -> Option<Self> {
        let pieces = Pieces::parse(text).ok()?;
        let offset = pieces.to_numeric_offset()?;
        Some(Self {
            instant: offset
                .to_timestamp(pieces.date().to_datetime(pieces.time()?))
                .ok()?,
            offset,
        })
    }

    /// Returns the moment at which a clock in this one's zone shows `clock`.
    pub fn at_clock(self, clock: DateTime) -> Option<Self> {
        Some(Self {
            instant: self.offset.to_timestamp(clock).ok()?,
            ..self
        })
    }

    /// Returns the moment so many seconds after the start of 1970, in this one's zone.
    pub fn at_second(self, second: i64) -> Option<Self> {
        Some(Self {
            instant: Timestamp::from_second(second).ok()?,
            ..self
        })
    }

    /// Returns how many days have begun since `due`, which is 0 at that very second.
    pub fn days_after(self, due: Self) -> u64 {
        u64::try_from(self.instant.as_second() - due.instant.as_second())
            .unwrap_or(0)
            .div_ceil(SECONDS_IN_A_DAY)
    }

    /// Returns it as people read it.
    pub fn shown(self) -> String {
        let text = String::from(self).replace('T', " ");
        let (clock, offset) = text.split_at(text.len() - "+09:00".len());
        format!("{clock} {offset}")
    }
}

impl From<Moment> for String {
    fn from(moment: Moment) -> Self {
        moment
            .instant
            .display_with_offset(moment.offset)
            .to_string()
    }
}

impl TryFrom<String> for Moment {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or(text)
    }
}

#[test]
fn a_day_begins_one_second_after_the_deadline_in_any_zone() {
    let due = Moment::parse("2026-03-09T23:59:00+09:00").unwrap();
    for (time, days) in [
        ("2026-03-01T00:00:00+09:00", 0),
        ("2026-03-09T14:59:00Z", 0),
        ("2026-03-09T06:59:01-08:00", 1),
        ("2026-03-10 23:59+09:00", 1),
        ("2026-03-10T23:59:01+09:00", 2),
    ] {
        assert_eq!(Moment::parse(time).unwrap().days_after(due), days, "{time}");
    }
    assert!(
        ["2026-03-09", "2026-03-09T23:59:00", "2026-02-30T00:00Z"]
            .map(Moment::parse)
            .iter()
            .all(Option::is_none)
    );
}
