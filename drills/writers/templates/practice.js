// One part at a time, so that a student always goes on from the right value.
const TRIES = 2;
const SOLUTION = 4;
const HINTS = { 1: "Hint", 2: "Hint: formula", 3: "Hint: numbers" };
const main = document.querySelector("main");
const variants = document.querySelectorAll("template");
const general = { coarse: JSON.parse(main.dataset.coarse), bound: JSON.parse(main.dataset.bound) };
let current, right;

// Each returns a verdict, what to say before another try, and what to say at the last.
function checkOptions(inputs) {
  const chosen = inputs.filter((each) => each.checked);
  if (!chosen.length) return { verdict: "blank", first: ["Choose an option first."] };
  const why = (each) => `${each.value}: ${each.dataset.why}`;
  const wrong = chosen.filter((each) => !("correct" in each.dataset)).map(why);
  const missed = inputs.some((each) => "correct" in each.dataset && !each.checked);
  if (!wrong.length && !missed) return { verdict: "correct", last: [] };
  const told = wrong.length ? wrong : ["Those apply, but they are not all."];
  return { verdict: "wrong", first: told, last: told };
}

function checkBoxes(inputs) {
  const found = inputs.map((input) => {
    const mark = lookUp(JSON.parse(input.dataset.marks), input.value, general);
    input.setAttribute("aria-invalid", mark.verdict !== "correct");
    return { ...mark, label: input.getAttribute("aria-label") };
  });
  // Boxes that are told the same thing share a line.
  const lines = (marks, say) =>
    [...new Set(marks.map(say))].map((text) => {
      const labels = marks.filter((each) => say(each) === text).map((each) => each.label);
      return inputs.length > 1 ? `${labels.join(", ")}: ${text}` : text;
    });
  const unread = found.filter((each) => each.advice);
  if (unread.length) return { verdict: "unreadable", first: lines(unread, (each) => each.advice) };
  const wrong = found.filter((each) => each.verdict === "wrong");
  const early = found.some((each) => each.early);
  if (!wrong.length) {
    return { verdict: "correct", last: early ? ["It differs a little from the answer below, through rounding."] : [] };
  }
  return {
    verdict: "wrong",
    first: lines(wrong, ({ slip }) => (slip ? `Likely slip: ${slip[0]}.` : "Check your working.")),
    last: lines(wrong, ({ slip }) => (slip ? slip[1] : "Compare your work with the steps below.")),
  };
}

function begin(form) {
  const inputs = [...form.querySelectorAll("input")];
  const pieces = [...form.querySelectorAll("[data-level]")];
  const status = form.querySelector(".verdict");
  const { check, next, hint, solution } = form.elements;
  const hints = [1, 2, 3].filter((level) => pieces.some((each) => +each.dataset.level === level));
  const tried = new Set();

  function say(verdict, lines) {
    status.dataset.verdict = verdict;
    status.textContent = lines.join("\n");
  }
  function reveal(level) {
    for (const each of pieces) each.hidden = each.dataset.level > level;
    hint.textContent = HINTS[hints[0]];
    hint.hidden = !hints.length || level === SOLUTION;
    solution.hidden = level === SOLUTION;
  }
  // The focus goes to what is to be read next, and Tab leads on from there.
  function settle(focus) {
    for (const each of inputs) each[each.type === "text" ? "readOnly" : "disabled"] = true;
    check.hidden = check.disabled = hint.hidden = true;
    next.hidden = form.querySelector(".answer").hidden = false;
    focus.focus();
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const { verdict, first, last } = (inputs[0].type === "text" ? checkBoxes : checkOptions)(inputs);
    if (verdict === "correct") {
      right += 1;
      say(verdict, ["Correct.", ...last]);
      solution.hidden = !form.querySelector(".steps");
      return settle(next);
    }
    if (verdict !== "wrong") return say(verdict, first);
    // A double click on Check costs no second try.
    tried.add(JSON.stringify(inputs.map((each) => [each.value, each.checked])));
    if (tried.size < TRIES) return say(verdict, ["Not yet. Try again.", ...first]);
    say(verdict, ["Not right.", ...last]);
    reveal(SOLUTION);
    settle(status);
  };
  hint.onclick = () => {
    reveal(hints.shift());
    if (hint.hidden) form.querySelector(".help").focus();
  };
  solution.onclick = () => {
    if (!check.disabled) say("", []);
    reveal(SOLUTION);
    if (check.disabled) form.querySelector(".help").focus();
    else settle(form.querySelector(".help"));
  };
  next.onclick = () => {
    next.hidden = true;
    const following = form.nextElementSibling;
    if (following.id === "end") return finish(following);
    begin(following);
    following.querySelector("input").focus();
  };
  reveal(0);
  form.hidden = false;
}

function finish(end) {
  const heading = end.querySelector("h2");
  heading.textContent = `You solved ${right} of ${main.querySelectorAll("form").length}.`;
  end.hidden = false;
  heading.focus();
}

function show(variant) {
  [current, right] = [variant % variants.length, 0];
  main.replaceChildren(variants[current].content.cloneNode(true));
  document.getElementById("which").textContent = `Practice variant ${current + 1} of ${variants.length}`;
  begin(main.querySelector("form"));
}

document.getElementById("another").onclick = () => {
  show(current + 1);
  document.querySelector("h1").focus();
};
show(Math.floor(Math.random() * variants.length));
