//! The keys of a battle and of a replay.

use crate::actions;
use crate::session::Special;
use crate::tui::ActionRef;
use crate::tui::editor::Editing;

actions! {
    pub enum Battle("Battle") {
        NextSquad = ["space", "n"], "Next squad", "Pick the next squad that can act";
        NextTarget = ["tab"], "Next target", "Aim at the next enemy";
        LastTarget = ["backtab"], "Last target", "Aim at the enemy before";
        Fire = ["f"], "Fire", "Aim, and again to fire";
        Move = ["m"], "Move", "Close in on the enemy aimed at";
        Single = ["s"], "One figure", "Order each figure alone, in turn";
        Weapon = ["w"], "Weapon", "Add the LAWs, or change the attack";
        Board = ["b"], "Board", "Get into a vehicle";
        Leave = ["d"], "Get out", "Get out of a vehicle";
        Ram = ["r"], "Ram", "Aim a vehicle at a creature";
        Shell = ["x"], "Shell", "Aim a mortar at any cell";
        Watch = ["y"], "Watch", "Hold fire for what comes this way";
        Shout = ["!"], "Shout", "Shout, or as a creature, roar";
        Meat = ["shift-m"], "Bait", "Throw meat, or as a creature, feed";
        Flare = ["*"], "Flare", "Throw a flare";
        Trap = ["shift-t"], "Trap", "Lay a trap";
        Dynamite = ["shift-d"], "Dynamite", "Throw dynamite";
        Face = ["shift-f"], "Face", "Turn creatures towards the cursor";
        Withdraw = ["shift-w"], "Withdraw", "Leave the table from its edge";
        Orders = ["o"], "Orders", "List the orders (or right click)";
        End = ["e"], "End turn", "End your turn";
        Undo = ["u"], "Undo", "Undo an order that threw no dice";
        Redo = ["shift-u", "ctrl-r"], "Redo", "Redo it";
        Hint = ["g"], "Hint", "Ask the colonel for a hint";
        AutoSquad = ["a"], "Auto", "Let the computer play this squad";
        AutoTurn = ["shift-a"], "Auto turn", "Let it finish the turn or battle";
        Instinct = ["i"], "Instinct", "Leave the rest to instinct";
        Intent = ["p"], "Paths", "Hide or show enemies' likely paths";
        Threats = ["t"], "Threats", "Show what enemies can reach";
        Sight = ["v"], "Sight", "Show sight from the cursor";
        Morale = ["c"], "Morale", "Show the morale ring";
        Ruler = ["shift-r"], "Ruler", "Measure from the cursor";
        Details = ["shift-i"], "Details", "Read the whole panel, and more";
        Overview = ["z"], "Overview", "See the whole map";
        Log = ["shift-o", "pageup"], "Log", "Read the whole log";
        Briefing = ["shift-b"], "Briefing", "Read the briefing again";
        Save = ["shift-s", "ctrl-s"], "Save", "Save under a name";
        Menu = ["q"], "Menu", "Save, rules, concede, leave";
        FarUp = ["shift-up", "shift-k"], "Far up", "Go four cells up";
        FarDown = ["shift-down", "shift-j"], "Far down", "Go four cells down";
        FarLeft = ["shift-left", "shift-h"], "Far left", "Go four cells left";
        FarRight = ["shift-right", "shift-l"], "Far right", "Go four cells right";
        Squad1 = ["1"], "Squad", "Pick a squad or herd by number";
        Squad2 = ["2"], "Squad", "Pick number 2";
        Squad3 = ["3"], "Squad", "Pick number 3";
        Squad4 = ["4"], "Squad", "Pick number 4";
        Squad5 = ["5"], "Squad", "Pick number 5";
        Squad6 = ["6"], "Squad", "Pick number 6";
        Squad7 = ["7"], "Squad", "Pick number 7";
        Squad8 = ["8"], "Squad", "Pick number 8";
        Squad9 = ["9"], "Squad", "Pick number 9";
        Everyone = ["0"], "All", "Pick all your creatures, and aim";
        ZoomIn = ["+", "="], "Close view", "See the map close up";
        ZoomOut = ["-"], "Far view", "See more of the map";
    }
}

impl Battle {
    pub const SPECIALS: [(Self, Special); 2] =
        [(Self::Shell, Special::Shell), (Self::Ram, Special::Ram)];

    pub const TRICKS: [Self; 6] =
        [Self::Watch, Self::Shout, Self::Meat, Self::Flare, Self::Trap, Self::Dynamite];

    pub const SQUADS: [Self; 9] = [
        Self::Squad1,
        Self::Squad2,
        Self::Squad3,
        Self::Squad4,
        Self::Squad5,
        Self::Squad6,
        Self::Squad7,
        Self::Squad8,
        Self::Squad9,
    ];
}

/// Whether a menu has the action too, or it is only a matter of taste.
pub(in crate::tui) fn can_do_without_a_key(action: ActionRef) -> bool {
    let others = [
        Battle::Intent.into(),
        Battle::Everyone.into(),
        Battle::ZoomIn.into(),
        Battle::ZoomOut.into(),
        Replaying::ZoomIn.into(),
        Replaying::ZoomOut.into(),
        Editing::ZoomIn.into(),
        Editing::ZoomOut.into(),
        Aftermath::NextHunt.into(),
    ];
    Battle::TRICKS.map(ActionRef::from).contains(&action) || others.contains(&action)
}

actions! {
    pub enum Curtain("The curtain") {
        Lift = ["space"], "Lift the curtain", "Show the table to the next player";
    }
}

actions! {
    pub enum Talk("A hosted game") {
        Chat = ["shift-c"], "Chat", "Say something to the other players";
    }
}

actions! {
    pub enum Aftermath("The result") {
        Again = ["p"], "Play again", "Play again with the same seed";
        Afresh = ["n"], "New seed", "Play again with other dice";
        Replay = ["r"], "Replay", "Watch the battle again";
        FirstBattle = ["c"], "First Contact", "After the tutorial, go on to First Contact";
        NextHunt = ["g"], "Next hunt", "After a hunt, go on to the next";
        Leave = ["q"], "Leave", "Go on";
    }
}

actions! {
    pub enum Replaying("Replay") {
        Play = ["space"], "Play", "Play or pause";
        Jump = ["t"], "Go to turn", "Go to the start of any turn";
        Viewer = ["v"], "Whose eyes", "Watch as another side, once the battle is over";
        ZoomIn = ["+", "="], "Close view", "See the map close up";
        ZoomOut = ["-"], "Far view", "See more of the map";
        FarUp = ["shift-up", "shift-k"], "Scroll up", "Scroll the map up";
        FarDown = ["shift-down", "shift-j"], "Scroll down", "Scroll the map down";
        FarLeft = ["shift-left", "shift-h"], "Scroll left", "Scroll the map left";
        FarRight = ["shift-right", "shift-l"], "Scroll right", "Scroll the map right";
    }
}

pub(super) const HELP: &str = "\
Pick a squad, then point. On the ground, *Enter* or a click moves there; on an enemy, it fires. \
A soldier moves once and fires once, in either order; creatures and vehicles move first. \
The panel gives the odds first.

*Both views*: your squads have cool colours and a numbered flag. An arrow is an enemy's likeliest \
path if you end the turn, after any order that you are pointing at; a red one ends in an attack. \
`≈` marks what is sampled. Dark ground is out of your sight. `?` is something heard or last seen, \
and an arrow at the edge is a threat beyond it.
*Close view*: whoever stands on red is about to be attacked. A leader's cap is gold, a bar is hit \
points, and the dead lie dull. Small squares show where a move would end.
*Far view*: `★` leader, `●` rifle, `◆` LAW, `■` machine gun, `▲` mortar, `▬` jeep, `▪` unarmed; or \
lettered, as \
`i1`. `×` is about to be attacked. On a creature, an arrow is its facing, and a sign its stance: \
`!` charging, `_` hiding, `+` approaching, `&` feeding, `=` halted, `‹` retreating, `«` fleeing, \
`z` asleep, `#` trapped. `w»` is where wolves will come on. \
`†` is a fallen soldier, `%` a carcass, `╳` a wreck, `%●` meat, `/*` a flare, `><` a \
trap, `■!` a lit fuse.
*Numbers*: a shot must throw the number for its range, plus the target's `DV`, or defence value, \
on two dice. `REP` is a creature's nerve: the higher, the likelier it is to charge. A *unit* is a \
soldier or a vehicle, but not its crew or a civilian. A cell is an inch.";
