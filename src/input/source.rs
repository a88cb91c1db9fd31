//! Text as people save it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytes;

use super::diagnostic::{Diagnostic, Place};
use super::error::{Error, Result};

const MOST_BYTES: usize = 64 << 20;

/// How bytes without a byte order mark become text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding with this label, such as `windows-1252`; UTF-8 if there is none.
    pub(crate) fn named(label: Option<&str>) -> Result<Self> {
        let Some(label) = label else { return Ok(Self(UTF_8)) };
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            Error::input(format!("unknown encoding \"{label}\""))
                .with_hint("expected a name such as utf-8, windows-1252, utf-16le or shift_jis")
        })
    }
}

/// The decoded text of a user's file, with the name that messages call it by.
///
/// ```
/// let source = outwit::Source::from_bytes("prices.csv", b"caf\xe9\r\n")?;
/// assert_eq!(source.text(), "café\n");
/// # Ok::<(), outwit::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: String,
    /// The first line that is not UTF-8, in a file that was then read as Windows-1252.
    guessed_from: Option<usize>,
}

impl Source {
    /// Text that is already in memory. Ensures that every line ends in `\n` alone.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Self { name: name.into(), text, guessed_from: None }
    }

    /// Decodes UTF-8 or UTF-16. Any other text is taken to be Windows-1252, with a [`warning`](Self::warning).
    ///
    /// # Errors
    /// If there are over 64 MiB, or the bytes are not text.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Self> {
        let name = name.into();
        check_size(&name, bytes)?;
        Self::decode_or_guess(&name, bytes)
    }

    /// What to tell the user if the bytes were not UTF-8, since one stray byte then garbles every accent.
    #[must_use]
    pub fn warning(&self) -> Option<Diagnostic> {
        let message = "this line is not UTF-8, so the whole file was read as Windows-1252";
        let doubt = Diagnostic::doubt("encoding", message, "save the file as UTF-8 if its accents come out wrong");
        self.guessed_from.map(|line| doubt.at(Place::in_file(&*self.name).on_line(line)))
    }

    /// As [`from_bytes`](Self::from_bytes), with no limit.
    pub(crate) fn decode_or_guess(name: &str, bytes: &[u8]) -> Result<Self> {
        let stray = std::str::from_utf8(bytes).err().map(|error| error.valid_up_to());
        // A byte order mark, where there is one, overrides this choice inside `decode`.
        let encoding = match bytes {
            [0, 1..=255, ..] => UTF_16BE,
            [1..=255, 0, ..] => UTF_16LE,
            _ if stray.is_none() => UTF_8,
            _ => WINDOWS_1252,
        };
        let (text, used, malformed) = encoding.decode(bytes);
        if malformed || text.contains('\0') {
            return Err(Error::input("this is not a text file: save it as UTF-8 text or CSV").in_file(name));
        }
        let line = |at: usize| bytes[..at].split(|&byte| byte == b'\n').count();
        Ok(Self { guessed_from: stray.filter(|_| used == WINDOWS_1252).map(line), ..Self::new(name, text) })
    }

    /// Decodes as a byte order mark says or, without one, as `encoding` does. Nothing is guessed.
    pub(crate) fn decode(name: &str, bytes: &[u8], encoding: Encoding) -> Result<Self> {
        let (text, used, malformed) = encoding.0.decode(bytes);
        let source = Self::new(name, text);
        let fault = if malformed { source.text.find('\u{fffd}') } else { source.text.find('\0') };
        let Some(at) = fault else { return Ok(source) };
        let hint = "save the file as UTF-8, or name its encoding, as in --encoding windows-1252";
        Err(source.error_at(at..at + 1, format!("this is not {} text", used.name())).with_hint(hint))
    }

    /// As [`decode`](Self::decode), without a second copy of a large file that is UTF-8.
    pub(crate) fn decode_owned(name: &str, bytes: Vec<u8>, encoding: Encoding) -> Result<Self> {
        match String::from_utf8(bytes) {
            Ok(text) if encoding.0 == UTF_8 && !text.contains('\0') => Ok(Self::new(name, text)),
            Ok(text) => Self::decode(name, text.as_bytes(), encoding),
            Err(error) => Self::decode(name, error.as_bytes(), encoding),
        }
    }

    /// Reads and decodes a file, or standard input for `-`.
    ///
    /// # Errors
    /// If it cannot be read, has over 64 MiB, or is not text.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let (name, bytes) = read_bytes(path.as_ref())?;
        Self::from_bytes(name, &bytes)
    }

    /// The name that messages use.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, with `\n` as its only line end.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The ending of the name in lower case, without its dot; empty if there is none.
    pub(crate) fn extension(&self) -> String {
        extension(&self.name)
    }

    /// An error about the file as a whole.
    pub(crate) fn error(&self, cause: impl Into<String>) -> Error {
        Error::input(cause).in_file(&self.name)
    }

    /// An error about a line, counted from 1, which it quotes.
    pub(crate) fn error_on_line(&self, line: usize, cause: impl Into<String>) -> Error {
        let start: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        self.error_at(start..self.text.len(), cause)
    }

    /// An error about these bytes of the text, which it quotes and underlines.
    pub(crate) fn error_at(&self, span: Range<usize>, cause: impl Into<String>) -> Error {
        let boundary = |at: usize| (0..=at.min(self.text.len())).rfind(|&at| self.text.is_char_boundary(at));
        let start = boundary(span.start.min(self.text.trim_end().len())).unwrap_or(0);
        let (before, after) = self.text.split_at(start);
        let line = before.matches('\n').count() + 1;
        // A minified file is one long line, so only a window of it is quoted.
        let from = before.rfind('\n').map_or(0, |at| at + 1).max(boundary(start.saturating_sub(50)).unwrap_or(0));
        let to = (start + after.find('\n').unwrap_or(after.len())).min(boundary(start + 70).unwrap_or(start));
        let end = boundary(span.end.clamp(start, to)).unwrap_or(start);
        let error = Error::input(cause).at(&self.name, line);
        if self.text[from..to].trim().is_empty() {
            return error;
        }
        let underline = AnnotationKind::Primary.span(start - from..end - from);
        let snippet = Snippet::source(&self.text[from..to]).line_start(line).annotation(underline);
        error.with_excerpt(Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]))
    }

    /// A function from a byte offset to its line, from 1, for readers that need the line of many places.
    pub(crate) fn line_finder(&self) -> impl Fn(usize) -> usize + use<> {
        let ends: Vec<usize> = self.text.match_indices('\n').map(|(at, _)| at).collect();
        move |offset| ends.partition_point(|&end| end < offset) + 1
    }
}

/// An error if a file is over the limit of 64 MiB.
pub(crate) fn check_size(name: &str, bytes: &[u8]) -> Result<()> {
    if bytes.len() > MOST_BYTES {
        return Err(Error::over_limit("the file is over the limit of 64 MiB").in_file(name));
    }
    Ok(())
}

/// The name and the bytes of a file, or of standard input for `-`, up to one more than [`check_size`] allows.
pub(crate) fn read_bytes(path: &Path) -> Result<(String, Vec<u8>)> {
    read_opened(open(path)?)
}

/// As [`read_bytes`], of a file that is open.
pub(crate) fn read_opened((name, reader): (String, Box<dyn Read>)) -> Result<(String, Vec<u8>)> {
    let mut bytes = Vec::new();
    let read = reader.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|why| Error::io("read", Path::new(&name), &why))?;
    Ok((name, bytes))
}

/// A stream of any length as UTF-8, from whatever its byte order mark says that it is.
pub(crate) fn stream_text(bytes: impl Read) -> impl BufRead {
    BufReader::new(DecodeReaderBytes::new(bytes))
}

pub(crate) fn extension(name: &str) -> String {
    Path::new(name).extension().map(|ending| ending.to_string_lossy().to_lowercase()).unwrap_or_default()
}

/// Opens a file, or standard input for `-`, and gives the name that messages call it by.
pub(crate) fn open(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if path == Path::new("-") {
        return Ok(("standard input".to_owned(), Box::new(std::io::stdin().lock())));
    }
    let file = File::open(path).map_err(|why| Error::io("read", path, &why))?;
    Ok((path.display().to_string(), Box::new(file)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        for bytes in [
            "Clé\n".into(),
            "\u{feff}Clé\r\n".into(),
            b"Cl\xe9\r".to_vec(),
            utf16("\u{feff}Clé\r\n", u16::to_le_bytes),
            utf16("\u{feff}Clé\n", u16::to_be_bytes),
            utf16("Clé\n", u16::to_le_bytes),
        ] {
            assert_eq!(Source::from_bytes("f", &bytes).unwrap().text(), "Clé\n");
        }
        assert!(Source::from_bytes("f", b"PK\x03\x04\0\0").is_err());
    }

    #[test]
    fn any_span_can_be_quoted() {
        let source = Source::new("f", "é\n\nab\u{1b}[2Jé\tz\n");
        for start in 0..20 {
            for end in 0..20 {
                assert!(!source.error_at(start..end, "bad").to_string().contains('\u{1b}'));
            }
        }
        assert_eq!(source.error_on_line(3, "bad").line(), Some(3));
    }
}
