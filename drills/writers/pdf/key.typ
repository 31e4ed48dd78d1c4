// A section of the key: its slips by number, then a line for each number to mark.
#import "blocks.typ": *
#let data = json("data.json")
#show: paper.with(
  data.title,
  "An accepted value is right even if a slip also gives it. For follow-through marks, use drills grade.",
  8.5pt,
)
#let columns = (24mm, 19mm, 39mm, 1fr, 1fr, 1fr)
#set page(
  margin: (top: 23mm),
  header-ascent: 2mm,
  header: {
    block(text(size: 10pt, strong(data.title)))
    grid(columns: columns, [Part], [Answer], [Accepted], [Common slips])
  },
)

#let cell(it) = if type(it) == str { it } else { grid.cell(colspan: 5, worded(it.words)) }

#if data.slips != () {
  block(stroke: 0.4pt, inset: 4pt, width: 100%, {
    emph[Slips:]
    for (label, title) in data.slips { h(1em, weak: true) + box(strong(label) + " " + title) }
  })
}
#for entry in data.entries {
  block(breakable: entry.tall, above: 0.6em, {
    block(sticky: true, width: 100%, fill: luma(232), inset: 2pt, below: 0.3em, {
      strong(entry.who.code + h(1em) + student(entry.who))
    })
    for problem in entry.problems {
      if problem.title != "" { block(sticky: true, width: 100%, spacing: 0.5em, emph(problem.title) + h(1fr) + if entry.who.version == "" { entry.who.code } else { "Version " + entry.who.version }) }
      block(spacing: 0.3em, grid(columns: columns, inset: (y: 1.8pt, right: 3pt), ..problem.cells.map(cell)))
    }
  })
}
