//! Pass pipelines, as `mlir-opt --pass-pipeline` and `opt -passes` take them:
//! `builtin.module(inline,func.func(cse,canonicalize{top-down=false}))`.

use std::ops::Range;

use crate::command::mentions::LineEdit;
use crate::command::shell::{self, Command};

/// Pipelines nested deeper than this are left as they are.
const DEEPEST: usize = 32;

/// A pipeline in a command. Its passes and options are known by where they start in its text.
pub struct Pipeline {
    flag: String,
    text: String,
    /// The flag and its value in the line.
    span: Range<usize>,
    nodes: Vec<Node>,
}

/// A pass, or an anchor with the nodes that run under it.
struct Node {
    name: Range<usize>,
    options: Vec<Range<usize>>,
    children: Option<Vec<Node>>,
}

impl Pipeline {
    pub fn of(step: &Command) -> Option<Self> {
        let is_flag =
            |flag: &str| flag.starts_with('-') && ["pass-pipeline", "passes"].contains(&flag.trim_matches('-'));
        let (flag, text, span) =
            step.words.iter().enumerate().find_map(|(position, word)| match word.text.split_once('=') {
                Some((flag, text)) => is_flag(flag).then(|| (flag, text, word.span.clone())),
                None => (step.words.get(position + 1).filter(|_| is_flag(&word.text)))
                    .map(|value| (&*word.text, &*value.text, word.span.start..value.span.end)),
            })?;
        let nodes = parse(text, 0..text.len(), 0)?;
        Some(Self { flag: flag.into(), text: text.into(), span, nodes })
    }

    fn all(&self) -> Vec<&Node> {
        let (mut found, mut pending) = (Vec::new(), Vec::from_iter(self.nodes.iter().rev()));
        while let Some(node) = pending.pop() {
            found.push(node);
            pending.extend(node.children.iter().flatten().rev());
        }
        found
    }

    /// In the order in which they run.
    pub fn passes(&self) -> Vec<usize> {
        self.all().iter().filter(|node| node.children.is_none()).map(|node| node.name.start).collect()
    }

    /// The options, and the anchors below the outermost, whose passes may do without them.
    pub fn details(&self) -> Vec<usize> {
        let all = self.all();
        let anchors = all.iter().skip(1).filter(|node| node.children.is_some()).map(|node| node.name.start);
        all.iter().flat_map(|node| &node.options).map(|option| option.start).chain(anchors).collect()
    }

    /// The change to the line that leaves out these passes, options and anchors.
    pub fn without(&self, dropped: &[usize]) -> LineEdit {
        match self.write(&self.nodes, dropped) {
            text if text.is_empty() => (self.span.clone(), text),
            text => (self.span.clone(), format!("{}={}", self.flag, shell::quote(&text))),
        }
    }

    fn write(&self, nodes: &[Node], dropped: &[usize]) -> String {
        let written = nodes.iter().map(|node| {
            let options = node.options.iter().filter(|option| !dropped.contains(&option.start));
            let options: Vec<_> = options.map(|option| &self.text[option.clone()]).collect();
            let mut head = self.text[node.name.clone()].to_owned();
            if !options.is_empty() {
                head += &format!("{{{}}}", options.join(" "));
            }
            match (node.children.as_ref().map(|inner| self.write(inner, dropped)), dropped.contains(&node.name.start)) {
                (None, true) => String::new(),
                (None, false) => head,
                (Some(inner), is_dropped) if is_dropped || inner.is_empty() => inner,
                (Some(inner), _) => format!("{head}({inner})"),
            }
        });
        written.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(",")
    }
}

fn parse(text: &str, within: Range<usize>, depth: usize) -> Option<Vec<Node>> {
    let nodes = split(text, within, |c| c == ',').into_iter().map(|part| {
        let end = part.start + text[part.clone()].find(['(', '{']).unwrap_or(part.len());
        let (name, inside) = (trimmed(text, part.start..end), (end + 1).min(part.end)..part.end - 1);
        Some(match (text[end..part.end].chars().next(), text[part].chars().next_back()?) {
            (None, _) => Node { name, options: Vec::new(), children: None },
            (Some('{'), '}') => Node { name, options: split(text, inside, char::is_whitespace), children: None },
            (Some('('), ')') if depth < DEEPEST => {
                Node { name, options: Vec::new(), children: Some(parse(text, inside, depth + 1)?) }
            }
            _ => return None,
        })
    });
    nodes.collect()
}

/// The parts of `within` between the separators that are in no brackets or quotes.
fn split(text: &str, within: Range<usize>, is_separator: fn(char) -> bool) -> Vec<Range<usize>> {
    let (mut parts, mut start, mut depth, mut quote) = (Vec::new(), within.start, 0usize, None);
    for (offset, letter) in text[within.clone()].char_indices() {
        match letter {
            _ if quote.is_some() => quote = quote.filter(|&open| open != letter),
            '"' | '\'' => quote = Some(letter),
            '(' | '{' | '<' => depth += 1,
            ')' | '}' | '>' => depth = depth.saturating_sub(1),
            _ if depth == 0 && is_separator(letter) => {
                let end = within.start + offset;
                parts.push(std::mem::replace(&mut start, end + letter.len_utf8())..end);
            }
            _ => {}
        }
    }
    parts.push(start..within.end);
    parts.into_iter().map(|part| trimmed(text, part)).filter(|part| !part.is_empty()).collect()
}

fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let start = range.end - text[range.clone()].trim_start().len();
    start..start + text[range].trim().len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::command::mentions::edited;

    fn dropping(line: &str, names: &[&str]) -> String {
        let pipeline = Pipeline::of(&shell::skim(line)[0]).unwrap();
        let dropped: Vec<_> = names.iter().map(|name| pipeline.text.find(name).unwrap()).collect();
        edited(line, [pipeline.without(&dropped)])
    }

    #[test]
    fn passes_options_and_anchors_can_go() {
        let line = "o --pass-pipeline 'm(inline{pipe=a,b max=2}, f(cse, sccp), g(dce))' x";
        assert_eq!(dropping(line, &["cse", "max", "dce"]), "o --pass-pipeline='m(inline{pipe=a,b},f(sccp))' x");
        assert_eq!(dropping(line, &["inline", "f(", "dce"]), "o --pass-pipeline='m(cse,sccp)' x");
        assert_eq!(dropping("opt '-passes=default<O2>,gvn<a;b>'", &["default"]), "opt -passes='gvn<a;b>'");
    }
}
