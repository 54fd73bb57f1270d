//! Why a command that was meant to crash did not.

use bstr::ByteSlice;

use super::{Error, ErrorKind};
use crate::case::{Case, File};
use crate::command::shell;
use crate::command::toolchain::{programs, tool_name};
use crate::crash;
use crate::run::{Limit, Outcome, Pool, RunOptions, Status};

/// What programs say when the sandbox stops them.
const DENIALS: [&str; 7] = [
    "Read-only file system",
    "Permission denied",
    "Operation not permitted",
    "Network is unreachable",
    "Could not resolve host",
    "Temporary failure in name resolution",
    "Address family not supported",
];

/// What CUDA, HIP, OpenCL, Vulkan and the frameworks on them say when they find no device.
const NO_GPU: [&str; 13] = [
    "no CUDA-capable device",
    "cudaErrorNoDevice",
    "CUDA_ERROR_NO_DEVICE",
    "CUDA driver version is insufficient",
    "Found no NVIDIA driver",
    "No CUDA GPUs are available",
    "libcuda.so.1: cannot open",
    "no ROCm-capable device",
    "hipErrorNoDevice",
    "No HIP GPUs are available",
    "DEVICE_NOT_FOUND",
    "VK_ERROR_INCOMPATIBLE_DRIVER",
    "0 active drivers",
];

pub fn diagnose(pool: &Pool, case: &Case, outcome: &Outcome) -> Error {
    let output = &outcome.output;
    let error = if outcome.status == Status::OverLimit(Limit::Time) {
        let cause = format!("The command was still running after {:.0} s.", outcome.elapsed.as_secs_f64());
        Error::new(ErrorKind::OverLimit, cause, "If that is the bug, reduce it with `--hang SECONDS`.")
    } else if let Some(error) = missing_gpu(output).filter(|_| !outcome.status.is_success()) {
        error
    } else if let Status::OverLimit(limit) = outcome.status {
        let cause = format!("The command ran past the sandbox's limit on {limit} without crashing.");
        Error::new(ErrorKind::OverLimit, cause, "Give only the step that crashes, and check that it ends by itself.")
    } else if has_syntax_error(output) {
        Error::bad_input("The command has a shell syntax error.", "Correct it, so that bash can run it.")
    } else if let Some(flag) = hiding_format(case, output) {
        Error::bad_input(format!("The compiler crashes, but {flag} hides its message."), "Leave out that flag.")
    } else if let Some(error) = case.wide_file(|file| output.contains_str(name_of(file))) {
        error
    } else if let Some(crash) = crash::sightings_of(output, case).first().filter(|_| !outcome.status.is_success()) {
        Error::new(
            ErrorKind::NoCrash,
            format!("The output tells of a crash, but in translation or through another program: {}", crash.title),
            "Give only the compiler's own command, and leave out any LC_ALL or LANGUAGE before it.",
        )
    } else if let Some(error) = case.typeset_mark().filter(|_| output.contains_str("such file")) {
        error
    } else if let Some(program) = missing_program(outcome) {
        Error::new(
            ErrorKind::MissingCompiler,
            format!("{program} is not installed."),
            installed_compilers(pool, case, &program),
        )
    } else if let Some(header) = crash::missing_header(output) {
        Error::new(
            ErrorKind::MissingHeader,
            format!("The header {header} is missing."),
            "Add it to the files, or its folder with -I. Or preprocess the source with -E where it builds, and reduce that.",
        )
    } else if let Some(module) = missing_module(output) {
        let remedy = "If it is yours, add its file. Otherwise install its package where the command runs.";
        Error::new(ErrorKind::MissingHeader, format!("The Python module {module} is missing."), remedy)
    } else if outcome.status.is_success()
        && case.command.contains("-fsanitize=")
        && shell::skim(&case.command).len() == 1
    {
        let remedy = "Run the program too, as in: --shell 'cc -g -fsanitize=address a.c && ./a.out'";
        Error::new(ErrorKind::NoCrash, "The command builds with a sanitizer, and runs nothing.", remedy)
    } else if outcome.status.is_success() && case.compiles_other_files() {
        case.not_read()
    } else if outcome.status.is_success() {
        Error::new(
            ErrorKind::NoCrash,
            "The command does not crash: it succeeded.",
            "Use the compiler version and the flags that crashed, and leave its error output unredirected.",
        )
    } else if let Some(denial) = DENIALS.iter().find(|denial| output.contains_str(denial)) {
        Error::new(
            ErrorKind::Sandbox,
            format!("The command may work outside Pith's sandbox, but inside it failed with \"{denial}\"."),
            "It has no network there, and can write only under its own folder and $TMPDIR. Leave out the step that needs more.",
        )
    } else if let Some(error) =
        case.absent_source().filter(|_| output.to_ascii_lowercase().contains_str("no such file"))
    {
        error
    } else if let Some(file) = case.reducible().find(|file| trips_over_mark(file, output)) {
        let cause = format!("{} starts with a byte order mark, which this tool does not accept.", file.path.display());
        Error::bad_input(cause, "Save it as UTF-8 without the mark.")
    } else if output.lines().any(|line| crash::error_message(line).is_some()) {
        Error::new(
            ErrorKind::CompileError,
            "The command reports an ordinary compile error, not a crash.",
            "Fix the error. If the error is the bug, keep its text with `pith reduce --match REGEX`.",
        )
    } else if output.trim().is_empty() {
        Error::new(
            ErrorKind::NoCrash,
            "The command fails without printing anything.",
            "Leave its error output unredirected: Pith recognises the crash by it.",
        )
    } else {
        Error::new(
            ErrorKind::NoCrash,
            "The command fails, but not with a crash that Pith knows.",
            "If it reads files that it does not name, name them along with the sources: it runs on copies. \
             If its output shows the bug, keep that text with `pith reduce --match REGEX`.",
        )
    };
    error.with_output(output)
}

/// For a command that crashed every time at first, and now does so on no state, not even on `case`.
pub fn vanished(pool: &Pool, case: &Case) -> Error {
    let remedy = "Check that its compiler was not replaced or removed, and that no disk is full. Then run it again.";
    let cause = "The command has stopped showing the crash, even on the files that it crashed on at first.";
    let output = pool.run(0, case, RunOptions::default()).map(|run| run.output).unwrap_or_default();
    Error::new(ErrorKind::Unstable, cause, remedy).with_output(&output)
}

pub fn missing_gpu(output: &[u8]) -> Option<Error> {
    let words = NO_GPU.iter().find(|words| output.contains_str(words))?;
    Some(Error::new(
        ErrorKind::NeedsGpu,
        format!("The command needs a GPU, and found none in Pith's sandbox (\"{words}\")."),
        "On a machine that has one, let it in: `pith reduce --allow-device /dev/nvidia0 --allow-device /dev/nvidiactl \
         --allow-device /dev/nvidia-uvm`, or /dev/kfd and /dev/dri for AMD. Or give a command that only compiles.",
    ))
}

fn missing_module(output: &[u8]) -> Option<String> {
    let name = output.lines().find_map(|line| line.split_once_str(": No module named "))?.1;
    Some(name.to_str_lossy().into())
}

fn name_of(file: &File) -> &[u8] {
    file.path.file_name().unwrap_or_default().as_encoded_bytes()
}

fn trips_over_mark(file: &File, output: &[u8]) -> bool {
    file.bytes.starts_with("\u{feff}".as_bytes()) && output.contains_str([name_of(file), b":1:1: error"].concat())
}

fn has_syntax_error(output: &[u8]) -> bool {
    let mut from_bash = output.lines().filter(|line| line.contains_str("bash: -c: line "));
    from_bash.any(|line| line.contains_str("syntax error") || line.contains_str("unexpected EOF"))
}

/// gcc holds JSON and SARIF diagnostics back until its end, which a crash may not reach.
fn hiding_format(case: &Case, output: &[u8]) -> Option<String> {
    let words = shell::skim(&case.expanded_command()).into_iter().flat_map(|step| step.words);
    let flag = words.map(|word| word.text).rfind(|word| word.starts_with("-fdiagnostics-format="))?;
    (!flag.ends_with("=text") && output.contains_str("Please submit a full bug report")).then_some(flag)
}

fn missing_program(outcome: &Outcome) -> Option<String> {
    let endings = [": command not found", ": not found", ": No such file or directory"];
    let known = if outcome.status == Status::Exited(127) { &endings[..] } else { &endings[..1] };
    let start =
        outcome.output.lines().find_map(|line| known.iter().find_map(|end| line.strip_suffix(end.as_bytes())))?;
    Some(start.rsplit_str(": ").next()?.to_str_lossy().into())
}

/// Other versions of the `missing` program, or else all compilers. Asks inside the sandbox, whose
/// `PATH` is the one that counts.
fn installed_compilers(pool: &Pool, case: &Case, missing: &str) -> String {
    let listing = pool.run(0, &case.with_command("compgen -c | sort -uV"), RunOptions::default()).map(|run| run.output);
    let listing = listing.unwrap_or_default().to_str_lossy().into_owned();
    let names = |is_wanted: &dyn Fn(&str) -> bool| {
        listing.lines().filter(|name| is_wanted(name)).collect::<Vec<_>>().join(", ")
    };
    let own = Some(names(&|name| tool_name(name) == tool_name(missing))).filter(|names| !names.is_empty());
    match own.unwrap_or_else(|| names(&|name| programs::is_listed(name) && programs::is_compiler(name))) {
        names if names.is_empty() => "Install it. No other compiler was found either.".into(),
        names => format!("Install it, or use one of these: {names}."),
    }
}
