//! A Halide generator as a plain program, which is smaller, compiles sooner and needs no options:
//! `struct G : Generator<G> { Output<Func> f{"f"}; void generate() { … } };` →
//! `int main() { Func f{"f"}; { … } f.compile_to_object(…); }`

use crate::command::shell;
use crate::passes::prelude::*;
use crate::syntax::c::outline::{Item, ItemKind};
use crate::syntax::c::program::Program;

/// The methods that Halide calls, in order.
const STAGES: [&str; 2] = ["generate", "schedule"];
/// For each token of the class: all later runs are cheaper, and its declarations can go.
const CREDIT: f32 = 2.0;

pub fn to_program(p: &Program<'_>, out: &mut Out<'_>) {
    let calls = p.spelled("HALIDE_REGISTER_GENERATOR").filter_map(|name| Some((name, p.group_of("(", name + 1)?)));
    for (start, arguments) in calls {
        let name = p.elements(arguments).first().map_or(start, |written| written.last());
        let class = p.items_of(name).find(|item| item.kind == ItemKind::Class);
        if let Some((class, body)) = class.and_then(|class| Some((class, main_body(p, class)?))) {
            let main = p.spelled("main").find_map(|name| Some(span(name - 1, p.group(p.group(name + 1)?.end)?.end)));
            let draft = replace(class.span, "using namespace Halide;")
                .delete(span(start, arguments.end))
                .delete_all(main)
                .insert(p.all().last(), format!("\nint main() {{\n{body}}}\n"));
            out.add(GOOD, draft.credit(CREDIT * class.span.len() as f32));
        }
    }
}

fn main_body(p: &Program<'_>, class: &Item) -> Option<String> {
    let target = format!("Target(\"{}\")", option(p, "target").as_deref().unwrap_or("host").split(',').next()?);
    let variables: Vec<_> = p.members(class).filter(|member| member.kind == ItemKind::Variable).collect();
    let outputs: Vec<_> =
        variables.iter().filter(|one| p.at(one.head).ends_with("Output")).filter_map(|one| one.name()).collect();
    let mut changes = Draft::default();
    for token in class.span.iter().filter(|&token| !p.is_member_access(token)) {
        changes = match p.at(token) {
            "natural_vector_size" => changes.insert(token, format!("{target}.")),
            "target" => changes.replace(Span::at(token), &target),
            "get_target" => changes.replace(span(token, token + 3), &target),
            "auto_schedule" => changes.replace(Span::at(token), "false"),
            "using_autoscheduler" => changes.replace(span(token, token + 3), "false"),
            name if p.at(token + 2) == "dim" && outputs.iter().any(|&output| p.at(output) == name) => {
                changes.insert(token + 1, ".output_buffer()")
            }
            _ => changes,
        };
    }
    let mut body = String::new();
    for member in p.members(class).filter(|member| !matches!(member.kind, ItemKind::Function | ItemKind::Access)) {
        body += &(declaration(p, member).unwrap_or_else(|| p.text(member.span).into()) + "\n");
    }
    let methods: Vec<_> = p.members(class).filter_map(|one| Some((one.name()?, one.parameters?, one.body?))).collect();
    for &(name, parameters, code) in methods.iter().filter(|method| !STAGES.contains(&p.at(method.0))) {
        body += &format!("auto {} = [&]{} {};\n", p.at(name), p.text(parameters), changes.render(p, code));
    }
    for stage in STAGES.iter().filter_map(|stage| methods.iter().find(|method| p.at(method.0) == *stage)) {
        body += &(changes.render(p, stage.2) + "\n");
    }
    let pipeline = match outputs[..] {
        [] => return None,
        [only] => p.at(only).into(),
        _ => format!("Pipeline({{{}}})", outputs.iter().map(|&name| p.at(name)).collect::<Vec<_>>().join(", ")),
    };
    Some(format!("{body}{pipeline}.compile_to_object(\"o\", {pipeline}.infer_arguments(), \"f\", {target});\n"))
}

/// What stands for an input, an output or a parameter outside a generator.
fn declaration(p: &Program<'_>, member: &Item) -> Option<String> {
    let name = member.name()?;
    let written = p.group_before(name)?;
    let given = p.elements(p.group(name + 1)?);
    let (kind, variable, label) = (p.before(written.start), p.at(name), p.text(*given.first()?));
    let buffer = p.find(written.inside(), "Buffer").and_then(|buffer| p.template_arguments(buffer));
    match (kind.trim_start_matches("Generator"), buffer.map(|list| p.elements(list))) {
        ("Output", _) => Some(format!("Func {variable}{{{label}}};")),
        ("Input", Some(list)) => {
            let dimensions = p.text(*list.get(1).or(given.get(1))?);
            Some(format!("ImageParam {variable}{{type_of<{}>(), {dimensions}, {label}}};", p.text(*list.first()?)))
        }
        ("Input", None) => Some(format!("Param{} {variable}{{{label}}};", p.text(written))),
        ("Param", _) => {
            let value = match option(p, label.trim_matches('"')) {
                None => p.text(*given.get(1)?).into(),
                Some(value) => as_expression(p, member, written, value),
            };
            Some(format!("{} {variable} = {value};", p.text(written.inside())))
        }
        _ => None,
    }
}

/// An enum's values are given by the names in its `{"name", Value}` pairs.
fn as_expression(p: &Program<'_>, parameter: &Item, written_type: Span, value: String) -> String {
    let quoted = format!("{value:?}");
    let is_pair = |&token: &usize| p.at(token) == quoted && Some(token - 2) != parameter.name();
    match parameter.span.iter().find(is_pair).and_then(|token| p.group_of("{", token - 1)) {
        Some(pair) => p.text(span(pair.start + 3, pair.last())).into(),
        None if p.mentions(written_type, &["string"]) => quoted,
        None => value,
    }
}

/// The value of `name=VALUE` in the command.
fn option(p: &Program<'_>, name: &str) -> Option<String> {
    let mut words = shell::skim(&p.sources.command).into_iter().flat_map(|step| step.words);
    words.find_map(|word| Some(word.text.strip_prefix(name)?.strip_prefix('=')?.into()))
}
