//! Compilers of which Pith knows little more than the name.

use super::{Family, Project};
use crate::command::language::Language;

const FOR_GLSL: [&str; 3] = ["glslc", "glslang", "glslangValidator"];
const REST: [&str; 10] =
    ["ptxas", "icx", "icpx", "flang", "flang-new", "lfortran", "rustc", "spirv-opt", "dxc", "naga"];

pub fn compiles_glsl(program: &str) -> bool {
    FOR_GLSL.contains(&super::tool_name(program))
}

pub struct Others;

impl Family for Others {
    fn claims(&self, name: &str) -> bool {
        FOR_GLSL.contains(&name) || REST.contains(&name)
    }

    fn project(&self, name: &str) -> Option<Project> {
        name.starts_with("flang").then_some(Project::Llvm)
    }

    fn language(&self, program: &str) -> Option<Language> {
        compiles_glsl(program).then_some(Language::C)
    }
}
