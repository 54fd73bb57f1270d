//! Lists in pages. Each starts after the last row of the one before, so a late page costs what the first does.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

const USUAL_ROWS: u32 = 50;
const MOST_ROWS: u32 = 200;

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// How many items: 50 unless given, and at most 200.
    pub limit: Option<u32>,
    /// The `next` of the page before.
    #[param(value_type = Option<String>)]
    pub after: Option<Cursor>,
}

#[derive(Serialize, ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Give it as `after` for the next page. The last page has none.
    pub next: Option<String>,
}

/// A row's place in its list: a time, if the list goes by one, and an id or a name.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Cursor(DateTime<Utc>, String);

impl TryFrom<String> for Cursor {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let read = || {
            let (time, name) = text.split_once('.').filter(|_| !text.contains('\0'))?;
            let time = DateTime::from_timestamp_micros(time.parse().ok().filter(|&micros| micros >= 0)?)?;
            Some(Self(time, name.into()))
        };
        read().ok_or("not the `next` of a page")
    }
}

impl Paging {
    pub(super) fn after_time(&self) -> Option<DateTime<Utc>> {
        self.after.as_ref().map(|cursor| cursor.0)
    }

    pub(super) fn after_name(&self) -> Option<&str> {
        self.after.as_ref().map(|cursor| &*cursor.1)
    }

    /// How many to fetch. The one too many shows that there is a next page.
    pub(super) fn rows(&self) -> i64 {
        i64::from(self.limit.unwrap_or(USUAL_ROWS).clamp(1, MOST_ROWS)) + 1
    }

    /// `place` gives a row's time in microseconds and its name.
    pub(super) fn page<T>(&self, mut items: Vec<T>, place: impl Fn(&T) -> (i64, &String)) -> Page<T> {
        let has_more = items.len() as i64 == self.rows() && items.pop().is_some();
        let next = items.last().filter(|_| has_more).map(place).map(|(time, name)| format!("{time}.{name}"));
        Page { items, next }
    }
}

impl<T> Page<T> {
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(convert).collect(), next: self.next }
    }
}
