//! The rows of the scenario's medals.

use super::Fields;
use crate::content::spec::MedalSpec;
use crate::engine::model::Medal;

pub(super) fn lay_out(fields: &mut Fields, medals: &mut Vec<MedalSpec>) {
    for medal in medals.iter_mut() {
        fields.text("Medal", &mut medal.title, "Its title. Leave it empty to remove the medal.");
        let about = "What it needs besides the win, as in the file: NoLoss, ByTurn(5).";
        fields.written_list("  Feats", &mut medal.feats, "only the win", about);
    }
    medals.retain(|medal| !medal.title.is_empty());
    let about = "The title of a prize for the first side, if it wins in a certain way.";
    if medals.len() < Medal::MOST
        && let Some(title) = fields.typed("Add a medal", "", "", about).filter(|it| !it.is_empty())
    {
        medals.push(MedalSpec { title: title.into(), feats: Vec::new() });
    }
}
