//! Where a tool's bugs are filed: how to search there, and how to start a report.

use super::MOST_BYTES;
use crate::command::toolchain::{Project, family};
use crate::crash::Group;
use crate::extras::report::{self, without_homes};
use crate::extras::{Culprit, Extras, Repro};
use crate::syntax::words;

/// A search finds only what has every word, so few work best.
const MOST_WORDS: usize = 6;
const SHORTENED: &str = "(The whole of bug-report.md is too long for a link.)";

#[derive(Clone, Copy)]
pub struct Tracker {
    /// The words to find follow. It covers closed reports too.
    search: &'static str,
    /// The title follows.
    new: &'static str,
    body_field: &'static str,
}

const LLVM: Tracker = Tracker {
    search: "https://github.com/llvm/llvm-project/issues?q=is%3Aissue+",
    new: "https://github.com/llvm/llvm-project/issues/new?title=",
    body_field: "body",
};
const GCC: Tracker = Tracker {
    search: "https://gcc.gnu.org/bugzilla/buglist.cgi?quicksearch=ALL+",
    new: "https://gcc.gnu.org/bugzilla/enter_bug.cgi?product=gcc&short_desc=",
    body_field: "comment",
};

impl Tracker {
    /// `tool` has no folder and no version.
    pub fn of(tool: &str) -> Option<Self> {
        Some(match family(tool)?.project(tool)? {
            Project::Llvm => LLVM,
            Project::Gcc => GCC,
        })
    }

    /// For what is most likely to stand in another report of the bug, whatever its input and version.
    pub fn search(self, repro: &Repro, extras: &Extras) -> Option<String> {
        let signature = &repro.report.signature;
        let facts = signature.facts.clone().unwrap_or_default();
        let frames = Group::of(signature, "", "").frames;
        let blamed = extras.cause.made().ok().and_then(|cause| match &cause.culprit {
            Some(Culprit::Pass(name)) => Some(name.clone()),
            _ => None,
        });
        let function = facts.place.map(|place| place.function);
        let frame = signature.stack.as_ref().and(frames.first()).and_then(|name| words(name).last()).map(String::from);
        let texts = [function, frame.filter(|_| facts.is_generic), Some(facts.message), blamed];
        let text = texts.into_iter().flatten().find(|text| words(text).next().is_some())?;
        // Only plain lower-case words, since either site reads marks and some capitals as operators.
        let terms = Vec::from_iter(words(&text).take(MOST_WORDS)).join(" ").to_lowercase();
        Some(format!("{}{}", self.search, encoded(&terms)))
    }

    /// With as many sections of the report as fit.
    pub fn new_issue(self, repro: &Repro, extras: &Extras) -> Option<String> {
        let title = encoded(&without_homes(&report::title(repro, extras)));
        let sections = report::sections(repro, extras);
        let with_first = |count: usize| {
            let note = (count < sections.len()).then_some(SHORTENED);
            let body = Vec::from_iter(sections[..count].iter().map(String::as_str).chain(note)).join("\n\n");
            format!("{}{title}&{}={}", self.new, self.body_field, encoded(&body))
        };
        (0..=sections.len()).rev().map(with_first).find(|link| link.len() <= MOST_BYTES)
    }
}

fn encoded(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}
