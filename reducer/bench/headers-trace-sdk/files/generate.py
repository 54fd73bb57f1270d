"""Write one header for each trace event, one for each unit, and the list of all events."""

from pathlib import Path

UNITS = "alu branch cache clock decode dma fetch fpu irq link mmu power queue sched simd tensor timer uart".split()
EVENTS = "start stop stall flush retry fault issue retire wake sleep fill drain resize reset sample sync".split()
FIELDS = [("u32", "cycle"), ("u64", "address"), ("i32", "delta"), ("f64", "load"), ("str", "reason"),
          ("u32", "slot"), ("f32x4", "operand"), ("u64", "tag"), ("i32", "status"), ("f64", "volts"), ("u32", "bytes")]


def write(name, lines):
    guard = f"EVENTS_{name.upper()}_H"
    text = ["/* Generated. Do not edit. */", f"#ifndef {guard}", f"#define {guard}", "", *lines, "", "#endif", ""]
    Path(f"include/events/{name}.h").write_text("\n".join(text))


for u, unit in enumerate(UNITS):
    write(unit, ['#include "trace/record.h"', "", f"enum {{ UNIT_{unit.upper()} = {u} }};",
                 f"struct {unit}_origin {{ u32 core, instance; }};"])
    for e, event in enumerate(EVENTS):
        name = f"{unit}_{event}"
        fields = [FIELDS[(u * 5 + e * 3 + i) % len(FIELDS)] for i in range(2 + (u + e) % 4)]
        if name == "simd_retire":
            fields.insert(1, ("lanes", "active"))
        write(name, [
            f'#include "events/{unit}.h"', "",
            f"#define EVENT_{name} TRACE_ID(UNIT_{unit.upper()}, {e})", "",
            f"struct {name} {{", f"  struct {unit}_origin origin;",
            *(f"  TRACE_STORED({kind}) {field};" for kind, field in fields), "};", "",
            f"static inline u32 encode_{name}(void *payload, struct trace_args *args) {{",
            f"  struct {name} *event = payload;", "  event->origin.core = args->core;",
            f"  event->origin.instance = trace_instance(UNIT_{unit.upper()});",
            *(f"  event->{field} = TRACE_TAKE({kind}, args);" for kind, field in fields),
            "  return sizeof *event;", "}"])

names = [f"{unit}_{event}" for unit in UNITS for event in EVENTS]
write("all", [*(f'#include "events/{name}.h"' for name in names), "",
              "#define FOR_EACH_EVENT(X) \\", " \\\n".join(f"  X({name})" for name in names)])
