//! What the page does for the program. `web/host.js` has the other half.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// Keeps a file for the next visit. `written` is in milliseconds since 1970.
    pub fn keep(path: &str, bytes: &[u8], written: f64);
    pub fn forget(path: &str);
    /// The keys in local storage, which is written at once.
    pub fn marks() -> Vec<String>;
    pub fn mark(key: &str, is_on: bool);
    pub fn download(name: &str, bytes: &[u8]);
    /// What is chosen arrives later, as dropped files do.
    #[wasm_bindgen(js_name = chooseFiles)]
    pub fn choose_files();
    /// Opens a link, once it has proved quick.
    #[wasm_bindgen(js_name = followLink)]
    pub fn follow_link(address: &str);
    /// The page's own address with no fragment, unless it was opened from a disk.
    #[wasm_bindgen(js_name = siteAddress)]
    pub fn site_address() -> Option<String>;
    /// `index.html`, as it was built.
    #[wasm_bindgen(js_name = siteHtml)]
    pub fn site_html() -> String;
    /// The program, compressed as it was sent.
    #[wasm_bindgen(js_name = siteProgram)]
    pub fn site_program() -> Vec<u8>;
    /// The engine that runs loops, as gzip.
    #[wasm_bindgen(catch, js_name = siteEngine)]
    pub fn site_engine() -> Result<Vec<u8>, js_sys::Error>;
    #[wasm_bindgen(js_name = hasEngine)]
    pub fn has_engine() -> bool;
    #[wasm_bindgen(catch, js_name = compileEngine)]
    pub fn compile_engine(wasm: &[u8]) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(catch, js_name = runEngine)]
    pub fn run_engine(job: &[u8], is_overdue: &mut dyn FnMut() -> bool) -> Result<Vec<u8>, js_sys::Error>;
    #[wasm_bindgen(js_name = showFragment)]
    pub fn show_fragment(fragment: &str);
    #[wasm_bindgen(js_name = showTitle)]
    pub fn show_title(title: &str);
    #[wasm_bindgen(js_name = fillScreen)]
    pub fn fill_screen(is_on: bool);
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str);
    pub fn crashed(cause: &str);
}
