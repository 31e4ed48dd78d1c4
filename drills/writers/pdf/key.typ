// A section of the key: for each student, a line for each number to mark.
#import "paper.typ": *
#let data = json(bytes(sys.inputs.data))
#show: paper.with(
  data.title,
  "An accepted value is right even if a slip also gives it. For follow-through marks, use drills grade.",
  8.5pt,
)
#let columns = (21mm, 27mm, 32mm, 1fr)
#set page(
  margin: (top: 25mm),
  header-ascent: 2mm,
  header: {
    block(text(size: 10pt, strong(data.title)))
    grid(columns: columns, [Part], [Answer], [Accepted], [Common slips])
  },
)

#for entry in data.entries {
  block(breakable: entry.tall, above: 0.7em, {
    block(sticky: true, width: 100%, fill: luma(232), inset: 2.5pt, below: 0.3em, {
      strong(student(entry.who) + h(1fr) + entry.who.code)
    })
    for problem in entry.problems {
      if problem.title != "" { block(sticky: true, spacing: 0.4em, emph(problem.title)) }
      block(spacing: 0.3em, grid(
        columns: columns,
        inset: (y: 2pt, right: 4pt),
        stroke: (bottom: 0.3pt + luma(200)),
        ..problem.cells,
      ))
    }
  })
}
