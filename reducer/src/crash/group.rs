//! Which crashes are one bug, whatever the build of the tool and the input.
//!
//! A signature guards one reduction, so it may hold line numbers and offsets. A group's key is
//! made from it by leaving those out.

use bstr::ByteSlice;

use super::frames::last_identifier;
use super::pattern::{WORD_END, byte_regex};
use super::{Kind, Signature};
use crate::command::shell;
use crate::command::toolchain::{programs, tool_name};

/// Many bugs die in one helper, so its caller counts too. Deeper frames tell how the input nests.
const FUNCTIONS: usize = 2;
/// Accessors, which one build inlines and another does not, and what every pass is called from.
const VAGUE: [&str; 16] = [
    "std::",
    "llvm::Value::",
    "llvm::Type::",
    "llvm::cast",
    "llvm::dyn_cast",
    "llvm::function_ref",
    "__libc_start",
    "llvm::ThreadPool",
    "llvm::StdThreadPool",
    "llvm::CrashRecoveryContext",
    "llvm::FPPassManager",
    "llvm::legacy::",
    "llvm::MachineFunctionPass",
    "mlir::PassManager",
    "mlir::detail::OpToOpPassAdaptor",
    "mlir::detail::walk",
];

pub struct Group {
    pub key: String,
    /// The program that crashes, without its folder.
    pub tool: String,
    /// The functions and the pass that the signature names.
    pub frames: Vec<String>,
}

impl Group {
    /// `input` stands for the case. It alone tells apart crashes of which nothing else is known.
    pub fn of(signature: &Signature, command: &str, input: &str) -> Self {
        let tool = program(command).unwrap_or_default();
        let mut essence = vec![format!("{:?}", signature.kind)];
        let is_blank = signature.patterns.is_empty() && signature.stack.is_none() && signature.fault.is_none();
        match signature.kind {
            _ if is_blank => essence.extend([&signature.title, input].map(String::from)),
            Kind::Match => essence.extend([&signature.patterns.concat(), tool_name(&tool)].map(String::from)),
            Kind::GpuError => essence.extend([&signature.title, input].map(String::from)),
            _ if signature.fault.is_some() => essence.extend(fault(signature)),
            _ => essence.extend(message(signature).into_iter().chain(place(signature))),
        }
        // Only the tool tells apart signals with no stack.
        if signature.kind == Kind::Signal && signature.stack.is_none() && pass(signature).is_none() {
            essence.push(tool_name(&tool).into());
        }
        let faulting = signature.fault.iter().flat_map(|fault| fault.functions());
        let frames = functions(signature).chain(faulting).map(String::from).chain(pass(signature));
        Self { key: format!("{:016x}", fnv1a(essence.join("\n").as_bytes())), frames: frames.collect(), tool }
    }
}

/// What the tool said.
fn message(signature: &Signature) -> Vec<String> {
    // These titles are the tool's own text. Others may quote the input, which patterns leave out.
    let is_fixed =
        matches!(signature.kind, Kind::Assertion | Kind::Unreachable) || signature.title.starts_with("Halide");
    if is_fixed {
        return vec![words(&signature.title)];
    }
    let said = signature.patterns.iter().filter(|pattern| pass_in(pattern).is_none());
    said.map(|pattern| words(pattern)).chain(signature.signal.map(|signal| signal.to_string())).collect()
}

/// Where it happened, if the message could come from many bugs.
fn place(signature: &Signature) -> Vec<String> {
    let pass = pass(signature).map(|pass| plain_pass(&pass));
    let is_telling = match signature.kind {
        // One node may be beyond several targets, and only the pass names the target.
        Kind::FatalError if signature.title.contains("Cannot select") => return Vec::from_iter(pass),
        // A check in a header, such as that of `cast<>`, fails for all who misuse it.
        Kind::Assertion => !byte_regex!(r"\.(h|hpp|inc|def):\d+$").is_match(signature.title.as_bytes()),
        Kind::Unreachable => signature.title != "UNREACHABLE executed",
        Kind::FatalError | Kind::InternalError => signature.stack.is_none(),
        _ => false,
    };
    if is_telling {
        return Vec::new();
    }
    let telling = functions(signature).filter(|function| !VAGUE.iter().any(|start| function.starts_with(start)));
    let named: Vec<_> = telling.take(FUNCTIONS).map(String::from).chain(pass).collect();
    if !named.is_empty() {
        return named;
    }
    // A stripped tool that dies silently leaves only offsets. They last for one build, but without
    // them all of its bugs would hide behind the first.
    signature.stack.iter().flat_map(|stack| &stack.frames).map(|frame| frame.page_offset.to_string()).collect()
}

fn fault(signature: &Signature) -> Vec<String> {
    let functions = signature.fault.iter().flat_map(|fault| fault.functions());
    let mut parts: Vec<_> = functions.map(|function| last_identifier(function).to_owned()).collect();
    // Either side of a race may come first, and give the title its function.
    parts.sort();
    let race = signature.title.split_inclusive("data race").next();
    parts.extend(race.map(words));
    parts
}

fn functions(signature: &Signature) -> impl Iterator<Item = &str> {
    signature.stack.iter().flat_map(|stack| &stack.frames).filter_map(|frame| frame.function.as_deref())
}

fn pass(signature: &Signature) -> Option<String> {
    signature.patterns.iter().find_map(|pattern| pass_in(pattern))
}

fn pass_in(pattern: &str) -> Option<String> {
    let found = byte_regex!(r"^(?:Running pass \.(.*)\[<|during \w+ pass: (.*)\$$)").captures(pattern.as_bytes())?;
    Some(found.get(1).or(found.get(2))?.as_bytes().to_str_lossy().replace('\\', ""))
}

/// LLVM 16's `InstCombinePass` is LLVM 19's `instcombine`.
fn plain_pass(pass: &str) -> String {
    let name = pass.rsplit("::").next().unwrap_or(pass).trim_end_matches("Pass");
    name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase()
}

/// The words of a title or a pattern, without what moves between builds. Other numbers stay:
/// `addrspace 3` is not `addrspace 5`.
fn words(text: &str) -> String {
    let text = text.replace(WORD_END, " ").replace('\\', "").replace("error in backend", "LLVM ERROR");
    let incidental = byte_regex!(concat!(
        // Line numbers, with the extension that gcc changed from .c to .cc.
        r"(?:\.\w+)?[:@]\d+|\bline \d+",
        // Addresses, mangled names and folders.
        r"|\b0x[0-9a-fA-F]+|\b_Z\w+|(?:[\w.+-]*/)+"
    ));
    let text = incidental.replace_all(text.as_bytes(), &b" "[..]);
    let words: Vec<_> =
        byte_regex!(r"\w+|[<>=!]=?").find_iter(&text).map(|word| word.as_bytes().to_str_lossy()).collect();
    words.join(" ")
}

fn program(command: &str) -> Option<String> {
    let steps = shell::skim(command);
    let word = programs::blamed(&steps).or(programs::working(&steps).next())?;
    word.text.rsplit('/').next().map(String::from)
}

/// Unlike the standard library's hashes, this one is fixed for good.
fn fnv1a(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crash::sightings;

    fn key(log: &str) -> String {
        let [only] = &sightings(log.as_bytes())[..] else { panic!("not one crash: {log}") };
        only.id.clone()
    }

    fn segfault(pass: &str, frames: &[(u32, &str)]) -> String {
        let lines = frames.iter().map(|(address, name)| format!("#1 {address:#x} {name} (/opt/bin/opt+0x1)\n"));
        let pass = if pass.is_empty() { String::new() } else { format!("1.\tRunning pass \"{pass}\" on f\n") };
        format!("Stack dump:\n{pass}#0 0x1 (/lib/libc.so.6+0x1)\n{}", String::from_iter(lines))
    }

    fn assertion(place: &str, caller: &str) -> String {
        format!("opt: {place}: void f(): Assertion `n < 4' failed.\n{}", segfault("", &[(0x10, caller)]))
    }

    #[test]
    fn builds_do_not_matter() {
        let ice = |place| format!("a.c:1:2: internal compiler error: in fold, at {place}\n");
        let (fold, visit) = ("fold(int)", "visit(int)");
        for (old, new) in [
            (assertion("/b/16/Fold.cpp:10", fold), assertion("/src/Fold.cpp:99", visit)),
            (ice("config/i386/i386.c:10"), ice("config/i386/i386.cc:99")),
            ("LLVM ERROR: out of registers\n".into(), "fatal error: error in backend: out of registers\n".into()),
            (
                segfault("InstCombinePass", &[(0x10, fold), (0x20, visit)]),
                segfault(
                    "instcombine<max-iterations=1>",
                    &[(0x30, "llvm::Value::getName()"), (0x40, fold), (0x50, visit)],
                ),
            ),
        ] {
            assert_eq!(key(&old), key(&new), "{old}{new}");
        }
    }

    #[test]
    fn distinct_bugs_stay_apart() {
        let select = |node, target| {
            format!(
                "LLVM ERROR: Cannot select: t5: {node}\n{}",
                segfault(&format!("{target} Instruction Selection"), &[])
            )
        };
        let pool = (0x90, "llvm::ThreadPool::processTasks()");
        let logs = [
            select("i32,ch = load<(load (s32), addrspace 3)> t0", "NVPTX"),
            select("i32,ch = load<(load (s32), addrspace 5)> t0", "NVPTX"),
            select("f32 = fsin t1", "NVPTX"),
            select("f64 = fsin t1", "NVPTX"),
            select("f64 = fsin t1", "AMDGPU"),
            assertion("Casting.h:10", "fold(int)"),
            assertion("Casting.h:10", "visit(int)"),
            segfault("gvn", &[(0x10, "erase()"), (0x20, "fold(int)")]),
            segfault("gvn", &[(0x10, "erase()"), (0x20, "visit(int)")]),
            segfault("licm", &[(0x10, "erase()"), (0x20, "visit(int)")]),
            segfault("", &[(0x10, ""), (0x20, ""), pool]),
            segfault("", &[(0x30, ""), (0x40, ""), pool]),
        ];
        let keys: std::collections::HashSet<_> = logs.iter().map(|log| key(log)).collect();
        assert_eq!(keys.len(), logs.len());
    }

    #[test]
    fn scripts_that_only_say_yes_are_told_apart_by_their_input() {
        let [a, b] = ["a", "b"].map(|input| Group::of(&Signature::testing(), "cd x && ccache /bin/cc-1 a.c", input));
        assert_ne!(a.key, b.key);
        assert_eq!(a.tool, "cc-1");
    }
}
