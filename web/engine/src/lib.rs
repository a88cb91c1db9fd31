//! The library's `api`, for a worker of the page: files in memory, a call in, and a message out.

use std::sync::Once;

use outwit::api::{Desk, Host, Reply};
use outwit::{Control, Files, Result};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

// The worker defines the first two.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, total: f64);
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(text: &str);
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

/// The user's files, and what has been worked out from them.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    page: Page,
    desk: Desk,
}

#[wasm_bindgen]
impl Engine {
    /// One with no file.
    #[wasm_bindgen(constructor)]
    #[must_use]
    pub fn new() -> Self {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string()))));
        Self::default()
    }

    /// Requires that no call has been made yet.
    pub fn add_file(&mut self, name: String, bytes: Vec<u8>) {
        self.page.files.push((name, bytes));
    }

    /// The reply or the problem, as the JSON of a `FromWorker` in the page's messages.ts.
    pub fn call(&mut self, command: &str, arguments: &str, with_report: bool) -> String {
        let reply = self.desk.call(command, arguments, &self.page);
        let message = match &reply {
            Ok(reply) => Message::of(reply, with_report),
            Err(error) => Message::Problem { text: error.to_string(), file: error.file() },
        };
        // A message holds only text, which cannot fail to be written.
        serde_json::to_string(&message).unwrap_or_default()
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Message<'a> {
    Reply {
        json: &'a str,
        warnings: &'a [String],
        #[serde(skip_serializing_if = "Option::is_none")]
        report: Option<String>,
    },
    Problem {
        text: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        file: Option<&'a str>,
    },
}

impl<'a> Message<'a> {
    fn of(reply: &'a Reply, with_report: bool) -> Self {
        let report = with_report.then(|| reply.report()).flatten().map(|report| report.html());
        Self::Reply { json: reply.json(), warnings: reply.warnings(), report }
    }
}

#[derive(Default)]
struct Page {
    files: Vec<(String, Vec<u8>)>,
}

impl Host for Page {
    fn files(&self, names: &[String]) -> Result<Files> {
        let mut files = Files::default();
        for asked in names {
            let is_asked = |name: &str| {
                asked == "." || name.strip_prefix(asked).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            };
            for (name, bytes) in self.files.iter().filter(|(name, _)| is_asked(name)) {
                files = files.with_bytes(name, &bytes[..]);
            }
        }
        Ok(files)
    }

    #[expect(clippy::cast_precision_loss, reason = "a bar needs only a few digits")]
    fn control(&self) -> Control {
        Control::default().threads(1).on_progress(|done, total| report_progress(done as f64, total as f64))
    }

    /// The library's own would be the same each time here.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is from 0 to 10^9")]
    fn fresh_seed(&self) -> u64 {
        (random() * 1e9) as u64
    }
}
