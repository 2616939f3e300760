//! Instruction-level checks of SPIR-V modules.

/// The environment that a module is checked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TargetEnv {
    /// The rules of the SPIR-V specification alone.
    #[default]
    Universal,
    /// With Vulkan's additions.
    Vulkan,
}
