// What the forms of forms.html ask for: a confirmation, a word while they wait, a zone, a copy.

addEventListener("submit", (event) => {
  const { confirm: question, wait } = event.target.dataset;
  if (question && !confirm(question)) return event.preventDefault();
  if (!wait) return;
  if (event.target.querySelector(".sending")) return event.preventDefault();
  event.target.append(Object.assign(document.createElement("p"), { className: "sending", role: "status", textContent: wait }));
});
addEventListener("pageshow", () => document.querySelector(".sending")?.remove());

for (const box of document.querySelectorAll("[data-zone]")) box.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;

addEventListener("click", async ({ target }) => {
  const link = target.dataset?.copy;
  if (!link) return;
  if (!navigator.clipboard) return prompt("Copy this link:", link); // as over plain http
  await navigator.clipboard.writeText(link);
  target.textContent = "Copied";
});
