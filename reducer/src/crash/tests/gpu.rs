//! Faults of kernels: compute-sanitizer's reports, device assertions, and the errors of the runtimes.

use super::{case, check, judge, run};
use crate::crash::{Kind, Signature, blamed_functions, blamed_places, error_message, has_report, pattern, sightings};

/// As compute-sanitizer prints `lines`.
fn sanitized(lines: &str) -> String {
    lines.lines().map(|line| format!("========= {line}\n")).collect()
}

const NEAREST: &str = "1 bytes after the nearest allocation at 0x7f0010000000 of size 4,000";

fn overrun() -> String {
    let report = format!(
        "COMPUTE-SANITIZER
Invalid __global__ write of size 4 bytes
    at void put<float>(T1 *, int)+0x70 in a.cu:9
    by thread (4,0,0) in block (1,0,0)
    Access to 0x7f0010000fa0 is out of bounds
    and is {NEAREST} bytes
        Device Frame: grid::smooth(float *, int)+0x30 in a.cu:14
    Saved host backtrace up to driver entry point at kernel launch time
        Host Frame: main [0x90c1] in a.out

Program hit cudaErrorLaunchFailure (error 719) due to \"unspecified launch failure\" on CUDA API call to cudaFree.
    Saved host backtrace up to driver entry point at error
        Host Frame: main [0x9168] in a.out

ERROR SUMMARY: 2 errors"
    );
    sanitized(&report)
}

/// The title of the one crash in `output`, whose patterns for scripts must hold too.
#[track_caller]
fn title(output: &str) -> String {
    let [only] = &Signature::read_all(&[run(output)], &case())[..] else { panic!("not one crash: {output}") };
    for text in only.fault.iter().flat_map(|fault| fault.patterns()) {
        assert!(pattern::compile(&text).unwrap().is_match(output.as_bytes()), "{text}");
    }
    assert_eq!(sightings(output.as_bytes()).len(), 1, "{output}");
    assert!(judge(output).accepts(&run(output)));
    only.title.clone()
}

#[test]
fn a_bad_access_keeps_its_functions_space_direction_and_size() {
    let output = overrun();
    assert_eq!(
        title(&output),
        "compute-sanitizer: Invalid __global__ write of size 4 past the end of an allocation in put"
    );
    check(
        &output,
        &[
            ("<float>", "<int>"),
            ("grid::", ""),
            ("a.cu:9", "a.cu:1"),
            ("(4,0,0)", "(0,0,0)"),
            ("4,000", "4"),
            ("is 1 ", "is 513 "),
        ],
        &[
            ("put<", "get<"),
            ("smooth", "other"),
            ("__global__", "__shared__"),
            ("write", "read"),
            ("size 4 bytes", "size 8 bytes"),
            ("is 1 bytes after", "is 2,977 bytes after"),
            ("cudaErrorLaunchFailure", "cudaErrorInvalidValue"),
        ],
    );
    assert_eq!(blamed_functions(output.as_bytes()), ["put", "grid::smooth"]);
    assert_eq!(blamed_places(output.as_bytes()), [("a.cu".into(), 9), ("a.cu".into(), 14)]);
    assert_eq!(judge(&output).signature().fault.as_ref().unwrap().kernel(), Some("smooth"));
    let raised = format!("{output}RuntimeError: Triton Error [CUDA]: unspecified launch failure\n");
    assert!(judge(&output).accepts(&run(&raised)));
}

#[test]
fn each_place_of_a_bad_access_is_another_crash() {
    let at = |nearest: &str| overrun().replace("1 bytes after", nearest);
    let outputs = [
        (overrun(), "past the end of an allocation"),
        (at("4 bytes before"), "before an allocation"),
        (at("inside").replace("out of bounds", "misaligned"), "(misaligned) inside an allocation"),
        (overrun().replace("out of bounds", "misaligned"), "(misaligned) past the end"),
        (at("8,589,934,592 bytes before"), "far from any allocation"),
        (at("124,310,666,263,776 bytes before"), "through a stray pointer"),
        (at("139,638,245,179,392 bytes before").replace("0x7f0010000fa0", "0xfa0"), "through a null pointer"),
        (overrun().replace("4,000", "0"), "at an empty allocation"),
    ];
    for (own, words) in &outputs {
        assert!(title(own).contains(words), "{}", title(own));
        for (other, _) in &outputs {
            assert_eq!(judge(own).accepts(&run(other)), own == other, "{own}{other}");
        }
    }
    // An overrun may come near the next allocation, but a null pointer is a new bug even beside the old one.
    assert!(judge(&overrun()).accepts(&run(&(overrun() + &outputs[1].0))));
    assert!(!judge(&overrun()).accepts(&run(&(overrun() + &outputs[6].0))));
}

#[test]
fn a_race_keeps_its_accesses_and_gains_no_others() {
    let output = sanitized(
        "Error: Race reported between Read access at float total<Max>(float *)+0x940 in a.cu:54
    and Write access at float total<Sum>(float *)+0x1510 in a.cu:51 [164 hazards]

RACECHECK SUMMARY: 1 hazard displayed (1 error, 0 warnings)",
    );
    assert!(has_report(output.as_bytes()));
    assert_eq!(title(&output), "compute-sanitizer: Race between Read and Write in total");
    check(&output, &[("<Max>", ""), ("164", "1"), (":5", ":")], &[("Read", "Write"), ("total<Sum>", "other")]);
    assert!(!judge(&output).accepts(&run(&(output.clone() + &output.replace(":51", ":47")))));
}

#[test]
fn every_tool_and_version_of_the_sanitizer_is_read() {
    for (report, expected) in [
        (
            "Uninitialized __global__ memory read of size 4 bytes\n    at smooth(int *)+0x70\n    Address 0x7f3c7ec000fc",
            "Uninitialized __global__ memory read of size 4 in smooth",
        ),
        (
            "Barrier error detected. Divergent thread(s) in block.\n    at [clone k(int *)] smooth()+0x11f0 in a.cu:4",
            "Barrier error detected. Divergent thread(s) in block. in smooth",
        ),
        (
            "Barrier error detected. Invalid arguments\n    at __cuda_sm70_warpsync+0x30\n    Device Frame:smooth(int *)+0x3c0",
            "Barrier error detected. Invalid arguments in smooth",
        ),
        (
            "Warning: (Warp Level Programming) Potential RAW hazard detected at __shared__ 0x8c in block (0,0,0) :\n    \
             Write Thread (35,0,0) at smooth()+0x90 in a.cu:4\n    Read Thread (32,0,0) at smooth()+0x120 in a.cu:5",
            "Race between Write and Read in smooth",
        ),
        (
            "Deadlock detected in Cuda::barrier wait called by threads starting at (0,0,0) in block (0,0,0), \
             (active mask: 0xffffffff), barrier address: 0x0 at smooth+0x1190 in a.cu:9",
            "Deadlock detected in Cuda::barrier wait in smooth",
        ),
        (
            "Invalid __shared__ read of size 4\n    at 0x00001228 in /src/a.cu:17:_Z6smoothPi\n    Address 0x10 is out of bounds",
            "Invalid __shared__ read of size 4 in smooth",
        ),
        ("Illegal instruction\n    at 0x400 in <unnamed>::smooth(int)", "Illegal instruction in smooth"),
    ] {
        assert_eq!(title(&sanitized(report)), format!("compute-sanitizer: {expected}"));
    }
}

#[test]
fn a_device_assertion_keeps_its_condition_and_function() {
    let cuda = "a.cu:7: void smooth(int *, int): block: [3,0,0], thread: [64,0,0] Assertion `i < n` failed.\n\
                a.cu:30: device-side assert triggered\n";
    let hip = "a.hip:7: void smooth(int *, int): Device-side assertion `i < n' failed.\n\
               Callback: Queue 0x14e9 aborting with error : HSA_STATUS_ERROR_EXCEPTION: An HSAIL operation\n";
    for output in [cuda, hip] {
        assert_eq!(title(output), "Device assertion `i < n' failed in smooth");
        check(output, &[(":7:", ":2:"), ("i < n", "i<n"), (", int)", ")")], &[("i < n", "0"), ("smooth", "other")]);
        assert_eq!(blamed_places(output.as_bytes())[0].1, 7);
    }
    check(cuda, &[("[3,0,0]", "[0,0,0]"), ("[64,", "[0,")], &[]);
    let triton =
        "/tmp/c3.py:30: unknown: block: [0,0,0], thread: [1,0,0] Assertion `out of bounds: 0 <= tmp4 < 100` failed.";
    assert!(title(triton).contains("out of bounds"));
    check(triton, &[("tmp4 < 100", "tmp2 < 1"), ("c3", "c9")], &[("out of bounds", "negative")]);
}

#[test]
fn a_late_error_is_one_crash_whoever_prints_it() {
    let illegal = judge("a.cu:12: cudaDeviceSynchronize() failed: an illegal memory access was encountered\n");
    assert!(illegal.signature().is_late_gpu_error() && !judge(&overrun()).signature().is_late_gpu_error());
    for line in [
        "CUDA error at a.cu:3 code=700(cudaErrorIllegalAddress) \"cudaFree(p)\"",
        "torch.AcceleratorError: HIP error: an illegal memory access was encountered",
        "RuntimeError: Triton Error [CUDA]: an illegal memory access was encountered",
        "cupy.cuda.runtime.CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered",
        "numba.cuda.cudadrv.driver.CudaAPIError: [700] Call to cuMemcpyDtoH results in UNKNOWN_CUDA_ERROR",
        "jax.errors.JaxRuntimeError: INTERNAL: CUDA_ERROR_ILLEGAL_ADDRESS: an illegal memory access was encountered",
    ] {
        assert_eq!(title(line), illegal.signature().title);
        assert!(illegal.accepts(&run(line)), "{line}");
    }
    assert!(illegal.accepts(&run("CUDA error: operation not supported on global/shared address space")));
    for text in ["misaligned address", "an illegal instruction was encountered", "unspecified launch failure"] {
        let line = format!("RuntimeError: CUDA error: {text}");
        assert_eq!(title(&line), format!("GPU error: {text}"));
        assert!(!illegal.accepts(&run(&line)) && error_message(line.as_bytes()).is_none());
    }
}

#[test]
fn rocm_tells_a_null_pointer_from_other_addresses() {
    let output =
        "Memory access fault by GPU node-2 (Agent handle: 0x55d0) on address 0x7f12a0000000. Reason: Unknown.\n";
    assert_eq!(judge(output).signature().kind, Kind::GpuError);
    let other = [("0x7f12a0000000", "(nil)"), ("0x7f12a0000000", "0x1000"), ("Unknown", "Host access only")];
    check(output, &[("node-2", "node-1"), ("7f12a", "7e99b")], &other);
    check(&output.replace("0x7f12a0000000", "(nil)"), &[("(nil)", "0x2000")], &[("(nil)", "0x7f12a0000000")]);
    let queue = "Queue 0x7f aborting with error : HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION: The agent";
    check(queue, &[], &[("MEMORY_APERTURE_VIOLATION", "MEMORY_FAULT")]);
}

#[test]
fn errors_of_setting_up_are_no_crash() {
    for output in [
        "a.cu:3: no CUDA-capable device is detected",
        "CUDA error: out of memory",
        "========= Program hit cudaErrorMemoryAllocation (error 2) due to \"out of memory\" on CUDA API call to cudaMalloc.",
        "========= COMPUTE-SANITIZER\n========= ERROR SUMMARY: 0 errors",
        "Queue 0x7f aborting with error : HSA_STATUS_ERROR_OUT_OF_RESOURCES: The runtime failed",
        "a.cu:3:5: warning: unused result\n    3 |   check(cudaErrorIllegalAddress);",
    ] {
        assert_eq!(Signature::read_all(&[run(output)], &case()), [], "{output}");
    }
}
