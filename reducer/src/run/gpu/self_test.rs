//! Small programs that show whether a GPU and its sanitizer work inside a sandbox.

use std::time::Duration;

use bstr::ByteSlice;

use super::Gpu;
use crate::case::{Case, File, Role};
use crate::command::toolchain::{hipcc, nvcc};
use crate::run::{Pool, RunOptions};

const TIMEOUT: Duration = Duration::from_secs(60);

/// Given an argument, it writes past the end of its buffer.
const PROGRAM: &str = r#"#include <cstdio>
__global__ void store(int *buffer, int index) { buffer[index] = 7; }
int main(int count, char **) {
  int *buffer = 0, value = 0;
  cudaMalloc(&buffer, sizeof value);
  store<<<1, 1>>>(buffer, count - 1);
  auto error = cudaMemcpy(&value, buffer, sizeof value, cudaMemcpyDeviceToHost);
  puts(value == 7 ? "a kernel ran" : cudaGetErrorString(error));
}
"#;

pub struct SelfTest {
    pub subject: &'static str,
    case: Case,
    expected: &'static str,
}

pub fn self_tests(gpu: &Gpu) -> Vec<SelfTest> {
    let test = |subject, source: &str, command, expected| {
        let file = File { path: "a.cu".into(), bytes: source.as_bytes().into(), role: Role::Reduce };
        SelfTest { subject, case: Case { command, workdir: "".into(), files: vec![file] }, expected }
    };
    if !super::is_device(&gpu.devices[0]) {
        let source = format!("#include <hip/hip_runtime.h>\n{}", PROGRAM.replace("cuda", "hip"));
        return vec![test("GPU", &source, format!("{} a.cu && ./a.out", hipcc::COMPILER), "a kernel ran")];
    }
    let build = format!("{} a.cu", nvcc::COMPILER);
    vec![
        test("GPU", PROGRAM, format!("{build} && ./a.out"), "a kernel ran"),
        test(
            "GPU sanitizer",
            PROGRAM,
            format!("{build} && {} ./a.out past", nvcc::SANITIZER),
            "Invalid __global__ write",
        ),
    ]
}

impl SelfTest {
    /// What it showed, or else what went wrong.
    pub fn run(&self, pool: &Pool) -> Result<String, String> {
        let options = RunOptions { timeout: Some(TIMEOUT), ..RunOptions::default() };
        let output = pool.run(0, &self.case, options).map_err(|error| error.to_string())?.output;
        match output.contains_str(self.expected) {
            true => Ok(format!("`{}` says \"{}\" in the sandbox", self.case.command, self.expected)),
            false => Err(format!("`{}` fails in the sandbox:\n{}", self.case.command, output.trim().as_bstr())),
        }
    }
}
