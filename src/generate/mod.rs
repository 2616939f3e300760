//! The generators: each turns a string of choices into cases.
