// Keeps a set's hand-ins fresh while the instructor is looking.

const progress = document.getElementById("progress");

async function refresh() {
  const reply = document.hidden ? null : await fetch(progress.dataset.address).catch(() => null);
  const page = reply?.ok && (await reply.text());
  if (page) show(Object.assign(document.createElement("div"), { innerHTML: page }));
  schedule();
}

// The search box stays, and so does whatever has the focus.
function show(fresh) {
  for (const id of ["arrivals", "students"]) {
    const old = document.getElementById(id);
    if (!old.contains(document.activeElement)) old.replaceWith(fresh.querySelector(`#${id}`));
  }
  filterBy(progress.querySelector("[data-rows]"));
}

function schedule() {
  setTimeout(refresh, progress.querySelector("[data-soon]") ? 2000 : 8000);
}

schedule();
