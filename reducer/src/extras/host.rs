//! A pyopencl crash without Python: the build and the launch that crashed, as a C++ program.

use std::path::PathBuf;

use serde::Deserialize;

use super::lab::Lab;
use super::recorder::{Recording, record};
use super::repro::source;
use super::{Made, Variant};
use crate::case::Case;

const RECORDER: &str = include_str!("python/record_opencl.py");
const COMPILE: &str = "c++ host.cpp -lOpenCL -o host";

#[derive(Deserialize)]
struct Build {
    platform: String,
    source: String,
    options: String,
    launch: Option<Launch>,
}

#[derive(Deserialize)]
struct Launch {
    kernel: String,
    sizes: Vec<u64>,
    group: Vec<u64>,
    arguments: Vec<Argument>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Argument {
    Local(u64),
    /// Its size, and its bytes up to the last that is not zero.
    Buffer(u64, Vec<u64>),
    Value(Vec<u64>),
}

pub fn program(lab: &Lab<'_>) -> Made<Variant> {
    if !lab.repro.imports("pyopencl") {
        return Err(super::NO_OPENCL.into());
    }
    let Recording { record: build, assignments, .. } =
        record(lab, RECORDER)?.ok_or("The script crashes before it builds a kernel.")?;
    let files = vec![source("host.cpp", cxx(&build))];
    let case = Case { command: COMPILE.into(), workdir: PathBuf::new(), files };
    if lab.product(&case, "host")?.is_none() {
        return Err(format!("`{COMPILE}` fails. Install a C++ compiler and ocl-icd-opencl-dev.").into());
    }
    lab.variant(&lab.repro.with_case(case.with_command(format!("{COMPILE} && {assignments}./host"))))
}

fn cxx(Build { platform, source, options, launch }: &Build) -> String {
    let fence = "C".repeat((0..).find(|&length| !source.contains(&format!("){}\"", "C".repeat(length)))).unwrap_or(0));
    format!(
        r#"#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

static const char *source = R"{fence}({source}){fence}";

static void check(cl_int status, int line) {{
  if (status == CL_SUCCESS) return;
  std::fprintf(stderr, "OpenCL status %d at line %d\n", status, line);
  std::exit(1);
}}
#define CHECK(status) check(status, __LINE__)

int main() {{
  cl_uint count;
  CHECK(clGetPlatformIDs(0, nullptr, &count));
  std::vector<cl_platform_id> platforms(count);
  CHECK(clGetPlatformIDs(count, platforms.data(), nullptr));
  cl_platform_id platform = platforms[0];
  for (cl_platform_id other : platforms) {{
    char name[256];
    CHECK(clGetPlatformInfo(other, CL_PLATFORM_NAME, sizeof name, name, nullptr));
    if (!std::strcmp(name, {platform:?})) platform = other;
  }}
  cl_device_id device;
  CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));

  cl_int status;
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  CHECK(status);
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, &status);
  CHECK(status);
  CHECK(clBuildProgram(program, 1, &device, {options:?}, nullptr, nullptr));
{launch}}}
"#,
        launch = launch.as_ref().map(launching).unwrap_or_default(),
    )
}

fn launching(Launch { kernel, sizes, group, arguments }: &Launch) -> String {
    let arguments: String = arguments.iter().enumerate().map(setting).collect();
    let (group_list, group) = match &group[..] {
        [] => (String::new(), "nullptr"),
        group => (format!(", group[] = {}", list(group)), "group"),
    };
    format!(
        r#"
  cl_kernel kernel = clCreateKernel(program, {kernel:?}, &status);
  CHECK(status);
{arguments}
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  CHECK(status);
  const size_t sizes[] = {}{group_list};
  CHECK(clEnqueueNDRangeKernel(queue, kernel, {}, nullptr, sizes, {group}, 0, nullptr, nullptr));
  CHECK(clFinish(queue));
"#,
        list(sizes),
        sizes.len(),
    )
}

fn setting((index, argument): (usize, &Argument)) -> String {
    let set = format!("  CHECK(clSetKernelArg(kernel, {index}, sizeof argument{index}, &argument{index}));\n");
    match argument {
        Argument::Local(size) => format!("  CHECK(clSetKernelArg(kernel, {index}, {size}, nullptr));\n"),
        Argument::Value(bytes) => format!("  const unsigned char argument{index}[] = {};\n{set}", list(bytes)),
        Argument::Buffer(size, bytes) => format!(
            "  static unsigned char content{index}[{size}] = {};\n  \
             cl_mem argument{index} = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, {size}, content{index}, &status);\n  \
             CHECK(status);\n{set}",
            list(bytes),
        ),
    }
}

fn list(numbers: &[u64]) -> String {
    format!("{{{}}}", numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(", "))
}
