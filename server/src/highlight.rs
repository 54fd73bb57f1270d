//! Colours for the terminal and the pages. It is only a lexer, which reads each byte once, so it may
//! run where no source may be parsed.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use console::Style;
use pith_reducer::syntax::Language;

const C_KEYWORDS: &str = "alignas alignof asm break case catch class co_await co_return co_yield concept const \
    consteval constexpr constinit continue decltype default delete do else enum explicit extern for friend goto if \
    inline kernel layout namespace new noexcept operator private protected public requires return sizeof static \
    static_assert static_cast struct switch template this throw try typedef typename uniform union using virtual \
    volatile while";
const PYTHON_KEYWORDS: &str = "and as assert async await break class continue def del elif else except finally for \
    from global if import in is lambda nonlocal not or pass raise return try while with yield";
const IR_KEYWORDS: &str = "alloca attributes br call declare define getelementptr global label load module phi ret \
    return select step store switch target to unreachable";
const TYPES: &str = "__int128 __int128_t __uint128_t auto bf16 bool char double f16 f32 f64 float half i1 i8 i16 i32 \
    i64 i128 index int long memref ptr short signed tensor unsigned void";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Source(Language),
    Shell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Plain,
    Comment,
    /// Also a decorator, a value of an IR, and a command's flag.
    Directive,
    Literal,
    Type,
    Keyword,
}

impl Syntax {
    pub const TEXT: Self = Self::Source(Language::Text);

    pub fn of(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let is_script = path.extension().is_some_and(|extension| extension == "sh");
        Language::named_by(path).map_or(if is_script { Self::Shell } else { Self::TEXT }, Self::Source)
    }
}

impl Class {
    pub fn name(self) -> &'static str {
        ["", "comment", "directive", "literal", "type", "keyword"][self as usize]
    }
}

/// All of `text`, in order.
pub fn pieces(text: &str, syntax: Syntax) -> impl Iterator<Item = (Class, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let (class, length) = match syntax {
            Syntax::TEXT => (Class::Plain, rest.len()),
            Syntax::Source(language) => source_piece(rest, first, language),
            Syntax::Shell => shell_piece(rest, first),
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        Some((class, piece))
    })
}

pub fn for_terminal(text: &str, syntax: Syntax) -> String {
    let plain = Style::new;
    let styles = [plain(), plain().dim(), plain().yellow(), plain().green(), plain().cyan(), plain().magenta()];
    pieces(text, syntax).map(|(class, piece)| styles[class as usize].apply_to(piece).to_string()).collect()
}

fn source_piece(text: &str, first: char, language: Language) -> (Class, usize) {
    use Language::{C, Fortran, Llvm, Mlir, Python, Rust, Spirv, Wgsl};
    let is_ir = matches!(language, Llvm | Mlir);
    let word = |dots: bool| run(text, |letter| is_word(letter) || (dots && letter == '.'));
    match (first, language) {
        ('#', Python) | (';', Llvm | Spirv) | ('!', Fortran) => (Class::Comment, run(text, |letter| letter != '\n')),
        ('/', C | Mlir | Rust | Wgsl) if text.starts_with("//") => (Class::Comment, run(text, |letter| letter != '\n')),
        ('/', C) if text.starts_with("/*") => (Class::Comment, text[2..].find("*/").map_or(text.len(), |at| at + 4)),
        (_, Python) if text.starts_with("\"\"\"") || text.starts_with("'''") => {
            (Class::Literal, text[3..].find(&text[..3]).map_or(text.len(), |at| at + 6))
        }
        ('"', _) | ('\'', C | Python) => (Class::Literal, quoted(text, first)),
        ('#', _) | ('@', Python) | ('%' | '@' | '^' | '!', Llvm | Mlir) => (Class::Directive, word(true)),
        // C++ may write 1'000.
        ('0'..='9', _) => (Class::Literal, run(text, |letter| is_word(letter) || matches!(letter, '.' | '\''))),
        _ if is_word(first) => {
            let length = word(is_ir);
            (class_of(&text[..length], language), length)
        }
        _ => (Class::Plain, first.len_utf8()),
    }
}

fn class_of(word: &str, language: Language) -> Class {
    static WORDS: LazyLock<[HashSet<&str>; 4]> =
        LazyLock::new(|| [C_KEYWORDS, PYTHON_KEYWORDS, IR_KEYWORDS, TYPES].map(|list| list.split(' ').collect()));
    let [c, python, ir, types] = &*WORDS;
    match (word, language) {
        ("true" | "false" | "nullptr" | "null" | "True" | "False" | "None", _) => Class::Literal,
        _ if types.contains(word) && (language != Language::C || word != "index") => Class::Type,
        (_, Language::C) if c.contains(word) || (word.starts_with("__") && word.ends_with("__")) => Class::Keyword,
        (_, Language::Python) if python.contains(word) => Class::Keyword,
        (_, Language::Llvm | Language::Mlir) if ir.contains(word) || word.contains('.') => Class::Keyword,
        _ => Class::Plain,
    }
}

fn shell_piece(text: &str, first: char) -> (Class, usize) {
    let word = || run(text, |letter| !letter.is_whitespace() && !matches!(letter, '"' | '\''));
    match first {
        '#' => (Class::Comment, run(text, |letter| letter != '\n')),
        '"' | '\'' => (Class::Literal, quoted(text, first)),
        '-' => (Class::Directive, word()),
        '&' | '|' | '<' | '>' => (Class::Keyword, word()),
        _ if first.is_whitespace() => (Class::Plain, first.len_utf8()),
        _ => (Class::Plain, word()),
    }
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The length of the first character, and of those after it that `belongs` takes.
fn run(text: &str, mut belongs: impl FnMut(char) -> bool) -> usize {
    text.char_indices().skip(1).find(|&(_, letter)| !belongs(letter)).map_or(text.len(), |(at, _)| at)
}

/// A quote that is never closed ends with its line.
fn quoted(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let end = run(text, |letter| {
        let goes_on = is_escaped || (letter != quote && letter != '\n');
        is_escaped = !is_escaped && letter == '\\';
        goes_on
    });
    end + usize::from(text[end..].starts_with(quote))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coloured(text: &str, name: &str) -> String {
        let coloured = pieces(text, Syntax::of(name)).filter(|piece| piece.0 != Class::Plain);
        coloured.map(|(class, piece)| format!("{}:{piece}", class.name())).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_language_has_its_own_comments_and_words() {
        assert_eq!(coloured("int é = '\\''; /* if */", "a.c"), r"type:int literal:'\'' comment:/* if */");
        assert_eq!(coloured("def f(): a // 2 # x", "a.py"), "keyword:def literal:2 comment:# x");
        assert_eq!(coloured("ret i32 %a.b ; x", "a.ll"), "keyword:ret type:i32 directive:%a.b comment:; x");
        assert_eq!(coloured("cc -O2 a-b.c && x", "a.sh"), "directive:-O2 keyword:&&");
    }

    #[test]
    fn no_text_is_lost() {
        let letters: Vec<_> = "/*\"'\\\n#é a1%-;".chars().collect();
        let mut random = fastrand::Rng::with_seed(1);
        for name in ["a.c", "a.py", "a.ll", "a.mlir", "a.sh", "a"].repeat(200) {
            let text: String = (0..20).map(|_| letters[random.usize(..letters.len())]).collect();
            assert_eq!(pieces(&text, Syntax::of(name)).map(|piece| piece.1).collect::<String>(), text);
        }
    }
}
