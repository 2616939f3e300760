//! The sizes that a module may not exceed.

use super::UnknownName;

/// Adjustable limits. The defaults are the specification's universal limits (section 2.17).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) id_bound: u64,
    pub(crate) struct_members: u64,
    pub(crate) struct_depth: u64,
    pub(crate) switch_pairs: u64,
    pub(crate) local_variables: u64,
    pub(crate) global_variables: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            id_bound: 4_194_303,
            struct_members: 16_383,
            struct_depth: 255,
            switch_pairs: 16_383,
            local_variables: 524_287,
            global_variables: 65_535,
        }
    }
}

impl Limits {
    /// Sets one of `id-bound`, `struct-members`, `struct-depth`, `switch-pairs`, `local-variables` and
    /// `global-variables` to the largest value allowed.
    pub fn set(&mut self, name: &str, value: u64) -> Result<(), UnknownName> {
        let mut limits = [
            ("id-bound", &mut self.id_bound),
            ("struct-members", &mut self.struct_members),
            ("struct-depth", &mut self.struct_depth),
            ("switch-pairs", &mut self.switch_pairs),
            ("local-variables", &mut self.local_variables),
            ("global-variables", &mut self.global_variables),
        ];
        match limits.iter_mut().find(|(known, _)| *known == name) {
            Some((_, limit)) => **limit = value,
            None => return Err(UnknownName::new("limit", name, &limits.map(|(known, _)| known))),
        }
        Ok(())
    }
}
