//! A compiler's arguments: which words belong together, and which of them are paths.

use std::ops::Range;

use super::shell::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Program,
    /// A word that is no flag.
    Operand,
    /// Anything else that may name a file or a folder.
    Other,
    /// Searched for headers.
    Includes,
    /// Searched for headers that are not the project's own.
    SystemIncludes,
    /// Searched for Python modules.
    Modules,
    ForcedInclude,
    /// Holds more arguments.
    Response,
    Output,
    Folder,
    NoPath,
}

/// Flags whose value is the next word, or follows with or without `=` in the same word.
const JOINABLE: &[(Purpose, &[&str])] = &[
    (Purpose::Includes, &["-I", "-J", "-Wp,-I", "-iquote", "--include-directory", "--include-path"]),
    (
        Purpose::SystemIncludes,
        &["-isystem-after", "-isystem", "-idirafter", "--system-include", "--include-directory-after"],
    ),
    (Purpose::ForcedInclude, &["-imacros", "--pre-include", "--include", "-include"]),
    (
        Purpose::Output,
        &[
            "-MF",
            "-MJ",
            "--output-file",
            "--output",
            "-foptimization-record-file",
            "-fmodule-output=",
            "-Wp,-MD,",
            "-Wp,-MMD,",
            "-o",
        ],
    ),
    (Purpose::NoPath, &["-D", "-U", "-x", "-MT", "-MQ", "--param"]),
    (Purpose::Response, &["@", "--options-file", "-optf"]),
    (Purpose::Other, &["-L", "-B", "--sysroot", "-isysroot"]),
];

/// Flags whose value is the next word.
const SEPARATE: &[(Purpose, &[&str])] = &[
    (Purpose::SystemIncludes, &["-internal-isystem", "-internal-externc-isystem", "-cxx-isystem", "-c-isystem"]),
    (
        Purpose::Output,
        &[
            "-dependency-file",
            "--serialize-diagnostics",
            "-serialize-diagnostic-file",
            "-split-dwarf-output",
            "-opt-record-file",
            "-aux-info",
        ],
    ),
    (
        Purpose::NoPath,
        &[
            "-main-file-name",
            "-split-dwarf-file",
            "-dumpbase",
            "-dumpbase-ext",
            "-dumpdir",
            "-target",
            "-triple",
            "-aux-triple",
            "-target-cpu",
            "-target-feature",
            "-arch",
            "-gencode",
            "-z",
            "-mmlir",
            "-mllvm",
            "-Xcompiler",
            "-Xptxas",
            "-Xcicc",
            "-Xcudafe",
            "-Xassembler",
            "-Xlinker",
            "-Xpreprocessor",
            "-Xcuda-ptxas",
            "-Xarch_device",
            "-Xarch_host",
            "-Xopenmp-target",
            "--compiler-options",
        ],
    ),
    (
        Purpose::Other,
        &[
            "-Xclang",
            "-include-pch",
            "-load",
            "-mlink-builtin-bitcode",
            "-mlink-bitcode-file",
            "-ivfsoverlay",
            "-resource-dir",
            "-ccbin",
        ],
    ),
];

/// A flag with its value, or an operand.
#[derive(Clone, Debug)]
pub struct Argument<'a> {
    /// Empty for an operand.
    pub flag: &'a str,
    pub value: &'a str,
    pub purpose: Purpose,
    /// The word that ends in `value`.
    pub word: &'a Word,
    /// All its words in the line.
    pub span: Range<usize>,
}

impl<'a> Argument<'a> {
    pub fn of_word(word: &'a Word, flag_length: usize, purpose: Purpose) -> Self {
        let (flag, value) = word.text.split_at(flag_length);
        Self { flag, value: value.strip_prefix('=').unwrap_or(value), purpose, word, span: word.span.clone() }
    }
}

/// `words` are those after the program.
pub fn arguments(words: &[Word]) -> Vec<Argument<'_>> {
    let mut found = Vec::new();
    let mut words = words.iter();
    while let Some(word) = words.next() {
        let text = word.text.as_str();
        let separate = |text: &str| flags(SEPARATE).chain(flags(JOINABLE)).find(|(_, flag)| text == *flag);
        if let [inner, again, value, ..] = words.as_slice()
            && [text, &again.text] == ["-Xclang"; 2]
            && let Some((purpose, flag)) = separate(&inner.text).filter(|(_, flag)| flag.starts_with("-include"))
        {
            // As CMake names a precompiled header: `-Xclang -include -Xclang FILE`.
            found.push(Argument {
                flag,
                value: &value.text,
                purpose,
                word: value,
                span: word.span.start..value.span.end,
            });
            words.nth(2);
        } else if let Some((purpose, flag)) = separate(text)
            && let Some(next) = words.next()
        {
            let span = word.span.start..next.span.end;
            found.push(Argument { flag, value: &next.text, purpose, word: next, span });
        } else if let Some((purpose, flag)) = flags(JOINABLE).find(|(_, flag)| is_joined(text, flag)) {
            found.push(Argument::of_word(word, flag.len(), purpose));
        } else if text.starts_with("-fmodule-file=") {
            // The module's name may come before its file.
            found.push(Argument::of_word(word, text.rfind('=').unwrap_or_default(), Purpose::Other));
        } else if text.starts_with('-') {
            found.push(Argument::of_word(word, text.find('=').unwrap_or(text.len()), Purpose::Other));
        } else {
            found.push(Argument::of_word(word, 0, Purpose::Operand));
        }
    }
    found
}

fn flags(table: &'static [(Purpose, &[&str])]) -> impl Iterator<Item = (Purpose, &'static str)> {
    table.iter().flat_map(|(purpose, flags)| flags.iter().map(|flag| (*purpose, *flag)))
}

/// Many flags start with `-o`, so there only what looks like a file's name is a value.
fn is_joined(text: &str, flag: &str) -> bool {
    text.strip_prefix(flag).is_some_and(|value| match flag {
        "-o" => value.contains(['.', '/']) && !value.contains('='),
        "--output" | "--param" | "--options-file" | "-optf" => value.starts_with('='),
        _ => !value.starts_with('-'),
    })
}
