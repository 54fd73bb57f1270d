//! The programs that a machine must have to run a command.

use super::paste;
use super::shell;
use super::toolchain::launcher::past_launchers;

/// What follows one of these may not run, or may not be a command.
const DOUBTS: [&str; 4] = ["||", "<<", "(", "`"];
/// Built into bash, and of no consequence for the steps after them.
const PLAIN_BUILTINS: &str = ": [ cd echo export false popd printf pushd pwd set test true ulimit umask unset wait";
/// The rest of `compgen -b -k`, after which a step may not run, or a name may mean something else.
const OTHER_BUILTINS: &str = "! . [[ { alias bg bind break builtin caller case command compgen complete compopt \
    continue coproc declare dirs disown enable eval exec exit fc fg for function getopts hash help history if jobs \
    kill let local logout mapfile read readarray readonly return select shift shopt source suspend time times trap \
    type typeset until while";

/// The names and absolute paths of the programs that `command` is sure to start, and does not build or bring.
pub fn programs(command: &str) -> Vec<String> {
    let line = paste::clean(command).unwrap_or_default();
    let end = DOUBTS.iter().filter_map(|doubt| Some(line.find(doubt)? + doubt.len())).min();
    let line = &line[..end.unwrap_or(line.len())];
    let mut programs = Vec::new();
    for step in shell::skim(line) {
        let sets_path = step.assignments.iter().chain(&step.words).any(|word| word.text.starts_with("PATH="));
        let name = program(&step).map_or("", |word| &word.text);
        let is_among = |names: &str| names.split(' ').any(|listed| listed == name);
        // The last of these is the name of a function, before its `(`.
        if sets_path || is_among(OTHER_BUILTINS) || line[step.span.end..].trim() == "(" {
            break;
        }
        let is_literal = !name.is_empty() && !name.contains(['$', '`', '*', '?', '[', '{', '~']);
        let is_installed = !name.contains('/') || name.starts_with('/') && !line[..step.span.start].contains(name);
        if is_literal && is_installed && !is_among(PLAIN_BUILTINS) {
            programs.push(name.to_owned());
        }
    }
    programs.sort();
    programs.dedup();
    programs
}

/// What a step starts in the end, past its launchers.
pub fn program(step: &shell::Command) -> Option<&shell::Word> {
    past_launchers(&step.words).first()
}

#[cfg(test)]
mod tests {
    use super::programs;

    #[test]
    fn only_programs_that_are_sure_to_run_count() {
        for (command, expected) in [
            ("$ cd build && ccache clang-19 -c a.c | FileCheck a.c", "FileCheck clang-19"),
            ("export A=1; B=2 env C=3 timeout 5 /opt/rocm/bin/hipcc a.hip && ./a.out", "/opt/rocm/bin/hipcc"),
            ("gcc a.c -o /tmp/a && /tmp/a", "gcc"),
            ("nvcc a.cu || clang++ a.cu", "nvcc"),
            ("opt a.ll; export PATH=/opt/bin:$PATH; llc a.ll", "opt"),
            ("source env.sh && icx a.c", ""),
            ("build() { cc a.c; }; build", ""),
            ("$CC a.c; clang-$(cat version) a.c", ""),
            ("python3 - <<END\nimport triton\nEND", "python3"),
        ] {
            assert_eq!(programs(command).join(" "), expected, "{command}");
        }
    }
}
