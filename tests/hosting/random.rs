//! Random input from a guest.

use monster_hunt::engine::dice::Seeded;

use crate::guest::{PAUSE, WAYS, visit};

const KEYS: &str = "\r|\r|\t|\x1b|\x1b[A|\x1b[B|\x1b[B|\x1b[C|\x1b[D|\x1b[F| |1|f|m|u|U|g|a|A|p|r|v|q|q|\
    C|S|I|O|B|M|z|+|?|ey|\x1b[<0;30;9M|\x1b[<35;60;5M|\x1b[<0;76;23M|\x1b[<64;9999;9999M|\
    \x1b[200~\x1b[2J\x07\u{9b}\x1b[201~|\x1b[99;|é🦖";
const WORDS: &str = "\n|\n|\n|\r\n|\nsay |\nrematch\n|\nend\n|\nundo\n|\nauto\n|\nmove |\nattack |\nlook |\
    \nlegal |\nhelp |\nlog |\nstate\n|\nhint\n|\nsave |\ncorrect |Able |Tom |battle |story |5,5 |-1 |\
    \x7f|\x1b[2J|\x07|\u{9b}|\u{202e}|é🦖";

#[test]
fn whatever_a_guest_sends_is_answered_in_plain_text_and_without_the_seed() {
    for way in 0..WAYS {
        let mut dice = Seeded::new(way.into());
        let pieces: Vec<_> = if way < 3 { KEYS } else { WORDS }.split('|').collect();
        let mut bytes = Vec::new();
        for _ in 0..200 {
            match dice.below(12) {
                0 => bytes.push(PAUSE),
                // Any byte but Ctrl-C and Ctrl-D, which would end the visit early.
                1 => bytes.push(5 + dice.below(250) as u8),
                _ => bytes.extend(dice.pick(&pieces).unwrap().bytes()),
            }
        }
        visit(way, &bytes);
    }
}
