// One part being practised. All that it shows follows from its `work`, which is what is stored.
const OUTCOMES = { solved: "✓ Solved", missed: "✗ Not right", shown: "– Solution shown", written: "✎ Checked by you" };

class PracticePart extends Part {
  constructor(details, { work, general, onChange }) {
    super(details.querySelector("fieldset"));
    Object.assign(this, { details, general, onChange, form: details.querySelector("form") });
    this.table = JSON.parse(details.dataset.table);
    this.work = { entries: [], tries: [], hints: 0, worked: false, outcome: "", folded: false, unscored: Boolean(this.table.written), ...work };
    this.hints = [...details.querySelectorAll(".hint")];
    this.status = details.querySelector(".verdict");
    this.entries = this.work.entries;
    for (const box of details.querySelectorAll("input[data-box]")) box.maxLength = this.table.sentence ? 400 : 60;

    const { hint, solution, working } = this.form.elements;
    this.form.oninput = () => this.update({ entries: this.entries });
    this.form.onsubmit = (event) => {
      event.preventDefault();
      if (!this.work.outcome) this.submit();
    };
    hint.onclick = () => {
      this.update({ hints: Math.min(this.work.hints + 1, this.hints.length) });
      if (details.getBoundingClientRect().bottom > innerHeight) details.scrollIntoView();
      hint.scrollIntoView({ block: "nearest" });
    };
    solution.onclick = working.onclick = () => {
      this.update({ worked: true, outcome: this.work.outcome || "shown" });
      this.tell();
      details.querySelector(".help").focus();
    };
    this.tell();
  }

  // Check says what is unreadable, so nothing is said while the student types.
  advise() {}

  get isBegun() {
    return Boolean(this.work.outcome || this.work.hints || this.work.entries.some(Boolean));
  }

  update(changes) {
    Object.assign(this.work, changes);
    this.onChange();
  }

  // An unreadable answer, or the same one again, costs no try.
  submit() {
    const { verdict, first } = check(this.table, this.entries, this.general);
    if (verdict === "unreadable") return this.say("unreadable", first);
    const tries = [...this.work.tries.filter((each) => String(each) !== String(this.entries)), this.entries];
    if (verdict === "correct") this.update({ tries, outcome: "solved" });
    else if (verdict === "written") this.update({ tries, outcome: "written" });
    else if (tries.length < this.table.tries) this.update({ tries });
    else this.update({ tries, outcome: "missed", worked: true });
    this.tell();
    if (this.work.outcome) (verdict === "correct" ? this.form.elements.next : this.status).focus();
    this.status.scrollIntoView({ block: "nearest" });
  }

  // The verdict on the latest try.
  tell() {
    const { tries, outcome } = this.work;
    if (!tries.length || outcome === "shown") return this.say("", []);
    if (outcome === "written") return this.say("", ["Compare yours with the model answer, and see which of the points below it makes. It is not scored."]);
    const { verdict, first, last, boxes = [] } = check(this.table, tries.at(-1), this.general);
    this.boxes.forEach((box, place) => (box.ariaInvalid = verdict === "wrong" && (this.table.sentence || boxes[place] === "wrong") ? "true" : null));
    const opening = { solved: "Correct.", missed: "Not right." }[outcome];
    this.say(verdict, opening ? [opening, ...last] : ["Not yet. Try again.", ...first]);
  }

  say(verdict, lines) {
    this.status.className = `verdict callout ${verdict}`;
    this.status.innerHTML = lines.join("\n"); // never what the student typed
  }

  show({ isReached }) {
    const { outcome, hints, worked, folded } = this.work;
    const { hint, next, working } = this.form.elements;
    const summary = this.details.querySelector("summary");
    if (summary.hidden === folded) this.details.open = !folded;
    summary.hidden = !folded;
    summary.querySelector(".outcome").textContent = OUTCOMES[outcome] ?? "";
    this.details.dataset.outcome = outcome;
    this.details.hidden = !isReached;
    this.hints.forEach((each, place) => (each.hidden = place >= hints || Boolean(outcome)));
    this.details.querySelector(".worked").hidden = !worked;
    for (const box of this.boxes) box[box.options ? "disabled" : "readOnly"] = Boolean(outcome);
    for (const option of this.options) option.disabled = Boolean(outcome);
    for (const each of this.details.querySelectorAll("[data-when]")) each.hidden = (each.dataset.when === "after") !== Boolean(outcome);
    hint.ariaDisabled = hints < this.hints.length ? null : "true";
    hint.hidden = !this.hints.length;
    working.hidden = worked || !this.details.querySelector(".worked .steps");
    next.hidden = folded;
  }
}
