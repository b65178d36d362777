//! What the workbench in the browser asks of the core. A request is JSON, and so is each event of its answer.
//! `web/src/protocol.ts` gives the same shapes in TypeScript.

mod check;
mod event;
mod play;
mod reference;

use crate::error::{Error, Result};
use crate::sweep::{Context, Host};
use event::Event;
use serde::Deserialize;
use std::sync::Arc;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Request {
    Check(check::Request),
    /// Only reads the text, for its mistakes and the names of its items.
    Read {
        text: String,
    },
    Play(play::Request),
    Reference,
}

/// Answers one request, sending each event as soon as it is known. The caller's stack must hold 16 MB.
pub fn answer(request: &str, host: Arc<dyn Host>, send: &mut dyn FnMut(&str)) {
    let _host = Context::of(host).enter();
    let mut send = |event: Event| send(&serde_json::to_string(&event).expect("an event has only text for keys"));
    if let Err(error) = dispatch(request, &mut send) {
        send(Event::Refused { message: error.to_string() });
    }
}

fn dispatch(request: &str, send: &mut dyn FnMut(Event)) -> Result<()> {
    let unreadable = |cause| Error::Input(format!("the request cannot be read: {cause}"));
    match serde_json::from_str(request).map_err(unreadable)? {
        Request::Check(request) => check::check(&request, send)?,
        Request::Read { text } => drop(check::read("", &text, send)),
        Request::Play(request) => send(play::play(&request)?),
        Request::Reference => send(reference::reference()),
    }
    Ok(())
}

#[cfg(test)]
mod tests;
