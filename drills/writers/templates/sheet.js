// A sheet's work: kept as it is typed, and handed in as text.

function startSheet() {
  const find = (id) => document.getElementById(id);
  const rules = JSON.parse(find("rules").textContent);
  const parts = [...document.querySelectorAll(".part")].map((element) => new Part(element, rules));
  const [text, student, status] = ["text", "student", "status"].map(find);
  const storage = storageFor("localStorage", text.dataset.work);

  function restore() {
    for (const part of parts) part.entries = storage.get(part.number) ?? [];
    if (student) student.value = storage.get("student") ?? "";
    review();
  }

  function handInText() {
    const answers = new Map(parts.map((part) => [`${part.number})`, part.answer]));
    const name = student?.value.trim();
    const filled = (line) => (answers.get(line) ? `${line} ${answers.get(line)}` : line);
    const named = (line) => (name && line.startsWith("Student:") ? `Student: ${name}` : line);
    return text.defaultValue.split("\n").map(filled).map(named).join("\n");
  }

  function list(id, notes) {
    const items = notes.map(([element, label, note]) => {
      const item = document.createElement("li");
      const link = Object.assign(document.createElement("a"), { href: `#${element.id}`, textContent: label });
      link.onclick = (event) => {
        event.preventDefault();
        element.scrollIntoView();
        element.querySelector("input, select, textarea").focus();
      };
      item.append(link, note && ` (${note})`);
      return item;
    });
    find(id).hidden = !items.length;
    find(id).querySelector("ul").replaceChildren(...items);
  }

  function review() {
    const blank = parts
      .filter((part) => !part.answer || part.emptyLabels.length)
      .map((part) => [part.element, part.number, part.answer && part.emptyLabels.join(", ")]);
    if (student && !student.value.trim()) blank.unshift([find("who"), "Your id or name", ""]);
    list("blank", blank);
    list("doubtful", parts.filter((part) => part.doubts.length).map((part) => [part.element, part.number, part.doubts[0]]));
    find("complete").hidden = blank.length > 0;
    text.value = handInText();
  }

  function changed(name, value) {
    if (status.textContent) status.textContent = "You have changed an answer. Save or copy again, and hand in the new one.";
    review();
    storage.set(name, value);
  }

  for (const part of parts) part.element.addEventListener("input", () => changed(part.number, part.entries));
  student?.addEventListener("input", () => changed("student", student.value));
  window.addEventListener("storage", restore); // the same sheet in another tab

  find("hand-in").onclick = () => {
    find("review").hidden = false;
    find("review").focus();
    find("review").scrollIntoView();
  };
  find("save").onclick = () => {
    const href = URL.createObjectURL(new Blob([text.value], { type: "text/plain;charset=utf-8" }));
    Object.assign(document.createElement("a"), { href, download: text.dataset.file }).click();
    status.textContent = `Now upload ${text.dataset.file}, from your downloads. If no file was saved, copy the text instead.`;
  };
  find("copy").onclick = () => {
    text.focus();
    text.setSelectionRange(0, text.value.length);
    // navigator.clipboard is absent over plain http, and refused in a frame.
    status.textContent = document.execCommand("copy")
      ? "Copied. Now paste it where your course takes answers, and submit it there."
      : "Copy the selected text below, and paste it where your course takes answers.";
  };
  function stopErasing() {
    find("erase-check").hidden = true;
    find("erase").closest("details").open = false;
    find("erase").closest("details").querySelector("summary").focus();
  }

  find("erase").onclick = () => {
    find("erase-check").hidden = false;
    find("erase-check").focus({ preventScroll: true }); // so that a second tap lands where the first did
  };
  find("keep").onclick = stopErasing;
  find("erase-now").onclick = () => {
    for (const name of ["student", ...parts.map((part) => part.number)]) storage.set(name, null);
    restore();
    status.textContent = "";
    stopErasing();
  };

  restore();
  find("unsaved").hidden = storage.lasting;
  find("no-script").hidden = true;
  find("controls").hidden = false;
}
