//! One table of commands, which drives reading, usage and help.

use serde_json::json;

use crate::content::nearest;
use crate::engine::model::{self, Scenario};
use crate::narrate::{listed, say};
use crate::rulebook::Book;
use crate::session::Special;
use crate::text::{Answer, Rejection, Reply, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Move,
    Attack,
    Charge,
    Special(Special),
    Trick(model::Verb),
    Use,
    Board,
    Leave,
    Face,
    Withdraw,
    Place,
    Instinct,
    Auto,
    End,
    Undo,
    Redo,
    Correct,
    Concede,
    Odds,
    Intent,
    Legal,
    Hint,
    State,
    Look,
    Map,
    Log,
    Rules,
    Help,
    /// The loop itself answers this and `Quit`, when they are well formed.
    Save,
    Quit,
}

struct Entry {
    verb: Verb,
    /// Its name, then any others that it answers to.
    names: &'static [&'static str],
    takes: &'static str,
    does: &'static str,
    more: &'static str,
}

impl Entry {
    const fn summary(&self) -> (&'static str, &'static str, &'static str) {
        (self.names[0], self.takes, self.does)
    }
}

const fn entry(
    verb: Verb,
    names: &'static [&'static str],
    takes: &'static str,
    does: &'static str,
    more: &'static str,
) -> Entry {
    Entry { verb, names, takes, does, more }
}

#[rustfmt::skip]
const VERBS: [Entry; 34] = [
    entry(Verb::Move, &["move", "go", "m"], " WHO X,Y",
        "Move to a cell, towards a figure, or by the compass.",
        "A squad or herd keeps together, and goes as far as it can. Try: move Able 12,4; move \
         Able rex; move Able north 3."),
    entry(Verb::Attack, &["attack", "fire", "shoot", "a"], " WHO TARGET [WEAPON]",
        "Attack with all who can.",
        "A volley stops at the kill. It holds back LAWs and mortars, unless you name the weapon \
         or add the word all."),
    entry(Verb::Charge, &["charge", "close", "c"], " WHO TARGET [WEAPON]",
        "Move into contact, and then attack.",
        "It is how creatures fight, and how riflemen get to point blank."),
    entry(Verb::Special(Special::Shell), &["shell"], " WHO X,Y", "Fire a mortar at a cell or a figure.",
        "A friend must see the cell. Most shells stray, and they harm friends too."),
    entry(Verb::Special(Special::Ram), &["ram"], " WHO TARGET", "Drive a vehicle into a creature.",
        "Of a squad, the hardest hitter goes. A jeep that hits is wrecked. An APC or a tank is \
         attacked in return."),
    entry(Verb::Trick(model::Verb::Watch), &["watch", "w"], " WHO PLACE", "Hold fire for what comes from that way.",
        "With fieldcraft. Each who has not moved fires once, in the enemy's phase, at what moves \
         within short range in his quarter circle. The word all adds the LAWs."),
    entry(Verb::Trick(model::Verb::Shout), &["shout"], " WHO", "Make a noise that draws hunters and drives herds.",
        "With fieldcraft. One figure gives up its attack: of a squad, not the leader."),
    entry(Verb::Use, &["use", "throw", "lay"], " WHO GEAR PLACE", "Throw or lay a piece of the squad's gear.",
        "With fieldcraft. The squad cannot also fire or watch in that turn. Add the word walk to \
         let one of them go nearer first. Try: odds use Able bait 12,4."),
    entry(Verb::Trick(model::Verb::Roar), &["roar", "howl"], " WHO", "Shake the squads near one of your creatures.",
        "With fieldcraft. It gives up its attack, and can roar once in three turns."),
    entry(Verb::Trick(model::Verb::Feed), &["feed"], " WHO", "Heal a creature that is at meat or a carcass.",
        "With fieldcraft. That ends its turn."),
    entry(Verb::Board, &["board", "mount"], " WHO [VEHICLE]", "Get into a vehicle.",
        "They walk to it first. The vehicle cannot move in the same turn."),
    entry(Verb::Leave, &["leave", "dismount"], " WHO", "Get out of a vehicle.",
        "Name a vehicle to empty it. Those who get out are done for the turn."),
    entry(Verb::Face, &["face"], " WHO DIRECTION", "Turn a creature.",
        "A direction is north, north-east and so on, or n, ne and so on."),
    entry(Verb::Withdraw, &["withdraw"], " WHO", "Step off the table from its edge.",
        "They do not come back, and count as lost."),
    entry(Verb::Place, &["place"], " WHO X,Y", "Set figures down, during deployment.",
        "Type end when all stand where you want them."),
    entry(Verb::Instinct, &["instinct"], "", "Leave the rest of your creatures to instinct.",
        "Each that has done nothing yet acts by itself. Then type end."),
    entry(Verb::Auto, &["auto"], " [WHO]", "The sergeant plays this phase, or one squad.",
        "Alone, it ends the phase too. Type auto battle to hand over the rest of the battle."),
    entry(Verb::End, &["end"], "", "End your phase.",
        "Moves and shots that were not used are lost."),
    entry(Verb::Undo, &["undo", "u"], "", "Take back the last order.",
        "It goes back as far as the last throw, or the last enemy discovered."),
    entry(Verb::Redo, &["redo"], "", "Give the undone order again.",
        "A new order forgets what was undone."),
    entry(Verb::Correct, &["correct"], " [FACES]", "With real dice, type the last throw again.",
        "All that followed from it is taken back. It works until the next throw or order."),
    entry(Verb::Concede, &["concede"], "", "Give up the battle.",
        "It cannot be undone."),
    entry(Verb::Odds, &["odds", "o"], " WHO TARGET [WEAPON]", "The chances, before you commit.",
        "Put it before any order: odds move Able 12,4; odds shell mortar 20,4; odds ram tank rex."),
    entry(Verb::Intent, &["intent", "i"], "", "What each enemy will do if you end now, and what you will lose.",
        "It plays the enemy's phase many times, on what you know and with dice of its own."),
    entry(Verb::Legal, &["legal"], " WHO", "The orders, cells and targets that the rules would take.",
        "For a squad or a herd, it answers for each figure."),
    entry(Verb::Hint, &["hint"], " [WHO]", "What the colonel would do, and the commands for it.",
        "Without a name, it is for the next squad that has yet to act."),
    entry(Verb::State, &["state", "status", "s"], "", "Everything that you know.",
        "For a shorter one, type look."),
    entry(Verb::Look, &["look", "l"], " [WHO or X,Y]",
        "The situation in brief, or all about one thing.",
        "It works on squads, figures, enemies and cells."),
    entry(Verb::Map, &["map"], " [WHO or X,Y]", "Draw the table, or a part of it.",
        "Around one figure, a + marks each cell that it could move to."),
    entry(Verb::Log, &["log"], " [LINES, story or dice]", "Read back what has happened.",
        "It gives the last 20 lines, or as many as you ask for. After log story, the news has a line \
         for each volley and no dice. After log dice, it has every die again."),
    entry(Verb::Rules, &["rules"], " [TOPIC]", "Read the rulebook.",
        "A topic is a chapter, a unit, a creature or any word."),
    entry(Verb::Help, &["help", "?", "h"], " [COMMAND]", "This list, or more on one command.", ""),
    entry(Verb::Save, &["save"], " FILE", "Save to a file.",
        "The game also autosaves after every order."),
    entry(Verb::Quit, &["quit", "exit"], "", "Autosave and stop.",
        "To carry on, run monster-hunt load --text. If the game cannot be saved, quit! leaves \
         anyway."),
];

impl Verb {
    pub fn named(word: &str) -> Result<Self, Rejection> {
        let answers = |entry: &&Entry| entry.names.iter().any(|it| it.eq_ignore_ascii_case(word));
        VERBS.iter().find(answers).map(|entry| entry.verb).ok_or_else(|| {
            let words = match nearest(word, VERBS.iter().map(|entry| entry.names[0])) {
                Some(meant) => format!("There is no such command. Did you mean {meant}?"),
                None => "There is no such command. Type help for the list.".to_owned(),
            };
            Rejection::new("unknown_command", words)
        })
    }

    /// Whether it changes nothing, and so works at any time.
    pub const fn only_asks(self) -> bool {
        use Verb::*;
        matches!(
            self,
            Odds | Intent | Legal | Hint | State | Look | Map | Log | Rules | Help | Save | Quit
        )
    }

    /// Whether it is an order that `odds` can come before.
    pub const fn has_odds(self) -> bool {
        matches!(self, Self::Move | Self::Attack | Self::Charge | Self::Special(_))
            || self.is_trick()
    }

    pub const fn is_trick(self) -> bool {
        matches!(self, Self::Trick(_) | Self::Use)
    }

    fn entry(self) -> &'static Entry {
        VERBS.iter().find(|entry| entry.verb == self).expect("every verb is in the table")
    }

    pub fn name(self) -> &'static str {
        self.entry().names[0]
    }

    fn form(self) -> String {
        format!("{}{}", self.name(), self.entry().takes)
    }

    pub fn usage(self) -> Rejection {
        Rejection::usage(say!["Type: ", self.form()])
    }
}

/// What a hosted game has in place of `correct`, `save` and `quit`.
const WHEN_HOSTED: [(&str, &str, &str); 3] = [
    ("say", " WORDS", "Tell the other players."),
    ("rematch", "", "Once the battle is over, ask for another with the sides changed."),
    ("quit", "", "Leave. The game is saved, and your seat is kept."),
];

pub fn help(words: &[&str], is_hosted: bool) -> Reply {
    let is_replaced = |verb| is_hosted && matches!(verb, Verb::Correct | Verb::Save | Verb::Quit);
    let usual = VERBS.iter().filter(|it| !is_replaced(it.verb)).map(Entry::summary);
    let mut added = WHEN_HOSTED.into_iter().filter(|_| is_hosted);
    let line = |(name, takes, does)| format!("{name}{takes}: {does}");
    if let Some(word) = words.first() {
        let verb = Verb::named(word);
        let name = verb.as_ref().map_or(*word, |verb| verb.name());
        return match added.find(|it| it.0.eq_ignore_ascii_case(name)) {
            Some(summary) => Ok(Answer::saying(line(summary))),
            None if is_replaced(verb.clone()?) => {
                Err(Rejection::new("not_allowed", format!("A hosted game has no {name}.")))
            }
            None => {
                let entry = verb?.entry();
                Ok(Answer::saying(format!("{} {}", line(entry.summary()), entry.more).trim_end()))
            }
        };
    }
    let summaries: Vec<_> = usual.chain(added).collect();
    let mut answer = Answer::lines(summaries.iter().copied().map(line));
    answer.say("WHO is a figure, a squad or a herd. Cells count from 0,0 at the top left.");
    answer.say("Each unit moves once and attacks once a turn. Closer is easier to hit.");
    Ok(answer.with(json!({"commands": Vec::from_iter(summaries.iter().map(|it| it.0))})))
}

pub fn rules(scenario: &Scenario, style: Style, words: &[&str]) -> Reply {
    const COLUMNS: usize = 79;
    let book = Book::of(scenario);
    let chapters = book.chapters().filter(|chapter| chapter.kind.is_none());
    let contents = format!("The chapters are {}.", listed(chapters.map(|chapter| &chapter.title)));
    match book.search(&words.join(" ")).first() {
        _ if words.is_empty() => Ok(Answer::saying(contents)),
        Some(chapter) if style.is_plain() => {
            Ok(Answer::lines(book.spoken(chapter, scenario, COLUMNS).lines()))
        }
        Some(chapter) => Ok(Answer::lines(chapter.plain_text(COLUMNS).lines())),
        None => Err(Rejection::new(
            "unknown_topic",
            format!("The rulebook says nothing of that. {contents}"),
        )),
    }
}
