// Looking an answer up in the table that practice_tables.py made for its part.

// One number's verdict: with a slip's [title, feedback] if it is wrong, or advice if it is unreadable.
function lookUp(box, typed, general = {}) {
  if (!typed.trim()) return { verdict: "unreadable", advice: "Type a number first." };
  const { relation, percent, meanings, look } = readNumber(typed);
  if (!meanings.length) return { verdict: "unreadable", advice: "Type just one number, such as -0.82 or 3/5." };
  if (relation && !box.bounds) return { verdict: "unreadable", advice: "Give the value itself, without &lt; or &gt;." };
  const found = (percent ? box.percent : box.plain).flatMap((power) =>
    meanings.map(([value, digits]) =>
      relation ? boundIn(box, relation, value * 10 ** power, general) : valueIn(box, value * 10 ** power, digits - power, general),
    ),
  );
  const best = found.find((each) => each.verdict === "correct") ?? found.find((each) => each.slip) ?? found[0];
  return { ...best, notes: box.notes[look] ?? [] };
}

// A gap that takes a word. A wrong one is explained at once.
function lookUpWord(gap, chosen) {
  const word = gap.words.find((each) => each.text === chosen);
  if (!word) return { verdict: "unreadable", advice: "Choose the words first." };
  return word.correct ? { verdict: "correct", notes: [] } : { verdict: "wrong", why: word.why, notes: [] };
}

function holds([low, high], value) {
  const noise = 1e-12 * Math.abs(value);
  return low - noise <= value && value <= high + noise;
}

function boundIn(box, relation, limit, general) {
  if (holds(box.bounds[relation], limit)) return { verdict: "correct" };
  const isTrue = relation === "<" ? box.key < limit : box.key > limit;
  return { verdict: "wrong", slip: isTrue && general.bound };
}

function valueIn(box, value, digits, general) {
  if (box.accepted.some((range) => holds(range, value))) return { verdict: "correct", early: !holds(box.exact, value) };
  const isCoarse = holds([box.coarse[digits], box.coarse[digits]], value);
  return { verdict: "wrong", slip: isCoarse ? general.coarse : box.slips.find((range) => holds(range, value))?.slice(2) };
}

// A whole answer's verdict, with the lines of HTML to say `first`, before another try, and `last`.
function check(table, entries, general) {
  if (table.written) return entries[0].trim() ? { verdict: "written" } : { verdict: "unreadable", first: ["Write your answer first."] };
  if (table.options) return checkOptions(table, entries);
  const numbers = table.sentence ? readSentence(entries[0], table.boxes.map((box) => box.label)) : entries;
  if (!numbers) return { verdict: "unreadable", first: [`Write one whole result. ${table.sentence}`] };
  return checkNumbers(table.boxes.map((box, place) => ({ ...(box.words ? lookUpWord : lookUp)(box, numbers[place], general), label: box.label })));
}

function checkOptions(table, letters) {
  if (!letters.length) return { verdict: "unreadable", first: ["Choose an option first."] };
  const options = table.options.map((option, place) => ({ ...option, letter: String.fromCharCode(65 + place) }));
  const wrong = options.filter((each) => !each.correct && letters.includes(each.letter)).map((each) => `${each.letter}: ${each.why}`);
  const missed = options.filter((each) => table.several && each.correct && !letters.includes(each.letter));
  if (!wrong.length && !missed.length) return { verdict: "correct", last: [] };
  return {
    verdict: "wrong",
    first: missed.length ? [...wrong, "At least one option that applies is not ticked."] : wrong,
    last: [...wrong, ...missed.map((each) => `${each.letter} also applies.`)],
  };
}

function checkNumbers(found) {
  // Boxes that are told the same thing share a line.
  const lines = (marks, say) =>
    [...new Set(marks.map(say))].map((text) => {
      const labels = marks.filter((each) => say(each) === text).map((each) => each.label);
      return found.length > 1 ? `${labels.join(", ")}: ${text}` : text;
    });
  const unread = found.filter((each) => each.advice);
  if (unread.length) return { verdict: "unreadable", first: lines(unread, (each) => each.advice) };
  const notes = [...new Set(found.flatMap((each) => each.notes))];
  const wrong = found.filter((each) => each.verdict === "wrong");
  if (!wrong.length) {
    const early = found.some((each) => each.early) ? ["It differs a little from the answer below, through rounding."] : [];
    return { verdict: "correct", notes, last: [...early, ...notes] };
  }
  return {
    verdict: "wrong",
    notes,
    boxes: found.map((each) => each.verdict),
    first: [...lines(wrong, ({ slip, why }) => why ?? (slip ? `Likely slip: ${slip[0]}.` : "Check your working.")), ...notes],
    last: [...lines(wrong, ({ slip, why }) => why ?? (slip ? slip[1] : "Compare your work with the steps below.")), ...notes],
  };
}
