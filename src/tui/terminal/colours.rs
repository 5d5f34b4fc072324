//! How many colours the terminal has.

use std::{env, io};

use termprofile::{DetectorSettings, TermProfile, TermVars};

/// termprofile's answer, corrected where it reads a variable too narrowly.
pub fn detect() -> TermProfile {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if is_set("NO_COLOR") {
        return TermProfile::NoColor;
    }
    let settings = DetectorSettings::new().enable_tmux_info(false);
    let mut variables = TermVars::from_env(&io::stdout(), settings);
    if cfg!(unix) && !is_set("TERM") {
        variables.meta.term = "ansi".into();
    }
    // tmux reduces true colour by itself, if the terminal outside needs that.
    if env::var("COLORTERM").is_ok_and(|value| ["truecolor", "24bit"].contains(&&*value)) {
        variables.tmux.tmux_info = "RGB: true".into();
    }
    TermProfile::detect_with_vars(variables)
}
