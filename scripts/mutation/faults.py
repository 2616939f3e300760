"""The faults that are planted in a copy of the validator: those that cargo-mutants lists, and designed ones."""

import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from source import Span, arguments, closing, masked, operation, word_at, words

# What describes a verdict, or reads a list of features, and so has no part in reaching one.
OUT_OF_SCOPE = ["error.rs", "interface.rs", "rule.rs", "features.rs", "limits.rs", "body/trace.rs"]


@dataclass(frozen=True)
class Fault:
    kind: str
    file: str
    span: Span
    #: The expression that takes the span's place. With an empty span, the match arm there is left out.
    replacement: str
    description: str
    #: A condition, in Rust, on the instruction that is being checked.
    scope: str = "true"


def prepare(file: str, text: str) -> str:
    """The same program, line for line, in a form that cargo-mutants can parse and see all of."""
    text = re.sub(r"(?<=[\[ ])\.\.0x80,", "0..0x80,", re.split(r"#\[cfg.*\nmod tests \{", text)[0])
    text = text.replace("#[inline(always)]", "#[inline]")
    if file == "body/mod.rs":
        text = text.replace("let op = self.reader.op()?;", "let op = self.reader.op()?; crate::enter(op.name, dead);")
    # It leaves the arguments of macros alone, and most checks are such arguments.
    code = masked(text)
    for call in reversed(list(re.finditer(r"\b(require|expect)!\(", code))):
        cut, end = arguments(code, call.end())[0][1], closing(code, call.end()) + 1
        lifted = f"{{ let {call[1]}ed = {text[call.end() : cut]}; {call[0]}{call[1]}ed{text[cut:end]} }}"
        text = text[: call.start()] + lifted + text[end:]
    return text


def listed(crate: Path, folder: str, sources: dict[str, str]) -> Iterator[Fault]:
    """What cargo-mutants lists, and for each `<=` and `>=` in it the off-by-one that it lacks."""
    command = ["cargo", "mutants", "--list", "--json", "--file", f"{folder}/**"]
    for mutant in json.loads(subprocess.run(command, cwd=crate, check=True, stdout=subprocess.PIPE).stdout):
        file, genre, new = mutant["file"].removeprefix(f"{folder}/"), mutant["genre"], mutant["replacement"]
        if file not in sources or genre == "StructField":
            continue
        text, description = sources[file], re.sub(r" in \S+$", "", mutant["name"].split(": ", 1)[1])
        code, lines = masked(text), text.splitlines(keepends=True)
        start, end = (
            sum(map(len, lines[: place["line"] - 1])) + place["column"] - 1
            for place in (mutant["span"]["start"], mutant["span"]["end"])
        )
        if genre == "BinaryOperator":
            left, right = operation(code, (start, end))
            variants = [("cargo-mutants", new)] + [("off-by-one", text[start])] * (text[start:end] in ("<=", ">="))
            for kind, operator in variants:
                changed = f"({text[left:start].strip()}) {operator} ({text[end:right].strip()})"
                yield Fault(kind, file, (left, right), changed, f"{text[start:end]} becomes {changed}")
        elif genre == "UnaryOperator":
            right = word_at(code, start)[1]
            yield Fault("cargo-mutants", file, (start, right), text[end:right], f"{description} in {text[start:right]}")
        elif genre == "MatchArm":
            # cargo-mutants takes an arm `_ if` for one that the others can fall back on.
            if not re.search(r"\b_ =>", code[start : closing(code, start)]):
                continue
            arrow = next(at for at, _ in words(code, start) if at > start and code.startswith("=>", at))
            yield Fault("cargo-mutants", file, (arrow, arrow), "", description)
        else:
            yield Fault("cargo-mutants", file, (start, end), new, description)


def everywhere(file: str, text: str) -> Iterator[Fault]:
    """Each check skipped, each feature taken for granted, and each test of subtyping swapped or made one of equality."""
    code = masked(text)
    for check in re.finditer(r"let requireed = (.*?); require!\(requireed,\s*(\w+)", code, re.DOTALL):
        yield Fault("skipped", file, check.span(1), "true", f"{check[2]} is not checked")
        if file.startswith("body/") and file != "body/constant.rs":
            yield Fault(
                "skipped-dead",
                file,
                check.span(1),
                "true",
                f"{check[2]} is not checked in dead code",
                "crate::is_dead()",
            )
    for call in re.finditer(r"\.(need\w*|introduced_by|matches|all_match|check_elements_fit)\(", code):
        span = (word_at(code, call.start())[0], closing(code, call.end()) + 1)
        span = (span[0] + (code[span[0]] == "!"), span[1])
        whole, parts = text[span[0] : span[1]], [text[start:end].strip() for start, end in arguments(code, call.end())]
        if call[1].startswith(("need", "introduced")):
            yield Fault("ungated", file, span, "Ok(())", f"skip {whole}")
            continue
        swapped = f"{text[span[0] : call.end()]}{parts[1]}, {parts[0]})"
        yield Fault("subtyping", file, span, swapped, f"swap {whole}")
        if call[1] == "check_elements_fit":
            yield Fault("skipped", file, span, "Ok(())", f"skip {whole}")
        else:
            yield Fault("subtyping", file, span, f"({parts[0]}) == ({parts[1]})", f"equality for {whole}")


TYPED = """if br br_if br_table return call call_indirect return_call call_ref select local.set local.tee global.set end
    else catch throw throw_ref table.set table.grow table.fill table.copy table.init memory.grow memory.fill memory.copy
    memory.init i32.load f64.store i64.rotr f32.copysign i64.trunc_sat_f32_u i8x16.shuffle f64x2.replace_lane
    v128.store16_lane i16x8.shr_u f32x4.relaxed_madd i64.atomic.rmw16.cmpxchg_u memory.atomic.wait64 ref.is_null ref.eq
    ref.test ref.cast br_on_null br_on_cast struct.new struct.set array.new_fixed array.fill array.copy array.len
    i31.get_u any.convert_extern"""
REFERENCES = "br_if return call select local.set global.set table.fill struct.set array.new throw call_ref ref.eq"
ACCESSES = "i64.load32_u f32.store v128.load16_splat v128.load32_lane"
ATOMICS = "i32.atomic.load16_u i64.atomic.rmw.xor memory.atomic.notify"
INDEXED = (
    "call ref.func global.get global.set table.size table.copy elem.drop memory.size memory.fill i32.load throw catch"
)

# The file, an expression in it, what it becomes, what that means, and the instructions that each get such a fault.
FOR_ONE_INSTRUCTION = [
    ("body/stack.rs", "fits(found)", "true", "operands may have any type", TYPED),
    ("body/stack.rs", "self.frame.polymorphic", "true", "operands may be missing", TYPED),
    ("body/stack.rs", "self.frame.polymorphic", "false", "the stack is not polymorphic", TYPED),
    ("body/stack.rs", "types.matches(found, expected)", "false", "a subtype is refused", REFERENCES),
    ("body/stack.rs", "types.matches(found, expected)", "types.matches(found.with_null(false), expected)",
     "null is allowed", "br_if return call local.set global.set struct.set array.new throw"),
    ("body/storage.rs", "align <= size", "align <= 2 * size", "the alignment may be one too large", ACCESSES),
    ("body/storage.rs", "align == size", "true", "the alignment may be too small", ATOMICS),
    ("body/storage.rs", "offset <= u32::MAX.into()", "true", "any offset is allowed", f"{ACCESSES} {ATOMICS}"),
    ("body/storage.rs", "self.context.memory(memarg.memory)?.address", "self.context.memory(memarg.memory).map(|_| I32)?",
     "every address has 32 bits", f"{ACCESSES} {ATOMICS}"),
    ("body/step.rs", "lane < lanes", "lane <= lanes", "the lane may be one too large",
     "i8x16.shuffle i16x8.extract_lane_u f64x2.replace_lane v128.store32_lane"),
    ("context.rs", "items.get(index as usize)", "items.get(index as usize - usize::from(index as usize == items.len()))",
     "an index may be one too large", INDEXED),
]  # fmt: skip


def for_one_instruction(sources: dict[str, str]) -> Iterator[Fault]:
    """Faults in the checks of one instruction, by turns in all code and in dead code only."""
    for row, (file, old, new, meaning, names) in enumerate(FOR_ONE_INSTRUCTION):
        start = sources[file].index(old)
        for nth, name in enumerate(names.split()):
            # In dead code operands may be missing anyway, and in live code the stack is never polymorphic.
            is_dead = (row + nth) % 2 == 1 and "polymorphic" not in old
            scope = f'crate::is_in("{name}")' + " && crate::is_dead()" * is_dead
            description = f"{name}: {meaning}" + " in dead code" * is_dead
            yield Fault("one-instruction", file, (start, start + len(old)), new, description, scope)


def all_faults(crate: Path, sources: dict[str, str]) -> list[Fault]:
    in_scope = {file: text for file, text in sources.items() if file not in OUT_OF_SCOPE}
    designed = [fault for file, text in in_scope.items() for fault in everywhere(file, text)]
    return [*listed(crate, "src/wasm", in_scope), *designed, *for_one_instruction(sources)]
