//! The WebAssembly boundary: text in, text out, a clock and progress. `web/src/wasm.ts` is its other side.

use sleightless::{Host, Task, workbench};
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// Fills `length` bytes with the request, in UTF-8.
    fn read_request(start: *mut u8, length: usize);
    // The page only reads these texts, and JavaScript checks the bounds of its reads.
    safe fn event(start: *const u8, length: usize);
    safe fn panicked(start: *const u8, length: usize);
    /// `total` is 0 if it is not known.
    safe fn progress(start: *const u8, length: usize, done: f64, total: f64);
}

struct Page;

impl Host for Page {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }

    fn start_task(&self, label: &str, steps: Option<u64>) -> Option<Box<dyn Task>> {
        Some(Box::new(Meter { total: steps.unwrap_or(0), state: Mutex::new((label.to_owned(), 0)) }))
    }
}

struct Meter {
    total: u64,
    /// The label, and the steps that are done.
    state: Mutex<(String, u64)>,
}

impl Meter {
    fn update(&self, new_label: Option<&str>, steps: u64) {
        let (label, done) = &mut *self.state.lock().expect("a panic aborts, and so poisons nothing");
        if let Some(new_label) = new_label {
            new_label.clone_into(label);
        }
        *done = done.saturating_add(steps);
        progress(label.as_ptr(), label.len(), *done as f64, self.total as f64);
    }
}

impl Task for Meter {
    fn advance(&self, steps: u64) {
        self.update(None, steps);
    }

    fn relabel(&self, label: &str) {
        self.update(Some(label), 0);
    }
}

/// Answers a request of `length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn answer(length: usize) {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        panicked(message.as_ptr(), message.len());
    }));
    let mut request = vec![0; length];
    // SAFETY: the vector has `length` bytes, and the page writes no others.
    unsafe { read_request(request.as_mut_ptr(), length) };
    workbench::answer(&String::from_utf8_lossy(&request), Arc::new(Page), &mut |text| event(text.as_ptr(), text.len()));
}
