//! The order in which one input is simpler than another.

/// The usual fillers, plainest first.
const FILLERS: [char; 4] = ['.', '0', 'a', 'A'];

/// Returns what is lower for a simpler input: its length, then its numbers and cells from the start.
/// Every step lowers this, so shrinking ends.
pub fn complexity(input: &[u8]) -> (usize, Vec<u16>) {
    (
        input.len(),
        input.iter().map(|&byte| rank(byte.into())).collect(),
    )
}

pub fn rank(cell: char) -> u16 {
    FILLERS
        .iter()
        .position(|&filler| filler == cell)
        .map_or((u32::from(cell) % 0xff00) as u16 + 4, |place| place as u16)
}
