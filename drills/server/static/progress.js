// Keeps a set's hand-ins fresh while the instructor is looking.

const progress = document.getElementById("progress");

async function refresh() {
  const reply = document.hidden ? null : await fetch(progress.dataset.address).catch(() => null);
  const page = reply?.ok && (await reply.text());
  if (page && !progress.contains(document.activeElement)) progress.innerHTML = page;
  schedule();
}

function schedule() {
  setTimeout(refresh, progress.querySelector("[data-soon]") ? 2000 : 8000);
}

schedule();
