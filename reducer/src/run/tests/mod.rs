//! Real sandboxes and real compilers.

mod isolation;
mod limits;
mod tracing;
mod tuned;

use super::{Backend, Outcome, Pool, RunOptions, Sandbox, View};
use crate::case::{Case, File, Role};

const OLDEST_LANDLOCK: u8 = 3;

/// Each back end, and Landlock once more as on the oldest kernel that is accepted.
fn sandboxes(view: View) -> [Sandbox; 3] {
    let sandbox = Sandbox::new(view).unwrap();
    [(Backend::Bubblewrap, u8::MAX), (Backend::Landlock, u8::MAX), (Backend::Landlock, OLDEST_LANDLOCK)]
        .map(|(backend, newest_landlock)| Sandbox { backend: Some(backend), newest_landlock, ..sandbox.clone() })
}

fn pools(view: View) -> [Pool; 3] {
    sandboxes(view).map(|sandbox| Pool::start(&sandbox, 1).unwrap())
}

fn case(command: &str, files: &[(&str, &str)]) -> Case {
    let file =
        |&(path, text): &(&str, &str)| File { path: path.into(), bytes: text.as_bytes().into(), role: Role::Reduce };
    Case { command: command.into(), workdir: "".into(), files: files.iter().map(file).collect() }
}

fn run(pool: &Pool, command: &str, files: &[(&str, &str)]) -> Outcome {
    pool.run(0, &case(command, files), RunOptions::default()).unwrap()
}

fn printed(pool: &Pool, command: &str, files: &[(&str, &str)]) -> String {
    String::from_utf8(run(pool, command, files).output).unwrap()
}

/// Whether any process on the machine has `mark` among its arguments.
fn is_running(mark: &str) -> bool {
    use bstr::ByteSlice;
    let processes = std::fs::read_dir("/proc").unwrap().flatten();
    processes
        .filter_map(|entry| std::fs::read(entry.path().join("cmdline")).ok())
        .any(|line| line.split_str("\0").any(|word| word == mark.as_bytes()))
}
