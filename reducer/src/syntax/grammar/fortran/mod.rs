//! Fortran in free and fixed form, with the directives of OpenMP and OpenACC.

mod forms;

use super::Grammar;
use super::Role::*;

#[rustfmt::skip]
pub const FORTRAN: Grammar = Grammar {
    roles: &[
        (Comment, "comment multiline_preproc_comment"),
        (Continuation, "'&'"),
        (Atom, "string_literal"),
        (Opaque, "preproc_arg"),
        (Name, "identifier name type_name type_member method_name module_name local_name procedure_interface block_label"),
        (Local, "variable_declaration/declarator:identifier variable_declaration/sized_declarator/identifier \
            variable_declaration/*_declarator/left:identifier variable_declaration/*/sized_declarator/identifier \
            variable_declaration/coarray_declarator/identifier enumerator_statement/identifier \
            enumerator_statement/*/left:identifier"),
        (Bound, "parameters/identifier function_result/identifier association/name:identifier"),
        (Global, "derived_type_statement/type_name interface_statement/name binding_name/identifier \
            use_alias/local_name preproc_*def/name:identifier"),
        (Root, "function_statement/name subroutine_statement/name module_procedure_statement/name \
            module_statement/name submodule_statement/name program_statement/name"),
        (Repeat, "public_statement/identifier private_statement/identifier import_statement/identifier \
            included_items/identifier end_*/name derived_type_procedures/procedure_statement/method_name parameter_assignment/identifier \
            variable_modification/identifier variable_modification/sized_declarator/identifier save_statement/identifier"),
        (Member, "type_member keyword_argument/name:identifier"),
        (Scope, "function subroutine module_procedure"),
        (Block, "translation_unit program module submodule block_data function subroutine module_procedure interface \
            internal_procedures derived_type_definition derived_type_procedures enum do_loop if_statement else*_clause \
            where_statement forall_statement select_*_statement case_statement type_statement rank_statement \
            block_construct associate_statement coarray_critical_statement preproc_if* preproc_el*"),
        (Frame, "end_* program_statement module_statement submodule_statement block_data_statement function_statement \
            subroutine_statement module_procedure_statement interface_statement derived_type_statement enum_statement \
            contains_statement do_statement block_label_start_expression"),
        (Prefix, "statement_label"),
        (Nest, "do_loop if_statement where_statement forall_statement select_*_statement block_construct module \
            associate_statement coarray_critical_statement program/internal_procedures \
            subroutine/internal_procedures module/internal_procedures preproc_if*"),
        (Branch, "else*_clause case_statement type_statement rank_statement *_procedures preproc_el*"),
        (Function, "function subroutine"),
        (Record, "derived_type_definition"),
        (Field, "derived_type_definition/variable_declaration"),
        (Element, "declarator:* parameters/* argument_list/* size/* included_items/* public_statement/* \
            private_statement/* import_statement/* save_statement/* *put_item_list/* array_literal/:* allocation:* \
            deallocate_statement/* nullify_statement/* association parameter_assignment case_value_range_list/* \
            variable_group/identifier variable_group/sized_declarator binding_list/method_name data_set \
            equivalence_set concurrent_control triplet_spec"),
        (NeverEmpty, "variable_declaration variable_modification procedure_statement final_statement public_statement \
            private_statement import_statement included_items save_statement allocate_statement deallocate_statement \
            nullify_statement parameter_statement enumerator_statement size data_statement equivalence_statement"),
        (Parameters, "parameters"),
        (Expression, "identifier *_literal derived_type_member_expression logical_expression relational_expression \
            concatenation_expression math_expression unary_expression parenthesized_expression call_expression \
            implied_do_loop_expression coarray_expression conditional_expression extent_specifier"),
        (Type, "type:intrinsic_type type:derived_type"),
        (Fixed, "call_expression/identifier subroutine:identifier loop_control_expression/identifier kind:identifier \
            *_statement/:parenthesized_expression *_clause/parenthesized_expression variable_group/identifier \
            base_type_specifier/identifier language_binding/identifier"),
        (Value, "init_declarator/right:* assignment_statement/right:* parameter_assignment/*_literal association/selector:*"),
        (Optional, "attribute:* procedure_attribute abstract_specifier base_type_specifier language_binding \
            function_result function_statement/type:* kind character_length init_declarator/right:* included_items \
            pointer_init_declarator/right:* *_statement/keyword_argument variable_declaration/'::' statement_label \
            derived_type_statement/'::' procedure_statement/'::' subroutine_call/argument_list module_statement \
            translation_unit/subroutine/subroutine_statement concurrent_locality procedure_attributes coarray_size \
            do_statement/loop_control_expression do_statement/while_statement block_label_start_expression"),
        (Noise, "end_*/name end_*/block_label end_function_statement/'function' end_subroutine_statement/'subroutine' \
            end_module_statement/'module' end_program_statement/'program' program_statement procedure_qualifier \
            access_specifier implicit_statement subroutine_statement/'('"),
    ],
    plainest: &[
        ("assignment_statement/left:* pointer_association_statement/* allocation:* derived_type_member_expression/* \
            sized_allocation/* input_item_list/* subroutine:*", &[]),
        ("logical_expression relational_expression boolean_literal if_statement/parenthesized_expression/*", &[".true."]),
        ("string_literal concatenation_expression", &["''"]),
        ("array_literal", &["1", "[1]"]),
        ("intrinsic_type derived_type", &["real", "integer"]),
        ("extent_specifier", &["1", ":"]),
        ("*", &["1"]),
    ],
    // A name's first letter gives it a type where nothing else does.
    letters: |old, is_record| match old.as_bytes() {
        _ if is_record => "tuvw",
        [b'i'..=b'n', ..] => "ijkmn",
        _ => "abcdefghpqrsxyz",
    },
    discard: ("x = ", ""),
    indent: "  ",
    is_by_line: true,
    has_implicit_names: true,
    directives: &["!$", "!dir$", "!gcc$", "!dec$"],
    mask: forms::mask,
    has_columns: forms::is_fixed,
    ..Grammar::new(|| tree_sitter_fortran::LANGUAGE.into())
};
