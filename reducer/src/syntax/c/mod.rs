//! C, C++, CUDA, HIP and OpenCL.

pub mod constant;
pub mod decls;
pub mod dialect;
pub mod functions;
mod glsl;
mod initializers;
pub mod layout;
pub mod lexer;
mod lookup;
pub mod macros;
pub mod outline;
pub mod program;
mod relatives;
pub mod roles;
pub mod tree;
pub mod types;
pub mod units;
