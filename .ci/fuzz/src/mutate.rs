//! Changes that mostly leave RON well formed, so that the fuzzer gets past the syntax to the
//! checks.

use std::ops::Range;

use monster_hunt::engine::dice::Seeded;

const EDGES: &str =
    "0 1 2 3 7 -1 9 10 47 100 127 128 255 256 999 1000 2000 32767 -32768 65535 4294967295";

/// The word, number or bracketed entry at or after this place.
fn part(text: &[u8], near: usize, is_wanted: impl Fn(u8) -> bool) -> Option<Range<usize>> {
    let found = near + text[near..].iter().position(|&byte| is_wanted(byte))?;
    if text[found].is_ascii_alphanumeric() {
        let is_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
        let start = found - text[..found].iter().rev().take_while(is_word).count();
        return Some(start..found + text[found..].iter().take_while(is_word).count());
    }
    let mut depth = 0;
    let length = text[found..].iter().position(|byte| {
        depth += i32::from(b"([".contains(byte)) - i32::from(b")]".contains(byte));
        depth == 0
    })?;
    Some(found..found + length + 1)
}

fn change(text: &[u8], dice: &mut Seeded) -> Option<(Range<usize>, Vec<u8>)> {
    let (here, there) = (dice.below(text.len()), dice.below(text.len()));
    let swap = |is_wanted: fn(u8) -> bool| {
        Some((part(text, here, is_wanted)?, text[part(text, there, is_wanted)?].to_vec()))
    };
    match dice.below(10) {
        0..4 => {
            let edge = EDGES.split(' ').nth(dice.below(EDGES.split(' ').count()))?;
            Some((part(text, here, |byte| byte.is_ascii_digit())?, edge.into()))
        }
        4 => swap(|byte| byte.is_ascii_uppercase()),
        5 => swap(|byte| byte == b'('),
        6 => Some((part(text, here, |byte| byte == b'[')?, b"[]".into())),
        7 => {
            let entry = part(text, here, |byte| byte == b'(')?;
            let with_comma = entry.start..text.len().min(entry.end + 1);
            Some((with_comma.clone(), text[with_comma].repeat(2 * dice.below(2))))
        }
        _ => None,
    }
}

pub fn mutate_ron(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut text = data[..size].to_vec();
    match (size > 0).then(|| change(&text, &mut Seeded::new(seed.into()))).flatten() {
        Some((old, new)) if size - old.len() + new.len() <= most => {
            text.splice(old, new);
            data[..text.len()].copy_from_slice(&text);
            text.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}
