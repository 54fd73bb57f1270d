//! A pytest module. The script runs in a process of its own, since a crash may take that down.

use regex::regex;

use super::{Rerun, Subject, Unchecked};
use crate::command::shell::{self, quote};
use crate::command::toolchain::python;
use crate::crash::Kind;
use crate::engine::Comparison;
use crate::extras::Runner;
use crate::extras::tool::VARIABLE;

/// The variables that only one framework reads, by how their names start.
const READERS: [(&str, &str); 8] = [
    ("TRITON_", "triton"),
    ("TI_", "taichi"),
    ("POCL_", "opencl"),
    ("PYOPENCL_", "opencl"),
    ("NUMBA_", "numba"),
    ("CUPY_", "cupy"),
    ("TORCH", "torch"),
    ("HF_", "transformers"),
];

/// Calls the test as pytest would, which need not be installed. `KnownCrash` is the expected failure.
const CALL: &str = "import pathlib, runpy, sys, unittest.mock
pytest = sys.modules['pytest'] = unittest.mock.Mock(**{'mark.xfail.return_value': lambda test: test})
module = runpy.run_path(sys.argv[1])
try: module[sys.argv[1][:-3]](pathlib.Path.cwd())
except module.get('KnownCrash', ()): sys.exit()
sys.exit('KnownCrash' in module)";

pub fn drafts(subject: &Subject<'_>) -> Vec<Unchecked> {
    draft(subject).into_iter().collect()
}

fn draft(subject: &Subject<'_>) -> Option<Unchecked> {
    let repro = subject.lab.repro;
    let signature = &repro.report.signature;
    let steps = shell::parse(&repro.case.command)?;
    let [step] = &steps[..] else { return None };
    let words: Vec<_> = step.words.iter().map(|word| word.text.clone()).collect();
    subject.lab.tool.as_ref().filter(|tool| tool.is_python())?;
    // A launcher before it would be lost.
    words.first().filter(|program| python::is_interpreter(program))?;
    if repro.report.rate.is_some() || matches!(signature.kind, Kind::Hang | Kind::Match | Kind::Test) {
        return None;
    }
    let is_read = |name: &str| READERS.iter().any(|(start, package)| name.starts_with(start) && repro.imports(package));
    let mut variables = std::collections::BTreeMap::new();
    variables
        .extend(python::SETTINGS.iter().filter(|(name, _)| is_read(name)).map(|(name, value)| (*name, string(value))));
    variables.extend(python::CACHE_FOLDERS.iter().filter(|name| is_read(name)).map(|name| (*name, "cache".into())));
    let assigned = step.assignments.iter().filter_map(|word| word.text.split_once('='));
    variables.extend(assigned.map(|(name, value)| (name, string(value))));
    let variables: String =
        variables.iter().map(|(name, value)| format!("        {}: {value},\n", string(name))).collect();
    let files: String =
        subject.texts()?.iter().map(|(path, text)| format!("    {}: {},\n", string(path), block(text))).collect();
    let arguments: String = words[1..].iter().map(|word| format!(", {}", string(word))).collect();
    let folder = match repro.case.workdir.to_str()? {
        "" => "tmp_path".into(),
        folder => format!("tmp_path / {}", string(folder)),
    };
    let mkdir = if folder == "tmp_path" {
        String::new()
    } else {
        format!("    ({folder}).mkdir(parents=True, exist_ok=True)\n")
    };
    // A wrong result is in the standard output alone.
    let errors = if repro.report.comparison.is_some() { "" } else { ", stderr=subprocess.STDOUT" };
    let run = format!(
        r#"FILES = {{
{files}}}


def run(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
{mkdir}    # A cached kernel is not compiled again, which would hide the bug.
    cache = str(tmp_path / "cache")
    env = {{
        **os.environ,
        "XDG_CACHE_HOME": cache,
{variables}    }}
    command = [sys.executable{arguments}]
    done = subprocess.run(command, cwd={folder}, env=env, stdout=subprocess.PIPE{errors})
    return done.returncode, done.stdout.decode(errors="replace")
"#
    );
    let patterns = signature.all_patterns().into_iter().filter(|_| repro.report.comparison.is_none());
    let mut signs = Vec::from_iter(patterns.map(|pattern| format!("re.search({}, output, re.M)", regex(&pattern))));
    let import_re = if signs.is_empty() { "" } else { "import re\n" };
    signs.extend(signature.signal.map(|signal| format!("status == -{signal}")));
    let mut end = "    assert status == 0, output\n".to_owned();
    if let Some(Comparison { expected, actual, .. }) = &repro.report.comparison {
        let right = format!("({}, {})", expected.status, string(&expected.output));
        signs
            .extend(actual.is_normal().then(|| format!("status == {} and (status, output) != {right}", actual.status)));
        end = format!("    assert (status, output) == {right}\n");
    }
    let (test, title) = (subject.test_name(), &subject.title);
    let start = format!("def {test}(tmp_path):\n    status, output = run(tmp_path)\n");
    Some(Unchecked {
        runner: Runner::Pytest,
        xfail: format!(
            "import os\n{import_re}import subprocess\nimport sys\n\nimport pytest\n\n{run}\n\n\
             class KnownCrash(Exception):\n    pass\n\n\n\
             @pytest.mark.xfail(\n    raises=KnownCrash,\n    strict=True,\n    reason={},\n)\n\
             {start}    if {}:\n        raise KnownCrash(output)\n{end}",
            string(title),
            signs.join(" and "),
        ),
        fixed: format!(
            "import os\nimport subprocess\nimport sys\n\n{run}\n\n# Regression test for: {title}\n{start}{end}"
        ),
        replay: Rerun::Test(format!("\"${VARIABLE}\" -c {} {test}.py", quote(CALL))),
        name: test + ".py",
    })
}

/// JSON's escapes are Python's too.
pub fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A literal that reads like the file, where one can.
fn block(text: &str) -> String {
    let is_plain =
        text.ends_with('\n') && !text.contains(|letter: char| letter.is_control() && !"\n\t".contains(letter));
    match ["\"\"\"", "'''"].into_iter().find(|quotes| is_plain && !text.contains(quotes)) {
        Some(quotes) => format!("{quotes}\\\n{}{quotes}", text.replace('\\', r"\\")),
        None => string(text),
    }
}

/// Without line numbers, so that the test outlasts changes around the bug.
fn regex(pattern: &str) -> String {
    let number = regex!(r"(\w:|@|line )\d+");
    let pattern = number.replace_all(pattern, r"${1}\d+").replace("[[:space:]]", r"\s");
    if pattern.contains(|letter: char| letter == '"' || letter.is_control()) {
        string(&pattern)
    } else {
        format!("r\"{pattern}\"")
    }
}
