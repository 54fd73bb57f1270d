//! What a result shows under its repro, one tab at a time.

use std::collections::HashSet;

use askama::Template;
use bstr::ByteSlice;
use pith_reducer::crash::Signature;
use pith_reducer::export;
use pith_reducer::extras::{Extra, Extras, Releases, Test, Variant, Version, VersionResult};
use serde::Deserialize;

use super::diff::Diff;
use super::listing::Listing;
use super::reduction::as_submitted;
use super::wording::plain;
use super::{Frame, Refusal};
use crate::api::{self, lookup::Found};
use crate::http::{API_ROOT, App};
use crate::store::{Part, StoredExtras, Text};

/// Their names in the address, and their labels.
const TABS: [(&str, &str); 8] = [
    ("", "Crash output"),
    ("diff", "Diff"),
    ("cause", "Cause"),
    ("versions", "Versions"),
    ("tests", "Tests"),
    ("ir", "IR repro"),
    ("host", "C++ host"),
    ("report", "Bug report"),
];

#[derive(Template)]
#[template(path = "parts/panel.html")]
pub struct Panel {
    /// Addresses and labels, and which is shown.
    tabs: Vec<(String, &'static str, bool)>,
    /// Answers once the extras are made, if they are not yet.
    awaited: Option<String>,
    /// The command of a pipeline's second repro, and the address of its tab.
    last_pass: Option<(String, String)>,
    content: Content,
    /// The line of the diff that was asked for, and the key of the share link that led here. Either may be empty.
    line: String,
    share: String,
}

enum Content {
    Listings(Vec<Listing>),
    /// The reference's answer beside the command's.
    Answers([Listing; 2]),
    /// With the address of its folds, and the original command.
    Diff(Diff, String, Listing),
    /// Sentences, the script for `git bisect run`, and labelled links.
    Cause(Vec<String>, Option<Listing>, Vec<(&'static str, String)>),
    /// With the version that seems fixed, and what the releases showed.
    Versions(Vec<Version>, Option<String>, Option<String>),
    Pending,
    /// Why.
    Missing(String),
}

impl Panel {
    pub async fn of(app: &App, frame: &Frame, found: &Found) -> Result<Self, Refusal> {
        let link = |part: &str, query: &[(&str, &str)]| {
            frame.link(&format!("{}/reductions/{}/{part}", API_ROOT, found.id), query)
        };
        let extras = found.extras(app).await?;
        let has_host = matches!(&extras, StoredExtras::Made(extras) if extras.host.made().is_ok());
        let mut tabs: Vec<_> = TABS.into_iter().filter(|tab| has_host || tab.0 != "host").collect();
        if found.reduction.comparison().is_some() {
            tabs[0].1 = "Answers";
        }
        let shown = tabs.iter().find(|tab| tab.0 == frame.parameter("tab")).map_or("", |tab| tab.0);
        let content = match (shown, &extras) {
            ("", _) => output(&app.store.text(found.id, Text::Output).await?, found, &extras, link("log", &[])),
            ("diff", _) => match Diff::of(app, frame, found).await? {
                (diff, _) if diff.is_empty() => Content::Missing("The result is the same as the original.".into()),
                (diff, folds) => {
                    Content::Diff(diff, folds, as_submitted("Your command", &found.reduction.command, &found.reduction))
                }
            },
            (_, StoredExtras::Pending) => Content::Pending,
            (_, StoredExtras::Failed(problem)) => Content::Missing(format!("{} {}", problem.cause, problem.remedy)),
            (_, StoredExtras::Made(extras)) => {
                extra(shown, extras, &link).unwrap_or_else(|why| Content::Missing(plain(why)))
            }
        };
        Ok(Self {
            tabs: tabs.iter().map(|&(name, label)| (frame.with("tab", name), label, name == shown)).collect(),
            awaited: matches!(extras, StoredExtras::Pending)
                .then(|| frame.link(&format!("/reductions/{}/settled", found.id), &[("wait", "30")])),
            last_pass: last_pass(app, found, &extras).await?.map(|command| (command, frame.with("tab", "ir"))),
            content,
            line: frame.parameter("line").into(),
            share: frame.parameter("share").into(),
        })
    }
}

/// Where a result has a second repro, the IR repro is that one.
async fn last_pass(app: &App, found: &Found, extras: &StoredExtras) -> Result<Option<String>, Refusal> {
    let StoredExtras::Made(extras) = extras else { return Ok(None) };
    let Ok(ir) = extras.ir.made() else { return Ok(None) };
    let script = app
        .store
        .file(found.id, Part::Result, &format!("{}/{}", export::ISOLATED, export::SCRIPT), found.reader())
        .await?;
    Ok(script.map(|_| plain(&ir.command)))
}

/// Waits as the API does for the extras, but a browser has no refusal to log if there are none.
pub async fn settled(_: Result<api::Made, Refusal>) {}

fn output(printed: &[u8], found: &Found, extras: &StoredExtras, log: String) -> Content {
    if let Some(comparison) = found.reduction.comparison() {
        let lines = comparison.sides().map(|(_, output)| HashSet::<&[u8]>::from_iter(output.as_bytes().lines()));
        let in_both = |line: &[u8]| lines.iter().all(|side| side.contains(line));
        let answers =
            comparison.sides().map(|(heading, output)| Listing::output(&heading, output, |line| !in_both(line)));
        return Content::Answers(answers);
    }
    let signature = found.reduction.signature.as_ref().and_then(|signature| Signature::deserialize(signature).ok());
    let signature = signature.map(without_preamble);
    let marker = signature.as_ref().map(Signature::marker);
    let is_marked = |line: &[u8]| marker.as_ref().is_some_and(|marker| marker(line));
    let mut listings = Vec::new();
    if !printed.trim().is_empty() {
        let listing = Listing::output("output.log", &printed.to_str_lossy(), is_marked);
        let marks =
            if listing.has_marks() { "The marked lines are the signature." } else { "No line tells of the crash." };
        let note = format!("Your command on the repro. {marks}");
        listings.push(listing.noted(note).with_download(log));
    }
    if let StoredExtras::Made(extras) = extras {
        listings.extend(extras.transcript.stack.iter().map(|stack| Listing::output("Stack", stack, is_marked)));
    }
    if listings.is_empty() {
        Content::Missing("The command printed nothing.".into())
    } else {
        Content::Listings(listings)
    }
}

/// Every stack dump of LLVM's starts with the same lines, so only its frames say which crash it is.
fn without_preamble(mut signature: Signature) -> Signature {
    if signature.stack.is_some() {
        signature.patterns.retain(|pattern| !pattern.contains("Stack dump"));
    }
    signature
}

type Link<'a> = &'a dyn Fn(&str, &[(&str, &str)]) -> String;

fn extra<'a>(tab: &str, extras: &'a Extras, link: Link<'_>) -> Result<Content, &'a str> {
    Ok(Content::Listings(match tab {
        "versions" => {
            let fixed_in = extras.fixed_in().map(|row| row.version.clone());
            let releases = extras.releases.as_ref().map(Extra::made);
            let tried = releases.iter().flatten().flat_map(|releases| &releases.tried);
            let rows = extras.versions.made()?.iter().chain(tried).cloned().collect();
            let answer = releases.map(|it| plain(&it.map_or_else(String::from, Releases::sentence)));
            return Ok(Content::Versions(rows, fixed_in, answer));
        }
        "cause" => return Ok(cause(extras)),
        "tests" => forms(extras.test.made()?, "repro", link).into(),
        "ir" => variant(&extras.ir, tab, link)?,
        "host" => variant(&extras.host, tab, link)?,
        _ => {
            let report = Listing::output(Extras::REPORT, &extras.report, |_| false);
            vec![report.noted("Markdown, to paste into an issue").with_download(link("report.md", &[]))]
        }
    }))
}

fn cause(extras: &Extras) -> Content {
    let sentences = extras.cause.made().map_or_else(|why| vec![why.into()], |cause| cause.sentences());
    let script = extras.bisect.made().ok().map(|it| Listing::source(Extras::BISECT, it).noted("for git bisect run"));
    // A job wrote them, and must not be able to plant a script.
    let links = extras.links.labelled().into_iter().filter(|(_, link)| link.starts_with("https://"));
    Content::Cause(sentences.iter().map(|it| plain(it)).collect(), script, links.collect())
}

fn forms(test: &Test, of: &str, link: Link<'_>) -> [Listing; 2] {
    let passes = test.passes_on.as_ref().map(|version| format!("; passes on {version}")).unwrap_or_default();
    let forms =
        [("xfail", &test.xfail, "expected to fail".into()), ("fixed", &test.fixed, format!("after the fix{passes}"))];
    forms.map(|(form, text, when): (_, _, String)| {
        // Both forms, and often the input too, would be saved under one name.
        let (stem, extension) = test.name.split_at(test.name.rfind('.').unwrap_or(test.name.len()));
        let name = format!("{stem}_{form}{extension}");
        let listing = Listing::source(&name, text).noted(format!("{}, {when}", test.runner.name()));
        listing.with_download(link("test", &[("form", form), ("of", of), ("name", &name)]))
    })
}

fn variant<'a>(variant: &'a Extra<Variant>, name: &str, link: Link<'_>) -> Result<Vec<Listing>, &'a str> {
    let Variant { files, command, test } = variant.made()?;
    let files = files
        .iter()
        .map(|file| Listing::source(&file.name, &file.text).with_download(link(name, &[("file", &file.name)])));
    let tests = test.made().into_iter().flat_map(|test| forms(test, name, link));
    Ok(files.chain([Listing::command("Command", command)]).chain(tests).collect())
}

fn tone(version: &Version) -> &'static str {
    match version.verdict {
        VersionResult::SameCrash => "bad",
        VersionResult::OtherCrash => "warn",
        VersionResult::Fine => "good",
        VersionResult::Inconclusive => "",
    }
}
