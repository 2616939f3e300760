//! Edits that make `run` return an intermediate value, or replace code by the values that it is known to compute.

use std::collections::HashSet;

use wasm_encoder::{ConstExpr, DataSection, Encode};

use super::roles::{is_effect, is_pure, weight_of};
use super::{Execution, plain, with_value};
use crate::edit::{Node, Place, code};
use crate::hash::stable_hash;
use crate::interpret::{Access, Event, Value};
use crate::wasm::ValType;
use crate::wasm::module::section;
use crate::wasm::ops::{self, Class};

/// `MOST_ALONE` is how many executions of each opcode are tried in isolation. `MOST_EFFECTS` is how many earlier writes
/// to the store may be replayed before such an execution.
const MOST_ALONE: usize = 16;
const MOST_EFFECTS: usize = 64;
/// In a body with more instructions than this, only some of the ranges that start at each position are tried.
const SHORT: usize = 48;

/// Returns the instruction that pushes `value`, or `None` for a non-null reference, which has no constant.
fn constant(ty: ValType, value: Value) -> Option<Node> {
    let of_bytes =
        |size| Node { children: vec![Node::raw(&value.bits.to_le_bytes()[..size])], ..plain(&format!("{ty}.const")) };
    match ty {
        ValType::I32 => Some(with_value("i32.const", (value.bits as i32).into())),
        ValType::I64 => Some(with_value("i64.const", value.bits as i64)),
        ValType::F32 => Some(of_bytes(4)),
        ValType::F64 => Some(of_bytes(8)),
        ValType::V128 => Some(of_bytes(16)),
        _ if value.bits == 0 => Some(Node { children: vec![Node::of_type(Place::Heap, ty)?], ..plain("ref.null") }),
        _ => None,
    }
}

/// Returns constants for the top values of `stack`, which have these types.
fn constants(types: &[ValType], stack: &[Value]) -> Option<Vec<Node>> {
    let values = &stack[stack.len().checked_sub(types.len())?..];
    types.iter().zip(values).map(|(&ty, &value)| constant(ty, value)).collect()
}

/// Returns code that computes an integer constant as a sum, so that a compiler holds it in a register like any other
/// result. A value of another type becomes an `i32`, which is good enough if it is only dropped.
fn as_sum(constant: Option<Node>) -> [Node; 3] {
    let is = |node: &Node, name| node.op().is_some_and(|op| op.name == name);
    match constant {
        Some(wide) if is(&wide, "i64.const") => [wide, plain("i64.const"), plain("i64.add")],
        other => {
            [other.filter(|it| is(it, "i32.const")).unwrap_or(plain("i32.const")), plain("i32.const"), plain("i32.add")]
        }
    }
}

fn drops(count: usize) -> Vec<Node> {
    vec![plain("drop"); count]
}

/// Returns the code sequences that turn an instruction's results into an `i64`. Together they expose every bit of the
/// results that the specification determines.
fn observers(results: &[ValType]) -> Vec<Vec<Node>> {
    let widen = || plain("i64.extend_i32_u");
    let lane = |name, lane: u8| Node { children: vec![Node::raw(&[lane])], ..plain(name) };
    // A NaN's bits may vary between engines, so test only whether the value is one: `x <= infinity` fails just for NaN.
    let is_number = |ty, infinity: u128, name| constant(ty, infinity.into()).into_iter().chain([plain(name)]);
    let (single, double) = (u128::from(f32::INFINITY.to_bits()), u128::from(f64::INFINITY.to_bits()));
    match results {
        [] => vec![vec![plain("i64.const")]],
        [ValType::I64, ValType::I64] => vec![drops(1), vec![plain("i64.sub")]],
        [.., ValType::I64] => vec![Vec::new()],
        [.., ValType::I32] => vec![vec![widen()]],
        [.., ValType::F32] => vec![
            vec![plain("i32.reinterpret_f32"), widen()],
            is_number(ValType::F32, single, "f32.le").chain([widen()]).collect(),
        ],
        [.., ValType::F64] => vec![
            vec![plain("i64.reinterpret_f64")],
            is_number(ValType::F64, double, "f64.le").chain([widen()]).collect(),
        ],
        [.., ValType::V128] => {
            let halves = (0..2).map(|nth| vec![lane("i64x2.extract_lane", nth)]);
            let quarters = (0..4).map(|nth| vec![lane("i32x4.extract_lane", nth), widen()]);
            let infinities =
                [(single * (u128::MAX / u128::from(u32::MAX)), "f32x4.le"), (double << 64 | double, "f64x2.le")];
            let numbers = infinities.into_iter().flat_map(|(infinity, name)| {
                [0, 1].map(|nth| {
                    is_number(ValType::V128, infinity, name).chain([lane("i64x2.extract_lane", nth)]).collect()
                })
            });
            halves.chain(quarters).chain(numbers).collect()
        }
        _ => vec![vec![plain("ref.is_null"), widen()]],
    }
}

impl Execution {
    /// Returns the event's instruction, preceded by constants for the operands that it had.
    fn alone(&self, event: &Event) -> Option<Vec<Node>> {
        let mut code = constants(&self.types[event.body][event.at].operands, &event.before)?;
        code.push(self.module.code(event.body)[event.at].clone());
        Some(code)
    }

    /// Returns modules that each execute one instruction on the operands that it had, and return its result. They come
    /// in execution order, so the first one that an engine gets wrong shows the engine's first wrong value.
    pub fn single_instructions(&self) -> impl Iterator<Item = Vec<u8>> {
        let (mut effects, mut seen, mut counts) = (Vec::new(), HashSet::new(), vec![0; ops::COUNT]);
        let is_of_state = |event: &&Event| is_pure(event.op) || is_effect(event.op);
        self.events.iter().filter(is_of_state).flat_map(move |event| {
            let (signature, count) = (&self.types[event.body][event.at], &mut counts[usize::from(event.op.id)]);
            let Some(alone) = self.alone(event) else { return Vec::new() };
            // If a result depends on the store, try it first with just the bytes that the instruction read, and then
            // after replaying the earlier writes.
            let mut ways = vec![(alone.clone(), event.access)];
            if event.access.is_some() || !matches!(event.op.class, Class::Plain | Class::Lane { .. } | Class::Shuffle) {
                ways.push(([effects.concat(), alone.clone()].concat(), None));
            }
            if !is_pure(event.op) && effects.len() < MOST_EFFECTS {
                effects.push([alone, drops(signature.results.len())].concat());
            }
            let mut modules = Vec::new();
            for (code, access) in ways.into_iter().filter(|_| *count < MOST_ALONE) {
                // The remaining observers are needed only if the specification leaves some bits of the result to the
                // engine.
                let is_open = event.after.is_some_and(|[.., top]| top.open != 0);
                let enough = if is_open {
                    usize::MAX
                } else {
                    1 + usize::from(signature.results.len() > 1 || signature.results == [ValType::V128])
                };
                for observer in observers(&signature.results).into_iter().take(enough) {
                    modules.extend(self.with_entry([code.clone(), observer, vec![code::end()]].concat(), access));
                }
            }
            *count += 1;
            modules.retain(|module| seen.insert(stable_hash(module)));
            modules
        })
    }

    /// Returns the module with `code` as the body of `run` and stubs for the other bodies. If `read` is given, a data
    /// segment puts the bytes that were read into memory.
    fn with_entry(&self, code: Vec<Node>, read: Option<Access>) -> Option<Vec<u8>> {
        let mut module = self.module.clone();
        module.entries_mut(section::CODE).fill(code::stub_body());
        module.entries_mut(section::CODE)[self.entry] = self.module.entries(section::CODE)[self.entry].clone();
        *module.code_mut(self.entry)? = code;
        if let Some(Access { memory, address, size, bits }) = read {
            let is_wide = self.addresses[memory as usize] == ValType::I64;
            let offset =
                if is_wide { ConstExpr::i64_const(address as i64) } else { ConstExpr::i32_const(address as i32) };
            let mut section = Vec::new();
            DataSection::new().active(memory, &offset, bits.to_le_bytes()[..size].to_vec()).encode(&mut section);
            // The section's size and its count are one byte each.
            module.entries_mut(section::DATA).push(Node::raw(&section[2..]));
            let count = module.children.iter_mut().find(|node| node.section_id() == Some(section::DATA_COUNT));
            count.into_iter().for_each(|count| count.children[0].value += 1);
        }
        Some(module.encode())
    }

    /// Returns modules in which `run` returns early with the result of one of its instructions, in execution order.
    pub fn earlier_returns(&self) -> impl Iterator<Item = Vec<u8>> {
        let (code, mut seen) = (self.module.code(self.entry), HashSet::new());
        let ends = code::statement_ends(code);
        let reached =
            self.events.iter().filter(move |event| event.body == self.entry && event.at > 0 && seen.insert(event.at));
        reached.flat_map(move |&Event { at, .. }| {
            let (last, results) = (code[at - 1].op().map(|op| op.class), &self.types[self.entry][at - 1].results);
            let has_value = !results.is_empty()
                && last.is_some_and(|it| !matches!(it, Class::Const(_)) && !it.opens_block() && !it.divides_block());
            let end_of_arm = code::statements(code, &ends, at).pop().unwrap_or(at);
            let endings = observers(results)
                .into_iter()
                .filter(move |_| has_value)
                .flat_map(|observer| [observer.clone(), [observer, vec![plain("return")]].concat()]);
            endings.filter_map(move |ending| self.spliced(self.entry, at..end_of_arm, ending))
        })
    }

    /// Returns modules in which some statements from `start` on are replaced by drops and constants. Those that replace
    /// the most statements come first.
    pub fn with_known_values(&self, body: usize, start: usize) -> impl Iterator<Item = Vec<u8>> {
        let (code, types) = (self.module.code(body), &self.types[body]);
        let (mut taken, mut given, mut replacements) = (0, Vec::new(), Vec::new());
        let boundaries = code::statements(code, &code::statement_ends(code), start);
        for (count, pair) in (1usize..).zip(boundaries.windows(2)) {
            let popped = types[pair[0]].operands.len();
            taken += popped.saturating_sub(given.len());
            given.truncate(given.len().saturating_sub(popped));
            given.extend(&types[pair[1] - 1].results);
            if code.len() > SHORT && count > 6 && !count.is_power_of_two() && count + 1 < boundaries.len() {
                continue;
            }
            // Where a value is unknown, any value will do. Use distinct ones, so that an engine that mixes them up
            // still fails.
            let known = self.event_at(body, pair[1]).map_or(&[][..], |event| &event.before);
            let value = |(nth, &ty): (usize, &ValType)| {
                let any = if ty.is_reference() { 0 } else { 1 + (start + nth) as u64 % 63 };
                constant(ty, (known.len() + nth).checked_sub(given.len()).map_or(any.into(), |at| known[at]))
            };
            if count == 1 {
                let sums = given.iter().enumerate().flat_map(|(nth, ty)| as_sum(value((nth, ty))));
                replacements.push((pair[1], drops(taken).into_iter().chain(sums).collect()));
            }
            // An operand can be kept to serve as a result. In dead code, the polymorphic stack can supply or absorb any
            // values.
            let ways = [(taken, 0), (taken.saturating_sub(1), 1), (0, given.len()), (1, given.len())];
            for &(dropped, kept) in &ways[..if code.len() > SHORT { 2 } else { ways.len() }] {
                let values: Option<Vec<Node>> = given.iter().enumerate().skip(kept).map(value).collect();
                replacements.extend(values.map(|values| (pair[1], [drops(dropped), values].concat())));
            }
        }
        replacements.retain(|(end, new)| weight_of(new) < weight_of(&code[start..*end]));
        replacements.dedup();
        replacements.into_iter().rev().filter_map(move |(end, new)| self.spliced(body, start..end, new))
    }

    /// Returns the module without the instruction at `at`, which pushes a value, and without the `drop` that consumes
    /// that value, however far away it is.
    pub fn without_dropped(&self, body: usize, at: usize) -> Option<Vec<u8>> {
        let code = self.module.code(body);
        if !matches!(code[at].op()?.class, Class::Const(_) | Class::RefNull | Class::LocalGet | Class::GlobalGet) {
            return None;
        }
        let (_, drop) = self.dropper((body, at + 1), self.types[body][at].height)?;
        self.spliced(body, at..drop + 1, code[at + 1..drop].to_vec())
    }

    /// Returns the module with the named instructions replaced by the values that they last produced or stored.
    /// Instructions that do more than that are kept. Returns `None` if nothing was replaced.
    pub fn without(&self, names: &[&str]) -> Option<Vec<u8>> {
        let is_named = |node: &Node| node.op().is_some_and(|op| names.contains(&op.name));
        let mut places: Vec<_> = self.places().filter(|&(body, at)| is_named(&self.module.code(body)[at])).collect();
        places.retain(|place| self.last_event.contains_key(place));
        let mut module = self.module.clone();
        for (body, at) in places.into_iter().rev() {
            let (event, signature) = (self.event_at(body, at)?, &self.types[body][at]);
            let mut new = drops(signature.operands.len());
            match (event.after, event.access) {
                (None, _) if is_pure(event.op) || event.op.class.access_size().is_some() => {
                    new.push(code::unreachable())
                }
                (Some(after), _) if is_pure(event.op) => new.extend(constants(&signature.results, &after)?),
                (_, Some(access)) if signature.results.is_empty() => new.extend(self.byte_stores(access, names)?),
                (Some(after), _) if event.op.class == Class::LocalTee => {
                    let set = Node { children: self.module.code(body)[at].children.clone(), ..plain("local.set") };
                    new = [vec![set], constants(&signature.results, &after)?].concat();
                }
                _ if signature.results.is_empty() && is_effect(event.op) => {}
                _ => continue,
            }
            module.code_mut(body)?.splice(at..=at, new);
        }
        (module != self.module).then(|| module.encode())
    }

    fn byte_stores(&self, Access { memory, address, size, bits }: Access, avoided: &[&str]) -> Option<Vec<Node>> {
        let (name, ty) =
            if avoided.contains(&"i32.store8") { ("i64.store8", ValType::I64) } else { ("i32.store8", ValType::I32) };
        let store = |nth: usize| {
            let address = constant(self.addresses[0], (address + nth as u64).into())?;
            Some([address, constant(ty, (bits >> (8 * nth) & 0xff).into())?, plain(name)])
        };
        Some((0..size).map(store).collect::<Option<Vec<_>>>().filter(|_| memory == 0)?.concat())
    }
}
