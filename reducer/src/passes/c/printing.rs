//! `printf("%d: %s\n", a, b);` → `printf("%s", b);`, or `return a;` in `main`

use super::prelude::*;

/// A format and its arguments must change together, or the call is undefined.
pub fn simplify(p: &Program<'_>, out: &mut Out<'_>) {
    let conversion = regex::regex!(r"%(?:%|[-+ #0-9.]*[hlLzjt]*[a-zA-Z])");
    for call in p.spelled("printf").filter_map(|name| p.call_at(name)) {
        let arguments = p.elements(call.arguments);
        let Some((&format, values)) =
            arguments.split_first().filter(|(format, _)| p.kind(format.start) == TokenKind::Text)
        else {
            continue;
        };
        let text = p.text(format);
        let conversions = Vec::from_iter(conversion.find_iter(&text).map(|it| it.as_str()).filter(|it| *it != "%%"));
        if conversions.len() != values.len() {
            continue;
        }
        let is_in_main =
            p.functions_around(format.start).next().and_then(|it| it.name).is_some_and(|it| p.at(it) == "main");
        for (conversion, &value) in conversions.iter().zip(values) {
            let around = |whole: Span, before: String| {
                replace(span(whole.start, value.start), before).delete(span(value.end, whole.end))
            };
            let plain = conversion.replace(|letter: char| "-+ #".contains(letter), "");
            if values.len() > 1 || text != format!("\"{plain}\"") {
                out.add(FAIR, around(call.arguments.inside(), format!("\"{plain}\", ")));
            }
            if is_in_main && conversion.ends_with(['d', 'i', 'u', 'x', 'X']) && p.at(call.whole.end) == ";" {
                out.add(POOR, around(call.whole, "return ".into()));
            }
        }
    }
}
