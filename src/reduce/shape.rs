//! Tells repetition from variety. A module that matters for its size is mostly repetition, and a pass that tried each
//! repeated thing in turn would take a test for each.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use crate::edit::{Kind, Node};

/// More things than this are many.
pub(super) const LONG: usize = 48;

/// FNV-1a. The same module must reduce the same way in every run.
struct Fnv(u32);

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    }

    fn finish(&self) -> u64 {
        (self.0 ^ (self.0 >> 16)).into()
    }
}

fn hash_kind(kind: &Kind, hasher: &mut Fnv) {
    match kind {
        Kind::Raw(_) => {}
        Kind::Type { place, .. } => place.hash(hasher),
        _ => kind.hash(hasher),
    }
}

/// A hash of what a node is made of, without its numbers and names.
pub(super) fn shape_of(node: &Node) -> u16 {
    fn add(node: &Node, hasher: &mut Fnv) {
        hash_kind(&node.kind, hasher);
        node.children.iter().for_each(|child| add(child, hasher));
    }
    let mut hasher = Fnv(0x811c_9dc5);
    add(node, &mut hasher);
    hasher.finish() as u16
}

/// For each node that is `wanted`, parents first, its role: a hash of its kind and its parent's.
pub(super) fn roles(module: &Node, wanted: &impl Fn(&Node) -> bool) -> Vec<u16> {
    fn add(node: &Node, parent: &Kind, wanted: &impl Fn(&Node) -> bool, roles: &mut Vec<u16>) {
        if wanted(node) {
            let mut hasher = Fnv(0x811c_9dc5);
            [parent, &node.kind].into_iter().for_each(|kind| hash_kind(kind, &mut hasher));
            roles.push(hasher.finish() as u16);
        }
        node.children.iter().for_each(|child| add(child, &node.kind, wanted, roles));
    }
    let mut roles = Vec::new();
    add(module, &module.kind, wanted, &mut roles);
    roles
}

/// The positions of the keys that are not one of many equal ones.
pub(super) fn exceptional<K: Copy + Eq + Hash>(keys: impl IntoIterator<Item = K>) -> Vec<usize> {
    let keys = Vec::from_iter(keys);
    let mut counts = HashMap::<K, usize>::new();
    if keys.len() > LONG {
        keys.iter().for_each(|&key| *counts.entry(key).or_default() += 1);
    }
    (0..keys.len()).filter(|&at| counts.get(&keys[at]).is_none_or(|&count| count <= LONG)).collect()
}
