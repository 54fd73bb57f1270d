//! A shell script that holds the files, for any other runner.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bstr::ByteSlice;

use super::{Draft, Replay, Subject};
use crate::case::{File, Role};
use crate::crash::Kind;
use crate::export::script::{SCRATCH, attempts};
use crate::extras::Runner;
use crate::extras::tool::VARIABLE;
use crate::shell::quote;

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
    let body = |on_crash| {
        format!(
            "{tool}command={command}\n\n{SCRATCH}mkdir \"$scratch/files\" && cd \"$scratch/files\" || exit 2\n{files}{}",
            attempts(&repro.report, on_crash)
        )
    };
    let is_healthy = match repro.report.signature.kind {
        // What else the command does, only its author knows.
        Kind::Match | Kind::Test => "[ $status -lt 126 ]",
        _ if subject.expects_error => {
            "[ $status -eq 1 ] && ! shows -E 'PLEASE submit a bug|internal compiler error|confused by earlier'"
        }
        _ => "[ $status -eq 0 ]",
    };
    let name = format!("test_{}.sh", repro.stem());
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
