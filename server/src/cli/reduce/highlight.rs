//! Colours for a repro. A few lines of C-family code need only a lexer.

use console::Style;
use regex::{Captures, Regex};

const TOKENS: &str = r#"(?xm-u)
    (?<comment> //(?u:.*) | /\*(?su:.*?)\*/ )
  | (?<directive> ^[\ \t]*\#[\ \t]*\w+ )
  | (?<literal> (?u:"(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*') | \b\d[\w.]* | \b(?:true|false|nullptr)\b )
  | (?<type> \b(?:auto|bool|char|double|float|half|int|long|short|signed|unsigned|void|__int128)\b )
  | (?<keyword> \b(?:__\w+|_[A-Z]\w+|alignas|alignof|asm|break|case|catch|class|co_await|co_return|co_yield
      |concept|const|consteval|constexpr|constinit|continue|decltype|default|delete|do|else|enum|explicit
      |extern|for|friend|goto|if|inline|kernel|namespace|new|noexcept|operator|private|protected|public
      |requires|return|sizeof|static|static_assert|static_cast|struct|switch|template|this|throw|try
      |typedef|typename|union|using|virtual|volatile|while)\b )
"#;

pub fn highlight(source: &str) -> String {
    if !console::colors_enabled() {
        return source.into();
    }
    let styles = [
        ("comment", Style::new().dim()),
        ("directive", Style::new().yellow()),
        ("literal", Style::new().green()),
        ("type", Style::new().cyan()),
        ("keyword", Style::new().magenta()),
    ];
    let paint = |found: &Captures<'_>| {
        let (_, style) = styles.iter().find(|(group, _)| found.name(group).is_some()).expect("one group matched");
        style.apply_to(&found[0]).to_string()
    };
    Regex::new(TOKENS).expect("a valid constant").replace_all(source, paint).into()
}
