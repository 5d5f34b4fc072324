use std::io::{self, Write};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::campaign;
use crate::content::catalogue::{self, Listing};
use crate::content::{Diagnostics, FileSort, clean_line};
use crate::store::folders::Folders;
use crate::store::library::{Library, OwnFile};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (folders, out) = (Folders::find(), &mut io::stdout().lock());
    let library = Library::of(&folders);
    if args.json {
        return Ok(writeln!(out, "{}", everything(&library))?);
    }
    writeln!(out, "Scenarios (monster-hunt play ID)")?;
    write_table(out, &catalogue::built_in())?;
    writeln!(out, "\nHunts (monster-hunt play ID)")?;
    write_table(out, &catalogue::hunts())?;
    writeln!(out, "\nCampaigns (monster-hunt campaign ID)")?;
    for campaign in campaign::shelf() {
        writeln!(out, "  {:13}  {}", campaign.id, campaign.name)?;
    }
    let Some(folder) = folders.scenarios() else { return Ok(()) };
    let none = if library.files().is_empty() { ": none yet" } else { "" };
    writeln!(out, "\nYour own, in {}{none}", clean_line(&folder.display().to_string()))?;
    write_table(out, &Vec::from_iter(library.listed(FileSort::Scenario).map(OwnFile::listing)))?;
    for (place, file) in library.listed(FileSort::Campaign).enumerate() {
        if place == 0 {
            writeln!(out, "\nYour own campaigns (monster-hunt campaign ID)")?;
        }
        match file.campaign() {
            Ok(campaign) => writeln!(out, "  {:13}  {}", clean_line(&file.id), campaign.name)?,
            Err(faults) => write_fault(out, &faults)?,
        }
    }
    Ok(())
}

fn everything(library: &Library) -> Value {
    let built_in = catalogue::built_in().into_iter().chain(catalogue::hunts());
    let mut scenarios = Vec::from_iter(built_in.map(|listing| object(&listing)));
    let shelf = campaign::shelf().into_iter();
    let mut campaigns = Vec::from_iter(shelf.map(|it| json!({"id": it.id, "name": it.name})));
    let with_path = |mut object: Value, file: &OwnFile| {
        object["path"] = file.path.display().to_string().into();
        object
    };
    let own = library.listed(FileSort::Scenario);
    scenarios.extend(own.map(|file| with_path(object(&file.listing()), file)));
    campaigns.extend(library.listed(FileSort::Campaign).map(|file| match file.campaign() {
        Ok(campaign) => with_path(json!({"id": file.id, "name": campaign.name}), file),
        Err(faults) => with_path(json!({"id": file.id, "error": faults.to_string()}), file),
    }));
    let is_broken = |object: &mut Value| object.get("error").is_some();
    let broken = scenarios.extract_if(.., is_broken).chain(campaigns.extract_if(.., is_broken));
    let broken = Vec::from_iter(broken);
    json!({"scenarios": scenarios, "campaigns": campaigns, "broken": broken})
}

fn write_fault(out: &mut impl Write, faults: &Diagnostics) -> io::Result<()> {
    writeln!(out, "  {}", faults.0.first().map(|fault| fault.headline()).unwrap_or_default())
}

fn object(Listing { id, scenario, measure }: &Listing) -> Value {
    match scenario {
        Ok(checked) => json!({
            "id": id,
            "name": checked.outline().name,
            "players": checked.players(),
            "hunt": catalogue::is_hunt(id),
            "fieldcraft": checked.outline().has_fieldcraft(),
            "loadouts": Value::from_iter(checked.loadouts()),
            "wins": measure.map(|measure| measure.wins),
            "mean_turns": measure.map(|measure| measure.turns),
        }),
        Err(faults) => json!({"id": id, "error": faults.to_string()}),
    }
}

fn write_table(out: &mut impl Write, listings: &[Listing]) -> io::Result<()> {
    let width = listings.iter().map(|listing| listing.id.chars().count()).max().unwrap_or(0);
    for Listing { id, scenario, measure } in listings {
        let checked = match scenario {
            Ok(checked) => checked,
            Err(faults) => {
                write_fault(out, faults)?;
                continue;
            }
        };
        let company = match (checked.players(), measure) {
            (1, Some(measure)) => format!("solo, {}", measure.difficulty()),
            (1, None) => "solo".to_owned(),
            (players, _) => format!("{players} players"),
        };
        let length = measure.map(|measure| format!(", about {} turns", measure.turns));
        let (id, name, length) =
            (clean_line(id), &checked.outline().name, length.unwrap_or_default());
        writeln!(out, "  {id:width$}  {name:28}  {company}{length}")?;
        if checked.loadouts().next().is_some() {
            writeln!(out, "  {:width$}    loadouts: {}", "", checked.loadouts().join(", "))?;
        }
    }
    Ok(())
}
