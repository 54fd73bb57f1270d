//! The words that HLSL, Slang, ISPC and Metal add to the C family.

use crate::syntax::tokens::{TokenKind, Tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relative {
    /// With Slang.
    Hlsl,
    Ispc,
    Metal,
}

pub const EXTENSIONS: [(Relative, &[&str]); 3] =
    [(Relative::Hlsl, &["hlsl", "hlsli", "slang"]), (Relative::Ispc, &["ispc", "isph"]), (Relative::Metal, &["metal"])];

#[rustfmt::skip]
const HLSL_ATTRIBUTES: &[&str] =
    &["numthreads", "unroll", "loop", "branch", "flatten", "shader", "mutating", "earlydepthstencil", "ForceInline"];

impl Relative {
    #[rustfmt::skip]
    pub fn classify(self, word: &str) -> Option<TokenKind> {
        use Relative::{Hlsl, Ispc, Metal};
        Some(match (self, word) {
            (Hlsl, "in" | "out" | "inout" | "uniform" | "groupshared" | "precise" | "nointerpolation"
                | "noperspective" | "row_major" | "column_major" | "globallycoherent" | "export")
            | (Ispc, "uniform" | "varying" | "export" | "task" | "unmasked" | "noinline")
            | (Metal, "kernel" | "vertex" | "fragment" | "device" | "constant" | "thread" | "threadgroup"
                | "threadgroup_imageblock" | "ray_data" | "object_data") => TokenKind::Specifier,
            (Hlsl, _) if HLSL_ATTRIBUTES.contains(&word) || is_semantic(word) => TokenKind::Keyword,
            (Ispc, "foreach" | "foreach_tiled" | "cif" | "cfor" | "cwhile" | "cdo") => TokenKind::Keyword,
            (Ispc, "int8" | "int16" | "int32" | "int64" | "uint8" | "uint16" | "uint32" | "uint64") => TokenKind::Type,
            (Hlsl | Metal, _) if is_vector(word) => TokenKind::Type,
            _ => return None,
        })
    }
}

/// Such as `uint`, `half4` or `float3x3`.
fn is_vector(word: &str) -> bool {
    let scalar = word.trim_end_matches(['1', '2', '3', '4', 'x']);
    matches!(scalar, "float" | "half" | "double" | "int" | "uint" | "bool" | "short" | "ushort" | "uchar")
}

fn is_semantic(word: &str) -> bool {
    let name = word.trim_end_matches(|c: char| c.is_ascii_digit());
    name.starts_with("SV_") || matches!(name, "POSITION" | "NORMAL" | "TANGENT" | "COLOR" | "TEXCOORD" | "register")
}

/// The end of the `[unroll]` or `: SV_Target` at `at`. Only HLSL has these words as keywords.
pub fn skip_attribute(tokens: &Tokens<'_>, at: usize) -> Option<usize> {
    match tokens.at(at) {
        _ if tokens.kind(at + 1) != TokenKind::Keyword => None,
        "[" if HLSL_ATTRIBUTES.contains(&tokens.at(at + 1)) => Some(tokens.group(at)?.end),
        ":" if is_semantic(tokens.at(at + 1)) => Some(tokens.group_of("(", at + 2).map_or(at + 2, |group| group.end)),
        _ => None,
    }
}

/// What the C++ grammar is to read for a token of ISPC. `foreach (i = a ... b)` becomes `for (int i : a + b)`.
pub fn respell(tokens: &Tokens<'_>, at: usize) -> Option<&'static str> {
    let is_foreach = |back: usize| {
        tokens.at(at.wrapping_sub(back)).starts_with("foreach") && tokens.kind(at - back) == TokenKind::Keyword
    };
    Some(match tokens.at(at) {
        "foreach" | "foreach_tiled" | "cfor" => "for",
        "cif" => "if",
        "cwhile" => "while",
        "cdo" => "do",
        "(" if is_foreach(1) => "(int",
        "=" if is_foreach(3) => ":",
        "..." if tokens.at(at + 1) != ")" => "+",
        _ => return None,
    })
}
