//! A shell script that holds the files, for any other runner.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bstr::ByteSlice;

use super::{Draft, Replay, Subject};
use crate::case::{File, Role};
use crate::command::shell::quote;
use crate::crash::Kind;
use crate::export::script::{SCRATCH, attempts};
use crate::extras::Runner;
use crate::extras::tool::{Tool, VARIABLE};

const END: &str = "END_OF_FILE";

pub fn drafts(subject: &Subject<'_>) -> Vec<Draft> {
    let (repro, title) = (subject.lab.repro, &subject.title);
    let tool = subject.lab.tool.as_ref().map_or_else(String::new, |tool| {
        format!(
            "# Set {VARIABLE} to test another build.\n[ -n \"${VARIABLE}\" ] || {VARIABLE}={}\nexport {VARIABLE}\n",
            tool.written
        )
    });
    let files: String = repro.case.files.iter().map(unpack).collect();
    let command = quote(&subject.open_command());
    let unpacked = format!("mkdir \"$scratch/files\" && cd \"$scratch/files\" || exit 2\n{files}");
    let (advice, sources) = in_project(subject, &unpacked).unwrap_or(("", unpacked));
    let body = |on_crash| {
        format!("{advice}{tool}command={command}\n\n{SCRATCH}{sources}{}", attempts(&repro.report, on_crash))
    };
    // The script has left the status of the reference in `$right`, if it came to run that.
    let is_right = repro
        .report
        .comparison
        .as_ref()
        .map(|it| format!("[ $status -eq {0} ] && [ ${{right:-{0}}} -eq {0} ]", it.expected.status));
    let is_healthy = match repro.report.signature.kind {
        _ if is_right.is_some() => is_right.as_deref().unwrap_or_default(),
        // What else the command does, only its author knows.
        Kind::Match | Kind::Test => "[ $status -lt 126 ]",
        _ if subject.expects_error => {
            "[ $status -eq 1 ] && ! shows -E 'PLEASE submit a bug|internal compiler error|confused by earlier'"
        }
        _ => "[ $status -eq 0 ]",
    };
    let name = subject.test_name() + ".sh";
    vec![Draft {
        runner: Runner::Script,
        xfail: format!(
            "#!/bin/sh\n# Known bug: {title}\n# An expected failure: exits 0 as long as the bug shows.\n\n{}\
             echo \"XPASS: the crash is gone or has changed (exit status $status)\" >&2\nexit 1\n",
            body(("XFAIL: the known crash", 0)),
        ),
        fixed: format!(
            "#!/bin/sh\n# Regression test for: {title}\n# Exits 0 once that is fixed.\n\n{}\
             if {is_healthy}; then echo PASS >&2; exit 0; fi\necho \"FAIL: exit status $status\" >&2\nexit 1\n",
            body(("FAIL: the known crash", 1)),
        ),
        replay: Replay::Test(format!("sh {name}")),
        name,
    }]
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
