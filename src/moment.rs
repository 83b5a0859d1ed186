//! A point in time, with the offset from UTC in which it is shown.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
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
    /// Parses a date with a time and an offset. Both are required, so that the text means the same
    /// moment on every machine.
    pub fn parse(text: &str) -> Option<Self> {
        let pieces = Pieces::parse(text).ok()?;
        let offset = pieces.to_numeric_offset()?;
        let local_time = pieces.date().to_datetime(pieces.time()?);
        let instant = offset.to_timestamp(local_time).ok()?;
        Some(Self { instant, offset })
    }

    /// Returns the moment at which a clock in this moment's time zone shows `local_time`.
    pub fn at_clock(self, local_time: DateTime) -> Option<Self> {
        let instant = self.offset.to_timestamp(local_time).ok()?;
        Some(Self { instant, ..self })
    }

    /// Returns the moment of a Unix time, in this moment's time zone.
    pub fn at_second(self, seconds: i64) -> Option<Self> {
        let instant = Timestamp::from_second(seconds).ok()?;
        Some(Self { instant, ..self })
    }

    pub fn unix_time(self) -> i64 {
        self.instant.as_second()
    }

    /// Returns how many days late this is, rounded up: 0 at `due`, and 1 a second later.
    pub fn days_after(self, due: Self) -> u64 {
        let seconds = self.instant.as_second() - due.instant.as_second();
        let seconds_late = u64::try_from(seconds).unwrap_or(0);
        seconds_late.div_ceil(SECONDS_IN_A_DAY)
    }

    /// Returns how many days lie between a date and this moment's own.
    pub fn days_from(self, date: Date) -> i64 {
        let own_date = self.offset.to_datetime(self.instant).date();
        own_date.duration_since(date).as_hours() / 24
    }

    /// Formats it for people, as in `2026-03-09 23:59:00 +09:00`.
    pub fn shown(self) -> String {
        let text = String::from(self).replace('T', " ");
        let (local_time, offset) = text.split_at(text.len() - "+09:00".len());
        format!("{local_time} {offset}")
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
    for text in ["2026-03-09", "2026-03-09T23:59:00", "2026-02-30T00:00Z"] {
        assert!(Moment::parse(text).is_none(), "{text}");
    }
}
