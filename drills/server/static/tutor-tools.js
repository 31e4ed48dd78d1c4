// The calculator, the glossary and the t table, beside a problem. It follows tutor.js.

const sum = within("#calculator input");
const use = within("#use");

within("#calculator").addEventListener("submit", (event) => {
  event.preventDefault();
  takeTurn("calc", [sum.value], ({ said, value }) => {
    within("#calculated").textContent = said;
    use.value = value?.replace("−", "-");
    use.hidden = !(said.startsWith("=") && numberBoxes().length);
  });
});

within(".keys").addEventListener("click", ({ target }) => {
  if (!target.value) return;
  sum.setRangeText(target.value, sum.selectionStart, sum.selectionEnd, "end");
  sum.focus();
});

function numberBoxes() {
  return inHand?.boxes.filter((box) => box.dataset.shape) ?? [];
}

use.addEventListener("click", () => {
  const box = numberBoxes().find((it) => !it.value) ?? numberBoxes()[0];
  if (!box) return;
  box.value = use.value;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
});

for (const form of problem.querySelectorAll(".lookup")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const page = await fetch(`${form.action}?${new URLSearchParams(new FormData(form))}`).then((it) => it.text(), () => "");
    const found = new DOMParser().parseFromString(page, "text/html").querySelector("#found, .callout");
    form.nextElementSibling.replaceChildren(...(found?.childNodes ?? [UNREACHED]));
  });
}
