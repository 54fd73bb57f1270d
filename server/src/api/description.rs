//! What the OpenAPI document says of every operation alike.

use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{self, Content, Ref, ResponseBuilder};

use crate::http::ErrorBody;

#[derive(OpenApi)]
#[openapi(info(title = "Pith"), components(schemas(ErrorBody)), security(("token" = [])))]
struct Frame;

pub fn complete(operations: openapi::OpenApi) -> openapi::OpenApi {
    let mut document = Frame::openapi().merge_from(operations);
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("token", bearer);
    let body = Content::new(Some(Ref::from_schema_name("ErrorBody")));
    let refusal = ResponseBuilder::new().description("A refusal").content("application/json", body).build();
    for (path, item) in &mut document.paths.paths {
        let methods = [
            ("get", &mut item.get),
            ("head", &mut item.head),
            ("post", &mut item.post),
            ("put", &mut item.put),
            ("patch", &mut item.patch),
            ("delete", &mut item.delete),
        ];
        for (method, operation) in methods {
            let Some(operation) = operation else { continue };
            operation.responses.responses.insert("default".into(), refusal.clone().into());
            // The handlers' own names repeat from module to module.
            let words =
                path[super::API_ROOT.len()..].split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            operation.operation_id = Some([method].into_iter().chain(words).collect::<Vec<_>>().join("_"));
        }
    }
    document
}
