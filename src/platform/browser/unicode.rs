//! Unicode's encodings and normal forms. A browser has the tables, so they need not be downloaded.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use js_sys::JsString;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type TextDecoder;
    #[wasm_bindgen(constructor)]
    fn new(encoding: &str) -> TextDecoder;
    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
}

/// Text from a file's bytes: UTF-8, or what its byte-order mark says.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    if encoding == UTF_8 {
        return String::from_utf8_lossy(&bytes[mark..]);
    }
    TextDecoder::new(encoding.name()).decode(bytes).into()
}

pub fn nfc(text: &str) -> String {
    JsString::from(text).normalize("NFC").into()
}

pub fn nfkc(text: &str) -> String {
    JsString::from(text).normalize("NFKC").into()
}

pub fn nfkd(text: &str) -> String {
    JsString::from(text).normalize("NFKD").into()
}
