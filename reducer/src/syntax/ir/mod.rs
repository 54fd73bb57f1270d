//! MLIR and LLVM IR. Both are operations in blocks in regions, tied together by names with sigils,
//! so one reader serves every dialect and version.

pub mod flow;
pub mod lexer;
pub mod module;
mod names;
mod statements;
pub mod types;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    Llvm,
    Mlir,
}
