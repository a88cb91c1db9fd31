//! How Minecraft's ids become the names of goods.

/// The most characters of a variant's details that are shown.
const MOST_SHOWN: usize = 60;

/// `minecraft:oak_log` and `OAK_LOG` are `oak_log`; `create:shaft` stays as it is.
pub(super) fn short(id: &str) -> String {
    let id = id.trim().to_lowercase();
    id.strip_prefix("minecraft:").map(str::to_owned).unwrap_or(id)
}

/// The mod of an id, whether it is short or not.
pub(super) fn namespace(id: &str) -> &str {
    id.split_once(':').map_or("minecraft", |(namespace, _)| namespace)
}

/// A fluid is kept apart from the item of the same id: `EssentialsX` has a price for `lava`.
pub(super) fn fluid(id: &str) -> String {
    format!("{id} (fluid)")
}

/// A different good of one material: `potion[healing]`. Long details are cut, and told apart by a checksum.
pub(super) fn variant(material: &str, details: &str) -> String {
    match details.char_indices().nth(MOST_SHOWN) {
        _ if details.is_empty() => material.to_owned(),
        None => format!("{material}[{details}]"),
        Some((cut, _)) => format!("{material}[{}…{:08x}]", &details[..cut], checksum(details)),
    }
}

/// The material of a variant, or the good itself.
pub(super) fn material(good: &str) -> &str {
    good.split('[').next().unwrap_or(good)
}

/// FNV-1a. Keys hold it, so it must never change.
fn checksum(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
