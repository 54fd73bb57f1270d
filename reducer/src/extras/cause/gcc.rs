//! gcc lists its passes and its `-f` switches, and can leave out each.

use regex::regex;

use super::{Effect, Findings, Trials};
use crate::extras::Culprit;
use crate::extras::report::code;

const DISABLE: &str = "-fdisable-";
const MOST_SWITCHES: usize = 8;

pub fn search(trials: &Trials<'_>, named: Option<&str>, found: &mut Findings) {
    let is_crash = trials.lab.repro.report.comparison.is_none();
    if is_crash && named.is_none() && trials.effect(&["-fsyntax-only"]) == Effect::Stays {
        return found.blame(Culprit::FrontEnd, "It shows with `-fsyntax-only` too.".into());
    }
    if named.is_none() {
        let passes = optional(trials, "-fdump-passes", running_passes);
        let flags = Vec::from_iter(passes.iter().map(|pass| format!("{DISABLE}{pass}")));
        // Earlier passes that the bug needs mostly just prepare the code for this one.
        if let [flag] = trials.cures(&flags, 1)[..] {
            let evidence = format!("It is gone with {}, and no later pass was found to matter.", code(flag));
            found.blame(Culprit::Pass(flag[DISABLE.len()..].into()), evidence);
        }
    }
    let switches = optional(trials, "-Q --help=optimizers", enabled_switches);
    let flags = Vec::from_iter(switches.iter().map(|name| format!("-fno-{name}")));
    found.avoided_by = trials.cures(&flags, MOST_SWITCHES).into_iter().rev().cloned().collect();
    if !found.avoided_by.is_empty() {
        let flags = Vec::from_iter(found.avoided_by.iter().map(|flag| code(flag)));
        found.evidence.push(format!("Each of these switches avoids it: {}.", flags.join(", ")));
    }
}

/// What gcc lists for `question` under the repro's flags, and not at `-O0`.
fn optional(trials: &Trials<'_>, question: &str, read: fn(&str) -> Vec<String>) -> Vec<String> {
    let tool = trials.tool;
    let settings = tool.flags.iter().filter(|flag| ["-O", "-f", "-m"].iter().any(|start| flag.starts_with(start)));
    let settings = crate::command::line_of(&Vec::from_iter(settings));
    let list = |settings: &str| {
        let line =
            format!("echo 'int f() {{ return 0; }}' | {} {settings} {question} -S -o /dev/stdout -x c -", tool.written);
        trials.lab.ask(&line).map(|listing| read(&listing)).unwrap_or_default()
    };
    let always = list("-O0");
    list(&settings).into_iter().filter(|name| !always.contains(name)).collect()
}

fn enabled_switches(listing: &str) -> Vec<String> {
    let switch = regex!(r"(?m)^\s+-f([\w-]+)\s+\[enabled\]");
    switch.captures_iter(listing).map(|found| found[1].to_owned()).filter(|name| !name.starts_with("no-")).collect()
}

/// In the order in which they run. The listing is a tree, and a pass runs only if those above it do.
fn running_passes(listing: &str) -> Vec<String> {
    let (mut passes, mut off_at) = (Vec::new(), None);
    for found in regex!(r"(?m)^( +)(\S.*?) +: +(ON|OFF)").captures_iter(listing) {
        let (depth, name) = (found[1].len(), &found[2]);
        if off_at.is_some_and(|above| depth > above) {
            continue;
        }
        // These are listed as off only because the listing is made before register allocation.
        let is_on = &found[3] == "ON" || name.ends_with("postreload");
        off_at = (!is_on).then_some(depth);
        // One with a star has no name that a flag could give.
        passes.extend((is_on && !name.starts_with('*')).then(|| name.to_owned()));
    }
    passes
}
