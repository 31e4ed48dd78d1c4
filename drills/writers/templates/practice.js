// A problem's page: one part at a time, so that a student always goes on from the right value.
const DOUBLE_TAP = { ms: 500, pixels: 30 };
const find = (id) => document.getElementById(id);
const problem = find("problem");
const variants = document.querySelectorAll("template");
const general = JSON.parse(problem.dataset.slips);
const key = problem.dataset.key;
let variant, parts;

// Each variant keeps its own work, so that changing variant loses nothing.
const workOn = (place) => storage.get(`${key} ${place}`);

function tally(work) {
  // A written part is not scored, so it counts only where there is nothing else.
  const scored = work.filter((each) => !each.unscored);
  if (scored.length) work = scored;
  const count = (test) => work.filter(test).length;
  return { done: count((each) => each.outcome), solved: count((each) => ["solved", "written"].includes(each.outcome)), parts: work.length };
}

function save() {
  storage.set(`${key} ${variant}`, parts.some((part) => part.isBegun) ? parts.map((part) => part.work) : null);
  // The index shows the best of the finished variants, or else this one.
  const now = tally(parts.map((part) => part.work));
  const finished = [...variants.keys()].map(workOn).filter(Boolean).map(tally).filter((each) => each.done === each.parts);
  const [best = now] = finished.sort((a, b) => b.solved / b.parts - a.solved / a.parts);
  storage.set(key, { ...best, at: Date.now() });
  show();
}

function show() {
  parts.forEach((part, place) => part.show({ isReached: !place || parts[place - 1].work.folded }));
  const { done, solved, parts: scored } = tally(parts.map((part) => part.work));
  const folded = parts.filter((part) => part.work.folded).length;
  Object.assign(find("done"), { max: scored, value: done });
  find("place").textContent = folded < parts.length ? `Part ${folded + 1} of ${parts.length}` : "Finished";
  find("end").hidden = folded < parts.length;
  find("end").querySelector("h2").textContent = `You solved ${solved} of ${scored}.`;
  find("variant").replaceChildren(...[...variants.keys()].map(variantOption));
  find("another").hidden = freshVariant() === undefined;
  find("again").hidden = !workOn(variant);
  putProgressInLinks();
}

function variantOption(place) {
  const own = workOn(place) && tally(workOn(place));
  const state = own ? ` (${own.done < own.parts ? "begun" : `${own.solved} of ${own.parts} solved`})` : "";
  return new Option(`${place + 1} of ${variants.length}${state}`, place, false, place === variant);
}

function freshVariant() {
  const later = [...variants.keys()].slice(1).map((step) => (variant + step) % variants.length);
  return later.find((place) => !workOn(place));
}

function openVariant(place) {
  variant = place;
  storage.set(`${key} variant`, place);
  problem.replaceChildren(variants[place].content.cloneNode(true));
  parts = [...problem.querySelectorAll("[data-part]")].map(
    (details, at) => new PracticePart(details, { work: workOn(place)?.[at], general, onChange: save }),
  );
  for (const part of parts) {
    part.form.elements.next.onclick = () => {
      part.update({ folded: true });
      goToPlace().focus({ preventScroll: true });
    };
    part.form.elements.pin.onclick = pinData;
  }
  problem.classList.remove("pinned");
  show();
}

// Scrolls to the part in hand, or to the end, and gives what should have the focus there.
function goToPlace() {
  const part = parts.find((each) => !each.work.folded);
  (part?.details ?? find("end")).scrollIntoView({ block: "nearest" });
  return part?.element.querySelector("input, select, textarea") ?? find("end").querySelector("h2");
}

function pinData() {
  const isPinned = problem.classList.toggle("pinned");
  for (const part of parts) part.form.elements.pin.ariaPressed = String(isPinned);
  find("data").scrollTop = find("data").querySelector(".exhibits > *")?.offsetTop ?? 0;
  goToPlace();
}

function begin(place) {
  openVariant(place);
  document.querySelector("h1").focus();
}

function ask(id, onYes) {
  const dialog = find(id);
  const [no, yes] = dialog.querySelectorAll("button");
  no.onclick = () => dialog.close();
  yes.onclick = () => {
    dialog.close();
    onYes();
  };
  dialog.showModal();
}

// A button moves the page, so the second tap of a double tap would land on something else.
let pressed;
function ignoreSecondTap(event) {
  if (!event.detail) return; // from the keyboard
  const isSoon = pressed && event.timeStamp - pressed.timeStamp < DOUBLE_TAP.ms;
  const isNear = pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) < DOUBLE_TAP.pixels;
  if (isSoon && isNear && (event.detail > 1 || event.target !== pressed.target)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") {
    pressed = event.target.closest("button") && event;
  }
}

function resume() {
  openVariant(storage.get(`${key} variant`) ?? Math.floor(Math.random() * variants.length));
  if (parts[0].work.folded) goToPlace();
}

for (const type of ["mousedown", "click"]) document.addEventListener(type, ignoreSecondTap, true);
find("variant").onchange = ({ target }) => openVariant(Number(target.value));
find("another").onclick = () => {
  const change = () => begin(freshVariant());
  if (workOn(variant) && !parts.at(-1).work.outcome) ask("leave", change);
  else change();
};
find("again").onclick = () =>
  ask("erase", () => {
    storage.set(`${key} ${variant}`, null);
    begin(variant);
    save();
  });
// The same variant in another tab, or this page brought back by Back.
window.addEventListener("storage", (event) => event.key?.endsWith(`${key} ${variant}`) && openVariant(variant));
window.addEventListener("pageshow", (event) => event.persisted && resume());
history.scrollRestoration = "manual";
find("unsaved").hidden = storage.lasting;
resume();
