//! Builds of a C or C++ program that bring its undefined behaviour to light.

use super::clang::is_clang;
use super::gcc::is_gcc;
use super::second_opinion::{self, SecondOpinion};
use super::stand_in::HiddenCompilers;
use crate::case::Case;
use crate::command::arguments::Argument;
use crate::command::invocation::{Invocation, Step};
use crate::command::mentions::edited;
use crate::command::shell::quote;

/// Faults that no sanitizer sees, and code that nobody would take for a fair test.
#[rustfmt::skip]
const WARNINGS: &[&str] = &[
    "uninitialized", "return-type", "format", "format-security", "unsequenced", "implicit-function-declaration",
    "implicit-int", "int-conversion", "incompatible-pointer-types", "incompatible-function-pointer-types",
    "incompatible-library-redeclaration", "return-stack-address", "main", "main-return-type", "array-bounds",
    "deprecated-non-prototype", "excess-initializers", "zero-length-array", "gnu-empty-struct", "pointer-integer-compare",
];
const SANITIZERS: &str = "-g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all";
/// gcc warns only where the rule is in force, and it makes no use of it without `-O`.
const WARN_OF_ALIASING: &str = "-fstrict-aliasing -Wstrict-aliasing=2";
pub const ALIASING_WARNING: &str = "[-Wstrict-aliasing]";
pub const NO_ALIASING_RULE: &str = "-fno-strict-aliasing";
/// Of the flags that start with `-f`, those that change what a program means.
#[rustfmt::skip]
const MEANINGFUL: &[&str] = &[
    "-fwrapv", NO_ALIASING_RULE, "-fopenmp", "-fno-exceptions", "-fno-rtti", "-funsigned-char", "-fsigned-char",
    "-fms-extensions", "-fcommon", "-fshort-enums", "-fPIC", "-fpic",
];

#[derive(Clone)]
pub struct Guard {
    pub name: String,
    pub line: String,
    /// How to reduce a fault that it reports.
    pub remedy: String,
}

/// For each kind of fault, the builds that can find it, the best first. None unless gcc or clang builds the program.
pub struct Guards {
    pub warnings: Vec<Guard>,
    /// Another compiler's optimizer, which makes other choices where the language leaves one open.
    pub optimized: Vec<Guard>,
    pub invalid_operations: Vec<Guard>,
    pub unset_values: Vec<Guard>,
}

impl Guards {
    /// The command of `case` is the reference.
    pub fn of(case: &Case) -> Self {
        let (reference, invocation) = (&*case.command, Invocation::of(&case.command));
        let is_direct = with_flag(reference, "").is_some();
        let hidden = HiddenCompilers::of(case).filter(|_| !is_direct);
        let shown = hidden.as_ref().map(|hidden| Invocation::of(hidden.example()));
        let step = shown.as_ref().or(is_direct.then_some(&invocation)).and_then(|it| builds(it).next());
        let all = step.map(second_opinion::installed).unwrap_or_default();
        let (clang, gcc) = (all.iter().find(|it| is_clang(&it.program)), all.iter().find(|it| is_gcc(&it.program)));
        let build = |compiler: Option<&SecondOpinion>, with: &str, flags: &str, launcher: &str| {
            let program = &compiler?.program;
            let (line, remedy) = match &hidden {
                None => {
                    let line = rebuilt(reference, &invocation, program, flags, launcher);
                    (line.clone(), format!("reduce it with: pith reduce --shell {}", quote(&line)))
                }
                // Only variables reach a program that something else starts.
                Some(hidden) => {
                    let exported = launcher.strip_prefix("env ").map(|variables| format!("export {variables}; "));
                    let line = exported.or(launcher.is_empty().then(String::new))? + reference;
                    let remedy = format!("build with {program} {}, and reduce that with no reference.", flags.trim());
                    (hidden.changed(&line, Some(program), &format!("-Wno-error {flags}")), remedy)
                }
            };
            Some(Guard { name: format!("{program} {with}"), line, remedy })
        };
        let sanitized = |compiler, flags: &str, leaks: u8| {
            let launcher = format!("env ASAN_OPTIONS=detect_stack_use_after_return=1:detect_leaks={leaks}");
            build(compiler, "with ASan and UBSan", &format!("{SANITIZERS} {flags}"), &launcher)
        };
        let keeps_rule = !reference.contains(NO_ALIASING_RULE);
        let for_gcc = if keeps_rule { WARN_OF_ALIASING } else { "" };
        let forbidden = WARNINGS.iter().fold("-Wno-everything".to_owned(), |all, name| all + " -Werror=" + name);
        let warnings = clang.filter(|_| is_direct).map(|clang| Guard {
            name: format!("the warnings of {}", clang.program),
            line: clang.line_with(reference, &forbidden),
            remedy: String::new(),
        });
        // A hidden compiler cannot be made to only check, so one of its builds has the warnings.
        let strict = build(clang, "-O2 and its warnings", &format!("-O2 {forbidden}"), "").filter(|_| !is_direct);
        let unrelated = [clang, gcc].into_iter().flatten().find(|it| !it.is_related);
        let valgrind = build(gcc.or(clang), "under Valgrind", "-w", "valgrind -q --error-exitcode=125");
        let found = |guards: &[Option<Guard>]| guards.iter().flatten().cloned().collect();
        Self {
            warnings: found(&[warnings]),
            optimized: found(&[strict, build(unrelated, "-O2", "-O2 -w", "")]),
            // A leak is no undefined behaviour, so a program that has one may keep it.
            invalid_operations: found(&[
                sanitized(gcc, for_gcc, 1),
                sanitized(gcc, for_gcc, 0),
                sanitized(clang, "-w", 0),
            ]),
            unset_values: found(&[build(clang, "with MSan", "-g1 -fsanitize=memory -w", ""), valgrind]),
        }
    }
}

/// The command of `case`, compiled so that a pointer may point to any type. `None` if that changes nothing.
pub fn without_aliasing_rule(case: &Case) -> Option<String> {
    let line = Some(&case.command).filter(|line| !line.contains(NO_ALIASING_RULE))?;
    with_flag(line, NO_ALIASING_RULE).or_else(|| Some(HiddenCompilers::of(case)?.changed(line, None, NO_ALIASING_RULE)))
}

/// `line` with `flag` for each compiler, if gcc or clang builds a program that it then runs.
pub fn with_flag(line: &str, flag: &str) -> Option<String> {
    let invocation = Invocation::of(line);
    let ends = Vec::from_iter(builds(&invocation).filter_map(|step| Some(step.words().last()?.span.end)));
    let applies = !ends.is_empty() && invocation.runs_built_program();
    applies.then(|| edited(line, ends.into_iter().map(|end| (end..end, format!(" {flag}")))))
}

/// `line` with `-O0` for each optimization level, if it has one and runs what it builds.
pub fn unoptimized(line: &str) -> Option<String> {
    let invocation = Invocation::of(line);
    let words = invocation.steps.iter().filter(|step| step.compiles()).flat_map(Step::words);
    let levels = Vec::from_iter(words.filter(|word| word.text.starts_with("-O") && word.text != "-O0"));
    let applies = !levels.is_empty() && invocation.runs_built_program();
    applies.then(|| edited(line, levels.into_iter().map(|word| (word.span.clone(), "-O0".to_owned()))))
}

fn builds(invocation: &Invocation) -> impl Iterator<Item = &Step> {
    invocation.steps.iter().filter(|step| step.compiles() && step.family.is_some_and(|family| family.is_driver()))
}

/// `line` with `program` and `flags` for each compiler and its own tuning, and `launcher` before what it builds.
fn rebuilt(line: &str, invocation: &Invocation, program: &str, flags: &str, launcher: &str) -> String {
    let is_tuning = |argument: &Argument<'_>| {
        let starts = ["-O", "-w", "-W", "-f", "-g", "-mllvm", "-Xclang", "--param", "-pedantic"];
        starts.iter().any(|start| argument.flag.starts_with(start))
            && !argument.flag.starts_with("-Wl,")
            && !MEANINGFUL.contains(&argument.flag)
    };
    let compiles = builds(invocation).map(|step| {
        let kept = step.arguments().into_iter().filter(|argument| !is_tuning(argument));
        let kept: String = kept.map(|argument| format!(" {}", &line[argument.span])).collect();
        let end = step.words().last().map_or(0, |word| word.span.end);
        (step.program().span.start..end, format!("{} {}{kept}", quote(program), flags.trim_end()))
    });
    let run = invocation.built_program().filter(|_| !launcher.is_empty()).map(|step| step.program().span.start);
    edited(line, compiles.chain(run.map(|start| (start..start, format!("{launcher} ")))))
}

#[test]
fn a_guard_keeps_what_the_program_means_and_how_it_runs() {
    let line = "gcc-12 -O0 -w -fwrapv -fno-tree-vrp -DN=3 a.c -lm -o a 2>/dev/null && X=1 ./a 7";
    assert_eq!(
        rebuilt(line, &Invocation::of(line), "clang-19", "-fsanitize=memory", "valgrind"),
        "clang-19 -fsanitize=memory -fwrapv -DN=3 a.c -lm -o a 2>/dev/null && X=1 valgrind ./a 7"
    );
    assert_eq!(unoptimized("cc -O2 a.c && ./a.out -O3").unwrap(), "cc -O0 a.c && ./a.out -O3");
    assert_eq!(unoptimized("cc -O2 -c a.c"), None);
    assert_eq!(
        with_flag("cc -O2 a.c && ./a.out", NO_ALIASING_RULE).unwrap(),
        "cc -O2 a.c -fno-strict-aliasing && ./a.out"
    );
}
