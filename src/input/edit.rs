//! Replaces parts of a text file, and leaves every other byte as it is.

use std::ops::Range;

use encoding_rs::{UTF_16BE, UTF_16LE};

use super::source::Encoding;

/// The file with new text in each span. Spans count bytes of the file's [`Source`](crate::Source) text, in which a line
/// ends in `\n` alone, and must not overlap or hold a line end.
pub(crate) fn replace(bytes: &[u8], encoding: Encoding, replacements: &[(Range<usize>, String)]) -> Vec<u8> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((encoding.0, 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let encode = |text: &str| -> Vec<u8> {
        // The library encodes every encoding but UTF-16.
        if encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            encoding.encode(text).0.into_owned()
        }
    };
    // Where each `\r\n` stands in the source's text, which is a byte shorter for each.
    let long_ends: Vec<usize> = text.match_indices("\r\n").enumerate().map(|(before, (at, _))| at - before).collect();
    let in_text = |offset: usize| offset + long_ends.partition_point(|&end| end < offset);

    let mut in_order: Vec<_> = replacements.iter().collect();
    in_order.sort_by_key(|(span, _)| span.start);
    let mut edited = bytes[..mark].to_vec();
    let (mut rest, mut done) = (&bytes[mark..], 0);
    for (span, new) in in_order {
        let (start, end) = (in_text(span.start), in_text(span.end));
        let (Some(kept), Some(old)) = (text.get(done..start), text.get(start..end)) else { continue };
        let (kept, from_old) = rest.split_at(encode(kept).len().min(rest.len()));
        edited.extend(kept);
        edited.extend(encode(new));
        rest = from_old.get(encode(old).len()..).unwrap_or_default();
        done = end;
    }
    edited.extend(rest);
    edited
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;

    type Saver = fn(&str) -> Vec<u8>;

    #[test]
    fn only_the_spans_change_in_any_encoding_and_with_any_line_ends() {
        let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        let savers: [(&str, Saver); 4] = [
            ("utf-8", |text| text.into()),
            ("utf-8", |text| format!("\u{feff}{text}").into()),
            ("utf-8", utf16),
            ("windows-1252", |text| encoding_rs::WINDOWS_1252.encode(text).0.into_owned()),
        ];
        for (label, save) in savers {
            let (bytes, encoding) = (save("Blé,12\r\n\r\n€,7\r34\n5"), Encoding::named(Some(label)).unwrap());
            let source = Source::decode("f", &bytes, encoding).unwrap();
            let at = |number: &str| source.text().find(number).map(|at| at..at + number.len()).unwrap();
            let replacements = [(at("34"), "3".to_owned()), (at("12"), "9.50".to_owned()), (at("5"), "6".to_owned())];
            assert_eq!(replace(&bytes, encoding, &replacements), save("Blé,9.50\r\n\r\n€,7\r3\n6"));
        }
    }
}
