//! A WebSocket that falls silent once it is dropped.

use tictactoe_core::connection::Event as SocketEvent;
use wasm_bindgen::JsCast;
use web_sys::{Event, MessageEvent, WebSocket};

use super::window::Callback;

pub struct Socket {
    ws: WebSocket,
    _report: Callback,
}

impl Socket {
    /// `None` if the browser will not even try.
    pub fn open(url: &str, report: impl Fn(SocketEvent) + 'static) -> Option<Socket> {
        let ws = WebSocket::new(url).ok()?;
        let report =
            Callback::new(move |event| match event.unchecked_ref::<Event>().type_().as_str() {
                "open" => report(SocketEvent::Opened),
                "message" => report(SocketEvent::Received(
                    event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default(),
                )),
                _ => report(SocketEvent::Closed),
            });
        report_to(&ws, Some(&report));
        Some(Socket { ws, _report: report })
    }

    /// A send that fails is followed by a close, which is reported.
    pub fn send(&self, text: &str) {
        let _ = self.ws.send_with_str(text);
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        report_to(&self.ws, None);
        let _ = self.ws.close();
    }
}

fn report_to(ws: &WebSocket, callback: Option<&Callback>) {
    let function = callback.map(Callback::function);
    ws.set_onopen(function);
    ws.set_onmessage(function);
    ws.set_onclose(function);
}
