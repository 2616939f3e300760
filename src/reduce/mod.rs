//! Shrinks a divergence to one tiny case.

mod spirv;
