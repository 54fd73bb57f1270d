//! WGSL, read by the grammar of WESL, which adds imports to it.

mod angles;

use super::Grammar;
use super::Role::*;

#[rustfmt::skip]
pub const WGSL: Grammar = Grammar {
    roles: &[
        (Comment, "line_comment block_comment"),
        (Name, "identifier swizzle_name"),
        (Local, "variable_decl/name:* variable_or_value_statement/name:* global_value_decl/name:*"),
        (Bound, "param/name:* for_header/*/name:* for_header/*/variable_decl/name:*"),
        (Global, "struct_decl/name:* struct_member/name:* type_alias_decl/name:*"),
        (Root, "function_header/name:*"),
        (Member, "component:*"),
        (Scope, "function_decl"),
        (Block, "translation_unit compound_statement switch_body"),
        (Prefix, "compound_statement/attribute switch_body/attribute"),
        (Nest, "statement compound_statement/compound_statement"),
        (Branch, "switch_clause"),
        (Function, "function_decl"),
        (Record, "struct_decl type_alias_decl"),
        (Field, "struct_member"),
        (Element, "param struct_member argument_list/* case_selector enable_directive/*"),
        (Parameters, "param_list"),
        (Expression, "*_expression *_literal identifier"),
        (Type, "type_specifier template_list/identifier"),
        (Fixed, "call_expression/identifier func_call_statement/identifier type_specifier/identifier attribute/name:* \
            *_directive/identifier variable_decl/template_list/* *_literal/*"),
        (Value, "initializer:* variable_or_value_statement/:*_expression variable_or_value_statement/:*_literal \
            variable_or_value_statement/:identifier type_alias_decl/type:*"),
        (Optional, "attribute else_clause else_if_clause return_type:* variable_or_value_statement/type:* \
            variable_decl/type:* global_value_decl/type:* initializer:* for_header/* variable_decl/template_list \
            return_statement/* variable_or_value_statement/:*_expression variable_or_value_statement/:*_literal"),
    ],
    plainest: &[
        ("assignment_statement/left:* *crement_statement/* value:identifier", &[]),
        ("condition:* bool_literal", &["true"]),
        ("type_specifier", &["f32", "u32", "vec4f"]),
        ("template_list/identifier", &[]),
        ("*_literal index:*", &["1", "0"]),
        ("*", &["1", "vec4f()", "vec3f()", "vec2f()"]),
    ],
    discard: ("_ = ", ";"),
    mask: |text, _, _| {
        angles::hide_most(text);
        Vec::new()
    },
    ..Grammar::new(|| tree_sitter_wesl::LANGUAGE.into())
};
