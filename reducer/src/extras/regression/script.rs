//! A shell script that holds the files, for any other runner.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bstr::ByteSlice;

use super::{Rerun, Subject, Unchecked};
use crate::case::{Case, File, Role};
use crate::command::shell::quote;
use crate::crash::Kind;
use crate::export::script::{SCRATCH, attempts};
use crate::extras::Runner;
use crate::extras::tool::{Tool, VARIABLE};

const END: &str = "END_OF_FILE";
const ANY_CRASH: &str = "PLEASE submit a bug|internal compiler error|confused by earlier";

pub fn drafts(subject: &Subject<'_>) -> Vec<Unchecked> {
    let (repro, title) = (subject.lab.repro, &subject.title);
    let tool = subject.lab.tool.as_ref().map_or_else(String::new, |tool| {
        format!(
            "# Set {VARIABLE} to test another build.\n[ -n \"${VARIABLE}\" ] || {VARIABLE}={}\nexport {VARIABLE}\n",
            tool.written
        )
    });
    let command = quote(&subject.open_command());
    let unpacked = unpacked(&repro.case);
    let (advice, sources) = in_project(subject, &unpacked).unwrap_or(("", unpacked));
    let body = |on_crash| {
        format!("{advice}{tool}command={command}\n\n{SCRATCH}{sources}{}", attempts(&repro.report, on_crash))
    };
    let is_healthy = is_healthy(subject);
    let name = subject.test_name() + ".sh";
    vec![Unchecked {
        runner: Runner::Script,
        xfail: format!(
            "#!/bin/sh\n# Known bug: {title}\n# An expected failure: exits 0 as long as the bug shows.\n\n{}\
             echo \"XPASS: the bug is gone or has changed (exit status $status)\" >&2\nexit 1\n",
            body(("XFAIL: the known bug", 0)),
        ),
        fixed: format!(
            "#!/bin/sh\n# Regression test for: {title}\n# Exits 0 once that is fixed.\n\n{}\
             if {is_healthy}; then echo PASS >&2; exit 0; fi\necho \"FAIL: exit status $status\" >&2\nexit 1\n",
            body(("FAIL: the known bug", 1)),
        ),
        replay: Rerun::Test(format!("sh {name}")),
        name,
    }]
}

/// The condition under which a run that lacked the bug was as it should be.
pub fn is_healthy(subject: &Subject<'_>) -> String {
    let report = &subject.lab.repro.report;
    match (&report.comparison, report.signature.kind) {
        // The script has left the status of the reference in `$right`, if it came to run that.
        (Some(it), _) => format!("[ $status -eq {0} ] && [ ${{right:-{0}}} -eq {0} ]", it.expected.status),
        // What else the command does, only its author knows.
        (_, Kind::Match | Kind::Test) => "[ $status -lt 126 ]".into(),
        _ if subject.expects_error => format!("[ $status -eq 1 ] && ! grep -aqE '{ANY_CRASH}' \"$log\""),
        _ => "[ $status -eq 0 ]".into(),
    }
}

/// The lines that write the files into `$scratch/files`.
pub fn unpacked(case: &Case) -> String {
    let files = String::from_iter(case.files.iter().map(unpack));
    format!("mkdir \"$scratch/files\" && cd \"$scratch/files\" || exit 2\n{files}")
}

/// A program's own fault is fixed in its sources, which leaves the test's copy of them as it was.
/// Gives a comment, and the lines that choose between the two.
fn in_project(subject: &Subject<'_>, unpacked: &str) -> Option<(&'static str, String)> {
    const ADVICE: &str = "# A fix to your sources does not reach the reduced copy below. Set TEST_PROJECT to their folder,\n\
                          # and the original command runs there instead.\n";
    let report = &subject.lab.repro.report;
    subject.lab.tool.as_ref().filter(|tool| tool.builds && report.comparison.is_none())?;
    let line = &report.original_command;
    let command = quote(&Tool::of(line).map_or_else(|| line.clone(), |tool| tool.left_open(line)));
    let linked = r#"project=$(readlink -e -- "$TEST_PROJECT") || { echo "There is no $TEST_PROJECT" >&2; exit 2; }
  ln -s "$project" "$scratch/files" || exit 2"#;
    Some((ADVICE, format!("if [ -n \"$TEST_PROJECT\" ]; then\n  command={command}\n  {linked}\nelse\n{unpacked}fi\n")))
}

fn unpack(file: &File) -> String {
    let spelled = |path: &std::path::Path| quote(&format!("./{}", path.display()));
    let path = spelled(&file.path);
    let folder = file.path.parent().filter(|folder| folder.file_name().is_some());
    let mkdir = folder.map_or_else(String::new, |folder| format!("mkdir -p {}\n", spelled(folder)));
    let is_plain = |text: &&str| text.ends_with('\n') && !text.contains(END) && !text.contains(['\0', '\r']);
    let (program, text) = match file.bytes.to_str().ok().filter(is_plain) {
        Some(text) => ("cat", text.into()),
        None => ("base64 -d", BASE64_STANDARD.encode(&file.bytes) + "\n"),
    };
    let chmod =
        if file.role == (Role::Support { executable: true }) { format!("chmod +x {path}\n") } else { String::new() };
    format!("{mkdir}{program} >{path} <<'{END}'\n{text}{END}\n{chmod}")
}
