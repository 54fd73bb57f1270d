"""Compiles the kernels ahead of time for every GPU that we ship to."""
import itertools
import logging
from typing import NamedTuple

import triton
from triton.backends.compiler import GPUTarget

import ops

log = logging.getLogger("build")
CAPABILITIES = (75, 80, 89)


class Job(NamedTuple):
    kernel: triton.JITFunction
    signature: dict
    constants: dict
    warps: int = 4


def jobs():
    yield Job(ops.merge_weights, {"W": "*fp16", "Delta": "*fp16", "count": "i32", "alpha": "fp32"}, {"BLOCK": 1024})
    signature = {name: "*fp16" for name in ("X", "W", "Down")}
    signature.update(Up="*fp32", Bias="*fp16", Y="*fp16", M="i32", N="i32", K="i32", alpha="fp32")
    for rank, activation in itertools.product((16, 32), ("silu", "none")):
        constants = {"RANK": rank, "BLOCK_M": 32, "BLOCK_N": 32, "BLOCK_K": 32, "ACTIVATION": activation}
        yield Job(ops.lora_forward, signature, constants, warps=2)


def compile_job(job: Job, capability: int) -> bytes:
    source = triton.compiler.ASTSource(job.kernel, job.signature, job.constants)
    binary = triton.compile(source, target=GPUTarget("cuda", capability, 32), options={"num_warps": job.warps})
    log.info("%s for sm_%d uses %d bytes of shared memory", binary.name, capability, binary.metadata.shared)
    return binary.asm["cubin"]


def main() -> None:
    logging.basicConfig(level=logging.INFO)
    sizes = [len(compile_job(job, capability)) for capability in CAPABILITIES for job in jobs()]
    print(f"{len(sizes)} binaries, {sum(sizes)} bytes")


if __name__ == "__main__":
    main()
