//! The run that a report tells of: what it ran on, what it printed, and where it faulted.

use bstr::ByteSlice;
use regex::regex;

use super::lab::Lab;
use super::repro::MOST_BYTES;
use super::{Document, Transcript};
use crate::command::arguments::arguments;
use crate::command::shell::{self, quote};
use crate::command::toolchain::python;
use crate::crash::Kind;
use crate::engine::version::version_line;
use crate::run::Outcome;

/// Of a longer output, the start tells most of a stack, and the end most of a traceback.
const MOST_LINES: usize = 100;
const FIRST_LINES: usize = 60;
const LAST_LINES: usize = 20;
const MOST_FRAMES: usize = 30;
const LINE_CHARS: usize = 300;

/// Requests for a bug report, and what tells only of the run.
const NOISE: [&str; 9] = [
    "PLEASE submit a bug report",
    "Please submit a full bug report",
    "Please include the complete backtrace",
    "See <file:///usr/share/doc/gcc",
    "See <https://gcc.gnu.org/bugs",
    "Extension modules: ",
    "bash: line ",
    "InstalledDir: ",
    "Thread model: ",
];
/// Nothing that a maintainer needs comes after these.
const ENDINGS: [&str; 2] = ["note: diagnostic msg", "Shadow bytes around the buggy address"];

const SYSTEM: &str = r#". /etc/os-release && echo "$PRETTY_NAME, $(uname -m)""#;
const OPENCL: &str = "import pyopencl; print(*(it.version for it in pyopencl.get_platforms()), sep='\\n')";

pub fn of(lab: &Lab<'_>, crash: &Outcome) -> Transcript {
    let version_of = |program: &str| {
        Some(format!("{program}: {}", version_line(lab.ask(&format!("{program} --version"))?.as_bytes())?))
    };
    let (child, test_script) = (child(lab, crash), test_script(lab));
    let mut environment = Vec::from_iter(child.iter().map(|it| version_of(&quote(it)).unwrap_or_else(|| it.clone())));
    if let Some(tool) = lab.tool.as_ref().filter(|_| lab.judge.signature().kind != Kind::Test) {
        environment.extend(tool.version(lab, &tool.written));
        if lab.repro.imports("pyopencl") {
            environment.extend(lab.ask(&format!("{} -c {} 2>/dev/null", tool.written, quote(OPENCL))));
        }
        environment.extend(tool.earlier.iter().filter_map(|program| version_of(program)));
        let linked = libraries(&lab.repro.case.command).map(|name| format!("{} -print-file-name={name}", tool.written));
        let own = (!tool.is_python()).then(|| format!("command -v {}", tool.written));
        environment.extend(own.into_iter().chain(linked).filter_map(|finder| package(lab, &finder)));
    }
    environment.extend(lab.ask(SYSTEM));
    let environment = environment.iter().flat_map(|text| text.lines()).map(String::from).collect();
    Transcript { environment, output: excerpt(&crash.output), stack: stack(lab, crash), child, test_script }
}

/// LLVM's tools name themselves in their stack dump.
fn child(lab: &Lab<'_>, crash: &Outcome) -> Option<String> {
    lab.tool.as_ref().filter(|tool| tool.is_python())?;
    let (_, dumped) = crash.output.split_once_str("Program arguments: ")?;
    let program = dumped.fields().next()?.to_str().ok()?;
    (!python::is_interpreter(program)).then(|| program.into())
}

fn test_script(lab: &Lab<'_>) -> Option<Document> {
    let tool = lab.tool.as_ref().filter(|_| lab.judge.signature().kind == Kind::Test)?;
    let name = lab.ask(&format!("basename {}", tool.written))?;
    // grep prints nothing of a binary.
    Some(Document { name, text: lab.ask(&format!("head -c {MOST_BYTES} {} | grep -I ''", tool.written))? })
}

/// The Debian package of the file that `finder` prints. Offsets in a stack hold only for that build.
fn package(lab: &Lab<'_>, finder: &str) -> Option<String> {
    lab.ask(&format!(
        r#"owner=$(dpkg-query -S "$(readlink -e "$({finder})")") && dpkg-query -W -f 'package ${{Package}} ${{Version}}' "${{owner%%: *}}""#
    ))
}

fn libraries(line: &str) -> impl Iterator<Item = String> {
    let flags = shell::skim(line).into_iter().flat_map(|step| {
        arguments(step.words.get(1..).unwrap_or_default()).iter().map(|one| one.flag.to_owned()).collect::<Vec<_>>()
    });
    flags.filter_map(|flag| Some(quote(&format!("lib{}.so", flag.strip_prefix("-l")?))))
}

pub fn excerpt(output: &[u8]) -> String {
    let packages = regex!(r#"/[^\s"(]*/((site|dist)-packages/)"#);
    let output = output.to_str_lossy();
    let output = packages.replace_all(output.trim_matches('\n'), "$1");
    let lines = output.lines().take_while(|line| !ENDINGS.iter().any(|ending| line.contains(ending)));
    let mut lines: Vec<_> =
        lines.filter(|line| !NOISE.iter().any(|noise| line.starts_with(noise))).map(shortened).collect();
    if lines.len() > MOST_LINES {
        let left_out = FIRST_LINES..lines.len() - LAST_LINES;
        let note = format!("[{} lines left out]", left_out.len());
        lines.splice(left_out, [note]);
    }
    lines.join("\n").trim_end().into()
}

fn shortened(line: &str) -> String {
    let line = line.replace(|letter: char| letter.is_control() && letter != '\t', "");
    match line.char_indices().nth(LINE_CHARS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// The stack that Pith captured, for a tool that prints none.
fn stack(lab: &Lab<'_>, crash: &Outcome) -> Option<String> {
    let frame = regex!(r"^(/.*)\(\+(0x\w+)\)\[0x\w+\]$");
    let text = crash.stack.to_str_lossy();
    let frames: Vec<_> = text.lines().skip(1).take(MOST_FRAMES).collect();
    if frames.is_empty() {
        let sampled = lab.judge.signature().stack.as_ref().filter(|stack| stack.sampled)?;
        let names: Vec<_> = sampled.frames.iter().filter_map(|frame| frame.function.as_deref()).collect();
        return (!names.is_empty()).then(|| names.join("\n"));
    }
    let places: Vec<_> = frames.iter().filter_map(|line| frame.captures(line)).collect();
    let queries: Vec<_> = places.iter().map(|place| quote(&format!("\"{}\" {}", &place[1], &place[2]))).collect();
    let answers =
        lab.ask(&format!("llvm-symbolizer --no-inlines --output-style=GNU {} 2>/dev/null", queries.join(" ")));
    // Each answer is a function and a source line.
    let mut names = answers.iter().flat_map(|text| text.lines().step_by(2));
    let named: Vec<_> = (frames.iter())
        .map(|line| match frame.captures(line) {
            Some(place) => {
                let name =
                    names.next().filter(|name| *name != "??").map_or_else(String::new, |name| format!("{name} "));
                format!("{name}({}+{})", place[1].rsplit('/').next().unwrap_or_default(), &place[2])
            }
            None if line.starts_with('?') => "(code that was compiled at run time)".into(),
            None => line.trim().trim_start_matches("#0 ").into(),
        })
        .collect();
    let (mut lines, mut depth) = (Vec::new(), 0);
    for run in named.chunk_by(PartialEq::eq) {
        let is_cut = depth + run.len() == MOST_FRAMES;
        let repeats = if run.len() > 1 {
            format!(", {} times{}", run.len(), if is_cut { " and more" } else { "" })
        } else {
            String::new()
        };
        lines.push(shortened(&format!("#{depth} {}{repeats}", run[0])));
        depth += run.len();
    }
    Some(lines.join("\n"))
}
