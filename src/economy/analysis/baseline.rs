//! The exploits that a project knows of and accepts, so that only new ones fail its checks.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use super::answer::{Accepted, Answer};
use super::exploit::Exploit;
use crate::input::document::{Node, parse};
use crate::input::{self, exact};
use crate::{Diagnostic, Place, Result, Source};

const FORMAT: u64 = 1;

const HEADING: &str = "# Exploits that are known and accepted. `outwit economy check --update-baseline` writes this file anew,\n\
                       # and keeps each reason. An exploit whose multiple grows counts as new.\n";

/// Multiples are written to 6 significant digits, so they may seem to have grown by this share.
const SLACK: f64 = 1e-5;

/// Accepted culprits, each with its multiple and a reason.
///
/// ```
/// use outwit::{Source, economy::Baseline};
///
/// let text = "format = 1\n[[accepted]]\nculprit = 'sell Iron'\nmultiple = 1.2\nreason = 'meant for beginners'";
/// assert!(Baseline::parse(&Source::new("baseline.toml", text))?.to_toml().contains("beginners"));
/// # Ok::<(), outwit::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Baseline {
    entries: BTreeMap<String, Entry>,
}

#[derive(Debug, Clone, PartialEq)]
struct Entry {
    /// `None` accepts any.
    multiple: Option<f64>,
    reason: String,
    written: Option<Place>,
}

/// The multiple of money or, for a duplication, of goods. `None` has no bound.
fn multiple_of(exploit: &Exploit) -> Option<f64> {
    exploit.growth.or(exploit.multiple)
}

/// Whether an exploit that the answer does not list is known to be gone.
fn is_whole(answer: &Answer) -> bool {
    answer.proof.is_some() && answer.reading.doubts.is_empty()
}

fn rounded(multiple: f64) -> f64 {
    format!("{multiple:.5e}").parse().unwrap_or(multiple)
}

impl Baseline {
    /// Reads the TOML text.
    ///
    /// # Errors
    /// If it is not a baseline, names a culprit twice, or has a newer format; the error gives the line.
    pub fn parse(source: &Source) -> Result<Self> {
        let root = parse(source)?;
        input::format::require(root.open_fields()?.required("format")?, FORMAT)?;
        let (file, line_of) = (Place::in_file(source.name()), source.line_finder());
        let mut entries = BTreeMap::new();
        for node in root.fields(&["format", "accepted"])?.list("accepted")? {
            let fields = node.fields(&["culprit", "multiple", "reason"])?;
            let culprit = fields.required("culprit")?;
            let number = |node: &Node<'_>| exact::as_written(node.digits()?).map_err(|cause| node.error(cause));
            let entry = Entry {
                multiple: fields.get("multiple").map(number).transpose()?.map(|multiple| multiple.to_f64().value()),
                reason: fields.get("reason").map_or(Ok(""), Node::text)?.to_owned(),
                written: Some(file.on_line(line_of(culprit.offset()))),
            };
            if entries.insert(culprit.text()?.to_owned(), entry).is_some() {
                return Err(culprit.error("this culprit is accepted twice: keep one"));
            }
        }
        Ok(Self { entries })
    }

    /// The baseline that accepts every exploit of an answer as it is today, with the reasons that this one has.
    /// Culprits that are gone are dropped, unless the answer has a doubt or no proof, and may have missed them.
    #[must_use]
    pub fn updated(&self, answer: &Answer) -> Self {
        let mut entries = if is_whole(answer) { BTreeMap::new() } else { self.entries.clone() };
        for exploit in answer.exploits.iter().chain(answer.accepted.iter().map(|accepted| &accepted.exploit)) {
            let reason = self.entries.get(&exploit.culprit).map(|entry| entry.reason.clone()).unwrap_or_default();
            entries.insert(
                exploit.culprit.clone(),
                Entry { multiple: multiple_of(exploit).map(rounded), reason, written: None },
            );
        }
        Self { entries }
    }

    /// The TOML text, in the order of keys, which [`Baseline::parse`] reads.
    #[must_use]
    pub fn to_toml(&self) -> String {
        let mut text = format!("{HEADING}format = {FORMAT}\n");
        for (culprit, Entry { multiple, reason, .. }) in &self.entries {
            let multiple = multiple.map(|multiple| format!("multiple = {multiple:?}\n")).unwrap_or_default();
            let (culprit, reason) = (toml::Value::from(&**culprit), toml::Value::from(&**reason));
            write!(text, "\n[[accepted]]\nculprit = {culprit}\n{multiple}reason = {reason}\n").ok();
        }
        text
    }

    /// Moves the exploits that it accepts to the answer's `accepted`, with a note on each that has grown or is gone.
    pub(super) fn apply(&self, answer: &mut Answer) {
        let present: HashSet<&str> = answer.exploits.iter().map(|exploit| &*exploit.culprit).collect();
        let gone = self.entries.iter().filter(|(culprit, _)| is_whole(answer) && !present.contains(&***culprit));
        let mut notes: Vec<Diagnostic> = gone.map(|(culprit, entry)| entry.gone(culprit)).collect();
        for exploit in std::mem::take(&mut answer.exploits) {
            let Some(entry) = self.entries.get(&exploit.culprit) else {
                answer.exploits.push(exploit);
                continue;
            };
            if let Some(note) = entry.grown(&exploit) {
                notes.push(note);
                answer.exploits.push(exploit);
            } else {
                answer.accepted.push(Accepted { exploit, reason: entry.reason.clone() });
            }
        }
        answer.reading.notes.extend(notes);
    }
}

impl Entry {
    fn gone(&self, culprit: &str) -> Diagnostic {
        let note = Diagnostic::note("baseline-gone", format!("the accepted exploit \"{culprit}\" is gone"));
        Diagnostic { place: self.written.clone(), ..note.about(culprit).with_hint("--update-baseline drops it") }
    }

    fn grown(&self, exploit: &Exploit) -> Option<Diagnostic> {
        let accepted = self.multiple?;
        let now = match multiple_of(exploit) {
            Some(now) if now <= accepted * (1.0 + SLACK) => return None,
            Some(now) => format!("has grown to {}", rounded(now)),
            None => "now costs nothing".to_owned(),
        };
        let message = format!("\"{}\" was accepted at a multiple of {accepted}, and {now}", exploit.culprit);
        Some(Diagnostic {
            place: self.written.clone(),
            ..Diagnostic::note("baseline-grown", message).about(&exploit.culprit)
        })
    }
}
