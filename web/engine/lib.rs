//! The engine of `src/shape/script`, behind one function of bytes.
#![cfg(target_arch = "wasm32")]

#[path = "../../src/shape/script/engine/mod.rs"]
mod engine;
#[path = "../../src/shape/script/job.rs"]
mod job;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn run(job: &[u8], is_overdue: js_sys::Function) -> Option<Vec<u8>> {
    let is_overdue = move || is_overdue.call0(&JsValue::NULL).map_or(true, |it| it.is_truthy());
    postcard::to_stdvec(&engine::run(&postcard::from_bytes(job).ok()?, is_overdue)).ok()
}

/// QuickJS links to a clock, which no loop may read.
#[unsafe(no_mangle)]
extern "C" fn __rquickjs_host_now_us() -> f64 {
    0.0
}
