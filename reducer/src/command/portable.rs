//! Changes to a command that is to run on another machine.

use super::mentions::edited;
use super::programs::program;
use super::shell::{self, quote};
use super::toolchain::launcher::{past_launchers, past_observer};
use super::toolchain::tool_name;
use crate::case::Case;

/// They only start the compiler, and another machine may lack them.
const CACHES: [&str; 2] = ["ccache", "sccache"];

/// `line` without compiler caches, and with the programs that `rename` has a new name for.
pub fn with_programs(line: &str, rename: &mut dyn FnMut(&str) -> Option<String>) -> String {
    let mut edits = Vec::new();
    for step in shell::skim(line) {
        let Some(word) = program(&step) else { continue };
        let launchers = step.words.windows(2).take_while(|pair| pair[0] != *word);
        let caches = launchers.filter(|pair| CACHES.contains(&tool_name(&pair[0].text)));
        edits.extend(caches.map(|pair| (pair[0].span.start..pair[1].span.start, String::new())));
        let watched = past_observer(past_launchers(&step.words)).first().filter(|inner| *inner != word);
        for word in watched.into_iter().chain([word]) {
            edits.extend(rename(&word.text).map(|name| (word.span.clone(), quote(&name))));
        }
    }
    edited(line, edits)
}

impl Case {
    /// As [`with_programs`]. A lit test keeps its text, but `rename` hears of its programs too.
    pub fn rename_programs(&mut self, rename: &mut dyn FnMut(&str) -> Option<String>) {
        match self.own_commands() {
            Some(lines) => lines.iter().flatten().for_each(|line| drop(with_programs(line, rename))),
            None => self.command = with_programs(&self.command, rename),
        }
    }
}
