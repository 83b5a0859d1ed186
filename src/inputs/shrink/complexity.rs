//! Defines when one input is simpler than another.

/// The characters that usually stand for an empty cell, from the simplest.
const FILLERS: [char; 4] = ['.', '0', 'a', 'A'];
/// Code points wrap around at this value, so that a rank fits in 16 bits.
const CODE_POINT_MODULUS: u32 = 0xff00;

/// Is lower for a simpler input. Every step of the shrinker lowers it, so shrinking ends.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    pub length: usize,
    /// The rank of each byte, which decides between inputs of one length.
    pub ranks: Vec<u16>,
}

pub fn complexity(input: &[u8]) -> Complexity {
    Complexity {
        length: input.len(),
        ranks: input.iter().map(|&byte| rank(byte.into())).collect(),
    }
}

/// Returns a number that is lower for a simpler character. The fillers come before all others.
pub fn rank(character: char) -> u16 {
    match FILLERS.iter().position(|&filler| filler == character) {
        Some(index) => index as u16,
        None => (u32::from(character) % CODE_POINT_MODULUS) as u16 + FILLERS.len() as u16,
    }
}
