//! When a window that a cron line opens is open.

use std::time::Duration;

use croner::{
    Cron,
    parser::{CronParser, FixedTimeRule, Seconds, Year},
};
use jiff::Timestamp;
use jiff1::{ZonedDateTime, tz::TimeZone};

use crate::{
    api::{
        common::Window,
        reason::{Explanation, Reason},
    },
    engine::model::text,
};

/// A search for a time looks at this many openings and closings.
pub const SEARCH_LIMIT: usize = 100;

pub struct Recurrence {
    cron: Cron,
    zone: TimeZone,
    length: Duration,
}

impl Recurrence {
    /// The windows of the list `spec.<field>`.
    pub fn all<'a>(
        field: &str,
        windows: impl IntoIterator<Item = &'a Window>,
        now: Timestamp,
    ) -> Result<Vec<Self>, Explanation> {
        let read = |(index, window)| {
            Self::new(window, now)
                .map_err(|fault| Reason::InvalidSpec.because(format!("spec.{field}[{index}].{fault}")))
        };
        windows.into_iter().enumerate().map(read).collect()
    }

    fn new(Window { schedule, duration, time_zone }: &Window, now: Timestamp) -> Result<Self, String> {
        // As in cron, a time of day opens once even where a clock change skips or repeats it.
        let parser = CronParser::builder().seconds(Seconds::Disallowed).year(Year::Disallowed);
        let cron = parser.fixed_time_rule(FixedTimeRule::NoWildcard).build().parse(schedule).map_err(|error| {
            format!(
                "schedule can't be read ({}). Write minute, hour, day of the month, month and day of the week, such as \"0 22 * * SAT\".",
                text::clip(&error.to_string(), 200)
            )
        })?;
        let name = time_zone.as_deref().unwrap_or("UTC");
        let zone = TimeZone::get(name).map_err(|_| {
            format!("timeZone is {name}, which is no time zone. Write a name such as Europe/Paris or America/New_York.")
        })?;
        let window = Self { cron, zone, length: (*duration).into() };
        match window.next_opening(now) {
            Some(_) => Ok(window),
            None => Err(format!("schedule is \"{schedule}\", and there is no such day. Correct the day or the month.")),
        }
    }

    fn local(&self, time: Timestamp) -> Option<ZonedDateTime> {
        Some(jiff1::Timestamp::from_second(time.as_second()).ok()?.to_zoned_datetime(self.zone.clone()))
    }

    /// The first opening after `time`.
    pub fn next_opening(&self, time: Timestamp) -> Option<Timestamp> {
        let next = self.cron.find_next_occurrence(&self.local(time)?, false).ok()?;
        Timestamp::from_second(next.timestamp().as_second()).ok()
    }

    /// When it closes, if it is open at `time`.
    pub fn closing(&self, time: Timestamp) -> Option<Timestamp> {
        let last = self.cron.find_previous_occurrence(&self.local(time)?, true).ok()?;
        let opening = Timestamp::from_second(last.timestamp().as_second()).ok()?;
        opening.checked_add(self.length).ok().filter(|closing| *closing > time)
    }

    /// A time as people in the window's zone would write it.
    pub fn show(&self, time: Timestamp) -> String {
        self.local(time).map(|local| local.strftime("%a %Y-%m-%d %H:%M %Z").to_string()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn window(schedule: &str, duration: &str, zone: &str) -> Result<Recurrence, String> {
        let window = serde_json::from_value(json!({"schedule": schedule, "duration": duration, "timeZone": zone}));
        Recurrence::new(&window.unwrap(), "2027-01-01T00:00Z".parse().unwrap())
    }

    /// The spans in which it is open, in UTC, found by asking at every minute of three days.
    fn spans(window: &Recurrence, first_day: &str) -> Vec<String> {
        let start: Timestamp = format!("{first_day}T00:00Z").parse().unwrap();
        let (mut spans, mut opened) = (Vec::new(), None);
        for time in (0..3 * 1440).map(|minute| start + Duration::from_mins(minute)) {
            match (window.closing(time), opened) {
                (Some(_), None) => {
                    assert_eq!(window.next_opening(time - Duration::from_millis(1500)), Some(time));
                    opened = Some(time);
                }
                (None, Some(since)) => {
                    spans.push(format!("{}-{}", since.strftime("%d %H:%M"), time.strftime("%H:%M")));
                    opened = None;
                }
                _ => {}
            }
        }
        spans
    }

    #[test]
    fn a_time_that_the_spring_change_skips_opens_as_soon_as_the_clocks_have_jumped() {
        let nightly = window("30 2 * * *", "1h", "Europe/Paris").unwrap();
        assert_eq!(spans(&nightly, "2027-03-27"), ["27 01:30-02:30", "28 01:00-02:00", "29 00:30-01:30"]);
        let twice = window("30 2,14 28 * *", "1h", "Europe/Paris").unwrap();
        assert_eq!(spans(&twice, "2027-03-27"), ["28 01:00-02:00", "28 12:30-13:30"]);
    }

    #[test]
    fn a_time_that_the_autumn_change_repeats_opens_once() {
        let nightly = window("30 2 * * *", "20m", "Europe/Paris").unwrap();
        assert_eq!(spans(&nightly, "2027-10-30"), ["30 00:30-00:50", "31 00:30-00:50", "01 01:30-01:50"]);
    }

    #[test]
    fn a_duration_is_real_time_across_both_changes() {
        let saturday = window("0 22 * * SAT", "6h", "Europe/Paris").unwrap();
        assert_eq!(spans(&saturday, "2027-03-27"), ["27 21:00-03:00"]);
        assert_eq!(spans(&saturday, "2027-10-30"), ["30 20:00-02:00"]);
        assert_eq!(saturday.show("2027-10-30T20:00Z".parse().unwrap()), "Sat 2027-10-30 22:00 CEST");
    }

    #[test]
    fn days_of_the_week_are_numbered_as_in_cron() {
        for (days, expected) in [("0", 1), ("7", 1), ("sun", 1), ("6-7", 2), ("MON-FRI", 1)] {
            let window = window(&format!("0  12 * * {days}"), "1h", "UTC").unwrap();
            let spans = spans(&window, "2027-01-02");
            assert_eq!(spans.len(), expected, "{days}");
            assert_eq!(spans.contains(&"03 12:00-13:00".to_owned()), days != "MON-FRI", "{days}");
        }
    }

    #[test]
    fn a_bad_line_or_zone_is_named() {
        for (schedule, zone, expected) in [
            ("0 25 * * *", "UTC", "schedule can't be read"),
            ("0 22 * * SATURDAY", "UTC", "schedule can't be read"),
            ("*/0 * * * *", "UTC", "schedule can't be read"),
            ("0 0 22 * * SAT", "UTC", "schedule can't be read"),
            ("0 0 30 2 *", "UTC", "there is no such day"),
            ("0 22 * * SAT", "Europe/Pariss", "timeZone is Europe/Pariss, which is no time zone"),
        ] {
            let fault = window(schedule, "1h", zone).err().unwrap_or_default();
            assert!(fault.contains(expected), "{schedule} in {zone}: {fault}");
        }
    }
}
