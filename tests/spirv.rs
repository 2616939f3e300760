//! The SPIR-V checks on a real compiler's output.

mod shaders;

use wasm_verdict::spirv::{self, Limits, Report, TargetEnv};

#[test]
#[ignore = "needs glslang"]
fn real_spirv_shaders_pass_in_every_version() {
    let stages =
        [(".vert", "Shader"), (".tese", "Tessellation"), (".geom", "Geometry"), (".frag", "DerivativeControl")];
    for (name, bytes) in shaders::compile() {
        for env in [TargetEnv::Universal, TargetEnv::Vulkan] {
            assert_eq!(spirv::check(&bytes, env, &Limits::default()), Ok(Report::default()), "{name}");
        }
        let needs = spirv::requirements(&bytes).unwrap().to_string();
        for (_, capability) in stages.iter().filter(|(stage, _)| name.contains(stage)) {
            assert!(needs.contains(capability), "{name}: {needs}");
        }
    }
}
