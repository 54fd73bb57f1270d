//! Crashes: the reductions of one project that show one bug.

use anyhow::Result;
use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Utc};
use pith_reducer::intake::Reason;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;
use sqlx::{FromRow, QueryBuilder};
use utoipa::{IntoParams, ToSchema};

use super::edit::{self, Conflict, given};
use super::{Id, Page, Paging, ProjectId, Store, search};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum CrashState {
    Open,
    Fixed,
    Ignored,
}

#[derive(FromRow, Serialize, ToSchema)]
pub struct Crash {
    pub id: String,
    /// The key that it was first filed under. `pith signature` of that release prints it for a log.
    pub key: String,
    pub kind: String,
    pub title: String,
    /// The functions and the pass of its first occurrence.
    pub frames: Vec<String>,
    /// The programs that it was seen with.
    pub tools: Vec<String>,
    pub first_seen: DateTime<Utc>,
    pub last_seen: DateTime<Utc>,
    /// How often it was seen, in deleted reductions too.
    pub count: i64,
    /// The reduction that has its smallest repro.
    pub smallest_id: Option<String>,
    /// That repro's `files`, `lines`, `tokens` and `bytes`.
    pub smallest_size: Option<Value>,
    pub state: CrashState,
    /// A newer version on which that repro is fine. It is only a suggestion to set the state.
    pub fixed_in: Option<String>,
    /// When it came back after a fix. Setting the state clears this.
    pub reopened_at: Option<DateTime<Utc>>,
    pub link: String,
    pub notes: String,
    /// Pith only suggests them. A person may merge them.
    #[sqlx(json)]
    pub probably_same: Vec<Suggestion>,
    /// The crashes that are merged into it.
    #[sqlx(json)]
    pub merged: Vec<MergedCrash>,
    /// The crash that now has its occurrences. Lists leave out a merged crash.
    pub merged_into: Option<String>,
    /// It was split from another crash, and takes those of its occurrences whose command has this text.
    pub command_has: Option<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct Suggestion {
    pub id: String,
    pub title: String,
    /// Which of the two crashes has the repro that shows it.
    pub from: String,
    /// The `reason` is `same_repro`, `same_pass`, `same_releases`, or `other_type` with the type that was `replaced` and `by` which.
    #[serde(flatten)]
    #[schema(value_type = Object)]
    pub reason: Reason,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct MergedCrash {
    pub id: String,
    pub key: String,
    pub title: String,
    pub count: i64,
    pub link: String,
    pub notes: String,
}

const SELECT: &str = "SELECT id, key, kind, title, frames, tools, first_seen, last_seen, count, smallest_id,
        (SELECT reduced_size FROM reductions WHERE id = c.smallest_id) AS smallest_size,
        (SELECT fixed_in FROM seeming_fixes WHERE reduction_id = c.smallest_id) AS fixed_in,
        state, reopened_at, link, notes, merged_into, command_has, probably_same(id) AS probably_same,
        (SELECT coalesce(jsonb_agg(part ORDER BY id), '[]')
         FROM (SELECT id, key, title, count, link, notes FROM crashes WHERE merged_into = c.id) part) AS merged
    FROM crashes c WHERE project_id = ";

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct CrashFilter {
    /// Words that must all occur in the message, a frame, a tool's or a source's name or the notes, in any case.
    /// Or a crash's key, or the line of its message, its pass or a frame as the tool printed it.
    pub q: Option<String>,
    /// `reopened` is those of the open ones that were fixed before.
    #[param(inline)]
    pub state: Option<ListedState>,
    /// The key that `pith signature` prints, of this release or an earlier one.
    pub key: Option<String>,
    /// Only those that have a `fixed_in`, or only those that have none.
    pub seems_fixed: Option<bool>,
    /// Only those that were seen at this time or later, such as `2030-01-31T08:00:00Z`. A day starts at 0:00 UTC.
    #[serde(default, deserialize_with = "time_or_day")]
    pub since: Option<DateTime<Utc>>,
    /// The latest or the highest comes first. Unless given, it is `last_seen`.
    #[param(inline)]
    pub sort: Option<CrashOrder>,
}

fn time_or_day<'de, D: Deserializer<'de>>(from: D) -> Result<Option<DateTime<Utc>>, D::Error> {
    let text = String::deserialize(from)?;
    // In an address, the plus of an offset such as +01:00 arrives as a space.
    let time = text.parse().or_else(|_| text.replace(' ', "+").parse());
    let time = time.or_else(|_| text.parse().map(|day: NaiveDate| day.and_time(NaiveTime::MIN).and_utc()));
    // Postgres cannot hold every year before that.
    let time = time.ok().filter(|time| time.year() >= 0).map(Some);
    time.ok_or_else(|| de::Error::custom("give a time such as 2030-01-31T08:00:00Z, or a day such as 2030-01-31"))
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ListedState {
    Open,
    Reopened,
    Fixed,
    Ignored,
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum CrashOrder {
    #[default]
    LastSeen,
    FirstSeen,
    Count,
}

impl CrashOrder {
    fn column(self) -> &'static str {
        match self {
            Self::LastSeen => "last_seen",
            Self::FirstSeen => "first_seen",
            Self::Count => "count",
        }
    }

    fn place(self, crash: &Crash) -> i64 {
        match self {
            Self::LastSeen => crash.last_seen.timestamp_micros(),
            Self::FirstSeen => crash.first_seen.timestamp_micros(),
            Self::Count => crash.count,
        }
    }
}

/// What is left out stays as it is.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Triage {
    pub state: Option<CrashState>,
    /// An http or https address, or nothing.
    pub link: Option<String>,
    pub notes: Option<String>,
    /// The values that this change starts from. It is refused if a field that it sets has another by now.
    #[serde(default)]
    pub was: EarlierTriage,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EarlierTriage {
    state: Option<CrashState>,
    /// Counts as part of the state, which may have been set to fixed and have come back.
    #[serde(default, deserialize_with = "given")]
    reopened_at: Option<Option<DateTime<Utc>>>,
    link: Option<String>,
    notes: Option<String>,
}

impl Triage {
    fn check(&self, stored: &Crash) -> Result<(), Conflict> {
        edit::check("state", &stored.state, self.was.state.as_ref(), self.state.as_ref())?;
        // Setting the state clears the mark.
        edit::check("state", &stored.reopened_at, self.was.reopened_at.as_ref(), self.state.and(Some(&None)))?;
        edit::check("link", &stored.link, self.was.link.as_ref(), self.link.as_ref())?;
        edit::check("notes", &stored.notes, self.was.notes.as_ref(), self.notes.as_ref())
    }
}

#[derive(FromRow)]
pub struct CrashCounts {
    pub open: i64,
    pub fixed: i64,
    pub ignored: i64,
    pub total: i64,
}

impl Store {
    pub async fn crash_counts(&self, project: ProjectId) -> Result<CrashCounts> {
        let query = sqlx::query_as(
            "SELECT count(*) FILTER (WHERE state = 'open') AS open, count(*) FILTER (WHERE state = 'fixed') AS fixed,
                    count(*) FILTER (WHERE state = 'ignored') AS ignored, count(*) AS total
             FROM crashes WHERE project_id = $1 AND merged_into IS NULL",
        );
        Ok(query.bind(project).fetch_one(&self.pool).await?)
    }

    pub async fn crash(&self, project: ProjectId, id: Id) -> Result<Option<Crash>> {
        let mut sql = QueryBuilder::new(SELECT);
        sql.push_bind(project).push(" AND id = ").push_bind(id.to_string());
        Ok(sql.build_query_as().fetch_optional(&self.pool).await?)
    }

    /// `name` is a key, an id, or an address that ends in one.
    pub async fn crash_called(&self, project: ProjectId, name: &str) -> Result<Option<Id>> {
        let by_key = search::with_key(&self.pool, project, name).await?;
        let last_part = name.split(['?', '#']).next().and_then(|path| path.rsplit('/').next());
        let Some(id) = by_key.as_deref().or(last_part).and_then(|id| id.parse().ok()) else { return Ok(None) };
        Ok(self.crash(project, id).await?.map(|_| id))
    }

    pub async fn crashes(&self, project: ProjectId, filter: &CrashFilter, paging: &Paging) -> Result<Page<Crash>> {
        let mut sql = QueryBuilder::new(SELECT);
        sql.push_bind(project).push(" AND merged_into IS NULL");
        if let Some(state) = filter.state {
            sql.push(match state {
                ListedState::Open => " AND state = 'open'",
                ListedState::Reopened => " AND state = 'open' AND reopened_at IS NOT NULL",
                ListedState::Fixed => " AND state = 'fixed'",
                ListedState::Ignored => " AND state = 'ignored'",
            });
        }
        if let Some(seems_fixed) = filter.seems_fixed {
            sql.push(if seems_fixed { " AND" } else { " AND NOT" });
            sql.push(" EXISTS (SELECT FROM seeming_fixes WHERE reduction_id = smallest_id)");
        }
        if let Some(since) = filter.since {
            sql.push(" AND last_seen >= ").push_bind(since);
        }
        if let Some(key) = &filter.key {
            sql.push(" AND id = ").push_bind(search::with_key(&self.pool, project, key).await?);
        }
        search::narrow(&mut sql, &self.pool, project, filter.q.as_deref().unwrap_or_default()).await?;
        let order = filter.sort.unwrap_or_default();
        if let Some(time) = paging.after_time() {
            sql.push(format_args!(" AND ({}, id) < (", order.column()));
            match order {
                // The cursor has the count in the place of a time.
                CrashOrder::Count => sql.push_bind(time.timestamp_micros()),
                _ => sql.push_bind(time),
            };
            sql.push(", ").push_bind(paging.after_name()).push(")");
        }
        sql.push(format_args!(" ORDER BY {} DESC, id DESC LIMIT ", order.column())).push_bind(paging.rows());
        // Planned anew each time: a rare word is found by its trigrams, and a common one by date.
        let crashes = sql.build_query_as().persistent(false).fetch_all(&self.pool).await?;
        Ok(paging.page(crashes, |last: &Crash| (order.place(last), &last.id)))
    }

    /// Changes nothing if there is no such crash.
    pub async fn triage(&self, project: ProjectId, id: Id, triage: &Triage) -> Result<Result<(), Conflict>> {
        let mut tx = self.pool.begin().await?;
        let mut sql = QueryBuilder::new(SELECT);
        sql.push_bind(project).push(" AND id = ").push_bind(id.to_string()).push(" FOR NO KEY UPDATE");
        let stored: Option<Crash> = sql.build_query_as().fetch_optional(&mut *tx).await?;
        if let Some(Err(conflict)) = stored.map(|stored| triage.check(&stored)) {
            return Ok(Err(conflict));
        }
        let update = sqlx::query(
            "UPDATE crashes
             SET state = coalesce($3, state), link = coalesce($4, link), notes = coalesce($5, notes),
                 triaged_at = CASE WHEN $3 <> state THEN now() ELSE triaged_at END,
                 reopened_at = CASE WHEN $3 IS NULL THEN reopened_at END
             WHERE project_id = $1 AND id = $2",
        );
        let update = update.bind(project).bind(id.to_string()).bind(triage.state);
        update.bind(&triage.link).bind(&triage.notes).execute(&mut *tx).await?;
        Ok(Ok(tx.commit().await?))
    }
}
