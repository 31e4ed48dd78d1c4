// A problem with the tutor. The server decides everything: this sends turns and shows its replies.

const problem = document.getElementById("problem");
const drafts = storageFor("sessionStorage", "drills tutor");
const within = (selector) => problem.querySelector(selector);
const UNREACHED = "The tutor cannot be reached. What you typed is still here, so try again in a moment.";
let inHand = null; // the Part that is being answered
let isBusy = false;

// Here a number may be given by its symbols, as in SP/SSx.
class TutoredPart extends Part {
  doubt(box) {
    return this.boxes.length === 1 && /\p{L}/u.test(box.value) ? "" : super.doubt(box);
  }
}

const question = () => `${problem.dataset.visit} ${within("#in-hand").dataset.question}`;

function takeUpQuestion() {
  const element = within("#answering .part");
  inHand = element && new TutoredPart(element, JSON.parse(problem.dataset.rules));
  within("[name=pin]")?.setAttribute("aria-pressed", problem.classList.contains("pinned"));
  if (!inHand) return;
  const draft = drafts.get("draft");
  if (draft?.question === question()) inHand.entries = draft.entries;
  element.addEventListener("input", () => drafts.set("draft", { question: question(), entries: inHand.entries }));
}

// Resolves to the server's reply, or to a sentence in `said` if the turn was not taken.
async function send(action, boxes) {
  const response = await fetch(problem.dataset.address, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": problem.dataset.token },
    body: JSON.stringify({ action, boxes, revision: within("[data-revision]").dataset.revision }),
    signal: AbortSignal.timeout(30000),
  }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (!reply || reply.error) return { said: reply?.error ?? UNREACHED };
  if (reply.visit !== problem.dataset.visit) {
    location.reload();
    return { said: "You have gone on to another problem." };
  }
  return reply.is_stale ? { ...reply, value: null, said: "This page was behind, and has now caught up. Try again if you need to." } : reply;
}

// Puts the reply's parts in place of the page's, and returns the lines that are new.
function showParts(html) {
  const lines = () => [...problem.querySelectorAll(".line-said")];
  const ticks = () => [...problem.querySelectorAll(".line-said input")];
  const old = lines().map((line) => line.textContent);
  const ticked = ticks().map((box) => box.checked);
  within("#parts").innerHTML = html;
  ticks().forEach((box, place) => (box.checked = ticked[place] ?? false));
  takeUpQuestion();
  return lines().filter((line) => {
    const place = old.indexOf(line.textContent);
    if (place >= 0) old.splice(place, 1);
    return place < 0;
  });
}

// The reply is read first, and the next thing to do is within reach of it.
function attendTo(news, action, isSameQuestion) {
  for (const line of news) line.closest("details.card")?.setAttribute("open", "");
  const box = inHand && (inHand.boxes[0] ?? inHand.options.find((it) => it.checked) ?? inHand.options[0]);
  const again = isSameQuestion && within(`#answering [data-action="${action}"]`);
  const next = action === "why" ? news[0] : again || box || within("#in-hand h2");
  if (action === "why" && next) next.tabIndex = -1;
  // On a phone, a box in focus would bring up the keyboard over the reply.
  const target = matchMedia("(pointer: coarse)").matches && next === box ? Object.assign(inHand.element, { tabIndex: -1 }) : next;
  target?.focus({ preventScroll: true });
  if (action !== "why") within("#in-hand .main").scrollIntoView({ block: "nearest" });
  if (!isSameQuestion) within("#answering legend")?.scrollIntoView({ block: "nearest" });
  news[0]?.scrollIntoView({ block: "nearest" });
  document.getElementById("announced").textContent = news.map((line) => line.textContent).join(" ");
}

// One at a time, so that the second tap of a double tap does nothing.
async function takeTurn(action, boxes, then) {
  if (isBusy) return;
  isBusy = true;
  problem.ariaBusy = "true";
  const before = question();
  const reply = await send(action, boxes);
  const news = reply.html ? showParts(reply.html) : [];
  then(reply, news, question() === before);
  problem.ariaBusy = null;
  isBusy = false;
}

function act(action) {
  takeTurn(action, action === "answer" ? inHand.entries : [], (reply, news, isSameQuestion) => {
    within("#passing").textContent = reply.said;
    attendTo(news, action, isSameQuestion);
    document.getElementById("announced").append(reply.said);
  });
}

problem.addEventListener("submit", (event) => {
  if (event.target.id !== "answering") return;
  event.preventDefault();
  act("answer");
});

// After a quick reply, the second click of a double click would land on a new button.
problem.addEventListener("click", (event) => {
  const button = event.target.closest("#parts button");
  if (!button) return;
  if (event.detail > 1) return event.preventDefault();
  if (button.dataset.action) act(button.dataset.action);
  if (button.name !== "pin") return;
  button.ariaPressed = problem.classList.toggle("pinned");
  within("#data").scrollTop = within("#data .exhibits").offsetTop;
});

addEventListener("pageshow", (event) => event.persisted && location.reload());
takeUpQuestion();
