//! The generators: each turns a string of choices into cases.

mod smith;
pub(crate) mod spirv;
#[cfg(test)]
mod test_support;
mod tree;
