//! The declarations in namespaces and classes, found from brackets alone. This is what Pith knows
//! of a large library, and of text that the grammar rejects.

use super::dialect::{is_class_key, takes_attribute_arguments};
use crate::syntax::tokens::{FILE_END, Span, TokenKind, Tokens, span};

/// Namespaces and classes nested deeper than this are not looked into.
const DEEPEST: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ItemKind {
    Directive,
    /// Also `extern "C" { … }`.
    Namespace,
    Class,
    Enum,
    Function,
    Variable,
    /// A typedef, an alias or a concept.
    Alias,
    Using,
    Assertion,
    /// An explicit instantiation.
    Instantiation,
    /// `public:` and the like.
    Access,
    #[default]
    Other,
}

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub kind: ItemKind,
    pub span: Span,
    pub parent: Option<usize>,
    /// The first token after its `template <…>` headers.
    pub head: usize,
    /// The tokens that declare names. An operator's is the one after `operator`.
    pub names: Vec<usize>,
    pub parameters: Option<Span>,
    /// The colon before a class's bases or a constructor's initializers.
    pub colon: Option<usize>,
    pub body: Option<Span>,
}

impl Item {
    pub fn name(&self) -> Option<usize> {
        self.names.first().copied()
    }

    pub fn is_template(&self) -> bool {
        self.head > self.span.start
    }

    /// What stands between the template headers and the name.
    pub fn specifiers(&self) -> Span {
        span(self.head, self.name().unwrap_or(self.head))
    }
}

/// All items, outer before inner.
pub fn outline(tokens: &Tokens<'_>) -> Vec<Item> {
    let mut items = Vec::new();
    collect(tokens, tokens.all(), None, 0, &mut items);
    items
}

fn collect(tokens: &Tokens<'_>, scope: Span, parent: Option<usize>, depth: usize, items: &mut Vec<Item>) {
    let mut at = scope.start;
    while at < scope.end {
        if tokens.at(at) == FILE_END {
            at += 1;
            continue;
        }
        let item = read_item(tokens, span(at, scope.end), parent);
        at = item.span.end;
        let members = item.body.filter(|_| matches!(item.kind, ItemKind::Namespace | ItemKind::Class));
        items.push(item);
        if let Some(body) = members.filter(|_| depth < DEEPEST) {
            collect(tokens, body.inside(), Some(items.len() - 1), depth + 1, items);
        }
    }
}

/// The token after the attribute at `token`, if one stands there.
pub fn skip_attribute(tokens: &Tokens<'_>, token: usize) -> Option<usize> {
    if let Some(end) = super::relatives::skip_attribute(tokens, token) {
        return Some(end);
    }
    match tokens.at(token) {
        "[" if tokens.at(token + 1) == "[" => Some(tokens.group(token)?.end),
        word if tokens.kind(token) == TokenKind::Keyword && takes_attribute_arguments(word) => {
            Some(tokens.group_of("(", token + 1)?.end)
        }
        _ => None,
    }
}

/// The declarations between the names and the body of `f(a, b) int a, b; { … }`, if they start at `start`.
pub fn old_style_parameters(tokens: &Tokens<'_>, start: usize) -> Option<Span> {
    const LONGEST: usize = 400;
    let names = tokens
        .group_before(start)
        .filter(|list| tokens.at(list.start) == "(" && list.len() > 2 && tokens.follows_name(list.start))?;
    let is_plain = names
        .inside()
        .iter()
        .zip([true, false].into_iter().cycle())
        .all(|(token, name)| if name { tokens.is_name(token) } else { tokens.at(token) == "," });
    (is_plain && tokens.kind(start) != TokenKind::Punctuation && skip_attribute(tokens, start).is_none())
        .then_some(())?;
    let body = tokens
        .top_level(span(start, start + LONGEST))
        .find(|&token| matches!(tokens.at(token), "{" | "}" | "=" | FILE_END))?;
    (tokens.at(body) == "{" && tokens.before(body) == ";").then_some(span(start, body))
}

fn read_item(tokens: &Tokens<'_>, rest: Span, parent: Option<usize>) -> Item {
    let start = rest.start;
    let mut item = Item { span: Span::at(start), parent, head: start, ..Item::default() };
    if let Some(line) = tokens.group_of("#", start) {
        (item.kind, item.span) = (ItemKind::Directive, line);
    } else if matches!(tokens.at(start), "public" | "private" | "protected") && tokens.at(start + 1) == ":" {
        (item.kind, item.span) = (ItemKind::Access, span(start, start + 2));
    } else {
        let is_extension = tokens.at(start) == "__extension__" && tokens.at(start + 1) == "template";
        item.head += usize::from(is_extension);
        while let Some(header) = tokens.group_of("<", item.head + 1).filter(|_| tokens.at(item.head) == "template") {
            item.head = header.end;
        }
        let end = Reader { tokens, item: &mut item, last_name: None, in_value: false, in_type: false }.read(rest.end);
        item.span = span(start, end.clamp(start + 1, rest.end));
    }
    item
}

struct Reader<'a, 'b> {
    tokens: &'a Tokens<'b>,
    item: &'a mut Item,
    /// The name that the current declarator declares, unless another follows.
    last_name: Option<usize>,
    /// After a declarator's `=`.
    in_value: bool,
    /// Between `struct` and its body or the first declarator.
    in_type: bool,
}

impl Reader<'_, '_> {
    /// Returns the end of the item.
    fn read(mut self, limit: usize) -> usize {
        let tokens = self.tokens;
        let mut at = self.item.head;
        while at < limit && tokens.at(at) != FILE_END {
            if let Some(after) = skip_attribute(tokens, at).or_else(|| Some(old_style_parameters(tokens, at)?.end)) {
                at = after;
                continue;
            }
            match tokens.at(at) {
                ";" => {
                    self.close_declarator();
                    return at + 1;
                }
                "," if self.item.colon.is_none() => {
                    self.close_declarator();
                    self.in_value = false;
                }
                _ if self.in_value => {}
                "{" => {
                    if let Some(end) = tokens.group(at).and_then(|braces| self.read_braces(braces)) {
                        return end;
                    }
                }
                "operator" if tokens.kind(at) == TokenKind::Keyword => {
                    at = self.read_operator(at, limit);
                    continue;
                }
                _ => self.read_token(at),
            }
            at = tokens.skip(at);
        }
        at
    }

    fn classify(&mut self, kind: ItemKind) {
        if self.item.kind == ItemKind::Other {
            self.item.kind = kind;
        }
    }

    fn read_token(&mut self, at: usize) {
        let tokens = self.tokens;
        let is_keyword = tokens.kind(at) == TokenKind::Keyword;
        match tokens.at(at) {
            "namespace" if is_keyword => self.classify(ItemKind::Namespace),
            "typedef" | "concept" if is_keyword => self.classify(ItemKind::Alias),
            "using" if is_keyword => self.classify(ItemKind::Using),
            "static_assert" | "_Static_assert" => self.classify(ItemKind::Assertion),
            "template" if is_keyword && at <= self.item.head + 1 => self.classify(ItemKind::Instantiation),
            word if is_keyword && is_class_key(word) => self.in_type = self.item.parameters.is_none(),
            "=" => {
                if matches!(self.item.kind, ItemKind::Using | ItemKind::Namespace) {
                    self.item.kind = ItemKind::Alias;
                }
                self.in_value = true;
            }
            ":" => self.item.colon = self.item.colon.or(Some(at)),
            "(" if self.item.parameters.is_none() && self.item.colon.is_none() => self.read_parentheses(at),
            _ if tokens.is_name(at) && self.item.parameters.is_none() && self.item.colon.is_none() => {
                // `struct tag name`: the class is only the type of something else.
                self.in_type &=
                    self.last_name.is_none() || tokens.before(at) == "::" || is_class_key(tokens.before(at));
                self.last_name = Some(at);
            }
            _ => {}
        }
    }

    fn read_parentheses(&mut self, open: usize) {
        let tokens = self.tokens;
        let Some(group) = tokens.group(open).filter(|_| tokens.kind_before(open) != TokenKind::Keyword) else { return };
        let is_pointer = matches!(tokens.at(open + 1), "*" | "&" | "&&" | "^")
            || tokens.at(open + 3) == "*" && tokens.at(open + 2) == "::";
        if is_pointer || (group.len() == 3 && tokens.at(group.end) == "(") {
            self.last_name = tokens.top_level(group.inside()).filter(|&token| tokens.is_name(token)).last();
            return;
        }
        let follows_pointer =
            tokens.group_before(open).is_some_and(|name| tokens.at(name.start) == "(" && name.len() > 3);
        let holds_values = matches!(tokens.kind(open + 1), TokenKind::Number | TokenKind::Text);
        if self.last_name.is_some() && !follows_pointer && !holds_values {
            self.item.parameters = Some(group);
            self.in_type = false;
            self.classify(ItemKind::Function);
        }
    }

    fn read_operator(&mut self, keyword: usize, limit: usize) -> usize {
        let tokens = self.tokens;
        self.last_name = Some(keyword + 1);
        let open = (keyword + 2..limit).find(|&token| matches!(tokens.at(token), "(" | ";")).unwrap_or(limit);
        self.item.parameters = tokens.group(open);
        self.classify(ItemKind::Function);
        self.item.parameters.map_or(open, |parameters| parameters.end)
    }

    /// Returns the end of the item, if these braces close it.
    fn read_braces(&mut self, braces: Span) -> Option<usize> {
        let tokens = self.tokens;
        let open = braces.start;
        let is_linkage = tokens.kind_before(open) == TokenKind::Text && tokens.before(open - 1) == "extern";
        if self.item.kind == ItemKind::Namespace || is_linkage {
            (self.item.kind, self.item.body) = (ItemKind::Namespace, Some(braces));
            self.item.names.extend(self.last_name);
            return Some(braces.end);
        }
        let after_group = tokens.group_before(open).map_or(open, |group| group.start);
        if tokens.before(after_group) == "requires" {
            return None;
        }
        if self.in_type {
            let is_enum = tokens.find(span(self.item.head, open), "enum").is_some();
            self.item.kind = if is_enum { ItemKind::Enum } else { ItemKind::Class };
            self.item.names.extend(self.last_name.take());
            if is_enum {
                let enumerators = tokens.elements(braces).into_iter().map(|enumerator| enumerator.start);
                self.item.names.extend(enumerators.filter(|&token| tokens.is_name(token)));
            }
            (self.item.body, self.in_type) = (Some(braces), false);
            return Some(self.read_declarators(braces.end));
        }
        let initializes_member = self.item.colon.is_some() && (tokens.follows_name(open) || tokens.before(open) == ">");
        if self.item.parameters.is_none() || initializes_member {
            return None;
        }
        self.item.body = Some(braces);
        self.close_declarator();
        let mut end = braces.end;
        while tokens.at(end) == "catch" {
            end = tokens.skip(tokens.skip(end + 1));
        }
        Some(end)
    }

    /// What follows a class's body, up to the semicolon.
    fn read_declarators(&mut self, mut at: usize) -> usize {
        let tokens = self.tokens;
        while !matches!(tokens.at(at), ";" | "}" | FILE_END) {
            if tokens.is_name(at) {
                self.item.names.push(at);
            }
            at = tokens.skip(at);
        }
        at + usize::from(tokens.at(at) == ";")
    }

    fn close_declarator(&mut self) {
        if let Some(name) = self.last_name.take() {
            let is_forward = self.in_type && !matches!(self.tokens.before(name), "*" | "&");
            self.classify(if is_forward { ItemKind::Class } else { ItemKind::Variable });
            self.item.names.push(name);
        }
    }
}
