//! Drives Chromium as a person does, through its debugging protocol.
//!
//! The well-kept clients for Rust bring some 55 crates, TLS among them, and
//! would add minutes to the first build of the tests.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Folder, stdout};

/// Only a test that fails waits so long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Chromium reads commands from descriptor 3, and answers on 4.
const START: &str = "exec chromium --headless --disable-gpu --disable-quic \
    --no-first-run --disable-sync --disable-background-networking \
    --disable-component-update --remote-debugging-pipe \"$@\" \
    3<&0 4>&1 </dev/null >/dev/null 2>&1";

pub struct Browser {
    chromium: Child,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    _profile: Folder,
}

impl Browser {
    pub fn new(width: u32) -> Browser {
        let profile = Folder::new();
        let mut command = Command::new("bash");
        command.args(["-c", START, "-"]);
        command.arg(format!("--user-data-dir={}", profile.path()));
        // Chromium refuses to start its own sandbox as root.
        if stdout(assert_cmd::Command::new("id").arg("-u")).trim() == "0" {
            command.arg("--no-sandbox");
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut chromium = command.spawn().unwrap();
        let answers = BufReader::new(chromium.stdout.take().unwrap());
        let mut it = Browser {
            chromium,
            answers,
            session: None,
            calls: 0,
            _profile: profile,
        };
        let tab = it.call("Target.createTarget", json!({"url": "about:blank"}));
        let tab = json!({ "targetId": tab["targetId"], "flatten": true });
        it.session =
            Some(it.call("Target.attachToTarget", tab)["sessionId"].take());
        it.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        let screen = json!({
            "width": width, "height": 900,
            "deviceScaleFactor": 1, "mobile": false,
        });
        it.call("Emulation.setDeviceMetricsOverride", screen);
        it
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method });
        call["params"] = params;
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        write!(self.chromium.stdin.as_ref().unwrap(), "{call}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            bytes.pop().expect("Chromium has ended, or is not installed");
            let mut answer: Value = serde_json::from_slice(&bytes).unwrap();
            if answer["id"] == self.calls {
                return answer["result"].take();
            }
        }
    }

    pub fn open(&mut self, url: &str) {
        self.leave(|it| drop(it.call("Page.navigate", json!({ "url": url }))));
    }

    /// Does something that leads to another page, and waits for that.
    pub fn leave(&mut self, act: impl FnOnce(&mut Browser)) {
        self.value("window.isLeft = true; onpageshow = () => isLeft = false");
        act(self);
        self.until("!window.isLeft && document.readyState == 'complete'");
    }

    /// In the script, `$` and `$$` find elements. It is null if it throws.
    pub fn value(&mut self, script: &str) -> Value {
        let script = json!({
            "expression": script,
            "includeCommandLineAPI": true, "returnByValue": true,
        });
        self.call("Runtime.evaluate", script)["result"]["value"].take()
    }

    pub fn text(&mut self, selector: &str) -> String {
        let text = self.value(&format!("$({selector:?}).innerText"));
        let words = text.as_str().expect(selector).split_whitespace();
        words.collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn until(&mut self, condition: &str) {
        let start = Instant::now();
        while self.value(condition) != true {
            let is_early = start.elapsed() < PATIENCE;
            assert!(is_early, "never {condition}: {}", self.text("body"));
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub fn until_shows(&mut self, selector: &str, text: &str) {
        self.until(&format!("$({selector:?}).innerText.includes({text:?})"));
    }

    pub fn click(&mut self, selector: &str) {
        let found = format!("$({selector:?}).focus(), $({selector:?}).click()");
        assert_eq!(self.value(&format!("{found}, true")), true, "{selector}");
    }

    /// Touches the middle of an element, as a finger does.
    pub fn tap(&mut self, selector: &str) {
        let point = self.value(&format!(
            "(it => ({{x: it.x + it.width / 2, y: it.y + it.height / 2}}))\
             ($({selector:?}).getBoundingClientRect())"
        ));
        for (kind, points) in
            [("touchStart", vec![point]), ("touchEnd", vec![])]
        {
            let event = json!({ "type": kind, "touchPoints": points });
            self.call("Input.dispatchTouchEvent", event);
        }
    }

    pub fn download_to(&mut self, folder: &str) {
        let wish = json!({ "behavior": "allow", "downloadPath": folder });
        self.call("Browser.setDownloadBehavior", wish);
    }

    pub fn choose_file(&mut self, selector: &str, path: &str) {
        let script = format!("document.querySelector({selector:?})");
        let input =
            self.call("Runtime.evaluate", json!({ "expression": script }));
        let files =
            json!({ "objectId": input["result"]["objectId"], "files": [path] });
        self.call("DOM.setFileInputFiles", files);
    }

    /// Keys with names go in braces, as in `2{Enter}{Shift+ArrowDown}`.
    pub fn press(&mut self, keys: &str) {
        for (at, part) in keys.split(['{', '}']).enumerate() {
            match at % 2 {
                0 => part.chars().for_each(|it| self.key(&it.to_string())),
                _ => self.key(part),
            }
        }
    }

    fn key(&mut self, name: &str) {
        let (modifiers, key) = match name.split_once('+') {
            Some(("Ctrl", key)) => (2, key),
            Some(("Shift", key)) => (8, key),
            _ => (0, name),
        };
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            "ArrowUp" => (38, ""),
            "ArrowDown" => (40, ""),
            letter => (0, letter),
        };
        for (kind, text) in [("keyDown", text), ("keyUp", "")] {
            let event = json!({
                "type": kind, "key": key, "text": text,
                "windowsVirtualKeyCode": code, "modifiers": modifiers,
            });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Whether the page needs no scrolling sideways.
    pub fn fits(&mut self) -> bool {
        let root = "document.documentElement";
        self.value(&format!("{root}.scrollWidth <= {root}.clientWidth")) == true
    }
}

impl Drop for Browser {
    /// Chromium ends, with its helpers, when its pipe is closed.
    fn drop(&mut self) {
        drop(self.chromium.stdin.take());
        let _ = self.chromium.wait();
    }
}
