//! The style of every page, and the nonce without which no style or script applies.

pub const STYLE: &str = concat!(
    include_str!("../../../templates/page.css"),
    include_str!("../../../templates/sheet.css")
);

const NONCE_LENGTH: usize = 32;

/// Returns a hash of all the `text` from users, which therefore cannot contain it.
pub fn nonce_for(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..NONCE_LENGTH].to_owned()
}
