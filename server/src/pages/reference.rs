//! The API's reference, from its OpenAPI document.

use std::collections::BTreeMap;

use askama::Template;
use serde_json::{Value, json};

use super::{Frame, Page, render};
use crate::api;

/// The topics that a reader needs first.
const FIRST: [&str; 2] = ["Reductions", "Crashes"];

#[derive(Template)]
#[template(path = "settings/api.html")]
struct ReferencePage<'a> {
    frame: Frame,
    topics: Vec<(&'a str, Vec<Operation<'a>>)>,
    /// Names, descriptions and fields.
    shapes: Vec<(&'a str, &'a str, Vec<Field<'a>>)>,
}

struct Operation<'a> {
    id: &'a str,
    method: String,
    path: &'a str,
    summary: &'a str,
    description: &'a str,
    /// Tables, with their captions.
    parts: [(String, Vec<Field<'a>>); 3],
}

struct Field<'a> {
    name: &'a str,
    kind: String,
    /// The shape that `kind` names.
    shape: Option<&'a str>,
    is_required: bool,
    description: &'a str,
}

pub async fn show(frame: Frame) -> Page {
    let document = json!(api::document());
    let schemas = &document["components"]["schemas"];
    let mut topics = BTreeMap::<_, Vec<_>>::new();
    for (path, methods) in members(&document["paths"]) {
        for (method, it) in members(methods) {
            topics.entry(text(&it["tags"][0])).or_default().push(operation(method, path, it, schemas));
        }
    }
    let mut topics = Vec::from_iter(topics);
    topics.sort_by_key(|(name, _)| FIRST.iter().position(|first| first == name).unwrap_or(FIRST.len()));
    let shapes = members(schemas).map(|(name, schema)| (name, text(&schema["description"]), fields(schema, schemas)));
    render(&ReferencePage { frame, topics, shapes: shapes.filter(|shape| !shape.2.is_empty()).collect() })
}

fn operation<'a>(method: &str, path: &'a str, it: &'a Value, schemas: &'a Value) -> Operation<'a> {
    let parameters = elements(&it["parameters"]).map(|parameter| {
        let field = field(text(&parameter["name"]), &parameter["schema"], parameter["required"] == true, schemas);
        let kind = format!("{} in {}", field.kind, text(&parameter["in"]));
        Field { kind, description: text(&parameter["description"]), ..field }
    });
    let (media_type, body) = members(&it["requestBody"]["content"]).next().unwrap_or(("", &Value::Null));
    let answers = members(&it["responses"]).map(|(status, answer)| {
        let (media_type, content) = members(&answer["content"]).next().unwrap_or(("", &Value::Null));
        let field = field(if status == "default" { "4xx, 5xx" } else { status }, &content["schema"], false, schemas);
        let kind = if field.shape.is_some() { field.kind } else { media_type.into() };
        Field { kind, description: text(&answer["description"]), ..field }
    });
    Operation {
        id: text(&it["operationId"]),
        method: method.to_uppercase(),
        path,
        summary: text(&it["summary"]),
        description: text(&it["description"]),
        parts: [
            ("Parameters".into(), parameters.collect()),
            (format!("Body, as {media_type}"), fields(&body["schema"], schemas)),
            ("Answers".into(), answers.collect()),
        ],
    }
}

fn fields<'a>(schema: &'a Value, schemas: &'a Value) -> Vec<Field<'a>> {
    let schema = referred(schema).map_or(schema, |name| &schemas[name]);
    let is_required = |name: &str| elements(&schema["required"]).any(|required| required == name);
    let own = members(&schema["properties"]).map(|(name, it)| field(name, it, is_required(name), schemas));
    elements(&schema["allOf"]).flat_map(|part| fields(part, schemas)).chain(own).collect()
}

fn field<'a>(name: &'a str, schema: &'a Value, is_required: bool, schemas: &'a Value) -> Field<'a> {
    let (kind, shape) = kind(schema, schemas);
    let described = [schema].into_iter().chain(elements(&schema["oneOf"])).find_map(|it| it["description"].as_str());
    Field { name, kind, shape, is_required, description: described.unwrap_or_default() }
}

fn kind<'a>(schema: &'a Value, schemas: &'a Value) -> (String, Option<&'a str>) {
    if let Some(name) = referred(schema) {
        let is_object = schemas[name]["properties"].is_object() || schemas[name]["allOf"].is_array();
        return if is_object { (name.into(), Some(name)) } else { kind(&schemas[name], schemas) };
    }
    if let Some(inner) = elements(&schema["oneOf"]).find(|it| it["type"] != "null") {
        return kind(inner, schemas);
    }
    if schema["items"].is_object() {
        let (item, shape) = kind(&schema["items"], schemas);
        return (format!("list of {item}"), shape);
    }
    let choices: Vec<_> = elements(&schema["enum"]).map(text).collect();
    let name = match schema["format"].as_str() {
        _ if !choices.is_empty() => &choices.join(" | "),
        Some("binary") => "file",
        Some("date-time") => "time",
        _ => schema["type"].as_str().or(schema["type"][0].as_str()).unwrap_or("object"),
    };
    (name.into(), None)
}

fn referred(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.rsplit('/').next()
}

fn members(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    object.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
}

fn elements(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
