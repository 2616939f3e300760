//! Modules whose shape could make a validator slow or large. The tests and a benchmark each use a part of this.
#![allow(dead_code)]

use std::collections::BTreeMap;

use wasm_encoder::Encode;

pub struct Shape {
    pub name: &'static str,
    /// A size at which the module is within the limits, as it is at ten times that unless it says otherwise.
    pub usual: u32,
    pub build: fn(u32) -> Module,
}

/// For each section id, the count and the entries. The ids in use here are in the order of their sections.
#[derive(Default)]
pub struct Module(BTreeMap<u8, (u32, Vec<u8>)>);

fn leb(value: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.encode(&mut bytes);
    bytes
}

fn list(count: u32, item: &[u8]) -> Vec<u8> {
    [leb(count), item.repeat(count as usize)].concat()
}

impl Module {
    fn add(mut self, section: u8, count: u32, entries: &[u8]) -> Module {
        let (total, bytes) = self.0.entry(section).or_default();
        *total += count;
        bytes.extend(entries);
        self
    }

    fn signature(self, params: u32, results: u32) -> Module {
        self.add(1, 1, &[vec![0x60], list(params, &[0x7f]), list(results, &[0x7f])].concat())
    }

    /// Functions of type 0. `parts` are the locals and the code.
    fn functions(self, count: u32, parts: &[&[u8]]) -> Module {
        let body = [leb(parts.concat().len() as u32), parts.concat()].concat();
        self.add(3, count, &vec![0; count as usize]).add(10, count, &body.repeat(count as usize))
    }

    /// Adds a memory whose size takes six bytes, which only memory64 allows.
    pub fn with_long_memory_size(self) -> Module {
        self.add(5, 1, &[0, 0x80, 0x80, 0x80, 0x80, 0x80, 0])
    }

    pub fn finish(self) -> Vec<u8> {
        let mut module = b"\0asm\x01\0\0\0".to_vec();
        for (id, (count, entries)) in self.0 {
            module.push(id);
            [leb(count), entries].concat().encode(&mut module);
        }
        module
    }
}

fn module() -> Module {
    Module::default()
}

/// Each is a struct with a field of the type before it, so that no two are equal.
fn chained_structs(count: u32) -> Vec<u8> {
    let mut entries = vec![0x5f, 0];
    for previous in 0..count - 1 {
        entries.extend([0x5f, 1, 0x63]);
        i64::from(previous).encode(&mut entries);
        entries.push(0);
    }
    entries
}

/// Chains of 63 subtypes. The roots differ in a field.
fn subtype_chains(count: u32) -> Vec<u8> {
    let mut entries = Vec::new();
    for index in 0..count {
        entries.extend(if index % 64 == 0 { vec![0x50, 0] } else { [vec![0x50, 1], leb(index - 1)].concat() });
        entries.extend([0x5f, 1, 0x63]);
        i64::from((index / 64 * 64).saturating_sub(1)).encode(&mut entries);
        entries.push(0);
    }
    entries
}

pub const ALL: &[Shape] = &[
    Shape {
        name: "nested blocks",
        usual: 100_000,
        build: |n| {
            module().signature(0, 0).functions(1, &[&[0], &[2, 0x40].repeat(n as usize), &vec![0x0b; n as usize + 1]])
        },
    },
    Shape {
        name: "br_table, labels of 1,000",
        usual: 100_000,
        build: |n| {
            let module = module().signature(0, 1000).signature(1, 1000);
            module.functions(
                1,
                &[
                    &[0, 0x41, 0, 2, 1, 0x1a, 0x10, 0, 0x41, 0, 0x0e],
                    &leb(n),
                    &[0, 1].repeat(n as usize / 2),
                    &[0, 0x0b, 0x0b],
                ],
            )
        },
    },
    Shape {
        name: "dead calls of 1,000",
        usual: 100_000,
        build: |n| module().signature(1000, 1000).functions(1, &[&[0, 0], &[0x10, 0].repeat(n as usize), &[0x0b]]),
    },
    Shape {
        name: "dead returns of 1,000",
        usual: 100_000,
        build: |n| module().signature(0, 1000).functions(1, &[&[0, 0], &vec![0x0f; n as usize], &[0x0b]]),
    },
    Shape {
        name: "dead struct.new of 1,000",
        usual: 100_000,
        build: |n| {
            let module = module().signature(0, 0).add(1, 1, &[vec![0x5f], list(1000, &[0x7f, 0])].concat());
            module.functions(1, &[&[0, 0], &[0xfb, 0, 1, 0x1a].repeat(n as usize), &[0x0b]])
        },
    },
    Shape {
        name: "calls that leave 1,000",
        usual: 5_000,
        build: |n| module().signature(0, 1000).functions(1, &[&[0], &[0x10, 0].repeat(n as usize), &[0, 0x0b]]),
    },
    Shape {
        name: "functions of 50,000 locals",
        usual: 10_000,
        build: |n| {
            module().signature(0, 0).functions(n, &[&[1], &leb(50_000), &[0x7f, 0x20], &leb(49_999), &[0x1a, 0x0b]])
        },
    },
    Shape {
        name: "one recursive group",
        usual: 100_000,
        build: |n| module().add(1, 1, &[vec![0x4e], leb(n), chained_structs(n)].concat()),
    },
    Shape { name: "distinct recursive groups", usual: 100_000, build: |n| module().add(1, n, &chained_structs(n)) },
    Shape {
        name: "equal recursive groups",
        usual: 100_000,
        build: |n| module().add(1, n, &[0x4e, 1, 0x5f, 0].repeat(n as usize)),
    },
    Shape { name: "subtype chains", usual: 100_000, build: |n| module().add(1, n, &subtype_chains(n)) },
    Shape {
        name: "exports",
        usual: 100_000,
        build: |n| {
            let export = |nth: u32| {
                [vec![8], format!("{:08x}", nth.wrapping_mul(0x9e37_79b1)).into_bytes(), vec![0, 0]].concat()
            };
            module().signature(0, 0).functions(1, &[&[0, 0x0b]]).add(
                7,
                n,
                &(0..n).flat_map(export).collect::<Vec<u8>>(),
            )
        },
    },
    Shape { name: "a count with no entries", usual: u32::MAX / 10, build: |n| module().add(1, n, &[]) },
];
