// A served sheet: it shows what the server has, and asks it to save, check and hand in.

const find = (id) => document.getElementById(id);
const work = JSON.parse(find("work").textContent);
const parts = [...document.querySelectorAll(".part")].map((element) => new Part(element, work.rules));
const saver = new Saver(work, parts.map((part) => part.number), show, showStatus);
const VERDICTS = { correct: "Right", follow_through: "Follows from your earlier answer", partly: "Partly right", wrong: "Not right" };
let isLocked = work.state.is_closed || (work.state.is_handed_in && !Object.keys(saver.unsent).length);
let latest = work.state;

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function showStatus(text, tone = "") {
  if (find("saving")) Object.assign(find("saving"), { textContent: text, className: `on-screen ${tone}` });
}

function triesLeft({ tries_left: left }) {
  return left ? `${left} ${left === 1 ? "try" : "tries"} left` : "No tries left";
}

function show(state) {
  latest = state;
  const unsent = state.is_closed ? {} : saver.unsent;
  for (const part of parts) {
    const check = state.checks[part.number];
    const boxes = (!check?.is_finished && unsent[part.number]?.boxes) || state.entries[part.number] || [];
    const isSame = (first, second) => first.join("\n").trimEnd() === second.join("\n").trimEnd();
    if (!isSame(part.entries, boxes)) part.entries = boxes;
    part.element.disabled = isLocked || state.is_closed || Boolean(check?.is_finished);
    const badge = part.element.querySelector(".checking .badge");
    if (!badge) continue;
    badge.hidden = !check?.is_current || part.number in unsent;
    if (check) Object.assign(badge, { className: `badge ${check.verdict}`, textContent: VERDICTS[check.verdict] });
    part.element.querySelector(".checking button").hidden = part.element.disabled;
    if (check?.note) part.element.querySelector(".checking [role=status]").textContent = "";
    part.element.querySelector(".checking .aside").textContent = check && !part.element.disabled ? check.note || triesLeft(check) : "";
  }
  if (state.is_closed || !find("handing-in")) return;
  const blank = parts.filter((part) => !part.answer || part.emptyLabels.length).map((part) => part.number);
  find("blank").textContent = blank.length ? `Still blank: ${blank.join(", ")}.` : "Every part has an answer.";
  find("handing-in").hidden = isLocked;
}

function addChecking(part) {
  const button = element("button", { type: "button", textContent: "Check", ariaLabel: `Check ${part.number}` });
  const said = element("span", { role: "status", tabIndex: -1 });
  const row = element("div", { className: "checking on-screen" });
  row.append(button, element("span", { className: "badge", hidden: true }), element("span", { className: "aside" }), said);
  part.element.append(row);
  part.element.addEventListener("input", () => (said.textContent = ""));
  button.onclick = async () => {
    const check = saver.send("check", { number: part.number, entry: { boxes: part.entries } });
    said.textContent = await check.then((state) => state.said, String);
    if (button.hidden) said.focus();
  };
}

for (const part of parts) {
  if (work.tries && !part.element.querySelector("textarea")) addChecking(part);
  part.element.addEventListener("input", () => {
    saver.keep(part.number, part.entries);
    show(latest);
  });
}

find("change")?.addEventListener("click", () => {
  isLocked = false;
  find("receipt").replaceChildren(element("p", { textContent: "When you have made your changes, hand in again." }));
  show(latest);
});

find("hand-in")?.addEventListener("click", async () => {
  try {
    await saver.send("hand-in");
    history.scrollRestoration = "manual";
    scrollTo(0, 0);
    location.reload();
  } catch (why) {
    find("refused").textContent = `Not handed in. ${why}`;
  }
});

show(work.state);
if (!work.state.is_closed) {
  // Leaving sends what is unsent; coming back fetches what another tab or device has saved.
  const exchange = () => saver.send("entries").catch(() => {});
  document.addEventListener("visibilitychange", exchange);
  addEventListener("online", exchange);
  if (Object.keys(saver.unsent).length) exchange();
}
