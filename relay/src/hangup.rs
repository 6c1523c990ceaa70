//! Tells whether the program was started under `nohup`.

/// Whether SIGHUP is being ignored. Ask before listening for it.
///
/// Asking the system takes `unsafe`. A child inherits what is ignored, so see whether one survives.
pub fn is_hangup_ignored() -> bool {
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    child.is_ok_and(|status| status.success())
}
