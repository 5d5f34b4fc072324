//! The rules, with scripted dice and values worked out from the rulebooks.

mod allies;
mod attributes;
mod breaking;
mod chance;
mod civilians;
mod events;
mod fieldcraft;
mod fire;
mod fog;
mod grid;
mod habits;
mod hunts;
mod kinds;
mod medals;
mod monsters;
mod morale;
mod mortar;
mod movement;
mod objectives;
mod odds;
mod random_play;
mod reactions;
mod structures;
mod table;
mod vehicles;
mod victory;
