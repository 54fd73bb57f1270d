"""Keeps a record of the pyopencl build or launch that a script is in."""

import json
import struct
from pathlib import Path
from typing import Any

import pyopencl as cl

# Larger buffers are left empty, so that the program stays readable.
MOST_BYTES = 1024

record = Path("pith-record.json").absolute()
builds: dict[int, dict[str, Any]] = {}
arguments: dict[int, dict[int, Any]] = {}
build, call, set_arg, set_args = cl.Program.build, cl.Kernel.__call__, cl.Kernel.set_arg, cl.Kernel.set_args
enqueue = cl.enqueue_nd_range_kernel


def describe(queue: Any, value: Any) -> dict[str, Any]:
    if isinstance(value, cl.LocalMemory):
        return {"local": value.size}
    if isinstance(value, cl.Buffer):
        content = bytearray(value.size if value.size <= MOST_BYTES else 0)
        if content:
            cl.enqueue_copy(queue, content, value)
        return {"buffer": [value.size, list(content.rstrip(b"\0"))]}
    if type(value) in (int, float):
        value = struct.pack("i" if type(value) is int else "f", value)
    return {"value": list(bytes(struct.calcsize("P")) if value is None else memoryview(value).tobytes())}


def recorded_build(program: Any, options: Any = None, *rest: Any, **named: Any) -> Any:
    source = program._source
    entry = {
        "platform": program._context.devices[0].platform.name,
        "source": source.decode() if isinstance(source, bytes) else source,
        "options": options if isinstance(options, str) else " ".join(options or []),
    }
    record.write_text(json.dumps(entry))
    built = build(program, options or [], *rest, **named)
    builds[built.int_ptr] = entry
    return built


def note_launch(queue: Any, kernel: Any, sizes: Any, group: Any, values: Any) -> None:
    launch = {
        "kernel": kernel.function_name,
        "sizes": [int(size) for size in sizes],
        "group": [int(size) for size in group or []],
        "arguments": [describe(queue, value) for value in values],
    }
    record.write_text(json.dumps({**builds[kernel.program.int_ptr], "launch": launch}))


def recorded_call(kernel: Any, queue: Any, sizes: Any, group: Any, *values: Any, **named: Any) -> Any:
    note_launch(queue, kernel, sizes, group, values)
    event = call(kernel, queue, sizes, group, *values, **named)
    # The launch that crashes has to be the last one on record.
    queue.finish()
    return event


def recorded_enqueue(queue: Any, kernel: Any, global_work_size: Any, local_work_size: Any, *rest: Any, **named: Any) -> Any:
    values = [value for _, value in sorted(arguments.get(kernel.int_ptr, {}).items())]
    note_launch(queue, kernel, global_work_size, local_work_size, values)
    event = enqueue(queue, kernel, global_work_size, local_work_size, *rest, **named)
    queue.finish()
    return event


def recorded_set_arg(kernel: Any, index: int, value: Any) -> None:
    arguments.setdefault(kernel.int_ptr, {})[index] = value
    set_arg(kernel, index, value)


def recorded_set_args(kernel: Any, *values: Any) -> None:
    arguments[kernel.int_ptr] = dict(enumerate(values))
    set_args(kernel, *values)


cl.Program.build, cl.Kernel.__call__, cl.enqueue_nd_range_kernel = recorded_build, recorded_call, recorded_enqueue
cl.Kernel.set_arg, cl.Kernel.set_args = recorded_set_arg, recorded_set_args
