//! What `web/page.js` does for us. Each function is described there.

use std::io;

use js_sys::Promise;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = startWorker)]
    pub(super) fn start_worker();
    #[wasm_bindgen(js_name = nextSlice)]
    pub(super) fn next_slice() -> Promise;
    pub(super) fn park(worker: u32, milliseconds: f64) -> Promise;
    pub(super) fn unpark(worker: u32);

    pub(crate) fn owner() -> String;
    #[wasm_bindgen(js_name = isOpen)]
    pub(super) fn is_open(owner: &str) -> bool;
    #[wasm_bindgen(catch)]
    pub(super) fn stored(path: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch)]
    pub(super) fn store(path: &str, text: Option<&str>) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub(super) fn list(folder: &str) -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(js_name = lengthOf)]
    pub(super) fn length_of(path: &str) -> Option<f64>;
    #[wasm_bindgen(js_name = readFile)]
    pub(super) fn read_file(path: &str) -> Promise;
    pub(super) fn download(name: &str, bytes: &[u8]);
    pub(crate) fn pick(is_folder: bool) -> Promise;

    #[wasm_bindgen(js_name = readClipboard)]
    pub(crate) fn read_clipboard() -> Promise;
    #[wasm_bindgen(js_name = writeClipboard)]
    pub(crate) fn write_clipboard(text: &str) -> Promise;
    pub(crate) fn site() -> String;
    #[wasm_bindgen(js_name = showLink)]
    pub(crate) fn show_link(link: &str);
    pub(crate) fn describe(title: &str, status: &str);
    pub(crate) fn fail(title: &str, cause: &str);
    pub(crate) fn crash(cause: &str);
}

/// What the page has thrown.
pub(crate) fn error(thrown: JsValue) -> io::Error {
    let error = js_sys::Error::from(thrown);
    match error.name().as_string().as_deref() {
        Some("QuotaExceededError") => storage_full(),
        Some("SecurityError") => io::Error::new(
            io::ErrorKind::PermissionDenied,
            "the browser forbids this page to store anything, so save your work as a file",
        ),
        _ => io::Error::other(error.message().as_string().unwrap_or_default()),
    }
}

pub(super) fn storage_full() -> io::Error {
    let cause = "the browser's storage for this site is full, so save your work as a file";
    io::Error::new(io::ErrorKind::StorageFull, cause)
}
