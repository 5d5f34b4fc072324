//! What the enemy is expected to do, in words and as JSON.

use serde_json::json;

use crate::engine::forecast::{EnemyOutlook, Outlook};
use crate::engine::view::View;
use crate::narrate::{self, Line, say};
use crate::protocol;
use crate::session::{Preview, Seat};
use crate::text::Answer;

/// The text names this many of those who may fall.
const MOST_AT_RISK: usize = 3;

pub fn intent(seat: &Seat) -> Answer {
    let (view, outlook) = (seat.view(), seat.outlook());
    let mut answer = Answer::saying(if_ended(seat));
    answer.say_all(outlook.enemies.is_empty().then_some("No enemy is in sight."));
    answer.say_all(outlook.enemies.iter().map(|it| enemy(view, it)));
    answer.with(protocol::intent(view, outlook))
}

/// `If you end now: losses ≈1.4. Most at risk: Okafor ≈41%.`
pub fn if_ended(seat: &Seat) -> Line {
    let losses = narrate::losses(seat.outlook(), None);
    say!["If you end now: losses ", losses, rest(seat, seat.outlook())]
}

/// The outlook after a command, beside the present one. The command's target has its own line.
pub fn after(seat: &Seat, preview: &Preview) -> Answer {
    let (view, command) = (seat.view(), preview.command);
    let (now, then) = (seat.outlook(), &seat.planner().outlook(Some(command)));
    let (from, to) = (narrate::mean_losses(now), narrate::mean_losses(then));
    let lead = format!("If you then end: losses ≈{to}, against ≈{from} now");
    let mut answer = Answer::default();
    answer.say_all(preview.trick.as_ref().and_then(|it| it.in_vain(view, now, then)));
    answer.say_all((!now.enemies.is_empty()).then(|| say![lead, rest(seat, then)]));
    answer.say_all(command.target().and_then(|id| then.of(id)).map(|it| enemy(view, it)));
    let [now, then] = [now, then].map(|it| protocol::intent(view, it));
    answer.with(json!({"expected_losses": now["expected_losses"], "after": then}))
}

fn rest(seat: &Seat, outlook: &Outlook) -> Line {
    let view = seat.view();
    let each =
        |&(id, chance): &_| say![narrate::short_name(view, id), " ", narrate::sampled(chance)];
    let at_risk = Line::joined(outlook.at_risk.iter().take(MOST_AT_RISK).map(each), ", ");
    let at_risk = (!at_risk.is_empty()).then(|| say![" Most at risk: ", at_risk, "."]);
    let caution = " A commander chooses, so this is only what the enemy could do.";
    let cause = narrate::cause_of_defeat(view, outlook).map(|it| say![": ", it]);
    let defeat = (outlook.defeat > 0.0)
        .then(|| say![" The battle is lost ", narrate::sampled(outlook.defeat), cause, "."]);
    let through = narrate::getting_through(outlook).map(|it| format!(" Enemies through: {it}."));
    let more = narrate::caught(view, outlook).into_iter().map(|it| say![it, "."]);
    let more = more.chain(narrate::medals_at_risk(view, outlook));
    let more = more.chain(narrate::playing_later(view, outlook));
    let more = more.chain(narrate::out_of_sight(view, seat.scene())).map(|it| say![" ", it]);
    let fled = narrate::fled(outlook).map(|it| format!(" Also lost, by fleeing: {it}."));
    say![
        ".",
        at_risk,
        fled,
        through,
        Line::joined(more, ""),
        defeat,
        outlook.is_commanded().then_some(caution)
    ]
}

/// `  rex: ≈89% attacks Okafor, ending at 16,11; ≈11% halts.`
fn enemy(view: View, enemy: &EnemyOutlook) -> Line {
    let each = enemy.tendencies().into_iter().map(|it| {
        let end = (it.likeliest.path.len() > 1).then(|| it.likeliest.end());
        say![narrate::tendency(view, enemy, &it), end.map(|at| format!(", ending at {at}"))]
    });
    let dies = narrate::ends_up_dead(enemy).map(|it| format!(" {it}."));
    say!["  ", &*view.name(enemy.who), ": ", Line::joined(each, "; "), ".", dies]
}
