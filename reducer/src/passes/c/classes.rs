//! `struct A { int x; }; struct B : A { int y; };` → `struct B { int x; int y; };`

use super::instantiate::put_bound;
use super::prelude::*;

/// In sources up to this many tokens, unrelated classes are merged too.
const MOST_TO_MERGE: usize = 600;

pub fn simplify(p: &Program<'_>, out: &mut Out<'_>) {
    let classes: Vec<_> = p
        .focused_items()
        .filter(|item| item.kind == ItemKind::Class && item.body.is_some() && item.name().is_some())
        .collect();
    for &class in &classes {
        let (Some(name), Some(body)) = (class.name(), class.body) else { continue };
        let bases = span(class.colon.unwrap_or(body.start), body.start);
        // Most rewrites need the members to be public.
        out.add(SAFE, made_public(p, class).credit(FREES_A_LINE));
        // `struct B : A<T> {};` → `using B = A<T>;`
        if let ([_], 2, Some(colon)) = (&p.split(bases, ",")[..], body.len(), class.colon)
            && p.template_arguments(name).is_none()
        {
            let alias = replace(span(class.head, name), "using ").replace(Span::at(colon), "=").delete(body);
            out.add(EVEN, alias.delete_all(p.find(bases, "public").map(Span::at)));
        }
        for base in p.split(span(bases.start + 1, bases.end), ",") {
            absorb_base(p, class, base, out);
        }
        // `struct A { A(int); };` → `void A(int);`
        if let [only] = p.members(class).collect::<Vec<_>>()[..]
            && let Some(own) = only.name().filter(|&own| p.word(own) == p.word(name))
        {
            out.add(
                POOR,
                hoist(span(class.head, class.span.end), only.span)
                    .insert(own, "void ")
                    .delete_all(p.find(only.span, "explicit").map(Span::at)),
            );
        }
        if let Some(outer) = p.class_of(class).filter(|outer| !outer.is_template()) {
            let qualifiers = p.uses(name).map(|token| span(p.qualified(token).start, token));
            out.add(
                POOR,
                delete(class.span)
                    .insert(outer.span.start, format!("{}\n", p.text(class.span)))
                    .delete_all(qualifiers)
                    .credit(SIMPLER),
            );
        }
    }
    if p.all().len() <= MOST_TO_MERGE {
        for (position, &first) in classes.iter().enumerate() {
            for &second in &classes[position + 1..] {
                [(first, second), (second, first)]
                    .into_iter()
                    .filter_map(|(from, into)| merged(p, from, into))
                    .for_each(|draft| out.add(SLIM, draft));
            }
        }
    }
}

/// Whether the signature holds the name of this class.
fn is_blamed(p: &Program<'_>, class: usize) -> bool {
    p.clues.blamed.iter().any(|words| words.iter().any(|word| word == p.at(class)))
}

pub fn made_public(p: &Program<'_>, class: &Item) -> Draft {
    let labels = p.members(class).filter(|member| member.kind == ItemKind::Access).map(|label| label.span);
    let head = span(class.head, class.body.map_or(class.head, |body| body.start));
    let inherited = head.iter().filter(|&token| matches!(p.at(token), "public" | "private" | "protected"));
    let key = p.find(head, "class").map(Span::at);
    replace_all(key, "struct").delete_all(labels.chain(inherited.map(Span::at)))
}

/// The members of `from` that `into` has no namesake of, as text.
fn new_members(p: &Program<'_>, from: &Item, into: &Item, changes: &Draft) -> String {
    let is_taken =
        |name: usize| p.members(into).any(|member| member.names.iter().any(|&other| p.word(other) == p.word(name)));
    let members = p.members(from).filter(|member| member.span != into.span && !member.name().is_some_and(is_taken));
    members.map(|member| changes.render(p, member.span) + "\n").collect()
}

fn absorb_base(p: &Program<'_>, class: &Item, written: Span, out: &mut Out<'_>) -> Option<()> {
    let (name, body, colon) = (class.name()?, class.body?, class.colon?);
    let base_name = p.type_name(written)?;
    let written = p.qualified(base_name);
    let members = p.items_of(base_name).flat_map(|base| p.members(base));
    if !class.is_template()
        && !is_blamed(p, name)
        && !members.filter_map(Item::name).any(|method| p.is_pure_virtual(method))
    {
        out.add(
            POOR,
            delete(class.span).replace_all(
                p.uses(name).filter(|&token| !class.span.has(token)).map(|token| p.qualified(token)),
                &p.text(written),
            ),
        );
    }
    let bases = p.split(span(colon + 1, body.start), ",");
    let position = bases.iter().position(|base| base.has(base_name))?;
    for base in p.items_of(base_name).filter(|base| base.kind == ItemKind::Class && base.span != class.span).take(3) {
        let (Some(base_body), Some(bindings)) = (base.body, p.bindings_at(base, base_name)) else { continue };

        let changes = base.span.iter().fold(Draft::default(), |draft, token| match put_bound(p, token, &bindings) {
            Some(bound) => draft.and(bound),
            None if p.word(token) == p.word(base_name) && p.at(token + 1) != "<" => {
                draft.replace(Span::at(token), p.at(name))
            }
            None => draft,
        });
        let unlisted = match base.colon {
            Some(colon) => replace(bases[position], changes.render(p, span(colon + 1, base_body.start))),
            None if bases.len() == 1 => delete(span(colon, body.start)),
            None => Draft::default().delete_element(&bases, position),
        };
        let is_last_use = p.uses(base_name).all(|token| token == base_name || base.span.has(token));
        let draft = unlisted
            .insert(body.start + 1, new_members(p, base, class, &changes))
            .delete_all(is_last_use.then_some(base.span));
        out.add(EVEN, draft.credit(if is_last_use { FREES_A_NAME } else { 0.0 }));
    }
    Some(())
}

/// Moves the members of one class into another, which takes its place everywhere.
fn merged(p: &Program<'_>, from: &Item, into: &Item) -> Option<Draft> {
    let (old, new, body) = (from.name()?, into.name()?, into.body?);
    if is_blamed(p, old) || from.is_template() || into.is_template() || from.span.contains(into.span) {
        return None;
    }
    let renamed = replace_all(p.occurrences(old).map(|token| p.qualified(token)), p.at(new));
    // A member class that the language looks up by name stays as an alias.
    let alias =
        if into.span.contains(from.span) { format!("using {} = {};", p.at(old), p.at(new)) } else { String::new() };
    let members = new_members(p, from, into, &renamed);
    let is_early = p.uses(old).next().is_some_and(|first| first < into.span.start && !from.span.has(first));
    let grown = replace(from.span, alias).insert(body.last(), members).and(renamed);
    let moves_up = is_early && p.class_of(into).is_none();
    Some(if moves_up { replace(from.span, grown.render(p, into.span)).delete(into.span).and(grown) } else { grown })
}
