//! Results as pictures. Each function makes a [`Report`]: one HTML page that needs no other file.
//!
//! ```
//! use outwit::{Control, puzzles::squares, report};
//!
//! let tilings = squares::solve(13, 11, &Control::default())?;
//! let page = report::squares(&tilings).made_by("my program").html();
//! assert!(page.contains("<svg"));
//! # Ok::<(), outwit::Error>(())
//! ```

#![allow(clippy::cast_precision_loss, reason = "a picture needs only a few digits")]

pub mod economy;

mod chart;
mod chronicle;
mod film;
mod flow;
mod game;
mod layout;
mod loops;
mod map;
mod numbers;
mod rps;
mod scale;
mod search;
mod simulation;
mod squares;
mod story;
mod text;
mod words;

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use chronicle::Chronicle;
pub(crate) use film::{Film, film};
pub use game::game;
pub(crate) use layout::{Map, Traffic};
pub use loops::{loops, loops_text, review, review_text};
pub use rps::{evolution, tournament};
pub(crate) use search::diagram;
pub use search::search;
pub use simulation::simulation;
pub use squares::squares;
pub use story::story;

use crate::{Result, printable, write_file};

/// A page that works offline, in light and dark, and at a phone's width. Users' names stay text in it.
///
/// Its look and its markup may change in any release.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    subject: &'static str,
    headline: String,
    body: String,
    seed: Option<u64>,
    command: Option<String>,
}

impl Report {
    fn new(subject: &'static str, headline: impl Into<String>, seed: Option<u64>, body: Markup) -> Self {
        Self { subject, headline: headline.into(), body: body.into_string(), seed, command: None }
    }

    /// Shows at the foot of the page, beside the seed, the command or call that made the result.
    #[must_use]
    pub fn made_by(self, command: &str) -> Self {
        Self { command: Some(command.to_owned()), ..self }
    }

    /// The whole page.
    #[must_use]
    pub fn html(&self) -> String {
        let policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(policy);
                    link rel="icon" href="data:,";
                    title { (self.subject) ": " (self.headline) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    header { p { (self.subject) } h1 { (self.headline) } }
                    main { (PreEscaped(&self.body)) }
                    footer {
                        @if let Some(command) = &self.command { p { code { (command) } } }
                        p {
                            "Made by outwit " (env!("CARGO_PKG_VERSION"))
                            @if let Some(seed) = self.seed { ", with seed " (seed) } "."
                        }
                    }
                    script { (PreEscaped(include_str!("page.js"))) (PreEscaped(include_str!("tables.js"))) }
                }
            }
        };
        printable(&page.into_string()).into_owned()
    }

    /// The page in an `iframe` that takes its height, to set inside another page such as a notebook.
    #[must_use]
    pub fn embedded(&self) -> String {
        html! { iframe title=(self.subject) srcdoc=(self.html()) style="width:100%;height:720px;border:0" {} }.0
    }

    /// Writes the page, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        write_file(path, self.html())
    }
}
