//! Rust.

use super::Grammar;
use super::Role::*;

#[rustfmt::skip]
pub const RUST: Grammar = Grammar {
    roles: &[
        (Comment, "line_comment block_comment"),
        (Atom, "*string_literal char_literal"),
        // A format string may name variables.
        (Opaque, "token_tree token_tree_pattern token_repetition* token_tree/string_literal string_literal/string_content"),
        (Name, "identifier type_identifier *field_identifier"),
        (Local, "let_declaration/pattern:identifier let_declaration/pattern:*/:identifier"),
        (Bound, "parameter/pattern:identifier closure_parameters/identifier for_expression/pattern:identifier \
            for_expression/pattern:*/:identifier tuple_struct_pattern/:identifier type_parameter/name:* \
            const_parameter/name:* lifetime_parameter/lifetime/identifier"),
        (Global, "struct_item/name:* enum_item/name:* union_item/name:* trait_item/name:* type_item/name:* \
            const_item/name:* static_item/name:* associated_type/name:* function_signature_item/name:* \
            macro_definition/name:* field_declaration/name:* enum_variant/name:*"),
        (Root, "function_item/name:* mod_item/name:*"),
        (Repeat, "use_declaration/scoped_identifier/name:* use_list/identifier use_list/scoped_identifier/name:* \
            use_as_clause/alias:* field_initializer/field:field_identifier"),
        (Member, "field_identifier scoped_*identifier/name:*"),
        (Shorthand, "shorthand_field_initializer/identifier"),
        (Subject, "impl_item/type_identifier impl_item/generic_type/type_identifier"),
        (Scope, "function_item function_signature_item impl_item struct_item enum_item trait_item type_item"),
        (Block, "source_file block declaration_list match_block"),
        (Frame, "label"),
        (Prefix, "attribute_item"),
        (Nest, "expression_statement *_expression/block block/block block/if_expression block/for_expression \
            block/match_expression block/unsafe_block value:if_expression value:match_expression value:block \
            value:unsafe_block mod_item"),
        (Branch, "match_arm"),
        (Function, "function_item"),
        (Record, "struct_item enum_item union_item trait_item type_item"),
        (Field, "field_declaration enum_variant field_initializer ordered_field_declaration_list/type:*"),
        (Element, "parameters/*parameter closure_parameters/* arguments/* type_parameters/* type_arguments/* \
            field_declaration enum_variant *field_initializer ordered_field_declaration_list/type:* use_list/* \
            array_expression/:* tuple_expression/* tuple_type/* tuple_pattern/* field_pattern where_predicate \
            tuple_struct_pattern/:* use_bounds/*"),
        (NeverEmpty, "type_parameters type_arguments where_clause"),
        (Parameters, "function_*/parameters type_parameters"),
        (Expression, "*_expression *_literal identifier scoped_identifier macro_invocation block unsafe_block \
            struct_item/body:*"),
        (Type, "*_type type_identifier scoped_type_identifier"),
        (Fixed, "function:identifier function:scoped_identifier function:field_expression macro:* path:* \
            generic_type/type:* token_tree/* attribute/identifier *_pattern/identifier trait:* trait_bounds/* \
            struct_expression/name:* shorthand_field_initializer/* lifetime/* label/* associated_type"),
        (Value, "let_declaration/value:* const_item/value:* static_item/value:* type_item/type:*"),
        (Optional, "mutable_specifier function_modifiers return_type:* let_declaration/type:* let_declaration/value:* \
            else_clause trait_bounds where_clause default_type:* reference_type/lifetime enum_variant/body:* \
            enum_variant/value:* match_pattern/condition:* closure_expression/'move' *_item/'unsafe' attribute_item \
            closure_parameters/parameter/type:* self_parameter/'&'"),
        (Noise, "visibility_modifier"),
    ],
    plainest: &[
        ("assignment_expression/left:* compound_assignment_expr/left:*", &[]),
        ("function_item/block", &["{}", "{ loop {} }"]),
        ("body:block consequence:block else_clause/block", &["{}"]),
        ("struct_item/body:*", &[";"]),
        ("condition:* boolean_literal", &["true"]),
        ("*string_literal", &["\"\""]),
        ("integer_literal length:* type_arguments/block", &["0", "1"]),
        ("float_literal", &["0", "0."]),
        ("*_type *type_identifier", &["u8", "()"]),
        ("*_pattern", &["_"]),
        ("binary_expression/* index_expression/:* range_expression/* binary_expression", &["0", "loop {}"]),
        // It fits any type. A crash may hide the error that a number would make.
        ("*", &["loop {}"]),
    ],
    ..Grammar::new(|| tree_sitter_rust::LANGUAGE.into())
};
