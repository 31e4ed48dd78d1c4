// Sends entries to the server, one request at a time. Until it has them, the browser keeps them.

class Saver {
  static PAUSE = 600; // milliseconds without typing
  static RETRY = 4000;

  constructor({ address, token, name }, numbers, onState, onStatus) {
    Object.assign(this, { address, token, numbers, onState, onStatus });
    this.storage = storageFor("localStorage", `drills unsent ${name}`);
    this.queue = Promise.resolve();
    this.timer = null;
  }

  // By part: its boxes, and when they were typed. Another tab may have left some.
  get unsent() {
    return Object.fromEntries(this.numbers.map((number) => [number, this.storage.get(number)]).filter(([, kept]) => kept));
  }

  keep(number, boxes) {
    this.storage.set(number, { boxes, at: Date.now() });
    this.onStatus("Saving…");
    this.saveIn(Saver.PAUSE);
  }

  saveIn(milliseconds) {
    this.timer ??= setTimeout(() => {
      this.timer = null;
      this.send("entries").catch(() => {});
    }, milliseconds);
  }

  // Posts the unsent entries, with anything `more`. It rejects with a sentence for the student.
  send(action, more = {}) {
    const sent = this.queue.then(() => this.post(action, more));
    this.queue = sent.catch(() => {});
    return sent;
  }

  async post(action, more) {
    const unsent = this.unsent;
    const aged = ([number, { boxes, at }]) => [number, { boxes, age: Math.max(Date.now() - at, 0) / 1000 }];
    const body = JSON.stringify({ entries: Object.fromEntries(Object.entries(unsent).map(aged)), ...more });
    const reply = await fetch(`${this.address}/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": this.token },
      body,
      keepalive: body.length < 15000, // so that it outlives the page
      signal: AbortSignal.timeout(30000),
    }).catch(() => null);
    const state = await reply?.json().catch(() => null);
    if (!state || state.error) {
      const why = state?.error ?? "The server cannot be reached. Your answers are kept on this device, and will be sent when it can.";
      if (!state || reply.status >= 429) this.saveIn(Saver.RETRY);
      if (action === "entries" || Object.keys(unsent).length) this.onStatus(`Not saved. ${why}`, "bad");
      throw why;
    }
    for (const [number, { at }] of Object.entries(unsent)) {
      if (this.storage.get(number)?.at === at) this.storage.set(number, null);
    }
    this.onStatus(Object.keys(this.unsent).length ? "Saving…" : "Saved");
    this.onState(state);
    return state;
  }
}
