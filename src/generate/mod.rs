//! The generators: each turns a string of choices into cases.

mod smith;
#[cfg(test)]
mod test_support;
mod tree;
