//! The passes that know one library. Each is listed in the table of its language.

pub mod cuda;
pub mod halide;
pub mod linalg;
pub mod maps;
pub mod pyopencl;
pub mod standard;
pub mod standard_headers;
pub mod taichi;
pub mod torch;
