//! Logs as people save and paste them, back in the form that the tools printed.

use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::{Captures, Regex, regex};

/// What gcc says for "internal compiler error" in each language that it speaks.
const TRANSLATIONS: &str = "intern oversætterfejl|interner Compiler-?[Ff]ehler|εσωτερικό σφάλμα μεταγλωττιστή|\
    error interno del compilador|kääntäjän sisäinen virhe|erreur interne du compilateur|interna greška kompajlera|\
    internal kompiler error|コンパイラ内部エラー|interne compilerfout|внутренняя ошибка компилятора|\
    унутрашња грешка компилатора|internt kompilatorfel|derleyici iç hatası|внутрішня помилка компілятора|\
    lỗi biên dịch nội bộ|编译器内部错误|編譯器內部錯誤";

/// In UTF-8 with plain line ends, without colours, and without what others put before each line.
pub fn plain_log(log: &[u8]) -> String {
    // The time stamps of GitHub, GitLab and Jenkins; Docker, MSBuild, CTest, BitBake, lit,
    // PyTorch's ranks, the workers of Ray and vLLM, and quoted mail.
    static PREFIX: LazyLock<Regex> = LazyLock::new(|| {
        let stamp = r"(?:[^\t]*\t[^\t]*\t)?\d{4}-[\d-]+T[\d:.]+Z(?: \d\d[OE])?|\[[\d-]*T?\d\d:[\d:.]+Z?\]";
        let marks = r"#\d+ \d+\.\d+|\d+:|(?:# )?\||\[rank\d+\]:|\([^()]* pid=\d+[^()]*\)";
        Regex::new(&format!(r"^(?:(?:{stamp}|{marks})(?: |$)|\d*> ?)+").replace(r"\d", "[0-9]"))
            .expect("a valid constant")
    });
    let text = encoding_rs::UTF_8.decode(log).0;
    let text = crate::outcome::without_colour(text.as_bytes());
    let mut plain = String::with_capacity(text.len());
    for line in text.lines().flat_map(|line| line.split(|&byte| byte == b'\r')) {
        let line = line.to_str_lossy();
        plain.extend([line[PREFIX.find(&line).map_or(0, |prefix| prefix.end())..].trim_end(), "\n"]);
    }
    plain
}

/// A plain log in English, with each message and each frame at the start of a line, and no quoted source.
pub(super) fn messages(plain: &str) -> String {
    // Mail and commit messages put a whole stack on one line, and GitHub writes `project#12` for `#12`.
    let frame = regex!(r"(\S) +[A-Za-z0-9_/-]*(#[0-9]+ 0x)");
    static INTERNAL_ERROR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r"(?:{TRANSLATIONS})\s?[:：] ?(.*)")).expect("a valid constant"));
    // Web pages and editors bring their own spaces and quotes, and so does gcc outside the C locale.
    let plain = plain.replace('\u{a0}', " ").replace(['‘', '’'], "'");
    let mut messages = String::with_capacity(plain.len());
    for line in plain.lines().map(str::trim_start) {
        if !line.trim_start_matches(|letter: char| letter.is_ascii_digit()).starts_with(" | ") {
            let line = if line.contains(" 0x") { frame.replace_all(line, "$1\n$2") } else { line.into() };
            messages.extend([&INTERNAL_ERROR.replace(&line, in_english), "\n"]);
        }
    }
    messages
}

fn in_english(found: &Captures<'_>) -> String {
    let place = regex!(r"^(?:\S+ )??([A-Za-z0-9_]+)(?:,| [^[:ascii:]]).* (\S+:[0-9]+)$");
    format!("internal compiler error: {}", place.replace(&found[1], "in $1, at $2"))
}
