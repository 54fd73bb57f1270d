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
            segfault("instcombine<max-iterations=1>", &[(0x30, "llvm::Value::getName()"), (0x40, fold), (0x50, visit)]),
        ),
    ] {
        assert_eq!(key(&old), key(&new), "{old}{new}");
    }
}

#[test]
fn distinct_bugs_stay_apart() {
    let select = |node, target| {
        format!("LLVM ERROR: Cannot select: t5: {node}\n{}", segfault(&format!("{target} Instruction Selection"), &[]))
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
