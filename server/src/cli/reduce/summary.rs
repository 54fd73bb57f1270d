//! What is printed once a reduction is over.

use std::path::Path;

use bstr::ByteSlice;
use console::style;
use indicatif::HumanBytes;
use pith_reducer::engine::Ending;
use pith_reducer::{Reduction, Report, export};

use super::terminal::{counted, printable};
use crate::highlight::{Syntax, for_terminal};

/// A file longer than this is a result that was cut short, and is better read in an editor.
const SHOWN_LINES: usize = 80;
const SHOWN_ANSWER_LINES: usize = 10;
const SHOWN_LINE_CHARS: usize = 400;

/// The files and the command.
pub fn repro(Reduction { reduced, report, .. }: &Reduction) -> String {
    let mut text = String::new();
    for file in reduced.reducible().filter(|file| !file.bytes.trim().is_empty()) {
        let mut lines = file.bytes.lines();
        let shown: Vec<String> =
            (lines.by_ref().take(SHOWN_LINES)).map(|line| line.chars().take(SHOWN_LINE_CHARS).collect()).collect();
        let name = style(printable(&format!("// {}", file.path.display()))).dim();
        text += &format!("\n{name}\n{}\n", for_terminal(&printable(&shown.join("\n")), Syntax::of(&file.path)));
        if let more @ 1.. = lines.count() {
            text += &format!("{}\n", style(format!("// and {}", counted(more as u64, "more line"))).dim());
        }
    }
    for file in reduced.files.iter().filter(|file| file.bytes.trim().is_empty()) {
        text += &format!("\n{}\n", style(printable(&format!("// {} is empty", file.path.display()))).dim());
    }
    if !reduced.workdir.as_os_str().is_empty() {
        let folder = format!("// Run it in {}", reduced.workdir.display());
        text += &format!("\n{}", style(printable(&folder)).dim());
    }
    let Some(comparison) = &report.comparison else {
        return text + &format!("\n{} {}\n\n", style("$").dim(), printable(&report.command));
    };
    for (line, (heading, output)) in [&comparison.reference, &report.command].into_iter().zip(comparison.sides()) {
        text += &format!("\n{} {}\n{}\n", style("$").dim(), printable(line), style(heading).dim());
        text.extend(output.lines().take(SHOWN_ANSWER_LINES).map(|line| printable(line) + "\n"));
    }
    text + "\n"
}

pub fn result(reduction @ Reduction { report, isolated, .. }: &Reduction, out: &Path) -> String {
    let mut text = repro(reduction);
    let verb = match report.ending {
        Ending::Finished | Ending::CrashesWithoutInput => "Reduced",
        Ending::TimeLimit => "Stopped at the time limit:",
        Ending::Interrupted => "Interrupted:",
    };
    text += &format!(
        "{} {} to {} in {:.1} s and {}. Verified with your command.\nReproduce it with {}\n",
        style(verb).green().bold(),
        counted(report.original.tokens as u64, "token"),
        indicatif::HumanCount(report.reduced.tokens as u64),
        report.seconds,
        counted(report.runs, "run"),
        style(out.join(export::SCRIPT).display()).bold(),
    );
    if let Some(validity) = &report.validity {
        text += &format!("Code: {}\n", printable(&validity.to_string()));
    }
    if let Some(rate) = report.rate {
        text += &format!(
            "It crashed in {} of {} runs, and the script tries up to {} times.\n",
            rate.crashes,
            rate.runs,
            rate.tries()
        );
    }
    if let Some(second) = isolated {
        text += "\nThe last pass alone, on the IR that the earlier ones make:\n";
        text += &result(second, &out.join(export::ISOLATED));
    }
    text
}

pub fn next_step(out: &Path) -> String {
    let command = format!("pith export {}", pith_reducer::command::shell::quote(&out.to_string_lossy()));
    format!("For a bug report, a regression test and the versions that have the bug, run {}\n", style(command).bold())
}

pub fn stats(Report { stats, shortcuts, .. }: &Report) -> String {
    let mut text =
        format!("\n{:<28}{:>8}{:>11}{:>16}{:>9}\n", "pass", "runs", "successes", "tokens removed", "seconds");
    for pass in stats.passes.iter().filter(|pass| pass.runs > 0) {
        text += &format!(
            "{:<28}{:>8}{:>11}{:>16}{:>9.2}\n",
            pass.name, pass.runs, pass.successes, pass.tokens_removed, pass.seconds
        );
    }
    let share = 100.0 * stats.pith_seconds / (stats.pith_seconds + stats.command_seconds);
    let shortcuts = if shortcuts.is_empty() { "none".into() } else { shortcuts.join(", ") };
    text + &format!(
        "\nIn Pith: {:.2} s ({share:.0}%). In the command: {:.2} s. Pith's peak memory: {}.\nShortcuts: {shortcuts}\n",
        stats.pith_seconds,
        stats.command_seconds,
        HumanBytes(stats.peak_memory_bytes),
    )
}
