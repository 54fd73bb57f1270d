//! With `PITH_TRACE` set, a line on standard error for each run: what to read when tuning a pass.

use std::io::Write;

use bstr::ByteSlice;

use super::job::Job;
use crate::oracle::{Trial, Verdict};
use crate::passes::output::compile_errors;
use crate::run::trace::IS_ON;

/// For a run that is no job of the search.
pub fn note_other(name: &str, text: &[u8], trial: &Trial) {
    if *IS_ON {
        let end = |text: &[u8]| format!("{:?}", text[text.len().saturating_sub(600)..].as_bstr());
        let (verdict, took) = (trial.verdict, trial.elapsed.as_millis());
        let _ =
            writeln!(std::io::stderr(), "T {verdict:?} {took}ms {name} {} printed {}", end(text), end(&trial.output));
    }
}

pub fn note(job: &Job, trial: &Trial, size: usize) {
    if !*IS_ON {
        return;
    }
    let excerpt = |text: &[u8]| {
        format!("{:.60}", text[..text.len().min(200)].to_str_lossy().split_whitespace().collect::<Vec<_>>().join(" "))
    };
    let first = job.parts.first().map(|part| &part.proposal);
    let old = first.and_then(|first| job.base.text.get(first.key.range().clone())).unwrap_or_default();
    let mut texts = first.into_iter().flat_map(|first| first.edit.replacements()).map(|replacement| &replacement.text);
    let new = texts.find(|text| !text.is_empty()).map_or("", String::as_str);
    let errors =
        if trial.verdict == Verdict::Invalid { compile_errors(&trial.output, &job.result) } else { Vec::new() };
    let _ = writeln!(
        std::io::stderr(),
        "T {size} {:?} {}ms {} x{} o{} p{:.2} `{}` -> `{}` {:.120}",
        trial.verdict,
        trial.elapsed.as_millis(),
        job.pass(),
        job.parts.len(),
        job.orphans.len(),
        job.chance,
        excerpt(old),
        excerpt(new.as_bytes()),
        errors.first().map_or("", |error| &error.message),
    );
}
