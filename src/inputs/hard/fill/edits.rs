//! Applies a spec's edits to the values that were drawn for a list.

use crate::inputs::hard::list_edit::ListEdit;
use crate::inputs::hard::plan::{Entries, Meaning, PlannedValues, WordList};
use crate::inputs::hard::spec::InputSpec;

pub fn apply(spec: &InputSpec, mut values: PlannedValues) -> PlannedValues {
    // The values that say where the input ends are the only ones that do not start again.
    let is_list = values.meaning == Meaning::Element && values.loop_from == 0;
    if !is_list {
        return values;
    }
    for edit in spec.edits_of(values.site) {
        match &mut values.entries {
            Entries::Numbers(numbers) | Entries::Fractions(numbers) => edit.apply(numbers),
            Entries::Words(words) => *words = edited_words(words, edit),
        }
    }
    values
}

/// Edits the letters of one text or of a grid, and else the order of the texts.
fn edited_words(words: &WordList, edit: &ListEdit) -> WordList {
    let mut texts: Vec<&[u8]> = (0..words.len()).map(|index| words.get(index)).collect();
    let width = texts.first().map_or(0, |text| text.len());
    if width > 0 && texts.iter().all(|text| text.len() == width) {
        let mut letters = texts.concat();
        edit.apply(&mut letters);
        return letters.chunks(width).collect();
    }
    edit.apply(&mut texts);
    texts.into_iter().collect()
}
